import { Matcher, RE2JS, RE2JSException } from 're2js';
import { LIMITS } from '../../../shared/limits.ts';
import { excerpt } from '../../../shared/values/cast.ts';
import { slowPattern } from '../../../shared/values/like.ts';
import { ValueError } from '../../../shared/values/value.ts';
import { interruptible } from '../../system/interruptible.ts';
import { checkPatternLength, checkPatternSize } from './bounds.ts';
import { memoized } from './memo.ts';

/** Classes that Java has and RE2 spells otherwise, as they stand between brackets. */
const CLASSES: Readonly<Record<string, string>> = {
  '\\h': '\\t\\p{Zs}',
  '\\v': '\\n-\\r\\x85\\x{2028}\\x{2029}',
  '\\s': '[:space:]',
  '\\S': '[:^space:]',
};
const POSIX_CLASS = /^\\([pP])\{(Lower|Upper|ASCII|Alpha|Digit|Alnum|Punct|Graph|Print|Blank|Cntrl|XDigit|Space)\}$/;
const ESCAPES: Readonly<Record<string, string>> = {
  '\\e': '\\x1b',
  '\\R': `(?:\\r\\n|[${CLASSES['\\v']}])`,
  '\\H': `[^${CLASSES['\\h']}]`,
  '\\V': `[^${CLASSES['\\v']}]`,
};

const UNSUPPORTED: readonly (readonly [RegExp, string])[] = [
  [/^\(\?[=!]/, 'a look-ahead'],
  [/^\\[1-9k]/, 'a back-reference'],
  [/^(\(\?>|[*+?}]\+)/, 'an atomic group or a possessive quantifier'],
];

const TOKEN = /\\Q.*?(?:\\E|$)|(?:\\u[\da-fA-F]{4})+|\\[pPx]\{[^}]*\}|\\.|\[\^?\]?|\(\?[=!>]|[*+?}]\+|&&|./gs;

function refuse(pattern: string, reason: string): never {
  throw new ValueError(`The regular expression "${excerpt(pattern)}" ${reason}`);
}

function translateToken(token: string, inClass: boolean): string {
  if (token.startsWith('\\u') && token.length > 2) {
    const units = token.split('\\u').slice(1);
    const text = String.fromCharCode(...units.map((unit) => Number.parseInt(unit, 16)));
    return Array.from(text, (character) => `\\x{${character.codePointAt(0)!.toString(16)}}`).join('');
  }
  const [, letter, name] = POSIX_CLASS.exec(token) ?? [];
  const members = name ? `[:${letter === 'P' ? '^' : ''}${name.toLowerCase()}:]` : CLASSES[token];
  if (members) return inClass ? members : `[${members}]`;
  return (inClass && token !== '\\e' ? undefined : ESCAPES[token]) ?? token.replace(/^(\\[pP]\{)Is/, '$1');
}

/** From Java's syntax. What RE2 would silently read in another way is refused. */
function translate(pattern: string): string {
  let inClass = false;
  return pattern.replace(TOKEN, (token) => {
    const opens = token.startsWith('[');
    if (inClass && (opens || token === '&&')) refuse(pattern, 'has a class within a class. For a plain [, write \\[');
    const feature = inClass ? undefined : UNSUPPORTED.find(([form]) => form.test(token))?.[1];
    if (feature) refuse(pattern, `has ${feature}, which Riffle leaves out so that no pattern can hang a query`);
    if (opens || token === ']') inClass = opens;
    return translateToken(token, inClass);
  });
}

const PART = new RegExp(String.raw`\[\^?\]?(?:\\.|[^\]\\])*\]?|\{(?:\d*,)?(\d+),?\}|${TOKEN.source}`, 'gs');

/** How many parts it has once each `{n}` is written out, as RE2 does before it can tell. */
function sizeOf(pattern: string): number {
  const groupStarts: number[] = [];
  let [size, last] = [0, 0];
  for (const [part, times] of pattern.matchAll(PART)) {
    if (part === '(') groupStarts.push(size);
    else if (part === ')') last = size - (groupStarts.pop() ?? size);
    else if (times !== undefined) size += last * Math.max(Number(times) - 1, 0);
    else [size, last] = [size + 1, 1];
  }
  return size;
}

/** For whatever RE2 finds wrong with a pattern, or with the groups that are asked of it. */
export function reportingFaults<Result>(pattern: string, run: () => Result): Result {
  try {
    return run();
  } catch (error) {
    if (error instanceof RE2JSException)
      refuse(pattern, `cannot be used: ${excerpt(error.message.replace(/^error parsing regexp: /, ''))}`);
    throw error;
  }
}

/** Each may come to hold megabytes of matching states. */
const CACHED_PATTERNS = 100;

export const regexOf = memoized((pattern: string): RE2JS => {
  checkPatternLength(pattern);
  checkPatternSize(sizeOf(pattern));
  return reportingFaults(pattern, () => RE2JS.compile(translate(pattern), RE2JS.LOOKBEHINDS));
}, CACHED_PATTERNS);

/** So few take well under the limit, and are spared the cost of a timer. */
const QUICK_STEPS = 1e7;

/** RE2 never backtracks, but one search may take every step of a long pattern at every character. */
function withinTime<Result>(regex: RE2JS, text: string, match: () => Result): Result {
  if (regex.programSize() * text.length <= QUICK_STEPS) return match();
  return interruptible(match, { millis: LIMITS.matchingTime.max * 1000, late: () => slowPattern(regex.pattern()) });
}

/** Each search for a further match may read to the end of the text, so it looks at the clock between them. */
class TimedMatcher extends Matcher {
  private steps = 0;
  private deadline = 0;

  override find(start?: number | null): boolean {
    this.steps += this.numberOfInstructions * this.matcherInputLength;
    if (this.steps > QUICK_STEPS) {
      this.steps = 0;
      const now = performance.now();
      this.deadline ||= now + LIMITS.matchingTime.max * 1000;
      if (now > this.deadline) throw slowPattern(this.pattern().pattern());
    }
    return super.find(start);
  }
}

/** Ends `use` at the limit on matching time, however many matches it looks for. */
export function matching<Result>(regex: RE2JS, text: string, use: (matcher: Matcher) => Result): Result {
  return withinTime(regex, text, () => use(new TimedMatcher(regex, text)));
}

export function regexTest(pattern: string): (text: string) => boolean {
  const regex = regexOf(pattern);
  return (text) => withinTime(regex, text, () => regex.test(text));
}
