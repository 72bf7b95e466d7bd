import { expect, it } from 'vitest';
import { readBack } from '../../kafka/testing/read-back.ts';
import { kcat, uniqueTopic } from '../../kafka/testing/reading.ts';
import { jsonRows } from '../testing/riffle.ts';
import { exampleText, startProgram } from './testing/examples.ts';

/** The counts that are left once each change is applied, however the server batched its input. */
function remaining(changes) {
  const counts = [];
  for (const { insert, delete: deleted } of changes) {
    if (insert) counts.push(insert.parcels);
    else expect(counts.splice(counts.indexOf(deleted.parcels), 1)).toEqual([deleted.parcels]);
  }
  return counts;
}

it('runs the Feldera example that counts one topic into another', async () => {
  const [input, output] = [uniqueTopic(), uniqueTopic()];
  kcat(input, exampleText('parcels.ndjson').trim().split('\n'));
  const program = exampleText('kafka-count.sql')
    .replaceAll('localhost:9092', process.env.RIFFLE_TEST_KAFKA)
    .replace('"parcels"', `"${input}"`)
    .replace('"parcel-count"', `"${output}"`);
  const { double, child, prints, ended } = await startProgram(program, '--follow');
  const written = () => remaining(readBack(output).flatMap(({ value }) => jsonRows(`${String(value).trim()}\n`)));

  await prints('"parcels":3');
  await expect.poll(written, { timeout: 20_000 }).toEqual([3]);
  kcat(input, ['{"insert": {"id": 5, "depot": "North"}}']);
  await prints('"parcels":4');
  await expect.poll(written, { timeout: 20_000 }).toEqual([4]);

  child.kill('SIGINT');
  const { status, stdout } = await ended;
  const printed = jsonRows(stdout).map(({ $change, ...row }) => ({ [$change]: row }));
  expect([status, remaining(printed), double.pipelines]).toEqual([0, [4], []]);
});
