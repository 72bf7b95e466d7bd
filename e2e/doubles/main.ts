import { Command } from 'commander';
import { LiveStore } from '../../electron/sandbox/events/live-store.ts';
import { exitOnStopRequest, runScript, say } from '../../scripts/commands.ts';
import { wholeNumber } from '../../scripts/options.ts';
import { addExamplePipeline } from './feldera/example.ts';
import { startFelderaDouble } from './feldera.ts';
import { addExample } from './ksqldb/example.ts';
import { startKsqlDbDouble } from './ksqldb.ts';
import { startKurrentDouble } from './kurrent.ts';
import { startRegistryDouble } from './registry.ts';

const { registryPort, registryVersion, ksqldbPort, ksqldbOld, kurrentPort, felderaPort } = new Command(
  'npm run -s doubles --',
)
  .description('Runs the protocol doubles on 127.0.0.1 until it is interrupted, and prints their addresses as JSON.')
  .option('--registry-port <N>', "the Schema Registry's port; 0 picks a free one", wholeNumber(0, 65_535), 0)
  .option('--registry-version <N>', 'the major version that it acts as, 7 or 8', wholeNumber(7, 8), 8)
  .option('--ksqldb-port <N>', "ksqlDB's port; 0 picks a free one", wholeNumber(0, 65_535), 0)
  .option('--ksqldb-old', 'ksqlDB acts as version 7.0', false)
  .option('--kurrent-port <N>', "KurrentDB's port; 0 picks a free one", wholeNumber(0, 65_535), 0)
  .option('--feldera-port <N>', "Feldera's port; 0 picks a free one", wholeNumber(0, 65_535), 0)
  .parse()
  .opts<{
    registryPort: number;
    registryVersion: 7 | 8;
    ksqldbPort: number;
    ksqldbOld: boolean;
    kurrentPort: number;
    felderaPort: number;
  }>();

function failureOf(double: string): (error: Error) => never {
  return (error) => {
    // The doubles that have started would keep the process alive.
    say(`${double} could not start: ${error.message}`);
    process.exit(1);
  };
}

await runScript(async () => {
  exitOnStopRequest(0);
  const registry = await startRegistryDouble({ port: registryPort, major: registryVersion }).catch(
    failureOf("The registry's double"),
  );
  const ksqldb = await startKsqlDbDouble({ port: ksqldbPort, old: ksqldbOld }).catch(failureOf("ksqlDB's double"));
  await addExample(ksqldb);
  const sandbox = new LiveStore(Date.now);
  const kurrent = await startKurrentDouble({ port: kurrentPort, store: await sandbox.current() }).catch(
    failureOf("KurrentDB's double"),
  );
  sandbox.watch(new AbortController().signal);
  const feldera = await startFelderaDouble({ port: felderaPort, apiKey: false }).catch(failureOf("Feldera's double"));
  await addExamplePipeline(feldera);
  console.log(
    JSON.stringify({
      registry: registry.url,
      ksqldb: ksqldb.url,
      kurrent: kurrent.connectionString,
      feldera: feldera.url,
    }),
  );
  return 0;
});
