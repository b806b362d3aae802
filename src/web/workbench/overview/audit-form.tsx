import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { counted, inDollars } from "../../../protocol/wording.js";
import type { Estimate } from "../../../study/models/estimate.js";
import { refresh, send } from "../shell/api.js";
import { Button, Check, Form, Select, TextArea, TextField } from "../shell/controls.js";
import { navigate } from "../shell/router.js";
import { Problem } from "../shell/states.js";
import { type Chosen, formOf } from "./chosen.js";

const USUAL = { auditors: "", as: "", checker: true, maxCost: "", sample: "" };
type Terms = typeof USUAL;

function optionsOf({ auditors, as, checker, maxCost, sample }: Terms): object {
  const number = (typed: string): number | undefined => (typed ? Number(typed) : undefined);
  const specs = auditors.split("\n").flatMap((line) => line.trim() || []);
  return { auditors: specs, as: as || undefined, checker, maxCost: number(maxCost), sample: number(sample) };
}

function CostEstimate({ estimate: { models } }: { estimate: Estimate }): ReactNode {
  return (
    <div className="notice" data-tone="caution" role="status">
      <strong>This calls models by API. Nothing has been called or written yet.</strong>
      {models.map(({ actor, role, calls, cost }) => (
        <p key={`${actor} ${role}`}>
          <bdi>{actor}</bdi>: about {counted(calls, "call")}, {cost === null ? "at no known price" : inDollars(cost)}
        </p>
      ))}
    </div>
  );
}

export function AuditForm({ chosen }: { chosen: Chosen }): ReactNode {
  const [terms, setTerms] = useState(USUAL);
  // A run that costs money starts only once its estimate has been seen.
  const start = useMutation({
    async mutationFn(isAgreed: boolean): Promise<Estimate | undefined> {
      const form = formOf(chosen, optionsOf(terms));
      const estimate = isAgreed ? undefined : await send<Estimate>("/audit/estimate", form);
      if (estimate?.calls) return estimate;
      await send("/audit", form);
      await refresh("/overview");
      navigate("/");
      scrollTo(0, 0);
    },
  });
  function change(changes: Partial<Terms>): void {
    setTerms({ ...terms, ...changes });
    start.reset();
  }
  return (
    <Form className="card stack" onSubmit={() => start.mutate(Boolean(start.data))}>
      <h2>Who audits it</h2>
      <Check checked={terms.checker} onChange={(checker) => change({ checker })}>
        The built-in checker, which refutes false arithmetic and algebra for free
      </Check>
      <TextArea
        label="Further auditors, one a line"
        hint="A model (openai:MODEL, anthropic:MODEL, google:MODEL, ollama:MODEL), a chat (relay:NAME) or a person (human:NAME). API keys come from the server's environment."
        spellCheck={false}
        value={terms.auditors}
        onChange={(auditors) => change({ auditors })}
      />
      <div className="fields">
        <Select label="What they do" value={terms.as} onChange={(as) => change({ as })}>
          <option value="">Whatever fits the file</option>
          <option value="reasoning">Audit the steps</option>
          <option value="answer">Solve the questions</option>
        </Select>
        <TextField
          label="Items for each model"
          flag="--sample"
          type="number"
          min="1"
          placeholder="All"
          value={terms.sample}
          onChange={(sample) => change({ sample })}
        />
        <TextField
          label="Dollars at most"
          flag="--max-cost"
          type="number"
          min="0"
          step="any"
          placeholder="No cap"
          value={terms.maxCost}
          onChange={(maxCost) => change({ maxCost })}
        />
      </div>
      <Problem error={start.error} />
      {start.data && <CostEstimate estimate={start.data} />}
      <p>
        <Button type="submit" look="primary" disabled={start.isPending}>
          {start.data ? "Make these calls" : "Seal the key and run the audit"}
        </Button>
      </p>
    </Form>
  );
}
