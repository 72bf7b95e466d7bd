export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Token extends Span {
  readonly kind: 'word' | 'quoted' | 'string' | 'number' | 'sign';
  readonly text: string;
  /** A word in lower case, or what is between the quotes. */
  readonly value: string;
}

export interface Name {
  readonly name: string;
  readonly case_sensitive: boolean;
}

/** What the compiler says of a place in the program. */
export class SqlFault extends Error {
  readonly span: Span;
  readonly type: string;

  constructor(span: Span, message: string, type = 'Error in SQL statement') {
    super(message);
    this.span = span;
    this.type = type;
  }
}

const TOKEN =
  /\s+|--.*|\/\*[\s\S]*?\*\/|(?<word>[\p{L}_][\p{L}\d_$]*)|(?<quoted>"[^"]*(?:""[^"]*)*")|(?<string>'[^']*(?:''[^']*)*')|(?<number>\d+\.?\d*(?:e[+-]?\d+)?)|(?<sign>.)/giu;
const KINDS = ['word', 'quoted', 'string', 'number', 'sign'] as const;

export function tokensOf(sql: string): Token[] {
  return [...sql.matchAll(TOKEN)].flatMap(({ 0: text, index, groups }) => {
    const kind = KINDS.find((each) => groups?.[each] !== undefined);
    if (!kind) return [];
    const quote = text.charAt(0);
    const isQuoted = kind === 'quoted' || kind === 'string';
    const value = isQuoted ? text.slice(1, -1).replaceAll(quote + quote, quote) : text.toLowerCase();
    return { kind, text, value, start: index, end: index + text.length };
  });
}

export function isWord(token: Token | undefined, word: string): boolean {
  return token?.text.toLowerCase() === word;
}

/** Reads one statement. Words and signs are given in lower case, with spaces between. */
export class Cursor {
  private readonly tokens: readonly Token[];
  private at = 0;

  constructor(tokens: readonly Token[]) {
    this.tokens = tokens;
  }

  get next(): Token | undefined {
    return this.tokens[this.at];
  }

  accept(phrase: string): boolean {
    const words = phrase.split(' ');
    const isThere = words.every((word, ahead) => isWord(this.tokens[this.at + ahead], word));
    if (isThere) this.at += words.length;
    return isThere;
  }

  expect(phrase: string): void {
    if (!this.accept(phrase)) throw this.unexpected(`"${phrase.toUpperCase()}"`);
  }

  take(wanted: string, ...kinds: Token['kind'][]): Token {
    const { next } = this;
    if (!next || !kinds.includes(next.kind)) throw this.unexpected(wanted);
    this.at++;
    return next;
  }

  name(): Name {
    const { kind, value } = this.take('a name', 'word', 'quoted');
    return { name: value, case_sensitive: kind === 'quoted' };
  }

  /** Items between commas, up to and with the closing sign. */
  list<Item>(item: () => Item, closer = ')'): Item[] {
    const items = [item()];
    while (this.accept(',')) items.push(item());
    this.expect(closer);
    return items;
  }

  /** The tokens before the first of these words outside parentheses, or all that are left. */
  until(...words: string[]): Token[] {
    const start = this.at;
    for (let depth = 0; this.next; this.at++) {
      if (depth === 0 && words.some((word) => isWord(this.next, word))) break;
      if (this.next.text === '(') depth++;
      if (this.next.text === ')') depth--;
    }
    return this.tokens.slice(start, this.at);
  }

  unexpected(wanted: string): SqlFault {
    const found = this.next ? `"${this.next.text}"` : 'the end of the statement';
    const span = this.next ?? this.tokens.at(-1) ?? { start: 0, end: 1 };
    return new SqlFault(span, `Encountered ${found}, but was expecting ${wanted}`, 'Error parsing SQL');
  }
}
