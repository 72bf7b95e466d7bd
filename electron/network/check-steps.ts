import { isIP } from 'node:net';
import { type CheckedServer, type ConnectionStep, STEP_NAMES } from '../../shared/connection-check.ts';
import { toErrorInfo } from '../../shared/errors.ts';
import type { KafkaSettings, TlsSettings } from '../../shared/kafka-settings.ts';
import type { Address } from './address.ts';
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
