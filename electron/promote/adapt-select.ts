import { unlessRefused } from '../../shared/errors.ts';
import type { Duration, Expression, Join, Relation, Select, Window } from '../../shared/ksql/ast.ts';
import { canonicalName } from '../../shared/ksql/ast.ts';
import { commonType } from '../../shared/ksql/check/coercion.ts';
import { Scope } from '../../shared/ksql/check/scope.ts';
import type { SelectPlan, SourcePlan } from '../../shared/ksql/check/select.ts';
import { build, NOWHERE } from '../../shared/ksql/nodes.ts';
import { printDuration } from '../../shared/ksql/print/queries.ts';
import { UNIT_MS } from '../../shared/ksql/words.ts';
import { typeName } from '../../shared/types.ts';
import { ExpressionAdapter } from './adapt-expression.ts';
import type { Adapting } from './adapting.ts';
import { unreserved } from './names.ts';
import type { Notes } from './notes.ts';

function durationOf(millis: number): Duration {
  const units = ['DAYS', 'HOURS', 'MINUTES', 'SECONDS'] as const;
  const unit = millis === 0 ? 'SECONDS' : (units.find((each) => millis % UNIT_MS[each] === 0) ?? 'MILLISECONDS');
  return { amount: millis / UNIT_MS[unit], unit, span: NOWHERE };
}

function withGrace(window: Window, { grouping }: SelectPlan, { notes, graceMs }: Adapting): Window {
  if (window.grace) return window;
  // RETENTION and EMIT FINAL close windows here too, and the server is told to do just the same.
  const own = grouping?.window?.graceMs ?? Number.POSITIVE_INFINITY;
  const grace = durationOf(Number.isFinite(own) ? own : graceMs());
  if (Number.isFinite(own))
    notes.add('changed', `GRACE PERIOD ${printDuration(grace)} states when the windows close here.`);
  else
    notes.add(
      'differs',
      `Here these windows never close. The server drops a record that comes more than ${printDuration(grace).toLowerCase()} after its window's end.`,
    );
  return { ...window, grace };
}

/** A server emits a window only while it still keeps it, and by default keeps it no longer than it is open. */
function withRetention(window: Window, { grouping }: SelectPlan, { notes }: Adapting): Window {
  if (!grouping?.window?.final || window.retention) return window;
  notes.add(
    'differs',
    'With EMIT FINAL, a server loses a window if no record comes within its RETENTION, so that is a day longer than the window stays open.',
  );
  return { ...window, retention: durationOf(grouping.window.sizeMs + grouping.window.graceMs + UNIT_MS.DAYS) };
}

function joinGrace({ within, type }: Join, { notes, graceMs }: Adapting): Join['within'] {
  if (!within || within.grace) return within;
  const grace = durationOf(graceMs());
  const time = printDuration(grace).toLowerCase();
  notes.add('differs', `The join's grace period is ${time}: the server matches no record that is later than that.`);
  if (type !== 'INNER')
    notes.add(
      'differs',
      `With a grace period, a row with no match comes only once its window and ${time} have passed, and not at once.`,
    );
  return { ...within, grace };
}

/** A server joins only equal types. A key stays as it is, since a table is joined on nothing else. */
function joinCondition(on: Expression, { right }: Join, adapter: ExpressionAdapter, scope: Scope): Expression {
  if (on.kind !== 'comparison') return on;
  const sides = [on.left, on.right];
  const [one, other] = sides.map((side) => adapter.typeOf(side));
  if (!one || !other || typeName(one) === typeName(other)) return on;
  const added = scope.named(right.alias ?? right.name);
  const isKey = (side: Expression): boolean =>
    side.kind === 'column' &&
    (!side.source || scope.named(side.source) === added) &&
    added.definition.keys.some(({ name }) => name === canonicalName(side.name));
  const type = [one, other][sides.findIndex(isKey)] ?? commonType(one, other) ?? { kind: 'STRING' };
  const cast = (side: Expression, own: typeof one): Expression =>
    typeName(own) === typeName(type) ? side : build.cast(side, type);
  return { ...on, left: cast(on.left, one), right: cast(on.right, other) };
}

function limitOf({ select: { limit }, kind }: SelectPlan, persistent: boolean, notes: Notes): number | undefined {
  if (limit === undefined || (!persistent && kind === 'STREAM')) return limit;
  const reason = persistent
    ? 'a persistent query takes none'
    : 'a server counts updates, and would stop before the rows are complete';
  notes.add('differs', `LIMIT ${limit} is left out, as ${reason}.`);
  return undefined;
}

/** The query's clauses as a server needs them. Its SELECT list is then completed by `adaptProjection`. */
export function adaptSelect(plan: SelectPlan, persistent: boolean, context: Adapting): Select {
  const { select, grouping } = plan;
  const { remote, notes } = context;
  const relationOf = (relation: Relation): Relation => {
    const name = context.nameOf(relation.name);
    const isRenamed = canonicalName(name) !== canonicalName(relation.name);
    // Columns may be qualified by the name that it had, and a join's are named after it.
    const alias = relation.alias ?? (isRenamed ? relation.name : undefined);
    return { ...relation, name, alias: alias && unreserved(alias) };
  };
  const from = relationOf(select.from);
  const joins = select.joins.map((join) => ({ ...join, right: relationOf(join.right) }));
  // Where a server would refuse a source's own statement, the final check tells of that first.
  const sources = [from, ...joins.map(({ right }) => right)].map((relation, index) => {
    const definition = unlessRefused(() => remote.source(relation.name));
    return [relation, definition ?? (plan.sources[index] as SourcePlan).definition] as const;
  });
  const scope = new Scope(sources, remote);
  scope.windowed = select.window !== undefined;
  const adapter = new ExpressionAdapter(plan, scope, context);
  const adapt = (expression: Expression): Expression => adapter.adapt(expression);

  let groupBy = select.groupBy.map(adapt);
  let having = select.having && adapt(select.having);
  if (grouping && groupBy.length === 0) {
    groupBy = [build.number('1')];
    notes.add('changed', 'A server aggregates only by groups, so GROUP BY 1 puts all records in one.');
  }
  if (grouping?.aggregates.length === 0) {
    const counted = build.comparison(build.call('COUNT'), '>', build.number('0'));
    having = build.logical('AND', having ? [having, counted] : [counted]);
    notes.add('changed', 'A server groups only with an aggregate, so HAVING has one that every group passes.');
  }

  return {
    ...select,
    items: select.items.map((item) => {
      if (item.kind === 'all') return { ...item, source: item.source && unreserved(item.source) };
      if (item.kind === 'allFields') return { ...item, base: adapt(item.base) };
      return { ...item, expression: adapt(item.expression), alias: item.alias && unreserved(item.alias) };
    }),
    from,
    joins: joins.map((join) => ({
      ...join,
      within: joinGrace(join, context),
      on: joinCondition(adapt(join.on), join, adapter, scope),
    })),
    window: select.window && withRetention(withGrace(select.window, plan, context), plan, context),
    where: select.where && adapt(select.where),
    groupBy,
    partitionBy: select.partitionBy.map(adapt),
    having,
    emit: select.emit ?? 'changes',
    limit: limitOf(plan, persistent, notes),
  };
}
