import { type Context, command, terminate } from './commands.ts';
import type { Payload } from './entities.ts';
import { literalText, match, NAME, nameText, STRING } from './phrases.ts';
import { badStatement, Refusal } from './refusal.ts';
import type { Connector, Server } from './server.ts';
import { DEFAULT_PROPERTIES } from './session.ts';

type Groups = readonly (string | undefined)[];

function steer({ server }: Context, [written = '', name = '']: Groups): Payload {
  const [verb, id] = [written.toLowerCase(), nameText(name)];
  const push = [...server.transients.values()].find((each) => each.id.toUpperCase() === id.toUpperCase());
  if (push && verb === 'terminate') {
    push.close();
    return { '@type': 'terminate_query', queryId: push.id, wasTerminated: true };
  }
  return command(server, `${verb}/${id}/execute`, () => {
    for (const query of /^ALL$/i.test(name) ? [...server.queries.values()] : [server.persistentQuery(id)]) {
      if (verb === 'terminate') terminate(server, query);
      else query.state = verb === 'pause' ? 'PAUSED' : 'RUNNING';
    }
    return { message: `Query ${verb}d.` };
  });
}

function listProperties({ session }: Context): Payload {
  const values = { ...DEFAULT_PROPERTIES, ...session.properties };
  const fullName = (name: string): string => (name.startsWith('ksql.') ? name : `ksql.streams.${name}`);
  const names = Object.keys(values);
  return {
    '@type': 'properties',
    properties: names.map((name) => ({ name: fullName(name), scope: 'KSQL', value: values[name] })),
    overwrittenProperties: names.filter((name) => name in session.properties).map(fullName),
    defaultProperties: names.filter((name) => !(name in session.properties)).map(fullName),
  };
}

function connectorNamed({ connectors }: Server, name: string): Connector {
  const connector = connectors.get(name);
  if (!connector) throw badStatement(`Connector ${name} not found`);
  return connector;
}

function createConnector({ server }: Context, [kind = '', ifNotExists, written = '', settings = '']: Groups): Payload {
  const name = nameText(written);
  if (server.connectors.has(name)) {
    const message = `Connector ${name} already exists`;
    if (ifNotExists) return { '@type': 'warning_entity', message };
    throw badStatement(message);
  }
  const pairs = settings.matchAll(new RegExp(`(${STRING}|${NAME}) ?= ?(${STRING}|[^, ]+)`, 'g'));
  const config = Object.fromEntries([...pairs].map(([, key = '', , , value = '']) => [key, value].map(literalText)));
  const type = kind.toLowerCase();
  server.connectors.set(name, { type, config });
  return { '@type': 'connector_info', info: { name, config, tasks: [], type } };
}

function listConnectors({ server }: Context, [kind]: Groups): Payload {
  const connectors = [...server.connectors]
    .filter(([, { type }]) => type === (kind?.toLowerCase() ?? type))
    .map(([name, { type, config }]) => ({ name, type, className: config['connector.class'], state: 'RUNNING' }));
  return { '@type': 'connector_list', connectors };
}

function describeConnector({ server }: Context, [written = '']: Groups): Payload {
  const name = nameText(written);
  const { type, config } = connectorNamed(server, name);
  const status = { name, connector: { state: 'RUNNING' }, tasks: [], type };
  return {
    '@type': 'connector_description',
    connectorClass: config['connector.class'],
    status,
    sources: [],
    topics: [],
  };
}

function dropConnector({ server }: Context, [ifExists, written = '']: Groups): Payload {
  const name = nameText(written);
  if (ifExists && !server.connectors.has(name))
    return { '@type': 'warning_entity', message: `Connector '${name}' does not exist.` };
  connectorNamed(server, name);
  server.connectors.delete(name);
  return { '@type': 'drop_connector', connectorName: name };
}

function assertTopic({ server }: Context, [negated, written = '']: Groups): Payload {
  const topicName = literalText(written);
  const exists = server.topics.byName.has(topicName);
  if (exists === !!negated) throw new Refusal(41700, `Topic ${topicName} ${exists ? 'exists' : 'does not exist'}`);
  return { '@type': 'assert_topic', topicName, exists };
}

const STATEMENTS: readonly (readonly [pattern: string, run: (context: Context, groups: Groups) => Payload])[] = [
  [`(TERMINATE|PAUSE|RESUME) ${NAME}`, steer],
  ['(?:SHOW|LIST) PROPERTIES', listProperties],
  [`CREATE (SOURCE|SINK) CONNECTOR (IF NOT EXISTS )?${NAME} WITH ?\\((.*)\\)`, createConnector],
  ['(?:SHOW|LIST) (?:(SOURCE|SINK) )?CONNECTORS', listConnectors],
  [`DESCRIBE CONNECTOR ${NAME}`, describeConnector],
  [`DROP CONNECTOR (IF EXISTS )?${NAME}`, dropConnector],
  ['ASSERT (NOT EXISTS )?TOPIC (\\S+)(?: TIMEOUT \\d+ \\w+)?', assertTopic],
];

/** Runs the statement if it is one of those that Riffle's parser leaves to a server. */
export function runServerStatement(context: Context, phrase: string): Payload | undefined {
  for (const [pattern, run] of STATEMENTS) {
    const groups = match(pattern, phrase);
    if (groups) return run(context, groups);
  }
  return undefined;
}
