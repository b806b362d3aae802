/** Splits a reply into the fields that it gives under each item or dispute. */
import { END_OF_PACKET, ITEM_BLANK } from "../packets/quoting.js";
import { type Line, withoutEchoes } from "./echoes.js";
import { jsonAt } from "./json.js";
import { type Field, paragraphOf } from "./labels.js";
import { bareVerdict, fieldsOnLine, listedStatus } from "./line-fields.js";
import { indexPacket, linesOf } from "./packet-words.js";
import { plainLines } from "./plain-lines.js";
import { type Columns, columnsOf, isTableRow, plainRowField, rowFields } from "./tables.js";
import { withoutThinking } from "./thinking.js";
import { isPlaceholder } from "./words.js";

export interface Sections {
  /** By the number of their item or dispute. */
  numbered: Map<number, Field[]>;
  /** Fields under no heading. */
  loose: Field[];
  /** Headings with several verdicts under them, as when the next heading was not recognised. */
  crowded: Set<number>;
  /** The rounds that the reply says it belongs to. */
  rounds: string[];
  /** The reply without its thinking and quotations. */
  prose: string;
  /** Its thinking or its JSON never ends. */
  isCutOff: boolean;
}

const TITLE =
  /\b(?:audit|reply|answers?|verdicts?|rulings?|responses?)\s(?:of|for|to|in|on|[-–—:])\s\W{0,3}round\W{1,4}([\w-]{1,40})/i;
/** "Round 2: Ann wins" is working, and no heading. */
const ROUND_HEADING = /^\W{0,8}round\s\W{0,2}([a-z]{1,20}-?\d[\w-]{0,19}|\d{1,4}(?=\W{0,4}$|\W{1,4}(?:audit|reply)))/i;
const RULE_OR_FENCE = /^\s{0,8}(?:```\w{0,20}|~~~\w{0,20}|[-=*_]{3,80})\s{0,8}$/;
const SUMMARY = /^\W{0,8}(?:summary|overall|in summary|final remarks)\W{0,6}$|^\W{0,8}overall verdict\b/i;
/** What follows it is no longer about the item above. */
const UNCLEAR_HEADING =
  /^\W{0,8}items? (?:one|two|three|four|five|six|seven|eight|nine|ten|\d{1,7}(?: ?(?:[-–,&]|and) ?\d{1,7}){1,20})[\s*_]{0,4}(?::|$)/i;
/** In a reply about one item these may number its steps or its parts. */
const OTHER_HEADING =
  /^\W{0,8}(?:(?:problem|question) (\d{1,7})\W{0,6}$|(\d{1,7})[.)]\W{0,4}(?=(?:verdict|answer)\W{0,3}:))/i;
/** No real reply comes near this, and it bounds the work that one can cause. */
const MOST_NUMBERS = 500_000;

class Splitter {
  readonly sections: Sections = {
    numbered: new Map(),
    loose: [],
    crowded: new Set(),
    rounds: [],
    prose: "",
    isCutOff: false,
  };
  #current = this.sections.loose;
  #columns?: Columns;
  #heading = { number: 0, verdicts: 0 };
  #numbers = 0;
  /** No words have come since the reply or its latest heading began. */
  #isAtStart = true;

  #add(field: Field, inPacket = false): void {
    const { numbered, rounds } = this.sections;
    const [number = 0] = field.numbers;
    this.#numbers += field.numbers.length + 1;
    if (field.label === "item" || field.label === "dispute") {
      this.#current = numbered.getOrInsert(number, []);
      this.#heading = { number, verdicts: 0 };
      this.#isAtStart = true;
    } else if (field.label === "round") {
      const id = /^\W{0,4}([\w-]{1,40})(?!\.\d|\w)/.exec(field.value)?.[1];
      if (id && !inPacket) rounds.push(id);
    } else if (!(inPacket && isPlaceholder(field.value))) {
      this.#current.push(inPacket ? { ...field, weak: true } : field);
      const isVerdict = !inPacket && !field.weak && (field.label === "verdict" || field.label === "finding");
      if (isVerdict && ++this.#heading.verdicts > 1) this.sections.crowded.add(this.#heading.number);
    }
  }

  #fieldsOfRow(row: string): Field[] {
    if (this.#columns) return rowFields(row, this.#columns);
    this.#columns = columnsOf(row);
    const field = this.#columns ? undefined : plainRowField(row);
    return field && !/^\W*$/.test(field.value) ? [field] : [];
  }

  #fieldsOfLine({ text, inPacket }: Line): Field[] {
    if (isTableRow(text)) return this.#fieldsOfRow(text);
    this.#columns = undefined;
    const fields = fieldsOnLine(text);
    const last = this.#current.at(-1);
    // A near miss that is told on the line below its label gives no step a status.
    const isNearMiss = last?.label.startsWith("almost") && fields[0]?.label === "step" && paragraphOf(last) === "";
    if (isNearMiss && !text.includes("STEP")) return [];
    if (fields.length > 0 || inPacket) return fields;
    const isBelowSoleVerdict = this.#heading.verdicts > 0 && this.sections.numbered.size <= 1;
    const isAboutItem = last ? last.label === "conclusion" && last.value !== "" : this.#isAtStart;
    const unlabelled = isAboutItem ? bareVerdict(text) : isBelowSoleVerdict && listedStatus(text);
    return unlabelled ? [unlabelled] : [];
  }

  #readLine({ text, inPacket }: Line): void {
    if (
      text.trim() === END_OF_PACKET ||
      UNCLEAR_HEADING.test(text) ||
      (this.#heading.verdicts > 0 && this.sections.numbered.size > 1 && SUMMARY.test(text))
    ) {
      this.#current = this.sections.loose;
      this.#heading = { number: 0, verdicts: 0 };
      return;
    }
    const fields = this.#fieldsOfLine({ text, inPacket });
    for (const field of fields) this.#add(field, inPacket);
    if (fields.length > 0) return;
    this.#isAtStart &&= !inPacket && (text.trim() === "" || RULE_OR_FENCE.test(text));
    const isPreamble = this.sections.numbered.size + this.sections.loose.length === 0;
    const titled = isPreamble && !inPacket && (ROUND_HEADING.exec(text) ?? TITLE.exec(text.slice(0, 200)))?.[1];
    if (titled) this.sections.rounds.push(titled);
    this.#current.at(-1)?.more.push(RULE_OR_FENCE.test(text) ? "" : text);
  }

  read(lines: Line[]): Sections {
    for (let at = 0; at < lines.length; at++) {
      if (this.#numbers > MOST_NUMBERS) return new Splitter().sections;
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
    this.sections.prose = lines.map(({ text }) => text).join("\n");
    return this.sections;
  }
}

function underItemHeading(line: Line): Line[] {
  const [heading, titled, number = titled] = (!line.inPacket && OTHER_HEADING.exec(line.text)) || [];
  return heading ? [{ text: `ITEM ${number}` }, { text: line.text.slice(heading.length) }] : [line];
}

/** `packet` is the text that the reply answers: whatever the reply quotes from it is not read. */
export function sectionsOf(reply: string, packet: string): Sections {
  const words = indexPacket(packet);
  const own = withoutEchoes(linesOf(reply.toWellFormed().replace(/\n{3,}/g, "\n\n")), words);
  const lines = withoutThinking(words.imitatesReply ? own : own.flatMap(plainLines), packet);
  if (!lines) return { ...new Splitter().sections, isCutOff: true };
  const sections = new Splitter().read(lines);
  const lacksHeadings = sections.numbered.size === 0 && packet.includes(ITEM_BLANK);
  return lacksHeadings ? new Splitter().read(lines.flatMap(underItemHeading)) : sections;
}

/** The fields about the only subject of a packet. Its heading may be left out, or be `ITEM 1` as the first of one. */
export function soleSection({ numbered, loose }: Sections, number: number): Field[] {
  const own = numbered.get(number) ?? [];
  const headed = own.length > 0 ? own : (numbered.get(1) ?? []);
  return loose.concat(headed);
}
