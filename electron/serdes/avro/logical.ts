import { BinaryReader } from '../binary/reader.ts';
import { filledBytes, zigzagBytes } from '../binary/write.ts';
import { connectMeaning } from '../connect/meanings.ts';
import { type JsonValue, memberOf, textOf, wholeOf } from '../json/tree.ts';
import { decimalMeaning, fitScaled, printScaled, readUnits, unitsBytes } from '../values/decimals.ts';
import { fitFields, memberPath, missingField } from '../values/fit.ts';
import type { BytesMeaning, Meaning } from '../values/logical.ts';
import { fitInteger, UINT32 } from '../values/numbers.ts';
import { OUTLINES, structOutline } from '../values/outline.ts';
import { DATE, timeOfDay, timestamp } from '../values/times.ts';
import { BINARY_UUID, TEXT_UUID, UUID_BYTES } from '../values/uuid.ts';
import type { AvroPart } from './part.ts';
import { readInt, sizedBytes, takeSized } from './scalars.ts';

const DURATION_FIELDS = ['months', 'days', 'milliseconds'];

const DURATION: BytesMeaning = {
  ...structOutline(DURATION_FIELDS.map((name) => [name, OUTLINES.bigint])),
  base: 'bytes',
  print({ bytes }, start, _end, output) {
    const members = DURATION_FIELDS.map((name, index) => `"${name}":${bytes.readUInt32LE(start + index * 4)}`);
    output.ascii(`{${members.join()}}`);
  },
  parse(value, path) {
    const object = fitFields(value, path, new Set(DURATION_FIELDS));
    return filledBytes(12, (bytes) => {
      for (const [index, name] of DURATION_FIELDS.entries()) {
        const member = object.get(name);
        if (member === undefined) throw missingField(memberPath(path, name));
        bytes.writeUInt32LE(Number(fitInteger(member, memberPath(path, name), UINT32)), index * 4);
      }
    });
  },
};

const inner = new BinaryReader();

/** Its bytes hold Avro again: the units as bytes, then the scale. */
const BIG_DECIMAL: BytesMeaning = {
  ...OUTLINES.decimal,
  base: 'bytes',
  print({ bytes }, start, end, output) {
    inner.open(bytes, start, end, output);
    printScaled(readUnits(bytes, takeSized(inner), inner.position), readInt(inner), output);
  },
  parse(value, path) {
    const { units, scale } = fitScaled(value, path);
    return Buffer.concat([sizedBytes(unitsBytes(units)), zigzagBytes(scale)]);
  },
};

export function variableDecimalPart(name: string): AvroPart {
  return {
    ...OUTLINES.decimal,
    name,
    read(input, output) {
      const scale = readInt(input);
      printScaled(readUnits(input.bytes, takeSized(input), input.position), scale, output);
    },
    write(value, path, isDefault) {
      const stored = isDefault ? textOf(value, 'value') : undefined;
      if (stored !== undefined)
        return Buffer.concat([zigzagBytes(wholeOf(value, 'scale') ?? 0), sizedBytes(Buffer.from(stored, 'latin1'))]);
      const { units, scale } = fitScaled(value, path);
      return Buffer.concat([zigzagBytes(scale), sizedBytes(unitsBytes(units))]);
    },
  };
}

/** By logical type and what it is stored as. */
const LOGICAL_TYPES = new Map<string, Meaning>([
  ['date int', DATE],
  ['time-millis int', timeOfDay(3)],
  ['time-micros long', timeOfDay(6)],
  ['timestamp-millis long', timestamp(3, 'utc')],
  ['timestamp-micros long', timestamp(6, 'utc')],
  ['timestamp-nanos long', timestamp(9, 'utc')],
  ['local-timestamp-millis long', timestamp(3, 'local')],
  ['local-timestamp-micros long', timestamp(6, 'local')],
  ['local-timestamp-nanos long', timestamp(9, 'local')],
  ['big-decimal bytes', BIG_DECIMAL],
  ['uuid string', TEXT_UUID],
  [`uuid fixed${UUID_BYTES}`, BINARY_UUID],
  ['duration fixed12', DURATION],
]);

/** Avro has a logical type that is unknown, or wrongly declared, read as what it is stored as. */
export function meaningOf(schema: JsonValue, storedAs: string): Meaning | undefined {
  const logicalType = textOf(schema, 'logicalType');
  const precision = wholeOf(schema, 'precision') ?? 0;
  const scale = wholeOf(schema, 'scale') ?? 0;
  if (logicalType === 'decimal' && precision > 0 && scale >= 0 && scale <= precision)
    return decimalMeaning(scale, precision);
  return (
    LOGICAL_TYPES.get(`${logicalType} ${storedAs}`) ??
    connectMeaning(textOf(schema, 'connect.name'), memberOf(schema, 'connect.parameters'))
  );
}
