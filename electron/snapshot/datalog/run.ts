import type { QueryRequest } from '../../../shared/run.ts';
import type { SnapshotContext } from '../snapshot.ts';
import { loadFacts } from './load.ts';
import { parseQuery } from './parse.ts';
import { withThread } from './thread.ts';

export async function runDatalog(request: QueryRequest, context: SnapshotContext): Promise<void> {
  const { sink, report, signal } = context;
  const query = parseQuery(request);
  // The thread starts while the records load.
  await withThread(signal, async (ask) => {
    const { blocks, fields } = await loadFacts(query, context);
    for (let block = blocks.shift(); block; block = blocks.shift()) await ask('add', block);
    const columns = await ask('solve', query, fields);
    sink.begin({ kind: 'log' }, columns);
    let sent = 0;
    for (let rows = await ask('rows', sent); rows.length > 0; rows = await ask('rows', sent)) {
      await sink.ready(signal);
      sink.append(rows.map((cells) => ({ cells })));
      sent += rows.length;
      report.counts.matched = sent;
      report.onChange();
    }
  });
}
