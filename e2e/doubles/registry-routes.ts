import { z } from 'zod';
import { incompatibilities } from './compatibility.ts';
import {
  DEFAULT_CONTEXT,
  type NewSchema,
  qualified,
  Refusal,
  type SchemaStore,
  type StoredVersion,
  splitSubject,
} from './schema-store.ts';

const SCHEMAS_CAP = 1000;

const newSchema = z.object({
  schema: z.string(),
  schemaType: z.enum(['AVRO', 'PROTOBUF', 'JSON']).nullish(),
  references: z.array(z.object({ name: z.string(), subject: z.string(), version: z.number() })).nullish(),
});

function bodyAs<Body>(shape: z.ZodType<Body>, body: string): Body {
  try {
    return shape.parse(JSON.parse(body));
  } catch {
    throw new Refusal(400, 'The request body is malformed.');
  }
}

/** The REST API over a store. `answer` gives a reply's JSON, or throws a `Refusal`. */
export class RegistryRoutes {
  private readonly store: SchemaStore;
  private readonly major: 7 | 8;
  /** By subject, and under the empty name for the whole registry. */
  private readonly levels = new Map([['', 'BACKWARD']]);

  constructor(store: SchemaStore, major: 7 | 8) {
    this.store = store;
    this.major = major;
  }

  answer(method: string, url: URL, body: string): unknown {
    const { store } = this;
    const segments = url.pathname.split('/').filter(Boolean).map(decodeURIComponent);
    const base = segments[0] === 'contexts' && segments.length > 2 ? segments.splice(0, 2)[1] : undefined;
    const route = (pattern: string): string[] | undefined => {
      const [verb, ...parts] = pattern.split(/ ?\//).filter(Boolean);
      const fits = parts.length === segments.length && parts.every((part, at) => part === '*' || part === segments[at]);
      return verb === method && fits ? segments.filter((_, at) => parts[at] === '*') : undefined;
    };
    const query = url.searchParams;
    const flag = (name: string): boolean => query.get(name) === 'true';
    const deleted = flag('deleted');
    const inBase = (subject: string): string => qualified(subject, base);
    const hint = base === undefined ? (query.get('subject') ?? undefined) : `:${base}:${query.get('subject') ?? ''}`;
    const page = <Item>(items: Item[], cap = Infinity): Item[] => {
      const limit = Number(query.get('limit') ?? -1);
      return items.slice(Number(query.get('offset'))).slice(0, limit < 0 ? cap : Math.min(limit, cap));
    };
    const listed = (): StoredVersion[] => {
      const prefix = query.get('subjectPrefix') ?? (base === undefined ? undefined : '');
      if (prefix === undefined) return store.all(deleted);
      const { context, name } = splitSubject(prefix, base);
      return store
        .all(deleted)
        .filter((each) => each.context === context && splitSubject(each.subject).name.startsWith(name));
    };
    const posted = (): NewSchema => {
      const { schema, schemaType, references } = bodyAs(newSchema, body);
      return { schema, schemaType: schemaType ?? undefined, references: references ?? undefined };
    };

    const routes: Record<string, (first: string, second: string) => unknown> = {
      'GET /': () => ({}),
      'GET /contexts': () => [...new Set([DEFAULT_CONTEXT, ...store.all(true).map(({ context }) => context)])].sort(),
      'GET /schemas': () => page(listed(), SCHEMAS_CAP).map((stored) => this.whole(stored)),
      'GET /schemas/types': () => ['JSON', 'PROTOBUF', 'AVRO'],
      'GET /schemas/ids/*': (id) => this.byId(Number(id), hint),
      'GET /schemas/ids/*/versions': (id) =>
        store
          .withId(Number(id), hint)
          .filter((stored) => deleted || !stored.deleted)
          .map(({ subject, version }) => ({ subject, version })),
      ...(this.major === 8 && { 'GET /schemas/guids/*': (guid: string) => this.byGuid(guid) }),
      'GET /subjects': () => page([...new Set(listed().map(({ subject }) => subject))].sort()),
      'GET /subjects/*/versions': (subject) =>
        page(store.versions(inBase(subject), deleted).map(({ version }) => version)),
      'GET /subjects/*/versions/*': (subject, version) => this.whole(store.version(inBase(subject), version, deleted)),
      'POST /subjects/*': (subject) => this.lookUp(inBase(subject), posted()),
      'POST /subjects/*/versions': (subject) => this.register(inBase(subject), posted()),
      'POST /compatibility/subjects/*/versions/*': (subject, version) => {
        const messages = incompatibilities(store.version(inBase(subject), version, false), posted());
        return { is_compatible: messages.length === 0, ...(flag('verbose') && { messages }) };
      },
      'DELETE /subjects/*': (subject) => store.delete(inBase(subject), { permanent: flag('permanent') }),
      'DELETE /subjects/*/versions/*': (subject, version) =>
        store.delete(inBase(subject), { version, permanent: flag('permanent') })[0],
      'GET /config': () => this.level(''),
      'GET /config/*': (subject) => this.level(inBase(subject)),
      'PUT /config': () => this.setLevel('', body),
      'PUT /config/*': (subject) => this.setLevel(inBase(subject), body),
    };
    for (const [pattern, handle] of Object.entries(routes)) {
      const found = route(pattern);
      if (found) return handle(found[0] ?? '', found[1] ?? '');
    }
    throw new Refusal(404, 'HTTP 404 Not Found');
  }

  private text({ schema, schemaType, references, guid }: StoredVersion): object {
    return {
      ...(this.major === 8 && { guid }),
      ...((this.major === 8 || schemaType !== 'AVRO') && { schemaType }),
      ...(references.length > 0 && { references }),
      schema,
    };
  }

  private whole(stored: StoredVersion): object {
    return { subject: stored.subject, version: stored.version, id: stored.id, ...this.text(stored) };
  }

  private byId(id: number, subject: string | undefined): object | undefined {
    const uses = this.store.withId(id, subject);
    const name = splitSubject(subject ?? '').name;
    const named = uses.find((use) => splitSubject(use.subject).name === name);
    const stored = named ?? uses[0];
    const place = this.major === 8 && named && { subject: named.subject, version: named.version };
    return stored && { ...place, ...this.text(stored) };
  }

  private byGuid(guid: string): object {
    const stored = this.store.all(true).find((candidate) => candidate.guid === guid);
    if (!stored) throw new Refusal(40403, `Schema ${guid} not found`);
    return this.text(stored);
  }

  private lookUp(subject: string, schema: NewSchema): object {
    this.store.versions(subject, false);
    const stored = this.store.lookUp(subject, schema);
    if (!stored) throw new Refusal(40403, 'Schema not found');
    return this.whole(stored);
  }

  private register(subject: string, schema: NewSchema): object {
    const latest = this.store.all(false).findLast((stored) => stored.subject === subject);
    const isChecked =
      !this.store.lookUp(subject, schema) && (this.levels.get(subject) ?? this.levels.get('')) !== 'NONE';
    const [reason] = latest && isChecked ? incompatibilities(latest, schema) : [];
    if (reason)
      throw new Refusal(this.major === 8 ? 40901 : 409, `The schema is incompatible with an earlier one. ${reason}`);
    const stored = this.store.register(subject, schema);
    return this.major === 8 ? this.whole(stored) : { id: stored.id };
  }

  private level(subject: string): object {
    const compatibilityLevel = this.levels.get(subject);
    if (!compatibilityLevel) throw new Refusal(40408, `Subject '${subject}' has no compatibility level of its own`);
    return { compatibilityLevel };
  }

  private setLevel(subject: string, body: string): object {
    const config = bodyAs(z.object({ compatibility: z.string() }), body);
    this.levels.set(subject, config.compatibility);
    return config;
  }
}
