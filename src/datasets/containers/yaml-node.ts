/** Where the values of a YAML text are, worked out from the parser's events as they are asked for. */
import { COLLECTION_STYLE, EVENT_ID, type Event, getScalarValue, SCALAR_STYLE } from "js-yaml";
import type { Path } from "../values.js";

export interface YamlMember {
  key: string | number;
  /** Where its name starts; in a list, where its value does. */
  start: number;
  /** Where its name ends. Only in a mapping. */
  keyEnd?: number;
  value: YamlNode;
}

/** An alias, an empty value and the stream of documents have no style. */
type Style = "plain" | "quoted" | "text block" | "flow" | "block" | undefined;

export class YamlNode {
  #members?: YamlMember[];
  #next?: number;

  private constructor(
    private readonly text: string,
    private readonly events: Event[],
    private readonly index: number,
    /** Where the value's own characters could start, for those whose event does not say. */
    private readonly after = 0,
  ) {}

  /** Its members are the documents. */
  static ofStream(text: string, events: Event[]): YamlNode {
    return new YamlNode(text, events, -1);
  }

  get isMapping(): boolean {
    return this.events[this.index]?.type === EVENT_ID.MAPPING;
  }

  get style(): Style {
    const event = this.events[this.index];
    if (event && "start" in event) return event.style === COLLECTION_STYLE.FLOW ? "flow" : "block";
    if (event?.type !== EVENT_ID.SCALAR || event.valueStart === -1) return undefined;
    if (event.style === SCALAR_STYLE.PLAIN) return "plain";
    return event.style === SCALAR_STYLE.LITERAL_BLOCK || event.style === SCALAR_STYLE.FOLDED_BLOCK
      ? "text block"
      : "quoted";
  }

  /** Whether it defines an anchor, and so may be part of other records too. */
  isAnchored(deeply: boolean): boolean {
    const events = this.events.slice(this.index, deeply ? this.next : this.index + 1);
    return events.some((event) => event.type !== EVENT_ID.ALIAS && "anchorStart" in event && event.anchorStart !== -1);
  }

  get start(): number {
    const event = this.events[this.index];
    if (event && "start" in event) return event.start;
    if (event?.type === EVENT_ID.ALIAS) return event.anchorStart - 1;
    if (event?.type !== EVENT_ID.SCALAR || this.style === undefined) return this.end;
    if (this.style !== "text block") return event.valueStart - (this.style === "quoted" ? 1 : 0);
    return Math.max(...["|", ">"].map((indicator) => this.text.lastIndexOf(indicator, event.valueStart - 1)));
  }

  /** Without the comments and line ends that follow. */
  get end(): number {
    const { text, style } = this;
    const event = this.events[this.index];
    if (event?.type === EVENT_ID.ALIAS) return event.anchorEnd;
    if (style === "block" || style === "flow") {
      const last = this.members.at(-1)?.value.end ?? this.start + 1;
      return style === "block" ? last : last + (/^(?:[\s,]|#.*)*[\]}]/.exec(text.slice(last))?.[0].length ?? 0);
    }
    if (event?.type !== EVENT_ID.SCALAR || style === undefined)
      return this.after + (/^\s*:/.exec(text.slice(this.after))?.[0].length ?? 0);
    return style === "quoted" ? event.valueEnd + 1 : text.slice(0, event.valueEnd).trimEnd().length;
  }

  get members(): YamlMember[] {
    if (this.#members) return this.#members;
    const { text, events } = this;
    const members: YamlMember[] = [];
    const hasMembers = this.index === -1 || this.style === "block" || this.style === "flow";
    for (let at = this.index + 1; hasMembers && events[at] && events[at]?.type !== EVENT_ID.POP;) {
      const first = new YamlNode(text, events, this.index === -1 ? at + 1 : at, members.at(-1)?.start);
      const name = events[at];
      const value = this.isMapping ? new YamlNode(text, events, first.next, first.end) : first;
      const key = this.isMapping && name?.type === EVENT_ID.SCALAR ? getScalarValue(text, name) : members.length;
      members.push({ key, start: first.start, keyEnd: this.isMapping ? first.end : undefined, value });
      at = this.index === -1 ? value.next + 1 : value.next;
    }
    this.#members = members;
    return members;
  }

  member(key: string | number | undefined): YamlMember | undefined {
    return typeof key === "number" ? this.members[key] : this.members.find((member) => member.key === key);
  }

  find(path: Path): YamlNode | undefined {
    return path.reduce<YamlNode | undefined>((node, key) => node?.member(key)?.value, this);
  }

  /** The index of the first event after this value. */
  private get next(): number {
    if (this.#next !== undefined) return this.#next;
    let at = this.index;
    let depth = 0;
    do {
      const type = this.events[at++]?.type ?? EVENT_ID.POP;
      depth += type === EVENT_ID.POP ? -1 : type === EVENT_ID.MAPPING || type === EVENT_ID.SEQUENCE ? 1 : 0;
    } while (depth > 0);
    this.#next = at;
    return at;
  }
}
