import type { BinaryReader } from '../binary/reader.ts';
import type { JsonOutput } from '../json/output.ts';
import type { JsonValue } from '../json/tree.ts';
import { fitArray, fitObject, mustBe } from '../values/fit.ts';
import { fitInteger } from '../values/numbers.ts';
import { SCALARS } from './scalars.ts';
import { NONE, spans } from './spans.ts';
import { DELIMITED, FIXED32, FIXED64, fieldBytes, GROUP, readTag, stepOver, stepped, VARINT } from './wire.ts';

/** The member that holds the fields a schema lacks, as `[{"field": 7, "varint": 150}]`. No field can have this name. */
export const UNKNOWN = '$unknown';

const FIELD_NUMBERS = { min: 1n, max: 2n ** 29n - 1n };
const KINDS = [
  { name: 'varint', wire: VARINT, content: SCALARS.uint64 },
  { name: 'fixed64', wire: FIXED64, content: SCALARS.fixed64 },
  { name: 'delimited', wire: DELIMITED, content: SCALARS.string },
  { name: 'group', wire: GROUP, content: SCALARS.bytes },
  { name: 'fixed32', wire: FIXED32, content: SCALARS.fixed32 },
];

/** The slot lists whole fields, tags included. */
export function printUnknown(input: BinaryReader, slot: number, output: JsonOutput): void {
  let separator = '[';
  for (let link = spans.first(slot); link !== NONE; link = spans.next(link)) {
    spans.aim(input, link);
    const tag = readTag(input);
    const { name, content } = KINDS.find(({ wire }) => wire === (tag & 7))!;
    input.position = stepOver(input, tag);
    input.end = stepped.end;
    output.ascii(`${separator}{"field":${tag >>> 3},"${name}":`);
    content.read(input, output);
    output.ascii('}');
    input.checkRoom(output, 0);
    separator = ',';
  }
  output.ascii(']');
}

export function unknownBytes(value: JsonValue, path: string): Buffer[] {
  return fitArray(value, path).map((each, index) => {
    const eachPath = `${path}[${index}]`;
    const field = fitObject(each, eachPath);
    const kind = KINDS.find(({ name }) => field.has(name));
    if (!kind || field.size !== 2) throw mustBe('like {"field": 7, "varint": 150}', each, eachPath);
    const number = Number(fitInteger(field.get('field') ?? null, `${eachPath}.field`, FIELD_NUMBERS));
    return fieldBytes(number, kind.wire, kind.content.write(field.get(kind.name) ?? null, `${eachPath}.${kind.name}`));
  });
}
