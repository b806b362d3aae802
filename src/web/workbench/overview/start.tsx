import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { Sample } from "../../../study/workbench/sample.js";
import { send, useAction } from "../shell/api.js";
import { Button, Check, Form, Select, TextArea, TextField } from "../shell/controls.js";
import { Link, navigate } from "../shell/router.js";
import { Loading, Problem } from "../shell/states.js";
import { DropZone } from "./drop-zone.js";
import { SampleView } from "./sample-view.js";

const AS_FOUND = { map: "", indexBase: "", encoding: "", sheet: "" };
type Reading = typeof AS_FOUND;

interface Chosen {
  files: File[];
  reading: Reading;
}

function formOf({ files, reading }: Chosen, more: object = {}): FormData {
  const given = Object.entries(reading).filter(([, value]) => value.trim() !== "");
  const indexBase = /^[01]$/.test(reading.indexBase) ? { indexBase: Number(reading.indexBase) } : {};
  const form = new FormData();
  form.set("options", JSON.stringify({ ...Object.fromEntries(given), ...indexBase, ...more }));
  for (const file of files) form.append("file", file);
  return form;
}

function ReadingForm({ reading, onRead }: { reading: Reading; onRead: (reading: Reading) => void }): ReactNode {
  const [typed, setTyped] = useState(reading);
  const field = (name: keyof Reading): { value: string; onChange: (value: string) => void } => ({
    value: typed[name],
    onChange: (value) => setTyped({ ...typed, [name]: value }),
  });
  return (
    <Form onSubmit={() => onRead(typed)}>
      <div className="fields">
        <TextField label="Columns (--map)" placeholder="problem=question,answer=gold" {...field("map")} />
        <Select label="Numbers count from (--index-base)" {...field("indexBase")}>
          <option value="">Find out</option>
          <option>0</option>
          <option>1</option>
          <option value="none">They are not indexes</option>
        </Select>
        <TextField label="Encoding (--encoding)" placeholder="utf-8" {...field("encoding")} />
        <TextField label="Sheet (--sheet)" {...field("sheet")} />
      </div>
      <p>
        <Button type="submit">Read it again</Button>
      </p>
    </Form>
  );
}

function AuditForm({ chosen, isBusy }: { chosen: Chosen; isBusy: boolean }): ReactNode {
  const [terms, setTerms] = useState({ auditors: "", as: "", checker: true, maxCost: "" });
  const start = useAction(() => {
    const auditors = terms.auditors.split("\n").flatMap((line) => line.trim() || []);
    const maxCost = terms.maxCost ? Number(terms.maxCost) : undefined;
    return send("/audit", formOf(chosen, { auditors, as: terms.as || undefined, checker: terms.checker, maxCost }));
  });
  return (
    <Form className="card stack" onSubmit={() => start.mutate(undefined, { onSuccess: () => navigate("/") })}>
      <h2>Who audits it</h2>
      <Check checked={terms.checker} onChange={(checker) => setTerms({ ...terms, checker })}>
        The built-in checker, which refutes false arithmetic and algebra for free
      </Check>
      <TextArea
        label="Further auditors, one a line"
        hint="A model (openai:MODEL, anthropic:MODEL, google:MODEL, ollama:MODEL), a chat (relay:NAME) or a person (human:NAME). API keys come from the server's environment."
        spellCheck={false}
        value={terms.auditors}
        onChange={(auditors) => setTerms({ ...terms, auditors })}
      />
      <div className="fields">
        <Select label="What they do" value={terms.as} onChange={(as) => setTerms({ ...terms, as })}>
          <option value="">Whatever fits the file</option>
          <option value="reasoning">Audit the steps</option>
          <option value="answer">Solve the questions</option>
        </Select>
        <TextField
          label="Spend at most, in dollars"
          type="number"
          min="0"
          step="any"
          placeholder="No cap"
          value={terms.maxCost}
          onChange={(maxCost) => setTerms({ ...terms, maxCost })}
        />
      </div>
      <Problem error={start.error} />
      <p>
        <Button type="submit" look="primary" disabled={isBusy || start.isPending}>
          Seal the key and run the audit
        </Button>
      </p>
    </Form>
  );
}

export function Start({ isBusy }: { isBusy: boolean }): ReactNode {
  const read = useMutation({ mutationFn: (chosen: Chosen) => send<Sample>("/preview", formOf(chosen)) });
  const chosen = read.variables;
  return (
    <>
      <DropZone
        title={chosen ? "Drop or choose other files" : "Drop a data set here, or choose its files"}
        hint="JSON Lines, JSON, CSV, TSV, YAML, xlsx, Parquet or an eval log. Nothing is written until you run the audit."
        onFiles={(files) => read.mutate({ files, reading: chosen?.reading ?? AS_FOUND })}
      />
      {chosen ? (
        <section className="card stack">
          <h2>How it is read</h2>
          {read.isPending && <Loading what="Reading" />}
          <Problem error={read.error} />
          {read.data && <SampleView sample={read.data} />}
          <details open={read.isError || undefined}>
            <summary>Read it another way</summary>
            <ReadingForm reading={chosen.reading} onRead={(reading) => read.mutate({ ...chosen, reading })} />
          </details>
        </section>
      ) : (
        <p className="muted">
          No data set? <Link href="/game">Have two chats audit each other.</Link>
        </p>
      )}
      {chosen && read.data && <AuditForm chosen={chosen} isBusy={isBusy} />}
    </>
  );
}
