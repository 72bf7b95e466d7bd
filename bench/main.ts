import { availableParallelism, cpus } from 'node:os';
import { Command, Option } from 'commander';
import { buildIfStale } from '../scripts/build.ts';
import { exitOnStopRequest, runScript, say } from '../scripts/commands.ts';
import { requireCommand } from '../scripts/debian.ts';
import { startBroker } from '../scripts/kafka/broker.ts';
import { wholeNumber } from '../scripts/options.ts';
import { shellLine } from './contenders.ts';
import { type Dataset, loadDataset, PARTITIONS, SHAPES, type ShapeName } from './dataset.ts';
import { measure, runOnce } from './measure.ts';
import { disagreements, formatResults, type Result } from './report.ts';
import { SCENARIOS } from './scenarios.ts';

const options = new Command('npm run bench --')
  .description('Times Riffle and its peers on a real Kafka broker, and checks that their answers agree.')
  .option('--records <N>', 'records to load', wholeNumber(1000, 1e9), 5_000_000)
  .option('--rounds <N>', 'times to run each command', wholeNumber(1, 100), 3)
  .addOption(new Option('--shape <NAME>', 'the kind of record').choices(Object.keys(SHAPES)).default('flat'))
  .addOption(new Option('--only <NAME...>', 'the scenarios to run').choices(SCENARIOS.map(({ name }) => name)))
  .option('--hold', 'time nothing: print the commands and keep the loaded broker up, for profiling')
  .parse()
  .opts<{ records: number; rounds: number; shape: ShapeName; only?: string[]; hold?: true }>();

const scenarios = SCENARIOS.filter(({ name }) => options.only?.includes(name) ?? true);
const recordCount = options.records.toLocaleString('en');

await runScript(async () => {
  exitOnStopRequest(130);
  for (const command of ['kcat', 'jq']) await requireCommand('The benchmark', command);
  await buildIfStale('cli', 'bench');

  say(`Starting Kafka and loading ${recordCount} records.`);
  const broker = await startBroker();
  try {
    const dataset = await loadDataset(broker.address, options.shape, options.records);
    if (!options.hold) return report(dataset, await runScenarios(dataset));
    printCommands(dataset);
    say(await broker.ended);
    return 1;
  } finally {
    await broker.stop();
  }
});

async function runScenarios(dataset: Dataset): Promise<Result[]> {
  const results: Result[] = [];
  for (const { name, topic, contenders } of scenarios) {
    say(name);
    // Untimed, so that no contender pays for a cold disk cache or for the broker's first consumer group.
    for (const contender of contenders(dataset.small)) await runOnce(contender);
    const measurements = await measure(contenders(dataset[topic]), options.rounds);
    results.push({ scenario: name, records: dataset[topic].records, measurements });
  }
  return results;
}

function report({ large, meanValueBytes }: Dataset, results: readonly Result[]): number {
  const differences = disagreements(results);
  console.log(`
${recordCount} ${options.shape} records of ${meanValueBytes} bytes in ${PARTITIONS} partitions, compression ${large.shape.codec}.
${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}.

${formatResults(results)}

${differences.join('\n') || 'All answers agree.'}`);
  return differences.length === 0 ? 0 : 1;
}

function printCommands(dataset: Dataset): void {
  for (const { name, topic, contenders } of scenarios) {
    console.log(`# ${name}\n${contenders(dataset[topic]).map(shellLine).join('\n')}\n`);
  }
  say(`Kafka is ready on ${dataset.large.broker}. Ctrl+C stops it.`);
}
