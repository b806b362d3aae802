import type { ReactNode } from "react";
import type { Certificate } from "../../checker/certificate.js";
import { AuditedText } from "./audited-text.js";
import { renderFormula } from "./formula.js";
import "./parts.css";
import { useRawText } from "./raw-text.js";

export type Quote = Pick<Certificate, "step" | "claim" | "start">;
type Shown = Omit<Certificate, "proof"> & Partial<Pick<Certificate, "proof">>;

/** A quote from inside a formula has lost its delimiters, and is known by its commands. */
function Claim({ text }: { text: string }): ReactNode {
  const isFormula = !useRawText() && /\\[a-z]|\^\{/i.test(text) && !/\$|\\[()[\]]/.test(text);
  const formula = isFormula && renderFormula(text, { start: 0, end: text.length, display: false }, []);
  return formula ? (
    <span className="audited" ref={(holder) => holder?.replaceChildren(formula)} />
  ) : (
    <code>{text}</code>
  );
}

/** The checker's certificates, and the lints that have none. */
export function Certificates({ certificates, lints = [] }: { certificates: Shown[]; lints?: string[] }): ReactNode {
  const uncertified = [...new Set(lints)].filter((lint) => !certificates.some(({ why }) => lint.includes(why)));
  if (certificates.length + uncertified.length === 0) return null;
  return (
    <ul className="evidence">
      {certificates.map(({ step, start, claim, why, repair, proof }) => (
        <li key={`${step} ${start} ${claim}`} className="certificate">
          <p className="eyebrow">Certificate</p>
          <p>
            <Claim text={claim} />
          </p>
          <p>
            <AuditedText text={why} />
          </p>
          {repair && (
            <p className="small">
              <span className="muted">True as </span>
              <Claim text={repair} />
            </p>
          )}
          {proof && (
            <details className="small screen-only">
              <summary>How the checker read it</summary>
              <code>{JSON.stringify(proof)}</code>
            </details>
          )}
        </li>
      ))}
      {uncertified.map((why) => (
        <li key={why} className="certificate">
          <p className="eyebrow">Lint</p>
          <p>{why}</p>
        </li>
      ))}
    </ul>
  );
}
