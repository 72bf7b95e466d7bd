import { type JavaClient, startJavaClient } from '../../electron/kafka/testing/java-client.ts';
import { startBroker } from '../../scripts/kafka/broker.ts';
import { expect, test } from '../fixtures.ts';

test('the status bar follows a broker that is killed and restarted, and a topic that is deleted', async ({
  riffle,
  topic,
}, testInfo) => {
  const { page, sidebar, query, results, tabs } = riffle;
  const broker = await startBroker({ heap: '256m' });
  let kafka: JavaClient | undefined;
  const send = (...numbers: number[]) =>
    kafka?.send(
      topic,
      numbers.map((n) => ({ value: `{"n":${n}}` })),
    );
  try {
    kafka = await startJavaClient(broker.address);
    await kafka.createTopic(topic);
    await send(1, 2, 3);
    const first = await tabs.count();
    await sidebar.connectAndQuery(broker.address, topic);
    await query.expectFigures('3 rows', 'Live');
    await sidebar.openTopic(topic);
    await query.expectFigures('3 rows', 'Live');

    async function inBothTabs(step: string, check: () => Promise<void>) {
      for (const [index, tab] of ['query', 'browser'].entries()) {
        await tabs.nth(first + index).click();
        await check();
        await page.screenshot({ path: testInfo.outputPath(`${step}-${tab}.png`) });
      }
    }
    const panel = page.getByRole('tabpanel');

    await broker.kill();
    await inBothTabs('killed', async () => {
      await expect(query.phase).toContainText('Waiting');
      await expect(panel).toContainText(`${broker.address} refused the connection`);
    });

    await broker.restart();
    await send(4, 5);
    await inBothTabs('restarted', async () => {
      await query.expectFigures('5 rows', '5 read', 'Live');
      await expect(results.root).not.toContainText(broker.address);
    });

    await kafka.deleteTopic(topic);
    await inBothTabs('deleted', async () => {
      await expect(query.phase).toContainText('Failed');
      await expect(panel).toContainText(`The topic "${topic}" was deleted during the read.`);
      await query.expectFigures('5 rows');
    });

    await kafka.createTopic(topic);
    await send(6);
    await inBothTabs('made-anew', async () => {
      await page.keyboard.press('ControlOrMeta+Enter');
      await query.expectFigures('1 row', 'Live');
    });
    await broker.kill();
    await inBothTabs('stopped', async () => {
      await expect(query.phase).toContainText('Waiting');
      await query.button('Stop').click();
      await query.expectFigures('Stopped', 'Incomplete');
      await expect(results.root).toContainText('The read was stopped while it was held up.');
    });
  } finally {
    await Promise.all([kafka?.close(), broker.stop()]);
  }
});
