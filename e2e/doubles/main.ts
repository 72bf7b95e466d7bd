import { Command } from 'commander';
import { exitOnStopRequest, runScript, SetupError } from '../../scripts/commands.ts';
import { wholeNumber } from '../../scripts/options.ts';
import { addExample } from './ksqldb/example.ts';
import { startKsqlDbDouble } from './ksqldb.ts';
import { startRegistryDouble } from './registry.ts';

const { registryPort, registryVersion, ksqldbPort, ksqldbOld } = new Command('npm run -s doubles --')
  .description('Runs the protocol doubles on 127.0.0.1 until it is interrupted, and prints their addresses as JSON.')
  .option('--registry-port <N>', "the Schema Registry's port; 0 picks a free one", wholeNumber(0, 65_535), 0)
  .option('--registry-version <N>', 'the major version that it acts as, 7 or 8', wholeNumber(7, 8), 8)
  .option('--ksqldb-port <N>', "ksqlDB's port; 0 picks a free one", wholeNumber(0, 65_535), 0)
  .option('--ksqldb-old', 'ksqlDB acts as version 7.0', false)
  .parse()
  .opts<{ registryPort: number; registryVersion: 7 | 8; ksqldbPort: number; ksqldbOld: boolean }>();

await runScript(async () => {
  exitOnStopRequest(0);
  const registry = await startRegistryDouble({ port: registryPort, major: registryVersion }).catch((error: Error) => {
    throw new SetupError(`The registry's double could not start: ${error.message}`);
  });
  const ksqldb = await startKsqlDbDouble({ port: ksqldbPort, old: ksqldbOld }).catch((error: Error) => {
    throw new SetupError(`ksqlDB's double could not start: ${error.message}`);
  });
  await addExample(ksqldb);
  console.log(JSON.stringify({ registry: registry.url, ksqldb: ksqldb.url }));
  return 0;
});
