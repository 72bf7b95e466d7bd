import { faultOf } from '../serdes/json/scanner.ts';
import { type JsonSyntax, OPEN_ARRAY, OPEN_OBJECT } from '../serdes/json/syntax.ts';
import { type Child, childrenOf, openJson, readCell } from '../serdes/json/tokens.ts';

function plainValue(json: JsonSyntax, { start, end }: Omit<Child, 'name'>): unknown {
  if (json.bytes[start] === OPEN_ARRAY) return childrenOf(json, start).map((element) => plainValue(json, element));
  if (json.bytes[start] === OPEN_OBJECT) {
    return Object.fromEntries(childrenOf(json, start).map((member) => [member.name, plainValue(json, member)]));
  }
  const cell = readCell(json, start, end);
  if (typeof cell !== 'object' || cell?.kind !== 'number') return cell;
  return /^-?\d+$/.test(cell.text) ? cell.text : Number(cell.text);
}

/** As `JSON.parse`, but a whole number past 2^53 is its digits as text. Undefined for what is not JSON. */
export function parseReply(bytes: Buffer): unknown {
  const json = openJson(bytes);
  const start = json.skipSpace(0);
  const end = json.skipValue(start, 0);
  return faultOf(json, 0, end) ? undefined : plainValue(json, { start, end });
}
