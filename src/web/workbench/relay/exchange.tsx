/** One packet out and its reply in, for the relay desk and the game alike. */
import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { counted } from "../../../protocol/wording.js";
import type { Reading } from "../../../study/exchange/index.js";
import type { RelayedPacket } from "../../../study/workbench/relay.js";
import { Button, Check, Form, TextArea } from "../shell/controls.js";
import { CopyButton } from "../shell/copy-button.js";
import { useSession } from "../shell/session.js";
import { Loading, Problem } from "../shell/states.js";
import { ReadingView, subjectsOf } from "./reading-view.js";
import "./relay.css";

const PURPOSES: Record<RelayedPacket["purpose"], string> = {
  task: "writes",
  audit: "audits",
  "follow-up": "is asked for what was missing in",
  "design-guess": "may guess the design of",
  response: "accepts or contests the disputes of",
  ruling: "rules on the disputes of",
};
const PAUSE_MS = 300;

export interface Pasted {
  text: string;
  freshChat?: boolean;
}

interface ExchangeProps {
  packet: RelayedPacket;
  /** Reads a reply without filing it. */
  read: (text: string) => Promise<Reading>;
  file: (reply: Pasted) => Promise<unknown>;
}

function useSettled(text: string): string {
  const [settled, settle] = useState(text);
  useEffect(() => {
    const timer = setTimeout(settle, PAUSE_MS, text);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

function promptFor(isSecret: boolean, pasted: string): string {
  if (!isSecret) return "The whole reply, as the chat gave it.";
  return pasted ? "Pasted. Paste again to replace it." : "It holds the key, so it will not be shown.";
}

export function Exchange({ packet, read, file }: ExchangeProps): ReactNode {
  const { round, actor, purpose } = packet;
  const [text, setText] = useState("");
  const [isFresh, setFresh] = useState(false);
  const settled = useSettled(text);
  const reading = useQuery({
    queryKey: ["reading", settled],
    queryFn: () => read(settled),
    enabled: settled.trim() !== "",
    gcTime: 0,
  });
  const filing = useMutation({
    mutationFn: () => file({ text, freshChat: isFresh || undefined }),
    onSuccess() {
      setText("");
      // It goes on record with each reply, so it is said anew for each.
      setFresh(false);
    },
  });
  const { role } = useSession();
  const isSecret = purpose === "task" && role === "facilitator";
  const isRead = text === settled && reading.isSuccess;
  return (
    <section className="stack" aria-label="Exchange">
      <h2>
        <bdi>{actor}</bdi> {PURPOSES[purpose]} round {round}
      </h2>
      <div className="exchange">
        <div className="card stack">
          {isSecret ? (
            <div className="field">
              <h3>1. Copy the packet</h3>
              <p className="notice muted concealed">
                It tells the author how many items to make faulty, so it is not shown here.
              </p>
            </div>
          ) : (
            <TextArea
              label="1. Copy the packet"
              className="verbatim"
              readOnly
              value={packet.text}
              onChange={() => {}}
            />
          )}
          <p className="row apart">
            <CopyButton look={text ? "" : "primary"} text={packet.text}>
              {purpose === "follow-up" ? "Copy the follow-up" : "Copy the packet"}
            </CopyButton>
            <span className="muted small">{counted(packet.text.length, "character")}</span>
          </p>
        </div>
        <Form className="card stack" onSubmit={() => filing.mutate()}>
          <TextArea
            label="2. Paste the reply"
            className="verbatim"
            placeholder={promptFor(isSecret, text)}
            spellCheck={false}
            // Even masked, the lengths of its lines would tell VALID from FAULTY.
            value={isSecret ? "" : text}
            onChange={setText}
          />
          <div className="row apart">
            <Button type="submit" look={text ? "primary" : ""} disabled={!isRead || filing.isPending}>
              {isRead && !reading.data.complete ? "File it, and ask for the rest" : "File the reply"}
            </Button>
            <Check checked={isFresh} onChange={setFresh}>
              The chat was fresh
            </Check>
          </div>
        </Form>
      </div>
      <Problem error={filing.error ?? (text === settled ? reading.error : null)} />
      {text.trim() !== "" && !reading.error && (
        <section className="card stack tight" aria-label="What was understood" aria-live="polite">
          <div className="row apart">
            <h3>What was understood</h3>
            <span className="muted small">Nothing is filed yet.</span>
          </div>
          {reading.data ? <ReadingView reading={reading.data} /> : <Loading what="Reading" />}
        </section>
      )}
    </section>
  );
}

export function Filed({ reading: { actor, parts } }: { reading: Reading }): ReactNode {
  const read = parts.filter(({ status }) => status === "read");
  const owed = parts.filter(({ status }) => status === "unreadable" || status === "left-out");
  return (
    <p className="notice" data-tone={owed.length > 0 ? "caution" : "valid"} role="status">
      <strong>The reply of {actor} is on record.</strong>
      {[read.length > 0 && `Filed: ${subjectsOf(read)}.`, owed.length > 0 && `Still owed: ${subjectsOf(owed)}.`]
        .filter(Boolean)
        .join(" ")}
    </p>
  );
}
