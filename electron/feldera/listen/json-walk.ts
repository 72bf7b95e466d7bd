import { RiffleError } from '../../../shared/errors.ts';
import { readString } from '../../serdes/json/strings.ts';
import {
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  COMMA,
  type JsonSyntax,
  OPEN_ARRAY,
  OPEN_OBJECT,
} from '../../serdes/json/syntax.ts';

// These check syntax as they go, so that a reply is read in one pass. Each gives the position after what it has read.

const SHOWN_BYTES = 200;

export function unreadable({ bytes }: JsonSyntax, position: number): RiffleError {
  const start = Math.max(0, position - SHOWN_BYTES / 2);
  const text = bytes.toString('utf8', start, start + SHOWN_BYTES).trim();
  return new RiffleError('FELDERA', `The server sent something that Riffle cannot read: ${text}`, {
    hint: 'Check that nothing between Riffle and the server alters its replies.',
  });
}

function checked(json: JsonSyntax, position: number): number {
  if (position < 0) throw unreadable(json, ~position);
  if (json.sawInvalidText) throw unreadable(json, position);
  return position;
}

export function valueEnd(json: JsonSyntax, start: number): number {
  return checked(json, json.skipValue(start, 0));
}

function walk(json: JsonSyntax, start: number, open: number, close: number, visit: (start: number) => number): number {
  if (json.byteAt(start) !== open) throw unreadable(json, start);
  let position = json.skipSpace(start + 1);
  if (json.byteAt(position) === close) return position + 1;
  for (;;) {
    position = json.skipSpace(visit(position));
    const byte = json.byteAt(position);
    if (byte === close) return position + 1;
    if (byte !== COMMA) throw unreadable(json, position);
    position = json.skipSpace(position + 1);
  }
}

export function eachElement(json: JsonSyntax, start: number, visit: (start: number) => number): number {
  return walk(json, start, OPEN_ARRAY, CLOSE_ARRAY, visit);
}

export function eachMember(json: JsonSyntax, start: number, visit: (name: string, start: number) => number): number {
  return walk(json, start, OPEN_OBJECT, CLOSE_OBJECT, (nameStart) => {
    const valueStart = checked(json, json.skipName(nameStart));
    return visit(readString(json, nameStart, json.skipString(nameStart)), valueStart);
  });
}
