// Reads a stream or $all with KurrentDB's official Node client, whose reads are native code.
import { KurrentDBClient, type RecordedEvent } from '@kurrent/kurrentdb-client';
import { type Annotations, type Payload, timeRead } from '../event-tally.ts';

type Placed = RecordedEvent & { readonly data: Payload; readonly metadata: Annotations };

const [connectionString = '', stream = ''] = process.argv.slice(2);
const client = KurrentDBClient.connectionString(connectionString);

await timeRead(async (tally, maxCount) => {
  const reads = stream === '$all' ? client.readAll({ maxCount }) : client.readStream(stream, { maxCount });
  for await (const { event } of reads as AsyncIterable<{ event?: Placed }>) {
    if (event) tally.add(event, event.streamId, event.data, event.metadata);
  }
});
await client.dispose();
