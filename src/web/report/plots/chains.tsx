import { type ReactNode, useState } from "react";
import type { ChainMap, StepMark } from "../../../report/chains.js";
import { numbered } from "../numbered.js";
import { Legend } from "./scale.js";

const MEANINGS: Record<StepMark, string> = {
  valid: "valid",
  faulty: "faulty",
  inherited: "inherited: sound, given an earlier fault",
  silent: "nothing said",
};
const AT_FIRST = 4;

function StepMap({ round, item, rows }: ChainMap): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a map that scrolls must be reachable by keyboard
    <div className="scrolls" tabIndex={0}>
      <table className="step-map">
        <thead>
          <tr>
            <th scope="col">
              Round {round}, item <bdi>{item}</bdi>
            </th>
            {numbered(rows[0]?.steps ?? []).map(([step]) => (
              <th key={step} scope="col">
                {step}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {numbered(rows).map(([number, { name, isKey, steps }]) => (
            <tr key={number}>
              <th scope="row">{isKey ? <strong>{name}</strong> : <bdi>{name}</bdi>}</th>
              {numbered(steps).map(([step, mark]) => (
                <td key={step}>
                  <i className={`step ${mark}`} role="img" title={`Step ${step}: ${MEANINGS[mark]}`} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function ChainMaps({ total, maps }: { total: number; maps: ChainMap[] }): ReactNode {
  const [isWhole, setWhole] = useState(false);
  const shown = isWhole ? maps : maps.slice(0, AT_FIRST);
  return (
    <figure className="plot chains">
      <Legend
        entries={Object.fromEntries(Object.entries(MEANINGS).map(([mark, meaning]) => [`step ${mark}`, meaning]))}
      />
      {numbered(shown).map(([number, map]) => (
        <StepMap key={number} {...map} />
      ))}
      <figcaption>
        What each key and auditor says of each step.
        {shown.length < total &&
          ` Showing ${shown.length} of ${total.toLocaleString("en")} chains: the amended first, then the disputed.`}
        {shown.length < maps.length && (
          <button type="button" className="button quiet screen-only" onClick={() => setWhole(true)}>
            Show more
          </button>
        )}
      </figcaption>
    </figure>
  );
}
