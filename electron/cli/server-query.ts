import { RiffleError } from '../../shared/errors.ts';
import { OFFSET_RESET } from '../../shared/ksqldb-properties.ts';
import type { KsqlDbSettings } from '../../shared/ksqldb-settings.ts';
import type { QueryRequest } from '../../shared/run.ts';
import { counted } from '../../shared/wording.ts';
import { openKsqlDb } from '../ksqldb/client/open.ts';
import { runOnServer } from '../ksqldb/run/run-script.ts';
import { refusingServerWriter, type ServerWriter } from '../ksqldb/run/writer.ts';
import type { KsqlDbServer } from '../ksqldb/server.ts';
import { RunReport } from '../results/run-report.ts';
import { anySignal } from '../system/signals.ts';
import { finishingBeforeExit } from './closed-output.ts';
import { serverAccess } from './cluster-access.ts';
import { EXIT } from './exit-status.ts';
import { interruptSignal } from './interrupt.ts';
import { describeError, tell } from './messages.ts';
import { ENGINE_OPTIONS, flagGiven, type QueryOptions } from './options.ts';
import { Output } from './output.ts';
import { PrintingSink } from './printing-sink.ts';
import { rangeOf } from './range-options.ts';
import { waitTeller } from './waits.ts';

function misuse(options: QueryOptions): string | undefined {
  const flag = flagGiven(options, [...ENGINE_OPTIONS, 'file']);
  if (flag) return `${flag} does not apply to a ksqlDB server.`;
  const { kind } = rangeOf(options).from;
  return kind === 'start' || kind === 'end' ? undefined : 'On a ksqlDB server, --from is start or end.';
}

function toRequest(text: string, options: QueryOptions): QueryRequest {
  const range = rangeOf(options);
  const properties = { ...(range.from.kind === 'end' && { [OFFSET_RESET]: 'latest' }), ...options.property };
  return { text, language: options.lang, range, properties, variables: options.variable };
}

function writerFor(server: KsqlDbServer, { allowWrites }: QueryOptions, signal: AbortSignal): ServerWriter {
  if (allowWrites)
    return { permit: async () => {}, execute: (text, settings) => server.execute(text, settings, signal) };
  return refusingServerWriter(new RiffleError('WRITES_OFF', 'Writes are off.', { hint: 'Add --allow-writes.' }));
}

/** Tells each statement's status once it is settled, and each notice once. */
function narrator({ follow, changes }: QueryOptions, sink: PrintingSink): RunReport {
  const told = new Set<string>();
  const tellOnce = (line: string): void => {
    if (!told.has(line)) tell(line);
    told.add(line);
  };
  const tellWait = waitTeller(tell);
  let settled = 0;
  const report = new RunReport(() => {
    tellWait(report.phase);
    const { statements = [], statementCount = 0, endless } = report.server ?? {};
    for (const { number, text, state, message } of statements) {
      if (number <= settled || state === 'waiting' || state === 'running') continue;
      settled = number;
      const said = message && state !== 'failed' ? ` ${message}` : '';
      const isNews = statementCount > 1 || state === 'warning' || state === 'unknown';
      if (isNews)
        tell(`${state}: ${number} of ${statementCount}: ${text.length > 60 ? `${text.slice(0, 59)}…` : text}${said}`);
    }
    for (const notice of report.notices) tellOnce(`note: ${notice}`);
    if (!endless || follow || report.phase.kind !== 'live') return;
    const rows = sink.waitsForEnd && !changes ? ' Its rows are printed then; --follow prints them as they come.' : '';
    tellOnce(`note: A push query without LIMIT runs until Ctrl-C.${rows}`);
  });
  return report;
}

/** Runs `riffle query` on a ksqlDB server, and gives its exit status. */
export async function serverQuery(text: string, settings: KsqlDbSettings, options: QueryOptions): Promise<number> {
  const wrongUsage = misuse(options);
  if (wrongUsage) {
    tell(`error: ${wrongUsage}`);
    return EXIT.wrongUsage;
  }
  const startedAt = performance.now();
  const signal = interruptSignal();
  // A server's result never starts over, so nothing is held back.
  const output = new Output(process.stdout, 0);
  const sink = new PrintingSink(output, options);
  const report = narrator(options, sink);

  let failure: string | undefined;
  try {
    const server = openKsqlDb(serverAccess(settings));
    const writer = writerFor(server, options, signal);
    await finishingBeforeExit((closed) =>
      runOnServer(toRequest(text, options), { server, sink, report, writer, signal: anySignal(signal, closed) }),
    );
    // An interrupt is how an endless query ends. Anything else that it cuts short must not pass for complete.
    if (!report.server?.endless && !(options.follow && report.phase.kind === 'live')) signal.throwIfAborted();
  } catch (error) {
    failure = describeError(error, text, { multiline: true });
  }
  await sink.finish().finally(() => sink.close());
  output.flush();

  const { read } = report.counts;
  if (failure !== undefined) {
    process.stderr.write(failure);
    if (read > 0) tell(`incomplete: The server had sent ${counted(read, 'row')}.`);
    return EXIT.failed;
  }
  const seconds = ((performance.now() - startedAt) / 1000).toFixed(2);
  if (report.phase.kind !== 'starting') tell(`${counted(read, 'row')} received in ${seconds} s`);
  return EXIT.done;
}
