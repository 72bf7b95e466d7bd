import type { Matcher, RE2JS } from 're2js';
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

function matching<Result>(pattern: string, text: string, use: (matcher: Matcher) => Result): Result {
  return syntax.get().matching(regexOf(pattern), text, use);
}

function extract(pattern: string, text: string, group = 0): string | null {
  return matching(pattern, text, (matcher) =>
    group >= 0 && group <= matcher.groupCount() && matcher.find() ? matcher.group(group) : null,
  );
}

function extractAll(pattern: string, text: string, group = 0): (string | null)[] | null {
  return matching(pattern, text, (matcher) => {
    if (group < 0 || group > matcher.groupCount()) return null;
    const found: (string | null)[] = [];
    while (matcher.find()) checkPieces(found.push(matcher.group(group)));
    return found;
  });
}

/** Takes each reference to a group for the whole match, and so may overstate. */
function checkReplacement(matcher: Matcher, text: string, replacement: string): void {
  if (2 * (text.length + 1) * (replacement.length + 1) <= LIMITS.textGrowth.max) return;
  const references = replacement.split('$').length - 1;
  let length = text.length;
  while (matcher.find()) {
    length += replacement.length + (references - 1) * (matcher.end() - matcher.start());
  }
  checkGrowth(text, length);
}

function replace(text: string, pattern: string, replacement: string): string {
  return matching(pattern, text, (matcher) => {
    checkReplacement(matcher, text, replacement);
    return syntax.get().reportingFaults(pattern, () => matcher.replaceAll(replacement, true));
  });
}

/** ksqlDB leaves a pattern that matches the empty text to Java's split, which drops empty pieces from the end. */
function splitAt(text: string, pattern: string): string[] {
  if (pattern === '') return split(text, '');
  const matchesEmpty = regexOf(pattern).matches('');
  const pieces: string[] = [];
  let from = 0;
  matching(pattern, text, (matcher) => {
    while (matcher.find()) {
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
