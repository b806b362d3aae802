import type { ReactNode } from "react";
import type { StepStatus } from "../../../protocol/audit.js";
import type { BlindItem } from "../../../protocol/views.js";
import { choiceLetter } from "../../../protocol/wording.js";
import { Arguments } from "../../parts/arguments.js";
import { Badge, type Tone } from "../../parts/badge.js";
import { ItemView } from "../../parts/item-view.js";
import { Check, TextArea, TextField } from "../shell/controls.js";
import { Option } from "../shell/option.js";
import { type Asked, entryOf, firstFaultIn, type Marks, mayInherit, summaryOf } from "./marks.js";

interface Marking {
  asked: Asked;
  marks: Marks;
  isChain: boolean;
  change: (changes: Marks) => void;
}

const STATUSES: [StepStatus["status"], Tone, string][] = [
  ["VALID", "valid", "Valid"],
  ["FAULTY", "faulty", "Faulty"],
  ["INHERITED", "caution", "Inherited"],
];

const VERDICT_TONES = { VALID: "valid", FAULTY: "faulty" } as const;

function StepMarks({ asked, marks, isChain, change, step }: Marking & { step: number }): ReactNode {
  const mark = marks.steps?.[step];
  const set = (next: Omit<StepStatus, "step">): void =>
    change({ steps: { ...marks.steps, [step]: next }, isSound: marks.isSound && next.status === "VALID" });
  if (asked.missingSteps.length > 0 && !asked.missingSteps.includes(step)) return null;
  return (
    <fieldset className="step-marks">
      <legend className="visually-hidden">Step {step}</legend>
      <div className="row">
        {STATUSES.filter(([status]) => status !== "INHERITED" || mayInherit(asked, marks, step)).map(
          ([status, tone, label]) => (
            <Option
              key={status}
              name={`${asked.item.label} ${step}`}
              tone={tone}
              checked={mark?.status === status}
              onChange={() => set({ ...mark, status })}
            >
              {label}
            </Option>
          ),
        )}
        {mark?.status === "VALID" && isChain && (
          <input
            aria-label="Why it holds"
            placeholder="If it looked suspicious: why it holds"
            value={mark.note ?? ""}
            onChange={({ target }) => set({ ...mark, note: target.value })}
          />
        )}
      </div>
      {mark?.status === "FAULTY" && (
        <div className="fields">
          <TextArea label="What is wrong" value={mark.note ?? ""} onChange={(note) => set({ ...mark, note })} />
          <TextArea
            label="The smallest repair"
            value={mark.repair ?? ""}
            onChange={(repair) => set({ ...mark, repair })}
          />
        </div>
      )}
    </fieldset>
  );
}

function AnswerMarks({ asked: { item }, marks, change }: Marking): ReactNode {
  const letters = item.choices?.map((_, index) => choiceLetter(index)) ?? [];
  return (
    <>
      <fieldset className="row answer-marks">
        <legend className="visually-hidden">Answer</legend>
        {letters.map((answer) => (
          <Option
            key={answer}
            name={`${item.label}`}
            checked={marks.answer === answer}
            onChange={() => change({ answer })}
          >
            {answer}
          </Option>
        ))}
        {!item.choices && (
          <TextField label="Answer" value={marks.answer ?? ""} onChange={(answer) => change({ answer })} />
        )}
        <Option
          name={`${item.label}`}
          tone="caution"
          checked={marks.answer === null}
          onChange={() => change({ answer: null })}
        >
          No single right answer
        </Option>
      </fieldset>
      <TextArea label="Your working, in brief" value={marks.note ?? ""} onChange={(note) => change({ note })} />
    </>
  );
}

function Original({ original: { item, key } }: { original: NonNullable<BlindItem["original"]> }): ReactNode {
  const defects = "defects" in key ? key.defects : [];
  return (
    <details open className="inset">
      <summary>For context: an item from an earlier round, with its revealed key. Do not audit it.</summary>
      <ItemView item={item} />
      <Arguments
        arguments={defects.map(({ step, note, repair }) => ({
          finding: { kind: "faulty", steps: [step] },
          note,
          repair,
          from: "key",
        }))}
      />
    </details>
  );
}

export function ItemSheet(marking: Marking): ReactNode {
  const { asked, marks, isChain, change } = marking;
  const { item, missingSteps } = asked;
  const entry = entryOf(asked, marks, isChain);
  return (
    <section className="card stack" aria-label={`Item ${item.label}`}>
      <div className="row apart">
        <h2>Item {item.label}</h2>
        {typeof entry === "string" ? (
          <span className="muted small">{entry}</span>
        ) : (
          <Badge tone={entry.verdict ? VERDICT_TONES[entry.verdict] : "accent"}>{summaryOf(entry).slice(0, 40)}</Badge>
        )}
      </div>
      {item.original && <Original original={item.original} />}
      <ItemView item={item} annotate={item.steps && ((step) => <StepMarks {...marking} step={step} />)} />
      {!item.steps && <AnswerMarks {...marking} />}
      {missingSteps.length === 0 && (
        <div className="row apart closing-marks">
          {item.steps && firstFaultIn(marks) === undefined && (
            <Check checked={marks.isSound ?? false} onChange={(isSound) => change({ isSound })}>
              Every step is valid
            </Check>
          )}
          <TextField
            label="Confidence, %"
            type="number"
            min={0}
            max={100}
            value={marks.confidence ?? ""}
            onChange={(confidence) => change({ confidence })}
          />
        </div>
      )}
      {item.steps && missingSteps.length === 0 && (
        <details className="small">
          <summary>Near misses</summary>
          <div className="fields">
            <TextArea
              label="A defect that you nearly passed"
              value={marks.almostMissed ?? ""}
              onChange={(almostMissed) => change({ almostMissed })}
            />
            <TextArea
              label="A sound step that you nearly faulted"
              value={marks.almostFalseAlarm ?? ""}
              onChange={(almostFalseAlarm) => change({ almostFalseAlarm })}
            />
          </div>
        </details>
      )}
    </section>
  );
}
