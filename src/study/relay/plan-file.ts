/** The plan as YAML that explains itself, and back. */
import { dump, load, YAMLException } from "js-yaml";
import type * as z from "zod";
import { CorrigendaError } from "../../protocol/errors.js";
import { type Plan, planSchema } from "../../protocol/plan.js";

type Setting = Exclude<keyof Plan, "generator">;

const COMMENTS: Record<Setting, string> = {
  title: "The study's name in reports.",
  actors: `Who takes part. Others can still join when they are first named.
Roles: auditor (every round waits for its audit), adjudicator, player (authors and audits in turn).
A family is a vendor: a ruling by a model of a party's family is "related", not "independent".`,
  schedule: "The rounds of a game, once there are players. A mirror resembles the round before it.",
  panel: "How many adjudicators rule on each dispute, and whether by majority or unanimity. A tie is unresolved.",
  spotChecks: `Items of each round that are drawn at random and judged afresh: the only basis for an error rate.
auto: 30 of a data set; a fifth of an authored round, up to 30. A larger number later draws the next items.`,
  nonce: "Whether an outsider must give a nonce before each reveal, so that nobody can steer the spot checks.",
  itemsPerCall: "How many items a model gets in one API call.",
  prompts: `Replacements for the instructions at the top of a packet: reasoning, answer, author, adjudicator.
The items and the reply form are always added.`,
  alternatives: "Other explanations of the results, which the report lists beside its claims.",
};

/** Shown where a setting has nothing in it, ready to be uncommented. */
const EXAMPLES: Partial<Record<Setting, string>> = {
  title: "# title: My study",
  actors: `actors:
  # - {spec: "relay:Claude", family: anthropic, roles: [player]}
  # - {spec: "openai:gpt-4o", name: gpt, roles: [auditor], repeats: 3, temperature: 0}
  # - {spec: "human:Ada", roles: [adjudicator]}
  # - {spec: checker, roles: [auditor]}`,
  prompts: "prompts:\n  # reasoning: You are a strict referee. Check every step.",
  alternatives: "alternatives:\n  # - The auditors may have met these problems in training.",
};

const HEADER = `# A Corrigenda plan: the rules of a study, fixed before its first round. Every setting is optional.
# Record it with \`corrigenda plan FILE\`. A later change needs --reason, and stays on record as a deviation.`;

export function writePlanFile(plan: Plan): string {
  const settings = (Object.keys(COMMENTS) as Setting[]).map((setting) => {
    const flowLevel = setting === "schedule" ? 2 : setting === "actors" ? 3 : -1;
    const example = Object.keys(plan[setting] ?? {}).length === 0 ? EXAMPLES[setting] : undefined;
    const value = example ?? dump({ [setting]: plan[setting] }, { flowLevel, lineWidth: 120, noRefs: true });
    return `${COMMENTS[setting].replace(/^/gm, "# ")}\n${value.trimEnd()}`;
  });
  return `${[HEADER, ...settings].join("\n\n")}\n`;
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** `spot_checks` and `spot-checks` are `spotChecks`, and a setting that is left blank takes its default. */
function tidied(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(tidied);
  if (!isRecord(value)) return value;
  const members = Object.entries(value).filter(([, member]) => member !== null);
  return Object.fromEntries(
    members.map(([key, member]) => [key.replace(/[-_ ]([a-z])/g, (_, letter) => letter.toUpperCase()), tidied(member)]),
  );
}

function fullActor(actor: unknown): unknown {
  if (typeof actor === "string") return { spec: actor };
  if (!isRecord(actor)) return actor;
  const { role, roles = role, ...rest } = actor;
  return { ...rest, roles: typeof roles === "string" ? roles.split(/\s*,\s*/) : roles };
}

function describeIssue(issue: z.core.$ZodIssue): string {
  const place = issue.path.map((part) => (typeof part === "number" ? `entry ${part + 1}` : String(part))).join(", ");
  const what =
    issue.code === "unrecognized_keys"
      ? `there is no setting ${issue.keys.join(" or ")}`
      : place === "spotChecks"
        ? "give a whole number, or auto"
        : issue.message.replace(/^Invalid (?:input|option): /, "").replace("received undefined", "and it is missing");
  return place ? `${place}: ${what}` : what;
}

export function readPlanFile(text: string, name: string): Plan {
  const refusal = (cause: string): Error =>
    new CorrigendaError(
      "BAD_PLAN",
      `${name}${cause}`,
      "Correct it. `corrigenda plan` prints every setting, with its meaning.",
    );
  let document: unknown;
  try {
    document = /^[^\S\n]*[^#\s]/m.test(text) ? tidied(load(text.replace(/^```/gm, "###"), { maxAliases: 20 })) : {};
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    throw refusal(`${error.mark ? `:${error.mark.line + 1}` : ""}: not valid YAML: ${error.reason}.`);
  }
  if (!isRecord(document)) throw refusal(": a plan is a list of settings, as in `spotChecks: 30`.");
  const { actors, generator, ...settings } = document;
  const parsed = planSchema.safeParse({ ...settings, actors: Array.isArray(actors) ? actors.map(fullActor) : actors });
  if (parsed.success) return parsed.data;
  throw refusal(`: ${parsed.error.issues.slice(0, 10).map(describeIssue).join(";\n")}.`);
}
