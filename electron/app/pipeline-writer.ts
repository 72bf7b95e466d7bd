import type { PipelineWriter } from '../feldera/listen/writer.ts';
import type { FelderaServer } from '../feldera/server.ts';
import { permitForRun } from './server-writer.ts';
import type { Services } from './services.ts';

/** For a run that starts now, on the server that the connection now leads to. */
export function pipelineWriterFor(services: Services, connectionId: string): (ended: AbortSignal) => PipelineWriter {
  const access = services.connections.feldera(connectionId);
  const permit = permitForRun(services, connectionId);
  const permitted = async (): Promise<FelderaServer> => {
    const { openFeldera } = await import('../feldera/client/open.ts');
    permit();
    return openFeldera(access);
  };
  return (ended) => ({
    actOnPipeline: async (pipeline, action) => (await permitted()).act(pipeline, action, ended),
    async writeToPipeline(pipeline, sql) {
      const { readWhole } = await import('../network/http.ts');
      return readWhole((await permitted()).query(pipeline, sql, ended), new URL(access.url));
    },
  });
}
