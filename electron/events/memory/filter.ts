import { LIMITS, limitError } from '../../../shared/limits.ts';
import { interruptible } from '../../system/interruptible.ts';
import type { EventFilter } from '../store.ts';
import type { Log } from './log.ts';
import { Refusal } from './refusal.ts';

/** Tests the event at an address. */
export type Matcher = (address: number) => boolean;

const NAMES_PER_PAGE = 256;
const WORD = String.raw`\p{L}\p{Mn}\p{Nd}\p{Pc}`;

/** Escapes that mean something else in .NET, whose syntax a server takes. */
const ESCAPES: Readonly<Record<string, string>> = {
  A: '^',
  Z: '$',
  z: '$',
  d: String.raw`\p{Nd}`,
  D: String.raw`\P{Nd}`,
  w: `[${WORD}]`,
  W: `[^${WORD}]`,
};

function compile(pattern: string): RegExp {
  if (pattern.length > LIMITS.patternLength.max) throw limitError('patternLength', 'The filter');
  const [options = '', flags = ''] = /^\(\?([is]{1,2})\)/.exec(pattern) ?? [];
  let inClass = false;
  const source = pattern.slice(options.length).replace(/\\(.)|[[\]]/gsu, (token, escaped?: string) => {
    if (escaped === undefined) inClass = token === '[';
    else if (/\W/.test(escaped)) return `\\u{${escaped.codePointAt(0)?.toString(16)}}`;
    else if (inClass && escaped === 'w') return WORD;
    else if (!inClass || /d/i.test(escaped)) return ESCAPES[escaped] ?? token;
    return token;
  });
  try {
    return new RegExp(source, `u${flags}`);
  } catch (error) {
    const fault = String(error).split(': ').at(-1);
    throw new Refusal('badFilter', `The filter ${pattern} is not a regular expression: ${fault}.`, 'Correct it.');
  }
}

/** Clients' filters use look-ahead, which RE2 lacks, so these are JavaScript's patterns with a time limit. */
function regexTest(pattern: string): (names: readonly string[]) => boolean[] {
  const regex = compile(pattern);
  const late = (): Error =>
    limitError('filterTime', `The filter ${pattern}`, { hint: 'Avoid a repetition within a repetition.' });
  return (names) => interruptible(() => names.map((name) => regex.test(name)), { millis: LIMITS.filterTime.max, late });
}

export function matcherOf(filter: EventFilter | undefined, log: Log): Matcher {
  if (!filter || ('prefixes' in filter && filter.prefixes.length === 0)) return () => true;
  const test =
    'regex' in filter
      ? regexTest(filter.regex)
      : (names: readonly string[]): boolean[] =>
          names.map((name) => filter.prefixes.some((prefix) => name.startsWith(prefix)));
  const { list } = log.names[filter.on];
  const pages: boolean[][] = [];
  return (address) => {
    const number = log.nameNumber(address, filter.on);
    const pageNumber = Math.floor(number / NAMES_PER_PAGE);
    const start = pageNumber * NAMES_PER_PAGE;
    pages[pageNumber] ??= [];
    const page = pages[pageNumber];
    if (start + page.length <= number) page.push(...test(list.slice(start + page.length, start + NAMES_PER_PAGE)));
    return page[number - start] === true;
  };
}
