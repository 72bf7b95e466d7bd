import { RiffleError } from '../../../shared/errors.ts';
import type { FelderaAccess } from '../../../shared/feldera-settings.ts';
import { readWhole } from '../../network/http.ts';
import { openFeldera } from '../client/open.ts';
import { ROWS_MAY_BE_MISSING } from '../client/streams.ts';

/** What a run may change on a server. In the app it is main's, behind "Allow writes". */
export interface PipelineWriter {
  actOnPipeline(pipeline: string, action: 'startPaused' | 'resume'): Promise<void>;
  /** Gives the whole answer, as lines of JSON. */
  writeToPipeline(pipeline: string, sql: string): Promise<Uint8Array>;
}

export function pipelineWriter(access: FelderaAccess, signal: AbortSignal): PipelineWriter {
  const server = openFeldera(access);
  return {
    actOnPipeline: (pipeline, action) => server.act(pipeline, action, signal),
    async writeToPipeline(pipeline, sql) {
      try {
        return await readWhole(server.query(pipeline, sql, signal), new URL(access.url));
      } catch (error) {
        if (!(error instanceof RiffleError && error.hint === ROWS_MAY_BE_MISSING)) throw error;
        throw new RiffleError(error.code, error.message, {
          hint: 'The rows may have been inserted all the same. Look before you run it again.',
        });
      }
    },
  };
}
