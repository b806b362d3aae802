/** Splits a reply into the fields that it gives under each item or dispute. */
import { END_OF_PACKET } from "../packets/quoting.js";
import { type Line, withoutEchoes } from "./echoes.js";
import { jsonAt } from "./json.js";
import { type Field, fieldOf } from "./labels.js";
import { type Columns, columnsOf, isTableRow, plainRowField, rowFields } from "./tables.js";
import { withoutThinking } from "./thinking.js";
import { isPlaceholder, statusIn } from "./words.js";

export interface Sections {
  /** By the number of their item or dispute. */
  numbered: Map<number, Field[]>;
  /** Fields under no heading. */
  loose: Field[];
  /** The rounds that the reply says it belongs to. */
  rounds: string[];
  /** The reply without its thinking and quotations. */
  prose: string;
  /** Its thinking or its JSON never ends. */
  isCutOff: boolean;
}

const NEXT_ON_LINE =
  /(?<=[|;,.(]|\s[-–—/]|\s)(?=[*_]{0,2}(?:confidence|verdict|step \d{1,4}|faulty steps?|first error step|reason|repair)[*_]{0,2}:)/i;
const TITLE =
  /\b(?:audit|reply|answers?|verdicts?|rulings?|responses?)\s(?:of|for|to|in|on|[-–—:])\s\W{0,3}round\W{1,4}([\w-]{1,40})/i;
const RULE_OR_FENCE = /^\s{0,8}(?:```\w{0,20}|~~~\w{0,20}|[-=*_]{3,80})\s{0,8}$/;
const XML_ELEMENT = /^\s{0,20}<([a-z_]{1,30})>(.*)<\/\1>\s{0,20}$/i;
const MOST_FIELDS_A_LINE = 12;

/** `ITEM 3: FAULTY (90%)` and `VERDICT: VALID, CONFIDENCE: 80%` each hold several fields. */
function fieldsOnLine(text: string): Field[] {
  const first = fieldOf(text.replace(XML_ELEMENT, "$1: $2"));
  if (!first) return [];
  if (!["item", "dispute", "verdict", "confidence", "finding", "response"].includes(first.label)) return [first];
  const isHeading = first.label === "item" || first.label === "dispute";
  const [own = "", ...others] = (isHeading ? ` ${first.value}` : first.value).split(NEXT_ON_LINE, MOST_FIELDS_A_LINE);
  const value = others.length > 0 ? own.replace(/[\s|;,(/–—-]{1,8}$/, "").trim() : first.value;
  const inHeading = isHeading && (fieldOf(value) ?? (statusIn(value) && fieldOf(`Verdict: ${value}`)));
  return [{ ...first, value }, ...(inHeading ? [inHeading] : []), ...others.flatMap((part) => fieldOf(part) ?? [])];
}

class Splitter {
  readonly sections: Sections = { numbered: new Map(), loose: [], rounds: [], prose: "", isCutOff: false };
  #current = this.sections.loose;
  #columns?: Columns;

  #add(field: Field, inPacket = false): void {
    const { numbered, rounds } = this.sections;
    const [number = 0] = field.numbers;
    if (field.label === "item" || field.label === "dispute") {
      this.#current = numbered.get(number) ?? [];
      numbered.set(number, this.#current);
    } else if (field.label === "round") {
      const id = /^\W{0,4}([\w-]{1,40})(?!\.\d|\w)/.exec(field.value)?.[1];
      if (id && !inPacket) rounds.push(id);
    } else if (!(inPacket && isPlaceholder(field.value))) {
      this.#current.push(inPacket ? { ...field, weak: true } : field);
    }
  }

  #fieldsOfRow(row: string): Field[] {
    if (this.#columns) return rowFields(row, this.#columns);
    this.#columns = columnsOf(row);
    const field = this.#columns ? undefined : plainRowField(row);
    return field && !/^\W*$/.test(field.value) ? [field] : [];
  }

  #readLine({ text, inPacket }: Line): void {
    if (!isTableRow(text)) this.#columns = undefined;
    const fields = isTableRow(text) ? this.#fieldsOfRow(text) : fieldsOnLine(text);
    for (const field of fields) this.#add(field, inPacket);
    if (fields.length > 0) return;
    if (text.trim() === END_OF_PACKET) this.#current = this.sections.loose;
    const isPreamble = this.#current === this.sections.loose && this.#current.length === 0;
    const titled = isPreamble && !inPacket && TITLE.exec(text.slice(0, 200))?.[1];
    if (titled) this.sections.rounds.push(titled);
    this.#current.at(-1)?.more.push(RULE_OR_FENCE.test(text) ? "" : text);
  }

  read(lines: Line[]): Sections {
    for (let at = 0; at < lines.length; at++) {
      const line = lines[at] ?? { text: "" };
      const json = jsonAt(lines, at);
      if (!json) {
        this.#readLine(line);
        continue;
      }
      const inPacket = lines.slice(at, json.end + 1).every((one) => one.inPacket);
      for (const field of json.fields ?? []) this.#add(field, inPacket);
      this.sections.isCutOff ||= !json.isClosed;
      at = json.end;
    }
    return { ...this.sections, prose: lines.map(({ text }) => text).join("\n") };
  }
}

/** `packet` is the text that the reply answers: whatever the reply quotes from it is not read. */
export function sectionsOf(reply: string, packet: string): Sections {
  const lines = withoutThinking(withoutEchoes(reply.toWellFormed(), packet), packet);
  return lines ? new Splitter().read(lines) : { ...new Splitter().sections, isCutOff: true };
}

/**
 * The fields about the only subject of a packet. Its heading may be left out, or be `ITEM 1` as the first of one.
 */
export function soleSection({ numbered, loose }: Sections, number: number): Field[] {
  const own = numbered.get(number) ?? [];
  const headed = own.length > 0 ? own : (numbered.get(1) ?? []);
  return loose.concat(headed);
}
