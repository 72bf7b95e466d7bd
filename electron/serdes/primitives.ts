import { counted } from '../../shared/wording.ts';
import { joinSigned } from './binary/reader.ts';
import { filledBytes } from './binary/write.ts';
import type { Codec } from './codec.ts';
import type { JsonOutput, ViewedBytes } from './json/output.ts';
import { readString } from './json/strings.ts';
import { JsonSyntax, QUOTE } from './json/syntax.ts';
import { openJson } from './json/tokens.ts';
import { checkJson, hasLoneSurrogate, type JsonValue, parseValue, printJson } from './json/tree.ts';
import { Undecodable } from './undecodable.ts';
import { fitString, fitText, mustBe } from './values/fit.ts';
import { fitFloating, fitInteger, INT32, INT64, printDouble, printFloat } from './values/numbers.ts';
import { OUTLINES, type Outline, summaryOf } from './values/outline.ts';
import { BINARY_UUID, TEXT_UUID, UUID_BYTES, UUID_PATTERN } from './values/uuid.ts';

const source = new JsonSyntax();

/** A format whose one value takes the whole payload. */
function whole(
  outline: Outline,
  print: (source: JsonSyntax, start: number, end: number, output: JsonOutput) => void,
  write: (value: JsonValue) => Buffer,
): Codec {
  return {
    ...summaryOf(outline),
    decode(bytes, start, end, output) {
      source.open(bytes, end);
      print(source, start, end, output);
      return end;
    },
    encode: (json) => write(parseValue(json)),
  };
}

/** Big-endian, as Kafka's own serializers write it. */
function number(
  outline: Outline,
  name: string,
  size: number,
  print: (view: DataView, start: number, output: JsonOutput) => void,
  write: (bytes: Buffer, value: JsonValue) => void,
): Codec {
  return whole(
    outline,
    ({ view }, start, end, output) => {
      if (end - start !== size) throw new Undecodable(`${name} takes ${size} bytes, but this has ${end - start}.`);
      print(view, start, output);
    },
    (value) => filledBytes(size, (bytes) => write(bytes, value)),
  );
}

function printUuid(viewed: ViewedBytes, start: number, end: number, output: JsonOutput): void {
  if (end - start === UUID_BYTES) BINARY_UUID.print(viewed, start, end, output);
  else if (end - start === 36 && UUID_PATTERN.test(viewed.bytes.toString('latin1', start, end)))
    output.string(viewed, start, end);
  else throw new Undecodable(`A UUID is its text or 16 bytes, but this is ${counted(end - start, 'other byte')}.`);
}

function hexBytes(value: JsonValue): Buffer {
  const digits = fitString(value, '').replace(/^\s*0x|\s/gi, '');
  const bytes = Buffer.from(digits, 'hex');
  if (/[^0-9a-f]/i.test(digits) || digits.length % 2 !== 0) throw mustBe('pairs of hex digits', value, '');
  return bytes;
}

function printInnerJson(json: JsonSyntax, start: number, end: number, output: JsonOutput): void {
  checkJson(json, start);
  const first = json.skipSpace(start);
  if (first === end || json.bytes[first] !== QUOTE) throw new Undecodable('The value is JSON, but not a string.');
  const text = readString(json, first, json.skipString(first));
  if (hasLoneSurrogate(text)) throw new Undecodable('The string is not valid Unicode.');
  const inner = Buffer.from(text);
  checkJson(openJson(inner), 0);
  output.copy(inner);
}

export const PRIMITIVES: Record<
  'text' | 'int32' | 'int64' | 'float' | 'double' | 'uuid' | 'hex' | 'jsonInString',
  Codec
> = {
  text: whole(
    OUTLINES.string,
    (viewed, start, end, output) => {
      if (!output.string(viewed, start, end)) throw new Undecodable('The text is not valid UTF-8.');
    },
    (value) => fitText(value, ''),
  ),
  int32: number(
    OUTLINES.int,
    'A 32-bit integer',
    4,
    (view, start, output) => output.integer(view.getInt32(start)),
    (bytes, value) => bytes.writeInt32BE(Number(fitInteger(value, '', INT32))),
  ),
  int64: number(
    OUTLINES.bigint,
    'A 64-bit integer',
    8,
    (view, start, output) => output.integer(joinSigned(view.getInt32(start + 4), view.getInt32(start))),
    (bytes, value) => bytes.writeBigInt64BE(fitInteger(value, '', INT64)),
  ),
  float: number(
    OUTLINES.double,
    'A float',
    4,
    (view, start, output) => printFloat(view.getFloat32(start), output),
    (bytes, value) => bytes.writeFloatBE(fitFloating(value, '', 'float')),
  ),
  double: number(
    OUTLINES.double,
    'A double',
    8,
    (view, start, output) => printDouble(view.getFloat64(start), output),
    (bytes, value) => bytes.writeDoubleBE(fitFloating(value, '', 'double')),
  ),
  uuid: whole(TEXT_UUID, printUuid, (value) => TEXT_UUID.parse(value, '')),
  hex: whole(
    OUTLINES.string,
    ({ bytes }, start, end, output) => output.ascii(`"${bytes.toString('hex', start, end)}"`),
    hexBytes,
  ),
  jsonInString: whole(OUTLINES.json, printInnerJson, (value) => Buffer.from(JSON.stringify(printJson(value)))),
};
