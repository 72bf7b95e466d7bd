import { RiffleError } from '../../../shared/errors.ts';
import type { FelderaAccess, FelderaSettings } from '../../../shared/feldera-settings.ts';
import { counted } from '../../../shared/wording.ts';
import { openFeldera } from '../../feldera/client/open.ts';
import { mayWrite } from '../../feldera/listen/may-write.ts';
import { runOnPipeline } from '../../feldera/listen/run.ts';
import { pipelineWriter } from '../../feldera/listen/writer.ts';
import { restate } from '../../network/failures.ts';
import { RunReport } from '../../results/run-report.ts';
import { anySignal } from '../../system/signals.ts';
import { finishingBeforeExit } from '../closed-output.ts';
import { FELDERA_KEY, serverAccess } from '../cluster-access.ts';
import { EXIT } from '../exit-status.ts';
import { interruptSignal } from '../interrupt.ts';
import { tell } from '../messages.ts';
import { ENGINE_OPTIONS, flagGiven, type QueryOptions } from '../options.ts';
import { Output } from '../output.ts';
import { PrintingSink } from '../printing-sink.ts';
import { rangeOf } from '../range-options.ts';
import { waitTeller } from '../waits.ts';
import { Narrator } from './narrator.ts';
import { type CommandContext, requireWrites, runProgram } from './program.ts';

function misuse(options: QueryOptions): string | undefined {
  const others = [...ENGINE_OPTIONS, 'from', 'kurrent', 'property', 'variable'] as const;
  const flag = options.lang === 'ksql' ? flagGiven(options, others) : '--lang';
  if (flag) return `${flag} does not apply to a Feldera server.`;
  const ofPrograms = options.pipeline !== undefined && flagGiven(options, ['file', 'follow', 'changes']);
  return ofPrograms ? `${ofPrograms} is for a program, and --pipeline runs an ad-hoc query.` : undefined;
}

function namingKeyVariable(error: unknown): unknown {
  if (!(error instanceof RiffleError) || error.code !== 'AUTHENTICATION') return error;
  return restate(error, { hint: `${error.hint} It is read from ${FELDERA_KEY}.` });
}

async function runAdHoc(
  text: string,
  pipeline: string,
  access: FelderaAccess,
  options: QueryOptions,
  context: CommandContext,
): Promise<void> {
  if (mayWrite(text)) requireWrites(options, 'this statement may change a table');
  const writer = pipelineWriter(access, context.signal);
  await runOnPipeline({ text, range: rangeOf(options), feldera: { pipeline } }, { ...context, writer });
}

/** Runs `riffle query` on a Feldera server, and gives its exit status. */
export async function felderaQuery(text: string, settings: FelderaSettings, options: QueryOptions): Promise<number> {
  const wrongUsage = misuse(options);
  if (wrongUsage) {
    tell(`error: ${wrongUsage}`);
    return EXIT.wrongUsage;
  }
  const startedAt = performance.now();
  // A closed terminal must not leave a pipeline running either.
  const interrupt = interruptSignal('SIGHUP');
  const observer = new Narrator();
  const { status } = observer;
  const output = new Output(process.stdout, 0);
  const sink = new PrintingSink(output, options);
  const tellWait = waitTeller((line) => status.tell(line));
  const report: RunReport = new RunReport(() => tellWait(report.phase));

  let failure: unknown;
  try {
    const access = serverAccess(settings);
    await finishingBeforeExit((closed) => {
      const context = { server: openFeldera(access), sink, report, observer, signal: anySignal(interrupt, closed) };
      return options.pipeline === undefined
        ? runProgram(text, options, context)
        : runAdHoc(text, options.pipeline, access, options, context);
    });
  } catch (error) {
    // An interrupt is how following ends. Anything else that it cuts short must not pass for complete.
    if (!interrupt.aborted) failure = error;
    else if (!observer.isFollowing) failure = interrupt.reason;
  }
  if (failure === undefined || (!interrupt.aborted && report.counts.read > 0)) {
    await sink.finish(observer.isFollowing ? undefined : interrupt).catch((error: unknown) => {
      failure ??= interrupt.aborted ? interrupt.reason : error;
    });
  }
  sink.close();
  output.flush();

  for (const notice of report.notices) status.tell(`note: ${notice}`);
  if (failure !== undefined) observer.fail(namingKeyVariable(failure), text);
  const received = counted(report.counts.read, options.pipeline === undefined ? 'change' : 'row');
  const isCutShort = failure !== undefined && report.counts.read > 0;
  const incomplete = report.incomplete ?? (isCutShort ? `The server had sent ${received}.` : undefined);
  if (incomplete) status.tell(`incomplete: ${incomplete}`);
  if (failure !== undefined || incomplete) return EXIT.failed;
  status.tell(`${received} received in ${((performance.now() - startedAt) / 1000).toFixed(2)} s`);
  return observer.hasSkipped ? EXIT.failed : EXIT.done;
}
