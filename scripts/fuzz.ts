import { randomInt } from 'node:crypto';
import { join } from 'node:path';
import { Command } from 'commander';
import { runInForeground, runScript, say } from './commands.ts';
import { wholeNumber } from './options.ts';
import { ROOT } from './root.mjs';

const command = new Command('npm run fuzz --')
  .description('Runs the fuzz tests for much longer than `npm test` does.')
  .argument('[name]', 'how the test file is called, up to .fuzz.test.ts', '')
  .option('--times <N>', 'how many times as many cases to try', wholeNumber(1, 1e6), 100)
  .option('--seed <N>', 'the seed of an earlier run', wholeNumber(0, 2 ** 31), randomInt(2 ** 31))
  .parse();
const { times, seed } = command.opts<{ times: number; seed: number }>();

await runScript(() => {
  say(`To repeat this run: npm run fuzz -- --seed ${seed} --times ${times}`);
  const vitest = [join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run', '--project=unit', '--testTimeout=0'];
  const env = { ...process.env, RIFFLE_FUZZ_SEED: String(seed), RIFFLE_FUZZ_TIMES: String(times) };
  return runInForeground(process.execPath, [...vitest, `${command.processedArgs[0]}.fuzz.test.ts`], { env });
});
