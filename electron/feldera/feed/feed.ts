import type { FeedOutcome } from '../../../shared/feed.ts';
import type { Relation } from '../../../shared/feldera.ts';
import type { FileSource } from '../../../shared/files.ts';
import type { FelderaServer } from '../server.ts';
import { readFileRows } from './file-rows.ts';
import { type FeedOptions, Sender } from './sender.ts';

/** Resolves once the pipeline has processed the file. Rejected rows are no failure, and are for the caller to tell. */
export async function feedFile(
  server: FelderaServer,
  pipelineName: string,
  table: Relation,
  file: FileSource,
  options: FeedOptions,
): Promise<FeedOutcome> {
  const sender = new Sender(server, pipelineName, table, options);
  await sender.feed((take) => readFileRows(file, table, take, options.signal));
  return sender.outcome;
}
