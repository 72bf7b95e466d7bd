import { type Command, InvalidArgumentError, Option } from 'commander';
import { LANGUAGES, type Language } from '../../shared/language.ts';
import { topicNameProblem } from '../../shared/topic-name.ts';
import type { FileSettings } from '../files/source.ts';
import { addDecoderOptions, type DecoderOptions } from './decoder-options.ts';
import { addFileOptions } from './file-options.ts';
import { parseFrom, parsePartition, parseTo, type RangeOptions, runsBackwards } from './range-options.ts';
import { addSnapshotOptions, type SnapshotOptions } from './snapshot-options.ts';

type Pairs = Readonly<Record<string, string>>;

export interface ConnectionOptions {
  readonly kafka?: string;
  readonly config?: string;
  readonly registry?: string;
  readonly kurrent?: string;
  readonly file?: FileSettings['files'];
  readonly connection?: string;
  readonly workspace?: string;
  readonly userDataDir?: string;
  readonly allowWrites?: boolean;
}

export interface OutputOptions {
  readonly format: 'jsonl' | 'csv';
  readonly follow?: boolean;
  readonly changes?: boolean;
}

export interface QueryOptions extends ConnectionOptions, RangeOptions, DecoderOptions, OutputOptions, SnapshotOptions {
  readonly ksqldb?: string;
  readonly feldera?: string;
  readonly pipeline?: string;
  readonly bearer?: boolean;
  readonly property?: Pairs;
  readonly variable?: Pairs;
  readonly lang?: Language;
  readonly timeField?: string;
  readonly currentState?: boolean;
  readonly toTopic?: string;
  readonly print?: boolean;
}

/** No server takes these. */
export const ENGINE_OPTIONS = [
  'to',
  'partition',
  'registry',
  'keyFormat',
  'valueFormat',
  'timeField',
  'currentState',
  'toTopic',
] as const;

/** The flag of the first of those options that was given. */
export function flagGiven(options: QueryOptions, names: readonly (keyof QueryOptions)[]): string | undefined {
  const name = names.find((each) => options[each] !== undefined);
  return name && `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** What `connect` needs. */
export function addConnectionOptions(command: Command): Command {
  return addFileOptions(command)
    .optionsGroup('Connections:')
    .option('--kafka <host:port>', 'a Kafka cluster; separate several addresses with commas')
    .option('--config <file>', "a cluster's client.properties or kcat config, with its TLS, SASL and registry")
    .option('--registry <url>', "the cluster's Schema Registry")
    .option('--kurrent <connection-string>', 'a KurrentDB event store, whose streams are named as topics are')
    .addOption(new Option('--connection <name>', 'a connection saved in the app').conflicts(['kafka', 'config']))
    .addOption(
      new Option('--workspace <file>', 'the .riffle file in which --connection looks').conflicts('userDataDir'),
    )
    .option('--user-data-dir <folder>', "where --connection looks, if not in the app's usual folder")
    .hook('preAction', () => {
      const { kafka, config, connection, registry, workspace, userDataDir } = command.opts<ConnectionOptions>();
      if ((workspace ?? userDataDir) !== undefined && connection === undefined) {
        const flag = workspace === undefined ? '--user-data-dir' : '--workspace';
        command.error(`error: ${flag} says where --connection looks; name a connection too.`);
      }
      if (registry !== undefined && (kafka ?? config ?? connection) === undefined) {
        command.error('error: --registry belongs to a cluster; name one with --kafka, --config or --connection.');
      }
    });
}

export function addRangeOptions(command: Command): Command {
  return command
    .optionsGroup('Range:')
    .option('--from <position>', 'start (default), end, an offset, an ISO time, newest:N or a span like 15m', parseFrom)
    .option('--to <position>', 'an offset or an ISO time, exclusive (default: the present end)', parseTo)
    .option('--partition <number>', 'read only this partition; repeatable', addPartition)
    .addOption(new Option('--follow', 'keep reading until interrupted').conflicts('to'))
    .hook('preAction', () => {
      const { from, to } = command.opts<RangeOptions>();
      if (runsBackwards(from, to)) command.error('error: --from lies after --to.');
    });
}

export function addQueryOptions(command: Command): Command {
  const others = ['kafka', 'config', 'kurrent', 'connection'];
  addConnectionOptions(command)
    .addOption(new Option('--ksqldb <url>', 'run the text on this ksqlDB server').conflicts(others))
    .addOption(
      new Option(
        '--feldera <url>',
        'run the text as a temporary pipeline on this Feldera server, with the key in RIFFLE_FELDERA_API_KEY',
      ).conflicts([...others, 'ksqldb', 'print']),
    )
    .option('--pipeline <name>', 'on a Feldera server, run the text as an ad-hoc query on this pipeline')
    .option('--bearer', 'send RIFFLE_KSQLDB_PASSWORD to --ksqldb as a bearer token')
    .option('--property <name=value>', 'a property for each statement on a ksqlDB server; repeatable', addPair)
    .option('--allow-writes', 'let INSERT and --to-topic write to the cluster, or a statement change the server')
    .hook('preAction', () => {
      const { ksqldb, bearer } = command.opts<QueryOptions>();
      if (bearer && ksqldb === undefined) command.error('error: --bearer belongs to --ksqldb; name a server too.');
    });
  addDecoderOptions(addRangeOptions(command))
    .optionsGroup('Query and result:')
    .addOption(new Option('--lang <language>', 'the language of the text').choices(LANGUAGES).default('ksql'))
    .option('--variable <name=value>', 'give a variable its value, as DEFINE does; repeatable', addPair)
    .option('--time-field <field>', "take event time from this field instead of the record's timestamp")
    .option('--current-state', 'join a stream with a table as it now stands, not as it stood at each record')
    .option('--to-topic <name>', 'also write the result to this topic, which is created if need be', parseTopic)
    .addOption(new Option('--format <format>', 'how rows are printed').choices(['jsonl', 'csv']).default('jsonl'))
    .option('--changes', 'print each update of a table instead of its final rows')
    .option('--print', 'print the ksql that would run, and run nothing');
  return addSnapshotOptions(command);
}

function addPair(text: string, earlier: Pairs = {}): Pairs {
  const [, name, value = ''] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Give NAME=VALUE.');
  return { ...earlier, [name]: value };
}

function parseTopic(name: string): string {
  const problem = topicNameProblem(name);
  if (problem) throw new InvalidArgumentError(problem);
  return name;
}

function addPartition(text: string, earlier: number[] = []): number[] {
  return [...new Set([...earlier, parsePartition(text)])];
}
