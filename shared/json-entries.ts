import type { Cell } from './cell.ts';

export type Entry = readonly [name: string, value: Cell];

function toCell(json: string): Cell {
  if (/^[[{]/.test(json)) return { kind: 'json', text: json };
  return /^[-\d]/.test(json) ? { kind: 'number', text: json } : JSON.parse(json);
}

function closingQuote(json: string, opening: number): number {
  for (let at = json.indexOf('"', opening + 1); at >= 0; at = json.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (json[at - backslashes - 1] === '\\') backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return json.length;
}

/**
 * The members of a `JsonCell`'s object or array, one level down. They are cut from the text, because `JSON.parse`
 * would round numbers, move keys that look like integers to the front, and drop a repeated key.
 */
export function jsonEntries(json: string): Entry[] {
  const entries: Entry[] = [];
  let depth = 0;
  let start = 1;
  let name: string | undefined;
  for (let at = 1; at < json.length; at++) {
    const character = json[at];
    if (character === '"') {
      at = closingQuote(json, at);
    } else if (character === '{' || character === '[') {
      depth++;
    } else if (depth > 0) {
      if (character === '}' || character === ']') depth--;
    } else if (character === ':') {
      name = JSON.parse(json.slice(start, at));
      start = at + 1;
    } else if (at > start && (character === ',' || at === json.length - 1)) {
      entries.push([name ?? String(entries.length), toCell(json.slice(start, at))]);
      start = at + 1;
    }
  }
  return entries;
}
