// Does one case's work at a tenth of its size and then in full, and prints the processor seconds of each.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { runQuery } from '../../electron/engine/run-query.ts';
import { createFileSource } from '../../electron/files/source.ts';
import * as datalog from '../../electron/language/datalog/service.ts';
import * as fluent from '../../electron/language/fluent/service.ts';
import * as ksql from '../../electron/language/service.ts';
import * as sql from '../../electron/language/sql/service.ts';
import { RunReport } from '../../electron/results/run-report.ts';
import { StoredResult } from '../../electron/runs/stored-result.ts';
import { passingSnapshots } from '../../electron/snapshot/passing.ts';
import { runOnSnapshots } from '../../electron/snapshot/run.ts';
import { readsSnapshots } from '../../shared/language.ts';
import type { GrowthCase, Work } from '../growth/case.ts';
import { GROWTH_CASES } from '../growth/cases.ts';

const [name = '', folder = ''] = process.argv.slice(2);
const [fullSize, workOf] = GROWTH_CASES[name] as GrowthCase;
/** A double, which drops what INSERT gives it. */
const writer = { prepare: async () => {}, write: async () => {} };

async function edit({ text, language = 'ksql' }: Work): Promise<void> {
  const service = { ksql, fluent, sql, datalog }[language];
  const context = { saved: [], mayConnect: false };
  await service.check(text, context);
  await service.complete({ text, position: text.length - 3, explicit: true }, context);
}

async function run({ text, language, timeField }: Work, path: string): Promise<void> {
  const source = createFileSource({ kind: 'files', files: ['t', 't2'].map((name) => ({ name, path })) });
  const sink = new StoredResult(() => {});
  const request = { text, language, timeField, range: { from: { kind: 'start' }, to: { kind: 'present' } } } as const;
  const context = { source, sink, report: new RunReport(), signal: new AbortController().signal };
  if (readsSnapshots(language))
    await runOnSnapshots(request, { ...context, register: passingSnapshots(), keep: false });
  else await runQuery(request, { ...context, writer });
  await Promise.all([sink.close(), source.close()]);
}

async function secondsFor(size: number): Promise<number> {
  const work = workOf(size);
  const path = join(folder, `t.${work.extension ?? 'ndjson'}`);
  await writeFile(path, work.content ?? '{"a":1,"s":"x"}');
  const before = process.cpuUsage();
  await (work.inEditor ? edit(work) : run(work, path));
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

// The first time also loads and compiles the code.
await secondsFor(fullSize / 10);
for (const size of [fullSize / 10, fullSize]) console.log(await secondsFor(size));
