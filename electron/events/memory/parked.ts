import { linkTarget, original, type ReadEvent } from '../../../shared/events.ts';
import { type GroupName, parkedStream } from '../../../shared/subscription-groups.ts';
import { linkTo, type Streams } from './streams.ts';

/** A group's parked events: links in a stream of their own, which a replay truncates. */
export class Parked {
  private readonly streams: Streams;
  private readonly name: GroupName;
  private readonly stream: string;

  constructor(streams: Streams, name: GroupName) {
    this.streams = streams;
    this.name = name;
    this.stream = parkedStream(name);
  }

  get count(): number {
    return this.streams.addresses(this.stream).length - this.streams.firstVisible(this.stream);
  }

  add(read: ReadEvent, reason: string, now: number): void {
    const event = original(read);
    const note = {
      added: new Date(now).toISOString(),
      reason,
      subscriptionEventNumber: this.name.stream === event.stream ? Number(event.revision) : undefined,
    };
    // A link's link would resolve only as far as the first, so a parked link points straight to the event.
    const link = linkTo(linkTarget(event) ?? event);
    this.streams.append(this.stream, [{ ...link, metadata: Buffer.from(JSON.stringify(note)) }]);
  }

  /** Removes those below the revision `stopAt`, and gives them as resolved links. */
  take(stopAt: bigint | undefined): ReadEvent[] {
    const { streams, stream } = this;
    const first = streams.firstVisible(stream);
    const taken = streams.addresses(stream).slice(first, Math.max(0, Number(stopAt ?? Infinity)));
    if (taken.length > 0) streams.truncate(stream, first + taken.length);
    return taken.map((address) => streams.read(address, true));
  }
}
