import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { allowHelperThreads } from '../helpers/threads.ts';
import { allowPartThreads } from '../snapshot/store/thread.ts';
import { nameOptionsInHints } from '../system/hints.ts';
import { exitWhenOutputFails } from './closed-output.ts';
import { EXIT } from './exit-status.ts';
import { addQueryOptions, type QueryOptions } from './options.ts';
import { drained } from './output.ts';
import { addReadOptions, type ReadOptions } from './read-options.ts';

/** SQL that opens with a comment would be taken for an option, so it moves behind the `--` that ends options. */
function protectComments(args: readonly string[]): string[] {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  const options = args.slice(0, end);
  const comments = options.filter((arg) => /^--(\s|.*[\r\n])/.test(arg));
  if (comments.length === 0) return [...args];
  return [...options.filter((arg) => !comments.includes(arg)), '--', ...comments, ...args.slice(end + 1)];
}

async function main(args: readonly string[]): Promise<number> {
  let status: number = EXIT.done;
  const program = new Command('riffle')
    .description("Reads, searches and runs ksqlDB's SQL straight on Kafka topics, event streams and NDJSON files.")
    .addHelpText('after', '\nWith no command, or with a workspace FILE.riffle, it opens the app.')
    .version(version)
    .showHelpAfterError('Add --help to see the options.')
    .exitOverride();
  addQueryOptions(program.command('query'))
    .description('Run SQL and print its result. With no connection, it runs on the Sandbox.')
    .argument('<text>', "one or more statements in one pair of quotes; the last one's result is printed")
    .action(async (text: string, options: QueryOptions) => {
      status = options.print
        ? await (await import('./print-query.ts')).printQuery(text, options)
        : await (await import('./query.ts')).query(text, options);
    });
  addReadOptions(program.command('read'))
    .description(
      "Print a topic's records or a stream's events, a line of JSON each. With no connection, it reads the Sandbox.",
    )
    .argument('<name>', 'a topic, or with --kurrent a stream, $ce-CATEGORY, $et-TYPE or $all')
    .action(async (topic: string, options: ReadOptions) => {
      status = await (await import('./read.ts')).read(topic, options);
    });
  program
    .command('test')
    .description('Run statements on the records of a test file, with no broker, and compare what they write.')
    .argument('<file>', 'a JSON file of cases, such as one saved from a test tab')
    .option('--json', 'compare nothing, and print what each case writes as a line of JSON')
    .action(async (path: string, options: { json?: boolean }) => {
      status = await (await import('./test.ts')).test(path, options);
    });

  try {
    await program.parseAsync(args[0] === 'query' ? protectComments(args) : args, { from: 'user' });
    return status;
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    return error.exitCode === 0 ? EXIT.done : EXIT.wrongUsage;
  }
}

exitWhenOutputFails();
// The result still counts when nobody reads the messages about it.
process.stderr.on('error', () => {});

nameOptionsInHints();
allowHelperThreads(new URL('helper-thread.js', import.meta.url));
allowPartThreads(new URL('part-thread.js', import.meta.url));

const status = await main(process.argv.slice(2));
await Promise.all([drained(process.stdout), drained(process.stderr)]);
process.exit(status);
