/** Tells which round a data set has in a study already, and which round it is the next release of. */
import { resolve } from "node:path";
import type { Snapshot } from "../../ledger/snapshot.js";
import { contentHash, itemOf } from "../../protocol/records.js";
import { currentRounds, type Round } from "../../protocol/state.js";
import { EarlierItems } from "./earlier-items.js";
import type { Part, Task } from "./task.js";

/** What the vault remembers of the files behind a round. */
interface Release {
  fingerprint: string;
  role: Role;
  names: string;
  /** Absent for standard input and uploads. */
  paths?: string;
}

/** A data set makes at most one round for each. */
export type Role = Part["kind"] | "mirrors";

export const roleOf = ({ kind, mirrors }: Part): Role => (mirrors ? "mirrors" : kind);

const releaseName = (round: string): string => `${round}.release.json`;

function filesOf({ sources }: Task): Pick<Release, "names" | "paths"> {
  const paths = sources.flatMap(({ content }) => ("path" in content ? resolve(content.path) : []));
  const names = sources.map(({ name }) => name);
  return {
    names: names.sort().join("\n"),
    paths: paths.length === sources.length ? paths.sort().join("\n") : undefined,
  };
}

export function rememberRelease({ vault }: Snapshot, round: string, task: Task, fingerprint: string, role: Role): void {
  vault.writeJson(releaseName(round), { fingerprint, role, ...filesOf(task) } satisfies Release);
}

function releasesIn({ study, vault }: Snapshot, role: Role): (Release & { round: Round })[] {
  return currentRounds(study).flatMap((round) => {
    const release = round.seal.author === "source" && vault.readJson<Release>(releaseName(round.id));
    return release && release.role === role ? [{ ...release, round }] : [];
  });
}

export function findRound(snapshot: Snapshot, fingerprint: string, role: Role): string | undefined {
  return releasesIn(snapshot, role).find((release) => release.fingerprint === fingerprint)?.round.id;
}

/**
 * The earlier release is the round most of whose items are here again, or the one read from the same files. Many data
 * sets are called `test.jsonl`, so a name without its folder counts only with an item in common.
 */
export function earlierRelease(snapshot: Snapshot, task: Task, part: Part): EarlierItems | undefined {
  const releases = releasesIn(snapshot, roleOf(part));
  if (releases.length === 0) return undefined;
  const { names, paths } = filesOf(task);
  const hashes = new Set(part.records.map(({ record }) => contentHash(itemOf(record, part.kind))));
  const candidates = releases.flatMap((release) => {
    const items = new EarlierItems(snapshot, release.round.id);
    const shared = items.countAmong(hashes);
    const isSameFiles = (paths !== undefined && release.paths === paths) || (release.names === names && shared > 0);
    return isSameFiles || shared > release.round.seal.items / 2 ? [{ items, shared }] : [];
  });
  return candidates.sort((a, b) => a.shared - b.shared).at(-1)?.items;
}
