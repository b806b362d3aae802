/** Words an argument. The wording is drawn without sight of the key, so faulty and valid items share it. */
import type { Argument, Fact, Step } from "./argument.js";
import type { Repair } from "./draft.js";
import { listed } from "./moves.js";
import type { Random } from "./random.js";

const FINDS = ["we find that", "we see that", "we conclude that", "we deduce that"];
const OPENERS = ["Note that", "Observe that", "We see that"];
const FOLLOW_ONS = ["Hence", "Therefore", "It follows that", "Thus", "Consequently,"];

type Labels = (fact: Fact) => string;

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
const visible = (facts: Fact[]): Fact[] => facts.filter((fact) => fact.source !== "setting");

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

function leadIns(step: Step, number: number, label: Labels, finds: string): string[] {
  const from = visible(step.from);
  if (step.by) {
    const { by } = step;
    const rest = visible(step.from.filter((_, index) => !by.includes(`$${index + 1}`)));
    const phrase = capitalised(
      by.replace(/\$(\d)(?: and \$(\d))?/g, (_, ...places) =>
        cited(
          places.slice(0, 2).flatMap((place) => step.from[place - 1] ?? []),
          label,
        ),
      ),
    );
    return [`${phrase}${rest.length > 0 ? ` and using ${cited(rest, label)}` : ""}, ${finds}`];
  }
  const [first] = from;
  if (!first) return OPENERS;
  const all = cited(from, label);
  const options = [`By ${all},`, `From ${all} ${finds}`, `It follows from ${all} that`];
  const besidesLast = from.filter((fact) => fact.source !== "step" || fact.number !== number - 1);
  if (from.length === 1) {
    if (quotable(first))
      options.push(`Since ${first.statement.text}, ${finds}`, `As ${first.statement.text}, ${finds}`);
    return besidesLast.length === 0 ? [...options, ...FOLLOW_ONS] : options;
  }
  if (besidesLast.length < from.length) options.push(`Combining this with ${cited(besidesLast, label)}, ${finds}`);
  const quoted = from.find((fact) => fact.source === "hypothesis" && quotable(fact));
  const others = from.filter((fact) => fact !== quoted);
  if (quoted) options.push(`Since ${quoted.statement.text}, it follows from ${cited(others, label)} that`);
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
  const label: Labels = (fact) =>
    fact.source === "step"
      ? `step ${fact.number}`
      : `(H${hypotheses.findIndex(({ number }) => number === fact.number) + 1})`;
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
