import { setTimeout as sleep } from 'node:timers/promises';
import type { Topic } from '../dataset.ts';
import { withRiffle } from './driving.ts';
import { processorSeconds } from './usage.ts';

const CONNECTIONS = 10;
/** Until then the app is closing unused sockets, and V8 is giving memory back. */
const SETTLE_SECONDS = 30;
const SECONDS = 30;

/** Leaves the app alone, with each connection's topics listed and the cursor in the editor. */
export function timeIdle({ broker, name }: Topic): Promise<string> {
  return withRiffle(async (riffle) => {
    const { sidebar, query } = riffle;
    for (let count = 1; count <= CONNECTIONS; count++) {
      await sidebar.describeConnection(`Cluster ${count}`, broker);
      await sidebar.saveConnection();
    }
    await sidebar.filter(name);
    await sidebar
      .item(name)
      .nth(CONNECTIONS - 1)
      .waitFor();
    await sidebar.filter('');
    await query.editor.click();
    await sleep(SETTLE_SECONDS * 1000);
    const before = processorSeconds(riffle);
    await sleep(SECONDS * 1000);
    const percent = (100 * (processorSeconds(riffle) - before)) / SECONDS;
    return `Idle with ${CONNECTIONS} connections, the app used ${percent.toFixed(2)}% of a core over ${SECONDS} s.`;
  });
}
