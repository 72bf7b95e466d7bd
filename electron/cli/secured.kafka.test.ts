import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { securedListeners, USERS } from '../../scripts/kafka/secured.ts';
import { uniqueTopic } from '../kafka/testing/reading.ts';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { workspacePath, workspaceText } from '../workspace/workspace-file.ts';
import { riffleQuery } from './testing/riffle.ts';

it('reads with the very config that kcat wrote with, and with a saved connection', async () => {
  const { addresses, files } = securedListeners();
  const { username, password } = USERS.awkward;
  const [folder, topic] = [tempFolder(), uniqueTopic()];
  const config = join(folder, 'kcat.conf');
  const lines = [
    `bootstrap.servers=${addresses.saslTls}`,
    'security.protocol=sasl_ssl',
    'sasl.mechanisms=PLAIN',
    `sasl.username=${username}`,
    `sasl.password=${password}`,
    `ssl.ca.location=${files.ca}`,
  ];
  writeFileSync(config, lines.join('\n'));
  execFileSync('kcat', ['-q', '-F', config, '-P', '-t', topic], { input: '{"n":7}\n', stdio: 'pipe' });
  const read = (...options) => riffleQuery(...options, `SELECT n FROM \`${topic}\`;`);
  expect(await read('--config', config)).toMatchObject({ status: 0, stdout: '{"n":7}\n' });

  const settings = { bootstrap: addresses.saslTls, tls: { caFile: files.ca }, sasl: { mechanism: 'PLAIN', username } };
  writeFileSync(
    workspacePath(folder),
    workspaceText({ tabs: [], connections: [{ kind: 'kafka', id: 'k', name: 'Prod', ...settings }] }),
  );
  const saved = ['--connection', 'Prod', '--user-data-dir', folder];
  expect(await read(...saved)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Set RIFFLE_SASL_PASSWORD'),
  });
  vi.stubEnv('RIFFLE_SASL_PASSWORD', password);
  onTestFinished(() => vi.unstubAllEnvs());
  expect(await read(...saved)).toMatchObject({ status: 0, stdout: '{"n":7}\n' });
});
