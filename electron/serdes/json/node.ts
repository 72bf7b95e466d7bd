import { type Cell, cellText } from '../../../shared/cell.ts';
import type { Span } from '../../../shared/errors.ts';
import { type JsonSyntax, OPEN_ARRAY, OPEN_OBJECT } from './syntax.ts';
import { childrenOf, isNumberStart, readCell } from './tokens.ts';

type Child = readonly [name: string, node: JsonNode];

/** A value within checked JSON text. Nothing is decoded until it is asked for, and no digit changes. */
export class JsonNode {
  private readonly json: JsonSyntax;
  private readonly start: number;
  private readonly end: number;
  private parts: readonly Child[] | undefined;

  constructor(json: JsonSyntax, start: number, end: number) {
    this.json = json;
    this.start = start;
    this.end = end;
  }

  get kind(): 'object' | 'array' | 'number' | 'other' {
    const first = this.json.byteAt(this.start);
    if (first === OPEN_OBJECT) return 'object';
    if (first === OPEN_ARRAY) return 'array';
    return isNumberStart(first) ? 'number' : 'other';
  }

  get cell(): Cell {
    return readCell(this.json, this.start, this.end);
  }

  /** As it was written, with no white space between tokens. */
  get text(): string {
    const { kind } = this;
    return kind === 'object' || kind === 'array' ? this.plainText : this.slice(this.start, this.end);
  }

  /** A string without its quotes, and anything else as JSON. */
  get plainText(): string {
    return cellText(this.cell ?? 'null');
  }

  /** `undefined` for anything but a string. */
  get string(): string | undefined {
    const { cell } = this;
    return typeof cell === 'string' ? cell : undefined;
  }

  /** Its place in the whole text. */
  get span(): Span {
    return { start: this.slice(0, this.start).length, end: this.slice(0, this.end).length };
  }

  /** An object's members, or an array's elements with empty names. The same objects each time. */
  children(): readonly Child[] {
    if (this.kind !== 'object' && this.kind !== 'array') return [];
    this.parts ??= childrenOf(this.json, this.start).map(({ name, start, end }) => [
      name,
      new JsonNode(this.json, start, end),
    ]);
    return this.parts;
  }

  /** Of an object. Of two with one name, the last counts. */
  members(): Map<string, JsonNode> | undefined {
    return this.kind === 'object' ? new Map(this.children()) : undefined;
  }

  /** Of an array. */
  elements(): JsonNode[] | undefined {
    return this.kind === 'array' ? this.children().map(([, element]) => element) : undefined;
  }

  private slice(start: number, end: number): string {
    return this.json.bytes.toString('utf8', start, end);
  }
}
