import { spawn } from 'node:child_process';
import { rmSync } from 'node:fs';
import { mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { exitStatus, SetupError } from '../commands.ts';
import { kafkaJavaArgs } from './jars.ts';
import { freePort, LOOPBACK } from './ports.ts';
import { manifestPath, secure } from './secured.ts';

export interface BrokerOptions {
  /** A free one by default. */
  readonly port?: number;
  /** Adds listeners with TLS and SASL, which `securedListeners` finds, and an authorizer. */
  readonly secured?: boolean;
  /** Server settings that add to or replace the defaults. */
  readonly properties?: Readonly<Record<string, string>>;
}

export interface Broker {
  /** HOST:PORT */
  readonly address: string;
  /** Resolves to the last of the broker's log when it has ended, for whatever reason. */
  readonly ended: Promise<string>;
  /** Ends the broker at once and removes its data. */
  stop(): Promise<void>;
}

const LAUNCHER = fileURLToPath(new URL('Broker.java', import.meta.url));
// A broker mostly copies bytes in the kernel: the optimising compiler would only take CPU from what is being tested.
const JVM_OPTIONS = ['-Xmx1g', '-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '-XX:-UsePerfData'];
const START_TIMEOUT_MS = 180_000;
const LOG_TAIL_CHARS = 8000;

/** A real, throwaway, single-node Apache Kafka on the loopback address. It never outlives this process. */
export async function startBroker(options: BrokerOptions = {}): Promise<Broker> {
  const javaArgs = await kafkaJavaArgs();
  const address = `${LOOPBACK}:${await freePort(options.port)}`;
  const controller = `${LOOPBACK}:${await freePort()}`;
  const folder = await mkdtemp(join(tmpdir(), 'riffle-kafka-'));
  const plain = serverProperties(address, controller);
  const secured = options.secured ? await secure(folder, plain) : undefined;
  const settings = Object.entries({ ...plain, ...secured?.properties, ...options.properties });
  await writeFile(join(folder, 'server.properties'), settings.map(propertyLine).join(''));
  // One that a killed broker left would name listeners that are gone.
  rmSync(manifestPath(address), { force: true });
  if (secured) await writeFile(manifestPath(address), JSON.stringify(secured.listeners), { flag: 'wx' });

  const java = spawn('java', [...JVM_OPTIONS, ...javaArgs, LAUNCHER, 'server.properties'], { cwd: folder });
  const destroy = (): void => {
    java.kill('SIGKILL');
    rmSync(manifestPath(address), { force: true });
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  process.once('exit', destroy);

  let log = '';
  java.stderr.setEncoding('utf8').on('data', (text: string) => {
    log = (log + text).slice(-LOG_TAIL_CHARS);
  });
  const ended = exitStatus(java).then(() => {
    process.off('exit', destroy);
    destroy();
    return log;
  });
  const stop = async (): Promise<void> => {
    java.kill('SIGKILL');
    await ended;
  };

  const deadline = setTimeout(stop, START_TIMEOUT_MS);
  for await (const line of createInterface(java.stdout)) {
    if (line !== 'ready') continue;
    clearTimeout(deadline);
    java.stdout.resume();
    return { address, ended, stop };
  }
  clearTimeout(deadline);
  throw new SetupError(`Kafka did not start. It needs a JDK, 17 or later. Its log ends:\n${await ended}`);
}

/** Java reads the file as Latin-1, and takes any character as an escape. */
function propertyLine([name, value]: [string, string]): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${name.replace(/[^\w.-]/g, escaped)}=${value.replace(/[^ -~]/g, escaped)}\n`;
}

/** Topic auto-creation stays on, as on most clusters, so that tests catch a read that creates a topic. */
function serverProperties(address: string, controller: string): Record<string, string> {
  return {
    'process.roles': 'broker,controller',
    'node.id': '1',
    'log.dirs': 'data',
    listeners: `PLAINTEXT://${address},CONTROLLER://${controller}`,
    'advertised.listeners': `PLAINTEXT://${address}`,
    'controller.listener.names': 'CONTROLLER',
    'controller.quorum.voters': `1@${controller}`,
    'offsets.topic.replication.factor': '1',
    'offsets.topic.num.partitions': '1',
    'transaction.state.log.replication.factor': '1',
    'transaction.state.log.min.isr': '1',
    'transaction.state.log.num.partitions': '1',
    'share.coordinator.state.topic.replication.factor': '1',
    'share.coordinator.state.topic.min.isr': '1',
    'group.initial.rebalance.delay.ms': '0',
    // A new broker serves only after a heartbeat has unfenced it.
    'broker.heartbeat.interval.ms': '200',
    // A test of compaction would wait 15 seconds for the cleaner.
    'log.cleaner.backoff.ms': '100',
    // Test records carry fixed timestamps, which the default week of retention would delete in mid-test.
    'log.retention.ms': '-1',
  };
}
