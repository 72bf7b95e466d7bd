import type { SchemaText } from '../../../shared/decoding.ts';

export interface Piece {
  readonly text: string;
  /** Ends a `syntax-` class. */
  readonly kind?: string;
}

function anyOf(kinds: Readonly<Record<string, RegExp>>): RegExp {
  const groups = Object.entries(kinds).map(([kind, { source }]) => `(?<${kind}>${source})`);
  return new RegExp(groups.join('|'), 'g');
}

const NUMBER = /-?\b\d[\w.+-]*/;

const JSON_SYNTAX = anyOf({
  function: /"(?:[^"\\]|\\.)*"(?=:)/,
  string: /"(?:[^"\\]|\\.)*"/,
  keyword: /\b(?:true|false|null)\b/,
  number: NUMBER,
});

const PROTOBUF_SYNTAX = anyOf({
  comment: /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/,
  string: /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/,
  keyword:
    /\b(?:syntax|edition|true|false)\b|\b(?:package|import|public|option|message|enum|oneof|map|repeated|optional|required|reserved|extend|extensions|service|rpc|returns|stream)\b(?!\s*=)/,
  type: /\b(?:double|float|[su]?int(?:32|64)|s?fixed(?:32|64)|bool|string|bytes)\b(?!\s*=)/,
  number: NUMBER,
});

/** The pieces of each line. The lines are taken together, as a comment may span several. */
export function highlight(type: SchemaText['type'], lines: readonly string[]): Piece[][] {
  const text = lines.join('\n');
  const result: Piece[][] = [[]];
  const add = (part: string, kind?: string): void => {
    for (const [index, piece] of part.split('\n').entries()) {
      if (index > 0) result.push([]);
      if (piece) result.at(-1)?.push({ text: piece, kind });
    }
  };
  let end = 0;
  for (const { 0: token, index, groups = {} } of text.matchAll(type === 'PROTOBUF' ? PROTOBUF_SYNTAX : JSON_SYNTAX)) {
    add(text.slice(end, index));
    add(
      token,
      Object.keys(groups).find((kind) => groups[kind] !== undefined),
    );
    end = index + token.length;
  }
  add(text.slice(end));
  return result;
}
