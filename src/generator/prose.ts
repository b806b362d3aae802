/** Words an argument. The wording is drawn without sight of the key, so faulty and valid items share it. */
import type { Argument, Fact, Step } from "./argument.js";
import type { Repair } from "./draft.js";

import type { Random } from "./random.js";

const FINDS = ["we find that", "we see that", "we conclude that", "we deduce that"];
const OPENERS = ["Note that", "Observe that", "A direct check shows that"];
const FOLLOW_ONS = ["Hence", "Therefore", "It follows that", "Thus", "Consequently,"];

type Labels = (fact: Fact) => string;

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
const visible = (facts: Fact[]): Fact[] => facts.filter((fact) => fact.source !== "setting");

export function listed(parts: string[]): string {
  return parts.length < 2 ? parts.join("") : `${parts.slice(0, -1).join(", ")} and ${parts.at(-1)}`;
}

/** "steps 2 and 4", or "step 2, (H1) and (H3)". */
function cited(facts: Fact[], label: Labels): string {
  const steps = facts.filter((fact) => fact.source === "step").sort((a, b) => a.number - b.number);
  const hypotheses = facts
    .filter((fact) => fact.source === "hypothesis")
    .map(label)
    .sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
  if (steps.length < 2) return listed([...steps.map(label), ...hypotheses]);
  const numbers = `steps ${listed(steps.map((fact) => `${fact.number}`))}`;
  return hypotheses.length === 0 ? numbers : `${numbers} together with ${listed(hypotheses)}`;
}

/** Short enough to say again in place of a label. */
const quotable = ({ statement: { text } }: Fact): boolean =>
  text.length <= 32 && !/,| (if|whenever|or|and) /.test(text);

/** "Dividing both sides of step 2 by 3 and using (H4)". What the method does not name is cited after it. */
function method({ from }: Step, by: string, label: Labels): string {
  const named = (...places: (string | undefined)[]): Fact[] =>
    from.filter((_, index) => places.includes(`${index + 1}`));
  const phrase = by.replace(/\$(\d)(?: and \$(\d))?/g, (_, first, second) => cited(named(first, second), label));
  const rest = visible(from.filter((_, index) => !by.includes(`$${index + 1}`)));
  return capitalised(rest.length > 0 ? `${phrase} and using ${cited(rest, label)}` : phrase);
}

/** The ways in which the sentence of a step can open. `finds` is a phrase such as "we see that". */
function leadIns(step: Step, number: number, label: Labels, finds: string): string[] {
  if (step.by) return [`${method(step, step.by, label)}, ${finds}`];
  const from = visible(step.from);
  const [first] = from;
  if (!first) return OPENERS;
  const all = cited(from, label);
  const options = [`From ${all} ${finds}`, `It follows from ${all} that`];
  // "By steps 2 and 3, 105 divides d" would run two numbers together.
  if (!/^[\d−]/.test(step.claim.text)) options.push(`By ${all},`);
  const besidesPrevious = from.filter((fact) => fact.source !== "step" || fact.number !== number - 1);
  if (from.length === 1) {
    if (besidesPrevious.length === 0) return [...options, ...FOLLOW_ONS];
    if (quotable(first))
      options.push(`Since ${first.statement.text}, ${finds}`, `As ${first.statement.text}, ${finds}`);
    return options;
  }
  if (besidesPrevious.length < from.length)
    options.push(`Combining this with ${cited(besidesPrevious, label)}, ${finds}`);
  const quoted = from.find((fact) => fact.source === "hypothesis" && quotable(fact));
  if (quoted) {
    const others = from.filter((fact) => fact !== quoted);
    options.push(`Since ${quoted.statement.text}, it follows from ${cited(others, label)} that`);
  }
  return options;
}

export interface Prose {
  problem: string;
  steps: string[];
  describe: (repair: Repair) => string;
}

/** `shuffled` lists the hypotheses in another order than the one in which they are used. */
export function word(argument: Argument, random: Random, shuffled: boolean): Prose {
  const hypotheses = shuffled ? random.shuffle(argument.hypotheses) : argument.hypotheses;
  const places = new Map(hypotheses.map(({ number }, index) => [number, index + 1]));
  const label: Labels = ({ source, number }) => (source === "step" ? `step ${number}` : `(H${places.get(number)})`);
  const list = hypotheses.map(
    (fact) => `${label(fact)} ${fact.statement.text}${fact === hypotheses.at(-1) ? "." : ";"}`,
  );
  return {
    problem: [argument.setting, ...list, argument.question].join(list.length > 0 ? "\n" : " "),
    steps: argument.steps.map((step, index) => {
      const leadIn = random.pick(leadIns(step, index + 1, label, random.pick(FINDS)));
      return step.assumption ? `${step.claim.text}.` : `${leadIn} ${step.claim.text}.`;
    }),
    describe: (repair) => {
      if ("claim" in repair) return `Conclude instead that ${repair.claim.text}.`;
      if ("needs" in repair)
        return `${repair.provable ? "Show first" : "Change the hypotheses so"} that ${repair.needs.text}.`;
      return `Derive it from ${cited(visible(repair.from), label) || "the problem"} instead.`;
    },
  };
}
