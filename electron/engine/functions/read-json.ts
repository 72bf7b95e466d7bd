import { ValueError } from '../../../shared/values/value.ts';
import { JsonNode } from '../../serdes/json/node.ts';
import { faultOf } from '../../serdes/json/scanner.ts';
import { OPEN_ARRAY, OPEN_OBJECT, QUOTE } from '../../serdes/json/syntax.ts';
import { openJson } from '../../serdes/json/tokens.ts';

/** The first value of a text, or why it has none. ksqlDB ignores what follows that value, unless it runs on. */
export function readJson(text: string, whole = false): JsonNode | string {
  const json = openJson(Buffer.from(text));
  const start = json.skipSpace(0);
  const end = json.skipValue(start, 0);
  const isClosed =
    end > 0 && ([OPEN_OBJECT, OPEN_ARRAY, QUOTE].includes(json.byteAt(start)) || json.skipSpace(end) > end);
  return (isClosed && !whole ? undefined : faultOf(json, start, end)) ?? new JsonNode(json, start, end);
}

/** `undefined` for blank text. */
export function requireJson(text: string): JsonNode | undefined {
  const node = readJson(text);
  if (typeof node !== 'string') return node;
  if (text.trim() === '') return undefined;
  throw new ValueError(node.replace(/\.$/, ''));
}
