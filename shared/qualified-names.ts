import { RiffleError } from './errors.ts';

/** What a query on any connection calls a topic or an event stream of this one. No Kafka topic has a `/`. */
export function qualify(connection: string, name: string): string {
  return `${connection}/${name}`;
}

/** The connection that a name begins with, and the rest of the name. */
export function splitQualified<Named extends { readonly name: string }>(
  name: string,
  connections: readonly Named[],
): { connection: Named; topic: string } | undefined {
  const [connection, another] = connections
    .filter((each) => name.startsWith(qualify(each.name, '')))
    .sort((one, other) => other.name.length - one.name.length);
  if (connection && connection.name === another?.name) throw severalNamed(connection.name);
  return connection && { connection, topic: name.slice(connection.name.length + 1) };
}

export function severalNamed(name: string): RiffleError {
  return new RiffleError('UNKNOWN_CONNECTION', `Several connections are named "${name}".`, {
    hint: 'Give each a name of its own in the app.',
  });
}
