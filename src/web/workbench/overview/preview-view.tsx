import type { ReactNode } from "react";
import type { TaskRecord } from "../../../protocol/task.js";
import { counted, withCommas } from "../../../protocol/wording.js";
import type { FilePreview } from "../../../study/files/preview.js";
import type { Preview } from "../../../study/workbench/preview.js";
import { FindingLabel } from "../../parts/arguments.js";
import { ItemView } from "../../parts/item-view.js";

function FileLine({ file }: { file: FilePreview }): ReactNode {
  const { path, records, container, shape, mapping, withSteps, faulty, withAnswer, indexBase, notices } = file;
  const facts = [
    `${container}, ${shape}`,
    withSteps > 0 && `${withCommas(withSteps)} with steps, ${withCommas(faulty)} keyed faulty`,
    withAnswer > 0 && `${withCommas(withAnswer)} with an answer`,
    indexBase !== null && `its numbers count from ${indexBase}`,
  ];
  return (
    <div className="stack tight">
      <p>
        <strong>
          <bdi>{path}</bdi>: {counted(records, "record")}
        </strong>{" "}
        <span className="muted">({facts.filter(Boolean).join(" · ")})</span>
      </p>
      <p className="row small">
        {Object.entries(mapping).map(([field, column]) => (
          <span key={field} className="mapped">
            {field} ← <code>{column}</code>
          </span>
        ))}
      </p>
      {notices.map((notice) => (
        <p key={notice} className="notice small" data-tone="caution">
          {notice}
        </p>
      ))}
    </div>
  );
}

function KeyOf({ record: { verdict, defects = [], answer } }: { record: TaskRecord }): ReactNode {
  if (verdict === "FAULTY")
    return <FindingLabel finding={{ kind: "faulty", steps: defects.map(({ step }) => step) }} />;
  if (verdict || answer === undefined) return <FindingLabel finding={{ kind: "valid" }} />;
  return <FindingLabel finding={{ kind: "answer", answers: [answer].flat().map((text) => ({ text, value: text })) }} />;
}

export function PreviewView({ preview: { files, records } }: { preview: Preview }): ReactNode {
  return (
    <>
      {files.map((file) => (
        <FileLine key={file.path} file={file} />
      ))}
      {records
        .map((record, index) => ({ record, place: index + 1 }))
        .map(({ record, place }) => (
          <details key={place} className="inset" open={place === 1}>
            <summary>
              Record <bdi>{record.id}</bdi>, keyed <KeyOf record={record} />
            </summary>
            <ItemView item={record} />
          </details>
        ))}
    </>
  );
}
