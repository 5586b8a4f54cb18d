import { CORE_SCHEMA, load, mergeTag, YAMLException } from "js-yaml";
import { isDeeperThan, MOST_LEVELS } from "@/lib/nesting";
import { isRecord } from "@/lib/snapshot/objects";
import {
  type DocumentSink,
  type Fault,
  type ListSink,
  LOG_END,
  LOG_START,
  MOST_PIECE_CHARACTERS,
  type OpenLog,
  type Raw,
  type TextSink,
} from "./splitting";

/** The parser counts up to two levels too many, so it only guards its stack, and the value is measured. */
const OPTIONS = { schema: CORE_SCHEMA.withTags(mergeTag), maxDepth: MOST_LEVELS + 2, maxAliases: 1000 };
/** How many values aliases may add to a piece, beyond one for each of its characters. */
const MOST_ALIASED = 100_000;

/** An object's fields begin in lower case, which `Warning:` does not. kubectl's `error:` is no field either. */
const FIELD = /^["']?(?!error:)([a-z][\w-]{0,60})["']?:(?:\s|$)/;
const DASH = /^-(?:\s|$)/;
const OPEN_ITEMS = /^items:\s*$/;

interface Piece {
  firstLine: number;
  lines: string[];
  length: number;
}

/** Cuts a stream into YAML documents by their lines alone, and a list into its items. A prompt or a warning ends a document. */
export class YamlSplitter implements TextSink {
  readonly #sink: DocumentSink;
  readonly #openLog: OpenLog;
  #held: string[] = [];
  #heldLength = 0;
  #line = 0;
  /** The indentation of the open document, if there is one. */
  #margin: number | undefined;
  #fields = new Set<string>();
  #piece: Piece | undefined;
  #list: { sink: ListSink; head?: Raw; dashAt?: number; isClosed: boolean; fault?: Fault } | undefined;
  #log: TextSink | undefined;

  constructor(sink: DocumentSink, openLog: OpenLog) {
    this.#sink = sink;
    this.#openLog = openLog;
  }

  write(text: string): void {
    const [first = "", ...others] = text.split("\n");
    if ((this.#heldLength += first.length) <= 2 * MOST_PIECE_CHARACTERS) this.#held.push(first);
    for (const line of others) {
      this.#take(this.#held.join(""));
      [this.#held, this.#heldLength] = [[line], line.length];
    }
  }

  end(isTorn = false): void {
    const last = this.#held.join("");
    if (last) this.#take(last);
    // Where the items come last, a missing line break is the only sign of a tear.
    this.#close(isTorn || (last.trim() !== "" && this.#list?.isClosed === false));
    this.#log?.end(true);
    if (this.#log) this.#sink.fault({ why: "log-ends-early", line: this.#line, column: 1, text: "" });
  }

  #take(line: string): void {
    this.#line++;
    if (this.#log) return this.#takeLogged(this.#log, line);
    const [marker, container = "", namespace, name = ""] =
      (line.startsWith("=") && LOG_START.exec(line)) || [];
    if (!marker) return this.#takeYaml(plain(line));
    this.#close();
    this.#log = this.#openLog({ kind: "Pod", namespace, name }, container, this.#line + 1);
  }

  #takeLogged(log: TextSink, line: string): void {
    const end = line.indexOf(LOG_END);
    log.write(end < 0 ? `${line}\n` : line.slice(0, end));
    if (end < 0) return;
    log.end();
    this.#log = undefined;
  }

  #takeYaml(line: string): void {
    const content = line.trimStart();
    const indent = line.length - content.length;
    const list = this.#list;
    if (content === "" || content.startsWith("#")) return this.#piece && this.#add(line);
    if (list && !list.isClosed && indent === (list.dashAt ?? indent) && DASH.test(content)) {
      list.dashAt = indent;
      this.#flushItem();
      return this.#add(line);
    }
    if (this.#margin !== undefined && indent > this.#margin) return this.#add(line);
    if (this.#margin === indent && DASH.test(content) && (!list || list.isClosed)) return this.#add(line);

    const field = FIELD.exec(content)?.[1];
    // Outputs that were appended to one file have no `---` between them, so a field comes twice.
    if (field === undefined || indent !== this.#margin || this.#fields.has(field) || (list && !list.head))
      this.#close();
    if (field === undefined) {
      if (!DASH.test(content) || !FIELD.test(content.slice(1).trimStart())) return;
      this.#margin = indent;
      this.#list = { sink: this.#sink.list(undefined), dashAt: indent, isClosed: false };
      return this.#add(line);
    }
    this.#margin = indent;
    this.#fields.add(field);
    if (OPEN_ITEMS.test(content)) return this.#openList();
    this.#closeItems();
    this.#add(line);
  }

  #add(line: string): void {
    const piece = (this.#piece ??= { firstLine: this.#line, lines: [], length: 0 });
    if ((piece.length += line.length + 1) <= MOST_PIECE_CHARACTERS) piece.lines.push(line);
  }

  #openList(): void {
    const { value, fault } = this.#parse();
    const head = isRecord(value) ? value : {};
    this.#list = { sink: this.#sink.list(head), head, isClosed: false, fault };
  }

  #flushItem(): void {
    const list = this.#list;
    if (!list || !this.#piece) return;
    const { value, fault } = this.#parse();
    if (fault) list.fault ??= fault;
    else for (const item of Array.isArray(value) ? value : [value]) list.sink.item(item);
  }

  #closeItems(): void {
    if (!this.#list || this.#list.isClosed) return;
    this.#flushItem();
    this.#list.isClosed = true;
  }

  #close(breaksOff = false): void {
    const list = this.#list;
    const text = breaksOff || list ? (this.#piece?.lines.join("\n") ?? "") : "";
    const tear: Fault = { why: "yaml-ends-early", line: this.#line, column: 1, text };
    // kubectl writes a list's kind after its items. Without it the list is torn, and so may its last item be.
    const isTorn =
      breaksOff ||
      (list?.head !== undefined && (!this.#fields.has("kind") || (!list.isClosed && !this.#piece)));
    if (isTorn) this.#piece = undefined;
    this.#closeItems();
    const { value, fault } = this.#parse();
    if (list) {
      const first = list.fault ?? fault ?? (isTorn ? tear : undefined);
      list.sink.end(
        first ? { fault: first } : { fields: { ...list.head, ...(isRecord(value) && value), items: [] } },
      );
    } else if (fault ?? text) this.#sink.fault(fault ?? tear);
    else if (value !== undefined) this.#sink.document(value);
    this.#list = this.#margin = undefined;
    this.#fields = new Set();
  }

  #parse(): { value?: unknown; fault?: Fault } {
    const piece = this.#piece;
    this.#piece = undefined;
    if (!piece) return {};
    const text = piece.lines.join("\n");
    const faultAt = (why: Fault["why"], line = 0, column = 0): { fault: Fault } => ({
      fault: { why, line: piece.firstLine + line, column: column + 1, text },
    });
    if (piece.length > MOST_PIECE_CHARACTERS) return faultAt("too-large");
    try {
      const value = load(`${text}\n`, OPTIONS);
      if (text.includes("*") && !isWithin(value, { left: text.length + MOST_ALIASED }, 0))
        return faultAt("too-large");
      if (isDeeperThan(value, MOST_LEVELS)) return faultAt("too-deep");
      // The parser's strings are slices, each of which would keep the whole piece alive.
      return { value: structuredClone(value) };
    } catch (error) {
      // Its message would quote the data.
      const { mark, reason = "" } = error instanceof YAMLException ? error : {};
      return faultAt(
        /maxDepth|nesting/.test(reason) ? "too-deep" : "yaml-malformed",
        mark?.line,
        mark?.column,
      );
    }
  }
}

/** Appended files each bring a byte-order mark, and a chat turns spaces into ones that do not break. */
function plain(line: string): string {
  return (line.startsWith("\uFEFF") ? line.slice(1) : line).replaceAll("\u00A0", " ");
}

function isWithin(value: unknown, budget: { left: number }, depth: number): boolean {
  if (budget.left-- <= 0 || depth > MOST_LEVELS) return false;
  return (
    typeof value !== "object" ||
    value === null ||
    Object.values(value).every((inner) => isWithin(inner, budget, depth + 1))
  );
}
