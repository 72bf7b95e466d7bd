import { RiffleError } from '../../../shared/errors.ts';
import { BinaryReader } from '../binary/reader.ts';
import { zigzagBytes } from '../binary/write.ts';
import { JsonOutput } from '../json/output.ts';
import { MINUS, NINE, ZERO } from '../json/syntax.ts';
import { type JsonValue, parseValue, printJson } from '../json/tree.ts';
import { Undecodable } from '../undecodable.ts';
import { misfit, mustBe } from '../values/fit.ts';
import { OUTLINES, type Outline } from '../values/outline.ts';
import { EarlierReader } from './earlier.ts';
import type { AvroPart, Read } from './part.ts';
import { readInt } from './scalars.ts';

/** Of branches that hold a value equally well, these come last: any text is a string, and much of it is base64. */
const LAST_RESORTS = ['map', 'float', 'string', 'bytes'];

interface Written {
  readonly branch: AvroPart;
  readonly bytes: Buffer;
}

function unionOutline(branches: readonly AvroPart[]): Outline {
  const others = branches.filter(({ name }) => name !== 'null');
  const first: Outline = others[0] ?? OUTLINES.null;
  const example = first.example ?? (others.length < branches.length ? 'null' : undefined);
  if (others.length <= 1) return { type: first.type, example, size: first.size };
  return { type: OUTLINES.json.type, example, size: first.size };
}

/** Beside an integer branch, a whole double needs its point to be written back as a double. */
function withPoint(read: Read): Read {
  return (input, output) => {
    const start = output.length;
    read(input, output);
    const printed = output.bytes.subarray(start, output.length);
    if (printed.every((byte) => byte === MINUS || (byte >= ZERO && byte <= NINE))) output.ascii('.0');
  };
}

/** Whether the two are the same but for the order of members, or with `loosely`, for how scalars are spelt. */
function isSame(left: JsonValue, right: JsonValue | undefined, loosely: boolean): boolean {
  if (left instanceof Map) {
    if (!(right instanceof Map) || left.size !== right.size) return false;
    return [...left].every(([name, member]) => isSame(member, right.get(name), loosely));
  }
  return right !== undefined && (loosely || printJson(left) === printJson(right));
}

function attempt(write: () => Buffer): Buffer | RiffleError {
  try {
    return write();
  } catch (error) {
    if (error instanceof RiffleError) return error;
    throw error;
  }
}

class UnionWriter {
  private readonly branches: readonly AvroPart[];
  private readonly read: Read;
  /** Trying each branch of each nested union afresh would take exponential time. */
  private readonly outcomes = new WeakMap<object, Buffer | RiffleError>();

  constructor(branches: readonly AvroPart[], read: Read) {
    this.branches = branches;
    this.read = read;
  }

  write(value: JsonValue, path: string, isDefault: boolean, earlier?: Buffer): Buffer {
    const kept = earlier && attempt(() => this.keepBranch(value, path, earlier));
    if (kept && !(kept instanceof RiffleError)) return kept;
    if (typeof value !== 'object' || value === null) return this.choose(value, path, isDefault);
    const outcome = this.outcomes.get(value) ?? attempt(() => this.choose(value, path, isDefault));
    this.outcomes.set(value, outcome);
    if (outcome instanceof RiffleError) throw outcome;
    return outcome;
  }

  private keepBranch(value: JsonValue, path: string, earlier: Buffer): Buffer {
    const { input } = new EarlierReader(earlier);
    const branch = this.branches[readInt(input)]!;
    return this.writeAs(branch, value, path, false, earlier.subarray(input.position));
  }

  private writeAs(branch: AvroPart, value: JsonValue, path: string, isDefault: boolean, earlier?: Buffer): Buffer {
    return Buffer.concat([zigzagBytes(this.branches.indexOf(branch)), branch.write(value, path, isDefault, earlier)]);
  }

  private choose(value: JsonValue, path: string, isDefault: boolean): Buffer {
    const [wrapper, wrapped = null] = (value instanceof Map && value.size === 1 && [...value][0]) || [];
    const named = isDefault ? undefined : this.branches.find(({ name }) => name === wrapper);
    const fits: Written[] = [];
    const errors: RiffleError[] = [];
    for (const branch of this.branches) {
      if ((branch.name === 'null') !== (value === null)) continue;
      const bytes = attempt(() => this.writeAs(branch, value, path, isDefault));
      if (bytes instanceof RiffleError) errors.push(bytes);
      else fits.push({ branch, bytes });
    }
    if (fits.length > 0) return (fits.length === 1 || isDefault ? fits[0]! : this.best(fits, value, path)).bytes;
    if (named) return this.writeAs(named, wrapped, path, false);
    if (errors.length === 1) throw errors[0];
    const names = this.branches.map(({ name }) => name).join(', ');
    const reasons = errors.slice(0, 3).map(({ message }) => message);
    throw mustBe(`one of ${names}`, value, path, reasons.join(' ') || undefined);
  }

  /** The branch from which the value would be read back as it was written. */
  private best(fits: readonly Written[], value: JsonValue, path: string): Written {
    const readBack = fits.map(({ bytes }) => this.readBack(bytes));
    const [exact = [], alike = []] = [false, true].map((loosely) =>
      fits.filter((_, index) => isSame(value, readBack[index], loosely)),
    );
    const equals = exact.length > 0 ? exact : alike.length > 0 ? alike : fits;
    const records = equals.filter(({ branch }) => branch.isRecord).map(({ branch }) => branch.name);
    if (records.length > 1)
      throw misfit(path, `fits ${records.join(' and ')} alike`, `Name one around it, as in {"${records[0]}": {…}}.`);
    const rank = ({ branch }: Written): number => LAST_RESORTS.indexOf(branch.name);
    return equals.reduce((best, each) => (rank(each) < rank(best) ? each : best));
  }

  private readBack(bytes: Buffer): JsonValue | undefined {
    const [input, output] = [new BinaryReader(), new JsonOutput(256)];
    input.open(bytes, 0, bytes.length, output);
    try {
      this.read(input, output);
    } catch (error) {
      if (error instanceof Undecodable) return undefined;
      throw error;
    }
    return parseValue(output.bytes.toString('utf8', 0, output.length));
  }
}

export function unionPart(branches: readonly AvroPart[]): AvroPart {
  const hasInteger = branches.some(({ name }) => name === 'int' || name === 'long');
  const reads = branches.map(({ type, read }) => (hasInteger && type.kind === 'DOUBLE' ? withPoint(read) : read));
  const read: Read = (input, output) => {
    const index = readInt(input);
    const readBranch = reads[index];
    if (!readBranch) throw new Undecodable(`A union of ${reads.length} types has no branch ${index}.`);
    readBranch(input, output);
  };
  const writer = new UnionWriter(branches, read);
  return { ...unionOutline(branches), name: 'union', read, write: writer.write.bind(writer) };
}
