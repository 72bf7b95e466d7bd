import type { RE2JS } from 're2js';
import type { FunctionDeclaration } from '../../../shared/ksql/check/functions.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { checkGrowth, checkPieces } from './bounds.ts';
import { scalar } from './declare.ts';
import { checkingLiterals } from './literals.ts';
import { onDemand } from './on-demand.ts';
import { split } from './text.ts';

const syntax = onDemand(() => import('./regex-syntax.ts'));

function regexOf(pattern: string): RE2JS {
  return syntax.get().regexOf(pattern);
}

/** `find` looks for one match, and then perhaps for each of the others. */
function timed<Result>(pattern: string, text: string, matches: 'first' | 'all', find: () => Result): Result {
  return syntax.get().withinTime(regexOf(pattern), text, matches === 'all' ? text.length : 1, find);
}

function extract(pattern: string, text: string, group = 0): string | null {
  const matcher = regexOf(pattern).matcher(text);
  return group >= 0 && group <= matcher.groupCount()
    ? timed(pattern, text, 'first', () => (matcher.find() ? matcher.group(group) : null))
    : null;
}

function extractAll(pattern: string, text: string, group = 0): (string | null)[] | null {
  const matcher = regexOf(pattern).matcher(text);
  if (group < 0 || group > matcher.groupCount()) return null;
  const found: (string | null)[] = [];
  timed(pattern, text, 'all', () => {
    while (matcher.find()) checkPieces(found.push(matcher.group(group)));
  });
  return found;
}

/** Takes each reference to a group for the whole match, and so may overstate. */
function checkReplacement(regex: RE2JS, text: string, replacement: string): void {
  if (2 * (text.length + 1) * (replacement.length + 1) <= LIMITS.textGrowth.max) return;
  const references = replacement.split('$').length - 1;
  let length = text.length;
  for (const matcher = regex.matcher(text); matcher.find(); ) {
    length += replacement.length + (references - 1) * (matcher.end() - matcher.start());
  }
  checkGrowth(text, length);
}

function replace(text: string, pattern: string, replacement: string): string {
  const regex = regexOf(pattern);
  return timed(pattern, text, 'all', () => {
    checkReplacement(regex, text, replacement);
    return syntax.get().reportingFaults(pattern, () => regex.matcher(text).replaceAll(replacement, true));
  });
}

/** ksqlDB leaves a pattern that matches the empty text to Java's split, which drops empty pieces from the end. */
function splitAt(text: string, pattern: string): string[] {
  if (pattern === '') return split(text, '');
  const regex = regexOf(pattern);
  const matchesEmpty = regex.matches('');
  const pieces: string[] = [];
  let from = 0;
  timed(pattern, text, 'all', () => {
    for (const matcher = regex.matcher(text); matcher.find(); ) {
      const [start, end] = [matcher.start(), matcher.end()];
      if (start === end && (end === 0 || end === text.length || (end === from && !matchesEmpty))) continue;
      checkPieces(pieces.push(text.slice(from, start)));
      from = end;
    }
  });
  pieces.push(text.slice(from));
  while (matchesEmpty && text !== '' && pieces.at(-1) === '') pieces.pop();
  return pieces;
}

export const REGEX_FUNCTIONS: readonly FunctionDeclaration[] = [
  scalar(
    'REGEXP_EXTRACT',
    'Gives the first match, or a group of it.',
    ["REGEXP_EXTRACT('id=(\\d+)', 'a id=17 b', 1)", '17'],
    { '(pattern STRING, text STRING, group? INT) STRING': checkingLiterals({ 0: regexOf }, extract) },
    syntax.load,
  ),
  scalar(
    'REGEXP_EXTRACT_ALL',
    'Gives every match, or a group of each.',
    ["REGEXP_EXTRACT_ALL('\\d+', '3 of 12')", '["3","12"]'],
    { '(pattern STRING, text STRING, group? INT) ARRAY<STRING>': checkingLiterals({ 0: regexOf }, extractAll) },
    syntax.load,
  ),
  scalar(
    'REGEXP_REPLACE',
    'Replaces every match, with $1 for its first group and so on.',
    ["REGEXP_REPLACE('a=1', '(\\w)=(\\w)', '$2=$1')", '1=a'],
    { '(text STRING, pattern STRING, replacement STRING) STRING': checkingLiterals({ 1: regexOf }, replace) },
    syntax.load,
  ),
  scalar(
    'REGEXP_SPLIT_TO_ARRAY',
    'Splits text at every match.',
    ["REGEXP_SPLIT_TO_ARRAY('a, b;c', '[,;] ?')", '["a","b","c"]'],
    { '(text STRING, pattern STRING) ARRAY<STRING>': checkingLiterals({ 1: regexOf }, splitAt) },
    syntax.load,
  ),
];
