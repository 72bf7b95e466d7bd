import { BROKER, expect, test } from './fixtures.ts';

test('a table is read whole, and a join that misses its newer rows offers them', async ({ riffle, kafka, topic }) => {
  const { app, page, sidebar, query, results } = riffle;
  const [users, now] = [`${topic}_users`, Date.now()];
  await kafka.createTopic(topic);
  await kafka.createTopic(users);
  await kafka.send(topic, [{ value: '{"buyer":"u1"}', timestamp: now - 1000 }]);
  await kafka.send(users, [{ key: 'u1', value: '{"tier":"gold"}', timestamp: now }]);
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]?.setContentSize(1024, 700));
  await sidebar.connectAndQuery(BROKER, topic);
  await query.expectFigures('Newest 100, then live');

  await query.run(`CREATE TABLE users (id STRING PRIMARY KEY, tier STRING) WITH (KAFKA_TOPIC='${users}');`);
  await expect(results.cell('USERS is declared.')).toBeVisible();
  await expect(query.status).not.toContainText('read');
  await query.run('SELECT * FROM users;');
  await query.expectFigures('1 row', 'Everything, then live');
  await expect(results.root).not.toContainText('only the newest');

  await query.run(`SELECT u.tier FROM ${topic} p JOIN users u ON p.buyer = u.id EMIT CHANGES;`);
  await query.expectFigures('0 rows', '1 unmatched in joins');
  await query.button('Use current tables').click();
  await expect(results.cell('gold')).toBeVisible();
  await expect(query.currentState).toBeChecked();
  await expect(query.button('Use current tables')).toBeHidden();

  await results.show('Plan');
  await expect(results.planSteps.filter({ hasText: 'Read table' })).toBeInViewport({ ratio: 1 });
  const name = page.getByRole('button', { name: 'Connection: Local' }).getByText('Local');
  expect(await name.evaluate((label) => label.scrollWidth - label.clientWidth)).toBe(0);
});
