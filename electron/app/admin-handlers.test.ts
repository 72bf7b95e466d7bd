import { describe, expect, it, vi } from 'vitest';
import { WriteGate } from '../runs/write-gate.ts';
import { WrittenStore } from '../sandbox/written-store.ts';
import { adminHandlers } from './admin-handlers.ts';

function setUp() {
  const settings = vi.fn(() => ({ kind: 'sandbox' }));
  const [notify, written] = [vi.fn(), new WrittenStore()];
  const writes = new WriteGate({ onSwitch() {} });
  return {
    settings,
    notify,
    written,
    call: adminHandlers({ connections: { cluster: settings }, writes, written, notify }),
  };
}

it.each(['topic.create', 'topic.delete', 'group.reset'])(
  'refuses %s while writes are off, before it connects',
  async (name) => {
    const { call, settings } = setUp();
    await expect(call[name]({ connectionId: 'production' })).rejects.toMatchObject({ code: 'WRITES_OFF' });
    expect(settings).not.toHaveBeenCalled();
  },
);

describe('the Sandbox', () => {
  const connectionId = 'sandbox';

  it('creates, describes and deletes a topic', async () => {
    const { call, notify, written } = setUp();
    const topic = { connectionId, topic: 'notes' };
    await call['topic.create']({ ...topic, configs: [] });
    expect(notify).toHaveBeenCalledWith('connection.topicsChanged', { connectionId });
    expect(await call['topic.partitions'](topic)).toMatchObject([{ offsets: { first: '0', highWatermark: '0' } }]);
    written.append('notes', Array(3).fill({ key: null, value: null, timestamp: 1 }));
    expect(await call['topic.partitions'](topic)).toMatchObject([{ offsets: { first: '0', highWatermark: '3' } }]);
    await call['topic.delete'](topic);
    expect(await written.names()).toEqual([]);
  });

  it('has offsets for its own topics, keeps them, and says what it lacks', async () => {
    const { call } = setUp();
    const topic = { connectionId, topic: 'orders' };
    const [{ offsets }] = await call['topic.partitions'](topic);
    expect(BigInt(offsets.highWatermark)).toBeGreaterThan(BigInt(offsets.first));
    await expect(call['topic.create']({ ...topic, configs: [] })).rejects.toThrow('already has');
    await expect(call['topic.delete'](topic)).rejects.toThrow('built into the Sandbox');
    await expect(call['topic.configuration'](topic)).rejects.toThrow('no configuration');
    await expect(call['groups.list']({ connectionId })).rejects.toThrow('no consumer groups');
  });
});
