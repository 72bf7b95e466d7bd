import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { expectLittleMemory, MEMORY_CAP } from '../system/testing/memory-cap.ts';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { fileOption, jsonRows, startRiffle } from './testing/riffle.ts';

beforeEach(() => void vi.stubEnv('NODE_OPTIONS', MEMORY_CAP));

/** The test's own time limit kills a command that hangs. */
async function capped(...args) {
  const ended = await startRiffle(...args).ended;
  expectLittleMemory(ended.stderr);
  return ended;
}

/** 4 MiB that would unpack to 4 GiB. */
const gzipBomb = (fill) => Buffer.concat(Array(1024).fill(gzipSync(Buffer.alloc(4 << 20, fill))));

function saved(name, content) {
  const path = join(tempFolder(), name);
  writeFileSync(path, content);
  return path;
}

async function served(content) {
  const server = createServer((_, response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(content));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/t.ndjson`;
}

it.each([
  ['one line', () => saved('t.ndjson.gz', gzipBomb('a'))],
  ['open brackets', () => saved('t.json.gz', gzipBomb('[{"a":'))],
  ['empty cells', () => saved('t.csv.gz', gzipBomb(','))],
  ['Parquet', () => saved('t.parquet.gz', gzipBomb('PAR1'))],
  ['a download', () => served(gzipBomb(' '))],
])('refuses a gzip bomb of %s', async (_, place) => {
  expect(await capped('query', '--file', `t=${await place()}`, 'SELECT * FROM t;')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('past the limit on growth in unpacking (250 times)'),
  });
});

const NESTED = '^(a+)+$';
const WILDCARDS = `${'%a'.repeat(20)}_b`;

// A matcher that backtracks would take longer than the universe has lasted on the first record.
it.each([
  ['read', '--regex', `"${NESTED.slice(1, -1)}"`, 't'],
  [
    'query',
    `SELECT s FROM t WHERE REGEXP_EXTRACT('${NESTED}', s) = s AND REGEXP_REPLACE(s, '${NESTED}', '') = '' OR s LIKE '${WILDCARDS}' OR ARRAY_LENGTH(REGEXP_SPLIT_TO_ARRAY(s, '${NESTED}')) + ARRAY_LENGTH(REGEXP_EXTRACT_ALL('${NESTED}', s)) > 9;`,
  ],
  ['query', '--lang', 'fluent', `from('t').where(r => /${NESTED}/.test(r.s))`],
  [
    'query',
    '--lang',
    'sql',
    `FROM t WHERE regexp_matches(s, '${NESTED}') OR s LIKE '${WILDCARDS}' OR s ILIKE '${WILDCARDS}' OR s GLOB '${'*a'.repeat(20)}?b'`,
  ],
  ['query', '--lang', 'datalog', `[:find ?s :where [_ :s ?s] [(re-find #"${NESTED}" ?s)]]`],
])('answers a catastrophic pattern (%#)', async (verb, ...args) => {
  const { status, stdout } = await capped(
    verb,
    ...fileOption('t', [`{"s":"${'a'.repeat(200)}b!"}`, '{"s":"aaa"}']),
    ...args,
  );
  expect([status, jsonRows(stdout).map((row) => (row.value ?? row).s)]).toEqual([0, ['aaa']]);
});

it.each([
  ['pattern size', `REGEXP_EXTRACT('${'\\pL{1000}'.repeat(1000)}', s)`],
  ['computed text', 'LEN(REDUCE(GENERATE_SERIES(1, 29), s, (all, n) => CONCAT(all, all)))'],
])('stops at the limit on %s', async (limit, expression) => {
  const { stderr } = await capped('query', ...fileOption('t', ['{"s":"a"}']), `SELECT ${expression} FROM t;`);
  expect(stderr).toContain(`past the limit on ${limit}`);
});
