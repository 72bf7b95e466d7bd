import { categoryOf, categoryStream, isSystemName, LINK_TYPE, STREAMS, typeStream } from '../../../shared/events.ts';
import { linkTo, type Streams } from './streams.ts';

/** Stale projections have stopped, and keep what they wrote. Those that are off look as if they never ran. */
export type ProjectionMode = 'on' | 'off' | 'stale';

export function isProjected(stream: string): boolean {
  return stream === STREAMS || stream.startsWith(categoryStream('')) || stream.startsWith(typeStream(''));
}

/** The system projections behind `$streams`, `$ce-` and `$et-`. */
export class Projections {
  private readonly streams: Streams;
  private projected = 0;

  constructor(streams: Streams) {
    this.streams = streams;
  }

  /** Links the events that were written since the last time. */
  catchUp(): void {
    const { streams } = this;
    const { addresses } = streams.log;
    for (const end = addresses.length; this.projected < end; this.projected++) {
      const event = streams.log.event(addresses[this.projected] as number);
      if (isSystemName(event.stream) || (isSystemName(event.type) && event.type !== LINK_TYPE)) continue;
      const category = categoryOf(event.stream);
      if (event.revision === 0n) streams.append(STREAMS, [linkTo(event)]);
      if (event.type === LINK_TYPE) continue;
      if (category !== undefined) streams.append(categoryStream(category), [linkTo(event)]);
      streams.append(typeStream(event.type), [linkTo(event)]);
    }
    this.projected = addresses.length;
  }
}
