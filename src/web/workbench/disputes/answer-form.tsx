/** An adjudicator's ruling, or the author's response. A keystroke chooses, the reason is typed, and Enter records. */
import { type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Hearing } from "../../../study/workbench/hearing.js";
import { Button, Form, TextArea } from "../shell/controls.js";
import { Kbd } from "../shell/option.js";
import { useDraft, useDraftKey } from "../shell/session.js";
import { BLANK, type Editing, responseIn, rulingIn } from "./draft.js";
import { FindingPicker, StancePicker } from "./finding-picker.js";
import { outbox, post } from "./outbox.js";
import { Replacements } from "./replacements.js";
import type { Place } from "./use-queue.js";

export function AnswerForm({ hearing, place }: { hearing: Hearing; place: Place }): ReactNode {
  const path = place.pathOf(hearing.id, true);
  const draftKey = useDraftKey(path);
  const [draft, keep] = useDraft(path, BLANK);
  const [missing, setMissing] = useState("");
  const form = useRef<HTMLFormElement>(null);
  const isAuthor = place.party.role === "author";

  const edit: Editing["edit"] = (changes, then) => {
    flushSync(() => keep({ ...draft, ...changes }));
    setMissing("");
    const field = then && [...(form.current?.querySelectorAll<HTMLInputElement>(`[name=${then}]`) ?? [])].at(-1);
    field?.focus();
    field?.setSelectionRange(field.value.length, field.value.length);
  };

  function record(): void {
    const finished = (isAuthor ? responseIn : rulingIn)(hearing, draft);
    if (typeof finished === "string") {
      setMissing(finished);
      return;
    }
    const { summary, ...body } = finished;
    post({ dispute: hearing.id, path, body, summary, href: place.hrefOf(hearing.id), draftKey });
    void place.advance();
  }

  const certified = draft.kind === "faulty" ? hearing.certificates.map(({ why }) => why) : [];
  function recallReason(): void {
    const known = [...new Set([...certified, ...[...outbox.get().values()].map(({ body }) => body.reason).reverse()])];
    const at = known.indexOf(draft.reason);
    if (at >= 0 || draft.reason === "") edit({ reason: known[at + 1] ?? draft.reason });
  }

  function onKeyDown(event: KeyboardEvent): void {
    const field = event.target as HTMLInputElement;
    if (event.key === "Escape") field.blur();
    if (event.key === "ArrowUp" && field.name === "reason") recallReason();
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing || field.matches("button, select"))
      return;
    event.preventDefault();
    if (field.name === "reason" || event.ctrlKey || event.metaKey) record();
    else edit({}, "reason");
  }

  const editing = { hearing, draft, edit };
  return (
    <Form
      ref={form}
      className="card stack answer-form"
      aria-label={isAuthor ? "Response" : "Ruling"}
      onSubmit={record}
      onKeyDown={onKeyDown}
    >
      {isAuthor ? <StancePicker {...editing} /> : <FindingPicker {...editing} isAuthor={false} />}
      <TextArea
        label={isAuthor ? "Reason (optional)" : "Reason"}
        name="reason"
        placeholder={certified.length > 0 ? "Press ↑ to quote the certificate" : undefined}
        value={draft.reason}
        onChange={(reason) => edit({ reason })}
      />
      {!isAuthor && <Replacements {...editing} />}
      {missing && (
        <p className="notice" data-tone="caution" role="alert">
          {missing}
        </p>
      )}
      <Button type="submit" look="primary">
        Record the {isAuthor ? "response" : "ruling"} <Kbd>Enter</Kbd>
      </Button>
    </Form>
  );
}
