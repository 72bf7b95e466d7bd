import type { SavedConnection } from '../../../shared/connections.ts';
import { type ErrorInfo, toErrorInfo } from '../../../shared/errors.ts';
import { type Addition, connectorAddition } from '../../../shared/feldera-sql/add-connector.ts';
import type { Format, KafkaOption, Transport } from '../../../shared/feldera-sql/connector.ts';
import { kafkaOptions } from '../../../shared/feldera-sql/kafka-options.ts';
import type { Declaration } from '../../../shared/feldera-sql/statements.ts';

export type KafkaConnection = Extract<SavedConnection, { kind: 'kafka' }>;

/** Every field of the form, so that nothing typed is lost by a change of kind or format. */
export interface Draft {
  readonly kind: Transport['name'];
  readonly target: string;
  readonly name: string;
  readonly connection?: KafkaConnection;
  readonly topic: string;
  readonly startFrom: 'earliest' | 'latest';
  readonly options: readonly KafkaOption[];
  readonly url: string;
  readonly format: Format['name'];
  readonly updates: 'raw' | 'insert_delete';
  readonly array: boolean;
  readonly delimiter: string;
  readonly headers: boolean;
}

export interface FieldsProps {
  readonly draft: Draft;
  readonly change: (part: Partial<Draft>) => void;
}

export const EMPTY_DRAFT: Draft = {
  kind: 'kafka_input',
  target: '',
  name: '',
  topic: '',
  startFrom: 'earliest',
  options: [],
  url: '',
  format: 'json',
  updates: 'raw',
  array: false,
  delimiter: ',',
  headers: false,
};

function optionsOf(connection: KafkaConnection | undefined): KafkaOption[] {
  return connection ? kafkaOptions(connection) : [{ key: 'bootstrap.servers', value: '' }];
}

/** The last connection's options go, so that its secret is never offered to another's brokers. The user's own stay. */
export function withConnection(draft: Draft, connection: KafkaConnection | undefined): Draft {
  const filled = optionsOf(connection);
  const replaced = new Set([...optionsOf(draft.connection), ...filled].map(({ key }) => key));
  return { ...draft, connection, options: [...filled, ...draft.options.filter(({ key }) => !replaced.has(key))] };
}

export function formatOf({ kind, format, updates, array, delimiter, headers }: Draft): Format {
  if (format === 'csv') return { name: 'csv', delimiter, headers: headers && kind === 'url_input' };
  return { name: 'json', updates: kind === 'kafka_output' ? 'insert_delete' : updates, array };
}

export type Outcome =
  | { readonly addition: Addition; readonly error?: undefined }
  | { readonly addition?: undefined; readonly error: ErrorInfo };

export function outcomeOf(program: string, target: Declaration, draft: Draft): Outcome {
  const { kind, name, url, startFrom, options } = draft;
  const transport = { name: kind, url, topic: draft.topic || target.name, startFrom, options };
  try {
    return { addition: connectorAddition(program, target, { name, transport, format: formatOf(draft) }) };
  } catch (error) {
    return { error: toErrorInfo(error) };
  }
}
