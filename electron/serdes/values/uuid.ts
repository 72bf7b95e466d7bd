import type { JsonValue } from '../json/tree.ts';
import { mustBe } from './fit.ts';
import { type BytesMeaning, TEXT } from './logical.ts';

export const UUID_BYTES = 16;
export const UUID_PATTERN = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

function fitUuid(value: JsonValue, path: string): string {
  if (typeof value !== 'string' || !UUID_PATTERN.test(value)) throw mustBe('a UUID', value, path);
  return value;
}

export const TEXT_UUID: BytesMeaning = {
  ...TEXT,
  example: '"00000000-0000-0000-0000-000000000000"',
  parse: (value, path) => Buffer.from(fitUuid(value, path)),
};

export const BINARY_UUID: BytesMeaning = {
  ...TEXT_UUID,
  print: ({ bytes }, start, end, output) =>
    output.ascii(bytes.toString('hex', start, end).replace(/(.{8})(.{4})(.{4})(.{4})(.{12})/, '"$1-$2-$3-$4-$5"')),
  parse: (value, path) => Buffer.from(fitUuid(value, path).replaceAll('-', ''), 'hex'),
};
