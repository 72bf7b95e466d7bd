import { Argument, Command } from 'commander';
import { buildIfStale } from '../build.ts';
import { runScript } from '../commands.ts';
import { TARGETS, type Target } from './freshness.mjs';

const { args } = new Command('npm run build --')
  .description('Brings dist/ up to date.')
  .addArgument(new Argument('[targets...]', 'by default, all but bench').choices(TARGETS))
  .parse();

await runScript(async () => {
  await buildIfStale(...(args as Target[]));
  return 0;
});
