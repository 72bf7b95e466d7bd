import { expect, it } from 'vitest';
import { serverSays, withoutSecrets } from './failures.ts';

const SECRET = 'a "b"/c';

it.each([SECRET, 'a \\"b\\"/c', 'a%20%22b%22%2Fc', 'a+%22b%22%2Fc'])('hides a secret that comes back as %s', (said) => {
  expect(withoutSecrets(`Refused ${said}.`, [SECRET, ''])).toBe('Refused ***.');
  expect(serverSays(`Refused ${said}.`, [SECRET])).toBe('');
});
