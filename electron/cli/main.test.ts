import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { version } from '../../package.json';
import { WELCOME_QUERY } from '../../shared/sandbox.ts';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { workspacePath, workspaceText } from '../workspace/workspace-file.ts';
import { fileOption, jsonRows, riffleQuery, startRiffle } from './testing/riffle.ts';

const SALES = [
  '{"id":9007199254740993,"shop":"b","price":1.10,"at":"2025-01-01T00:00:10Z"}',
  '{"id":2,"shop":"a","price":2.25,"at":"2025-01-01T00:00:20Z"}',
  '{"id":3,"shop":"b","price":-3.00,"at":"2025-01-01T00:01:10Z","note":"=1+1"}',
];
const PER_SHOP = 'SELECT shop, COUNT(*) AS `n` FROM sales GROUP BY shop';

const querySales = (...args) => riffleQuery(...fileOption('sales', SALES), ...args);
const numbered = (count) => Array.from({ length: count }, (_, n) => `{"n":${n},"pad":"${'x'.repeat(40)}"}`);

describe('riffle query on a file', () => {
  it('prints records unaltered, and its counts apart from them', async () => {
    expect(await querySales('SELECT * FROM sales;')).toEqual({
      status: 0,
      stdout: `${SALES.join('\n')}\n`,
      stderr: expect.stringMatching(/^3 read, 3 matched in [\d.]+ s\n$/),
    });
  });

  it('prints CSV', async () => {
    const { stdout } = await querySales('--format', 'csv', "SELECT id, price, note FROM sales WHERE shop = 'b';");
    expect(stdout).toBe("id,price,note\r\n9007199254740993,1.10,\r\n3,-3.00,'=1+1\r\n");
  });

  it('prints the CSV header of a result without rows', async () => {
    expect((await querySales('--format', 'csv', 'SELECT id FROM sales WHERE id < 0;')).stdout).toBe('id\r\n');
  });

  it('has a column of the very last record in the CSV header', async () => {
    const file = fileOption('t', [...numbered(60_000), '{"n":-1,"last":true}']);
    const lines = (await riffleQuery(...file, '--format', 'csv', 'SELECT * FROM t;')).stdout.split('\r\n');
    expect(lines).toHaveLength(60_003);
    expect([lines[0], lines[1], lines.at(-2)]).toEqual(['n,pad,last', `0,${'x'.repeat(40)},`, '-1,,true']);
  });

  it("prints a table's final rows in key order", async () => {
    expect((await querySales(`${PER_SHOP} EMIT CHANGES;`)).stdout).toBe('{"shop":"a","n":1}\n{"shop":"b","n":2}\n');
  });

  it('prints each update and deletion with --changes', async () => {
    const text = `${PER_SHOP} HAVING COUNT(*) < 2;`;
    const json = await querySales('--changes', text);
    expect(jsonRows(json.stdout)).toEqual([{ shop: 'b', n: 1 }, { shop: 'a', n: 1 }, { $deleted: ['b'] }]);
    const csv = await querySales('--changes', '--format', 'csv', text);
    expect(csv.stdout).toBe('shop,n,$deleted\r\nb,1,\r\na,1,\r\n,,"[""b""]"\r\n');
  });

  it('keeps to the LIMIT of a table', async () => {
    expect(jsonRows((await querySales(`${PER_SHOP} LIMIT 1;`)).stdout)).toEqual([{ shop: 'a', n: 1 }]);
    expect(jsonRows((await querySales('--changes', `${PER_SHOP} LIMIT 1;`)).stdout)).toEqual([{ shop: 'b', n: 1 }]);
  });

  it('takes event time from --time-field', async () => {
    const text = 'SELECT WINDOWSTART, COUNT(*) FROM sales WINDOW TUMBLING (SIZE 1 MINUTE) GROUP BY shop;';
    const { stdout } = await querySales('--time-field', 'at', text);
    expect(jsonRows(stdout).map((row) => row.WINDOWSTART)).toEqual([1735689600000, 1735689600000, 1735689660000]);
  });

  it('reads from an offset up to, but not including, another', async () => {
    expect((await querySales('--from', '1', '--to', '2', 'SELECT id FROM sales;')).stdout).toBe('{"id":2}\n');
  });

  it('lists undecodable records, goes on, and fails', async () => {
    const result = await riffleQuery(...fileOption('t', ['{"a":1}', '{"a":\x1b[2J', '{"a":3}']), 'SELECT * FROM t;');
    expect(result).toMatchObject({ status: 1, stdout: '{"a":1}\n{"a":3}\n' });
    expect(result.stderr).toMatch(
      /^undecodable: t\.ndjson, line 2: .+\nincomplete: .+\n3 read, 2 matched, 1 undecodable in/,
    );
    expect(result.stderr).not.toContain('\x1b');
  });

  it('starts over on standard input when a late value widens a type', async () => {
    const { child, ended } = startRiffle('query', '--file', 't=/dev/stdin', 'SELECT MAX(n / 2) FROM t GROUP BY pad;');
    child.stdin.end(`${numbered(50_000).join('\n')}\n{"n":0.5,"pad":"${'x'.repeat(40)}"}\n`);
    expect(jsonRows((await ended).stdout).map(Object.values)).toEqual([[24_999.5]]);
  });

  it('ends at its LIMIT though standard input stays open', async () => {
    const { child, ended } = startRiffle('query', '--file', 't=-', 'SELECT * FROM t LIMIT 1;');
    child.stdin.write('{"a":1}\n{"a":2}\n');
    expect(await ended).toMatchObject({ status: 0, stdout: '{"a":1}\n' });
  });
});

describe('riffle query on the Sandbox', () => {
  it('runs the first-launch query, which opens with a comment', async () => {
    const { status, stdout } = await riffleQuery(WELCOME_QUERY, '--format', 'jsonl');
    expect(status).toBe(0);
    expect(new Set(jsonRows(stdout).map((row) => row.WINDOWSTART)).size).toBeGreaterThanOrEqual(60);
  });

  it('reads the newest records of chosen partitions', async () => {
    const range = ['--from', 'newest:6', '--partition', '1', '--partition', '3'];
    const { stdout } = await riffleQuery(...range, 'SELECT ROWPARTITION FROM orders;');
    expect(jsonRows(stdout).flatMap(Object.values).sort()).toEqual([1, 1, 1, 3, 3, 3]);
  });

  it.each(['SIGINT', 'SIGTERM'])('follows a table until %s', async (signal) => {
    const text = 'SELECT currency, COUNT(*) AS `n` FROM orders GROUP BY currency;';
    const { child, ended, prints } = startRiffle('query', '--from', 'end', '--follow', text);
    await prints('}\n{');
    child.kill(signal);
    const { status, stdout, stderr } = await ended;
    expect(status).toBe(0);
    expect(stderr).toMatch(new RegExp(`^${jsonRows(stdout).at(-1).n} read`));
  });

  it('follows a table for only as many updates as its LIMIT', async () => {
    const { status, stdout } = await riffleQuery(
      '--follow',
      'SELECT region, COUNT(*) FROM orders GROUP BY region LIMIT 2;',
    );
    expect([status, jsonRows(stdout).length]).toEqual([0, 2]);
  });

  it('ends quietly when its reader goes away', async () => {
    const { child, ended, prints } = startRiffle('query', '--follow', 'SELECT * FROM orders;');
    await prints('\n');
    child.stdout.destroy();
    expect(await ended).toMatchObject({ status: 0, stderr: '' });
  });
});

describe('the riffle command', () => {
  it('prints its version', async () => {
    expect(await startRiffle('--version').ended).toEqual({ status: 0, stdout: `${version}\n`, stderr: '' });
  });

  it('prints the statements, and connects to nothing, with --print', async () => {
    const { status, stdout } = await riffleQuery('--file', 't=gone', '--lang', 'ksql', '--print', 'select a from t');
    expect(status).toBe(0);
    expect(stdout).toMatch(/^SELECT a\s+FROM t;\n$/i);
  });

  it('points at a mistake in the text', async () => {
    const { status, stdout, stderr } = await querySales('SELECT id,\n  prise FROM sales;');
    expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
    expect(stderr).toContain(
      '  at line 2, column 3\n  |   prise FROM sales;\n  |   ^^^^^\nhint: Did you mean "price"?',
    );
  });

  it('names the saved connections when it finds no match', async () => {
    const folder = tempFolder();
    const connections = [{ kind: 'kafka', id: '1', name: 'staging', bootstrap: 'localhost:9092' }];
    writeFileSync(workspacePath(folder), workspaceText({ connections, tabs: [] }));
    const result = await riffleQuery('--connection', 'prod', '--user-data-dir', folder, 'SELECT * FROM t;');
    expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('are: Sandbox, Files, staging.') });
  });

  it("reads the app's files", async () => {
    const folder = tempFolder();
    const path = join(folder, 'sales.ndjson');
    writeFileSync(path, SALES.join('\n'));
    writeFileSync(
      workspacePath(folder),
      workspaceText({ connections: [], tabs: [], files: [{ name: 'sales', path }] }),
    );
    const text = "SELECT id FROM sales WHERE shop = 'a';";
    const result = await riffleQuery('--connection', 'Files', '--user-data-dir', folder, text);
    expect(result).toMatchObject({ status: 0, stdout: '{"id":2}\n' });
  });

  it('reads a file that lies beside a named workspace', async () => {
    const folder = tempFolder();
    const path = join(folder, 'team.riffle');
    writeFileSync(join(folder, 'sales.ndjson'), SALES.join('\n'));
    writeFileSync(path, workspaceText({ connections: [], tabs: [], files: [{ name: 'sales', path: 'sales.ndjson' }] }));
    const text = "SELECT id FROM sales WHERE shop = 'a';";
    const result = await riffleQuery('--connection', 'Files', '--workspace', path, text);
    expect(result).toMatchObject({ status: 0, stdout: '{"id":2}\n' });
  });

  it.each([
    [['--format', 'xml'], 'jsonl, csv'],
    [['--file', 'a.ndjson'], 'NAME=PATH'],
    [['--file', 'a=1', '--file', 'a=2'], 'Another file'],
    [['--from', 'yesterday'], 'newest:N'],
    [['--from', '9', '--to', '3'], 'lies after'],
    [['--follow', '--to', '3'], 'cannot be used with'],
    [['--kafka', 'localhost:9092', '--connection', 'b'], 'cannot be used with'],
    [['--user-data-dir', '.'], 'name a connection'],
    [['--folow'], 'Did you mean --follow?'],
  ])('takes %j for wrong usage', async (args, advice) => {
    const result = await riffleQuery(...args, 'SELECT * FROM orders;');
    expect(result).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(advice) });
  });
});
