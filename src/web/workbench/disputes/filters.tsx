import { type ReactNode, useRef, useState } from "react";
import type { Params } from "../shell/api.js";
import { Form } from "../shell/controls.js";
import { useKeys } from "../shell/keys.js";
import { navigate } from "../shell/router.js";
import type { Place } from "./use-queue.js";

export function Filters({ place, spotChecks }: { place: Place; spotChecks: boolean }): ReactNode {
  const { filters, query } = place;
  const [search, setSearch] = useState(filters.search ?? "");
  const searchBox = useRef<HTMLInputElement>(null);
  const rounds = query.data?.rounds ?? [];
  const apply = (changed: Params): void => navigate(place.hrefOf(undefined, { ...filters, ...changed }));
  useKeys({ "/": () => searchBox.current?.select() });
  return (
    <Form
      className="filters"
      role="search"
      onSubmit={() => {
        apply({ search: search.trim() });
        searchBox.current?.blur();
      }}
    >
      <input
        ref={searchBox}
        type="search"
        aria-label="Search"
        aria-keyshortcuts="/"
        placeholder="Search, then Enter"
        value={search}
        onChange={({ target }) => {
          setSearch(target.value);
          if (target.value === "" && filters.search) apply({ search: "" });
        }}
        onKeyDown={({ key, currentTarget }) => key === "Escape" && currentTarget.blur()}
      />
      <select aria-label="Show" value={filters.show ?? ""} onChange={({ target }) => apply({ show: target.value })}>
        <option value="">Waiting</option>
        <option value="done">Done</option>
        <option value="all">All</option>
      </select>
      {(rounds.length > 1 || filters.round) && (
        <select
          aria-label="Round"
          value={filters.round ?? ""}
          onChange={({ target }) => apply({ round: target.value })}
        >
          <option value="">Every round</option>
          {rounds.map((round) => (
            <option key={round} value={round}>
              Round {round}
            </option>
          ))}
        </select>
      )}
      {!spotChecks && (
        <label className="switch">
          <input
            type="checkbox"
            checked={Boolean(filters.mechanical)}
            onChange={({ target }) => apply({ mechanical: target.checked })}
          />
          With a certificate or lint
        </label>
      )}
    </Form>
  );
}
