import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { kafkaJavaArgs } from './jars.ts';
import { type Jvm, launchJvm } from './jvm.ts';
import { freePort, LOOPBACK } from './ports.ts';
import { manifestPath, secure } from './secured.ts';

/** What the nodes of one cluster share. */
interface Quorum {
  readonly clusterId: string;
  /** HOST:PORT, on which node 1 listens. */
  readonly controller: string;
}

interface Member {
  readonly quorum: Quorum;
  readonly nodeId: number;
}

export interface BrokerOptions {
  /** A free one by default. */
  readonly port?: number;
  /** Adds listeners with TLS and SASL, which `securedListeners` finds, and an authorizer. */
  readonly secured?: boolean;
  /** Server settings that add to or replace the defaults. */
  readonly properties?: Readonly<Record<string, string>>;
  /** As `-Xmx` takes it. */
  readonly heap?: string;
  /** By default it is a cluster by itself. */
  readonly member?: Member;
}

export interface Broker {
  /** HOST:PORT */
  readonly address: string;
  /** Resolves to the last of the broker's log when it has ended, other than by `kill`. */
  readonly ended: Promise<string>;
  /** Ends the broker by SIGKILL, and keeps its data. */
  kill(): Promise<void>;
  /** Starts a killed broker on the same data and ports. */
  restart(): Promise<void>;
  /** Ends the broker at once and removes its data. */
  stop(): Promise<void>;
}

export async function newQuorum(): Promise<Quorum> {
  return { clusterId: randomBytes(16).toString('base64url'), controller: `${LOOPBACK}:${await freePort()}` };
}

/** A real, throwaway node of Apache Kafka on the loopback address. It never outlives this process. */
export async function startBroker(options: BrokerOptions = {}): Promise<Broker> {
  const javaArgs = [`-Xmx${options.heap ?? '1g'}`, ...(await kafkaJavaArgs())];
  const address = `${LOOPBACK}:${await freePort(options.port)}`;
  const member = options.member ?? { quorum: await newQuorum(), nodeId: 1 };
  const folder = await mkdtemp(join(tmpdir(), 'riffle-kafka-'));
  const plain = serverProperties(address, member);
  const secured = options.secured ? await secure(folder, plain) : undefined;
  const settings = Object.entries({ ...plain, ...secured?.properties, ...options.properties });
  await writeFile(join(folder, 'server.properties'), settings.map(propertyLine).join(''));
  // One that a killed broker left would name listeners that are gone.
  rmSync(manifestPath(address), { force: true });
  if (secured) await writeFile(manifestPath(address), JSON.stringify(secured.listeners), { flag: 'wx' });

  let jvm: Jvm | undefined;
  let noteEnd: (log: string) => void;
  const ended = new Promise<string>((resolve) => {
    noteEnd = resolve;
  });
  const destroy = (): void => {
    process.off('exit', destroy);
    jvm?.kill();
    rmSync(manifestPath(address), { force: true });
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  process.once('exit', destroy);

  function start(): Promise<void> {
    const launched = launchJvm(folder, javaArgs, member.quorum.clusterId);
    jvm = launched;
    void launched.ended.then((log) => {
      if (jvm !== launched) return;
      destroy();
      noteEnd(log);
    });
    return launched.ready;
  }

  async function kill(): Promise<void> {
    const killed = jvm;
    jvm = undefined;
    killed?.kill();
    await killed?.ended;
  }

  async function stop(): Promise<void> {
    const log = jvm?.ended;
    await kill();
    destroy();
    noteEnd((await log) ?? '');
  }

  await start();
  return { address, ended, kill, restart: start, stop };
}

/** Java reads the file as Latin-1, and takes any character as an escape. */
function propertyLine([name, value]: [string, string]): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${name.replace(/[^\w.-]/g, escaped)}=${value.replace(/[^ -~]/g, escaped)}\n`;
}

/** Topic auto-creation stays on, as on most clusters, so that tests catch a read that creates a topic. */
function serverProperties(address: string, { nodeId, quorum: { controller } }: Member): Record<string, string> {
  const controls = nodeId === 1;
  return {
    'process.roles': controls ? 'broker,controller' : 'broker',
    'node.id': String(nodeId),
    'log.dirs': 'data',
    listeners: `PLAINTEXT://${address}${controls ? `,CONTROLLER://${controller}` : ''}`,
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
