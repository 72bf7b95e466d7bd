import type { FunctionDeclaration } from '../../../shared/ksql/check/functions.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { excerpt } from '../../../shared/values/cast.ts';
import { isNull, type Value, ValueError } from '../../../shared/values/value.ts';
import { checkGrowth, checkPieces } from './bounds.ts';
import { bufferOf } from './bytes.ts';
import { forTypes, scalar, type Written } from './declare.ts';

type Text = string | null;
type TextResult = Text | string[];

function bytesOf(result: TextResult): Value {
  return typeof result === 'string' ? Buffer.from(result, 'latin1') : (result?.map(bytesOf) ?? null);
}

/** Declares `$` as STRING and as BYTES, which go through the same code as one character for each byte. */
function onTextOrBytes(
  signature: string,
  run: (...args: never[]) => TextResult,
  takesNulls = false,
): Record<string, Written> {
  const asText = (arg: Value): Value => (arg instanceof Uint8Array ? bufferOf(arg).toString('latin1') : arg);
  const onBytes = (...args: Value[]): Value => bytesOf(run(...(args.map(asText) as never[])));
  return {
    ...forTypes(['STRING'], signature, { takesNulls, run }),
    ...forTypes(['BYTES'], signature, { takesNulls, run: onBytes }),
  };
}

function joinPresent(separator: Text, ...texts: Text[]): Text {
  return isNull(separator) ? null : texts.filter((text) => !isNull(text)).join(separator);
}

function padding(side: 'padStart' | 'padEnd'): Record<string, Written> {
  return onTextOrBytes('(text $, length INT, padding $) $', (text: string, length: number, filler: string) => {
    if (length < 0 || filler === '') return null;
    checkGrowth(text, length);
    return text[side](length, filler).slice(0, length);
  });
}

function substring(text: string, from: number, length = text.length): string {
  const start = Math.max(from < 0 ? text.length + from : from - 1, 0);
  return text.slice(start, start + Math.max(length, 0));
}

export function split(text: string, delimiter: string): string[] {
  if (delimiter === '') {
    checkPieces(text.length);
    return text === '' ? [''] : [...text];
  }
  const pieces = text.split(delimiter, LIMITS.splitPieces.max + 1);
  checkPieces(pieces.length);
  return pieces;
}

function splitToMap(text: string, betweenEntries: string, afterKey: string): Map<string, string> | null {
  if (betweenEntries === '' || afterKey === '' || betweenEntries === afterKey) return null;
  const entries = split(text, betweenEntries).map((entry) => entry.split(afterKey, 2));
  return new Map(entries.filter((entry): entry is [string, string] => entry.length === 2));
}

function occurrences(text: string, part: string): number {
  if (part === '') return text.length + 1;
  let count = 0;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length)) count++;
  return count;
}

function replace(text: string, old: string, replacement: string): string {
  const gain = replacement.length - old.length;
  if (gain > 0) checkGrowth(text, text.length + gain * occurrences(text, old));
  // A replacement given as a string would have its $ signs expanded.
  return text.replaceAll(old, () => replacement);
}

function positionOf(text: Text, part: Text, from: number | null = 1, occurrence: number | null = 1): number | null {
  if (from === null || occurrence === null) return null;
  if (isNull(text) || isNull(part) || from === 0 || Math.abs(from) > text.length || occurrence < 1) return 0;
  const step = from < 0 ? -1 : 1;
  let at = from < 0 ? text.length + from + 1 - part.length : from - 1;
  if (part === '') return at + 1;
  for (let seen = 1; at >= 0; seen++, at += step) {
    at = from < 0 ? text.lastIndexOf(part, at) : text.indexOf(part, at);
    if (at < 0 || seen === occurrence) return at + 1;
  }
  return 0;
}

/** As Java trims: control characters too, and no space beyond ASCII. */
function trim(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && text.charCodeAt(start) <= 0x20) start++;
  while (start < end && text.charCodeAt(end - 1) <= 0x20) end--;
  return text.slice(start, end);
}

function capitalize(text: string): string {
  const words = text.toLowerCase().match(/[^ \t-\r]+[ \t-\r]*/g) ?? [];
  return words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('');
}

function unescapeCharacters(text: string): Text {
  if (text.length < 6 || !text.startsWith('\\u')) return null;
  return text.replace(/\\u([\da-fA-F]{4})?/g, (_, code?: string) => {
    if (!code) throw new ValueError(`"${excerpt(text)}" needs four hexadecimal digits after each \\u`);
    return String.fromCharCode(Number.parseInt(code, 16));
  });
}

export const TEXT_FUNCTIONS: readonly FunctionDeclaration[] = [
  scalar(
    'CONCAT',
    'Joins texts or bytes, leaving out NULLs.',
    ["CONCAT('a', NULL, 'b')", 'ab'],
    onTextOrBytes('(first $, ...others $) $', (...texts: Text[]) => texts.join(''), true),
  ),
  scalar(
    'CONCAT_WS',
    'Joins texts or bytes with a separator, leaving out NULLs.',
    ["CONCAT_WS('-', 'a', NULL, 'b')", 'a-b'],
    onTextOrBytes('(separator $, first $, ...others $) $', joinPresent, true),
  ),
  scalar('LCASE', 'Turns text into lower case.', ["LCASE('Riffle')", 'riffle'], {
    '(text STRING) STRING': (text: string) => text.toLowerCase(),
  }),
  scalar('UCASE', 'Turns text into upper case.', ["UCASE('Riffle')", 'RIFFLE'], {
    '(text STRING) STRING': (text: string) => text.toUpperCase(),
  }),
  scalar('INITCAP', 'Gives each word a capital, and lowers the rest.', ["INITCAP('new YORK')", 'New York'], {
    '(text STRING) STRING': capitalize,
  }),
  scalar('TRIM', 'Removes spaces and control characters from both ends.', ["TRIM('  a b ')", 'a b'], {
    '(text STRING) STRING': trim,
  }),
  scalar(
    'LEN',
    'Counts bytes, or the UTF-16 units of a text.',
    ["LEN('Riffle')", '6'],
    forTypes(['STRING', 'BYTES'], '(text $) INT', (text: string | Uint8Array) => text.length),
  ),
  scalar('LPAD', 'Pads on the left to a length, or cuts to it.', ["LPAD('42', 5, '0')", '00042'], padding('padStart')),
  scalar('RPAD', 'Pads on the right to a length, or cuts to it.', ["RPAD('a', 4, '.-')", 'a.-.'], padding('padEnd')),
  scalar(
    'SUBSTRING',
    'Takes a part, from a position that counts from 1, or from the end if negative.',
    ["SUBSTRING('Riffle', 2, 3)", 'iff'],
    onTextOrBytes('(text $, from INT, length? INT) $', substring),
  ),
  scalar(
    'INSTR',
    'Finds the position of a part, or 0; a negative start searches backwards.',
    ["INSTR('banana', 'an', 1, 2)", '4'],
    { '(text STRING, part STRING, from? INT, occurrence? INT) INT': { takesNulls: true, run: positionOf } },
  ),
  scalar('REPLACE', 'Replaces every occurrence of a part.', ["REPLACE('a.b.c', '.', '/')", 'a/b/c'], {
    '(text STRING, old STRING, new STRING) STRING': replace,
  }),
  scalar(
    'SPLIT',
    'Splits at a delimiter, or into characters if that is empty.',
    ["SPLIT('a,,b', ',')", '["a","","b"]'],
    onTextOrBytes('(text $, delimiter $) ARRAY<$>', split),
  ),
  scalar(
    'SPLIT_TO_MAP',
    'Splits text into entries, and each into a key and a value.',
    ["SPLIT_TO_MAP('a=1;b=2', ';', '=')", '{"a":"1","b":"2"}'],
    { '(text STRING, entryDelimiter STRING, keyDelimiter STRING) MAP<STRING, STRING>': splitToMap },
  ),
  scalar('CHR', 'Gives the character of a code point, or of an escape such as \\u00e9.', ['CHR(233)', 'é'], {
    '(code INT) STRING': (code: number) => (code >= 0 && code <= 0x10ffff ? String.fromCodePoint(code) : null),
    '(escape STRING) STRING': unescapeCharacters,
  }),
  scalar('ELT', 'Picks one of several texts by its position, from 1.', ["ELT(2, 'low', 'high')", 'high'], {
    '(position INT, ...texts STRING) STRING': {
      takesNulls: true,
      run: (position: number | null, ...texts: Text[]) => texts[(position ?? 0) - 1] ?? null,
    },
  }),
  scalar('FIELD', 'Finds the position of a text among others, or 0.', ["FIELD('high', 'low', 'high')", '2'], {
    '(text STRING, ...texts STRING) INT': {
      takesNulls: true,
      run: (text: Text, ...texts: Text[]) => (isNull(text) ? 0 : texts.indexOf(text) + 1),
    },
  }),
];
