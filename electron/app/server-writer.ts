import { RiffleError } from '../../shared/errors.ts';
import { gatedWriter } from '../ksqldb/run/gated-writer.ts';
import type { ServerWriter } from '../ksqldb/run/writer.ts';
import type { Services } from './services.ts';

/** For a run that starts now, on the server that the connection now leads to. */
export function serverWriterFor(
  { connections, writes, notify }: Services,
  connectionId: string,
): (ended: AbortSignal) => ServerWriter {
  const access = connections.server(connectionId);
  const permit = (): AbortSignal | undefined => {
    // "Allow writes" is for the server that the connection leads to, which may no longer be the run's.
    if (connections.server(connectionId) === access) return writes.permit(connectionId);
    throw new RiffleError('FORBIDDEN', 'The connection was edited after this run started.', {
      hint: 'Run again whatever has not run.',
    });
  };
  const gate = {
    permit,
    open: async () => (await import('../ksqldb/client/open.ts')).openKsqlDb(access),
    onWrite: () => notify('ksqldb.changed', { connectionId }),
  };
  return (ended) => gatedWriter(gate, ended);
}
