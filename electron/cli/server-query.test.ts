import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { startKsqlDbDouble } from '../../e2e/doubles/ksqldb.ts';
import { jsonRows, riffleQuery, startRiffle } from './testing/riffle.ts';

async function serverWithTable(options) {
  const double = await startKsqlDbDouble(options);
  onTestFinished(() => double.stop());
  await double.execute(
    "CREATE TABLE t (id STRING PRIMARY KEY, v INT) WITH (KAFKA_TOPIC='t', VALUE_FORMAT='JSON', PARTITIONS=1);",
  );
  double.insert('t', [
    { id: 'a', v: 1 },
    { id: 'b', v: 2 },
  ]);
  return double;
}

describe('riffle query --ksqldb', () => {
  it('signs in from the environment, and writes only when allowed', async () => {
    const double = await serverWithTable({ auth: { username: 'ada', password: 'secret' } });
    vi.stubEnv('RIFFLE_KSQLDB_PASSWORD', 'secret');
    onTestFinished(() => vi.unstubAllEnvs());
    const script = `INSERT INTO t (id, v) VALUES ('a', \${v}); SELECT * FROM t EMIT CHANGES LIMIT 3;`;
    const args = ['--ksqldb', double.url.replace('//', '//ada@'), '--variable', 'v=7', script];
    expect(await riffleQuery(...args)).toMatchObject({ status: 1, stderr: expect.stringContaining('--allow-writes') });
    expect(double.requests).toEqual([]);
    const { status, stdout, stderr } = await riffleQuery('--allow-writes', ...args);
    expect([status, jsonRows(stdout)]).toEqual([
      0,
      [
        { ID: 'a', V: 7 },
        { ID: 'b', V: 2 },
      ],
    ]);
    expect(stderr).toContain('done: 1 of 2: INSERT');
  });

  it('follows a push until Ctrl-C, which closes it', async () => {
    const double = await serverWithTable();
    const { child, prints, ended } = startRiffle(
      'query',
      '--ksqldb',
      double.url,
      '--changes',
      'SELECT v FROM t EMIT CHANGES;',
    );
    await prints('{"V":2}');
    double.delete('t', [{ id: 'a' }]);
    await prints('{"$deleted":["a"]}');
    child.kill('SIGINT');
    expect(await ended).toMatchObject({ status: 0, stderr: expect.stringContaining('runs until Ctrl-C') });
    expect(double.requests.at(-1).path).toBe('/close-query');
    expect(double.openQueries).toEqual([]);
  });

  it('closes the query, quietly, when its reader has gone', async () => {
    const double = await serverWithTable();
    const args = ['--ksqldb', double.url, '--follow', 'SELECT v FROM t EMIT CHANGES;'];
    const { child, prints, ended } = startRiffle('query', ...args);
    await prints('{"V":2}');
    child.stdout.destroy();
    double.insert('t', [{ id: 'c', v: 3 }]);
    expect(await ended).toMatchObject({ status: 0, stderr: '' });
    expect(double.requests.at(-1).path).toBe('/close-query');
  });

  it('prints the rows before a cut, and fails', async () => {
    const double = await serverWithTable();
    double.misbehave({ afterRows: 1, end: 'cut' });
    const outcome = await riffleQuery('--ksqldb', double.url, '--format', 'csv', 'SELECT * FROM t EMIT CHANGES;');
    expect(outcome).toEqual({ status: 1, stdout: 'ID,V\r\na,1\r\n', stderr: expect.stringContaining('incomplete') });
  });

  it('refuses an option that a server would ignore', async () => {
    const { url } = await serverWithTable();
    const outcome = await riffleQuery('--ksqldb', url, '--to-topic', 'out', 'SHOW TABLES;');
    expect(outcome).toMatchObject({ status: 2, stderr: 'error: --to-topic does not apply to a ksqlDB server.\n' });
  });
});
