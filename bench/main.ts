import { availableParallelism, cpus } from 'node:os';
import { Command, Option } from 'commander';
import { startRegistryDouble } from '../e2e/doubles/registry.ts';
import { buildIfStale } from '../scripts/build.ts';
import { exitOnStopRequest, runScript, say } from '../scripts/commands.ts';
import { requireCommand } from '../scripts/debian.ts';
import { startBroker } from '../scripts/kafka/broker.ts';
import { wholeNumber } from '../scripts/options.ts';
import { IN_THE_APP } from './app/scenarios.ts';
import { type Contender, inTurn, shellLine } from './contenders.ts';
import { type Dataset, loadDataset, SHAPES, type ShapeName, type Shop } from './dataset.ts';
import { timeFeldera } from './feldera.ts';
import { timeGrowth } from './growth.ts';
import { timeKsqlDb } from './ksqldb.ts';
import { timeKurrent } from './kurrent.ts';
import { measure, runOnce } from './measure.ts';
import { OPERATOR_SCENARIOS, shopContenders, shopRecords } from './operator-scenarios.ts';
import { disagreements, formatResults, formatScaling, type Result, type Scaling } from './report.ts';
import { SCENARIOS } from './scenarios.ts';
import { SNAPSHOT_SCENARIOS } from './snapshot-scenarios.ts';

/** These need no broker. */
const ON_DOUBLES = [
  { name: 'ksqldb', time: timeKsqlDb },
  { name: 'feldera', time: timeFeldera },
  { name: 'kurrent', time: timeKurrent },
  { name: 'growth', time: timeGrowth },
];
const NAMES = [...SCENARIOS, ...SNAPSHOT_SCENARIOS, ...IN_THE_APP, ...ON_DOUBLES, ...OPERATOR_SCENARIOS].map(
  ({ name }) => name,
);
const MACHINE = `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}.`;

const options = new Command('npm run bench --')
  .description('Times Riffle and its peers on a real Kafka broker, and checks that their answers agree.')
  .option('--records <N>', 'records to load, if not as many as suit the shape', wholeNumber(1000, 1e9))
  .option('--partitions <N>', 'partitions of each topic', wholeNumber(1, 1000), 4)
  .option('--rounds <N>', 'times to run each command', wholeNumber(1, 100), 3)
  .addOption(new Option('--shape <NAME>', 'the kind of record').choices(Object.keys(SHAPES)).default('flat'))
  .addOption(new Option('--only <NAME...>', 'the scenarios to run').choices(NAMES))
  .option('--hold', 'time nothing: print the commands and keep the loaded broker up, for profiling')
  .parse()
  .opts<{ records?: number; partitions: number; rounds: number; shape: ShapeName; only?: string[]; hold?: true }>();

const isChosen = ({ name }: { name: string }): boolean => options.only?.includes(name) ?? true;
const scenarios = [...SCENARIOS, ...SNAPSHOT_SCENARIOS].filter(isChosen);
const operatorScenarios = OPERATOR_SCENARIOS.filter(isChosen);
const records = options.records ?? SHAPES[options.shape].records;
const failures: string[] = [];
const recordCount = records.toLocaleString('en');

await runScript(async () => {
  exitOnStopRequest(130);
  await buildIfStale('cli', 'bench');
  if (options.only?.every((name) => ON_DOUBLES.some((scenario) => scenario.name === name))) {
    console.log([MACHINE, ...(await runOnDoubles())].join('\n\n'));
    return 0;
  }
  for (const command of ['kcat', 'jq']) await requireCommand('The benchmark', command);

  say(`Starting Kafka and loading ${recordCount} records.`);
  const [broker, registry] = await Promise.all([startBroker(), startRegistryDouble()]);
  try {
    const dataset = await loadDataset(broker.address, registry, {
      shape: options.shape,
      records,
      partitions: options.partitions,
      topics: [...scenarios, ...IN_THE_APP.filter(isChosen)].map(({ topic }) => topic),
      shops: operatorScenarios.length > 0,
    });
    if (!options.hold)
      return report(dataset, await runScenarios(dataset), await runScalings(dataset), [
        ...(await runInTheApp(dataset)),
        ...(await runOnDoubles()),
      ]);
    printCommands(dataset);
    say(await broker.ended);
    return 1;
  } finally {
    await Promise.all([broker.stop(), registry.stop()]);
  }
});

async function runScenarios(dataset: Dataset): Promise<Result[]> {
  const results: Result[] = [];
  for (const { name, topic, contenders } of scenarios) {
    say(name);
    // Untimed, so that no contender pays for a cold disk cache or for the broker's first consumer group.
    for (const contender of contenders(dataset.topics.small)) await runOnce(contender);
    const measurements = await measure(contenders(dataset.topics[topic]), options.rounds);
    results.push({ scenario: name, records: dataset.topics[topic].records, measurements });
  }
  return results;
}

async function runScalings({ shops }: Dataset): Promise<Scaling[]> {
  const scalings: Scaling[] = [];
  for (const scenario of operatorScenarios) {
    const run = async (shop: Shop): Promise<Result> => {
      const name = shop.size === 'full' ? scenario.name : `${scenario.name}, ${shop.size}`;
      say(name);
      const measurements = await measure(shopContenders(scenario, shop), options.rounds);
      return { scenario: name, records: shopRecords(scenario, shop), measurements };
    };
    for (const contender of shopContenders(scenario, shops.tiny)) await runOnce(contender);
    scalings.push({ tiny: await run(shops.tiny), tenth: await run(shops.tenth), full: await run(shops.full) });
  }
  return scalings;
}

async function runInTheApp({ topics }: Dataset): Promise<string[]> {
  const remarks: string[] = [];
  for (const { name, topic, time } of IN_THE_APP.filter(isChosen)) {
    say(name);
    // One failure does not cost the figures of the whole run.
    const remark = await time(topics[topic], options.rounds).catch((error: unknown) => {
      failures.push(`${name} failed: ${error}`);
    });
    if (remark) remarks.push(remark);
  }
  return remarks;
}

async function runOnDoubles(): Promise<string[]> {
  const remarks: string[] = [];
  for (const { name, time } of ON_DOUBLES.filter(isChosen)) {
    say(name);
    remarks.push(...(await time(records, options.rounds)));
  }
  return remarks;
}

function report(
  { topics: { large }, shops, meanValueBytes }: Dataset,
  results: readonly Result[],
  scalings: readonly Scaling[],
  remarks: readonly string[],
): number {
  const differences = disagreements([...results, ...scalings.flatMap(({ tiny, tenth, full }) => [tiny, tenth, full])]);
  differences.push(...failures);
  const tables = [formatResults([...results, ...scalings.map(({ full }) => full)])];
  if (scalings.length > 0) {
    const purchases = shops.full.purchases.toLocaleString('en');
    tables.push(
      `Riffle's time and peak memory on ${purchases} purchases, and on a tenth of them:`,
      formatScaling(scalings),
    );
  }
  console.log(`
${recordCount} ${options.shape} records of ${meanValueBytes} bytes in ${options.partitions} partitions, compression ${large.shape.codec}.
${MACHINE}

${[...tables, ...remarks].join('\n\n')}

${differences.join('\n') || 'All answers agree.'}`);
  return differences.length === 0 ? 0 : 1;
}

function printCommands(dataset: Dataset): void {
  const print = (name: string, contenders: readonly Contender[]): void => {
    const lines = contenders.flatMap((each) => [inTurn(each.preparation ?? []), shellLine(each)]);
    console.log(`# ${name}\n${lines.filter(Boolean).join('\n')}\n`);
  };
  for (const { name, topic, contenders } of scenarios) print(name, contenders(dataset.topics[topic]));
  for (const scenario of operatorScenarios) print(scenario.name, shopContenders(scenario, dataset.shops.full));
  say(`Kafka is ready on ${dataset.topics.large.broker}. Ctrl+C stops it.`);
}
