import type { BinaryReader } from '../binary/reader.ts';
import { zigzagBytes } from '../binary/write.ts';
import { type JsonOutput, Literal } from '../json/output.ts';
import { CLOSE_ARRAY, CLOSE_OBJECT, COMMA, OPEN_ARRAY, OPEN_OBJECT } from '../json/syntax.ts';
import { type JsonValue, printJson } from '../json/tree.ts';
import { fitArray, fitFields, fitObject, fitText, memberPath, missingField } from '../values/fit.ts';
import { printKey, TEXT } from '../values/logical.ts';
import { arrayOutline, mapOutline, structOutline } from '../values/outline.ts';
import { EarlierReader, matchItems, writeOver } from './earlier.ts';
import type { AvroPart, Earlier, Read } from './part.ts';
import { readInt, sizedBytes, stringPart, takeSized } from './scalars.ts';

export interface AvroField {
  readonly name: string;
  readonly part: AvroPart;
  readonly fallback: JsonValue | undefined;
}

export function recordPart(name: string, fields: readonly AvroField[]): AvroPart {
  const leads = fields.map((field, index) => new Literal(`${index === 0 ? '{' : ','}${JSON.stringify(field.name)}:`));
  const reads = fields.map(({ part }) => part.read);
  const names = new Set(fields.map((field) => field.name));
  const defaulting = new Set<string>();
  return {
    ...structOutline(fields.map((field) => [field.name, field.part])),
    name,
    isRecord: true,
    read(input, output) {
      input.enter();
      if (reads.length === 0) output.byte(OPEN_OBJECT);
      for (let index = 0; index < reads.length; index++) {
        output.literal(leads[index]!);
        reads[index]!(input, output);
      }
      output.byte(CLOSE_OBJECT);
      input.leave(output);
    },
    write(value, path, isDefault, earlier) {
      const object = fitFields(value, path, names);
      const reader = earlier && new EarlierReader(earlier);
      return Buffer.concat(
        fields.map(({ name, part, fallback }) => {
          const member = object.get(name);
          const was = reader?.take(part.read);
          if (member !== undefined && was) return writeOver(part, member, memberPath(path, name), was);
          if (member !== undefined) return part.write(member, memberPath(path, name), isDefault);
          // A default that needs itself has no end.
          if (fallback === undefined || defaulting.has(name)) throw missingField(memberPath(path, name));
          defaulting.add(name);
          try {
            return part.write(fallback, `The schema's default for ${memberPath(path, name)}`, true);
          } finally {
            defaulting.delete(name);
          }
        }),
      );
    },
  };
}

/** A negative count is followed by the block's size, for readers that skip. */
function readCount(input: BinaryReader, output: JsonOutput): number {
  const count = readInt(input);
  if (count < 0) input.zigzag();
  input.checkRoom(output, Math.abs(count));
  return Math.abs(count);
}

function blocksReader(open: number, readItem: Read, close: number): Read {
  return (input, output) => {
    input.enter();
    output.byte(open);
    const first = output.length;
    for (let count = readCount(input, output); count > 0; count = readCount(input, output)) {
      for (; count > 0; count--) {
        if (output.length > first) output.byte(COMMA);
        readItem(input, output);
        input.checkRoom(output, 0);
      }
    }
    output.byte(close);
    input.leave(output);
  };
}

function earlierItems<Item>(bytes: Buffer, take: (reader: EarlierReader) => Item): Item[] {
  const reader = new EarlierReader(bytes);
  const items: Item[] = [];
  blocksReader(OPEN_ARRAY, () => items.push(take(reader)), CLOSE_ARRAY)(reader.input, reader.output);
  return items;
}

function blockBytes(items: readonly Buffer[]): Buffer {
  return Buffer.concat(items.length === 0 ? [zigzagBytes(0)] : [zigzagBytes(items.length), ...items, zigzagBytes(0)]);
}

export function arrayPart(element: AvroPart): AvroPart {
  return {
    ...arrayOutline(element),
    name: 'array',
    read: blocksReader(OPEN_ARRAY, element.read, CLOSE_ARRAY),
    write(value, path, isDefault, earlier) {
      const items = fitArray(value, path);
      if (!earlier) return blockBytes(items.map((each, index) => element.write(each, `${path}[${index}]`, isDefault)));
      const were = matchItems(
        items,
        earlierItems(earlier, (reader) => reader.take(element.read)),
      );
      return blockBytes(items.map((each, index) => writeOver(element, each, `${path}[${index}]`, were[index])));
    },
  };
}

const readKey = stringPart(TEXT).read;

export function mapPart(values: AvroPart): AvroPart {
  const { read } = values;
  const takeEntry = (reader: EarlierReader): [string, Earlier] => [reader.take(readKey).json, reader.take(read)];
  const readEntry: Read = (input, output) => {
    printKey(input, takeSized(input), input.position, output);
    read(input, output);
  };
  return {
    ...mapOutline(values),
    name: 'map',
    read: blocksReader(OPEN_OBJECT, readEntry, CLOSE_OBJECT),
    write(value, path, isDefault, earlier) {
      const were = new Map(earlier && earlierItems(earlier, takeEntry));
      return blockBytes(
        Array.from(fitObject(value, path), ([key, each]) => {
          const entryPath = memberPath(path, key);
          const was = were.get(printJson(key));
          const bytes = was ? writeOver(values, each, entryPath, was) : values.write(each, entryPath, isDefault);
          return Buffer.concat([sizedBytes(fitText(key, entryPath)), bytes]);
        }),
      );
    },
  };
}
