import type { Variables } from '../../../shared/ksql/variables.ts';
import { BAD_STATEMENT, badStatement, Refusal } from './refusal.ts';

type Settings = Readonly<Record<string, unknown>> | null;

const OFFSET_RESET = 'auto.offset.reset';
const STREAMS_PREFIX = /^ksql\.streams\./;

/** A few of a server's properties, with their defaults. Those of Kafka Streams may also have its prefix. */
export const DEFAULT_PROPERTIES: Readonly<Record<string, string>> = {
  [OFFSET_RESET]: 'latest',
  'cache.max.bytes.buffering': '10000000',
  'commit.interval.ms': '2000',
  'max.task.idle.ms': '0',
  'num.stream.threads': '4',
  'processing.guarantee': 'at_least_once',
  'ksql.query.pull.table.scan.enabled': 'true',
  'ksql.query.push.v2.enabled': 'false',
  'ksql.variable.substitution.enable': 'true',
};

/** The properties and variables of one request. */
export class Session {
  readonly properties: Record<string, string> = {};
  variables: Variables;

  /** `unknownCode` is the error for a property that the server does not have, which differs by endpoint. */
  constructor(properties?: Settings, variables?: Settings, unknownCode = BAD_STATEMENT) {
    for (const [name, value] of Object.entries(properties ?? {})) this.set(name, String(value), unknownCode);
    this.variables = new Map(Object.entries(variables ?? {}).map(([name, value]) => [name.toUpperCase(), `${value}`]));
  }

  get offsetReset(): 'earliest' | 'latest' {
    const value = (this.properties[OFFSET_RESET] ?? 'latest').toLowerCase();
    if (value === 'earliest' || value === 'latest') return value;
    throw badStatement(`Invalid value ${value} for configuration ${OFFSET_RESET}: it must be earliest or latest.`);
  }

  copy(): Session {
    return new Session(this.properties, Object.fromEntries(this.variables));
  }

  /** No value unsets it. */
  set(written: string, value: string | undefined, unknownCode = BAD_STATEMENT): void {
    const name = written.replace(STREAMS_PREFIX, '');
    if (!Object.hasOwn(DEFAULT_PROPERTIES, name)) {
      throw new Refusal(unknownCode, `Not recognizable as ksql, streams, consumer, or producer property: '${written}'`);
    }
    if (value === undefined) delete this.properties[name];
    else this.properties[name] = value;
  }
}
