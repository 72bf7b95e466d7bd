import {
  type CreateAs,
  type CreateSource,
  canonicalName,
  type Drop,
  type Statement,
} from '../../../shared/ksql/ast.ts';
import { relationsOf, type Writer } from '../../../shared/ksql/check/catalog.ts';
import { backquote } from '../../../shared/ksql/quoting.ts';
import type { Outcome } from './command-log.ts';
import { readingsOf } from './consumer.ts';
import type { Payload } from './entities.ts';
import { propertyOf } from './metastore.ts';
import { PersistentQuery } from './persistent-query.ts';
import { badStatement, Refusal, SERVER_ERROR } from './refusal.ts';
import type { Server } from './server.ts';
import type { Session } from './session.ts';

export const DEGRADED = 'The server is in a degraded state, and will not process DDL statements.';

export interface Context {
  readonly server: Server;
  readonly session: Session;
  /** The statement as it was sent. */
  readonly text: string;
}

type Command = Extract<
  Statement,
  { kind: 'createSource' | 'createAs' | 'insertSelect' | 'createType' | 'alter' | 'drop' }
>;

/** Runs a statement that goes by the command topic. */
export function command(server: Server, commandId: string, work: () => Outcome): Payload {
  if (server.behaviour.state === 'degraded') throw new Refusal(SERVER_ERROR, DEGRADED);
  const status = server.commands.run(commandId, server.behaviour.queued, work);
  server.settle();
  return { '@type': 'currentStatus', ...status };
}

export function terminate({ queries, metastore: { catalog } }: Server, { definition }: PersistentQuery): void {
  queries.delete(definition.id);
  if (definition.statement.kind === 'createAs') return;
  catalog.declarations = catalog.declarations.filter((each) => each !== definition.statement);
}

function queryBehind({ queries }: Server, name: string): PersistentQuery | undefined {
  return [...queries.values()].find(
    ({ definition: { statement, target } }) => statement.kind === 'createAs' && target.name === name,
  );
}

function startQuery({ server, session, text }: Context, statement: Writer): Outcome {
  const { queries, topics, commands } = server;
  const checked = server.metastore.catalog.query(statement);
  const { name, kind } = checked.target;
  const earlier = statement.kind === 'createAs' ? queryBehind(server, name) : undefined;
  const chosen = propertyOf(statement, 'QUERY_ID')?.toUpperCase();
  if (chosen && queries.has(chosen)) throw badStatement(`Query ID '${chosen}' already exists.`);
  const prefix = statement.kind === 'createAs' ? `C${kind[0]}AS_${name.toUpperCase()}` : 'INSERTQUERY';
  const id = earlier?.definition.id ?? chosen ?? `${prefix}_${commands.next}`;
  const definition = { ...checked, id, text, statement, properties: { ...session.properties } };
  const query = new PersistentQuery(definition, readingsOf(checked.plan, topics, session.offsetReset), topics);
  if (earlier && earlier.sources.join() !== query.sources.join())
    throw badStatement('Cannot upgrade the query, as its sources must stay the same.');
  queries.set(id, earlier?.upgradedTo(definition, topics) ?? query);
  return { message: `Created query with ID ${id}`, queryId: id };
}

function provideTopic({ topics, metastore }: Server, statement: CreateSource | CreateAs): void {
  const name = metastore.source(statement.name).topic.text;
  const present = topics.byName.get(name)?.endOffsets.length;
  const parent = statement.kind === 'createAs' ? metastore.source(statement.query.from.name).topic.text : undefined;
  const asked = propertyOf(statement, 'PARTITIONS');
  const partitions = asked ? Number(asked) : (present ?? (parent && topics.get(parent).endOffsets.length));
  if (!partitions) {
    throw badStatement(`Topic '${name}' does not exist. To create it, give 'PARTITIONS' in the WITH clause.`);
  }
  if (present && present !== partitions) {
    throw badStatement(`A Kafka topic named '${name}' already exists, with ${present} partitions, not ${partitions}.`);
  }
  topics.ensure(name, partitions);
}

function create(context: Context, written: CreateSource | CreateAs): Payload {
  const { server, text } = context;
  const [name, kind] = [canonicalName(written.name), written.what.toLowerCase()];
  const present = server.metastore.catalog.declarationOf(written.name)?.what;
  if (present && (present !== written.what || !written.orReplace)) {
    const message = `Cannot add ${kind} '${name}': A ${present.toLowerCase()} with the same name already exists`;
    if (written.ifNotExists) return { '@type': 'warning_entity', message };
    throw badStatement(message);
  }
  return command(server, `${kind}/${backquote(name)}/create`, () => {
    const statement = server.metastore.declare(written, text);
    provideTopic(server, statement);
    if (statement.kind === 'createAs') return startQuery(context, statement);
    return { message: `${written.what === 'STREAM' ? 'Stream' : 'Table'} created` };
  });
}

function dropSource(server: Server, statement: Drop): Outcome {
  const { metastore, queries, topics } = server;
  const name = canonicalName(statement.name);
  if (!metastore.catalog.declarationOf(statement.name)) {
    if (statement.ifExists) return { message: `Source ${backquote(name)} does not exist.` };
    throw badStatement(`Source ${name} does not exist.`);
  }
  const own = queryBehind(server, name);
  const users = [...queries.values()].filter(
    (query) => query !== own && [query.definition.target.name, ...query.sources].includes(name),
  );
  if (users.length > 0) {
    const ids = users.map(({ definition }) => definition.id).join(', ');
    throw badStatement(`Cannot drop ${name}.\nThe following queries use this source: [${ids}].\nTerminate them first.`);
  }
  const topic = metastore.source(statement.name).topic.text;
  metastore.catalog.apply(statement);
  if (own) terminate(server, own);
  if (statement.deleteTopic) {
    const other = metastore.sources.find((source) => source.topic.text === topic);
    if (other) throw badStatement(`Refusing to delete topic ${topic}, which ${other.name} also uses.`);
    topics.byName.delete(topic);
  }
  return { message: `Source ${backquote(name)} (topic: ${topic}) was dropped.` };
}

export function runCommand(context: Context, statement: Command): Payload {
  const { server } = context;
  const { metastore } = server;
  if ('query' in statement) for (const name of relationsOf(statement.query)) metastore.source(name);
  if (statement.kind === 'createSource' || statement.kind === 'createAs') return create(context, statement);
  if (statement.kind === 'insertSelect') {
    return command(server, `stream/${backquote(metastore.source(statement.target).name)}/create`, () => {
      metastore.catalog.apply(statement);
      return startQuery(context, statement);
    });
  }
  const name = canonicalName(statement.name);
  const applied = (message: string) => (): Outcome => {
    metastore.catalog.apply(statement);
    return { message };
  };
  if (statement.kind === 'createType')
    return command(server, `type/${name}/create`, applied(`Registered custom type with name '${name}'`));
  const kind = statement.what.toLowerCase();
  if (statement.kind === 'alter')
    return command(server, `${kind}/${backquote(name)}/alter`, applied(`${statement.what} ${name} altered.`));
  const work = statement.what === 'TYPE' ? applied(`Dropped type '${name}'`) : () => dropSource(server, statement);
  return command(server, `${kind}/${name}/drop`, work);
}
