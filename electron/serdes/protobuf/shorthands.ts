import { DAY_MS, parseIsoTime } from '../../../shared/time.ts';
import { type BinaryReader, joinSigned } from '../binary/reader.ts';
import { NULL } from '../json/output.ts';
import { JsonNumber, type JsonObject, type JsonValue } from '../json/tree.ts';
import { decimalMeaning, fitScaled, precisionOf, printScaled, readUnits, unitsBytes } from '../values/decimals.ts';
import { fitString, mustBe } from '../values/fit.ts';
import type { IntegerMeaning } from '../values/logical.ts';
import { fitInteger, signedRange } from '../values/numbers.ts';
import { OUTLINES, type Outline } from '../values/outline.ts';
import { DATE, printInstant, timeOfDay, timestamp } from '../values/times.ts';
import type { Shorthand } from './message.ts';
import { SCALARS } from './scalars.ts';
import { spans } from './spans.ts';

const BILLION = 1_000_000_000n;
const LONGEST_DURATION = 315_576_000_000;
const INSTANT = timestamp(9, 'utc');
const CLOCK = timeOfDay(9);

/** The integer field at this position of the message. */
function integerAt(input: BinaryReader, frame: number, index: number): number {
  if (!spans.has(frame + index * 2)) return 0;
  spans.aim(input, frame + index * 2);
  return Number(joinSigned(input.varint(), input.high));
}

function numbers(members: Record<string, number | bigint>): JsonObject {
  return new Map(Object.entries(members).map(([name, number]) => [name, new JsonNumber(number)]));
}

/** A message that no simpler value stands for is shown as its fields, and so is taken back that way. */
function scalar(
  { type, example }: Outline,
  print: Shorthand['print'],
  expand: (value: JsonValue, path: string) => JsonObject,
): Shorthand {
  return {
    type,
    example,
    print,
    expand: (value, path) => (value instanceof Map && !value.has('$base64') ? value : expand(value, path)),
  };
}

function unitsOf(meaning: IntegerMeaning, value: JsonValue, path: string): bigint {
  return fitInteger(meaning.parse(fitString(value, path), path), path, signedRange(128));
}

const TIMESTAMP = scalar(
  INSTANT,
  (input, frame, output) => {
    const nanos = integerAt(input, frame, 1);
    return nanos >= 0 && nanos < 1e9 && printInstant(integerAt(input, frame, 0), nanos, 9, 'utc', output);
  },
  (value, path) => {
    const units = unitsOf(INSTANT, value, path);
    const nanos = ((units % BILLION) + BILLION) % BILLION;
    return numbers({ seconds: (units - nanos) / BILLION, nanos });
  },
);

const DURATION = scalar(
  { ...OUTLINES.string, example: '"0s"' },
  (input, frame, output) => {
    const [seconds, nanos] = [integerAt(input, frame, 0), integerAt(input, frame, 1)];
    if (Math.abs(seconds) > LONGEST_DURATION || Math.abs(nanos) >= 1e9 || seconds * nanos < 0) return false;
    const fraction = `.${String(Math.abs(nanos)).padStart(9, '0')}`.replace(/\.?(000)+$/, '');
    output.ascii(`"${seconds < 0 || nanos < 0 ? '-' : ''}${Math.abs(seconds)}${fraction}s"`);
    return true;
  },
  (value, path) => {
    const [, sign, seconds, fraction = ''] = /^(-?)(\d{1,12})(?:\.(\d{1,9}))?s$/.exec(fitString(value, path)) ?? [];
    if (seconds === undefined) throw mustBe('written like "1.5s", with at most 9 places', value, path);
    return numbers({ seconds: BigInt(sign + seconds), nanos: BigInt(sign + fraction.padEnd(9, '0')) });
  },
);

const CALENDAR_DATE = scalar(
  DATE,
  (input, frame, output) => {
    const parts = [4, 2, 2].map((width, index) => String(integerAt(input, frame, index)).padStart(width, '0'));
    // Year 0 means that there is none, as in a birthday.
    if (parts[0] === '0000' || parseIsoTime(parts.join('-')) === undefined) return false;
    output.ascii(`"${parts.join('-')}"`);
    return true;
  },
  (value, path) => {
    const date = new Date(Number(unitsOf(DATE, value, path)) * DAY_MS);
    return numbers({ year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() });
  },
);

const TIME_OF_DAY = scalar(
  CLOCK,
  (input, frame, output) => {
    let nanos = 0;
    for (const [index, limit] of [24, 60, 60, 1e9].entries()) {
      const part = integerAt(input, frame, index);
      if (part < 0 || part >= limit) return false;
      nanos = nanos * limit + part;
    }
    CLOCK.print(nanos, output);
    return true;
  },
  (value, path) => {
    const units = unitsOf(CLOCK, value, path);
    const seconds = units / BILLION;
    return numbers({
      hours: seconds / 3600n,
      minutes: (seconds / 60n) % 60n,
      seconds: seconds % 60n,
      nanos: units % BILLION,
    });
  },
);

export const DECIMAL_MESSAGE = 'confluent.type.Decimal';

/** Each value carries its own scale. A field may also declare the one that all its values have. */
export function decimalShorthand(scale?: number, precision?: number): Shorthand {
  const declared = scale === undefined ? undefined : decimalMeaning(scale, precision);
  return scalar(
    declared ?? OUTLINES.decimal,
    (input, frame, output) => {
      const places = integerAt(input, frame, 2) | 0;
      spans.aim(input, frame);
      printScaled(spans.has(frame) ? readUnits(input.bytes, input.position, input.end) : 0, places, output);
      return true;
    },
    (value, path) => {
      const written = fitScaled(value, path);
      const bytes = declared ? declared.parse(value, path) : unitsBytes(written.units);
      const digits = precision ?? precisionOf(BigInt(readUnits(bytes, 0, bytes.length)));
      return numbers({ precision: digits, scale: scale ?? written.scale }).set('value', bytes.toString('base64'));
    },
  );
}

const printOnlyField: Shorthand['print'] = (input, frame, output, [field]) => {
  field!.form.print(input, frame, output);
  return true;
};

function wrapper(name: keyof typeof SCALARS): [string, Shorthand] {
  return [`${name} value`, scalar(SCALARS[name], printOnlyField, (value) => new Map([['value', value]]))];
}

function container(field: string, example: string): Shorthand {
  return { type: OUTLINES.json.type, example, print: printOnlyField, expand: (value) => new Map([[field, value]]) };
}

function kindOf(value: JsonValue): string {
  if (value === null) return 'null';
  if (typeof value !== 'object') return typeof value === 'string' ? 'string' : 'bool';
  return value instanceof JsonNumber ? 'number' : Array.isArray(value) ? 'list' : 'struct';
}

const ANY_VALUE: Shorthand = {
  ...OUTLINES.json,
  print(input, frame, output, fields) {
    const index = fields.findIndex((_, each) => spans.has(frame + each * 2));
    if (index < 0) output.literal(NULL);
    else fields[index]!.form.print(input, frame + index * 2, output);
    return true;
  },
  expand: (value) => new Map([[`${kindOf(value)}_value`, value]]),
};

/** By the message's name, with the fields that it must have. */
const SHORTHANDS = new Map<string, readonly [fields: string, shorthand: Shorthand]>([
  ['google.protobuf.Timestamp', ['int64 seconds,int32 nanos', TIMESTAMP]],
  ['google.protobuf.Duration', ['int64 seconds,int32 nanos', DURATION]],
  ['google.protobuf.DoubleValue', wrapper('double')],
  ['google.protobuf.FloatValue', wrapper('float')],
  ['google.protobuf.Int64Value', wrapper('int64')],
  ['google.protobuf.UInt64Value', wrapper('uint64')],
  ['google.protobuf.Int32Value', wrapper('int32')],
  ['google.protobuf.UInt32Value', wrapper('uint32')],
  ['google.protobuf.BoolValue', wrapper('bool')],
  ['google.protobuf.StringValue', wrapper('string')],
  ['google.protobuf.BytesValue', wrapper('bytes')],
  ['google.protobuf.Struct', ['message fields', container('fields', '{}')]],
  ['google.protobuf.ListValue', ['message values', container('values', '[]')]],
  [
    'google.protobuf.Value',
    [
      'message null_value,double number_value,string string_value,bool bool_value,message struct_value,message list_value',
      ANY_VALUE,
    ],
  ],
  ['google.type.Date', ['int32 year,int32 month,int32 day', CALENDAR_DATE]],
  ['google.type.TimeOfDay', ['int32 hours,int32 minutes,int32 seconds,int32 nanos', TIME_OF_DAY]],
  [DECIMAL_MESSAGE, ['bytes value,uint32 precision,int32 scale', decimalShorthand()]],
]);

/** A schema may define another message under one of these names, so its fields must match too. */
export function shorthandOf(name: string, fields: readonly { name: string; type: string }[]): Shorthand | undefined {
  const [expected, shorthand] = SHORTHANDS.get(name) ?? [];
  const found = fields.map((field) => `${Object.hasOwn(SCALARS, field.type) ? field.type : 'message'} ${field.name}`);
  return found.join() === expected ? shorthand : undefined;
}
