import type { Span } from '../../../shared/errors.ts';
import type { Token } from '../../../shared/sql/tokens.ts';

/** Tokens as they stand now, as text for DuckDB, whose positions count bytes. */
export class SqlText {
  readonly text: string;
  readonly tokens: readonly Token[];
  private readonly ends: number[] = [];

  constructor(tokens: readonly Token[]) {
    this.tokens = tokens;
    const pieces = tokens.map(({ gap, text }) => gap + text);
    this.text = pieces.join('');
    for (const piece of pieces) this.ends.push((this.ends.at(-1) ?? 0) + Buffer.byteLength(piece));
  }

  /** Of the token at a position, or of the last if it lies past the end. */
  indexAt(position: number): number {
    let [low, high] = [0, this.ends.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.ends[middle] as number) > position) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /** In the user's text. */
  spanAt(position: number | undefined, length = 1): Span | undefined {
    if (position === undefined) return undefined;
    return spanOf(this.tokens.slice(this.indexAt(position), this.indexAt(position + Math.max(length, 1) - 1) + 1));
  }
}

export function spanOf(tokens: readonly Token[]): Span | undefined {
  const [first, last] = [tokens[0], tokens.at(-1)];
  return first && last && { start: first.span.start, end: last.span.end };
}

/** How a token changes the depth of brackets. */
export function nesting({ key }: Token): number {
  return ['(', '[', '{'].includes(key) ? 1 : [')', ']', '}'].includes(key) ? -1 : 0;
}

/** The index of the FROM whose clause holds a token. */
export function fromBefore(tokens: readonly Token[], index: number): number {
  let depth = 0;
  return tokens.slice(0, index).findLastIndex((token, at) => {
    depth = Math.max(0, depth - nesting(token));
    return depth === 0 && token.key === 'FROM' && tokens[at - 1]?.key !== 'DISTINCT';
  });
}
