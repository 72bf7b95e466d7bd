import { createToken, createTokenInstance, type IToken, type TokenType } from 'chevrotain';
import { RiffleError, type Span } from '../../errors.ts';
import { type Lexeme, scan } from '../lexer.ts';
import type { Variables } from '../variables.ts';
import {
  CLAUSE_WORDS,
  CONTEXTUAL_WORDS,
  RESERVED_WORDS,
  STATEMENT_WORDS,
  TIME_UNITS,
  TYPE_CONSTRUCTORS,
} from '../words.ts';
import { type Substituted, Substitution } from './substitution.ts';

export const VOCABULARY: TokenType[] = [];

/** `label` is what an error message calls the token. */
function category(label: string, ...categories: TokenType[]): TokenType {
  const type = createToken({ name: label, categories });
  VOCABULARY.push(type);
  return type;
}

/** `createToken` indexes a token's categories anew each time. The grammar's constructor does it once for all these. */
function define(label: string, ...categories: TokenType[]): TokenType {
  const type = { name: label, CATEGORIES: categories };
  VOCABULARY.push(type);
  return type;
}

function defineAll<Text extends string>(
  texts: readonly Text[],
  typeFor: (text: Text) => TokenType,
): Record<Text, TokenType> {
  return Object.fromEntries(texts.map((text) => [text, typeFor(text)])) as Record<Text, TokenType>;
}

function symbols<const Text extends string>(texts: Text[], ...categories: TokenType[]): Record<Text, TokenType> {
  return defineAll(texts, (text) => define(`"${text}"`, ...categories));
}

/** Any word, reserved or not, or a quoted name. */
export const Word = category('a field name');
export const Name = category('a name', Word);
/** A name that can follow a source without AS. */
export const SourceAlias = category('an alias', Name);
export const Unit = define('a unit of time', SourceAlias);
const PlainName = define('a plain name', SourceAlias);

export const StringLiteral = define('text in single quotes');
export const NumberLiteral = category('a number');
export const WholeNumber = define('a whole number', NumberLiteral);

export const Connective = category('AND or OR');
export const Comparison = category('a comparison');
export const Operator = category('an operator');
export const Sign = category('a sign', Operator);
const Invalid = define('a stray character');

export const KEYWORD = {
  ...defineAll(RESERVED_WORDS, (word) => define(word, Word, ...(word === 'AND' || word === 'OR' ? [Connective] : []))),
  ...defineAll(CLAUSE_WORDS, (word) => define(word, Name)),
  ...defineAll([...CONTEXTUAL_WORDS, ...STATEMENT_WORDS, ...TYPE_CONSTRUCTORS], (word) => define(word, SourceAlias)),
};

export const SYMBOL = {
  ...symbols(['(', ')', '[', ']', ',', '.', ';', '->', '=>', ':=']),
  ...symbols(['=', '!=', '<>', '<', '<=', '>', '>='], Comparison),
  ...symbols(['+', '-'], Sign),
  ...symbols(['*', '/', '%', '||'], Operator),
};

const FIXED_TOKENS = new Map<string, TokenType>([
  ...Object.entries({ ...KEYWORD, ...SYMBOL }),
  ...[...TIME_UNITS.keys()].map((unit) => [unit, Unit] as const),
]);

/** The lexer's output as the grammar reads it. A stray character stays in, so the first fault is the one reported. */
export function readTokens(text: string, within: Span, variables: Variables): IToken[] {
  const substitution = new Substitution(variables);
  const tokens: IToken[] = [];
  for (const lexeme of scan(text, within)) {
    const { start, end } = lexeme.span;
    const image = text.slice(start, end);
    if (lexeme.unclosed) throw unclosedError(lexeme, image);
    if (lexeme.kind === 'comment') continue;
    const token = resolve(lexeme, image, substitution);
    tokens.push(createTokenInstance(tokenType(token.kind, token.image), token.image, start, end - 1, 0, 0, 0, 0));
  }
  return tokens;
}

type Kind = Lexeme['kind'] | Substituted['kind'];

function resolve({ kind, span }: Lexeme, image: string, substitution: Substitution): { kind: Kind; image: string } {
  if (kind === 'template') return substitution.template(image, span);
  const isQuoted = kind === 'string' || kind === 'quotedIdentifier';
  return { kind, image: isQuoted ? substitution.inQuotes(image, span) : image };
}

function tokenType(kind: Kind, image: string): TokenType {
  if (kind === 'string') return StringLiteral;
  if (kind === 'quotedIdentifier' || kind === 'name') return PlainName;
  if (kind === 'number') return /^\d+$/.test(image) ? WholeNumber : NumberLiteral;
  return FIXED_TOKENS.get(image.toUpperCase()) ?? (kind === 'word' ? PlainName : Invalid);
}

function unclosedError({ kind, span: { start } }: Lexeme, image: string): RiffleError {
  const span = { start, end: start + image.search(/[\r\n]|$/) };
  if (kind === 'comment') {
    return new RiffleError('SYNTAX', 'This comment is never closed.', { hint: 'End it with */.', span });
  }
  const quote = image.charAt(0);
  return new RiffleError('SYNTAX', `This ${kind === 'string' ? 'string' : 'quoted name'} is never closed.`, {
    hint: `End it with ${quote}. To put that mark inside, write it twice: ${quote}${quote}.`,
    span,
  });
}

export function spanOf(first: IToken, last: IToken = first): Span {
  return { start: first.startOffset, end: (last.endOffset ?? last.startOffset) + 1 };
}

export function unquote({ image }: IToken): string {
  const quote = image.charAt(0);
  return image.slice(1, -1).replaceAll(quote + quote, quote);
}

/** A number's text with a minus before it. One from a variable may have a minus already. */
export function withMinus(number: string): string {
  return number.startsWith('-') ? number.slice(1) : `-${number}`;
}

const CLAUSE_OPENINGS = new Map<TokenType, TokenType[]>([
  [KEYWORD.WINDOW, [KEYWORD.TUMBLING, KEYWORD.HOPPING, KEYWORD.SESSION]],
  [KEYWORD.GROUP, [KEYWORD.BY]],
  [KEYWORD.PARTITION, [KEYWORD.BY]],
  [KEYWORD.ORDER, [KEYWORD.BY]],
  [KEYWORD.EMIT, [KEYWORD.CHANGES, KEYWORD.FINAL]],
  [KEYWORD.LIMIT, [WholeNumber]],
]);

/** `group` and `limit` can be names, but not in `GROUP BY` and `LIMIT 5`. */
export function opensClause(first: IToken, second: IToken): boolean {
  return CLAUSE_OPENINGS.get(first.tokenType)?.includes(second.tokenType) ?? false;
}
