import { canonicalName, type Expression, type Select, type SelectItem } from '../../shared/ksql/ast.ts';
import { SYSTEM_COLUMNS } from '../../shared/ksql/check/declare.ts';
import type { RowKey } from '../../shared/ksql/check/joins.ts';
import { type OutputColumn, unusedName } from '../../shared/ksql/check/projection.ts';
import { checkSelect, type SelectPlan, type SourcePlan } from '../../shared/ksql/check/select.ts';
import type { Field, Typed } from '../../shared/ksql/check/typed.ts';
import { build, NOWHERE } from '../../shared/ksql/nodes.ts';
import { printExpression } from '../../shared/ksql/printer.ts';
import type { Adapting } from './adapting.ts';
import { findNamed } from './names.ts';

function single(expression: Expression, alias?: string): SelectItem {
  const isImplied = expression.kind === 'column' && !expression.source && canonicalName(expression.name) === alias;
  return { kind: 'single', expression, alias: alias && !isImplied ? build.exactName(alias) : undefined, span: NOWHERE };
}

function referenceTo(expression: Typed, name: string, { sources }: SelectPlan): Expression {
  if (expression.kind !== 'field') return { kind: 'column', name: build.exactName(name), span: NOWHERE };
  const relation = sources.length > 1 ? sources[expression.source]?.relation : undefined;
  const source = relation?.alias ?? relation?.name;
  return { kind: 'column', source, name: build.exactName(expression.name), span: NOWHERE };
}

function holdsKey({ expression, columns }: RowKey, { id }: Typed): boolean {
  return (columns.length > 0 ? columns : [expression]).some((each) => each.id === id);
}

/** Makes a SELECT list give on a server the columns that it gives here, and those that the server must have too. */
class ProjectionAdapter {
  select: Select;
  private readonly local: SelectPlan;
  private readonly persistent: boolean;
  private readonly context: Adapting;

  constructor(select: Select, local: SelectPlan, persistent: boolean, context: Adapting) {
    this.select = select;
    this.local = local;
    this.persistent = persistent;
    this.context = context;
  }

  /** A server's `*` also gives the key, and whatever else its stream has. */
  expandStars(): void {
    this.setItems(
      this.select.items.flatMap((item) => {
        if (item.kind !== 'all' || this.local.grouping) return item;
        const plan = this.check([item]);
        const shown = plan.columns.filter(({ expression }) => expression.kind !== 'field' || this.isShown(expression));
        if (shown.length === plan.columns.length || shown.length === 0) return item;
        return shown.map(({ name, expression }) => single(referenceTo(expression, name, plan), name));
      }),
    );
  }

  /** A server names the columns of joins by other rules, and keeps some names from the columns of a topic. */
  rename(): void {
    const { columns, key: keys } = this.check();
    const isAligned = this.local.select.items.every(({ kind }) => kind === 'single');
    const taken = new Set(columns.map(({ name }) => name));
    let at = 0;
    this.setItems(
      this.select.items.map((item) => {
        const index = at;
        at += item.kind === 'single' ? 1 : this.check([item]).columns.length;
        if (item.kind !== 'single') return item;
        const { name, expression } = columns[index] as OutputColumn;
        const own = (isAligned && this.local.columns[index]?.name) || name;
        const wanted = own.toUpperCase() === name.toUpperCase() ? name : own.toUpperCase();
        const isKey = keys.some((key) => holdsKey(key, expression));
        const isCopy = isKey && columns.slice(0, index).some((each) => each.expression.id === expression.id);
        if (this.persistent && isCopy) return single(build.call('AS_VALUE', item.expression), wanted);
        if (!this.persistent || !SYSTEM_COLUMNS.includes(wanted))
          return wanted === name ? item : single(item.expression, wanted);
        const alias = unusedName(wanted.replace(/^(ROW|WINDOW)/, '$1_'), taken);
        this.context.notes.add('changed', `${wanted} is named ${alias}, as a topic's column cannot have that name.`);
        return single(item.expression, alias);
      }),
    );
  }

  addKeys(): void {
    const plan = this.check();
    const taken = new Set(plan.columns.map(({ name }) => name));
    const { groupBy, partitionBy } = this.select;
    const added = plan.key.flatMap((key, index): SelectItem[] => {
      if (plan.columns.some(({ expression }) => holdsKey(key, expression))) return [];
      const written =
        [...groupBy, ...partitionBy][index] ?? referenceTo(key.columns[0] ?? key.expression, key.name, plan);
      const name = unusedName(
        written.kind === 'column' || written.kind === 'field' ? canonicalName(written.name) : 'ROWKEY',
        taken,
      );
      taken.add(name);
      return [single(written, name)];
    });
    if (added.length === 0) return;
    const list = added.flatMap((item) => (item.kind === 'single' ? printExpression(item.expression) : [])).join(', ');
    this.context.notes.add('changed', `The key (${list}) is selected too, as a topic's records need it.`);
    this.setItems([...this.select.items, ...added]);
  }

  addValue(): void {
    const plan = this.check();
    const [first] = this.select.items;
    const hasValue = plan.columns.length > plan.key.length;
    if (hasValue || first?.kind !== 'single') return;
    const name = `${plan.columns[0]?.name}_VALUE`;
    this.context.notes.add('changed', `${name} copies the key, as a server writes no record without a value.`);
    this.setItems([...this.select.items, single(build.call('AS_VALUE', first.expression), name)]);
  }

  private isShown({ source, name, place }: Field): boolean {
    const { keys, values, open } = (this.local.sources[source] as SourcePlan).definition;
    if (place.in === 'key') return this.persistent || keys.some(({ hidden }) => !hidden);
    if (place.in === 'record') return name.startsWith('WINDOW');
    if (open && name === 'ROWVAL') return true;
    return findNamed(values, name) !== undefined || open?.spelling({ text: name, exact: false }) !== undefined;
  }

  private check(items = this.select.items): SelectPlan {
    return checkSelect({ ...this.select, items }, this.context.remote, { persistent: this.persistent });
  }

  private setItems(items: readonly SelectItem[]): void {
    this.select = { ...this.select, items };
  }
}

/** Throws what a server would refuse. */
export function adaptProjection(select: Select, local: SelectPlan, persistent: boolean, context: Adapting): Select {
  const adapter = new ProjectionAdapter(select, local, persistent, context);
  adapter.expandStars();
  adapter.rename();
  if (persistent) {
    adapter.addKeys();
    adapter.addValue();
  }
  return adapter.select;
}
