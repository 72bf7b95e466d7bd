// Runs a query on a ksqlDB server into the app's result store, as a run's process does, and reads a column back.
import { openKsqlDb } from '../../electron/ksqldb/client/open.ts';
import { runOnServer } from '../../electron/ksqldb/run/run-script.ts';
import { refusingServerWriter } from '../../electron/ksqldb/run/writer.ts';
import { RunReport } from '../../electron/results/run-report.ts';
import { StoredResult } from '../../electron/runs/stored-result.ts';
import { cellText } from '../../shared/cell.ts';
import { RiffleError } from '../../shared/errors.ts';

export interface StoredRows {
  readonly rows: number;
  /** Of the first column, which holds whole numbers. */
  readonly sum: string;
  readonly seconds: number;
  readonly cpuSeconds: number;
}

const [url = '', text = ''] = process.argv.slice(2);
const sink = new StoredResult(() => {});
const started = { at: performance.now(), cpu: process.cpuUsage() };
await runOnServer(
  { text, range: { from: { kind: 'start' }, to: { kind: 'present' } } },
  {
    server: openKsqlDb({ kind: 'ksqldb', url }),
    sink,
    report: new RunReport(),
    signal: new AbortController().signal,
    writer: refusingServerWriter(new RiffleError('WRITES_OFF', 'The benchmark only reads.')),
  },
);
const { user, system } = process.cpuUsage(started.cpu);
const times = { seconds: (performance.now() - started.at) / 1000, cpuSeconds: (user + system) / 1e6 };

let sum = 0n;
await sink.withSnapshot(async ({ batches }) => {
  for await (const rows of batches) for (const { cells } of rows) sum += BigInt(cellText(cells[0] ?? 0));
});
console.log(JSON.stringify({ rows: sink.rowCount, sum: String(sum), ...times } satisfies StoredRows));
await sink.close();
