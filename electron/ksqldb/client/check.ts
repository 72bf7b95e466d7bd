import type { ConnectionCheck } from '../../../shared/connection-check.ts';
import type { KsqlDbAccess } from '../../../shared/ksqldb-settings.ts';
import { checkWebServer } from '../../network/check-steps.ts';
import { openKsqlDb } from './open.ts';

/** Asks for /info, because /healthcheck answers whatever the credentials. Rejects only if aborted. */
export function checkKsqlDb(access: KsqlDbAccess, signal: AbortSignal): Promise<ConnectionCheck> {
  const summarise = async (): Promise<string> => {
    const { version, status } = await openKsqlDb(access).info(signal);
    return `ksqlDB ${version}${status === 'RUNNING' ? '' : `, whose status is ${status}`}`;
  };
  return checkWebServer('ksqlDB', access, summarise, signal);
}
