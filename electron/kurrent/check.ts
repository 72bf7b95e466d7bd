import type { ConnectionCheck } from '../../shared/connection-check.ts';
import type { KurrentAccess } from '../../shared/kurrent-settings.ts';

/** Reaches the server, or with discovery every node that is ready. Rejects only if aborted. Loads gRPC only now. */
export async function checkKurrent(access: KurrentAccess, signal: AbortSignal): Promise<ConnectionCheck> {
  const { checkNodes } = await import('./check-nodes.ts');
  return checkNodes(access, signal);
}
