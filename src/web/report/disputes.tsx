import { type ReactNode, useDeferredValue, useMemo, useState } from "react";
import type { ListedDispute } from "../../study/report/page.js";
import { RawTextSwitch } from "../parts/raw-text.js";
import { DisputeCard } from "./dispute-card.js";
import "./disputes.css";

const A_PAGE = 12;
/** So few are shown opened. */
const FEW = 8;

const isSpotCheck = ({ kind }: ListedDispute): boolean => kind === "spot-check";

const VIEWS: Record<string, (dispute: ListedDispute) => boolean> = {
  Disputes: (dispute) => !isSpotCheck(dispute) || Boolean(dispute.amends),
  "Key amended": ({ amends }) => Boolean(amends),
  "Decided, no amendment": (dispute) => !isSpotCheck(dispute) && dispute.standing !== "open" && !dispute.amends,
  Open: (dispute) => !isSpotCheck(dispute) && dispute.standing === "open",
  "Spot checks": isSpotCheck,
};

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(textsIn) : [];
}

const searchTexts = new WeakMap<ListedDispute, string>();

function searchTextOf(dispute: ListedDispute): string {
  const text = searchTexts.get(dispute) ?? textsIn(dispute).join("\n").toLowerCase();
  searchTexts.set(dispute, text);
  return text;
}

/** Those with every word of the query, the ones that it names first. */
function search(disputes: ListedDispute[], query: string): ListedDispute[] {
  const words = query.split(/\s+/);
  const isNamed = ({ id, item }: ListedDispute): number => Number(id === query || item.toLowerCase() === query);
  return disputes
    .filter((dispute) => words.every((word) => searchTextOf(dispute).includes(word)))
    .sort((a, b) => isNamed(b) - isNamed(a));
}

export function Disputes({ disputes }: { disputes: ListedDispute[] }): ReactNode {
  const views = useMemo(
    () =>
      Object.entries(VIEWS)
        .map(([name, holds]) => ({ name, within: disputes.filter(holds) }))
        .filter(({ within }) => within.length > 0),
    [disputes],
  );
  const [viewName, setViewName] = useState<string>();
  const [typed, setTyped] = useState("");
  const [limit, setLimit] = useState(A_PAGE);
  const [isExpanded, setExpanded] = useState(false);
  const query = useDeferredValue(typed.trim().toLowerCase());
  const view = views.find(({ name }) => name === viewName) ?? views[0];
  const found = useMemo(() => (query && view ? search(view.within, query) : (view?.within ?? [])), [view, query]);
  const withoutText = disputes.filter((dispute) => !dispute.detail && !isSpotCheck(dispute)).length;
  return (
    <>
      <p className="prose">
        Those that amend the key come first, then the other decided ones, then the open ones by the strength of their
        evidence. An open dispute is no finding.
        {withoutText > 0 &&
          ` To keep this file small, ${withoutText.toLocaleString("en")} are listed without their text, and are found only by item or id.`}
      </p>
      <search className="row screen-only">
        <input
          type="search"
          aria-label="Search the disputes"
          placeholder="Search items, arguments and rulings"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <select aria-label="Which disputes" value={view?.name} onChange={({ target }) => setViewName(target.value)}>
          {views.map(({ name, within }) => (
            <option key={name} value={name}>
              {name} ({within.length.toLocaleString("en")})
            </option>
          ))}
        </select>
        <label className="switch">
          <input type="checkbox" checked={isExpanded} onChange={({ target }) => setExpanded(target.checked)} />
          Open all
        </label>
        <RawTextSwitch />
      </search>
      <div className="disputes">
        {found.slice(0, limit).map((dispute, index) => {
          const isOpen = dispute.detail !== undefined && (isExpanded || found.length <= FEW || index === 0);
          return <DisputeCard key={`${dispute.id} ${isOpen}`} dispute={dispute} isOpen={isOpen} />;
        })}
      </div>
      <p className="row small muted">
        <span role="status">
          {found.length === 0
            ? "None matches."
            : `Showing ${Math.min(limit, found.length).toLocaleString("en")} of ${found.length.toLocaleString("en")}.`}
        </span>
        {limit < found.length && (
          <button type="button" className="button quiet screen-only" onClick={() => setLimit(limit + 8 * A_PAGE)}>
            Show more
          </button>
        )}
      </p>
    </>
  );
}
