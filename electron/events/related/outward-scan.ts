import { comparePositions, type ScanCoverage, type ScanMark } from '../../../shared/events.ts';
import { type Direction, readStretch, type Scanned, type Stretch } from '../scan.ts';
import type { EventReader } from '../store.ts';
import type { Relatives } from './relatives.ts';

/** Of a stretch, for each side. Relatives lie close together, so the first rounds are short. */
const ROUNDS = [0.005, 0.045, 0.45];
const UNBOUNDED: Stretch = { events: Number.MAX_SAFE_INTEGER - 1, bytes: Number.POSITIVE_INFINITY };
const OPPOSITE = { forwards: 'backwards', backwards: 'forwards' } as const;

/** Widens the part of `$all` that has been read, on both sides of where it began. */
export class OutwardScan {
  private readonly relatives: Relatives;
  private readonly edges: Record<Direction, ScanMark>;
  private readonly ended = { forwards: false, backwards: false };
  private examined = 1;

  /** The event at `origin` has been taken already. */
  constructor(relatives: Relatives, origin: ScanMark) {
    this.relatives = relatives;
    this.edges = { forwards: origin, backwards: origin };
  }

  async *stretch(reader: EventReader, stretch: Stretch, signal: AbortSignal): AsyncGenerator<Scanned> {
    // The log may have grown.
    this.ended.forwards = false;
    for (const round of ROUNDS) {
      for (const direction of ['forwards', 'backwards'] as const) {
        const share = this.ended[OPPOSITE[direction]] ? round * 2 : round;
        const part = { events: Math.ceil(stretch.events * share), bytes: stretch.bytes * share };
        if (!this.ended[direction]) yield* this.widen(reader, direction, part, signal);
        yield* this.lookAgain(reader, signal);
      }
    }
  }

  /** Only once the stretch has ended is there no second look to come. */
  coverage(settled = false): ScanCoverage {
    const { examined, edges, ended } = this;
    return {
      examined,
      oldest: edges.backwards,
      outwards: { newest: edges.forwards, atStart: ended.backwards, atEnd: ended.forwards },
      complete: settled && ended.forwards && ended.backwards,
    };
  }

  private async *widen(
    reader: EventReader,
    direction: Direction,
    part: Stretch,
    signal: AbortSignal,
  ): AsyncGenerator<Scanned> {
    for await (const { events, reached, ended } of readStretch(
      reader,
      this.edges[direction].position,
      direction,
      part,
      signal,
    )) {
      // An edge moves only after its events are taken, so that a stop or a failure skips none.
      yield { events, direction, coverage: this.coverage() };
      this.examined += events.length;
      this.edges[direction] = reached ?? this.edges[direction];
      this.ended[direction] = ended;
    }
  }

  /** Reads again, within the edges, where a new member may have made relatives of events that were passed over. */
  private async *lookAgain(reader: EventReader, signal: AbortSignal): AsyncGenerator<Scanned> {
    const { secondLook } = this.relatives;
    for (;;) {
      const direction = secondLook.backwards ? 'backwards' : 'forwards';
      const asked = secondLook[direction];
      if (!asked) return;
      const beyond = direction === 'forwards' ? 1 : -1;
      const [near, far] = [this.edges[OPPOSITE[direction]].position, this.edges[direction].position];
      const from = comparePositions(near, asked) === beyond ? near : asked;
      if (comparePositions(far, from) === beyond) {
        for await (const { events, reached } of readStretch(reader, from, direction, UNBOUNDED, signal)) {
          yield { events, direction, coverage: this.coverage() };
          if (reached && comparePositions(far, reached.position) !== beyond) break;
        }
      }
      secondLook[direction] = undefined;
    }
  }
}
