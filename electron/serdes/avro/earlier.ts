import { BinaryReader } from '../binary/reader.ts';
import { JsonOutput } from '../json/output.ts';
import { type JsonValue, parseValue, printJson } from '../json/tree.ts';
import type { AvroPart, Earlier, Read } from './part.ts';

/** Takes apart the bytes that are being edited. Throws `Undecodable`. */
export class EarlierReader {
  readonly input = new BinaryReader();
  readonly output = new JsonOutput(256);
  private readonly bytes: Buffer;

  constructor(bytes: Buffer) {
    this.bytes = bytes;
    this.input.open(bytes, 0, bytes.length, this.output);
  }

  take(read: Read): Earlier {
    const { input, output } = this;
    const [start, printed] = [input.position, output.length];
    read(input, output);
    const value = parseValue(output.bytes.toString('utf8', printed, output.length));
    return { bytes: this.bytes.subarray(start, input.position), json: printJson(value) };
  }
}

/** JSON does not show which branch of a union a value has, so whatever is unchanged keeps its bytes. */
export function writeOver(part: AvroPart, value: JsonValue, path: string, earlier: Earlier | undefined): Buffer {
  return earlier?.json === printJson(value) ? earlier.bytes : part.write(value, path, false, earlier?.bytes);
}

/** What each item was before the edit. Items may have been added, removed or moved, and one in doubt has no past. */
export function matchItems(items: readonly JsonValue[], earlier: readonly Earlier[]): (Earlier | undefined)[] {
  const byJson = new Map<string, Earlier | undefined>();
  for (const each of earlier) {
    const isPlain = !byJson.has(each.json) || byJson.get(each.json)?.bytes.equals(each.bytes);
    byJson.set(each.json, isPlain ? each : undefined);
  }
  const printed = items.map((item) => printJson(item));
  const sameLength = items.length === earlier.length;
  const moved = printed.some((json, index) => json !== earlier[index]?.json && byJson.has(json));
  return printed.map((json, index) => {
    const inPlace = sameLength && (!moved || earlier[index]?.json === json);
    return inPlace ? earlier[index] : byJson.get(json);
  });
}
