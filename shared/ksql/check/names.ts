import type { Span } from '../../errors.ts';
import type { SqlType } from '../../types.ts';
import type { Identifier, WrittenType } from '../ast.ts';
import type { Typed } from './typed.ts';

/** What the names in an expression mean. */
export interface Names {
  /** Some of the records have no declared columns. */
  readonly infers: boolean;
  /** Refuse all that a ksqlDB server would, also where Riffle could give an answer. */
  readonly asServer: boolean;
  column(name: Identifier, source: Identifier | undefined, span: Span): Typed;
  type(written: WrittenType): SqlType;
}
