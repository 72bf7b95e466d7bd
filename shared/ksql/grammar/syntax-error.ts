import { EOF, type IRecognitionException, type IToken } from 'chevrotain';
import { RiffleError } from '../../errors.ts';
import { nearestName } from '../../suggest.ts';
import { quoteIdentifier } from '../quoting.ts';
import { VERBS } from '../words.ts';
import { type Failure, followsQuery, type Input, is, isReserved, mismatch } from './failure.ts';
import { generalHint } from './hints.ts';
import { findPhrase } from './phrases.ts';
import { SLIPS } from './slips.ts';
import { Comparison, Connective, KEYWORD, Name, Operator, opensClause, SYMBOL, spanOf } from './tokens.ts';
import { UNSUPPORTED } from './unsupported.ts';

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
  reservedWord,
  unsupported,
  knownSlip,
  trailingComma,
  misplacedClause,
  misspeltKeyword,
];

const BEFORE_A_SOURCE = [KEYWORD.FROM, KEYWORD.JOIN, KEYWORD.STREAM, KEYWORD.TABLE, KEYWORD.INTO, KEYWORD.DESCRIBE];

function unquotedTopic({ text, span, tokens, index, found }: Failure): RiffleError | undefined {
  const keyword = tokens.findLastIndex((token, at) => at < index && is(token, ...BEFORE_A_SOURCE));
  const first = tokens[keyword + 1];
  if (keyword < 0 || !first || !found || is(tokens[keyword - 1], KEYWORD.DISTINCT)) return undefined;
  const [name = ''] = /^(?:\$(?!\{))?[\p{L}\d_.-]*/u.exec(text.slice(first.startOffset, span.end)) ?? [];
  const end = first.startOffset + name.length;
  if (!/[$.-]/.test(name) || found.startOffset >= end) return undefined;
  const marks = name.startsWith('$') ? '"$"' : '"-" or "."';
  return new RiffleError('SYNTAX', `A name with ${marks} in it needs backquotes.`, {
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
  for (const { construct, phrases, hint } of UNSUPPORTED) {
    const span = findPhrase(phrases, tokens, index);
    if (span) return new RiffleError('UNSUPPORTED', `Riffle does not support ${construct}.`, { hint, span });
  }
  return undefined;
}

const AFTER_A_NAME = [
  ...[Comparison, Operator, Connective, KEYWORD.FROM, KEYWORD.AS, KEYWORD.IS],
  ...[SYMBOL[','], SYMBOL[')'], SYMBOL['.'], SYMBOL['->'], SYMBOL['['], SYMBOL[':='], SYMBOL['=>']],
];

function reservedWord({ found, previous, next, expected }: Failure): RiffleError | undefined {
  // A FROM at the very end is a query half typed.
  const endsHere = (!next || is(next, SYMBOL[';'])) && !is(found, KEYWORD.FROM);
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
  if (!word || (is(word, KEYWORD.SELECT, KEYWORD.DISTINCT) && is(next, SYMBOL['*']))) return undefined;
  return new RiffleError('SYNTAX', `Expected a name, but "${word.image}" is a reserved word.`, {
    hint: `To use it as a name, put it in backquotes: ${quoteIdentifier(word.image)}.`,
    span: spanOf(word),
  });
}

function startsClause({ found, next }: Failure): boolean {
  return (
    is(found, KEYWORD.FROM, KEYWORD.JOIN, KEYWORD.WHERE, KEYWORD.HAVING) ||
    (!!found && !!next && opensClause(found, next))
  );
}

function trailingComma(failure: Failure): RiffleError | undefined {
  const { found, previous } = failure;
  const listEnded = !found || startsClause(failure) || is(found, SYMBOL[')'], SYMBOL[']'], SYMBOL['>'], SYMBOL[';']);
  if (!previous || !is(previous, SYMBOL[',']) || !listEnded) return undefined;
  return new RiffleError('SYNTAX', 'This comma has nothing after it.', {
    hint: 'Remove it, or add the missing item.',
    span: spanOf(previous),
  });
}

function misplacedClause(failure: Failure): RiffleError | undefined {
  const { found, previous, rule } = failure;
  if (rule !== 'wholeStatement' || !found || !previous || !startsClause(failure)) return undefined;
  if (!followsQuery(failure)) return undefined;
  const clause = found.image.toUpperCase() + (is(found, KEYWORD.GROUP, KEYWORD.PARTITION) ? ' BY' : '');
  return new RiffleError('SYNTAX', `${clause} is out of place.`, {
    hint: 'Clauses come in this order: SELECT, FROM, JOIN, WINDOW, WHERE, GROUP BY, PARTITION BY, HAVING, EMIT, LIMIT.',
    span: spanOf(found),
  });
}

const OPERATOR_WORDS = ['AND', 'BETWEEN', 'LIKE', 'NOT'];
const LATER_CLAUSES = ['JOIN', 'WINDOW', 'WHERE', 'GROUP', 'PARTITION', 'HAVING', 'EMIT', 'LIMIT', 'WITH'];

function misspeltKeyword(failure: Failure): RiffleError | undefined {
  const { found, previous, tokens, index, expected, rule } = failure;
  const atClause = rule === 'wholeStatement' && index > 0;
  const keywords = [...(expected.match(/\b[A-Z]{2,}\b/g) ?? []), ...(atClause ? LATER_CLAUSES : [])];
  // In `FROM t WHER x`, the slip passes for an alias and the grammar fails one token later.
  const beforePrevious = tokens[index - 2];
  const mayBeAlias =
    (atClause || rule === 'select' || rule === 'join') &&
    !isReserved(beforePrevious) &&
    !is(beforePrevious, SYMBOL[',']);
  for (const suspect of mayBeAlias ? [previous, found] : [found]) {
    if (!suspect || !is(suspect, Name) || suspect.image.toUpperCase() in KEYWORD) continue;
    const keyword = nearestKeyword(suspect.image, [...keywords, ...(index > 0 ? OPERATOR_WORDS : VERBS)]);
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
