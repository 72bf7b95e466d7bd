import { isIP } from 'node:net';
import {
  type CheckedServer,
  type ConnectionCheck,
  type ConnectionStep,
  STEP_NAMES,
} from '../../shared/connection-check.ts';
import { toErrorInfo } from '../../shared/errors.ts';
import type { KafkaSettings, RegistrySettings, TlsSettings } from '../../shared/kafka-settings.ts';
import { type Address, addressOf, parseHttpUrl } from './address.ts';
import { stepOf } from './failures.ts';

const STEP_ORDER = Object.keys(STEP_NAMES);

export type Server = Pick<CheckedServer, 'name' | 'address' | 'mappedTo'>;

export function stepsToReach(
  dialled: readonly Address[],
  tls: TlsSettings | undefined,
  { proxy }: Pick<KafkaSettings, 'proxy'> = {},
): ConnectionStep[] {
  const steps: ConnectionStep[] = [];
  if (tls?.caFile || tls?.certificateFile) steps.push('files');
  if (proxy) steps.push('proxy');
  else if (dialled.some(({ host }) => !isIP(host))) steps.push('lookup');
  steps.push('connect');
  if (tls) steps.push('tls');
  return steps;
}

/** A failure that names no step is put down to the last of `steps`. */
export async function outcome(
  server: Server,
  steps: readonly ConnectionStep[],
  work: Promise<unknown>,
  furtherSteps: readonly ConnectionStep[] = [],
): Promise<CheckedServer> {
  try {
    await work;
    return { ...server, passed: [...steps, ...furtherSteps] };
  } catch (error) {
    const step = stepOf(error) ?? steps.at(-1) ?? 'connect';
    const passed = steps.filter((earlier) => STEP_ORDER.indexOf(earlier) < STEP_ORDER.indexOf(step));
    return { ...server, passed, failure: { step, error: toErrorInfo(error) } };
  }
}

/** The address is not repeated, as a malformed one may hold a password. */
export function badSettings(name: string, error: unknown): CheckedServer {
  return { name, address: '', passed: [], failure: { step: 'settings', error: toErrorInfo(error) } };
}

/** For a server that one request proves. `summarise` makes that request. Rejects only if aborted. */
export async function checkWebServer(
  name: string,
  settings: RegistrySettings,
  summarise: () => Promise<string>,
  signal: AbortSignal,
): Promise<ConnectionCheck> {
  const asking = summarise();
  const [server] = await Promise.all([webServerOutcome(name, settings, asking), Promise.allSettled([asking])]);
  signal.throwIfAborted();
  if (server.failure) return { kind: 'failed', error: server.failure.error, servers: [server] };
  return { kind: 'ok', summary: await asking, servers: [server] };
}

async function webServerOutcome(
  name: string,
  settings: RegistrySettings,
  asking: Promise<unknown>,
): Promise<CheckedServer> {
  let url: URL;
  try {
    url = parseHttpUrl(settings.url, `The ${name} server's URL`);
  } catch (error) {
    return badSettings(name, error);
  }
  const steps = stepsToReach([addressOf(url)], url.protocol === 'https:' ? (settings.tls ?? {}) : undefined);
  if (settings.auth) steps.push('signIn');
  return outcome({ name, address: settings.url }, [...steps, 'version'], asking);
}
