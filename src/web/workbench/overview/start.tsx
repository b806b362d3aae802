import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { Preview } from "../../../study/workbench/preview.js";
import { send } from "../shell/api.js";
import { Button, Form, Select, TextField } from "../shell/controls.js";
import { Link } from "../shell/router.js";
import { Loading, Problem } from "../shell/states.js";
import { AuditForm } from "./audit-form.js";
import { AS_FOUND, type Chosen, formOf, type ReadAs } from "./chosen.js";
import { DropZone } from "./drop-zone.js";
import { PreviewView } from "./preview-view.js";

function ReadAsForm({ readAs, onRead }: { readAs: ReadAs; onRead: (readAs: ReadAs) => void }): ReactNode {
  const [typed, setTyped] = useState(readAs);
  const field = (name: keyof ReadAs): { value: string; onChange: (value: string) => void } => ({
    value: typed[name],
    onChange: (value) => setTyped({ ...typed, [name]: value }),
  });
  return (
    <Form onSubmit={() => onRead(typed)}>
      <div className="fields">
        <TextField label="Columns" flag="--map" placeholder="answer=gold" {...field("map")} />
        <Select label="Count from" flag="--index-base" {...field("indexBase")}>
          <option value="">Find out</option>
          <option>0</option>
          <option>1</option>
          <option value="none">They are not indexes</option>
        </Select>
        <TextField label="Encoding" flag="--encoding" placeholder="utf-8" {...field("encoding")} />
        <TextField label="Sheet" flag="--sheet" {...field("sheet")} />
      </div>
      <p>
        <Button type="submit">Read it again</Button>
      </p>
    </Form>
  );
}

const OUTLINE = [
  ["Seal", "The key is committed to before any auditor sees an item."],
  ["Audit", "The checker, models or people judge each item blind."],
  ["Adjudicate", "Each difference becomes a dispute, and rulings become errata."],
];

export function Start(): ReactNode {
  const read = useMutation({ mutationFn: (chosen: Chosen) => send<Preview>("/preview", formOf(chosen)) });
  const chosen = read.variables;
  return (
    <>
      <DropZone
        title={chosen ? "Drop or choose other files" : "Drop a data set here, or choose its files"}
        hint="JSON Lines, JSON, CSV, TSV, YAML, xlsx, Parquet or an eval log. Nothing is written until you run the audit."
        onFiles={(files) => read.mutate({ files, readAs: chosen?.readAs ?? AS_FOUND })}
      />
      {chosen ? (
        <section className="card stack">
          <h2>How it is read</h2>
          {read.isPending && <Loading what="Reading" />}
          <Problem error={read.error} />
          {read.data && <PreviewView preview={read.data} />}
          <details open={read.isError || undefined}>
            <summary>Read it another way</summary>
            <ReadAsForm readAs={chosen.readAs} onRead={(readAs) => read.mutate({ ...chosen, readAs })} />
          </details>
        </section>
      ) : (
        <>
          <ol className="outline">
            {OUTLINE.map(([step, meaning]) => (
              <li key={step}>
                <strong>{step}</strong> <span className="muted">{meaning}</span>
              </li>
            ))}
          </ol>
          <p>
            No data set? <Link href="/game">Have two chats write rounds and audit each other.</Link>
          </p>
        </>
      )}
      {chosen && read.data && <AuditForm chosen={chosen} />}
    </>
  );
}
