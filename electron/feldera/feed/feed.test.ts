import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { RiffleError } from '../../../shared/errors.ts';
import { lowerLimit } from '../../results/testing/limits.ts';
import { FelderaError } from '../client/refusals.ts';
import { untilInputsEnd } from './completion.ts';
import { feedFile } from './feed.ts';
import { readFileRows } from './file-rows.ts';
import { readResultRows } from './result-rows.ts';
import { Sender } from './sender.ts';

const folder = mkdtempSync(join(tmpdir(), 'riffle-feed-'));
afterAll(() => rmSync(folder, { recursive: true }));
const { signal } = new AbortController();

function tableOf(types, required = []) {
  const columns = Object.entries(types).map(([name, type]) => ({
    name,
    type: typeof type === 'string' ? { kind: type } : type,
    nullable: !required.includes(name),
  }));
  return { name: 'scans', caseSensitive: false, columns };
}

function fileOf(name, content, settings = {}) {
  writeFileSync(join(folder, name), content);
  return { name, path: join(folder, name), ...settings };
}

/** Rejects each row that holds "bad", and keeps the rest. `before` gets each request's number. */
function scripted(before = () => {}) {
  const server = {
    kept: [],
    forms: [],
    polled: [],
    status: async () => ({}),
    async push(_pipeline, _table, body, form) {
      await before(server.forms.push(form));
      const lines = Buffer.from(body).toString().split('\n').filter(Boolean);
      server.kept.push(...lines.filter((line) => !line.includes('bad')));
      const errors = lines
        .filter((line) => line.includes('bad'))
        .map((line) => ({
          description: 'failed to deserialize JSON record: expected i64 at line 1 column 9',
          text: form === 'raw' ? line : line.replace(/^\{"\w+":(.*)\}$/, '$1'),
        }));
      if (errors.length > 0) return { kind: 'partly', rejected: errors.length, errors };
      return { kind: 'accepted', token: `token ${server.forms.length}` };
    },
    isComplete: async (_pipeline, token) => server.polled.push(token) > 1,
  };
  return server;
}

async function feed(table, ...file) {
  const server = scripted();
  return { ...server, ...(await feedFile(server, 'p', table, fileOf(...file), { signal })) };
}

const ids = tableOf({ id: 'BIGINT' });
const counting = (count) => Array.from({ length: count }, (_, id) => `{"id":${id}}`);

describe('values and columns', () => {
  it('writes a spreadsheet’s cells as the table’s types need them', async () => {
    const table = tableOf(
      {
        id: 'BIGINT',
        zip_code: 'STRING',
        kg: 'DECIMAL',
        seen: 'TIMESTAMP',
        ok: 'BOOLEAN',
        note: 'STRING',
        extra: 'JSON',
      },
      ['note'],
    );
    const text =
      '\ufeffID;Zip code;kg;seen;ok;note;extra\r\n9007199254740993;007;1.234,50;25/04/2031 01:30:00.123456+02:00;yes;;[1.10]\r\n\r\n5,0;1,50;;2031-04-09;0;x;y\r\n';
    const { kept, notices } = await feed(table, 'a.csv', Buffer.from(text, 'utf16le'));
    expect(kept).toEqual([
      '{"id":9007199254740993,"zip_code":"007","kg":1234.50,"seen":"2031-04-24 23:30:00.123456","ok":true,"note":"","extra":[1.10]}',
      '{"id":5,"zip_code":"1,50","kg":null,"seen":"2031-04-09 00:00:00","ok":false,"note":"x","extra":"y"}',
    ]);
    expect(notices).toEqual([]);
  });

  it('converts nested JSON, and names what one side lacks or cannot keep', async () => {
    const place = { kind: 'STRUCT', fields: [{ name: 'zip', type: { kind: 'STRING' } }] };
    const table = tableOf({
      id: 'INT',
      stops: { kind: 'ARRAY', element: place },
      kg: { kind: 'DECIMAL', digits: { precision: 9, scale: 2 } },
      depot: 'STRING',
    });
    const line = '{"ID":"12","stops":[{"Zip":1.10,"city":"Oslo"}],"kg":1.005,"dpot":1}';
    const { kept, notices } = await feed(table, 'a.ndjson', line);
    expect(kept).toEqual(['{"id":12,"stops":[{"zip":"1.10"}],"kg":1.005}']);
    expect(notices).toEqual([
      'Left out, as scans has no such column: dpot, stops.city.',
      'In no row, so NULL or the default in scans: depot.',
      'Sent with more decimal places than scans keeps: kg.',
    ]);
  });

  it('takes a file with no header in the table’s order, but only when told', async () => {
    const table = tableOf({ id: 'INT', depot: 'STRING' });
    await expect(feed(table, 'b.csv', '1,Oslo\n2,Rome\n')).rejects.toThrow('b.csv has none of the columns of scans');
    const { kept } = await feed(table, 'b.csv', '1,Oslo\n2,Rome\n', { headerRow: 0 });
    expect(kept).toEqual(['{"id":1,"depot":"Oslo"}', '{"id":2,"depot":"Rome"}']);
  });

  it('asks about a date that could be two, unless its column is text', async () => {
    const file = ['c.csv', 'day,n\n03/04/2031,1\n'];
    await expect(feed(tableOf({ day: 'DATE' }), ...file)).rejects.toThrow('3 April 2031 or 4 March 2031');
    expect((await feed(tableOf({ day: 'STRING' }), ...file)).kept).toEqual(['{"day":"03/04/2031"}']);
  });

  it('passes on each change, also the delete of a row that the file lacks', async () => {
    const text = '{"insert":{"id":2},"delete":{"id":1}}\n[{"insert":{"id":"bad"}},{"update":{"id":3}}]\n';
    const { kept, forms, rejectedRows } = await feed(ids, 'd.json', text);
    expect(kept).toEqual(['{"delete":{"id":1}}', '{"insert":{"id":2}}', '{"update":{"id":3}}']);
    expect(forms).toEqual(['insert_delete', 'insert_delete']);
    expect(rejectedRows).toMatchObject([{ position: 'd.json, line 2' }]);
  });

  it('feeds a result, with its times, bytes and exact numbers', async () => {
    const columns = [{ name: 'SEEN', role: 'time' }, { name: 'ID' }, { name: 'RAW' }];
    const cells = [1000, { kind: 'number', text: '9007199254740993' }, { kind: 'bytes', hex: '00ff' }];
    const result = { columns, rowCount: 2, batches: [[{ cells }, { cells: [0, 'bad'] }]] };
    const table = tableOf({ seen: 'TIMESTAMP', id: 'BIGINT', raw: 'BYTES' });
    const server = scripted();
    const sender = new Sender(server, 'p', table, { signal });
    await sender.feed((take) => readResultRows(result, table, take, signal));
    expect(server.kept).toEqual(['{"seen":"1970-01-01 00:00:01.000","id":9007199254740993,"raw":[0,255]}']);
    expect(sender.outcome).toMatchObject({ sent: 1, rejectedRows: [{ position: 'row 2' }] });
  });

  it("applies a view's change log, as a result or exported, unless the table has a column for the kind", async () => {
    const applied = { forms: ['insert_delete'], kept: ['{"insert":{"id":1}}', '{"delete":{"id":1}}'] };
    const rows = ['insert', 'delete', 'other'].map((kind) => ({ cells: [kind, 1] }));
    const result = { columns: [{ name: '$change' }, { name: 'id' }], rowCount: 3, batches: [rows] };
    const server = scripted();
    const sender = new Sender(server, 'p', ids, { signal });
    await sender.feed((take) => readResultRows(result, ids, take, signal));
    expect(server).toMatchObject(applied);
    expect(sender.outcome.rejectedRows).toMatchObject([{ position: 'row 3' }]);

    const csv = '$change,id\ninsert,1\ndelete,1\n';
    expect(await feed(ids, 'log.csv', csv)).toMatchObject(applied);
    const ndjson = '{"$change":"insert","id":1}\n{"$change":"delete","id":1}';
    expect(await feed(ids, 'log.ndjson', ndjson)).toMatchObject(applied);
    const { kept } = await feed(tableOf({ $change: 'STRING', id: 'BIGINT' }), 'log.csv', csv);
    expect(kept).toEqual(['{"$change":"insert","id":1}', '{"$change":"delete","id":1}']);
  });
});

describe('sending', () => {
  it('lists rejected rows by line, sends the others once, and gets a token though the last batch had none', async () => {
    const good = counting(10_001);
    const lines = ['{"id":"bad"}', '', '{"id":', '{"other":1}', ...good, '{"id":"bad"}'];
    const { kept, sent, rejectedRows, polled } = await feed(ids, 'e.ndjson', lines.join('\n'));
    expect(kept).toEqual(good);
    expect(sent).toBe(10_001);
    expect(rejectedRows.map(({ position }) => position)).toEqual([1, 3, 4, 10_006].map((n) => `e.ndjson, line ${n}`));
    expect(rejectedRows[0]).toMatchObject({ cause: 'expected i64', text: '{"id":"bad"}' });
    expect(polled).toEqual(['token 3', 'token 3']);
  });

  it('counts the rejected rows past the most that it lists', async () => {
    lowerLimit('rejectedRows', 2);
    const { rejected, rejectedRows } = await feed(ids, 'g.ndjson', '{"id":1}\n{\n{"id":"bad"}\n{\n{');
    expect([rejected, rejectedRows.length]).toEqual([4, 2]);
  });

  const file = fileOf('f.ndjson', counting(20_001).join('\n'));
  async function cutShort(second, options = { signal }) {
    const server = scripted((number) => number === 2 && second());
    const sender = new Sender(server, 'p', ids, options);
    const error = await sender.feed((take) => readFileRows(file, ids, take, options.signal)).catch((thrown) => thrown);
    expect(server.forms).toHaveLength(2);
    return { error, ...sender.outcome };
  }

  it('tells a batch that got no answer, and sends nothing more', async () => {
    const { error, ...outcome } = await cutShort(() => Promise.reject(new RiffleError('INTERRUPTED', 'Lost.')));
    expect(outcome).toMatchObject({ sent: 10_000, unknown: 10_000 });
    expect(error.hint).toContain('f.ndjson, lines 10001 to 20000');
  });

  it('has no doubt about a batch that was refused whole', async () => {
    const stopped = new FelderaError('Not deployed.', { reason: 'PipelineInteractionNotDeployed' });
    expect(await cutShort(() => Promise.reject(stopped))).toMatchObject({ sent: 10_000, unknown: 0 });
  });

  it('counts the batch that was on its way at a cancel', async () => {
    const cancel = new AbortController();
    const outcome = await cutShort(() => cancel.abort(), cancel);
    expect(outcome).toMatchObject({ sent: 20_000, unknown: 0, error: { name: 'AbortError' } });
  });
});

describe('waiting for inputs', () => {
  const reading = (transport) =>
    `CREATE TABLE t (id INT) WITH ('connectors' = '[{"transport":${JSON.stringify(transport)}}]'); -- "kafka_input"`;
  const url = { name: 'p', code: reading({ name: 'url_input', config: { path: 'x' } }) };
  const input = { name: 't.in', direction: 'input', formatErrors: 0, transportErrors: 0 };
  const stats = (complete, more) => ({ complete, received: 2, completed: 2, connectors: [{ ...input, ...more }] });
  const wait = (...replies) =>
    untilInputsEnd({ stats: async () => replies.shift(), status: async () => ({}) }, url, { signal });

  it('waits for the flag, and tells of skipped records', async () => {
    const end = await wait(stats(false), stats(true, { formatErrors: 1 }));
    expect(end).toMatchObject({ kind: 'ended', records: 2, faulty: [{ name: 't.in' }] });
  });

  it('says that an input never ends', async () => {
    const kafka = { name: 'p', code: reading({ name: 'kafka_input', config: {} }) };
    expect((await untilInputsEnd({}, kafka, { signal })).reason).toContain('t reads from Kafka');
    expect((await wait(stats(false, { paused: true }))).reason).toContain('t.in is paused');
    expect((await wait(stats(false, { name: 'now' }))).reason).toContain('uses NOW()');
  });

  it('fails with the cause that an input or a crashed pipeline gives', async () => {
    await expect(wait(stats(true, { fatalError: 'HTTP 404' }))).rejects.toThrow('t.in has failed: HTTP 404');
    const crashed = {
      stats: () => Promise.reject(new FelderaError('Not deployed.')),
      status: async () => ({ failure: 'Division by zero.' }),
    };
    await expect(untilInputsEnd(crashed, url, { signal })).rejects.toThrow('p has stopped: Division by zero.');
  });
});
