import { unlessRefused } from '../../shared/errors.ts';
import {
  type CreateAs,
  type CreateSource,
  canonicalName,
  type Identifier,
  type Select,
  type Statement,
} from '../../shared/ksql/ast.ts';
import type { Catalog, Declaration } from '../../shared/ksql/check/catalog.ts';
import { formatFault } from '../../shared/ksql/check/formats.ts';
import { checkSelect, type SelectPlan } from '../../shared/ksql/check/select.ts';
import { topicOf } from '../../shared/ksql/check/sinks.ts';
import { build, NOWHERE } from '../../shared/ksql/nodes.ts';
import type { ServerSource } from '../../shared/ksqldb.ts';
import { counted } from '../../shared/wording.ts';
import { adaptProjection } from './adapt-projection.ts';
import { adaptSelect } from './adapt-select.ts';
import type { Adapting } from './adapting.ts';
import { formatOf, property, settingOf, sourceNameFor, unreserved } from './names.ts';
import { Notes } from './notes.ts';
import type { TopicProfile } from './profile.ts';
import { declarationOf, isMadeBy, misfit, type Needs } from './reuse.ts';
import { serverCatalog, withoutSchemas } from './server-check.ts';
import { type ComputedTime, declareForServer, timeProperties } from './source-declaration.ts';
import { type PlannedQuery, readingOf, usageOf } from './usage.ts';

const TIME_COLUMN = 'RIFFLE_TIME';

/** What a server has now. */
export interface ServerState {
  readonly sources: readonly ServerSource[];
  readonly topics: readonly string[];
}

export interface Groundwork {
  readonly local: Catalog;
  /** The query, and all that it rests on. */
  readonly queries: readonly PlannedQuery[];
  /** By the name that the script gives each topic. */
  readonly profiles: ReadonlyMap<string, TopicProfile>;
  readonly server: ServerState;
  readonly graceMs: number;
  /** The name that the result is to have, which nothing else may take. */
  readonly reserved?: string;
}

/** Collects a server's statements, each after all that it reads. Nothing that the server has is ever replaced. */
export class ScriptBuilder implements Adapting {
  readonly statements: Statement[] = [];
  /** The server's own sources that the statements read. */
  readonly reused: Declaration[] = [];
  readonly notes = new Notes();
  readonly remote = serverCatalog();
  readonly local: Catalog;
  usesGrace = false;
  private readonly ground: Groundwork;
  private readonly names = new Map<string, Identifier>();

  constructor(ground: Groundwork) {
    this.ground = ground;
    this.local = ground.local;
  }

  readonly graceMs = (): number => {
    this.usesGrace = true;
    return this.ground.graceMs;
  };

  readonly sampled: Adapting['sampled'] = (shape) =>
    [...this.ground.profiles.values()].flatMap(({ value }) => value.scalarsAt(shape));

  nameOf(name: Identifier): Identifier {
    const known = this.names.get(canonicalName(name));
    if (known) return known;
    const written = this.local.declarationOf(name);
    const writers = this.local.writersOf(name);
    const inserts = written?.kind === 'createAs' ? writers.filter((writer) => writer.kind === 'insertSelect') : [];
    let remote: Identifier;
    if (written?.kind === 'createAs')
      remote = this.derive(this.persistent(written, this.local.query(written).plan), inserts.length === 0);
    else if (written && writers.length > 0) remote = this.overDerived(written);
    else remote = this.source(name, written);
    this.names.set(canonicalName(name), remote);
    for (const insert of inserts)
      this.add({ ...insert, target: remote, query: this.query(this.local.query(insert).plan, true) });
    return remote;
  }

  /** Where a server would refuse the query, it goes in as far as it was adapted, and the final check says why. */
  query(plan: SelectPlan, persistent: boolean): Select {
    const select = adaptSelect(plan, persistent, this);
    return unlessRefused(() => adaptProjection(select, plan, persistent, this)) ?? select;
  }

  persistent(written: Pick<CreateAs, 'name' | 'properties'>, plan: SelectPlan): CreateAs {
    const query = this.query(plan, true);
    const checked = unlessRefused(() => checkSelect(query, this.remote, { persistent: true }));
    const inherited = checked?.sources[0]?.definition.keyFormat;
    const keys = checked?.key.map(({ name, expression: { type } }) => ({ name, type })) ?? [];
    const needsJson =
      inherited && keys.length > 0 && !formatOf(written.properties, 'KEY') && formatFault(inherited, keys);
    const properties = [...written.properties, ...(needsJson ? [property('KEY_FORMAT', 'JSON')] : [])];
    const topic = settingOf(properties, 'KAFKA_TOPIC');
    if (topic && this.ground.server.topics.includes(topic))
      this.notes.add(
        'warning',
        `The server will write to the topic ${topic}, which exists. Here, nothing was written to it.`,
      );
    return {
      kind: 'createAs',
      what: plan.kind,
      name: unreserved(written.name),
      orReplace: false,
      ifNotExists: false,
      properties,
      query,
      span: NOWHERE,
    };
  }

  add(statement: Statement): void {
    this.statements.push(statement);
    if ('properties' in statement) this.remote.assume(withoutSchemas(statement));
  }

  private source(name: Identifier, written: CreateSource | undefined): Identifier {
    const { queries, profiles, server } = this.ground;
    const { definition, needs } = readingOf(canonicalName(name), queries);
    const profile = profiles.get(definition.topic.text) as TopicProfile;
    const facts = { definition, written, profile, usage: usageOf(queries), readsKey: needs.key };
    const { statement, time, doubts } = declareForServer(facts, this.local, this.notes);
    const own = written ? canonicalName(name) : sourceNameFor(profile.topic);
    const before = this.statements.length;
    const remote = this.declare({ ...statement, name: build.exactName(time ? `${own}_RAW` : own) }, needs);
    if (this.statements.length > before) {
      const sampled = `The columns of ${profile.topic} come from ${counted(profile.count, 'record')}.`;
      if (definition.open)
        this.notes.add(
          'differs',
          `${sampled} A server ignores any other field, and drops or cuts a value that does not fit its type.`,
        );
      for (const doubt of doubts) this.notes.add('warning', doubt);
      if (!server.topics.includes(profile.topic))
        this.notes.add(
          'warning',
          `The server lists no topic ${profile.topic}, and refuses to declare one that is not there.`,
        );
    }
    return time ? this.timed(own, remote, statement, time) : remote;
  }

  private timed(
    name: string,
    raw: Identifier,
    { what }: CreateSource,
    { expression, pattern }: ComputedTime,
  ): Identifier {
    const all = build.selectAll(raw);
    const items = [
      ...all.items,
      { kind: 'single', expression, alias: build.exactName(TIME_COLUMN), span: NOWHERE } as const,
    ];
    const properties = timeProperties(build.column(TIME_COLUMN), pattern);
    const query = { ...all, items, emit: 'changes' } as const;
    const remote = this.derive({
      kind: 'createAs',
      what,
      name: build.exactName(name),
      orReplace: false,
      ifNotExists: false,
      properties,
      query,
      span: NOWHERE,
    });
    this.notes.add(
      'changed',
      `A server takes event time only from a column of milliseconds or of text, so ${canonicalName(remote)} is a copy of ${canonicalName(raw)} with one.`,
    );
    return remote;
  }

  /** A second declaration of a topic that a query makes. */
  private overDerived(written: CreateSource): Identifier {
    const maker = this.local.writersOf(written.name).find((writer) => writer.kind === 'createAs') as CreateAs;
    const { topic, valueFormat } = this.remote.source(this.nameOf(maker.name));
    const properties = [
      property('KAFKA_TOPIC', topic.text),
      ...(formatOf(written.properties, 'VALUE') ? [] : [property('VALUE_FORMAT', valueFormat.name)]),
      ...written.properties.filter(({ name }) => name.text.toUpperCase() !== 'KAFKA_TOPIC'),
    ];
    const columns = written.columns.map((each) => ({
      ...each,
      name: unreserved(each.name),
      type: this.local.type(each.type),
    }));
    return this.declare(
      { ...written, orReplace: false, ifNotExists: false, columns, properties },
      { key: true, paths: [[]] },
    );
  }

  private declare(statement: CreateSource, needs: Needs): Identifier {
    return this.place(statement, (have) => misfit(have, statement, needs) ?? declarationOf(have, statement));
  }

  /** One that is inserted into is always made anew, so that the server's own gets no more writers. */
  private derive(statement: CreateAs, mayReuse = true): Identifier {
    return this.place(statement, (have, named) =>
      mayReuse && isMadeBy(have, named) ? named : 'is made in another way',
    );
  }

  /** Under its own name or the next free one, unless `judge` finds on the way that the server has the same already. */
  private place<Each extends CreateSource | CreateAs>(
    statement: Each,
    judge: (have: ServerSource, named: Each) => string | Each,
  ): Identifier {
    const { server, reserved } = this.ground;
    const own = canonicalName(statement.name);
    const reasons: string[] = [];
    for (let number = 1; ; number++) {
      const name = number === 1 ? own : `${own}_${number}`;
      const named = { ...statement, name: build.exactName(name) };
      if (name === reserved || this.remote.declarationOf(named.name)) continue;
      const have = server.sources.find((each) => each.name === name);
      const verdict = have && judge(have, named);
      const takesTopic =
        named.kind === 'createAs' &&
        !settingOf(named.properties, 'KAFKA_TOPIC') &&
        server.topics.includes(topicOf(named).text);
      if (typeof verdict === 'object') {
        this.reused.push(verdict);
        this.remote.assume(withoutSchemas(verdict));
        this.notes.add('changed', `The server's ${name} fits, and is used as it is.`);
        return verdict.name;
      }
      if (verdict) reasons.push(`The server's ${name} ${verdict}`);
      else if (takesTopic) reasons.push(`There is a topic ${name} already`);
      else {
        if (reasons[0]) this.notes.add('changed', `${reasons[0]}, so it is left alone, and the script makes ${name}.`);
        this.add(named);
        return named.name;
      }
    }
  }
}
