import type { Engine } from '../engine.ts';
import type { HostedRun } from '../hosted-run.ts';
import type { QueryCalls } from '../protocol.ts';
import type { RunAccess } from '../run-access.ts';

export function queryCalls(run: HostedRun, access: RunAccess, engine: Engine): QueryCalls {
  const { stored: sink, report, signal, main } = run;
  const context = { sink, report, signal };
  return {
    start(settings, query) {
      void run.begin(() =>
        access.withSource(settings, (source) => engine.runQuery(query, { ...context, source, writer: main })),
      );
    },

    startOnSnapshots(settings, query) {
      void run.begin(async () => {
        const { runOnSnapshots } = await import('../../snapshot/run.ts');
        await access.withSource(settings, (source) =>
          runOnSnapshots(query, { ...context, source, register: main.snapshots, keep: true }),
        );
      });
    },

    startOnServer(server, query) {
      const finished = run.begin(async () => {
        const [{ openKsqlDb }, { runOnServer }] = await Promise.all([
          import('../../ksqldb/client/open.ts'),
          import('../../ksqldb/run/run-script.ts'),
        ]);
        await runOnServer(query, { ...context, server: openKsqlDb(server), writer: main });
      });
      // The run ends by closing its query on the server, which the process must live to do.
      access.closeWith(finished);
    },

    startOnPipeline(server, query) {
      void run.begin(async () => {
        const [{ openFeldera }, { runOnPipeline }] = await Promise.all([
          import('../../feldera/client/open.ts'),
          import('../../feldera/listen/run.ts'),
        ]);
        await runOnPipeline(query, { ...context, server: openFeldera(server), writer: main.pipelines });
      });
    },
  };
}
