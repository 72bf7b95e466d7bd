import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type RegistryDouble, startRegistryDouble } from './doubles/registry.ts';
import { BROKER, test as base, expect } from './fixtures.ts';
import { Schemas } from './pages/schemas.ts';

const test = base.extend<{ registry: RegistryDouble }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  registry: async ({}, use) => {
    const registry = await startRegistryDouble();
    await use(registry);
    await registry.stop();
  },
});

const order = (...fields: string[]) => `{"type":"record","name":"Order","fields":[${fields}]}`;
const ID = '{"name":"id","type":"long","default":9007199254740993}';
const CURRENCY = '{"name":"currency","type":"acme.Currency","default":"EUR"}';

test('decode a topic once its registry is back, read its keys by a file, and compare its schemas', async ({
  riffle,
  kafka,
  topic,
  registry,
  folder,
}) => {
  const { page, sidebar, results } = riffle;
  const schemas = new Schemas(page);
  registry.register('currency', { type: 'enum', name: 'acme.Currency', symbols: ['EUR', 'NOK'] });
  registry.register(`${topic}-value`, order(ID, '{"name":"note","type":"string"}'));
  const references = [{ name: 'acme.Currency', subject: 'currency', version: 1 }];
  registry.register(`${topic}-value`, order(ID, CURRENCY), { references, id: 0x70 });
  registry.delete('currency');
  for (let n = 0; n < 10_000; n++) registry.register(`filler-${n}-value`, '"long"');
  const value = '0000000070828080808080802002';
  await kafka.createTopic(topic);
  await kafka.send(topic, [{ key: Buffer.from('08ac02', 'hex'), value: Buffer.from(value, 'hex') }]);

  await registry.stop();
  await sidebar.describeConnection('Local', BROKER);
  await sidebar.dialog.getByText('Schema Registry').click();
  await sidebar.dialog.getByRole('textbox', { name: 'Registry URL' }).fill(registry.url);
  await sidebar.saveConnection();
  await sidebar.openTopic(topic);
  await expect(results.grid).toContainText(value);
  await registry.restart();
  await expect(results.grid).toContainText('{"id":9007199254740993,"currency":"NOK"}');
  await expect(schemas.decoder('Value')).toContainText('Schema Registry (auto)');

  const path = join(folder, 'keys.proto');
  await riffle.choosePath(path);
  await schemas.chooseFile('Key');
  await expect(riffle.message('no such file')).toBeVisible();
  await writeFile(path, 'syntax = "proto3"; message Other {} message OrderKey { int32 shop = 1; }');
  await page.getByRole('button', { name: 'Choose a file…' }).click();
  await schemas.find('messages', 'key');
  await expect(results.grid).toContainText('{"shop":300}');

  await page.getByRole('radio', { name: 'Schema' }).click();
  await expect(schemas.subjects).toHaveText([`${topic}-value`]);
  await expect(schemas.text).toContainText('"default": 9007199254740993');
  await schemas.follow('acme.Currency');
  await expect(schemas.text).toContainText('"symbols": ["EUR", "NOK"]');
  await expect(page.getByRole('button', { name: 'Version: Version 1, deleted' })).toBeVisible();

  await sidebar.item('Schemas').dblclick();
  await schemas.find('subjects', topic);
  await schemas.compareWith(1);
  await expect(schemas.added).toHaveText([/"currency"/]);
  await expect(schemas.removed).toHaveText([/"note"/]);
});
