// Listens to a view into the app's result store, as a run's process does, while a grid looks at its first rows.
import { createHash } from 'node:crypto';
import { openFeldera } from '../../electron/feldera/client/open.ts';
import { listenTo } from '../../electron/feldera/listen/listen.ts';
import { RunReport } from '../../electron/results/run-report.ts';
import { StoredResult } from '../../electron/runs/stored-result.ts';
import { cellText } from '../../shared/cell.ts';

export interface AppliedChanges {
  /** Of the rows in order: a line each, with tabs between the cells. */
  readonly digest: string;
  readonly incomplete?: string;
  readonly seconds: number;
  readonly cpuSeconds: number;
}

const LOOK_MS = 100;
const ROWS_IN_VIEW = 100;

const [url = '', name = '', form, count] = process.argv.slice(2);
const { signal } = new AbortController();
const server = openFeldera({ kind: 'feldera', url });
const pipeline = await server.pipeline(name, signal);
const [view] = pipeline.views;
if (!view) throw new Error('The pipeline has no view.');

const sink = new StoredResult(() => {});
let onChange = (): void => {};
const report = new RunReport(() => onChange());
const arrived = new Promise<void>((resolve) => {
  onChange = () => report.counts.read >= Number(count) && resolve();
});
const as = form === 'table' ? 'table' : 'changes';
const started = { at: performance.now(), cpu: process.cpuUsage() };
const { done } = await listenTo(server, pipeline, view, { as, snapshot: false }, { sink, report, signal });
const looking = setInterval(() => sink.rows(0, ROWS_IN_VIEW), LOOK_MS);
await Promise.race([arrived, done]);
clearInterval(looking);
sink.rows(0, ROWS_IN_VIEW);
const { user, system } = process.cpuUsage(started.cpu);
const times = { seconds: (performance.now() - started.at) / 1000, cpuSeconds: (user + system) / 1e6 };

const hash = createHash('sha256');
await sink.withSnapshot(async ({ batches }) => {
  for await (const rows of batches) {
    for (const { cells } of rows) hash.update(`${cells.map((cell) => cellText(cell ?? 'null')).join('\t')}\n`);
  }
});
await sink.close();
const applied: AppliedChanges = { digest: hash.digest('hex'), incomplete: report.incomplete, ...times };
process.stdout.write(JSON.stringify(applied), () => process.exit());
