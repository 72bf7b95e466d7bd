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
  [{ text: '{"uri":"postgresql://bob:pw@db/x"}' }, true],
  [{ text: '{"uri":"postgresql://db/x"}', properties: { 'connection.url': 'jdbc:postgresql://db/x' } }, false],
  [{ text: '{"Authorization":"Bearer hush"}' }, true],
  [{ text: "SET 'snowflake.private.key.passphrase' = 'hush';" }, true],
  [{ text: "DEFINE api_key = 'hush';" }, true],
  [{ text: "DEFINE pwd = 'hush';" }, true],
  [{ text: "SELECT * FROM 'https://bob:pw@h/x.csv';" }, true],
  [{ text: "SELECT * FROM 'https://h/x.csv';" }, false],
  [{ text: "from('t').where(o => o.password === 'hush')" }, true],
  [{ text: '[:find ?e :where [?e :password "hush"]]' }, true],
  [{ text: "SELECT * FROM t WHERE 'hush' = password;" }, true],
  [{ text: `SET 'a.password' = '\${p}';`, variables: { p: 'hush' } }, true],
  [{ text: `SET 'connection.url' = 'jdbc:postgresql://\${host}/x';`, variables: { host: 'db' } }, false],
  [{ text: 'SELECT password FROM users;', grid: { columns: [{ key: 'password' }] } }, false],
])('finds a password in %j: %s', (fields, found) => {
  expect(withTypedSecrets({ tabs: [{ title: 'Tab', ...fields }] })).toEqual(found ? ['Tab'] : []);
});
