import type { SchemaText } from '../../shared/decoding.ts';
import { type ErrorCode, toErrorInfo } from '../../shared/errors.ts';
import type { SchemaId } from '../registry/framing.ts';
import type { Registry } from '../registry/registry.ts';
import { MISS_MILLIS } from '../registry/shared-lookups.ts';
import { JsonOutput } from '../serdes/json/output.ts';
import { Undecodable } from '../serdes/undecodable.ts';
import { attempt } from './base-decoder.ts';
import { type Outage, RETRY_MILLIS, Unanswered } from './outage.ts';
import type { Payload } from './payloads.ts';
import { SchemaReader } from './schema-reader.ts';

const LOOKUPS_AT_ONCE = 8;
const DOUBTS_PER_DOUBLING = 4;
const MAX_SIGHTINGS = 10_000;

const MISS_CODES: readonly ErrorCode[] = ['UNKNOWN_SCHEMA', 'FORBIDDEN', 'LIMIT'];

export const NO_REGISTRY = new Undecodable('It is framed for a Schema Registry, and this connection has none set.');
const NOT_LOOKED_UP = new Undecodable('Its schema id was not looked up, as many others in this topic led nowhere.');

export interface SchemaContext {
  readonly registry?: Registry;
  /** The topic's own subject for this side, by which the registry picks a context. */
  readonly subject: string;
  readonly outage: Outage;
  readonly signal: AbortSignal;
}

interface Failure {
  readonly fault: Undecodable;
  /** When to ask again. */
  readonly until: number;
}

function compile(schema: SchemaText, id: SchemaId): Promise<SchemaReader | Failure> {
  return SchemaReader.compile(schema).catch((error: unknown) => ({
    fault: new Undecodable(`Schema ${id} cannot be used. ${toErrorInfo(error).message}`),
    until: Infinity,
  }));
}

function failureOf(error: unknown): Failure {
  const { code, message } = toErrorInfo(error);
  if (code === 'REGISTRY') return { fault: new Unanswered(message), until: performance.now() + RETRY_MILLIS };
  if (MISS_CODES.includes(code)) return { fault: new Undecodable(message), until: performance.now() + MISS_MILLIS };
  throw error;
}

/** The schemas that a topic's keys, or its values, name. */
export class TopicSchemas {
  private readonly registry: Registry | undefined;
  readonly subject: string;
  private readonly outage: Outage;
  private readonly signal: AbortSignal;
  private readonly freeDoubts: number;
  private readonly readers = new Map<SchemaId, SchemaReader>();
  private readonly failures = new Map<SchemaId, Failure>();
  private readonly sightings = new Map<SchemaId, number>();
  /** Ids that were looked up in vain: unknown, or naming a schema that their payload does not fit. */
  private readonly doubted = new Set<SchemaId>();
  private wanted = new Map<SchemaId, Payload>();

  constructor(context: SchemaContext, freeDoubts: number) {
    this.registry = context.registry;
    this.subject = context.subject;
    this.outage = context.outage;
    this.signal = context.signal;
    this.freeDoubts = freeDoubts;
  }

  find(id: SchemaId): SchemaReader | Undecodable {
    return this.readers.get(id) ?? this.faultOf(id);
  }

  /** Whether the payload's id is of a known schema that accounts for its every byte. */
  fits(payload: Payload): boolean {
    const id = payload.schemaId;
    const reader = id === undefined ? undefined : this.readers.get(id);
    if (id === undefined || !reader) return false;
    const output = new JsonOutput(payload.length);
    return !(attempt(output, () => reader.write(payload, id, output)) instanceof Undecodable);
  }

  /** Notes that a payload names this id, for the next `fetch`. */
  want(id: SchemaId, payload: Payload): void {
    if (!this.registry || this.readers.has(id) || this.wanted.has(id)) return;
    if (this.sightings.size >= MAX_SIGHTINGS) this.sightings.clear();
    const count = (this.sightings.get(id) ?? 0) + 1;
    this.sightings.set(id, count);
    if (this.outage.mayAsk && this.deservesLookup(id) && !this.isBackingOff(id)) this.wanted.set(id, payload.copy());
  }

  /** Looks up what is wanted. Gives no promise when there is nothing to wait for. */
  fetch(): Promise<void> | undefined {
    const { registry, wanted } = this;
    if (!registry || wanted.size === 0) return undefined;
    this.wanted = new Map();
    return this.outage.ask(registry, async () => {
      const queue = wanted.entries();
      const work = async (): Promise<void> => {
        for (let next = queue.next(); !next.done; next = queue.next()) {
          const [id, example] = next.value;
          if (this.deservesLookup(id)) await this.lookUp(registry, id, example);
        }
      };
      await Promise.all(Array.from({ length: LOOKUPS_AT_ONCE }, work));
    });
  }

  fetchFor(payloads: readonly Payload[]): Promise<void> | undefined {
    for (const payload of payloads) {
      const id = payload.schemaId;
      if (id !== undefined) this.want(id, payload);
    }
    return this.fetch();
  }

  /** The subjects that have the id, or none if the registry will not say. */
  async subjectsOf(id: number): Promise<readonly string[]> {
    const { registry } = this;
    let subjects: readonly string[] = [];
    if (!registry) return subjects;
    await this.outage.ask(registry, async () => {
      subjects = await registry.subjectsOf(id, this.subject, this.signal).catch(() => []);
    });
    return subjects;
  }

  private faultOf(id: SchemaId): Undecodable {
    if (!this.registry) return NO_REGISTRY;
    const { isOn, fault } = this.outage;
    return this.failures.get(id)?.fault ?? (isOn || this.deservesLookup(id) ? fault : undefined) ?? NOT_LOOKED_UP;
  }

  private isBackingOff(id: SchemaId): boolean {
    const failure = this.failures.get(id);
    return failure !== undefined && performance.now() < failure.until;
  }

  /**
   * Any bytes that begin with 0 show an id. As lookups come to nothing, a new id must be met ever more often to earn
   * one, so requests grow with the logarithm of the records, and a schema that is in real use is still found.
   */
  private deservesLookup(id: SchemaId): boolean {
    const excess = this.doubted.size - this.freeDoubts;
    return excess < 0 || this.doubted.has(id) || (this.sightings.get(id) ?? 0) > 2 ** (excess / DOUBTS_PER_DOUBLING);
  }

  /** Throws what is the matter with the whole registry. */
  private async lookUp(registry: Registry, id: SchemaId, example: Payload): Promise<void> {
    const found = await registry.schema(id, this.subject, this.signal).then((schema) => compile(schema, id), failureOf);
    if (found instanceof SchemaReader) {
      this.readers.set(id, found);
      this.failures.delete(id);
    } else this.failures.set(id, found);
    if (this.fits(example)) this.doubted.delete(id);
    else this.doubted.add(id);
  }
}
