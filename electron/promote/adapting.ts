import type { Cell } from '../../shared/cell.ts';
import type { Identifier } from '../../shared/ksql/ast.ts';
import type { Catalog } from '../../shared/ksql/check/catalog.ts';
import type { Shape } from '../../shared/ksql/check/shape.ts';
import type { Notes } from './notes.ts';

export interface Adapting {
  readonly local: Catalog;
  /** What the server will have by then. */
  readonly remote: Catalog;
  readonly notes: Notes;
  /** The server's name for a source. */
  nameOf(name: Identifier): Identifier;
  /** The chosen grace period. */
  graceMs(): number;
  /** The values that the samples have at a place. */
  sampled(shape: Shape): readonly NonNullable<Cell>[];
}
