import { descendants, type Typed } from '../../../shared/ksql/check/typed.ts';
import type { FieldTree, WantedField } from '../../serdes/json/fields.ts';
import { COLON, OPEN_ARRAY, OPEN_OBJECT } from '../../serdes/json/syntax.ts';
import { ByteSearch } from '../../serdes/search/byte-search.ts';
import { escapeFinder } from '../../serdes/search/escapes.ts';
import { nativeFinder } from '../../serdes/search/finders.ts';
import { Sampler } from '../../serdes/search/sampler.ts';
import { compile, type Evaluator } from '../compile.ts';
import type { Cursor } from './cursor.ts';
import type { RecordReader } from './record-reader.ts';
import type { Sifter } from './sifter.ts';

/** Looking for a shorter name takes as long as scanning the record. */
const SOUGHT_NAME = /^[\w .@$-]{4,64}$/;
const CASE_BIT = 0x20;
/** The other letters whose capitals are ASCII, and which can therefore spell a name that is not in backquotes. */
export const ASCII_IN_CAPITALS = 'ßıſﬀﬁﬂﬃﬄﬅﬆ';
const SELF_CONTAINED = new Set<Typed['kind']>(['constant', 'field', 'expect', 'apply', 'and', 'or', 'not', 'case']);

/**
 * The one field of the value that decides a condition. A function with no arguments, such as RANDOM(), has a say too.
 * `size` and `SIZE` have one id but are two fields here, since each prefers its own spelling in a record.
 */
function soleField(condition: Typed, fields: FieldTree): WantedField | undefined {
  const parts = [...descendants(condition)];
  const [field, ...others] = parts
    .filter((part) => part.kind === 'field')
    .map(({ place }) => (place.in === 'value' ? fields.want(place.path) : undefined));
  const isSteady = parts.every(({ kind, args }) => SELF_CONTAINED.has(kind) && (kind !== 'apply' || args.length > 0));
  return isSteady && others.every((other) => other === field) ? field : undefined;
}

/**
 * Finds a field by its name alone, at any depth, and tries its conditions on each value of that name. If all fail, it
 * does not matter which of them is the field, so the record's structure need not be followed.
 */
class FieldSifter implements Sifter {
  private readonly nameLength: number;
  private readonly names: Sampler;
  /** Finds what could spell the name in another way. */
  private readonly disguises: ByteSearch;
  private readonly tests: readonly Evaluator<Cursor>[];
  private readonly field: WantedField;
  /** The name may be found only in other objects than the field's, so a record without the field must fail too. */
  private rejectsMissing: boolean | undefined = undefined;

  constructor(field: WantedField, conditions: readonly Typed[], reader: RecordReader) {
    const name = field.path.at(-1)!.text.toUpperCase();
    const letters = [...ASCII_IN_CAPITALS].filter((letter) => name.includes(letter.toUpperCase()));
    this.nameLength = name.length + 2;
    this.names = new Sampler([Buffer.from(`"${name}"`)], CASE_BIT);
    this.disguises = new ByteSearch([
      escapeFinder([...name, ...name.toLowerCase(), ...letters]),
      ...letters.map((letter) => nativeFinder(Buffer.from(letter))),
    ]);
    this.field = field;
    const onFailure = (error: unknown): never => {
      throw error;
    };
    this.tests = conditions.map((each) => compile(each, { read: (part) => reader.read(part), onFailure }));
  }

  rulesOut(cursor: Cursor, start: number, end: number): boolean {
    const { bytes } = cursor.batch;
    const { scanner } = cursor;
    const { json } = scanner;
    const { names, nameLength } = this;
    if (this.rejectsMissing === undefined) {
      scanner.clear();
      this.rejectsMissing = this.rejects(cursor);
    }
    if (!this.rejectsMissing || this.disguises.nextFrom(bytes, start) < end) return false;
    json.open(bytes, end);
    for (let name = names.find(bytes, start, end); name < end; name = names.find(bytes, name + nameLength, end)) {
      const colon = json.skipSpace(name + nameLength);
      if (json.byteAt(colon) !== COLON) continue;
      const valueStart = json.skipSpace(colon + 1);
      const first = json.byteAt(valueStart);
      const valueEnd = first === OPEN_OBJECT || first === OPEN_ARRAY ? -1 : json.skipValue(valueStart, 0);
      if (valueEnd < 0 || json.sawInvalidText) return false;
      scanner.suppose(this.field, valueStart, valueEnd);
      if (!this.rejects(cursor)) return false;
    }
    return true;
  }

  private rejects(cursor: Cursor): boolean {
    const { tests } = this;
    try {
      for (let index = 0; index < tests.length; index++) if (tests[index]!(cursor) !== true) return true;
    } catch {
      // The query comes upon the same fault when it scans the record, and reports it then.
    }
    return false;
  }
}

/** One for each field that some conditions depend on alone. */
export function fieldSifters(conditions: readonly Typed[], reader: RecordReader): Sifter[] {
  const byField = new Map<WantedField, Typed[]>();
  for (const condition of conditions) {
    const field = soleField(condition, reader.fields);
    if (!field || !SOUGHT_NAME.test(field.path.at(-1)!.text)) continue;
    byField.set(field, [...(byField.get(field) ?? []), condition]);
  }
  return Array.from(byField, ([field, own]) => new FieldSifter(field, own, reader));
}
