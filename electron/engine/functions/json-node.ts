import { type Cell, cellText } from '../../../shared/cell.ts';
import { ValueError } from '../../../shared/values/value.ts';
import { faultOf } from '../../serdes/json/scanner.ts';
import { type JsonSyntax, OPEN_ARRAY, OPEN_OBJECT, QUOTE } from '../../serdes/json/syntax.ts';
import { childrenOf, openJson, readCell } from '../../serdes/json/tokens.ts';

/** A value within checked JSON text. Nothing is decoded until it is asked for, and no digit changes. */
export class JsonNode {
  private readonly json: JsonSyntax;
  private readonly start: number;
  private readonly end: number;

  private constructor(json: JsonSyntax, start: number, end: number) {
    this.json = json;
    this.start = start;
    this.end = end;
  }

  /** The first value of a text, or why it has none. ksqlDB ignores what follows that value, unless it runs on. */
  static read(text: string, whole = false): JsonNode | string {
    const json = openJson(Buffer.from(text));
    const start = json.skipSpace(0);
    const end = json.skipValue(start, 0);
    const isClosed =
      end > 0 && ([OPEN_OBJECT, OPEN_ARRAY, QUOTE].includes(json.byteAt(start)) || json.skipSpace(end) > end);
    return (isClosed && !whole ? undefined : faultOf(json, start, end)) ?? new JsonNode(json, start, end);
  }

  /** `undefined` for blank text. */
  static parse(text: string): JsonNode | undefined {
    const node = JsonNode.read(text);
    if (typeof node !== 'string') return node;
    if (text.trim() === '') return undefined;
    throw new ValueError(node.replace(/\.$/, ''));
  }

  /** Of an array. */
  elements(): JsonNode[] | undefined {
    if (this.json.byteAt(this.start) !== OPEN_ARRAY) return undefined;
    return childrenOf(this.json, this.start).map(({ start, end }) => new JsonNode(this.json, start, end));
  }

  /** Of an object. Of two with one name, the last counts. */
  members(): Map<string, JsonNode> | undefined {
    if (this.json.byteAt(this.start) !== OPEN_OBJECT) return undefined;
    const children = childrenOf(this.json, this.start);
    return new Map(children.map(({ name, start, end }) => [name, new JsonNode(this.json, start, end)]));
  }

  cell(): Cell {
    return readCell(this.json, this.start, this.end);
  }

  /** A string without its quotes, and anything else as JSON. */
  plainText(): string {
    return cellText(this.cell() ?? 'null');
  }

  jsonText(): string {
    return this.json.byteAt(this.start) === QUOTE ? JSON.stringify(this.cell()) : this.plainText();
  }
}
