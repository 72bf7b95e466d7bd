import { Command, Option } from 'commander';
import { exitOnStopRequest, runScript, SetupError } from '../commands.ts';
import { wholeNumber } from '../options.ts';
import { startBroker } from './broker.ts';
import { startCluster } from './cluster.ts';
import { securedListeners, USERS } from './secured.ts';

const { port, secured, nodes } = new Command('npm run -s kafka --')
  .description('Runs a throwaway Apache Kafka broker on 127.0.0.1 until it is interrupted.')
  .option('--port <N>', 'the port to listen on; 0 picks a free one', wholeNumber(0, 65_535), 9092)
  .option('--secured', 'add the listeners with TLS and SASL that the tests use')
  .addOption(
    new Option('--nodes <N>', 'run a cluster, on that port and those after it')
      .argParser(wholeNumber(2, 9))
      .conflicts('secured'),
  )
  .parse()
  .opts<{ port: number; secured?: boolean; nodes?: number }>();

await runScript(async () => {
  exitOnStopRequest(0);
  const brokers = nodes ? await startCluster(nodes, port) : [await startBroker({ port, secured })];
  const bootstrap = brokers.map(({ address }) => address).join();
  console.log(`Kafka is ready on ${bootstrap}`);
  if (secured) console.log(JSON.stringify({ ...securedListeners(bootstrap), users: USERS }, null, 2));
  const logs = await Promise.all(brokers.map(({ ended }) => ended));
  throw new SetupError(`Kafka stopped by itself. Its log ends:\n${logs[0]}`);
});
