import { RiffleError, toErrorInfo } from '../../../shared/errors.ts';
import { endlessInput } from '../../feldera/feed/endless.ts';
import { materializingLastView } from '../../feldera/once/materializing.ts';
import { checkAhead } from '../../feldera/once/relations.ts';
import { endlessError, type JobContext, runToEnd } from '../../feldera/once/run.ts';
import { TemporaryPipeline } from '../../feldera/once/temporary.ts';
import { EXIT } from '../exit-status.ts';
import type { QueryOptions } from '../options.ts';
import type { Narrator } from './narrator.ts';

export interface CommandContext extends JobContext {
  readonly observer: Narrator;
}

export function requireWrites({ allowWrites }: QueryOptions, why: string): void {
  if (!allowWrites) throw new RiffleError('WRITES_OFF', `Writes are off, and ${why}.`, { hint: 'Add --allow-writes.' });
}

/** Runs the text as a pipeline of its own, which is gone by the time this settles. */
export async function runProgram(text: string, options: QueryOptions, context: CommandContext): Promise<void> {
  const { file: files = [], follow = false, changes } = options;
  const { observer, signal } = context;
  requireWrites(options, 'a program runs as a new pipeline on the server');
  const endless = endlessInput(text);
  if (endless && !follow) throw endlessError(endless);
  await checkAhead(text, files, signal);
  signal.throwIfAborted();

  const server = materializingLastView(context.server, text);
  const pipeline = new TemporaryPipeline(server);
  let why = '';
  // At the exit, so that a second Ctrl-C, which cuts the removal short, is covered too.
  process.once('exit', () => {
    if (!pipeline.mayExist) return;
    observer.status.tell(`error: The pipeline ${pipeline.name} may still be on the server.${why}`);
    observer.status.tell("hint: Stop, clear and delete it in the app, or in Feldera's web console.");
    process.exitCode = EXIT.failed;
  });
  try {
    observer.progress('creating the pipeline');
    await pipeline.create(text);
    await runToEnd(
      pipeline.name,
      { files, follow, as: follow || changes ? 'changes' : 'table' },
      { ...context, server },
    );
  } finally {
    observer.progress('removing the pipeline');
    await pipeline.remove().catch((error: unknown) => {
      why = ` ${toErrorInfo(error).message}`;
    });
    observer.status.erase();
  }
}
