import type { JsonValue } from '../json/tree.ts';
import type { Outline } from '../values/outline.ts';
import type { Rewrite } from './rewriter.ts';

/** One type of a Connect schema, compiled. */
export interface ConnectPart extends Outline {
  /** Absent where the value reads well as it is. */
  readonly rewrite?: Rewrite;
  /** Gives the value as Connect's JsonConverter writes it. */
  write(value: JsonValue, path: string): JsonValue;
}
