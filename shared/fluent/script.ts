import type { Span } from '../errors.ts';
import { endsValue, isDot, opens, pairBrackets, scanFluent, type Token } from './tokens.ts';
import { STARTERS } from './vocabulary.ts';

/** One statement of a Fluent text. It need not parse. */
export interface Piece extends Span {
  /** All but its comments. */
  readonly tokens: readonly Token[];
  /** The interface, type or constants that it defines. */
  readonly defines: readonly string[];
  /** It creates, inserts or sets, which holds for the statements that follow. */
  readonly lasts: boolean;
}

const TYPE_WORDS = ['interface', 'type'];
const DEFINING_WORDS = [...TYPE_WORDS, 'const', 'let', 'var', 'enum', 'class', 'function'];
const CONTINUING_WORDS = ['as', 'satisfies', 'in', 'instanceof', 'extends'];
const LASTING_CALLS = Object.keys(STARTERS).filter((name) => !['from', 'pull', 'describe', 'explain'].includes(name));

/** The tokens that are in no pair of brackets, each with its index. */
function* outermost(tokens: readonly Token[], pairs = pairBrackets(tokens)): Generator<[number, Token]> {
  let next = 0;
  for (const [index, token] of tokens.entries()) {
    if (index < next) continue;
    next = (pairs.get(index) ?? index) + 1;
    yield [index, token];
  }
}

function namesDefined(tokens: readonly Token[], outer: readonly Token[]): string[] {
  if (!DEFINING_WORDS.includes(outer[0]?.text ?? '')) return [];
  // const { a, b } = …
  const pattern = opens(outer[1])
    ? tokens.slice(
        1,
        tokens.findIndex(({ text }) => text === '='),
      )
    : [];
  const listed = outer.filter((_, index) => index === 1 || outer[index - 1]?.text === ',');
  return [...pattern, ...listed].filter(({ kind }) => kind === 'name').map(({ text }) => text);
}

function pieceOf(tokens: readonly Token[]): Piece {
  const outer = [...outermost(tokens)].map(([, token]) => token).filter(({ text }) => text !== 'export');
  const defines = namesDefined(tokens, outer);
  const lasts = defines.length === 0 && outer.some(({ text }) => LASTING_CALLS.includes(text));
  return { start: tokens[0]?.span.start ?? 0, end: tokens.at(-1)?.span.end ?? 0, tokens, defines, lasts };
}

/** A statement ends at `;`, or where a line begins a new one. One that leaves a bracket open swallows no other. */
export function splitFluent(text: string): Piece[] {
  // An unclosed comment swallows whatever follows, so it stays in for the parser to report.
  const tokens = [...scanFluent(text)].filter(
    (each) => each.kind !== 'comment' || (each.isOpen && each.text[1] === '*'),
  );
  const pairs = pairBrackets(tokens);
  const pieces: Piece[] = [];
  let first = 0;
  let isUnclosed = false;
  const cut = (end: number, next = end): void => {
    if (end > first) pieces.push(pieceOf(tokens.slice(first, next)));
    first = next;
    isUnclosed = false;
  };
  for (const [index, token] of outermost(tokens, pairs)) {
    const previous = tokens[index - 1];
    if (previous && token.kind === 'name' && !CONTINUING_WORDS.includes(token.text)) {
      const gap = text.slice(previous.span.end, token.span.start);
      const isWhole =
        endsValue(previous) || (previous.text === '>' && definesType({ tokens: tokens.slice(first, index) }));
      if (isUnclosed ? gap.endsWith('\n') : previous.text === '}' || (isWhole && /[\r\n]/.test(gap))) cut(index);
    }
    if (token.text === ';') cut(index, index + 1);
    else if (opens(token) && !pairs.has(index)) isUnclosed = true;
  }
  cut(tokens.length);
  return pieces;
}

export function definesType({ tokens }: Pick<Piece, 'tokens'>): boolean {
  return TYPE_WORDS.includes(tokens.find(({ text }) => text !== 'export')?.text ?? '');
}

/** The editor asks what each statement of a text needs. */
const DEFINITIONS = new WeakMap<readonly Piece[], Map<string, Set<Piece>>>();

function definitionsIn(pieces: readonly Piece[]): ReadonlyMap<string, ReadonlySet<Piece>> {
  const known = DEFINITIONS.get(pieces);
  if (known) return known;
  const byName = new Map<string, Set<Piece>>();
  for (const piece of pieces)
    for (const name of piece.defines) byName.set(name, (byName.get(name) ?? new Set()).add(piece));
  DEFINITIONS.set(pieces, byName);
  return byName;
}

/** `wanted`, and the definitions that they name, however indirectly. A type may be defined after its use. */
export function withDefinitions(wanted: readonly Piece[], pieces: readonly Piece[]): Piece[] {
  const definitions = definitionsIn(pieces);
  const needed = new Set(wanted);
  // A set's iterator also visits what is added on the way.
  for (const { tokens, start } of needed) {
    const names = new Set(tokens.filter((_, index) => !isDot(tokens[index - 1])).map(({ text }) => text));
    for (const name of names) {
      for (const each of definitions.get(name) ?? []) if (each.start < start || definesType(each)) needed.add(each);
    }
  }
  return [...needed];
}

/** The text with blanks for all but these parts of it, so that every position stays true. */
export function keepOnly(text: string, parts: readonly Span[]): string {
  let kept = '';
  for (const { start, end } of parts.toSorted((one, other) => one.start - other.start)) {
    // A line's end closes a statement that has no semicolon.
    if (start > kept.length) kept += '\n'.padEnd(start - kept.length);
    kept += text.slice(kept.length, end);
  }
  return kept;
}

/** What a run of `span` rests on. The other statements may be half-written, so they are blanked out. */
export function textToRun(text: string, span: Span): string {
  const pieces = splitFluent(text);
  const chosen = pieces
    .filter(({ start, end }) => start < span.end && end > span.start)
    .map((each) => ({ ...each, start: Math.max(each.start, span.start), end: Math.min(each.end, span.end) }));
  const earlier = pieces.filter(({ end, lasts }) => lasts && end <= span.start);
  return keepOnly(text, [span, ...withDefinitions([...earlier, ...chosen], pieces)]);
}
