import { type Datum, entityOf, type JsonDatum } from './values.ts';

/** The facts of some records, in their order. */
export interface FactBlock {
  /** How many facts each record has. */
  readonly sizes: number[];
  /** An index of `Query.attributes`, or else `~index` of the fields that were met, for a query that sees them all. */
  readonly attributes: number[];
  readonly values: JsonDatum[];
}

/** All facts by entity. Entities count from 1. */
export class Facts {
  private readonly attributes: number[] = [];
  private readonly values: JsonDatum[] = [];
  /** Where each entity's facts end. */
  private readonly ends = [0];

  get entities(): number {
    return this.ends.length - 1;
  }

  add({ sizes, attributes, values }: FactBlock): void {
    let end = this.values.length;
    for (const size of sizes) {
      end += size;
      this.ends.push(end);
    }
    for (const attribute of attributes) this.attributes.push(attribute);
    for (const value of values) this.values.push(value);
  }

  each(entity: number, visit: (attribute: number, value: JsonDatum) => void): void {
    for (let at = this.ends[entity - 1] ?? 0; at < (this.ends[entity] ?? 0); at++)
      visit(this.attributes[at] as number, this.values[at] as JsonDatum);
  }

  /** A path through an array may give several. */
  valuesOf(entity: Datum, wanted: number): JsonDatum[] {
    const values: JsonDatum[] = [];
    this.each(entityOf(entity) ?? 0, (attribute, value) => attribute === wanted && values.push(value));
    return values;
  }
}
