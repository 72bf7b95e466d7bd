import { runQuery } from '../engine/run-query.ts';
import { sampleFields, sampleTopic } from '../engine/sample-fields.ts';
import { allowHelperThreads } from '../helpers/threads.ts';
import { ALL_CODECS, loadCodecs } from '../kafka/records/codecs.ts';
import { answer, type RunMessage } from '../runs/protocol.ts';
import { createRunHost } from '../runs/run-host.ts';
import { allowPartThreads } from '../snapshot/store/thread.ts';
import { openSource } from '../sources/registry.ts';

function send(message: RunMessage): void {
  process.parentPort.postMessage(message);
}

allowHelperThreads(new URL('helper-thread.js', import.meta.url));
allowPartThreads(new URL('part-thread.js', import.meta.url));

const host = createRunHost({ openSource, runQuery, sampleFields, sampleTopic }, send);
const waiting = new AbortController();
process.parentPort.on('message', async ({ data }) => {
  waiting.abort();
  send(await answer(host, data));
});

// This process is started ahead of need, so the slowest modules load while nobody waits. Should one fail to, the run
// that needs it says so.
import('../kafka/source.ts')
  .then(() => loadCodecs(ALL_CODECS))
  .then(() => import('../runs/rehearsal.ts'))
  .then(({ rehearse }) => (waiting.signal.aborted ? undefined : rehearse(waiting.signal)))
  .catch(() => {});
