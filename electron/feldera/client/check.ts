import type { ConnectionCheck } from '../../../shared/connection-check.ts';
import type { FelderaAccess } from '../../../shared/feldera-settings.ts';
import { checkWebServer } from '../../network/check-steps.ts';
import { Endpoint } from './endpoint.ts';
import { config } from './replies.ts';

/** Rejects only if aborted. */
export function checkFeldera(access: FelderaAccess, signal: AbortSignal): Promise<ConnectionCheck> {
  const endpoint = new Endpoint(access);
  const summarise = async (): Promise<string> => {
    const { version, edition } = endpoint.expect(
      await endpoint.ask({ method: 'GET', path: '/config' }, signal),
      config,
    );
    return `Feldera ${version} (${edition})`;
  };
  return checkWebServer('Feldera', access, summarise, signal);
}
