import type { Cell } from '../../../shared/cell.ts';

export type Entry = readonly [name: string, value: Cell];

function toCell(json: string): Cell {
  if (/^[[{]/.test(json)) return { kind: 'json', text: json };
  return /^[-\d]/.test(json) ? { kind: 'number', text: json } : JSON.parse(json);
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
      while (++at < json.length && json[at] !== '"') if (json[at] === '\\') at++;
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
