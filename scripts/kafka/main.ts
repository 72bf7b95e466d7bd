import { Command } from 'commander';
import { exitOnStopRequest, runScript, SetupError } from '../commands.ts';
import { wholeNumber } from '../options.ts';
import { startBroker } from './broker.ts';
import { securedListeners, USERS } from './secured.ts';

const { port, secured } = new Command('npm run -s kafka --')
  .description('Runs a throwaway Apache Kafka broker on 127.0.0.1 until it is interrupted.')
  .option('--port <N>', 'the port to listen on; 0 picks a free one', wholeNumber(0, 65_535), 9092)
  .option('--secured', 'add the listeners with TLS and SASL that the tests use')
  .parse()
  .opts<{ port: number; secured?: boolean }>();

await runScript(async () => {
  exitOnStopRequest(0);
  const broker = await startBroker({ port, secured });
  console.log(`Kafka is ready on ${broker.address}`);
  if (secured) console.log(JSON.stringify({ ...securedListeners(broker.address), users: USERS }, null, 2));
  throw new SetupError(`Kafka stopped by itself. Its log ends:\n${await broker.ended}`);
});
