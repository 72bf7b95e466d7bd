import { expect, it } from 'vitest';
import { withTypedSecrets } from './typed-secrets.ts';

it.each([
  [{ text: "CREATE SINK CONNECTOR c WITH ('connection.password' = 'hush');" }, true],
  [{ text: "SET 'connection.url' = 'jdbc:postgresql://db/x?password=hush';" }, true],
  [{ properties: { 'ssl.key.password': 'hush' } }, true],
  [{ properties: { 'ssl.keystore.key': 'hush' } }, true],
  [{ text: "SELECT * FROM o WHERE o.key = 'x';" }, false],
  [{ cases: [{ statements: '{"sasl.password": "hush"}' }] }, true],
  [{ text: "SET 'connection.url' = 'jdbc:postgresql://db/x';" }, false],
  [{ text: `{"sasl.password": "\${env:PASSWORD}"}` }, false],
  [{ text: 'SELECT password FROM users;', grid: { columns: [{ key: 'password' }] } }, false],
])('finds a password in %j: %s', (fields, found) => {
  expect(withTypedSecrets({ tabs: [{ title: 'Tab', ...fields }] })).toEqual(found ? ['Tab'] : []);
});
