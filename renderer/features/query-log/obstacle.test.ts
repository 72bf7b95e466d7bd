import { expect, it } from 'vitest';
import { whyNotAgain } from './obstacle.ts';

it.each([
  ['a', { settingsKey: 'a' }, undefined],
  [undefined, { settingsKey: undefined }, undefined],
  ['a', { settingsKey: 'b' }, 'This ran on Staging with other settings than that connection has here now.'],
  ['a', undefined, 'Staging is not a connection of this workspace.'],
])('of a query logged with the key %s, on %j, says: %s', (settingsKey, connection, message) => {
  expect(whyNotAgain({ connectionName: 'Staging', settingsKey }, connection)?.message).toBe(message);
});
