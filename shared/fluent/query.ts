import type { Span } from '../errors.ts';
import type { Expression, Identifier, Join, Select, SelectItem } from '../ksql/ast.ts';
import { invalid } from '../ksql/check/definitions.ts';
import { applyArrow, type Functions } from './functions.ts';
import { aliasesFor, isJoin, joinedQuery, readJoin } from './joins.ts';
import { isPath, itemsOf, keysOf, partsOf } from './projection.ts';
import { condition, logical } from './scalars.ts';
import type { Sources } from './sources.ts';
import { type Budget, within } from './trees.ts';
import { argumentsOf, type Call, expectCount, expectKind, type Query, type Row, type Value } from './values.ts';
import { fluentName } from './vocabulary.ts';

export interface Context {
  readonly functions: Functions;
  readonly sources: Sources;
  readonly budget: Budget;
}

const TAKE_LAST = 'Put take last: it counts the rows of the result.';
const IN_TWO = "Make the first part a stream or table, with createStream('name').as(…) or createTable, and read that.";

/**
 * Makes one SELECT of a chain. Each step's function is given what the step before made, so a name from an earlier
 * `select` stands for its expression. An order that no SELECT can keep is refused.
 */
class Lowering {
  private readonly context: Context;
  private readonly query: Query;
  private readonly aliases: Identifier[];
  private readonly joins: Join[] = [];
  private readonly where: Expression[] = [];
  private readonly having: Expression[] = [];
  private readonly seen = new Set<string>();
  /** What the next step's function is given: one value, or after a join one for each source. */
  private rows: readonly Value[];
  private clauses: Pick<Select, 'from' | 'window' | 'groupBy' | 'partitionBy' | 'emit' | 'limit'>;

  constructor(query: Query, context: Context) {
    this.context = context;
    this.query = query;
    this.aliases = aliasesFor([query, ...query.steps.filter(isJoin).map(joinedQuery)]);
    const { row, relation } = this.open(query);
    this.rows = [row];
    this.clauses = { from: relation, groupBy: [], partitionBy: [], emit: query.pull ? undefined : 'changes' };
  }

  select(): Select {
    const { steps, span } = this.query;
    for (const step of steps) this.add(step);
    const [first, second] = this.rows as [Value, ...Value[]];
    if (first.kind === 'group')
      throw invalid('Groups need a select.', first.span, 'Add .select(g => ({ key: g.key, count: g.count() })).');
    const { window, emit } = this.clauses;
    if (window && !this.seen.has('groupBy'))
      throw invalid('A window needs groups.', window.span, 'Add .groupBy(t => t.key), or .groupBy() for all the rows.');
    if (emit === 'final' && !window) throw invalid('emitFinal is for groups in windows.', span, 'Add .windowedBy(…).');
    const isWhole =
      second && this.rows.every(({ kind }) => kind === 'row') && this.rows.length === this.joins.length + 1;
    const all = (conditions: Expression[]): Expression | undefined => {
      const [head] = conditions;
      return (
        head &&
        logical('AND', conditions, {
          start: head.span.start,
          end: Math.max(head.span.end, conditions.at(-1)?.span.end ?? 0),
        })
      );
    };
    const items: SelectItem[] = isWhole ? [{ kind: 'all', span }] : this.rows.flatMap(itemsOf);
    return {
      kind: 'select',
      items,
      joins: this.joins,
      where: all(this.where),
      having: all(this.having),
      ...this.clauses,
      span,
    };
  }

  private open({ source, entity, span }: Query): { row: Row; relation: Select['from'] } {
    const { name, columns } = this.context.sources.resolve(source);
    const alias = this.aliases.shift();
    return {
      row: { kind: 'row', alias, columns, entity, span },
      relation: { kind: 'source', name, alias, span: name.span },
    };
  }

  private refuseAfter({ name, nameSpan }: Call, earlier: readonly string[], hint = IN_TWO): void {
    const found = earlier.find((step) => this.seen.has(step));
    if (found) throw invalid(`One ksql query cannot have ${name} after ${found}.`, nameSpan, hint);
  }

  private apply(step: Call): Value {
    this.refuseRepeating(step.name, step.nameSpan);
    const arrow = expectKind(argumentsOf(step, 1, Infinity)[0], 'arrow');
    argumentsOf(step, 1);
    return applyArrow(arrow, this.rows);
  }

  /** To write such a call out again, or to drop it, would change the rows. */
  private refuseRepeating(name: string, span: Span): void {
    const found = this.rows
      .flatMap(partsOf)
      .map((part) => this.context.functions.unrepeatable(part))
      .find(Boolean);
    if (found)
      throw invalid(
        `One ksql query cannot have ${name} after a select with ${fluentName(found.name.text)}().`,
        span,
        IN_TWO,
      );
  }

  private add(step: Call): void {
    const { name } = step;
    if (!['take', 'select', 'emitFinal'].includes(name)) this.refuseAfter(step, ['take'], TAKE_LAST);
    if (name === 'where' || name === 'having') this.addCondition(step);
    else if (name === 'select') this.addSelect(step);
    else if (name === 'groupBy') this.addGroups(step);
    else if (name === 'windowedBy') this.addWindow(step);
    else if (name === 'partitionBy') this.addPartitioning(step);
    else if (name === 'take')
      this.set({ limit: Math.min(expectCount(argumentsOf(step, 1)[0]), this.clauses.limit ?? Infinity) });
    else if (name === 'emitFinal') this.addFinal(step);
    else this.addJoin(step);
    this.seen.add(name);
  }

  private set(clauses: Partial<Lowering['clauses']>): void {
    this.clauses = { ...this.clauses, ...clauses };
  }

  private addCondition(step: Call): void {
    const isGrouped = this.seen.has('groupBy');
    if (step.name === 'having' && !isGrouped)
      throw invalid('having tests groups.', step.nameSpan, 'Put it after groupBy, or use where.');
    (isGrouped ? this.having : this.where).push(condition(this.apply(step)).expression);
  }

  private addSelect(step: Call): void {
    const result = this.apply(step);
    const { functions } = this.context;
    const multiplies = (part: Expression): boolean =>
      functions.find(functions.unrepeatable(part)?.name.text ?? '')?.kind === 'table';
    if (partsOf(result).some(multiplies)) this.refuseAfter(step, ['take'], TAKE_LAST);
    this.rows = [result];
  }

  private addGroups(step: Call): void {
    this.refuseAfter(step, ['groupBy', 'partitionBy']);
    this.refuseRepeating(step.name, step.nameSpan);
    const key = step.args.length > 0 ? this.apply(step) : undefined;
    this.set({ groupBy: key ? keysOf(key) : [] });
    this.rows = [{ kind: 'group', key, rows: this.rows, span: step.nameSpan }];
  }

  private addWindow(step: Call): void {
    this.refuseAfter(step, ['windowedBy']);
    if (this.having.length > 0 || (this.seen.has('groupBy') && this.rows[0]?.kind !== 'group')) {
      throw invalid(
        'These groups have already been aggregated.',
        step.nameSpan,
        'Put windowedBy just before or after groupBy.',
      );
    }
    this.set({ window: expectKind(argumentsOf(step, 1)[0], 'window').window });
  }

  private addPartitioning(step: Call): void {
    this.refuseAfter(step, ['groupBy', 'partitionBy'], 'Rows have one key, and groups are keyed by their groupBy.');
    this.set({ partitionBy: keysOf(this.apply(step)) });
  }

  private addFinal(step: Call): void {
    argumentsOf(step, 0);
    if (this.query.pull)
      throw invalid('A pull query emits nothing later.', step.nameSpan, 'Start with from instead of pull.');
    this.refuseAfter(step, ['take'], TAKE_LAST);
    this.set({ emit: 'final' });
  }

  private addJoin(step: Call): void {
    this.refuseAfter(step, ['groupBy', 'windowedBy', 'partitionBy']);
    if (step.name === 'fullJoin' || step.name === 'rightJoin') {
      // WHERE and SELECT follow the join, where they would also meet the right side's rows that have no match.
      this.refuseAfter(step, ['where']);
      const computed = this.rows.flatMap(partsOf).find((part) => !isPath(part));
      const hint = 'Compute it after the join.';
      if (computed) throw invalid(`One ksql query cannot compute this before a ${step.name}.`, computed.span, hint);
    }
    this.refuseRepeating(step.name, step.nameSpan);
    const { row, relation } = this.open(joinedQuery(step));
    const { join, rows } = readJoin(step, this.rows, row, relation);
    this.joins.push(join);
    this.rows = rows;
  }
}

export function selectOf(query: Query, context: Context): Select {
  const select = new Lowering(query, context).select();
  const { items, joins, where, having, groupBy, partitionBy } = select;
  const selected = items.flatMap((item) =>
    item.kind === 'all' ? [] : item.kind === 'single' ? item.expression : item.base,
  );
  for (const root of [...selected, ...joins.map(({ on }) => on), where, having, ...groupBy, ...partitionBy]) {
    if (root) Array.from(within(root, context.budget));
  }
  return select;
}
