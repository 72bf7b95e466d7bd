import { describe, expect, it, onTestFinished } from 'vitest';
import { listen } from '../../../e2e/doubles/listener.ts';
import { jsonRows } from '../testing/riffle.ts';
import { examplePath, exampleText, startProgram } from './testing/examples.ts';

async function serveExamples() {
  const files = await listen(
    { http2: false },
    async ({ url }, response) => void response.end(exampleText(url.slice(1))),
  );
  onTestFinished(() => files.stop());
  return files.url;
}

async function rowsOf(program, ...options) {
  const { double, ended } = await startProgram(program, ...options);
  const { status, stdout, stderr } = await ended;
  expect([status, double.pipelines], stderr).toEqual([0, []]);
  return jsonRows(stdout);
}

describe('the Feldera examples', () => {
  it('averages the grades of students, best first', async () => {
    const files = ['students', 'grades'].flatMap((table) => ['--file', `${table}=${examplePath(`${table}.csv`)}`]);
    expect(await rowsOf(exampleText('average-grades.sql'), ...files)).toEqual([
      { name: 'Student B', average: 91 },
      { name: 'Student D', average: 85 },
      { name: 'Student E', average: 78 },
      { name: 'Student A', average: 71 },
      { name: 'Student C', average: 60 },
    ]);
  });

  it('applies the inserts and deletes of a file at a URL', async () => {
    const program = exampleText('parcels-from-url.sql').replaceAll('http://localhost:8000', await serveExamples());
    expect(await rowsOf(program)).toEqual([
      { id: 1, depot: 'North' },
      { id: 3, depot: 'Harbour' },
      { id: 4, depot: 'Airport' },
    ]);
  });
});
