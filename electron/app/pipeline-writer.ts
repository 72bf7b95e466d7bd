import type { PipelineWriter } from '../feldera/listen/writer.ts';
import { permitForRun } from './server-writer.ts';
import type { Services } from './services.ts';

/** For a run that starts now, on the server that the connection now leads to. */
export function pipelineWriterFor(services: Services, connectionId: string): (ended: AbortSignal) => PipelineWriter {
  const access = services.connections.feldera(connectionId);
  const permit = permitForRun(services, connectionId);
  return (ended) => {
    const permitted = async (): Promise<PipelineWriter> => {
      const { pipelineWriter } = await import('../feldera/listen/writer.ts');
      permit();
      return pipelineWriter(access, ended);
    };
    return {
      async actOnPipeline(name, action) {
        await (await permitted()).actOnPipeline(name, action);
        services.notify('feldera.changed', { connectionId, name });
      },
      writeToPipeline: async (name, sql) => (await permitted()).writeToPipeline(name, sql),
    };
  };
}
