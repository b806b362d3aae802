/** A model's thinking holds drafts, which are not its reply. */
import type { Line } from "./echoes.js";

const TAG = "(?:\\w{1,12}:)?(?:think(?:ing)?|thoughts?|scratchpad|reasoning|reflection)";
const OPENING = new RegExp(
  `^\\s{0,20}(?:[<[◁]${TAG}(?: \\w+="[^"]{0,40}")?[>\\]▷]|<\\|channel\\|>analysis|<\\|begin_of_thought\\|>)`,
  "i",
);
const CLOSING = new RegExp(
  `[<[◁]/${TAG}[>\\]▷]|<\\|channel\\|>final<\\|message\\|>|<\\|end_of_thought\\|>|^\\.{3}done thinking\\.`,
  "i",
);

/** Undefined when the thinking never ends. `packet` tells a quoted tag from the model's own. */
export function withoutThinking(lines: Line[], packet: string): Line[] | undefined {
  let kept: Line[] = [];
  let isThinking = false;
  // Some chat templates open the thinking themselves, so that the reply only closes it.
  let mayBeOpen: boolean | undefined;
  for (const line of lines) {
    isThinking ||= OPENING.test(line.text);
    const closing = CLOSING.exec(line.text);
    if (closing && !isThinking) mayBeOpen ??= !CLOSING.test(packet);
    if (closing && (isThinking || mayBeOpen)) {
      if (!isThinking) kept = [];
      kept.push({ text: line.text.slice(closing.index + closing[0].length) });
      [isThinking, mayBeOpen] = [false, false];
    } else if (!isThinking) {
      kept.push(line);
    }
  }
  return isThinking ? undefined : kept;
}
