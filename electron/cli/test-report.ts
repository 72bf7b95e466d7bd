import { RiffleError } from '../../shared/errors.ts';
import {
  type CaseResult,
  isMatch,
  type Piece,
  type RecordPair,
  summarize,
  type TopicDiff,
} from '../../shared/testbench.ts';
import { counted } from '../../shared/wording.ts';
import { describeError, printable } from './messages.ts';

/** Of mismatched records in a topic, and of undecodable and failed records in a case. */
const LISTED = 20;

export function describeCase(name: string, passed: boolean, details: string): string {
  return `${passed ? 'pass' : 'FAIL'}  ${printable(name)}\n${details.replace(/^(?=.)/gm, '      ')}`;
}

/** Empty for a case that passed with no trouble. */
export function describeResult(result: CaseResult, statements: string): string {
  if (result.kind !== 'ran') {
    const { code, message, ...details } = result.error;
    return result.passed ? '' : describeError(new RiffleError(code, message, details), statements);
  }
  const lines = [
    ...(result.refusalExpected
      ? ['A refusal was expected, but the statements ran.']
      : result.topics.flatMap(topicLines)),
    ...result.notices.map((notice) => `note: ${notice}`),
    ...listed(result.problems, 'undecodable or failed record', ({ kind, position, cause }) => [
      `${kind}: ${position}: ${cause}`,
    ]),
  ];
  return lines.map((line) => `${printable(line)}\n`).join('');
}

function listed<Item>(items: readonly Item[], noun: string, linesOf: (item: Item) => string[]): string[] {
  const rest = items.length - LISTED;
  return [...items.slice(0, LISTED).flatMap(linesOf), ...(rest > 0 ? [`and ${counted(rest, `more ${noun}`)}`] : [])];
}

function topicLines(diff: TopicDiff): string[] {
  const wrong = diff.checked ? diff.pairs.filter((pair) => !isMatch(pair)) : [];
  if (wrong.length === 0) return [];
  return [`${diff.topic}: ${summarize(diff)}`, ...listed(wrong, 'record', pairLines).map((line) => `  ${line}`)];
}

function pairLines({ number, expected, actual, differences }: RecordPair): string[] {
  const side = (sign: string, pieces?: readonly Piece[]): string[] =>
    pieces ? [`  ${sign} ${pieces.map(({ text }) => text).join('')}`] : [];
  return [
    `record ${number} ${!expected ? 'is unexpected' : !actual ? 'is missing' : 'differs'}`,
    ...side('-', expected),
    ...side('+', actual),
    ...differences.map(
      ({ path, expected = 'nothing', actual = 'nothing' }) => `    ${path}: expected ${expected}, got ${actual}`,
    ),
  ];
}
