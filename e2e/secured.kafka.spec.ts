import { join } from 'node:path';
import { stringify } from 'dot-properties';
import { securedListeners, USERS } from '../scripts/kafka/secured.ts';
import { filesHolding } from './files-holding.ts';
import { expect, test } from './fixtures.ts';

const { username, password } = USERS.alice;

test('paste a config, test it, save it and read, and the password goes nowhere else', async ({
  open,
  kafka,
  topic,
  folder,
}) => {
  const { addresses, files } = securedListeners();
  await kafka.createTopic(topic);
  await kafka.send(topic, [{ value: '{"status":"shipped"}' }]);
  let riffle = await open();
  const field = (label: string) => riffle.sidebar.dialog.getByLabel(label, { exact: true });
  const steps = (server: string) => riffle.sidebar.dialog.getByRole('listitem', { name: server });

  await riffle.sidebar.describeConnection('Secured', '');
  await riffle.app.evaluate(
    ({ clipboard }, text) => clipboard.writeText(text),
    stringify({
      'bootstrap.servers': addresses.saslTls,
      'security.protocol': 'SASL_SSL',
      'sasl.mechanism': 'SCRAM-SHA-512',
      'sasl.jaas.config': `org.apache.kafka.common.security.scram.ScramLoginModule required username="${username}" password="${password}";`,
      'ssl.truststore.type': 'PEM',
      'ssl.truststore.location': files.ca,
      'linger.ms': '5',
    }),
  );
  await field('Bootstrap servers').press('ControlOrMeta+V');
  await expect(riffle.message('Filled from the config')).toContainText('Not used: linger.ms.');
  await expect(field('User')).toHaveValue(username);
  await expect(field('Password')).toHaveValue('');
  const memoryOnly = await riffle.message('in memory only').isVisible();

  await riffle.page.keyboard.press('Escape');
  await riffle.page.getByRole('alertdialog').getByRole('button', { name: 'Cancel' }).click();
  await field('Password').fill('wrong');
  await riffle.sidebar.testConnection();
  await expect(steps('Bootstrap').locator('.failed')).toHaveText('Sign-in');
  await field('Password').clear();
  await riffle.sidebar.testConnection();
  await expect(riffle.message('Connected: 1 broker')).toBeVisible();
  await expect(steps('Broker 1')).toContainText(/TLS.*Sign-in/);
  expect(await riffle.page.content()).not.toContain(password);

  await riffle.sidebar.saveConnection();
  await riffle.sidebar.queryTopic(topic);
  await expect(riffle.results.cell('shipped')).toBeVisible();

  await riffle.sidebar.choose('Secured', 'Edit…');
  await expect(field('Password')).toHaveAttribute('placeholder', 'Saved');
  await field('Bootstrap servers').fill(addresses.sasl);
  await riffle.sidebar.testConnection();
  await expect(field('Password')).toBeFocused();
  await expect(riffle.sidebar.dialog).toContainText('it was saved for other settings');

  riffle = await open();
  await riffle.sidebar.item('Secured').click();
  if (memoryOnly) {
    await expect(riffle.message('"Secured" needs the SASL password.')).toBeVisible();
    await riffle.sidebar.root.getByRole('button', { name: 'Enter password…' }).click();
    await expect(field('Password')).toBeFocused();
    await riffle.page.keyboard.type(password);
    expect(await riffle.page.content()).not.toContain(password);
    await riffle.sidebar.saveConnection();
  }
  await riffle.query.button('Run').click();
  await expect(riffle.results.cell('shipped')).toBeVisible();

  await riffle.sidebar.openTopic(topic);
  const record = riffle.page.getByRole('gridcell', { name: '"status"' });
  await expect(record).toBeVisible();
  await riffle.sidebar.choose('Secured', 'Edit…');
  await field('Bootstrap servers').fill(`${addresses.saslTls},${addresses.saslTls}`);
  await field('Password').fill(password);
  await riffle.sidebar.saveConnection();
  await expect(record).toBeHidden();

  await riffle.quit();
  expect(await filesHolding(folder, addresses.saslTls)).toContain(join(folder, 'profile', 'workspace.json'));
  expect(await filesHolding(folder, password)).toEqual([]);
});
