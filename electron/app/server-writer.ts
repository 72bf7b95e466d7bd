import { RiffleError } from '../../shared/errors.ts';
import { gatedWriter } from '../ksqldb/run/gated-writer.ts';
import type { ServerWriter } from '../ksqldb/run/writer.ts';
import type { Services } from './services.ts';

/** "Allow writes" is for the server that the connection leads to, which may later not be that of a run which starts now. */
export function permitForRun({ connections, writes }: Services, connectionId: string): () => AbortSignal | undefined {
  const access = connections.access(connectionId);
  return () => {
    if (connections.access(connectionId) === access) return writes.permit(connectionId);
    throw new RiffleError('FORBIDDEN', 'The connection was edited after this run started.', {
      hint: 'Run again whatever has not run.',
    });
  };
}

/** For a run that starts now, on the server that the connection now leads to. */
export function serverWriterFor(services: Services, connectionId: string): (ended: AbortSignal) => ServerWriter {
  const { connections, notify } = services;
  const access = connections.server(connectionId);
  const gate = {
    permit: permitForRun(services, connectionId),
    open: async () => (await import('../ksqldb/client/open.ts')).openKsqlDb(access),
    onWrite: () => notify('ksqldb.changed', { connectionId }),
  };
  return (ended) => gatedWriter(gate, ended);
}
