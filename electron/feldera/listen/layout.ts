import type { Relation } from '../../../shared/feldera.ts';
import type { ViewClauses } from '../../../shared/feldera-sql/order-by.ts';
import type { Column, ResultShape } from '../../../shared/result.ts';
import { isNumeric } from '../../../shared/types.ts';

/** A view as a table: in its own order, and fit to chart if it has a time and a number. */
export function tableLayout(view: Relation, clauses: ViewClauses): { shape: ResultShape; columns: Column[] } {
  const fields = view.columns.map(({ name, type }, index) => ({ name, type, index }));
  const times = fields.filter(({ type }) => type.kind === 'TIMESTAMP' || type.kind === 'DATE');
  const isGrouped = ({ index }: { index: number }): boolean => clauses.groups.includes(index);
  const time =
    times.find(({ name }) => name === 'window_start') ??
    times.find(({ name }) => name === 'window_end') ??
    times.find(isGrouped) ??
    times[0];
  const measures = time ? fields.filter((field) => isNumeric(field.type) && !isGrouped(field)) : [];
  const columns = fields.map((field): Column => {
    const { name, type } = field;
    return measures.includes(field)
      ? { name, type, role: 'measure', aggregate: clauses.aggregates[field.index] }
      : { name, type };
  });
  if (!time || measures.length === 0) return { shape: { kind: 'table', order: clauses.order }, columns };

  const groups = fields
    .filter((field) => !times.includes(field))
    .filter((field) => (clauses.groups.length > 0 ? isGrouped(field) : ['STRING', 'BOOLEAN'].includes(field.type.kind)))
    .map(({ index }) => index);
  const order = [...clauses.order, { column: time.index, descending: false, nullsFirst: true }];
  return { shape: { kind: 'table', order, series: { time: time.index, groups } }, columns };
}
