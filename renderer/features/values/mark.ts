import type { RecordSearch } from '../../../shared/browse.ts';
import { splitAtJsonGaps } from '../../../shared/json-gaps.ts';
import { escapeForRegExp } from '../../../shared/regexp.ts';

const SHORT_ESCAPES: Readonly<Record<string, string>> = { '"': '"', '\\': '\\', '/': '/', '\t': 't' };
/** The pattern for every spelling of a longer text could be too large to compile. */
const LONGEST_RESPELT = 200;

/** Finds a search's text for highlighting. A user's own pattern is never run here, where it could freeze the window. */
export function markOf(search: RecordSearch | undefined, part: RecordSearch['within'][number]): RegExp | undefined {
  if (!search || search.regex || !search.within.includes(part)) return undefined;
  return textMark(search.text, search.matchCase);
}

export function textMark(text: string, matchCase = false): RegExp {
  if (text.length > LONGEST_RESPELT) return capturing(escapeForRegExp(text), matchCase);
  const pieces = splitAtJsonGaps(text).map((piece) => Array.from(piece, (each) => inJson(each, matchCase)).join(''));
  return capturing(`${escapeForRegExp(text)}|${pieces.join('\\s*')}`, matchCase);
}

function capturing(pattern: string, matchCase: boolean): RegExp {
  return new RegExp(`(${pattern})`, matchCase ? 'u' : 'iu');
}

/** Each way that JSON spells a character. None is the start of another, so matching never has to go back. */
function inJson(character: string, matchCase: boolean): string {
  const cases = matchCase ? [character] : [character, character.toLowerCase(), character.toUpperCase()];
  const spellings = new Set(cases.map(unicodeEscapes));
  if (character !== '\\') spellings.add(escapeForRegExp(character));
  if (character in SHORT_ESCAPES) spellings.add(escapeForRegExp(`\\${SHORT_ESCAPES[character]}`));
  return `(?:${[...spellings].join('|')})`;
}

function unicodeEscapes(text: string): string {
  const digits = (unit: string): string => unit.charCodeAt(0).toString(16).padStart(4, '0');
  const inEitherCase = (digit: string): string => `[${digit}${digit.toUpperCase()}]`;
  return text.replace(/./gs, (unit) => `\\\\u${digits(unit).replace(/[a-f]/g, inEitherCase)}`);
}
