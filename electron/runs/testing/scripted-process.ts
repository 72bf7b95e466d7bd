// A run's process with a double in the engine's place. The query's text says how it misbehaves.
import { once } from 'node:events';
import { answer } from '../protocol.ts';
import { createRunHost } from '../run-host.ts';
import { TEXT_COLUMN, textRows } from './results.ts';

function spin() {
  for (;;);
}

let script = '';

function send(message) {
  if (script === 'crash in export' && message.kind === 'exportProgress') process.exit(9);
  process.send(message, () => {
    if (script === 'hang in export' && message.kind === 'exportProgress') spin();
  });
}

const engine = {
  openSource: async () => ({ close: async () => {} }),
  sampleFields: async ({ text }) => [{ path: text }],
  async runQuery({ text }, { sink, signal, writer }) {
    script = text;
    if (script === 'crash') process.exit(9);
    sink.begin({ kind: 'log' }, [TEXT_COLUMN]);
    sink.append(textRows(2));
    if (script === 'write') {
      await writer.prepare('out', 'stream');
      await writer.write('out', Array(12_000).fill({ key: Buffer.from('k'), value: null }));
    }
    await once(signal, 'abort');
    if (script === 'hang on stop') spin();
  },
};

const host = createRunHost(engine, send);
process.on('message', async (request) => send(await answer(host, request)));
