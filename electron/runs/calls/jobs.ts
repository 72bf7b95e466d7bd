import { outlineOf } from '../../language/outline.ts';
import type { Engine } from '../engine.ts';
import type { HostedRun } from '../hosted-run.ts';
import type { JobCalls } from '../protocol.ts';
import type { RunAccess } from '../run-access.ts';
import { snapshotProgress } from './snapshot-progress.ts';

export function jobCalls({ signal, emit, main }: HostedRun, access: RunAccess, engine: Engine): JobCalls {
  return {
    fields: (settings, query) => access.withSource(settings, (source) => engine.sampleFields(query, source, signal)),

    async outline(settings, topic) {
      const sample = await access.withSource(settings, (source) => engine.sampleTopic(topic, source, signal));
      return outlineOf(sample.shape);
    },

    previewFile: async (file) => (await import('../../files/preview.ts')).previewFile(file, signal),

    async feedFile(file, table) {
      const { readFileRows } = await import('../../feldera/feed/file-rows.ts');
      await readFileRows(file, table, main.takeBatch, signal);
    },

    test: async (cases) => (await import('../../testbench/run-case.ts')).checkDrafts(cases),

    async capture(settings, request) {
      const { capture } = await import('../../testbench/capture.ts');
      return access.withSource(settings, (source) => capture(request, source, signal));
    },

    async promote(settings, job) {
      const { promote } = await import('../../promote/promote.ts');
      return access.withSource(settings, (source) => promote(job, source, signal));
    },

    async inferSource(settings, job) {
      const { inferThrough } = await import('../../promote/infer-source.ts');
      return access.withSource(settings, (source) => inferThrough(job, source, signal));
    },

    async inferByPrint(server, topic) {
      const { inferByPrint } = await import('../../promote/sample-print.ts');
      const { openKsqlDb } = await import('../../ksqldb/client/open.ts');
      return inferByPrint(openKsqlDb(server), topic, signal);
    },

    async refreshSnapshot(settings, job) {
      const { refresh } = await import('../../snapshot/load.ts');
      return access.withSource(settings, (source) => refresh(job, source, signal, snapshotProgress(emit)));
    },
  };
}
