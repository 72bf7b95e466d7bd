// Runs SQL as a run's process does in the app, and prints the result as JSON lines. The first query in a folder leaves
// its snapshot there for later ones. A file in that folder stands in for the main process's register.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { cellJson } from '../../electron/formats/json-lines.ts';
import { createKafkaSource } from '../../electron/kafka/source.ts';
import { RunReport } from '../../electron/results/run-report.ts';
import { StoredResult } from '../../electron/runs/stored-result.ts';
import type { SnapshotCalls } from '../../electron/snapshot/calls.ts';
import { runOnSnapshots } from '../../electron/snapshot/run.ts';
import { allowPartThreads } from '../../electron/snapshot/store/thread.ts';

const [broker = '', folder = '', text = ''] = process.argv.slice(2);
const entry = join(folder, 'registered');
mkdirSync(folder, { recursive: true });
allowPartThreads(new URL('part-thread.js', import.meta.url));

const register: SnapshotCalls = {
  resultSnapshot: async () => undefined,
  findSnapshot: async () => (existsSync(entry) ? deserialize(readFileSync(entry)) : undefined),
  snapshotFolder: async () => mkdtempSync(join(folder, 'snapshot-')),
  keepSnapshot: async (_, loaded) => writeFileSync(entry, serialize(loaded)),
  releaseSnapshots: async () => {},
};
const source = createKafkaSource({ kind: 'kafka', bootstrap: broker });
const sink = new StoredResult(() => {});
await runOnSnapshots(
  { text, language: 'sql', range: { from: { kind: 'start' }, to: { kind: 'present' } } },
  { source, register, keep: true, sink, report: new RunReport(), signal: new AbortController().signal },
);

await sink.withSnapshot(async ({ columns, batches }) => {
  for await (const rows of batches) {
    for (const { cells } of rows)
      console.log(
        `{${columns.map(({ name }, at) => `${JSON.stringify(name)}:${cellJson(cells[at] ?? null)}`).join()}}`,
      );
  }
});
await Promise.all([sink.close(), source.close()]);
