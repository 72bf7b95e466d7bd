import { runQuery } from '../engine/run-query.ts';
import { sampleFields, sampleTopic } from '../engine/sample-fields.ts';
import { answer, type RunMessage } from '../runs/protocol.ts';
import { RunHost } from '../runs/run-host.ts';
import { openSource } from '../sources/registry.ts';

function send(message: RunMessage): void {
  process.parentPort.postMessage(message);
}

const host = new RunHost({ openSource, runQuery, sampleFields, sampleTopic }, send);
process.parentPort.on('message', async ({ data }) => send(await answer(host, data)));

// This process is started ahead of need, so the slowest module loads while nobody waits. Should it fail to, the run
// that needs it says so.
import('../kafka/source.ts').catch(() => {});
