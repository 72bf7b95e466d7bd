import { type Command, InvalidArgumentError } from 'commander';
import { RiffleError } from '../../shared/errors.ts';
import { type Language, readsSnapshots } from '../../shared/language.ts';
import type { SnapshotChoice, UsedSnapshot } from '../../shared/snapshots.ts';
import { parseIsoTime } from '../../shared/time.ts';

export interface SnapshotOptions {
  readonly latest?: boolean;
  readonly latestBy?: string;
  readonly asOf?: number;
  readonly latestOf?: readonly string[];
}

const FOR_SNAPSHOTS = ['latest', 'latestBy', 'asOf', 'latestOf'];
const FOR_STREAMS = ['ksqldb', 'feldera', 'follow', 'changes', 'toTopic', 'timeField', 'currentState', 'print'];

export function addSnapshotOptions(command: Command): Command {
  return command
    .optionsGroup('SQL and Datalog:')
    .option('--latest', 'only the latest record of each key, with tombstones applied')
    .option('--latest-by <field>', 'the same for each value of this field')
    .option('--as-of <time>', 'the same as it stood at this ISO time', parseTime)
    .option('--latest-of <name>', 'apply those to this source, and not to all; repeatable', addName)
    .hook('preAction', () => {
      const given = command.opts<{ lang?: Language } & Record<string, unknown>>();
      const isSnapshot = readsSnapshots(given.lang);
      const stray = (isSnapshot ? FOR_STREAMS : FOR_SNAPSHOTS).find((name) => given[name] !== undefined);
      const flag = command.options.find((option) => option.attributeName() === stray)?.long;
      if (flag) command.error(`error: ${flag} is for --lang ${isSnapshot ? 'ksql or fluent' : 'sql or datalog'}.`);
    });
}

export function snapshotChoices({ latest, latestBy, asOf, latestOf }: SnapshotOptions): SnapshotChoice[] {
  if (!latest && (latestBy ?? asOf ?? latestOf) === undefined) return [];
  return (latestOf ?? [undefined]).map((name) => ({ name, latest: { by: latestBy, asOf } }));
}

/** A misspelt --latest-of would give an answer from all records. */
export function requireRead({ latestOf = [] }: SnapshotOptions, read: readonly UsedSnapshot[] = []): void {
  const unread = latestOf.find((name) => !read.some((each) => each.name.toUpperCase() === name.toUpperCase()));
  if (unread === undefined) return;
  throw new RiffleError('UNKNOWN_TOPIC', `--latest-of names "${unread}", which the query does not read.`, {
    hint: `It reads ${read.map(({ name }) => name).join(', ') || 'nothing'}.`,
  });
}

function parseTime(text: string): number {
  const time = parseIsoTime(text);
  if (time === undefined) throw new InvalidArgumentError('Give an ISO time such as 2025-03-01T09:30:00Z.');
  return time;
}

function addName(name: string, earlier: readonly string[] = []): string[] {
  return [...earlier, name];
}
