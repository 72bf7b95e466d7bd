import type { PayloadFormat, Side } from '../../../shared/decoding.ts';
import { RiffleError } from '../../../shared/errors.ts';
import { SIDES } from '../../../shared/produce.ts';
import { didYouMean } from '../../../shared/suggest.ts';
import type { KeptRecord } from '../../browse/kept-records.ts';
import { OPEN_OBJECT } from '../../serdes/json/syntax.ts';
import { childrenOf, openJson } from '../../serdes/json/tokens.ts';
import { checkJson, type JsonValue, parseValue } from '../../serdes/json/tree.ts';
import { PRIMITIVES } from '../../serdes/primitives.ts';
import { fitArray, fitString, fitText, misfit, mustBe, unknownSymbol } from '../../serdes/values/fit.ts';
import { fitInteger } from '../../serdes/values/numbers.ts';
import { ABSENT, type RecordHeader } from '../../sources/record-batch.ts';
import { type Encoder, faultIn, withFraming } from '../encoders.ts';

type Line = Omit<KeptRecord, 'offset'>;
type Encoders = Partial<Record<Side, Encoder>>;

/** What `riffle read` prints. Any other name is more likely a slip than something to drop. */
const MEMBERS = [
  ...['topic', 'partition', 'offset', 'timestamp', 'headers', 'transaction'],
  ...SIDES.flatMap((side) => [side, `${side}Format`, `${side}SchemaId`, `${side}Error`]),
];
const AS_VALUES = 'If each line is just a value, set "Lines are" to Values.';

const VERBATIM: Encoder = { encode: (json) => Buffer.from(json) };
/** A UUID may have been its text or 16 bytes. */
const NEED_A_CHOICE = ['avro', 'protobuf', 'json-schema', 'connect', 'uuid'];
/** The formats whose bytes follow from the line alone. */
const SELF_CONTAINED = new Map<string, Encoder>(
  Object.entries({
    json: VERBATIM,
    text: PRIMITIVES.text,
    bytes: PRIMITIVES.text,
    int32: PRIMITIVES.int32,
    int64: PRIMITIVES.int64,
    float: PRIMITIVES.float,
    double: PRIMITIVES.double,
    'json-in-string': PRIMITIVES.jsonInString,
  } satisfies Partial<Record<PayloadFormat, Encoder>>),
);

/** Each member's JSON as it was written. */
function membersOf(bytes: Buffer): [name: string, json: string][] | undefined {
  const json = openJson(bytes);
  const start = json.skipSpace(0);
  if (bytes[start] !== OPEN_OBJECT) return undefined;
  return childrenOf(json, start).map((child) => [child.name, bytes.toString('utf8', child.start, child.end)]);
}

export function isRecordLine(bytes: Buffer): boolean {
  const names = new Set(membersOf(bytes)?.map(([name]) => name));
  return names.has('valueFormat') || ['partition', 'offset', 'key', 'value'].every((name) => names.has(name));
}

export function readValueLine(bytes: Buffer, { value: encoder = VERBATIM }: Encoders): Line {
  const json = openJson(bytes);
  checkJson(json, 0);
  const value = encoder.encode(bytes.toString('utf8', json.skipSpace(0)));
  const headers = withFraming([], 'value', encoder);
  return { partition: ABSENT, timestamp: ABSENT, key: null, value, headers, aborted: false };
}

export function readRecordLine(bytes: Buffer, encoders: Encoders): Line {
  checkJson(openJson(bytes), 0);
  const members = new Map<string, string>();
  for (const [name, json] of membersOf(bytes) ?? []) {
    if (!MEMBERS.includes(name))
      throw misfit(`"${name}"`, 'is no part of a record', didYouMean(name, MEMBERS) ?? AS_VALUES);
    if (members.has(name)) throw misfit(`"${name}"`, 'appears twice', 'Remove one of them.');
    members.set(name, json);
  }
  if (!members.has('value')) throw misfit('"value"', 'is missing', AS_VALUES);
  const parsed = (name: string): JsonValue => {
    const json = members.get(name);
    return json === undefined ? null : parseValue(json);
  };

  let headers: readonly RecordHeader[] = fitArray(parsed('headers') ?? [], 'headers').map(readHeader);
  const [key = null, value = null] = SIDES.map((side) => {
    const [json, format] = [members.get(side) ?? 'null', parsed(`${side}Format`)];
    if (json === 'null' && format !== 'json') return null;
    const written = format === null ? impliedFormat(json) : fitString(format, `${side}Format`);
    // What could not be decoded is in the line as it was, so no encoding applies to it.
    const isRaw = written === 'bytes' || members.has(`${side}Error`);
    const encoder = (isRaw ? undefined : encoders[side]) ?? ownEncoder(side, written);
    headers = withFraming(headers, side, encoder);
    try {
      return encoder.encode(json);
    } catch (error) {
      throw faultIn(side, error);
    }
  });
  return {
    key,
    value,
    headers,
    partition: readWhole(parsed('partition'), 'partition', 2 ** 31 - 1),
    timestamp: readWhole(parsed('timestamp'), 'timestamp', Number.MAX_SAFE_INTEGER),
    aborted: (parsed('transaction') ?? 'committed') !== 'committed',
  };
}

function impliedFormat(json: string): PayloadFormat {
  if (json.startsWith('"')) return 'text';
  return /^\{\s*"\$base64"\s*:\s*"[^"]*"\s*\}$/.test(json) ? 'bytes' : 'json';
}

function ownEncoder(side: Side, format: string): Encoder {
  const encoder = SELF_CONTAINED.get(format);
  if (encoder) return encoder;
  if (!NEED_A_CHOICE.includes(format)) {
    throw unknownSymbol([...SELF_CONTAINED.keys(), ...NEED_A_CHOICE], format, `${side}Format`);
  }
  throw new RiffleError(
    'INVALID_RECORD',
    `The ${side} was decoded from "${format}", and the line does not say how to write it back.`,
    {
      hint: `Choose the ${side}'s format${format === 'uuid' ? '' : ' and its schema'}.`,
    },
  );
}

function readHeader(header: JsonValue, index: number): RecordHeader {
  const path = `headers[${index}]`;
  const [name, content, more] = Array.isArray(header) ? header : [];
  if (typeof name !== 'string' || content === undefined || more !== undefined) {
    throw mustBe('a name and a value', header, path, 'Write it as ["trace", "abc"].');
  }
  return [name, content === null ? null : fitText(content, path)];
}

function readWhole(value: JsonValue, name: string, max: number): number {
  return value === null ? ABSENT : Number(fitInteger(value, name, { min: BigInt(ABSENT), max: BigInt(max) }));
}
