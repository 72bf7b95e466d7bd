import { Worker } from 'node:worker_threads';
import fc from 'fast-check';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { PROGRAM } from '../../cli/testing/riffle.ts';
import { doJob } from '../../helpers/do-job.ts';
import { helpWith, setHelpers } from '../../helpers/jobs.ts';
import { FieldTree } from '../../serdes/json/fields.ts';
import { ScanSlot } from '../../serdes/json/scan-slot.ts';
import { JsonScanner } from '../../serdes/json/scanner.ts';
import { batchOf } from '../../sources/batch-of.ts';
import { query } from '../testing/query.ts';

const VALUES = [
  '{"k":"a","n":{"x":1}}',
  '{"n":{"x":9007199254740993},"k":"b","pad":[{"k":"no"}]}',
  '{ "k" : "\\u0061", "n" : { "x" : 2.50 } }',
  '{"K":"upper","k":"b","k":"last","n":{"x":1},"n":{}}',
  '{"k":"é","N":{"x":3},"n":{"X":4}}',
  '{"k":{"in":[1, 2]},"n":null}',
  '{"k":"a","n":{"x":1}',
  '[1]',
  '',
  Buffer.from('{"k":"\xff"}', 'latin1'),
  null,
];
const QUERIES = [
  'SELECT k, n->x, ROWOFFSET FROM t;',
  'SELECT * FROM t WHERE n->x > 1;',
  'SELECT AS_VALUE(CAST(k AS STRING)) AS k, COUNT(*), SUM(n->x) FROM t GROUP BY CAST(k AS STRING);',
];

afterEach(() => setHelpers(undefined));

it.each(QUERIES)('gives the same answer however much a helper does of %s', async (text) => {
  helpWith(2 ** 30);
  const adopt = vi.spyOn(JsonScanner.prototype, 'adopt');
  onTestFinished(() => adopt.mockRestore());
  const mixes = fc.array(fc.constantFrom(...VALUES), { minLength: 1, maxLength: 12 });
  const property = fc.asyncProperty(mixes, fc.infiniteStream(fc.boolean()), async (mix, isPrompt) => {
    const values = [VALUES[0], ...Array.from({ length: 6000 }, (_, index) => mix[index % mix.length])];
    const records = values.map((value, index) => ({ value, partition: index % 2 }));
    setHelpers(undefined);
    const alone = await query(text, records);
    setHelpers((job) => void (isPrompt.next().value ? doJob(job) : setImmediate(doJob, job)));
    const helped = await query(text, records);
    expect(
      JSON.stringify([helped.rows, helped.counts, helped.problems]) ===
        JSON.stringify([alone.rows, alone.counts, alone.problems]),
    ).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 8 });
  expect(adopt).toHaveBeenCalled();
});

it('has a real thread find the fields of as many last records as fit in a slot', async () => {
  const record = (index) => ({
    key: null,
    timestamp: 0,
    value: Buffer.from(`{"pad":"${'x'.repeat(1000)}","id":${index}}`),
  });
  const batch = batchOf(
    0,
    0n,
    Array.from({ length: 2000 }, (_, index) => record(index)),
  );
  const path = [{ text: 'id', exact: false }];
  const scanner = new JsonScanner(new FieldTree(false));
  const id = scanner.tree.want(path);
  const slot = new ScanSlot();
  slot.fill(batch, 1);

  const thread = new Worker(PROGRAM.replace(/main\.js$/, 'helper-thread.js'), { execArgv: [] });
  onTestFinished(() => void thread.terminate());
  thread.postMessage({ kind: 'scan', memory: slot.memory, paths: [path] });
  await vi.waitUntil(() => !slot.isBusy, { timeout: 20_000 });

  const found = (index) =>
    slot.take(batch, index, scanner) &&
    batch.bytes.toString('utf8', scanner.start(scanner.find(id)), scanner.end(scanner.find(id)));
  expect([0, 1000, 1999].map(found)).toEqual([false, '1000', '1999']);
});

it('takes the same of two spellings, whichever it met first', async () => {
  const [one, other, both] = ['{"AB":1}', '{"Ab":2}', '{"Ab":2,"AB":1}'];
  for (const records of [
    [one, other, both],
    [other, one, both],
  ])
    expect((await query('SELECT ab FROM t;', records)).rows[2]).toEqual([1]);
});
