import { MemoryEventStore } from '../../events/memory/memory-store.ts';
import type { EventStore } from '../../events/store.ts';

export function createSandboxStore(): EventStore {
  return new MemoryEventStore({ projections: 'on' });
}
