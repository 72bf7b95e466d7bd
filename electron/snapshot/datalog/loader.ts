import { LIMITS, limitError } from '../../../shared/limits.ts';
import { fromBigInt } from '../../../shared/values/exact.ts';
import { JsonSyntax, OPEN_ARRAY, OPEN_OBJECT } from '../../serdes/json/syntax.ts';
import { type Child, childrenOf, readCell } from '../../serdes/json/tokens.ts';
import { ABSENT, type RecordBatch } from '../../sources/record-batch.ts';
import type { FactBlock } from './facts.ts';
import type { Query } from './query.ts';
import { fromExact, type JsonDatum } from './values.ts';
import { RECORD_PARTS, RECORD_PREFIX, type RecordPart } from './vocabulary.ts';

const NAMES_KEPT = 10_000;
/** The text is held on two threads, in up to two bytes a character. */
const MAX_CHARACTERS = LIMITS.datalogMemory.max / 8;
const TO_SQL =
  'Use SQL, which has no such limit. Or narrow the snapshot, name its topic, or name only the attributes that you need.';

export function tooManyFacts(): ReturnType<typeof limitError> {
  return limitError('datalogFacts', 'What the query would load', { hint: TO_SQL });
}

/** Makes facts of records, for the attributes that a query can see. */
export class Loader {
  /** The fields that were met, by a query that sees them all. */
  readonly fields = new Map<string, number>();
  /** The indexes of the named attributes that some record has. */
  readonly found = new Set<number>();
  /** Names to suggest in place of the others. */
  readonly met = new Set<string>();
  /** How many facts even a record with no fields gives. Each counts as at least one. */
  readonly leastFacts: number;
  records = 0;
  private readonly query: Query;
  private readonly json = new JsonSyntax();
  private readonly paths: readonly { index: number; name: string }[];
  private readonly parts: readonly { part: RecordPart; name: string; index: number }[];
  private block: FactBlock = { sizes: [], attributes: [], values: [] };
  /** The last record that had each of `fields`. */
  private readonly lastRecords: number[] = [];
  private facts = 0;
  private characters = 0;

  constructor(query: Query) {
    this.query = query;
    this.paths = query.attributes.filter(({ name }) => !name.startsWith(RECORD_PREFIX));
    this.parts = RECORD_PARTS.map((part) => {
      const name = RECORD_PREFIX + part;
      return { part, name, index: query.attributes.findIndex((attribute) => attribute.name === name) };
    }).filter(({ index }) => index >= 0 || query.seesAll);
    this.leastFacts = Math.max(1, this.parts.filter(({ part }) => /topic|partition|offset/.test(part)).length);
  }

  load(topic: string, batch: RecordBatch, indexes: readonly number[]): FactBlock {
    const block: FactBlock = { sizes: [], attributes: [], values: [] };
    this.block = block;
    for (const index of indexes) {
      const before = block.values.length;
      const fields = this.fieldsOf(batch, index);
      if (fields) this.loadFields(fields);
      for (const { part, name, index: attribute } of this.parts) {
        const value =
          part === 'topic' ? topic : part === 'value' && fields ? undefined : this.partOf(part, batch, index);
        if (value === undefined) continue;
        if (attribute >= 0) this.add(attribute, value);
        if (this.query.seesAll) this.addField(name, value);
      }
      const size = block.values.length - before;
      block.sizes.push(size);
      this.records++;
      this.facts += Math.max(1, size);
      if (this.facts > LIMITS.datalogFacts.max) throw tooManyFacts();
      if (this.characters > MAX_CHARACTERS)
        throw limitError('datalogMemory', 'What the query would load', { hint: TO_SQL });
    }
    return block;
  }

  /** Nothing unless the value is an object. */
  private fieldsOf(batch: RecordBatch, index: number): Child[] | undefined {
    if (batch.valueLength(index) === ABSENT) return undefined;
    const { json } = this;
    json.open(batch.bytes, batch.valueStart(index) + batch.valueLength(index));
    const start = json.skipSpace(batch.valueStart(index));
    if (json.byteAt(start) !== OPEN_OBJECT) return undefined;
    return this.query.seesAll || this.paths.length > 0 ? childrenOf(json, start) : [];
  }

  private loadFields(fields: readonly Child[]): void {
    for (const { index, name } of this.paths) this.follow(fields, name, 0, index);
    if (!this.query.seesAll) return;
    for (const { name, start, end } of fields) this.addField(name, readCell(this.json, start, end) as JsonDatum);
  }

  /** Adds the values at `path`, of which `from` characters have been followed. Its own spelling wins over another case. */
  private follow(members: readonly Child[], path: string, from: number, attribute: number): void {
    const rest = path.slice(from);
    const fits = ({ name }: Child): boolean => name.length === rest.length || rest[name.length] === '.';
    const member =
      members.findLast(({ name }) => name === rest) ??
      members.findLast((each) => fits(each) && rest.startsWith(each.name)) ??
      members.findLast((each) => fits(each) && rest.toUpperCase().startsWith(each.name.toUpperCase()));
    if (member) this.enter(member, path, from + member.name.length, attribute);
    if (this.found.has(attribute) || this.met.size >= NAMES_KEPT) return;
    for (const { name } of members) this.met.add(path.slice(0, from) + name);
  }

  private enter({ start, end }: Child, path: string, at: number, attribute: number): void {
    const { json } = this;
    if (at === path.length) this.add(attribute, readCell(json, start, end) as JsonDatum);
    else if (json.byteAt(start) === OPEN_OBJECT) this.follow(childrenOf(json, start), path, at + 1, attribute);
    else if (json.byteAt(start) !== OPEN_ARRAY) return;
    else if (`${path}.`.startsWith('.*.', at))
      for (const element of childrenOf(json, start)) this.enter(element, path, at + 2, attribute);
    else if (this.met.size < NAMES_KEPT) this.met.add(`${path.slice(0, at)}.*${path.slice(at)}`);
  }

  private partOf(part: Exclude<RecordPart, 'topic'>, batch: RecordBatch, index: number): JsonDatum | undefined {
    switch (part) {
      case 'partition':
        return batch.partition;
      case 'offset':
        return fromExact(fromBigInt(batch.offset(index))) as JsonDatum;
      case 'timestamp':
        return batch.timestamp(index) === ABSENT ? undefined : batch.timestamp(index);
      case 'key':
        return this.read(batch.bytes, batch.keyStart(index), batch.keyLength(index));
      case 'value':
        return this.read(batch.bytes, batch.valueStart(index), batch.valueLength(index));
      case 'tombstone':
        return batch.valueLength(index) === ABSENT || undefined;
    }
  }

  private read(bytes: Buffer, from: number, length: number): JsonDatum | undefined {
    if (length === ABSENT) return undefined;
    const { json } = this;
    json.open(bytes, from + length);
    const start = json.skipSpace(from);
    return readCell(json, start, json.skipValue(start, 0)) as JsonDatum;
  }

  /** Of two with one name, the last counts. */
  private addField(name: string, value: JsonDatum): void {
    const field = this.fields.get(name) ?? this.fields.size;
    if (field === this.fields.size) this.fields.set(name, field);
    const { attributes, values } = this.block;
    if (this.lastRecords[field] === this.records) values[attributes.lastIndexOf(~field)] = value;
    else this.add(~field, value);
    this.lastRecords[field] = this.records;
  }

  private add(attribute: number, value: JsonDatum): void {
    if (attribute >= 0) this.found.add(attribute);
    this.characters +=
      typeof value === 'string' ? value.length : typeof value === 'object' ? (value?.text.length ?? 0) : 0;
    this.block.attributes.push(attribute);
    this.block.values.push(value);
  }
}
