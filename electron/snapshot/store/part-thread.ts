import { parentPort, workerData } from 'node:worker_threads';
import type { Wanted } from '../snapshot.ts';
import { Layout } from './layout.ts';
import { PartWriter } from './part-writer.ts';
import type { ThreadJob, ThreadReply } from './thread.ts';

const layout = new Layout(false);
const writer = new PartWriter(layout, workerData as Wanted | undefined);

function work({ chunk, path, places }: ThreadJob): ThreadReply {
  try {
    layout.adopt(places);
    return { written: writer.write(chunk, path), measures: layout.places };
  } catch {
    // A new place or a full disk. The reading thread meets either again, and deals with it.
    return undefined;
  }
}

parentPort?.on('message', (job: ThreadJob) => parentPort?.postMessage(work(job)));
