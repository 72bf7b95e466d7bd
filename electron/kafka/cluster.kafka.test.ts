import { afterAll, beforeAll, it, onTestFinished, vi } from 'vitest';
import type { Broker } from '../../scripts/kafka/broker.ts';
import { startCluster } from '../../scripts/kafka/cluster.ts';
import { Cluster } from './client/cluster.ts';
import { type JavaClient, startJavaClient } from './testing/java-client.ts';
import { expectEachOnce, numberedRecords, startReaders, until, untilPhase } from './testing/readers.ts';
import { uniqueTopic } from './testing/reading.ts';

const TIMEOUT_MILLIS = 180_000;

let nodes: Broker[] = [];
let java: JavaClient;
beforeAll(async () => {
  nodes = await startCluster(3);
  java = await startJavaClient(nodes[0].address);
}, TIMEOUT_MILLIS);
afterAll(() => Promise.all([java?.close(), ...nodes.map((node) => node.stop())]));

/** 6,000 records, on the given nodes for each partition. The first of each leads. */
async function topicOn(...replicas: number[][]) {
  const topic = uniqueTopic();
  const send = (start: number, end: number) => java.send(topic, numberedRecords(start, end, [...replicas.keys()]));
  await java.createTopicOn(topic, replicas);
  await send(0, 6000);
  return { topic, send };
}

it('reads each record once while leaders move', { timeout: TIMEOUT_MILLIS }, async () => {
  const { topic, send } = await topicOn([1, 2, 3], [2, 3, 1], [3, 1, 2]);
  const readers = await startReaders(nodes[0].address, topic);
  const requests = vi.spyOn(Cluster.prototype, 'send');
  onTestFinished(() => requests.mockRestore());
  for (const [partition, leader] of [2, 3, 1].entries()) {
    await java.moveLeader(topic, partition, leader);
    await send(6000 + partition * 100, 6100 + partition * 100);
  }
  readers.release();
  await expectEachOnce(readers, 6000, 6300);

  // The old leaders still answer, as followers, and must be left all the same.
  const lastAsked = () => new Set(requests.mock.calls.slice(-6).map(([{ nodeId }]) => nodeId));
  await java.moveLeader(topic, 1, 2);
  await java.moveLeader(topic, 2, 2);
  await until(() => [...lastAsked()].join() === '2');
  await send(6300, 6400);
  await expectEachOnce(readers, 6000, 6400);
});

it('reads each record once from a killed leader: from its successor, or when it is back', {
  timeout: TIMEOUT_MILLIS,
}, async () => {
  const victim = nodes[1];
  const [replicated, alone] = [await topicOn([2, 3, 1]), await topicOn([2], [2], [3])];
  // These have spoken to no other broker.
  const ofReplicated = await startReaders(victim.address, replicated.topic);
  const ofAlone = await startReaders(victim.address, alone.topic);

  await victim.kill();
  ofReplicated.release();
  ofAlone.release();
  await replicated.send(6000, 6300);
  await expectEachOnce(ofReplicated, 6000, 6300);
  await untilPhase(ofAlone.all, 'waiting');

  await victim.restart();
  await alone.send(6000, 6300);
  await expectEachOnce(ofAlone, 6000, 6300);
});
