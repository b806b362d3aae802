import { type ReactNode, useLayoutEffect, useRef } from "react";
import { withCommas } from "../../../protocol/wording.js";
import type { Hearing } from "../../../study/workbench/hearing.js";
import { Arguments } from "../../parts/arguments.js";
import { Certificates } from "../../parts/certificates.js";
import { ItemView } from "../../parts/item-view.js";
import { RawTextSwitch } from "../../parts/raw-text.js";
import { Button } from "../shell/controls.js";
import { CopyButton } from "../shell/copy-button.js";
import { AnswerForm } from "./answer-form.js";
import { Outcome } from "./outcome.js";
import type { Place } from "./use-queue.js";

function Heading({ hearing: { id, round, item, kind, question, source }, place }: HearingProps): ReactNode {
  const file = source?.file && `${source.file}, record ${source.row}`;
  const facts = [id, `round ${round}`, `item ${source?.item ?? item.label}`, file, kind];
  return (
    <div className="hearing-heading">
      <p className="muted small">{facts.filter(Boolean).join(" · ")}</p>
      <h1 aria-live="polite">{question}</h1>
      <div className="row screen-only">
        <RawTextSwitch />
        <CopyButton look="quiet" text={location.origin + place.hrefOf(id, {})}>
          Copy link
        </CopyButton>
        <Button aria-label="Previous" aria-keyshortcuts="k" disabled={place.index <= 0} onClick={() => place.move(-1)}>
          ‹
        </Button>
        {place.index >= 0 && (
          <span className="muted small">
            {withCommas(place.index + 1)} of {withCommas(place.ids.length)}
          </span>
        )}
        <Button
          aria-label="Next"
          aria-keyshortcuts="j"
          disabled={place.index + 1 >= place.ids.length}
          onClick={() => place.move(1)}
        >
          ›
        </Button>
      </div>
    </div>
  );
}

function YourAnswer({ hearing, place }: HearingProps): ReactNode {
  // The last dispute stays in sight while the next loads, and must take no key meanwhile.
  if (place.party.role === "facilitator" || hearing.id !== place.current) return null;
  if (hearing.waiting && !place.isSent(hearing.id)) return <AnswerForm hearing={hearing} place={place} />;
  if (hearing.decision) return null;
  const isPanel = place.party.role === "adjudicator" && hearing.answered;
  return (
    <p className="notice muted">
      {isPanel ? "You have ruled. It waits for the rest of the panel." : "Nothing more is needed from you here."}
    </p>
  );
}

interface HearingProps {
  hearing: Hearing;
  place: Place;
}

function Case({ hearing, place, children }: HearingProps & { children: ReactNode }): ReactNode {
  const { item, step, certificates, lints, kind } = hearing;
  const text = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    // In one column the problem comes first, and the question is out of sight once scrolled.
    if (matchMedia("(width >= 52rem)").matches)
      text.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, []);
  const sides = <Arguments arguments={hearing.arguments} />;
  return (
    <div className="case">
      <section className="card stack" aria-label="Item" ref={text}>
        <ItemView item={item} step={step} certificates={certificates} annotate={(at) => at === step && sides} />
        {step === null && sides}
      </section>
      <div className="bench">
        <div className="stack tight">
          {kind === "spot-check" && hearing.waiting && (
            <p className="muted small">This item was drawn at random. Judge it afresh, as a whole.</p>
          )}
          <Certificates certificates={certificates} lints={lints} />
          <Outcome hearing={hearing} />
        </div>
        <YourAnswer hearing={hearing} place={place} />
        {children}
      </div>
    </div>
  );
}

export function HearingView({ children, ...props }: HearingProps & { children: ReactNode }): ReactNode {
  return (
    <>
      <Heading {...props} />
      <Case key={props.hearing.id} {...props}>
        {children}
      </Case>
    </>
  );
}
