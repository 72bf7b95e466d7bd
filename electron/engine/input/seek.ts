import type { SelectPlan } from '../../../shared/ksql/check/select.ts';
import { conjunctsOf, type Typed } from '../../../shared/ksql/check/typed.ts';
import { MAX_OFFSET } from '../../../shared/range.ts';
import { type Exact, isWhole } from '../../../shared/values/exact.ts';
import type { Seek } from '../../sources/source.ts';

const MIRRORED: Readonly<Record<string, string>> = { '=': '=', '<': '>', '<=': '>=', '>': '<', '>=': '<=' };

interface Bound {
  readonly column: string;
  readonly from?: bigint;
  /** Exclusive. */
  readonly to?: bigint;
}

function boundOf(test: Typed): Bound | undefined {
  if (test.kind !== 'apply' || !test.operator) return undefined;
  const mirrored = test.args[0]?.kind === 'constant';
  const [column, limit] = mirrored ? test.args.toReversed() : test.args;
  if (column?.kind !== 'field' || column.place.in !== 'record' || limit?.kind !== 'constant') return undefined;
  if (!isWhole(limit.value as Exact)) return undefined;
  const value = BigInt(limit.value as number | bigint);
  const operator = mirrored ? MIRRORED[test.operator] : test.operator;
  const from = operator === '>' ? value + 1n : operator === '>=' || operator === '=' ? value : undefined;
  const to = operator === '<' ? value : operator === '<=' || operator === '=' ? value + 1n : undefined;
  return value >= 0n && value < MAX_OFFSET ? { column: column.place.name, from, to } : undefined;
}

/** What WHERE lets a source skip. It is still applied to every record read, so any one bound will do. */
export function seekOf({ where, sources }: SelectPlan): Seek {
  const bounds = conjunctsOf(where).flatMap((test) => boundOf(test) ?? []);
  const edge = (column: string, side: 'from' | 'to'): bigint | undefined =>
    bounds.find((bound) => bound.column === column && bound[side] !== undefined)?.[side];
  const partition = edge('ROWPARTITION', 'from');
  // Timestamps may go backwards, so only a lower bound on them is a seek.
  const time = sources[0]?.timeField ? undefined : edge('ROWTIME', 'from');
  return {
    partitions:
      partition !== undefined && edge('ROWPARTITION', 'to') === partition + 1n ? [Number(partition)] : undefined,
    fromOffset: edge('ROWOFFSET', 'from'),
    toOffset: edge('ROWOFFSET', 'to'),
    fromTime: time !== undefined && time <= Number.MAX_SAFE_INTEGER ? Number(time) : undefined,
  };
}
