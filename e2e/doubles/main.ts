import { Command } from 'commander';
import { exitOnStopRequest, runScript, SetupError } from '../../scripts/commands.ts';
import { wholeNumber } from '../../scripts/options.ts';
import { startRegistryDouble } from './registry.ts';

const { registryPort, registryVersion } = new Command('npm run -s doubles --')
  .description('Runs the protocol doubles on 127.0.0.1 until it is interrupted, and prints their addresses as JSON.')
  .option('--registry-port <N>', "the Schema Registry's port; 0 picks a free one", wholeNumber(0, 65_535), 0)
  .option('--registry-version <N>', 'the major version that it acts as, 7 or 8', wholeNumber(7, 8), 8)
  .parse()
  .opts<{ registryPort: number; registryVersion: 7 | 8 }>();

await runScript(async () => {
  exitOnStopRequest(0);
  const registry = await startRegistryDouble({ port: registryPort, major: registryVersion }).catch((error: Error) => {
    throw new SetupError(`The registry's double could not start: ${error.message}`);
  });
  console.log(JSON.stringify({ registry: registry.url }));
  return 0;
});
