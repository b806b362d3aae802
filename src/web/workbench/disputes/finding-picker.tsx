import type { MouseEvent, ReactNode } from "react";
import type { Finding } from "../../../protocol/ruling.js";
import { FINDING_TONES } from "../../parts/arguments.js";
import { AuditedText } from "../../parts/audited-text.js";
import { TextField } from "../shell/controls.js";
import { useKeys } from "../shell/keys.js";
import { Option } from "../shell/option.js";
import { answersOnOffer, type Editing, hasSoleClaim } from "./draft.js";

/** Arrow keys also click a radio button, and must leave the focus among them. */
const byPointer = ({ detail }: MouseEvent): boolean => detail > 0;

function AnswerPicker({ hearing, draft, edit }: Editing): ReactNode {
  const offered = answersOnOffer(hearing);
  const chosen = draft.kind === "answer" ? draft.answers : [];
  const toggled = (answer: string): string[] =>
    chosen.includes(answer) ? chosen.filter((other) => other !== answer) : [...chosen, answer];
  const pick = (answer: string) => (event: KeyboardEvent) =>
    event.shiftKey
      ? edit({ kind: "answer", answers: toggled(answer) })
      : edit({ kind: "answer", answers: [answer], otherAnswer: "" }, "reason");
  useKeys({
    ...Object.fromEntries(offered.slice(0, 9).map(({ answer }, index) => [index + 1, pick(answer)])),
    o: !hearing.item.choices && (() => edit({ kind: "answer", answers: [] }, "otherAnswer")),
  });
  return (
    <div className="answers">
      {offered.map(({ answer, text }, index) => (
        <Option
          key={answer}
          type="checkbox"
          shortcut={index < 9 ? String(index + 1) : undefined}
          checked={chosen.includes(answer)}
          onChange={() => edit({ kind: "answer", answers: toggled(answer) })}
        >
          {hearing.item.choices && `${answer} `}
          <AuditedText text={text} />
        </Option>
      ))}
      {!hearing.item.choices && (
        <TextField
          label={offered.length > 0 ? "Another answer" : "The answer"}
          name="otherAnswer"
          aria-keyshortcuts="o"
          placeholder="Press O to type it"
          value={draft.kind === "answer" ? draft.otherAnswer : ""}
          onChange={(otherAnswer) => edit({ kind: "answer", answers: chosen, otherAnswer })}
        />
      )}
    </div>
  );
}

const LABELS = { faulty: "Faulty", valid: "Valid", ambiguous: "Ambiguous", unresolved: "Unresolved" } as const;

/** Not A for ambiguous: it would retire the item of anyone who meant choice A. */
const KEYS = { faulty: "f", valid: "v", ambiguous: "x", unresolved: "u" } as const;

export function FindingPicker({ isAuthor, ...editing }: Editing & { isAuthor: boolean }): ReactNode {
  const { hearing, draft, edit } = editing;
  const kinds = [
    ...(hearing.item.steps ? (["faulty", "valid"] as const) : []),
    ...(isAuthor ? (["ambiguous"] as const) : (["ambiguous", "unresolved"] as const)),
  ];
  const asksSteps = (kind?: Finding["kind"]): boolean => kind === "faulty" && hearing.step === null;
  const choose = (kind: Finding["kind"]): void => edit({ kind }, asksSteps(kind) ? "steps" : "reason");
  useKeys(Object.fromEntries(kinds.map((kind) => [KEYS[kind], () => choose(kind)])));
  return (
    <>
      <fieldset className="options">
        <legend className="visually-hidden">Finding</legend>
        {!hearing.item.steps && <AnswerPicker {...editing} />}
        {kinds.map((kind) => (
          <Option
            key={kind}
            name="finding"
            tone={FINDING_TONES[kind]}
            shortcut={KEYS[kind]}
            checked={draft.kind === kind}
            onChange={() => edit({ kind })}
            onClick={(event) => byPointer(event) && choose(kind)}
          >
            {LABELS[kind]}
          </Option>
        ))}
      </fieldset>
      {draft.kind === "ambiguous" && <p className="muted small">This retires the item from every score.</p>}
      {asksSteps(draft.kind) && (
        <TextField
          label="Faulty steps"
          name="steps"
          placeholder="As in 3, 7"
          value={draft.steps}
          onChange={(steps) => edit({ steps })}
        />
      )}
    </>
  );
}

export function StancePicker(editing: Editing): ReactNode {
  const { hearing, draft, edit } = editing;
  const isPlain = hasSoleClaim(hearing);
  useKeys({
    y: () => edit({ stance: "accept" }, isPlain ? "reason" : undefined),
    n: () => edit({ stance: "contest" }, "reason"),
  });
  return (
    <>
      <fieldset className="options">
        <legend className="visually-hidden">Response</legend>
        <Option
          name="stance"
          shortcut="y"
          checked={draft.stance === "accept"}
          onChange={() => edit({ stance: "accept" })}
        >
          Accept
        </Option>
        <Option
          name="stance"
          shortcut="n"
          checked={draft.stance === "contest"}
          onChange={() => edit({ stance: "contest" })}
        >
          Contest
        </Option>
      </fieldset>
      {draft.stance === "accept" && (
        <p className="muted small">This amends your key, as conceded. It can still be ruled on.</p>
      )}
      {draft.stance === "accept" && !isPlain && <FindingPicker {...editing} isAuthor />}
    </>
  );
}
