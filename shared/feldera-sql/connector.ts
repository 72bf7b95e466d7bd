import { RiffleError } from '../errors.ts';
import { topicNameProblem } from '../topic-name.ts';
import { exposesSecret, isReference, secretReference } from './secret-references.ts';

export interface KafkaOption {
  readonly key: string;
  readonly value: string;
}

interface KafkaEnd {
  readonly topic: string;
  readonly options: readonly KafkaOption[];
}

export type Transport =
  | ({ readonly name: 'kafka_input'; readonly startFrom: 'earliest' | 'latest' } & KafkaEnd)
  | ({ readonly name: 'kafka_output' } & KafkaEnd)
  | { readonly name: 'url_input'; readonly url: string };

export type Format =
  | { readonly name: 'json'; readonly updates: 'raw' | 'insert_delete'; readonly array: boolean }
  | { readonly name: 'csv'; readonly delimiter: string; readonly headers: boolean };

export interface Connector {
  readonly name: string;
  readonly transport: Transport;
  readonly format: Format;
}

/** A value that the server must be given before the pipeline starts. */
export interface NeededSecret {
  readonly key: string;
  readonly reference: string;
  /** It stands in for something that was typed. */
  readonly replaces: boolean;
}

/** Feldera's own settings that are not text. All of librdkafka's are, numbers too. */
const TAKES_JSON =
  /^(?:include_\w+|\w+_secs|partitions|poller_threads|resume_earliest_if_data_expires|synchronize_partitions|header_filter|headers|fault_tolerance|start_from)$/;
const WEB_ADDRESS = /^https?:\/\/(?:[^\s/?#]*@)?(?:\[[\da-f:.]+\]|[^\s/?#:@]+)(?::\d+)?(?:[/?#].*)?$/i;

function refuse(message: string, hint?: string): never {
  throw new RiffleError('INVALID_SETTINGS', message, { hint });
}

/** The lines of a connector's JSON, with a reference in place of each secret. `owner` names those that it makes. */
export function writeConnector(
  { name, transport, format }: Connector,
  owner: string,
): { lines: string[]; secrets: NeededSecret[] } {
  const secrets: NeededSecret[] = [];
  const toJson = (key: string, value: string): string => {
    if (TAKES_JSON.test(key) && !/^(?:earliest|latest)$/.test(value)) return checkedJson(key, value);
    const isHidden = exposesSecret(value, key);
    const written = isHidden ? secretReference(owner, key) : value;
    if (isReference(written)) secrets.push({ key, reference: written, replaces: isHidden && value !== '' });
    return JSON.stringify(written);
  };
  const settings = [...settingsOf(transport)].map(([key, value]) => `"${key}": ${toJson(key, value)}`);
  const lines = [
    '{',
    `  "name": ${JSON.stringify(name)},`,
    '  "transport": {',
    `    "name": "${transport.name}",`,
    '    "config": {',
    ...settings.map((setting, index) => `      ${setting}${index < settings.length - 1 ? ',' : ''}`),
    '    }',
    '  },',
    '  "format": {',
    `    "name": "${format.name}",`,
    `    "config": { ${formatSettings(format, transport)} }`,
    '  }',
    '}',
  ];
  return { lines, secrets };
}

function settingsOf(transport: Transport): Map<string, string> {
  if (transport.name === 'url_input') {
    const url = transport.url.trim();
    if (!isReference(url) && !WEB_ADDRESS.test(url))
      refuse('Enter the URL of the file.', 'It starts with https:// or http://.');
    return new Map([['path', url]]);
  }
  const topic = transport.topic.trim();
  const problem = isReference(topic) ? undefined : topicNameProblem(topic);
  if (problem) refuse(problem);
  const options = optionsByKey(transport.options);
  if (!options.get('bootstrap.servers')?.trim())
    refuse('The connector needs bootstrap.servers.', 'Choose a connection, or enter the brokers as host:port.');
  const start = transport.name === 'kafka_input' ? [['start_from', transport.startFrom] as const] : [];
  return new Map([['topic', topic], ...start, ...options]);
}

function optionsByKey(options: readonly KafkaOption[]): Map<string, string> {
  const byKey = new Map<string, string>();
  for (const [index, option] of options.entries()) {
    const key = option.key.trim();
    if (key === '' && option.value === '') continue;
    // The name is not repeated, as a whole `name=secret` may have been pasted there.
    if (!/^[\w.-]+$/.test(key))
      refuse(`Option ${index + 1} needs a name such as client.id.`, 'Its value goes in the field beside it.');
    if (key === 'topic' || byKey.has(key)) refuse(`${key} is set twice.`, 'Remove one of them.');
    byKey.set(key, option.value);
  }
  return byKey;
}

/** Written as it was typed, so that a long offset keeps its digits. */
function checkedJson(key: string, value: string): string {
  let json: unknown;
  try {
    json = JSON.parse(value);
  } catch {
    refuse(`Feldera takes ${key} as JSON.`, 'Enter true, a number, a list or an object.');
  }
  if (exposesSecret(json)) refuse(`${key} holds a secret.`, 'Put a secret reference in its place.');
  return value;
}

function formatSettings(format: Format, { name }: Transport): string {
  if (format.name === 'csv')
    return `"delimiter": ${JSON.stringify(format.delimiter)}${format.headers ? ', "headers": true' : ''}`;
  if (name === 'kafka_output' && format.updates === 'raw')
    refuse('A sink cannot write bare rows, as a view also deletes them.', 'Choose inserts and deletes.');
  return `"update_format": "${format.updates}", "array": ${format.array}`;
}
