import { readsSnapshots } from '../../shared/language.ts';
import { missesTableRows, NEWER_ROWS } from '../../shared/plan.ts';
import type { QueryRequest } from '../../shared/run.ts';
import type { RunContext } from '../engine/run-select.ts';
import type { CommandWriter } from './command-writer.ts';
import { connect, namedServer } from './connect.ts';
import { chooseDecoders } from './decoder-options.ts';
import { EXIT } from './exit-status.ts';
import { interruptSignal } from './interrupt.ts';
import { describeError } from './messages.ts';
import type { QueryOptions } from './options.ts';
import { Output } from './output.ts';
import { PrintingSink } from './printing-sink.ts';
import { rangeOf } from './range-options.ts';
import { Reporter } from './reporter.ts';
import { requireRead, snapshotChoices } from './snapshot-options.ts';

const HOLD_FOR_WATCHER_MS = 300;

/** Runs `riffle query`, and gives its exit status. */
export async function query(text: string, options: QueryOptions): Promise<number> {
  const server = await namedServer(options);
  if (server?.kind === 'feldera') return (await import('./feldera/query.ts')).felderaQuery(text, server, options);
  if (options.pipeline !== undefined) {
    process.stderr.write('error: --pipeline is for a Feldera server; name one with --feldera or --connection.\n');
    return EXIT.wrongUsage;
  }
  if (server && readsSnapshots(options.lang)) {
    process.stderr.write('error: A ksqlDB server runs --lang ksql or fluent.\n');
    return EXIT.wrongUsage;
  }
  if (server) return (await import('./server-query.ts')).serverQuery(text, server, options);
  if (options.property) {
    process.stderr.write('error: --property is for a ksqlDB server; name one with --ksqldb or --connection.\n');
    return EXIT.wrongUsage;
  }
  return queryEmbedded(text, options);
}

async function queryEmbedded(text: string, options: QueryOptions): Promise<number> {
  const interrupt = interruptSignal();
  const reporter = new Reporter(process.stderr);
  const { report } = reporter;
  const { stdout } = process;
  const output = new Output(stdout, options.follow || stdout.isTTY ? HOLD_FOR_WATCHER_MS : undefined, () => {
    if (stdout.isTTY) reporter.eraseProgress();
  });
  const sink = new PrintingSink(output, options);

  let failure: string | undefined;
  let written: readonly string[] = [];
  try {
    const decoders = options.keyFormat || options.valueFormat ? [await chooseDecoders(options)] : undefined;
    const [{ source, writer, declarations }, run] = await Promise.all([connect(options), engineFor(options)]);
    const signal = AbortSignal.any([interrupt, sink.limitReached]);
    const cutShort = (): void => failIfWriting(writer);
    stdout.prependListener('error', cutShort);
    const request = { ...toRequest(text, options), declarations, decoders };
    await run(request, { source, sink, report, signal, writer }).finally(() => {
      stdout.off('error', cutShort);
      written = writer.close();
      return source.close();
    });
    requireRead(options, report.snapshots);
    // An interrupt is how following ends. A bounded run that it cuts short must not pass for a whole answer.
    if (!options.follow) interrupt.throwIfAborted();
    await sink.finish(options.follow ? undefined : interrupt);
  } catch (error) {
    failure = describeError(interrupt.aborted && !options.follow ? interrupt.reason : error, text);
    // What a failed run held back may be wrong, such as the nulls of a misspelt field.
    if (!options.follow) output.discard();
  } finally {
    sink.close();
  }

  output.flush();
  if (interrupt.aborted && options.follow) reporter.stopFollowing();
  reporter.finish(failure !== undefined && !output.canDiscard);
  if (failure === undefined && !options.currentState && missesTableRows(report.plan))
    process.stderr.write(`hint: ${NEWER_ROWS} --current-state joins with the latest rows.\n`);
  for (const line of written) process.stderr.write(`${line}\n`);
  if (failure === undefined) reporter.tellCounts(readsSnapshots(options.lang));
  else process.stderr.write(failure);
  return failure === undefined && reporter.isWhole ? EXIT.done : EXIT.failed;
}

async function engineFor({
  lang,
}: QueryOptions): Promise<(request: QueryRequest, context: RunContext) => Promise<void>> {
  if (!readsSnapshots(lang)) return (await import('../engine/run-query.ts')).runQuery;
  const [{ runOnSnapshots }, { passingSnapshots }] = await Promise.all([
    import('../snapshot/run.ts'),
    import('../snapshot/passing.ts'),
  ]);
  return (request, context) => runOnSnapshots(request, { ...context, register: passingSnapshots(), keep: false });
}

/** A closed pipe ends the command, which must not pass for success while a topic has only part of the result. */
function failIfWriting(writer: CommandWriter): void {
  if (!writer.used) return;
  const lines = [
    ...writer.close(),
    'error: The output was closed, so the run stopped before it had written everything.',
    'hint: To write without seeing the rows, redirect them to a file.',
  ];
  process.stderr.write(`${lines.join('\n')}\n`);
  process.exit(EXIT.failed);
}

function toRequest(text: string, options: QueryOptions): QueryRequest {
  const { timeField, currentState, toTopic } = options;
  return {
    text,
    language: options.lang,
    variables: options.variable,
    timeField,
    currentState,
    toTopic,
    snapshots: snapshotChoices(options),
    range: rangeOf(options),
  };
}
