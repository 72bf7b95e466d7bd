import { FieldTree } from '../../serdes/json/fields.ts';
import { JsonScanner } from '../../serdes/json/scanner.ts';
import type { JsonSyntax } from '../../serdes/json/syntax.ts';
import { BYTES_MEMBER, newPlace, PLACE_LIMITS, type Place, SCALES, VALUE } from './places.ts';
import { TokenColumn } from './token-column.ts';

/** Each level of stored fields is another copy of their values. */
const STORED_DEPTH = 3;
/** Objects used as maps bring new names without end. */
const REMEMBERED_NAMES = 4 * PLACE_LIMITS.topFields;

/** Thrown by a layout that may not grow. */
class UnknownPlace {}

/** Reads the objects of one place. */
export class ObjectReader {
  readonly tree = new FieldTree(true);
  readonly scanner: JsonScanner;
  /** By the scanner's slots. `null` is a field that has no place. */
  readonly sites: (Site | null | undefined)[] = [];
  readonly lastMet: number[] = [];

  constructor(json: JsonSyntax) {
    this.scanner = new JsonScanner(this.tree, json);
  }
}

/** A place, with what it takes to fill it. */
export class Site {
  readonly id: number;
  readonly place: Place;
  readonly depth: number;
  readonly text: TokenColumn | undefined;
  readonly json: TokenColumn | undefined;
  /** By scale. */
  readonly numbers: (TokenColumn | undefined)[] = SCALES.map(() => undefined);
  readonly isObject: TokenColumn | undefined;
  readonly mayBeBytes: boolean;
  readonly fields = new Map<string, Site>();
  elements: Site | undefined = undefined;
  others: Site | undefined = undefined;
  /** The fields beside it whose names differ only in case. */
  twins: Site[] | undefined = undefined;
  /** The last object that had it. */
  lastMet = 0;
  private objects: ObjectReader | undefined = undefined;

  constructor(id: number, place: Place, depth: number) {
    this.id = id;
    this.place = place;
    this.depth = depth;
    this.mayBeBytes = place.name === BYTES_MEMBER;
    this.text = place.stored ? new TokenColumn() : undefined;
    this.json = place.stored ? new TokenColumn() : undefined;
    this.isObject = place.stored ? new TokenColumn() : undefined;
  }

  reader(json: JsonSyntax): ObjectReader {
    if (this.objects === undefined || this.objects.tree.slots > REMEMBERED_NAMES) this.objects = new ObjectReader(json);
    return this.objects;
  }
}

/** The places met so far. Only one thread's layout grows, so that a place has the same id in every part. */
export class Layout {
  readonly places: Place[] = [];
  readonly sites: Site[] = [];
  private readonly grows: boolean;
  private readonly spellings = new Map<string, Site[]>();
  private nestedStored = 0;

  constructor(grows: boolean) {
    this.grows = grows;
  }

  /** Takes on those that it lacks. */
  adopt(places: readonly Place[]): void {
    for (const place of places.slice(this.places.length)) this.add({ ...place });
  }

  /** This and `elements` give nothing past the limits. */
  field(parent: Site, name: string): Site | undefined {
    const known = parent.fields.get(name);
    if (known) return known;
    if (parent.id === VALUE)
      return parent.fields.size < PLACE_LIMITS.topFields ? this.grow(parent, 'field', name, true) : undefined;
    if (parent.fields.size >= PLACE_LIMITS.nestedFields) return parent.others ?? this.nest(parent, 'others', '', false);
    const stored = parent.place.stored && parent.depth < STORED_DEPTH && this.nestedStored < PLACE_LIMITS.nestedStored;
    return this.nest(parent, 'field', name, stored);
  }

  /** Keeps the name of a top-level field that is not wanted, while that leaves room for those that are. */
  noteName(name: string): void {
    const root = this.sites[VALUE]!;
    if (root.fields.size < PLACE_LIMITS.topFields / 2) this.field(root, name);
  }

  elements(parent: Site): Site | undefined {
    return parent.elements ?? this.nest(parent, 'elements', '', false);
  }

  private nest(parent: Site, role: Place['role'], name: string, stored: boolean): Site | undefined {
    const hasRoom = parent.depth < PLACE_LIMITS.depth && this.places.length < PLACE_LIMITS.all;
    return hasRoom ? this.grow(parent, role, name, stored) : undefined;
  }

  private grow(parent: Site, role: Place['role'], name: string, stored: boolean): Site {
    if (!this.grows) throw new UnknownPlace();
    return this.add(newPlace(parent.id, role, name, stored));
  }

  private add(place: Place): Site {
    const parent = this.sites[place.parent];
    const site = new Site(this.places.length, place, parent ? parent.depth + 1 : 0);
    this.places.push(place);
    this.sites.push(site);
    if (!parent) return site;
    if (place.stored && parent.id !== VALUE) this.nestedStored++;
    if (place.role === 'elements' || place.role === 'others') parent[place.role] = site;
    else {
      parent.fields.set(place.name, site);
      const folded = `${parent.id} ${place.name.toLowerCase()}`;
      const alike = [...(this.spellings.get(folded) ?? []), site];
      this.spellings.set(folded, alike);
      if (alike.length > 1) for (const each of alike) each.twins = alike.filter((other) => other !== each);
    }
    return site;
  }
}
