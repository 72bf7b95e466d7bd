import type { SchemaReference, SchemaText, SchemaVersion } from '../../shared/decoding.ts';
import { RiffleError } from '../../shared/errors.ts';
import type { KafkaAccess } from '../../shared/kafka-settings.ts';
import { LIMITS, limitError } from '../../shared/limits.ts';
import { contextOf } from '../../shared/subjects.ts';
import { Endpoint } from './endpoint.ts';
import type { SchemaId } from './framing.ts';
import type { RegisteredSchema, Registry } from './registry.ts';
import { SharedLookups } from './shared-lookups.ts';

/** zod loads with the first request, as every command that reads Kafka loads this file. */
const replies = () => import('./replies.ts');

function subjectPath(subject: string): string {
  // No escape keeps these from changing the path.
  if (subject === '.' || subject === '..') {
    throw new RiffleError('UNKNOWN_SCHEMA', `A registry's URL cannot name the subject "${subject}".`);
  }
  return `/subjects/${encodeURIComponent(subject)}/versions`;
}

function inContextOf(subject: string | undefined): Record<string, string> {
  return subject === undefined ? {} : { subject };
}

/** A reference that names no context is in its parent's. */
function qualify(references: readonly SchemaReference[], parent: string | undefined): SchemaReference[] {
  const context = contextOf(parent ?? '');
  return references.map((reference) =>
    contextOf(reference.subject) ? reference : { ...reference, subject: context + reference.subject },
  );
}

class RegistryClient implements Registry {
  private readonly endpoint: Endpoint;
  private readonly schemas = new SharedLookups<SchemaText>();
  private readonly entries = new SharedLookups<SchemaVersion>();

  constructor(endpoint: Endpoint) {
    this.endpoint = endpoint;
  }

  get url(): string {
    return this.endpoint.url;
  }

  get heardAt(): number {
    return this.endpoint.heardAt;
  }

  get isAsked(): boolean {
    return this.endpoint.underWay > 0;
  }

  schema(id: SchemaId, subject: string | undefined, signal: AbortSignal): Promise<SchemaText> {
    return this.schemas.get(`${id} ${subject ?? ''}`, signal, (shared) => this.fetchSchema(id, subject, shared));
  }

  async subjects(signal: AbortSignal): Promise<readonly string[]> {
    return this.endpoint.get({ path: '/subjects', reply: (await replies()).subjects }, signal);
  }

  async versions(subject: string, signal: AbortSignal): Promise<readonly number[]> {
    const request = { path: subjectPath(subject), reply: (await replies()).versions, sought: `subject "${subject}"` };
    return (await this.endpoint.get(request, signal)).sort((a, b) => a - b);
  }

  async version(subject: string, version: number | 'latest', signal: AbortSignal): Promise<RegisteredSchema> {
    const { type, text, references, ...identity } = await this.fetchEntry(subject, version, {}, signal);
    return { ...identity, schema: { type, text, references: await this.resolve(references, signal) } };
  }

  entry(subject: string, version: number, signal: AbortSignal): Promise<SchemaVersion> {
    return this.entries.get(`${version} ${subject}`, signal, (shared) =>
      this.fetchEntry(subject, version, { deleted: 'true' }, shared),
    );
  }

  async subjectsOf(id: number, subject: string | undefined, signal: AbortSignal): Promise<readonly string[]> {
    const request = {
      path: `/schemas/ids/${id}/versions`,
      query: { ...inContextOf(subject), deleted: 'true' },
      reply: (await replies()).uses,
      sought: `schema with the id ${id}`,
      isRecent: true,
    };
    return (await this.endpoint.get(request, signal)).map((use) => use.subject);
  }

  private async fetchSchema(id: SchemaId, subject: string | undefined, signal: AbortSignal): Promise<SchemaText> {
    const request =
      typeof id === 'number'
        ? { path: `/schemas/ids/${id}`, query: inContextOf(subject), sought: `schema with the id ${id}` }
        : { path: `/schemas/guids/${encodeURIComponent(id)}`, sought: `schema with the GUID ${id}`, isRecent: true };
    const found = await this.endpoint.get({ ...request, reply: (await replies()).schema }, signal);
    const parent = found.subject ?? (found.references.length > 0 ? await this.ownerOf(id, subject, signal) : undefined);
    const references = await this.resolve(qualify(found.references, parent), signal);
    return { type: found.schemaType, text: found.schema, references };
  }

  /** Servers before 8.0 do not say in which context they found an id, and its references depend on that. */
  private async ownerOf(id: SchemaId, subject: string | undefined, signal: AbortSignal): Promise<string | undefined> {
    if (typeof id !== 'number' || subject === undefined || contextOf(subject)) return subject;
    try {
      return (await this.subjectsOf(id, subject, signal))[0];
    } catch (error) {
      // A server that lacks this call has no contexts either.
      if (error instanceof RiffleError && ['UNKNOWN_SCHEMA', 'FORBIDDEN'].includes(error.code)) return subject;
      throw error;
    }
  }

  private async fetchEntry(
    subject: string,
    version: number | 'latest',
    query: Record<string, string>,
    signal: AbortSignal,
  ): Promise<SchemaVersion> {
    const request = {
      path: `${subjectPath(subject)}/${version}`,
      query,
      reply: (await replies()).version,
      sought: version === 'latest' ? `subject "${subject}"` : `version ${version} of the subject "${subject}"`,
    };
    const { schema, schemaType, references, ...identity } = await this.endpoint.get(request, signal);
    const parent = contextOf(subject) ? subject : identity.subject;
    return { ...identity, type: schemaType, text: schema, references: qualify(references, parent) };
  }

  /** Each after what it needs. A name is taken once, which also ends a cycle. */
  private async resolve(direct: readonly SchemaReference[], signal: AbortSignal): Promise<SchemaText['references']> {
    const named = new Set<string>();
    const resolved: SchemaText['references'] = [];
    const visit = async (references: readonly SchemaReference[]): Promise<void> => {
      if (references.length > LIMITS.schemaReferences.max) throw limitError('schemaReferences', 'The schema');
      const siblings = await Promise.all(
        references.map(async ({ name, subject, version }) => ({
          ...(await this.entry(subject, version, signal)),
          name,
        })),
      );
      for (const { name, text, references: inner } of siblings) {
        if (named.has(name)) continue;
        if (named.add(name).size > LIMITS.schemaReferences.max) throw limitError('schemaReferences', 'The schema');
        await visit(inner);
        resolved.push({ name, text });
      }
    };
    await visit(direct);
    return resolved;
  }
}

/** Contacts nothing. A bad address fails the calls, so that a topic's bytes can still be read. */
export function openRegistry(access: KafkaAccess): Registry | undefined {
  return access.registry && new RegistryClient(new Endpoint(access.registry, access));
}
