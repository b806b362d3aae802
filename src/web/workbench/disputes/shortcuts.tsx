import { type ReactNode, useRef } from "react";
import { Button } from "../shell/controls.js";
import { useKeys } from "../shell/keys.js";
import { Kbd } from "../shell/option.js";

const SHORTCUTS: [keys: string[], what: string][] = [
  [["F", "V", "X", "U"], "Find faulty, valid, ambiguous or unresolved"],
  [["1", "…", "9"], "Choose an answer; with Shift, one of several"],
  [["O"], "Type another answer"],
  [["Y", "N"], "As the author, accept or contest"],
  [["↑"], "In the reason: the certificate's words, or an earlier reason"],
  [["E"], "Write replacement text"],
  [["Enter"], "In the reason: record, and go to the next; with Shift, a new line"],
  [["Z"], "Undo, within five seconds"],
  [["Esc"], "Leave a field"],
  [["J", "K"], "Next, previous"],
  [["/"], "Search"],
  [["R"], "Raw text"],
];

export function Shortcuts(): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const show = (): void => dialog.current?.showModal();
  useKeys({ "?": show });
  return (
    <>
      <Button look="quiet" aria-keyshortcuts="?" onClick={show}>
        Shortcuts <Kbd>?</Kbd>
      </Button>
      <dialog ref={dialog} className="card shortcuts" aria-label="Shortcuts">
        <div className="row apart">
          <h2>Shortcuts</h2>
          <Button onClick={() => dialog.current?.close()}>Close</Button>
        </div>
        <dl>
          {SHORTCUTS.map(([keys, what]) => (
            <div key={what}>
              <dt className="row">{keys.map((key) => (key === "…" ? key : <kbd key={key}>{key}</kbd>))}</dt>
              <dd>{what}</dd>
            </div>
          ))}
        </dl>
      </dialog>
    </>
  );
}
