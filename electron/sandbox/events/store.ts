import { LIMITS, limitError } from '../../../shared/limits.ts';
import { sizeOf } from '../../events/memory/memory-store.ts';
import type { EventStore } from '../../events/store.ts';
import { anySignal } from '../../system/signals.ts';
import { LiveStore } from './live-store.ts';

/** The Sandbox's events. Each call first brings the feed up to date, and only a subscriber keeps it running. */
export function createSandboxStore(clock: () => number = Date.now): EventStore {
  const live = new LiveStore(clock);
  return {
    async *read(request, signal) {
      yield* (await live.current()).read(request, signal);
    },
    async *subscribe(request, signal) {
      const left = new AbortController();
      try {
        live.watch(anySignal(signal, left.signal));
        yield* (await live.current()).subscribe(request, signal);
      } finally {
        left.abort();
      }
    },
    async append(stream, events, expected, signal) {
      const store = await live.current();
      if (events.reduce((size, event) => size + sizeOf(event), store.size) > LIMITS.sandboxEvents.max) {
        throw limitError('sandboxEvents', 'The append', { hint: 'Restart Riffle to empty the Sandbox.' });
      }
      return store.append(stream, events, expected, signal);
    },
    delete: async (...args) => (await live.current()).delete(...args),
    groups: {
      list: async (...args) => (await live.current()).groups.list(...args),
      info: async (...args) => (await live.current()).groups.info(...args),
      create: async (...args) => (await live.current()).groups.create(...args),
      update: async (...args) => (await live.current()).groups.update(...args),
      delete: async (...args) => (await live.current()).groups.delete(...args),
      replayParked: async (...args) => (await live.current()).groups.replayParked(...args),
      async consume(name, bufferSize, signal) {
        const consumer = await (await live.current()).groups.consume(name, bufferSize, signal);
        live.watch(signal);
        return consumer;
      },
    },
    close: () => live.close(),
  };
}
