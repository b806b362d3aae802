/** Private links. Each is a file in the vault, named by its token's hash: the token itself is kept nowhere. */
import { randomBytes } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import type { Transaction } from "../../ledger/transaction.js";
import { Vault } from "../../ledger/vault.js";
import { type Actor, isManual } from "../../protocol/actor.js";
import { sha256 } from "../../protocol/canonical.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { barToAuditing } from "../../protocol/independence.js";
import { plannedActors, resolveActor } from "../../protocol/roster.js";
import { currentRounds, type Study } from "../../protocol/state.js";
import { withLedger, withNewOrOldLedger } from "../context.js";
import { DEFAULT_STUDY, type StudyOptions } from "../options.js";
import { enrol, join } from "../round/joining.js";
import { addressOf, linkTo } from "./address.js";
import { roundsOpenTo } from "./party.js";

export const ROLES = ["auditor", "adjudicator", "author"] as const;
export type Role = (typeof ROLES)[number];

/** One actor in one role. */
export interface Participant {
  role: Role;
  /** A name, or a spec such as `relay:NAME`. */
  by: string;
  /** An adjudicator who maintains the data set, or is otherwise tied to a party. */
  related?: boolean;
}

export interface Link extends Omit<Participant, "by"> {
  id: string;
  name: string;
  channel: Actor["channel"];
  created: string;
}

const LINK_FILE = /^[0-9a-f]{64}\.link\.json$/;
const fileOf = (token: string): string => `${sha256(token)}.link.json`;

export const newToken = (): string => randomBytes(24).toString("base64url");

function storedLinks(vault: Vault): { file: string; link: Link }[] {
  const files = existsSync(vault.folder) ? readdirSync(vault.folder).filter((file) => LINK_FILE.test(file)) : [];
  return files
    .flatMap((file) => {
      const link = vault.readJson<Link>(file);
      return link ? [{ file, link }] : [];
    })
    .sort((a, b) => (a.link.created < b.link.created ? -1 : 1));
}

/** The reveal then waits for this auditor, as it does for one who was given a packet. */
function enrolAuditor(transaction: Transaction, actor: Actor, round: string | undefined): void {
  const { study } = transaction;
  const sealed = currentRounds(study).filter(({ reveal, withheld }) => !reveal && !withheld);
  const allowed = sealed.filter((one) => !barToAuditing(study, one, actor));
  // Where every sealed round bars the actor, enrolling in them says why.
  const rounds = round === undefined ? (allowed.length > 0 ? allowed : sealed).map(({ id }) => id) : [round];
  for (const id of rounds) enrol(transaction, id, actor);
}

/** A bare name is that of an actor whom the study or its plan knows, or else a new person's. */
function nameOrSpec({ plan, actors }: Study, typed: string): string {
  const text = typed.trim();
  const isKnown =
    /^(source|checker|generator)$/.test(text) || [...plannedActors(plan), ...actors].some(({ name }) => name === text);
  return isKnown || text.includes(":") ? text : `human:${text}`;
}

function admitParticipant(transaction: Transaction, { role, round, ...options }: AddLinkOptions): Actor {
  const by = nameOrSpec(transaction.study, options.by);
  const actor = resolveActor(transaction.study, by);
  if (!isManual(actor) && !(role === "author" && actor.channel === "source")) {
    const message = `A link is for a person or a relay, and ${actor.name} is neither.`;
    throw new CorrigendaError("BAD_ACTOR", message, "Name them as human:NAME or relay:NAME.");
  }
  if (role === "adjudicator") roundsOpenTo(transaction.study, { role, by });
  if (role === "auditor") enrolAuditor(transaction, actor, round);
  return join(transaction, actor);
}

export interface AddLinkOptions extends StudyOptions, Participant {
  /** The round in which to enrol an auditor. Default: every round that is still sealed. */
  round?: string;
  /** The workbench's address. Default: where this study was last served. */
  url?: string;
}

export interface NewLink extends Link {
  /** Shown this once. */
  url: string;
  token: string;
}

export function addLink(options: AddLinkOptions): Promise<NewLink> {
  return withNewOrOldLedger(options, async (ledger) => {
    const { role, related, url = addressOf(ledger.vault) } = options;
    const token = newToken();
    const address = linkTo(url, token);
    const { name, channel } = await ledger.write((transaction) => admitParticipant(transaction, options));
    const id = fileOf(token).slice(0, 8);
    const link: Link = { id, name, channel, role, related, created: new Date().toISOString() };
    ledger.vault.writeJson(fileOf(token), link);
    return { ...link, url: address, token };
  });
}

export function links(options: StudyOptions = {}): Promise<Link[]> {
  return withLedger(options, ({ vault }) => storedLinks(vault).map(({ link }) => link));
}

/** The link stops working at once, on a running server too. What was filed through it stays on record. */
export function revokeLink(options: StudyOptions & { id: string }): Promise<Link> {
  return withLedger(options, ({ vault }) => {
    const found = storedLinks(vault).find(({ link }) => link.id === options.id.trim().toLowerCase());
    if (!found)
      throw new CorrigendaError("UNKNOWN_LINK", `There is no link ${options.id}.`, "List them: corrigenda link list");
    vault.remove(found.file);
    return found.link;
  });
}

export function linkFor({ study = DEFAULT_STUDY }: StudyOptions, token: string): Link | undefined {
  return new Vault(study).readJson<Link>(fileOf(token));
}
