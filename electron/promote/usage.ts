import type { SourceDefinition } from '../../shared/ksql/check/definitions.ts';
import { expressionsOf, type SelectPlan } from '../../shared/ksql/check/select.ts';
import type { Field, Typed } from '../../shared/ksql/check/typed.ts';
import type { Usage } from './infer-columns.ts';
import type { Needs } from './reuse.ts';

export interface PlannedQuery {
  readonly plan: SelectPlan;
  readonly persistent: boolean;
}

/** A push query of a stream has no use for the key that its rows merely keep. */
function expressionsUsedBy({ plan, persistent }: PlannedQuery): Typed[] {
  const isRekeyed = plan.grouping !== undefined || plan.select.partitionBy.length > 0;
  if (!isRekeyed && (persistent || plan.kind === 'TABLE')) return expressionsOf(plan);
  return expressionsOf({ ...plan, from: { ...plan.from, key: [] }, key: isRekeyed ? plan.key : [] });
}

export function usageOf(queries: readonly PlannedQuery[]): Usage {
  const expressions = queries.flatMap(expressionsUsedBy);
  const spread = queries.flatMap(({ plan }) => plan.spreads.map(({ source }) => plan.sources[source]?.definition.open));
  const whole = new Set([...spread, ...expressions.map(({ shape }) => shape)]);
  return {
    expected: (shape) => expressions.find(({ kind, args }) => kind === 'expect' && args[0]?.shape === shape)?.type,
    keepsSpelling: (shape) => whole.has(shape),
  };
}

/** How the queries read the source of this name. */
export function readingOf(
  name: string,
  queries: readonly PlannedQuery[],
): { definition: SourceDefinition; needs: Needs } {
  const definitions = queries
    .flatMap(({ plan }) => plan.sources.map(({ definition }) => definition))
    .filter((each) => each.name === name);
  const isIt = ({ sources }: SelectPlan, index: number): boolean => sources[index]?.definition.name === name;
  const fields = queries.flatMap((query) =>
    expressionsUsedBy(query).filter((each): each is Field => each.kind === 'field' && isIt(query.plan, each.source)),
  );
  const isSpread = queries.some(({ plan }) => plan.spreads.some(({ source }) => isIt(plan, source)));
  const paths = fields.flatMap(({ place }): string[][] => {
    if (place.in === 'value') return [place.path.map(({ text }) => text)];
    return place.in === 'key' || (place.in === 'record' && place.name !== 'ROWVAL') ? [] : [[]];
  });
  return {
    definition: definitions.find(({ timestamp }) => timestamp) ?? (definitions[0] as SourceDefinition),
    needs: { key: fields.some(({ place }) => place.in === 'key'), paths: isSpread ? [[]] : paths },
  };
}
