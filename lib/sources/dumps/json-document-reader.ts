import { MOST_LEVELS } from "@/lib/nesting";
import { isRecord } from "@/lib/snapshot/objects";
import { scanDocument } from "./json-documents";
import {
  type DocumentSink,
  type Fault,
  type ListSink,
  MOST_PIECE_CHARACTERS,
  type Place,
  placeAfter,
  type Raw,
} from "./splitting";

const [NEWLINE, QUOTE, COMMA, BACKSLASH] = [0x0a, 0x22, 0x2c, 0x5c];
const [OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];
const ITEMS_KEY = /"items"\s*:\s*\[$/;
const KEY_ROOM = 60;
/** What the fields after a list's items need in front of them to be a document. */
const BEFORE_TAIL = '{"items":[';

/**
 * Follows one JSON document's brackets and strings, and cuts it into pieces for `JSON.parse`: the whole of it, or
 * else a list's head, each of its items, and its tail.
 */
export class DocumentReader {
  /** `lost` is after a fault that leaves no way to find its end. */
  state: "open" | "done" | "lost" = "open";
  /** Where the piece that is being gathered begins. */
  place: Place;
  readonly #sink: DocumentSink;
  #parts: string[] = [];
  #length = 0;
  /** The end of the text before this one, where a key may have begun. */
  #recent = "";
  #depth = 0;
  #inString = false;
  #isEscaped = false;
  #list:
    | { sink: ListSink; head: Raw; depth: number; count: number; isClosed: boolean; fault?: Fault }
    | undefined;

  constructor(sink: DocumentSink, place: Place) {
    this.#sink = sink;
    this.place = place;
  }

  /** Gives where it stopped: at the end of the document, or of the text. */
  read(text: string, from: number): number {
    let start = from;
    const cut = (end: number): string => {
      const piece = this.#parts.splice(0).join("") + text.slice(start, end);
      [start, this.#length] = [end, 0];
      return piece;
    };
    for (let at = from; at < text.length; at++) {
      if (this.#inString) {
        at = this.#endOfString(text, at);
        if (text.charCodeAt(at) === NEWLINE) return this.#giveUp(cut(at), "malformed", at);
        continue;
      }
      let code = text.charCodeAt(at);
      // Most of what kubectl prints is indentation.
      while (code < QUOTE && at < text.length - 1) code = text.charCodeAt(++at);
      const list = this.#list;
      if (code === QUOTE) this.#inString = true;
      else if (code === OPEN_OBJECT || code === OPEN_ARRAY) {
        if (++this.#depth > MOST_LEVELS) return this.#giveUp(cut(at), "too-deep", at);
        if (code !== OPEN_ARRAY || list || this.#depth > 2) continue;
        const before = (at < KEY_ROOM ? this.#recent : "") + text.slice(Math.max(0, at - KEY_ROOM), at + 1);
        if (this.#depth === 1 || ITEMS_KEY.test(before)) this.#openList(cut(at + 1));
      } else if (code === COMMA || code === CLOSE_OBJECT || code === CLOSE_ARRAY) {
        if (list && !list.isClosed && this.#depth === list.depth) {
          list.isClosed = code !== COMMA;
          this.#takeItem(cut(at));
          if (code === COMMA) this.#pass(cut(at + 1));
        }
        if (code !== COMMA && --this.#depth === 0) {
          this.#finish(cut(at + 1));
          return at + 1;
        }
      }
    }
    this.#parts.push(text.slice(start));
    this.#recent = (this.#recent + text.slice(-KEY_ROOM)).slice(-KEY_ROOM);
    this.#length += text.length - start;
    start = text.length;
    return this.#length > MOST_PIECE_CHARACTERS ? this.#giveUp(cut(start), "too-large", start) : text.length;
  }

  /** The text has ended, and the document has not. */
  breakOff(): void {
    this.#giveUp(this.#parts.splice(0).join(""), "ends-early", 0);
  }

  /** The place of the closing quote, of a line break, or the end of the text. */
  #endOfString(text: string, from: number): number {
    let at = this.#isEscaped ? from + 1 : from;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === BACKSLASH) at++;
      else if (code === QUOTE || code === NEWLINE) break;
    }
    this.#isEscaped = at > text.length;
    this.#inString = at >= text.length;
    return Math.min(at, text.length);
  }

  #openList(piece: string): void {
    const depth = this.#depth;
    const { value, fault } = depth === 1 ? {} : this.#parse(piece, "", "]}");
    const head = isRecord(value) ? value : {};
    this.#list = {
      sink: this.#sink.list(depth === 1 ? undefined : head),
      head,
      depth,
      count: 0,
      isClosed: false,
      fault,
    };
    this.#pass(piece);
  }

  #takeItem(piece: string): void {
    const list = this.#list;
    if (list && !(list.count++ === 0 && list.isClosed && piece.trim() === "")) {
      const { value, fault } = this.#parse(piece);
      if (fault) list.fault ??= fault;
      else list.sink.item(value);
    }
    this.#pass(piece);
  }

  #finish(piece: string): void {
    const list = this.#list;
    const { value, fault: own } = this.#parse(piece, !list ? "" : list.depth === 1 ? "[" : BEFORE_TAIL);
    const fault = list?.fault ?? own;
    if (list) list.sink.end(fault ? { fault } : { fields: { ...list.head, ...(isRecord(value) && value) } });
    else if (fault) this.#sink.fault(fault);
    else this.#sink.document(value);
    this.#pass(piece);
    this.state = "done";
  }

  /** An earlier fault in the piece is the likelier cause, so that one is named. */
  #giveUp(piece: string, why: Fault["why"], at: number): number {
    const list = this.#list;
    const found =
      why === "too-large"
        ? { why, ...this.place, text: piece }
        : this.#locate(piece, list?.isClosed ? BEFORE_TAIL : "", why);
    if (list) list.sink.end({ fault: list.fault ?? found });
    else this.#sink.fault(found);
    this.#pass(piece);
    this.state = "lost";
    return at;
  }

  #parse(piece: string, before = "", after = ""): { value?: unknown; fault?: Fault } {
    try {
      return { value: JSON.parse(before + piece + after) };
    } catch {
      // Its message would quote the data, and does not always give the place.
      return { fault: this.#locate(piece, before, "malformed") };
    }
  }

  #locate(piece: string, before: string, atItsEnd: Fault["why"]): Fault {
    const { at, why } = scanDocument(before + piece, 0);
    const isSound = why === undefined && piece.slice(at - before.length).trim() === "";
    const place = placeAfter(isSound ? piece : piece.slice(0, Math.max(0, at - before.length)), this.place);
    return { why: isSound || why === "ends-early" ? atItsEnd : (why ?? "malformed"), ...place, text: piece };
  }

  #pass(piece: string): void {
    this.place = placeAfter(piece, this.place);
  }
}
