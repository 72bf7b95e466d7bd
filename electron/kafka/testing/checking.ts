import { expect } from 'vitest';
import type { KafkaAccess } from '../../../shared/kafka-settings.ts';
import { checkKafka } from '../check.ts';

export type Access = Omit<KafkaAccess, 'kind'>;

export const check = (access: Access) => checkKafka({ kind: 'kafka', ...access }, new AbortController().signal);

/** The first failure of a check, as "step CODE message". It must have a hint, and repeat no secret. */
export async function failureOf(access: Access): Promise<string> {
  const result = await check(access);
  const failure = result.servers.find((server) => server.failure)?.failure;
  if (!failure) return 'none';
  expect(failure.error.hint).toBeTruthy();
  for (const secret of Object.values(access.secrets ?? {})) expect(JSON.stringify(result)).not.toContain(secret);
  return `${failure.step} ${failure.error.code} ${failure.error.message}`;
}
