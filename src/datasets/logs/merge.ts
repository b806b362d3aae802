/** Makes one data set of several logs. Questions are matched by their text: ids are often mere positions. */

import { addTo, readingOrderKey } from "../../report/collections.js";
import { quoted } from "../errors.js";
import { Notices } from "../notices.js";
import type { Source } from "../types.js";
import { copyFor, hasSameKey, loggedId, questionOf, type SourcedRecord, squeezed, translated } from "./question.js";

function differenceOf({ record: left }: SourcedRecord, { record: right }: SourcedRecord): string {
  if (squeezed(left.problem) !== squeezed(right.problem)) return "text";
  return questionOf(left) === questionOf(right) ? "targets" : "choices";
}

/** With two targets a question stays two items: each model keeps its own log's score, and a lint reports the pair. */
export function mergeLogs(logged: SourcedRecord[], onNotice?: (notice: string) => void): SourcedRecord[] {
  const byQuestion = new Map<string, SourcedRecord[]>();
  const byId = new Map<string, SourcedRecord[]>();
  const taken = new Map<SourcedRecord, Set<Source>>();
  const notices = new Notices();
  for (const next of logged) {
    const { record, recorded = [], from } = next;
    // A group that is only a file's name would make the data set depend on which logs are given.
    if (record.group === from.name) delete record.group;
    const question = questionOf(record);
    const copies = byQuestion.get(question)?.filter((copy) => hasSameKey(copy.record, record));
    const same = copyFor(copies ?? [], next, taken);
    const id = `${record.group}\n${loggedId(record)}`;
    const namesakes = byId.get(id) ?? [];
    if (namesakes[0] && !(same && (namesakes.includes(same) || loggedId(same.record) !== loggedId(record)))) {
      const files = [...new Set([namesakes[0].from.path, from.path])].join(" and ");
      const notice = `Did not join samples that have one id and different ${differenceOf(namesakes[0], next)}, in ${files}`;
      notices.add(notice, quoted(loggedId(record)));
    }
    if (same) {
      same.recorded?.push(...recorded.map((answer) => translated(answer, record, same.record)));
      continue;
    }
    record.id = namesakes[0] ? `${loggedId(record)}#${namesakes.length + 1}` : record.id;
    taken.set(next, new Set([from]));
    addTo(byQuestion, question, next);
    addTo(byId, id, next);
  }
  for (const notice of notices.lines) onNotice?.(notice);
  // The order must be the same whichever log came first or finished when.
  return [...byId.values()]
    .flat()
    .map((item) => [readingOrderKey(`${item.record.group}\n${item.record.id}`), item] as const)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, item]) => item);
}
