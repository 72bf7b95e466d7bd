import { LIMITS } from '../../../shared/limits.ts';
import type { SqlType } from '../../../shared/types.ts';

/** What a part of a schema looks like from outside. */
export interface Outline {
  readonly type: SqlType;
  /** As JSON. `undefined` where it would never end, as inside a recursive record. */
  readonly example: string | undefined;
  /** How many fields it has, however deep. One where absent. */
  readonly size?: number;
}

/** Stands for a type inside itself. */
export const OPAQUE: Outline = { type: { kind: 'JSON' }, example: undefined };

export const OUTLINES = {
  null: { type: { kind: 'NULL' }, example: 'null' },
  json: { type: { kind: 'JSON' }, example: '{}' },
  boolean: { type: { kind: 'BOOLEAN' }, example: 'false' },
  int: { type: { kind: 'INT' }, example: '0' },
  bigint: { type: { kind: 'BIGINT' }, example: '0' },
  decimal: { type: { kind: 'DECIMAL' }, example: '0' },
  double: { type: { kind: 'DOUBLE' }, example: '0.0' },
  string: { type: { kind: 'STRING' }, example: '""' },
  bytes: { type: { kind: 'BYTES' }, example: '""' },
} as const satisfies Record<string, Outline>;

export function arrayOutline({ type, example, size }: Outline): Outline {
  return { type: { kind: 'ARRAY', element: type }, example: `[${example ?? ''}]`, size };
}

export function mapOutline({ type, example, size }: Outline, key = 'key'): Outline {
  return {
    type: { kind: 'MAP', key: OUTLINES.string.type, value: type },
    example: example === undefined ? '{}' : `{"${key}":${example}}`,
    size,
  };
}

/** Named types that each use the next twice would spell out to billions of fields, so a huge one is left opaque. */
export function structOutline(fields: readonly (readonly [name: string, outline: Outline])[]): Outline {
  const kept = fields.map(([name, outline]) => ({
    ...((outline.size ?? 1) > LIMITS.columns.max ? OPAQUE : outline),
    name,
  }));
  const members = kept.flatMap(({ name, example }) => (example ? `${JSON.stringify(name)}:${example}` : []));
  return {
    type: { kind: 'STRUCT', fields: kept.map(({ name, type }) => ({ name, type })) },
    example: `{${members.join()}}`,
    size: kept.reduce((sum, { size = 1 }) => sum + size, 1),
  };
}

/** The type and example of a codec. */
export function summaryOf({ type, example = 'null' }: Outline): { type: SqlType; example: string } {
  return { type, example };
}
