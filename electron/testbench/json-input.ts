import { RiffleError } from '../../shared/errors.ts';
import { limitError } from '../../shared/limits.ts';
import { JsonNode } from '../serdes/json/node.ts';
import { openJson } from '../serdes/json/tokens.ts';

/** Spans of errors, here and from `faultAt`, point into `text`. */
export function parseJson(text: string): JsonNode {
  const json = openJson(Buffer.from(text));
  const start = json.skipSpace(0);
  const end = json.skipValue(start, 0);
  const stop = end < 0 ? ~end : json.skipSpace(end);
  if (end >= 0 && stop === json.end) return new JsonNode(json, start, end);

  const at = json.bytes.toString('utf8', 0, stop).length;
  const [found = ''] = text.slice(at, at + 2);
  const span = { start: at, end: at + found.length };
  if (json.tooDeep) throw limitError('jsonDepth', 'The JSON', { span });
  const cause = found ? `unexpected ${JSON.stringify(found)}` : 'it ends too early';
  throw new RiffleError('SYNTAX', `Invalid JSON: ${cause}.`, { span });
}

export function faultAt({ span }: JsonNode, message: string, hint?: string): RiffleError {
  return new RiffleError('SYNTAX', message, { hint, span });
}

/** `subject` starts the sentence of the error for any other kind of value. */
export function membersOf(node: JsonNode, subject: string, hint?: string): Map<string, JsonNode> {
  const members = node.members();
  if (!members) throw faultAt(node, `${subject} must be a JSON object.`, hint);
  return members;
}

export function elementsOf(node: JsonNode, subject: string, hint?: string): JsonNode[] {
  const elements = node.elements();
  if (!elements) throw faultAt(node, `${subject} must be a JSON array.`, hint);
  return elements;
}
