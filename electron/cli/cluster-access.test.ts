import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { configuredAccess, namedAccess, neighbourAccess } from './cluster-access.ts';

const SAVED = {
  kind: 'kafka',
  bootstrap: 'a:1',
  sasl: { mechanism: 'PLAIN', username: 'me' },
  registry: { url: 'https://r', auth: { kind: 'bearer' } },
};
const SIGN_IN = ['security.protocol=SASL_SSL', 'sasl.mechanism=PLAIN', 'sasl.username=me'];

function configured(lines, options = {}) {
  const path = join(tempFolder(), 'kcat.conf');
  writeFileSync(path, lines.join('\n'));
  return configuredAccess(path, options);
}

afterEach(() => vi.unstubAllEnvs());

it("names the variables for a saved connection's secrets, and takes them from there", () => {
  const hint = 'Set RIFFLE_SASL_PASSWORD and RIFFLE_REGISTRY_PASSWORD in the environment.';
  expect(() => namedAccess(SAVED)).toThrow(expect.objectContaining({ code: 'SECRET_NEEDED', hint }));
  vi.stubEnv('RIFFLE_SASL_PASSWORD', 'one').stubEnv('RIFFLE_REGISTRY_PASSWORD', 'two');
  expect(namedAccess(SAVED)).toEqual({ ...SAVED, secrets: { sasl: 'one', registry: 'two' } });
  expect(namedAccess(SAVED, 'http://other')).toEqual({
    ...SAVED,
    registry: { url: 'http://other' },
    secrets: { sasl: 'one' },
  });
});

it('splits the credentials off --registry', () => {
  expect(namedAccess({ kind: 'kafka', bootstrap: 'a:1' }, 'https://u:p@r')).toMatchObject({
    registry: { url: 'https://r', auth: { kind: 'basic', username: 'u' } },
    secrets: { registry: 'p' },
  });
});

it("lets --kafka replace a config's brokers, and the environment only fill its gaps", async () => {
  vi.stubEnv('RIFFLE_SASL_PASSWORD', 'outer');
  expect(await configured([...SIGN_IN, 'bootstrap.servers=a', 'sasl.password=own'], { kafka: 'b' })).toMatchObject({
    bootstrap: 'b',
    secrets: { sasl: 'own' },
  });
  expect(await configured([...SIGN_IN, 'bootstrap.servers=a'])).toMatchObject({
    bootstrap: 'a',
    secrets: { sasl: 'outer' },
  });
});

it.each([
  [SIGN_IN, 'has no bootstrap.servers'],
  [['bootstrap.servers=a', ...SIGN_IN.slice(0, 2)], 'gives no user name for PLAIN'],
  [['bootstrap.servers=a', ...SIGN_IN], 'needs the SASL password'],
  [['bootstrap.servers=a', 'security.protocol=SASL_SSL', 'sasl.mechanism=GSSAPI'], 'Kerberos'],
])('refuses the config %j', async (lines, message) => {
  await expect(configured(lines)).rejects.toThrow(message);
});

it("gives a connection that a query names its own variables, and never the command's", () => {
  const saved = { kind: 'kafka', bootstrap: 'eu:9092', sasl: { mechanism: 'PLAIN', username: 'app' } };
  vi.stubEnv('RIFFLE_SASL_PASSWORD', 'for another host');
  expect(() => neighbourAccess(saved, 'Prod eu')).toThrow(
    expect.objectContaining({ hint: 'Set RIFFLE_SASL_PASSWORD_PROD_EU in the environment.' }),
  );
  vi.stubEnv('RIFFLE_SASL_PASSWORD_PROD_EU', 'its own');
  expect(neighbourAccess(saved, 'Prod eu').secrets).toEqual({ sasl: 'its own' });
});
