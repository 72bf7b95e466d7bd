// Reads a stream or $all with Riffle's client. That leaves data and metadata as bytes, and the official client parses
// both, so they are parsed here in the same way.
import { openKurrent } from '../../electron/kurrent/open.ts';
import { asBuffer } from '../../electron/sources/packed-records.ts';
import { ALL, original } from '../../shared/events.ts';
import { parseConnectionString } from '../../shared/kurrent-string.ts';
import { timeRead } from '../event-tally.ts';

const [connectionString = '', stream = ''] = process.argv.slice(2);
const store = openKurrent(parseConnectionString(connectionString).settings);
const parse = <Value>(bytes: Uint8Array): Value => JSON.parse(asBuffer(bytes).toString());

await timeRead(async (tally, count) => {
  const request = { from: 'start', resolveLinks: false, count } as const;
  for await (const reads of store.read(
    stream === ALL ? request : { ...request, stream },
    new AbortController().signal,
  )) {
    for (const event of reads.map(original)) tally.add(event, event.stream, parse(event.data), parse(event.metadata));
  }
});
await store.close();
