import type { ServerLag } from '../../../shared/ksqldb.ts';

/** The offsets still to be read. Those that retention has removed never will be. */
export function behind(partitions: readonly ServerLag[]): number {
  return partitions.reduce((sum, { start, end, consumed }) => {
    const [retained, unread] = [BigInt(end) - BigInt(start), BigInt(end) - BigInt(consumed)];
    return sum + Math.max(0, Math.min(Number(retained), Number(unread)));
  }, 0);
}
