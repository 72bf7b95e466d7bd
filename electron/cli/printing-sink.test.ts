import { PassThrough } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Output } from './output.ts';
import { PrintingSink } from './printing-sink.ts';

const LOG = { kind: 'log' };
const COLUMNS = [{ name: 'a', type: { kind: 'STRING' } }];

function start(format, holdMs?) {
  const stream = new PassThrough({ encoding: 'utf8' });
  const output = new Output(stream, holdMs);
  const sink = new PrintingSink(output, { format });
  sink.begin(LOG, COLUMNS);
  return { stream, output, sink };
}

describe('the printing sink', () => {
  it('leaves no trace of a run that started over', async () => {
    const { stream, output, sink } = start('csv');
    sink.append([{ cells: ['old'] }]);
    expect(sink.canRestart()).toBe(true);
    sink.begin(LOG, COLUMNS);
    sink.append([{ cells: ['new'] }]);
    await sink.finish();
    output.flush();
    expect(stream.read()).toBe('a\r\nnew\r\n');
  });

  it('cannot start over after a megabyte, and then waits for its reader', async () => {
    const { stream, sink } = start('jsonl');
    sink.append([{ cells: ['x'.repeat(1024 * 1024)] }]);
    expect(sink.canRestart()).toBe(false);

    const isReady = vi.fn();
    const ready = sink.ready(new AbortController().signal).then(isReady);
    await setImmediate();
    expect(isReady).not.toHaveBeenCalled();
    stream.resume();
    await ready;
  });

  it('holds rows back only for a moment from someone who is watching', () => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const { stream, sink } = start('jsonl', 300);
    sink.append([{ cells: ['x'] }]);
    expect(stream.read()).toBeNull();
    vi.advanceTimersByTime(300);
    expect(stream.read()).toBe('{"a":"x"}\n');
    expect(sink.canRestart()).toBe(false);
  });
});
