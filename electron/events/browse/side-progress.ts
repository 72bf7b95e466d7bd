import type { ReadEvent } from '../../../shared/events.ts';
import { comparePlaces, type Edge, type Place, type StreamView } from '../../../shared/stream-view.ts';
import type { EventRead } from '../store.ts';
import type { Side } from './event-result.ts';
import type { Origin } from './locate.ts';
import { isShown, placeOf, selectionOf } from './places.ts';

const MIN_PAGE = 500;
const MAX_PAGE = 5000;

/** How far one side of a view has been read, and how far it is to be. */
export class SideProgress {
  ended = true;
  /** The last place that has been dealt with, shown or not. */
  reached: Place | undefined;
  /** The place to start from, inclusive, until one is reached. */
  pending: Place | undefined;
  kept = 0;
  wanted = MIN_PAGE;

  private readonly view: StreamView;
  private readonly direction: 1 | -1;
  /** What the older side reads beyond this was appended since the view began, and is the newer side's. */
  private ceiling: Place | undefined;

  constructor(view: StreamView, side: Side) {
    this.view = view;
    this.direction = side === 'newer' ? 1 : -1;
  }

  get edge(): Edge {
    return this.ended ? 'ended' : this.kept < this.wanted ? 'loading' : 'more';
  }

  begin(origin: Origin, head: Place | undefined): void {
    const place = origin.kind === 'start' ? undefined : origin.place;
    if (this.direction > 0) {
      if (origin.kind === 'at') this.pending = place;
      else this.reached = place;
      this.ended = head === undefined || (this.reached !== undefined && comparePlaces(this.reached, head) >= 0);
    } else if (origin.kind === 'at') {
      this.reached = place;
      this.ended = false;
    } else if (origin.kind === 'after' && origin.hasOlder) {
      this.ceiling = place;
      this.ended = false;
    }
  }

  /** Pages grow with the view, so that a long scroll takes few of them. */
  wantMore(): void {
    if (this.edge === 'more') this.wanted = this.kept + Math.min(MAX_PAGE, Math.max(MIN_PAGE, this.kept));
  }

  nextRead(): EventRead {
    const backwards = this.direction < 0;
    const from = this.reached ?? this.pending ?? (backwards ? 'end' : 'start');
    // A read may begin with the event that was reached, and one more tells whether the stream goes on.
    const count = Number.isFinite(this.wanted) ? Math.max(MIN_PAGE, this.wanted - this.kept) + 1 : undefined;
    return { ...selectionOf(this.view, from), backwards, count };
  }

  /** Whether the place is a new one. */
  advance(place: Place): boolean {
    if (this.reached !== undefined && comparePlaces(place, this.reached) * this.direction <= 0) return false;
    this.reached = place;
    this.pending = undefined;
    return true;
  }

  /** Those of the events that the view is to add. */
  take(batch: readonly ReadEvent[]): ReadEvent[] {
    const { view, ceiling } = this;
    const taken = batch.filter((read) => {
      const place = placeOf(view, read);
      return (
        this.advance(place) && (ceiling === undefined || comparePlaces(place, ceiling) <= 0) && isShown(view, read)
      );
    });
    this.kept += taken.length;
    return taken;
  }
}
