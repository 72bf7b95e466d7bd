import type { FoundStream, LastEvent, StreamQuery } from '../../../shared/calls/streams.ts';
import { categoryOf, isSystemName, type StoredEvent, TOMBSTONE_TYPE } from '../../../shared/events.ts';
import { LIMITS, limitError } from '../../../shared/limits.ts';

const SUGGESTIONS = 200;

interface Entry {
  readonly name: string;
  readonly lowerName: string;
  last?: LastEvent;
}

export function lastEventOf({ revision, type, created }: StoredEvent): LastEvent {
  return { revision: type === TOMBSTONE_TYPE ? undefined : revision, type, created };
}

function commonest(counts: Iterable<readonly [string, number]>): string[] {
  return [...counts]
    .sort(([, a], [, b]) => b - a)
    .slice(0, SUGGESTIONS)
    .map(([name]) => name);
}

function addTo(byType: Map<string, Set<Entry>>, type: string, entry: Entry): void {
  byType.set(type, (byType.get(type) ?? new Set<Entry>()).add(entry));
}

/** Every stream met so far, whatever is being asked, so that another question needs no other scan. */
export class Catalogue {
  private readonly entries = new Map<string, Entry>();
  /** The last changed first. */
  private readonly scanned: Entry[] = [];
  private readonly scannedTypes = new Map<string, Set<Entry>>();
  private readonly linkedTypes = new Map<string, Set<Entry>>();
  private readonly categorySizes = new Map<string, number>();

  /** Takes `$all` newest first. */
  addEvents(events: readonly StoredEvent[]): void {
    for (const event of events) {
      const entry = this.entryOf(event.stream);
      addTo(this.scannedTypes, event.type, entry);
      if (entry.last) continue;
      entry.last = lastEventOf(event);
      this.scanned.push(entry);
    }
  }

  /** A projection says that the stream has had an event, and perhaps of which type. */
  addLinked(stream: string, type: string | undefined): void {
    const entry = this.entryOf(stream);
    if (type !== undefined) addTo(this.linkedTypes, type, entry);
  }

  /** `linked` are the matches that rest on a projection's word. */
  find(query: StreamQuery, now: number): Record<'scanned' | 'linked', readonly FoundStream[]> {
    const { name = '', category, type, changedWithinMs } = query;
    const words = name.toLowerCase().split(/\s+/).filter(Boolean);
    const system = query.system || words.some(isSystemName);
    const fits = (entry: Entry): boolean =>
      (system || !isSystemName(entry.name)) &&
      words.every((word) => entry.lowerName.includes(word)) &&
      (!category || categoryOf(entry.name) === category) &&
      (!changedWithinMs || (entry.last !== undefined && entry.last.created >= now - changedWithinMs));
    const ofType = type ? (this.scannedTypes.get(type) ?? new Set<Entry>()) : undefined;
    const seen = (entry: Entry): boolean => (ofType ? ofType.has(entry) : entry.last !== undefined);
    const linked: Entry[] = [];
    for (const entry of type ? (this.linkedTypes.get(type) ?? []) : this.entries.values()) {
      if (!seen(entry) && fits(entry)) linked.push(entry);
    }
    return { scanned: this.scanned.filter((entry) => seen(entry) && fits(entry)), linked };
  }

  suggestions(): Record<'categories' | 'types', string[]> {
    const types = [...this.scannedTypes].filter(([type]) => !isSystemName(type));
    return {
      categories: commonest(this.categorySizes),
      types: commonest(types.map(([type, { size }]) => [type, size])),
    };
  }

  private entryOf(name: string): Entry {
    const known = this.entries.get(name);
    if (known) return known;
    if (this.entries.size >= LIMITS.foundStreams.max) {
      throw limitError('foundStreams', 'This look-up', {
        hint: 'Open a stream by its exact name, or open $all and filter it by stream.',
      });
    }
    const entry: Entry = { name, lowerName: name.toLowerCase(), last: undefined };
    this.entries.set(name, entry);
    const category = categoryOf(name);
    if (category) this.categorySizes.set(category, (this.categorySizes.get(category) ?? 0) + 1);
    return entry;
  }
}
