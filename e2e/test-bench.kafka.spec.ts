import { BROKER, expect, test } from './fixtures.ts';
import { TestTab } from './pages/test-tab.ts';

test("a test captures a cluster's newest records with every digit", async ({ riffle, kafka, topic }) => {
  const start = Date.now();
  const records = [0, 1, 2, 3, 4].map((n) => ({
    partition: n % 2,
    timestamp: start + n,
    value: `{"id":900719925474099${n},"price":1.50}`,
  }));
  await kafka.createTopic(topic, 2);
  await kafka.send(topic, records);
  await riffle.sidebar.describeConnection('Local', BROKER);
  await riffle.sidebar.saveConnection();

  const bench = new TestTab(riffle.page);
  await bench.open('New test');
  await bench.capture('no_such_topic', 3, 'Local');
  await expect(riffle.message('no_such_topic')).toBeVisible();
  await riffle.page.getByRole('button', { name: 'Cancel' }).click();

  await bench.capture(topic, 3, 'Local');
  await expect(bench.editor('Input records').locator('.cm-line')).toHaveText(
    records
      .slice(2)
      .map(({ value, timestamp }) => `{"topic":"${topic}","key":null,"value":${value},"timestamp":${timestamp}}`),
  );
});
