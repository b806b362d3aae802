/** JSON and YAML records need not agree on their fields, and a label that goes unseen would key its record VALID. */
import type { Row } from "../containers/container.js";
import type { DataFile } from "../data-file.js";
import { quoted } from "../errors.js";
import { Columns, columnsIn, nameOf, plainName } from "./mapping.js";
import { recognise } from "./recognise.js";
import type { Reading } from "./record.js";

/** The result is called for every row. It extends the reading's mapping to columns that come after the sample. */
export function columnWatcher(file: DataFile, reading: Reading, sampled: Columns): (row: Row) => void {
  const settled = new Set<string>();
  return (row) => {
    for (const name in row.fields) {
      if (settled.has(name)) continue;
      const mapped = columnsIn(reading.mapping);
      const twin = mapped.includes(name) ? undefined : mapped.find((own) => plainName(own) === plainName(name));
      if (twin !== undefined && !Object.hasOwn(row.fields, twin)) {
        const cause = `this record has ${quoted(name)} where others have ${quoted(twin)}.`;
        throw file.error("BAD_RECORD", row, cause, "Spell the field the same way in every record.");
      }
      if (!sampled.names.includes(name)) addLateColumns(file, reading, sampled, row);
      settled.add(name);
    }
  };
}

function addLateColumns(file: DataFile, reading: Reading, sampled: Columns, row: Row): void {
  const { mapping } = recognise(file, new Columns([...sampled.sample.slice(0, 20), row.fields]));
  if (mapping.firstError && !reading.mapping.firstError) {
    const cause = `${quoted(nameOf(mapping.firstError))} first appears here, too late to tell how the file is labelled.`;
    throw file.error("BAD_RECORD", row, cause, "Give the first record that field too, with the value null.");
  }
  reading.mapping = { ...mapping, ...reading.mapping };
}
