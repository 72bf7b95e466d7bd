import { faultOf } from '../serdes/json/scanner.ts';
import { readString } from '../serdes/json/strings.ts';
import { CLOSE_ARRAY, CLOSE_OBJECT, COMMA, type JsonSyntax, OPEN_ARRAY, OPEN_OBJECT } from '../serdes/json/syntax.ts';
import { openJson, readCell } from '../serdes/json/tokens.ts';

function scalar(json: JsonSyntax, start: number, end: number): unknown {
  const cell = readCell(json, start, end);
  if (typeof cell !== 'object' || cell?.kind !== 'number') return cell;
  return /^-?\d+$/.test(cell.text) && !Number.isSafeInteger(Number(cell.text)) ? cell.text : Number(cell.text);
}

/** Of checked JSON, in one pass, however deep it is. */
function plainValue(json: JsonSyntax): unknown {
  let position = 0;
  function list<Item>(close: number, item: () => Item): Item[] {
    const items: Item[] = [];
    position = json.skipSpace(position + 1);
    while (json.byteAt(position) !== close) {
      items.push(item());
      position = json.skipSpace(position);
      if (json.byteAt(position) === COMMA) position = json.skipSpace(position + 1);
    }
    position++;
    return items;
  }
  function member(): [string, unknown] {
    const name = readString(json, position, json.skipString(position));
    position = json.skipName(position);
    return [name, value()];
  }
  function value(): unknown {
    const start = json.skipSpace(position);
    position = start;
    if (json.byteAt(start) === OPEN_ARRAY) return list(CLOSE_ARRAY, value);
    if (json.byteAt(start) === OPEN_OBJECT) return Object.fromEntries(list(CLOSE_OBJECT, member));
    position = json.skipValue(start, 0);
    return scalar(json, start, position);
  }
  return value();
}

/** As `JSON.parse`, but a whole number past 2^53 is its digits as text. Undefined for what is not JSON. */
export function parseReply(bytes: Buffer): unknown {
  const json = openJson(bytes);
  return faultOf(json, 0, json.skipValue(json.skipSpace(0), 0)) ? undefined : plainValue(json);
}
