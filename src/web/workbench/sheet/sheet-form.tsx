import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { counted } from "../../../protocol/wording.js";
import type { Sheet } from "../../../study/workbench/sheet.js";
import type { FilledSheet } from "../../../study/workbench/sheet-lines.js";
import { refresh, send } from "../shell/api.js";
import { Button, Form, TextArea } from "../shell/controls.js";
import { useDraft } from "../shell/session.js";
import { Problem } from "../shell/states.js";
import { ItemSheet } from "./item-sheet.js";
import { entryOf, type Marks, summaryOf } from "./marks.js";

async function fileSheet(round: string, filled: Partial<FilledSheet>): Promise<void> {
  await send(`/sheets/${encodeURIComponent(round)}/audit`, filled);
  await refresh("/sheets");
  scrollTo(0, 0);
}

export function SheetForm({ sheet: { round, format, items } }: { sheet: Sheet }): ReactNode {
  const [draft, keep] = useDraft<Record<number, Marks>>(`sheet ${round}`, {});
  const [isConfirming, setConfirming] = useState(false);
  const isChain = format === "chain";
  const entries = items
    .map((asked) => entryOf(asked, draft[asked.item.label] ?? {}, isChain))
    .filter((entry) => typeof entry !== "string");
  const filing = useMutation({
    async mutationFn() {
      await fileSheet(round, { entries });
      keep(
        Object.fromEntries(
          Object.entries(draft).filter(([label]) => !entries.some((entry) => entry.label === Number(label))),
        ),
      );
    },
    onSettled: () => setConfirming(false),
  });
  function change(label: number, changes: Marks): void {
    keep({ ...draft, [label]: { ...draft[label], ...changes } });
    setConfirming(false);
  }
  return (
    <>
      {items.map((asked) => (
        <ItemSheet
          key={asked.item.label}
          asked={asked}
          marks={draft[asked.item.label] ?? {}}
          isChain={isChain}
          change={(changes) => change(asked.item.label, changes)}
        />
      ))}
      <section className="card stack tight filing" aria-label="Filing">
        <Problem error={filing.error} />
        {isConfirming && (
          <p role="status">{entries.map((entry) => `Item ${entry.label}: ${summaryOf(entry)}`).join(" · ")}</p>
        )}
        <div className="row apart">
          <p className="muted small">
            {isConfirming
              ? "A filed audit is final."
              : `${entries.length} of ${items.length} ready. Your draft is kept.`}
          </p>
          <p className="row">
            {isConfirming && <Button onClick={() => setConfirming(false)}>Not yet</Button>}
            <Button
              look="primary"
              disabled={entries.length === 0 || filing.isPending}
              onClick={() => (isConfirming ? filing.mutate() : setConfirming(true))}
            >
              {isConfirming ? `File ${counted(entries.length, "audit")}` : "Review and file"}
            </Button>
          </p>
        </div>
      </section>
    </>
  );
}

export function GuessForm({ round }: { round: string }): ReactNode {
  const [guess, keep] = useDraft(`guess ${round}`, "");
  const filing = useMutation({ mutationFn: () => fileSheet(round, { guess }), onSuccess: () => keep(undefined) });
  return (
    <Form className="card stack" onSubmit={() => filing.mutate()}>
      <TextArea
        label="If you wish: what do you think the experimenter was testing, and did that thought affect your audit?"
        required
        value={guess}
        onChange={keep}
      />
      <Problem error={filing.error} />
      <p>
        <Button type="submit" disabled={filing.isPending}>
          File the guess
        </Button>
      </p>
    </Form>
  );
}
