import { createHash } from 'node:crypto';
import type { SchemaReference, SchemaText } from '../../shared/decoding.ts';

export interface NewSchema {
  readonly schema: string;
  readonly schemaType?: SchemaText['type'];
  readonly references?: readonly SchemaReference[];
}

export interface StoredVersion extends Required<NewSchema> {
  /** Qualified, unless it is in the default context. */
  readonly subject: string;
  readonly context: string;
  readonly version: number;
  readonly id: number;
  readonly guid: string;
  deleted: boolean;
}

/** An error with the registry's code, whose first three digits are the HTTP status. */
export class Refusal extends Error {
  readonly code: number;

  constructor(code: number, message: string) {
    super(message);
    this.code = code;
  }
}

export const DEFAULT_CONTEXT = '.';

/** `:.staging:scans` is `scans` in `.staging`. A name that gives no context is in `fallback`. */
export function splitSubject(text: string, fallback = DEFAULT_CONTEXT): { context: string; name: string } {
  const [, context = fallback, name = text] = text.match(/^:(\.[^:]*):(.*)$/s) ?? [];
  return { context, name };
}

export function qualified(text: string, fallback?: string): string {
  const { context, name } = splitSubject(text, fallback);
  return context === DEFAULT_CONTEXT ? name : `:${context}:${name}`;
}

/** JSON is kept without its white space, as a registry keeps it, and with its numbers as they were written. */
function canonical({ schema, schemaType = 'AVRO', references = [] }: NewSchema): Required<NewSchema> {
  try {
    if (schemaType !== 'PROTOBUF') JSON.parse(schema);
    else if (!/\b(message|enum)\s/.test(schema)) throw new Error('It declares nothing');
  } catch (error) {
    throw new Refusal(42201, `Invalid schema: ${(error as Error).message}`);
  }
  const text = schemaType === 'PROTOBUF' ? schema : schema.replace(/("(?:[^"\\]|\\.)*")|\s+/g, '$1');
  return {
    schema: text,
    schemaType,
    references: references.map(({ name, subject, version }) => ({ name, subject, version })),
  };
}

function guidOf(schema: Required<NewSchema>): string {
  const digest = createHash('md5').update(JSON.stringify(schema)).digest('hex');
  return digest.replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

/** What the registry's double remembers. */
export class SchemaStore {
  private readonly subjects = new Map<string, StoredVersion[]>();
  /** By context and GUID. */
  private readonly ids = new Map<string, number>();
  private readonly nextIds = new Map<string, number>();
  private readonly firstId: number;

  constructor(firstId: number) {
    this.firstId = firstId;
  }

  all(deleted: boolean): StoredVersion[] {
    return [...this.subjects.values()].flat().filter((version) => deleted || !version.deleted);
  }

  versions(subject: string, deleted: boolean): StoredVersion[] {
    const versions = this.subjects.get(subject)?.filter((version) => deleted || !version.deleted) ?? [];
    if (versions.length === 0) throw new Refusal(40401, `Subject '${subject}' not found.`);
    return versions;
  }

  version(subject: string, wanted: string, deleted: boolean): StoredVersion {
    const isLatest = wanted === 'latest' || wanted === '-1';
    if (!isLatest && !/^[1-9]\d*$/.test(wanted)) throw new Refusal(42202, `'${wanted}' is not a valid version id.`);
    const found = this.versions(subject, deleted).findLast(({ version }) => isLatest || version === Number(wanted));
    if (!found) throw new Refusal(40402, `Version ${wanted} not found.`);
    return found;
  }

  /** The versions that have the id, in the context that the subject leads to. Soft deletion does not hide an id. */
  withId(id: number, subject = ''): StoredVersion[] {
    const uses = this.all(true).filter((version) => version.id === id);
    const { context, name } = splitSubject(subject, '');
    const named = uses.filter((use) => splitSubject(use.subject).name === name).map((use) => use.context);
    const chosen = context || (named.includes(DEFAULT_CONTEXT) ? undefined : named[0]) || DEFAULT_CONTEXT;
    const found = uses.filter((use) => use.context === chosen);
    if (found.length === 0) throw new Refusal(40403, `Schema ${id} not found`);
    return found;
  }

  lookUp(subject: string, schema: NewSchema): StoredVersion | undefined {
    const guid = guidOf(canonical(schema));
    return this.subjects.get(subject)?.find((version) => version.guid === guid && !version.deleted);
  }

  /** A schema that the context already has keeps its id, under any subject. */
  register(subject: string, schema: NewSchema, importedId?: number): StoredVersion {
    const known = this.lookUp(subject, schema);
    if (known) return known;
    const { context } = splitSubject(subject);
    const kept = canonical(schema);
    for (const reference of kept.references) {
      const versions = this.subjects.get(qualified(reference.subject, context));
      if (versions?.some(({ version }) => version === reference.version)) continue;
      throw new Refusal(42201, `Invalid schema: no version ${reference.version} of the subject ${reference.subject}`);
    }
    const guid = guidOf(kept);
    const nextId = this.nextIds.get(context) ?? this.firstId;
    const id = importedId ?? this.ids.get(context + guid) ?? nextId;
    this.ids.set(context + guid, id);
    this.nextIds.set(context, Math.max(nextId, id + 1));
    const versions = this.subjects.get(subject) ?? [];
    const stored = {
      ...kept,
      subject,
      context,
      id,
      guid,
      version: (versions.at(-1)?.version ?? 0) + 1,
      deleted: false,
    };
    this.subjects.set(subject, [...versions, stored]);
    return stored;
  }

  /** Deletes one version, or all of them, and gives their numbers. Only what is soft-deleted can go for good. */
  delete(subject: string, { version, permanent }: { version?: string; permanent?: boolean }): number[] {
    const doomed = version === undefined ? this.versions(subject, true) : [this.version(subject, version, true)];
    const [already, notYet] = version === undefined ? [40404, 40405] : [40406, 40407];
    const live = doomed.filter(({ deleted }) => !deleted);
    if (permanent && live.length > 0) throw new Refusal(notYet, `Subject '${subject}' was not soft-deleted first.`);
    if (!permanent && live.length === 0) throw new Refusal(already, `Subject '${subject}' was already soft-deleted.`);
    for (const stored of live) stored.deleted = true;
    const others = this.versions(subject, true).filter((stored) => !doomed.includes(stored));
    if (permanent) this.subjects.set(subject, others);
    return (permanent ? doomed : live).map((stored) => stored.version);
  }
}
