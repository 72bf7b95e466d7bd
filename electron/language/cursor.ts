import type { Span } from '../../shared/errors.ts';
import { type Lexeme, scan } from '../../shared/ksql/lexer.ts';
import { splitStatements } from '../../shared/ksql/script.ts';

export interface Word extends Lexeme {
  /** In upper case. */
  readonly image: string;
}

/** A place in a statement that need not parse. */
export interface Cursor {
  readonly text: string;
  readonly position: number;
  /** The whole statements before this one. */
  readonly earlier: readonly Span[];
  /** All of the statement but its comments. */
  readonly words: readonly Word[];
  /** Those that lie before `current`, or else before the place. */
  readonly before: readonly Word[];
  /** The name, literal or comment that the place is in. */
  readonly current?: Word;
}

export function isName(word: Word | undefined): word is Word {
  return word?.kind === 'word' || word?.kind === 'quotedIdentifier' || word?.kind === 'template';
}

function holds({ kind, span, unclosed, image }: Word, position: number): boolean {
  if (kind === 'operator' || kind === 'punctuation' || position <= span.start) return false;
  const isClosed = !unclosed && (kind === 'string' || kind === 'quotedIdentifier' || image.startsWith('/*'));
  return isClosed ? position < span.end : position <= span.end;
}

export function cursorAt(text: string, position: number): Cursor {
  const statements = splitStatements(text);
  const earlier = statements.filter(({ end }) => end <= position && text[end - 1] === ';');
  const within = { start: earlier.at(-1)?.end ?? 0, end: statements[earlier.length]?.end ?? text.length };
  const all = [...scan(text, { ...within, end: position > within.end ? text.length : within.end })].map((lexeme) => ({
    ...lexeme,
    image: text.slice(lexeme.span.start, lexeme.span.end).toUpperCase(),
  }));
  const current = all.find((word) => holds(word, position));
  const words = all.filter(({ kind, image }) => kind !== 'comment' && image !== ';');
  const before = words.filter(({ span }) => span.end <= (current?.span.start ?? position));
  return { text, position, earlier, words, before, current };
}

/** Where the innermost bracket that is still open at the end of `words` stands, or -1. */
export function openBracket(words: readonly Word[]): number {
  let depth = 0;
  return words.findLastIndex(({ image }) => {
    if (image === ')' || image === ']') depth++;
    return (image === '(' || image === '[') && depth-- === 0;
  });
}

/** The text of the path that `words` end with, such as `o.items[1]->price` or `f(x)->y`. */
export function trailingPath(text: string, words: readonly Word[]): string {
  let index = words.length - 1;
  for (;;) {
    const image = words[index]?.image;
    if (image === ']' || image === ')') {
      index = openBracket(words.slice(0, index));
      if (image === ']' || isName(words[index - 1])) index--;
      else break;
    } else if (words[index - 1]?.image === '->' || words[index - 1]?.image === '.') index -= 2;
    else break;
  }
  return index < 0 ? '' : text.slice(words[index]?.span.start, words.at(-1)?.span.end);
}

/** Whether a source's name comes next. */
export function leadsToSource(words: readonly Word[], end = words.length): boolean {
  const [earlier, last = ''] = [words[end - 2]?.image, words[end - 1]?.image];
  // `a->from` is a field, but in `a-> FROM` the field is yet to be typed.
  if ((earlier === '->' || earlier === '.') && words[end - 2]?.span.end === words[end - 1]?.span.start) return false;
  if (last === 'FROM') return earlier !== 'DISTINCT';
  const first = words[0]?.image;
  if (first === 'DROP' || first === 'ALTER') return ['STREAM', 'TABLE', 'EXISTS'].includes(last);
  return last === 'JOIN' || (end === 2 && last === 'INTO') || (end === 1 && last === 'DESCRIBE');
}
