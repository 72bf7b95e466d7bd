import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect } from 'vitest';
import type { ExpectedState, LogPosition, NewEvent } from '../../../shared/events.ts';
import type { EventStore } from '../store.ts';
import { describeGroups } from './contract-groups.ts';
import { describeReads } from './contract-reads.ts';
import { describeWrites } from './contract-writes.ts';
import { NEVER } from './events.ts';
import type { Subject } from './subject.ts';

/**
 * What every EventStore must do. It needs an administrator's rights, and leaves streams behind under names of its own,
 * so a real server can stand in. The store is opened once, and closed at the end.
 */
export function describeEventStore(name: string, open: () => EventStore | Promise<EventStore>) {
  describe(`the contract of an event store, on ${name}`, () => {
    const subject: Subject = {
      store: undefined as never,
      name: () => `riffle${randomUUID().slice(0, 8)}-a/b #1 заказ 注文`,
      async append(stream: string, events: readonly NewEvent[], expected: ExpectedState = 'any') {
        const outcome = await subject.store.append(stream, events, expected, NEVER);
        expect(outcome.kind).toBe('appended');
        return outcome as { revision: bigint; position: LogPosition };
      },
    };
    beforeAll(async () => {
      subject.store = await open();
    });
    afterAll(() => subject.store.close());

    describeWrites(subject);
    describeReads(subject);
    describeGroups(subject);
  });
}
