import type { JsonOutput } from '../json/output.ts';
import { readString } from '../json/strings.ts';
import { CLOSE_ARRAY, CLOSE_OBJECT, COMMA, type JsonSyntax, OPEN_ARRAY, OPEN_OBJECT } from '../json/syntax.ts';

/** Steps over the value at `start`, perhaps replacing parts of it, and gives the position after it. */
export type Rewrite = (rewriter: Rewriter, start: number) => number;

/** Copies JSON that has been checked, but for the values that are replaced. */
export class Rewriter {
  readonly json: JsonSyntax;
  private readonly output: JsonOutput;
  private copied: number;

  constructor(json: JsonSyntax, start: number, output: JsonOutput) {
    this.json = json;
    this.copied = start;
    this.output = output;
  }

  /** Leaves out the bytes from `start` to `end`, and gives where to write what stands for them. */
  replace(start: number, end: number): JsonOutput {
    this.output.copy(this.json.bytes, this.copied, start);
    this.copied = end;
    return this.output;
  }

  value(rewrite: Rewrite | undefined, start: number): number {
    return rewrite ? rewrite(this, start) : this.json.skipValue(start, 0);
  }
}

export function rewriteMembers(rewriteOf: (name: string) => Rewrite | undefined): Rewrite {
  return (rewriter, start) => {
    const { json } = rewriter;
    if (json.bytes[start] !== OPEN_OBJECT) return json.skipValue(start, 0);
    let position = json.skipSpace(start + 1);
    while (json.bytes[position] !== CLOSE_OBJECT) {
      const nameEnd = json.skipString(position);
      const rewrite = rewriteOf(readString(json, position, nameEnd));
      position = json.skipSpace(rewriter.value(rewrite, json.skipSpace(json.skipSpace(nameEnd) + 1)));
      if (json.bytes[position] === COMMA) position = json.skipSpace(position + 1);
    }
    return position + 1;
  };
}

export function rewriteElements(rewriteOf: (index: number) => Rewrite | undefined): Rewrite {
  return (rewriter, start) => {
    const { json } = rewriter;
    if (json.bytes[start] !== OPEN_ARRAY) return json.skipValue(start, 0);
    let position = json.skipSpace(start + 1);
    for (let index = 0; json.bytes[position] !== CLOSE_ARRAY; index++) {
      position = json.skipSpace(rewriter.value(rewriteOf(index), position));
      if (json.bytes[position] === COMMA) position = json.skipSpace(position + 1);
    }
    return position + 1;
  };
}
