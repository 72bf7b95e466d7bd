import datascript from 'datascript';
import { USUAL } from './codes.ts';

type Datom = [entity: number, attribute: number, value: number, spelling: number];

function compareDatoms(one: Datom, other: Datom): number {
  return one[0] - other[0] || one[1] - other[1] || one[2] - other[2] || one[3] - other[3];
}

/** Gathers datoms for a database. `init_db` would take four times as long over them as DataScript's stored form does. */
export class Indexing {
  private readonly datoms: Datom[] = [];
  private readonly attributes = new Set<number>();

  add(entity: number, attribute: number, value: number, spelling: number): void {
    this.attributes.add(attribute);
    this.datoms.push([entity, attribute, value, spelling - USUAL]);
  }

  database(): unknown {
    const attrs = [...this.attributes].sort((one, other) => one - other);
    const places = new Map(attrs.map((attribute, place) => [attribute, place]));
    const eavt = this.datoms.splice(0).sort(compareDatoms);
    const byAttribute = attrs.map((): number[] => []);
    for (const [index, datom] of eavt.entries()) {
      datom[1] = places.get(datom[1]) as number;
      byAttribute[datom[1]]?.push(index);
    }
    const empty = datascript.serializable(datascript.empty_db());
    return datascript.from_serializable({ ...empty, tx0: USUAL, attrs, eavt, aevt: byAttribute.flat() });
  }
}
