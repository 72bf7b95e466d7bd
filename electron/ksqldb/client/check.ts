import type { CheckedServer, ConnectionCheck } from '../../../shared/connection-check.ts';
import type { KsqlDbAccess } from '../../../shared/ksqldb-settings.ts';
import { addressOf } from '../../network/address.ts';
import { badSettings, outcome, stepsToReach } from '../../network/check-steps.ts';
import { Endpoint } from './endpoint.ts';
import { openKsqlDb } from './open.ts';

const NAME = 'ksqlDB';

/** Asks for /info, because /healthcheck answers whatever the credentials. Rejects only if aborted. */
export async function checkKsqlDb(access: KsqlDbAccess, signal: AbortSignal): Promise<ConnectionCheck> {
  const asking = openKsqlDb(access).info(signal);
  const [server] = await Promise.all([checkServer(access, asking), Promise.allSettled([asking])]);
  signal.throwIfAborted();
  if (server.failure) return { kind: 'failed', error: server.failure.error, servers: [server] };
  const { version, status } = await asking;
  const summary = `${NAME} ${version}${status === 'RUNNING' ? '' : `, whose status is ${status}`}`;
  return { kind: 'ok', summary, servers: [server] };
}

async function checkServer(access: KsqlDbAccess, asking: Promise<unknown>): Promise<CheckedServer> {
  let url: URL;
  try {
    url = new Endpoint(access).url;
  } catch (error) {
    return badSettings(NAME, error);
  }
  const steps = stepsToReach([addressOf(url)], url.protocol === 'https:' ? (access.tls ?? {}) : undefined);
  if (access.auth) steps.push('signIn');
  return outcome({ name: NAME, address: access.url }, [...steps, 'version'], asking);
}
