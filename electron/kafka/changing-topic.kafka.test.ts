import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fuzzing } from '../../shared/testing/fuzz.ts';
import { FETCH, METADATA, startProxy } from './testing/proxy.ts';
import {
  expectEachOnce,
  numberedRecords,
  range,
  sortedNumbers,
  startReaders,
  until,
  untilPhase,
} from './testing/readers.ts';
import { BROKER, openRead } from './testing/reading.ts';
import { setUpJavaClient } from './testing/topics.ts';

const { java, newTopic } = setUpJavaClient();

/** Even numbers lie in partition 0 and odd ones in 1, each at the offset that is half of it. */
async function filledTopic() {
  const topic = await newTopic(2);
  await java.send(topic, numberedRecords(0, 6000, [0, 1]));
  return topic;
}

/** The numbers at the offsets that an account of losses names. Its count must agree. */
function missedNumbers(account: string) {
  const numbers = [...account.matchAll(/partition (\d), offsets (\d+) to (\d+)/g)].flatMap(
    ([, partition, first, last]) =>
      range(Number(first), Number(last) + 1).map((offset) => offset * 2 + Number(partition)),
  );
  expect(account).toContain(`Missed up to ${numbers.length.toLocaleString('en')} records`);
  return numbers;
}

async function expectAllReadOrNamed(readers) {
  for (const reader of readers) {
    const numbers = [...(await reader.numbers()), ...missedNumbers(reader.status().incomplete)];
    expect(
      numbers.sort((a, b) => a - b),
      reader.name,
    ).toEqual(range(0, 6000));
  }
}

describe('a query, a browser and a snapshot', () => {
  it('read each record once while connections are cut at random bytes', async () => {
    const topic = await filledTopic();
    const proxy = await startProxy();
    const readers = await startReaders(proxy.address, topic);
    // Two in three replies with records are cut, and one in six of the others, those that open a connection included.
    const cuts = fc.sample(fc.noBias(fc.nat()), fuzzing(80));
    const cutKinds = new Set();
    proxy.onReply = (apiKey, frame) => {
      const random = cuts.pop();
      if (random === undefined || random % 6 >= (apiKey === FETCH ? 4 : 1)) return undefined;
      cutKinds.add(apiKey);
      return Math.floor(random / 6) % frame.length;
    };
    readers.release();
    let sent = 6000;
    for (; cuts.length > 0; sent += 10) await java.send(topic, numberedRecords(sent, sent + 10, [0, 1]));
    await expectEachOnce(readers, 6000, sent);
    expect([...cutKinds]).toEqual(expect.arrayContaining([FETCH, METADATA]));
  });

  it('read an added partition from its start if they are live, and keep to their range if not', async () => {
    const topic = await filledTopic();
    const readers = await startReaders(BROKER, topic);
    await java.growTopic(topic, 4);
    await java.send(topic, numberedRecords(6000, 6400, [0, 1, 2, 3]));
    readers.release();
    await expectEachOnce(readers, 6000, 6400);
  });

  it('name exactly the offsets that retention took first, and read the rest', async () => {
    const topic = await filledTopic();
    const { bounded, live, release } = await startReaders(BROKER, topic);
    await java.deleteRecords(topic, 0, 2500);
    await java.deleteRecords(topic, 1, 3000);
    release();
    await untilPhase(bounded, 'done');
    await expectAllReadOrNamed(bounded);
    expect(bounded[0].status().incomplete).toMatch(
      /partition 0, offsets \d+ to 2499; partition 1, offsets \d+ to 2999/,
    );
    await expectEachOnce({ bounded: [], live }, 6000);
  });

  it.each(['deleted', 'deleted and made anew'])(
    'fail, and name what they missed, when the topic is %s',
    async (fate) => {
      const topic = await filledTopic();
      const proxy = await startProxy();
      const { all, bounded, live, release } = await startReaders(proxy.address, topic);
      proxy.down = true;
      proxy.dropAll();
      await java.deleteTopic(topic);
      if (fate !== 'deleted') {
        await java.createTopic(topic, 2);
        // The old producer would go on with the old topic's sequence numbers.
        await (await java.producer({})).send(topic, numberedRecords(10_000, 17_000, [0, 1]));
      }
      proxy.down = false;
      release();
      await untilPhase(all, 'failed');

      const message = `The topic "${topic}" was ${fate} during the read.`;
      for (const { status } of all) expect(status().phase.error).toMatchObject({ code: 'UNKNOWN_TOPIC', message });
      for (const { status } of live) expect(status().incomplete).toContain('just before');
      const [query, browser, snapshot] = bounded;
      await expectAllReadOrNamed([query, browser]);
      await expect(snapshot.numbers()).rejects.toThrow(message);
      for (const reader of live) expect(await sortedNumbers(reader)).toEqual(range(0, 6000));
    },
  );
});

describe('a topic that is made anew', () => {
  async function remake(topic: string) {
    await java.deleteTopic(topic);
    await java.createTopic(topic);
    await java.send(topic, numberedRecords(100, 110));
  }

  it('is not read by a run that starts over', async () => {
    const topic = await newTopic();
    const { read, controller } = await openRead(topic);
    await remake(topic);
    await expect(read.again(controller.signal)).rejects.toThrow('deleted and made anew');
  });

  it('is noticed in the metadata, where a broker has ids but does not fetch by them', async () => {
    const topic = await newTopic();
    const proxy = await startProxy({ [FETCH]: 12, [METADATA]: 10 });
    const reading = await openRead(topic, { bootstrap: proxy.address, to: { kind: 'live' } });
    proxy.down = true;
    proxy.dropAll();
    await until(() => reading.waits.length > 0);
    await remake(topic);
    proxy.down = false;
    await expect(reading.until()).rejects.toThrow('deleted and made anew');
    expect(reading.records).toEqual([]);
  });
});
