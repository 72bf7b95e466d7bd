import { comparePositions, LINK_TYPE, type LogPosition, type StoredEvent } from '../../../shared/events.ts';
import { LIMITS, limitError } from '../../../shared/limits.ts';
import { canonicalId, placeName, type Relation, type Relative } from '../../../shared/related-events.ts';
import type { Direction } from '../scan.ts';
import { kinshipOf } from './kinship.ts';

/**
 * Gathers the events of a correlation or a trace. A correlation also takes in an event that has no correlation id,
 * where it is the cause or an effect of a member. From such an event, the correlations that it touches are followed too.
 */
export class Relatives {
  readonly found: Relative[] = [];
  /** Causes that members name and that have not come by: ids, and `revision@stream`. */
  readonly wanted = new Set<string>();
  /** A new member may have relatives among the events already passed over, from here on in this direction. */
  readonly secondLook: Partial<Record<Direction, LogPosition>> = {};
  private readonly byTrace: boolean;
  private readonly ids: Set<string>;
  /** Under its id and its place, whether each member is without a correlation id. */
  private readonly members = new Map<string, boolean>();
  /** The causes of members that are without a correlation id. */
  private readonly looseCauses = new Set<string>();
  private readonly followed: string | undefined;
  private adopts = false;
  private passedEffect = false;

  constructor({ by, value, near }: Relation) {
    this.byTrace = by === 'trace';
    this.ids = new Set([canonicalId(value)]);
    this.followed = near?.stream === undefined ? undefined : `${near.revision}@${near.stream}`;
  }

  take(events: readonly StoredEvent[], direction?: Direction): void {
    // A projection's link copies its target's ids.
    for (const event of events) if (event.type !== LINK_TYPE) this.consider(event, direction);
  }

  private consider(event: StoredEvent, direction: Direction | undefined): void {
    const kinship = kinshipOf(event.metadata);
    const place = placeName(event);
    const cause = kinship.cause && canonicalId(kinship.cause);
    if (this.members.has(place)) return;
    if (this.byTrace) {
      if (kinship.trace && this.ids.has(canonicalId(kinship.trace))) this.add(event, cause);
      return;
    }
    const correlations = kinship.correlations.map(canonicalId);
    const loose = correlations.length === 0;
    const names = [event.id, place];
    const shares = this.ids.has(event.id) || correlations.some((id) => this.ids.has(id));
    const touchesLoose = (): boolean =>
      names.some((name) => this.looseCauses.has(name)) || this.members.get(cause ?? '') === true;
    const touches = loose
      ? names.some((name) => this.wanted.has(name)) || this.members.has(cause ?? '')
      : this.adopts && touchesLoose();
    if (!shares && !touches) {
      if (cause && (loose || this.adopts)) this.passedEffect = true;
      // A cause that belongs to another correlation is not waited for.
      if (this.wanted.size > 0) for (const name of names) this.wanted.delete(name);
      return;
    }

    this.add(event, cause, loose);
    if (loose && place === this.followed && this.ids.has(event.id)) this.adopts = true;
    if (loose && cause) this.looseCauses.add(cause);
    for (const name of names) this.wanted.delete(name);
    const orphan = cause !== undefined && !this.members.has(cause);
    if (orphan) this.wanted.add(cause);
    const adopted = !shares && !loose;
    if (adopted) for (const id of correlations) this.ids.add(id);
    if (direction !== 'backwards' && (orphan || adopted)) this.lookAgain('backwards', event);
    if (direction !== 'forwards' && (this.passedEffect || adopted)) this.lookAgain('forwards', event);
  }

  private lookAgain(direction: Direction, { position }: StoredEvent): void {
    const earlier = this.secondLook[direction];
    const widens = direction === 'backwards' ? 1 : -1;
    if (position && (!earlier || comparePositions(position, earlier) === widens)) this.secondLook[direction] = position;
  }

  private add(event: StoredEvent, cause: string | undefined, loose = false): void {
    if (this.found.length === LIMITS.relatedEvents.max) {
      throw limitError('relatedEvents', 'This look-up', { hint: 'To see them all, query $all for the id.' });
    }
    const { id, type, stream, revision, position, created } = event;
    this.found.push({ id, type, stream, revision, position, created, cause });
    this.members.set(id, loose).set(placeName(event), loose);
  }
}
