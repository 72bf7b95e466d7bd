import { EOF, type IRecognitionException, type IToken, type TokenType, tokenMatcher } from 'chevrotain';
import { RiffleError, type Span } from '../../errors.ts';
import { nearestName } from '../../suggest.ts';
import { quoteIdentifier } from '../quoting.ts';
import { findPhrase } from './phrases.ts';
import { SLIPS } from './slips.ts';
import {
  Comparison,
  Connective,
  KEYWORD,
  Name,
  Operator,
  opensClause,
  StringLiteral,
  SYMBOL,
  spanOf,
  unquote,
  Word,
} from './tokens.ts';
import { UNSUPPORTED } from './unsupported.ts';

interface Input {
  readonly text: string;
  readonly span: Span;
  readonly tokens: readonly IToken[];
}

interface Failure extends Input {
  /** Of the token that did not fit; past the last one if the input ended too soon. */
  readonly index: number;
  readonly found?: IToken;
  readonly previous?: IToken;
  readonly next?: IToken;
  readonly expected: string;
  /** The innermost rule of the grammar. */
  readonly rule?: string;
}

type Diagnosis = (failure: Failure) => RiffleError | undefined;

/** Turns the place where the grammar gave up into what the writer most likely got wrong. */
export function syntaxError({ token, message, context }: IRecognitionException, input: Input): RiffleError {
  const { tokens } = input;
  const index = token.tokenType === EOF ? tokens.length : tokens.indexOf(token);
  const failure: Failure = {
    ...input,
    index,
    found: tokens[index],
    previous: tokens[index - 1],
    next: tokens[index + 1],
    expected: message,
    rule: context.ruleStack.at(-1),
  };
  for (const diagnose of DIAGNOSES) {
    const error = diagnose(failure);
    if (error) return error;
  }
  return mismatch(failure, generalHint(failure));
}

const DIAGNOSES: readonly Diagnosis[] = [
  unquotedTopic,
  knownSlip,
  unsupported,
  reservedWord,
  trailingComma,
  misplacedClause,
  misspeltKeyword,
];

function mismatch({ found, previous, expected, span }: Failure, hint?: string): RiffleError {
  if (found) {
    return new RiffleError('SYNTAX', `Expected ${expected}, but found ${describe(found)}.`, {
      hint,
      span: spanOf(found),
    });
  }
  const message = previous ? `Expected ${expected} after ${describe(previous)}.` : `Expected ${expected}.`;
  return new RiffleError('SYNTAX', message, { hint, span: previous ? spanOf(previous) : span });
}

const LONGEST_QUOTE = 40;

function describe({ image }: IToken): string {
  if (/^\p{C}$/u.test(image)) {
    return `the invisible character U+${image.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
  }
  const shown = (image.length > LONGEST_QUOTE ? `${image.slice(0, LONGEST_QUOTE)}…` : image).replace(/\s+/g, ' ');
  return /^['"`]/.test(image) ? shown : `"${shown}"`;
}

function is(token: IToken | undefined, ...types: TokenType[]): boolean {
  return token !== undefined && types.some((type) => tokenMatcher(token, type));
}

function unquotedTopic({ text, span, tokens, index, found }: Failure): RiffleError | undefined {
  const keyword = tokens.findLastIndex((token, at) => at < index && is(token, KEYWORD.FROM, KEYWORD.STREAM));
  const first = tokens[keyword + 1];
  if (keyword < 0 || !first || !found || is(tokens[keyword - 1], KEYWORD.DISTINCT)) return undefined;
  const [name = ''] = /^[\p{L}\d_.-]*/u.exec(text.slice(first.startOffset, span.end)) ?? [];
  const end = first.startOffset + name.length;
  if (!/[.-]/.test(name) || found.startOffset >= end) return undefined;
  return new RiffleError('SYNTAX', 'A name with "-" or "." in it needs backquotes.', {
    hint: `Write ${quoteIdentifier(name)}.`,
    span: { start: first.startOffset, end },
  });
}

function knownSlip({ tokens, index }: Failure): RiffleError | undefined {
  for (const { phrases, message, hint } of SLIPS) {
    const span = findPhrase(phrases, tokens, index);
    if (span) return new RiffleError('SYNTAX', message, { hint, span });
  }
  return undefined;
}

function unsupported({ tokens, index }: Failure): RiffleError | undefined {
  for (const [construct, ...phrases] of UNSUPPORTED) {
    const span = findPhrase(phrases, tokens, index);
    if (span) {
      const hint = 'Riffle runs CREATE STREAM, and SELECT on one source with filters, groups and windows.';
      return new RiffleError('UNSUPPORTED', `Riffle does not support ${construct} yet.`, { hint, span });
    }
  }
  return undefined;
}

function isReserved(token: IToken | undefined): boolean {
  return is(token, Word) && !is(token, Name);
}

const AFTER_A_NAME = [
  ...[Comparison, Operator, Connective, KEYWORD.FROM, KEYWORD.AS, KEYWORD.IS],
  ...[SYMBOL[','], SYMBOL[')'], SYMBOL['.'], SYMBOL['->'], SYMBOL['[']],
];

function reservedWord({ found, previous, next, expected }: Failure): RiffleError | undefined {
  const endsHere = !next || is(next, SYMBOL[';']);
  const wantsName = /^(an expression|.*\bname\b)/.test(expected) || is(previous, SYMBOL['(']);
  const isDeclared = /^a (column|field) name/.test(expected);
  let word: IToken | undefined;
  if (
    isReserved(found) &&
    wantsName &&
    (isDeclared || endsHere || is(next, ...AFTER_A_NAME, KEYWORD.IN, KEYWORD.LIKE))
  ) {
    word = found;
  } else if (is(previous, KEYWORD.CASE) && is(found, ...AFTER_A_NAME)) {
    word = previous;
  }
  if (!word) return undefined;
  return new RiffleError('SYNTAX', `Expected a name, but "${word.image}" is a reserved word.`, {
    hint: `To use it as a name, put it in backquotes: ${quoteIdentifier(word.image)}.`,
    span: spanOf(word),
  });
}

function startsClause({ found, next }: Failure): boolean {
  return is(found, KEYWORD.FROM, KEYWORD.WHERE, KEYWORD.HAVING) || (!!found && !!next && opensClause(found, next));
}

function trailingComma(failure: Failure): RiffleError | undefined {
  const { found, previous } = failure;
  const listEnded = !found || startsClause(failure) || is(found, SYMBOL[')'], SYMBOL['>'], SYMBOL[';']);
  if (!previous || !is(previous, SYMBOL[',']) || !listEnded) return undefined;
  return new RiffleError('SYNTAX', 'This comma has nothing after it.', {
    hint: 'Remove it, or add the missing item.',
    span: spanOf(previous),
  });
}

function misplacedClause(failure: Failure): RiffleError | undefined {
  const { found, previous, rule } = failure;
  if (rule !== 'wholeStatement' || !found || !previous || !startsClause(failure)) return undefined;
  if (!is(failure.tokens[0], KEYWORD.SELECT) || is(previous, SYMBOL[';'])) return undefined;
  const clause = is(found, KEYWORD.GROUP) ? 'GROUP BY' : found.image.toUpperCase();
  return new RiffleError('SYNTAX', `${clause} is out of place.`, {
    hint: 'Each clause comes once, in this order: SELECT, FROM, WINDOW, WHERE, GROUP BY, HAVING, EMIT CHANGES, LIMIT.',
    span: spanOf(found),
  });
}

const OPERATOR_WORDS = ['AND', 'BETWEEN', 'LIKE', 'NOT'];
const LATER_CLAUSES = ['WINDOW', 'WHERE', 'GROUP', 'HAVING', 'EMIT', 'LIMIT', 'WITH'];

function misspeltKeyword(failure: Failure): RiffleError | undefined {
  const { found, previous, tokens, index, expected, rule } = failure;
  const atClause = rule === 'wholeStatement' && index > 0;
  const keywords = [...(expected.match(/\b[A-Z]{2,}\b/g) ?? []), ...(atClause ? LATER_CLAUSES : [])];
  // In `FROM t WHER x`, the slip passes for an alias and the grammar fails one token later.
  const beforePrevious = tokens[index - 2];
  const mayBeAlias = (atClause || rule === 'select') && !isReserved(beforePrevious) && !is(beforePrevious, SYMBOL[',']);
  for (const suspect of mayBeAlias ? [previous, found] : [found]) {
    if (!suspect || !is(suspect, Name) || suspect.image.toUpperCase() in KEYWORD) continue;
    const keyword = nearestKeyword(suspect.image, [...keywords, ...(index > 0 ? OPERATOR_WORDS : [])]);
    if (keyword) return mismatch({ ...failure, found: suspect }, `Did you mean ${keyword}?`);
  }
  return undefined;
}

/** Swapped letters are two edits, which is too far for `nearestName` in a word as short as FORM. */
function nearestKeyword(word: string, keywords: readonly string[]): string | undefined {
  const letters = (text: string): string => [...text.toUpperCase()].sort().join('');
  const wanted = letters(word);
  return keywords.find((keyword) => letters(keyword) === wanted) ?? nearestName(word, keywords);
}

function generalHint({ tokens, found, previous, expected, rule }: Failure): string | undefined {
  if (rule === 'wholeStatement' && is(found, KEYWORD.SELECT, KEYWORD.CREATE)) {
    return is(previous, SYMBOL[';']) ? 'Run them one at a time.' : 'End the statement before it with ";".';
  }
  if (expected.endsWith('or FROM') && !tokens.some((token) => is(token, KEYWORD.FROM))) {
    return 'Say what to read: add FROM and the name of a topic.';
  }
  if (is(found, SYMBOL['.'])) return 'Reach a nested field with ->, as in address->city.';
  if (found && is(found, StringLiteral) && /\bname\b/.test(expected)) {
    return `Single quotes make text. For a name, write ${quoteIdentifier(unquote(found))}.`;
  }
  if (is(found, Comparison)) return rule === 'primary' ? undefined : 'Join two comparisons with AND or OR.';
  if (rule === 'duration') return 'Write a length of time as a whole number and a unit: 90 SECONDS, 7 DAYS.';
  if (rule === 'window' || rule === 'windowEnding') {
    return 'A full window reads HOPPING (SIZE 1 HOUR, ADVANCE BY 5 MINUTES, RETENTION 1 DAY, GRACE PERIOD 1 MINUTE). TUMBLING has no ADVANCE BY.';
  }
  if (expected.startsWith('","') && is(found, Name, StringLiteral)) return 'Is a comma missing before it?';
  if (expected.endsWith('")"')) return 'Check that each "(" has its ")".';
  if (found && isReserved(found) && /\bname\b/.test(expected)) {
    return `If that is the name, put it in backquotes: ${quoteIdentifier(found.image)}.`;
  }
  if (found?.image === '@' || found?.image === '$')
    return 'A name with this character needs backquotes, as in `@timestamp`.';
  return undefined;
}
