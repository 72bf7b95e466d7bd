import type { IToken, TokenType } from 'chevrotain';
import { quoteIdentifier } from '../quoting.ts';
import { VERBS } from '../words.ts';
import { type Failure, followsQuery, is, isReserved } from './failure.ts';
import { Comparison, KEYWORD, Name, StringLiteral, SYMBOL, unquote } from './tokens.ts';

function bracketsBalance(tokens: readonly IToken[]): boolean {
  const count = (type: TokenType): number => tokens.filter((token) => is(token, type)).length;
  return count(SYMBOL['(']) === count(SYMBOL[')']);
}

/** The next step for a failure that no diagnosis explains. */
export function generalHint(failure: Failure): string | undefined {
  const { tokens, found, previous, expected, rule } = failure;
  if (rule === 'wholeStatement' && is(found, KEYWORD.SELECT, ...VERBS.map((verb) => KEYWORD[verb]))) {
    if (is(previous, SYMBOL[';'])) return 'Run them one at a time.';
    const mayLackAs = is(tokens[0], KEYWORD.CREATE) && is(found, KEYWORD.SELECT) && !followsQuery(failure);
    return `End the statement before it with ";"${mayLackAs ? ', or put AS before SELECT' : ''}.`;
  }
  if (expected.endsWith('or FROM') && !tokens.some((token) => is(token, KEYWORD.FROM))) {
    return 'Say what to read: add FROM and the name of a topic.';
  }
  if (is(found, SYMBOL['.'])) return 'Reach a nested field with ->, as in address->city.';
  if (found && is(found, StringLiteral) && /\bname\b/.test(expected)) {
    return `Single quotes make text. For a name, write ${quoteIdentifier(unquote(found))}.`;
  }
  if (rule === 'type') {
    return is(found, SYMBOL['=']) ? "Properties follow WITH, as in WITH (KAFKA_TOPIC='orders')." : undefined;
  }
  if (rule === 'matchTest' && is(found, KEYWORD.NULL)) return 'Write IS NOT NULL.';
  if (rule === 'wholeStatement' && followsQuery(failure)) {
    if (is(found, KEYWORD.WITHIN)) return 'WITHIN comes before ON.';
    if (is(found, Comparison)) return 'Start conditions with WHERE, and join them with AND or OR.';
    if (is(found, Name) || found?.image === ':')
      return 'Text and times go in single quotes; conditions are joined by AND or OR.';
  }
  if (rule === 'map' || rule === 'struct') return "Write MAP('a' := 1, 'b' := 2) or STRUCT(a := 1, b := 2).";
  if (rule === 'define') return "A variable's value is always text: DEFINE size = '10';";
  if (rule === 'set') return "Quote both the property and its value: SET 'auto.offset.reset' = 'earliest';";
  if (rule === 'join') return 'A join reads LEFT JOIN b ON a.id = b.id. Two streams need WITHIN 1 HOUR before ON.';
  if (rule === 'within') return 'Write WITHIN 1 HOUR, or WITHIN (1 HOUR, 2 HOURS) for before and after.';
  if (rule === 'duration' && is(found, KEYWORD.SIZE)) return 'A session has only a gap: SESSION (5 MINUTES).';
  if (rule === 'duration') return 'Write a length of time as a whole number and a unit: 90 SECONDS, 7 DAYS.';
  if (rule === 'window' || rule === 'windowEnding') {
    return 'A full window reads HOPPING (SIZE 1 HOUR, ADVANCE BY 5 MINUTES, RETENTION 1 DAY, GRACE PERIOD 1 MINUTE). TUMBLING has no ADVANCE BY.';
  }
  if (expected.startsWith('","') && is(found, Name, StringLiteral)) return 'Is a comma missing before it?';
  if (!bracketsBalance(tokens)) return 'The brackets do not pair up: check each "(" and ")".';
  if (found && isReserved(found) && /\bname\b/.test(expected)) {
    return `If that is the name, put it in backquotes: ${quoteIdentifier(found.image)}.`;
  }
  if (found?.image === '@' || found?.image === '$')
    return 'A name with this character needs backquotes, as in `@timestamp`.';
  return undefined;
}
