import type { Expression, Select } from '../../shared/ksql/ast.ts';
import { isInferring } from '../../shared/ksql/check/definitions.ts';
import type { JoinPlan } from '../../shared/ksql/check/joins.ts';
import type { SelectPlan } from '../../shared/ksql/check/select.ts';
import { joinPresent, printDuration } from '../../shared/ksql/print/queries.ts';
import { printExpression } from '../../shared/ksql/printer.ts';
import type { PlanNode } from '../../shared/run.ts';
import { counted } from '../../shared/wording.ts';
import type { Evaluator } from './compile.ts';
import { SourceInput } from './input/source-input.ts';
import { Aggregate } from './operators/aggregate.ts';
import { streamFilter, tableFilter } from './operators/filter.ts';
import { foreignKeyJoin } from './operators/joins/foreign-key.ts';
import { type Join, JoinContext } from './operators/joins/join.ts';
import { StreamStreamJoin } from './operators/joins/stream-stream.ts';
import { streamTableJoin } from './operators/joins/stream-table.ts';
import { tableTableJoin } from './operators/joins/table-table.ts';
import { materialize } from './operators/materialize.ts';
import { Project } from './operators/project.ts';
import type { Moment, Operator, Rows } from './operators/rows.ts';
import { type Tuple, TupleLayout, TupleStore } from './operators/tuples.ts';
import type { Output } from './outputs/output.ts';
import type { Runtime } from './runtime.ts';
import type { Sample } from './sample.ts';

const JOIN_NAMES = { INNER: 'Join', LEFT: 'Left join', RIGHT: 'Right join', FULL: 'Full join' } as const;
const KEEP_LESS = 'Select fewer columns, narrow the range, or give WITHIN a short GRACE PERIOD.';

function listed(expressions: readonly Expression[]): string {
  return expressions.map((expression) => printExpression(expression)).join(', ');
}

function groupingDetail({ groupBy, window, having }: Select): string {
  const size = window && `${window.kind} ${printDuration(window.size).toLowerCase()}`;
  const keys = groupBy.length > 0 ? `by ${listed(groupBy)}` : 'of all rows';
  return joinPresent(', ', [keys, size, having && `having ${listed([having])}`]);
}

/** Where one of a query's sources gets its records. */
export interface Upstream {
  readonly sample: Sample;
  /** The last steps of the queries that make it. Empty for a topic on the connection. */
  readonly writers: readonly PlanNode[];
}

/** The operators of one SELECT, from its inputs to its output. */
export class Query {
  readonly inputs: readonly SourceInput[];
  /** The step whose rows go to the output. */
  readonly last: PlanNode;
  private readonly plan: SelectPlan;
  private readonly output: Output;
  private readonly runtime: Runtime;
  /** In the order in which rows pass them. */
  private readonly flushed: Pick<Operator<never>, 'flush'>[] = [];
  private readonly joinNodes: PlanNode[] = [];
  private readonly filterNode: PlanNode | undefined;

  constructor(plan: SelectPlan, upstream: readonly Upstream[], output: Output, runtime: Runtime) {
    const { select, grouping } = plan;
    this.plan = plan;
    this.output = output;
    this.runtime = runtime;
    this.inputs = plan.sources.map(({ definition }, index) => {
      const { sample, writers } = upstream[index]!;
      const node = runtime.addNode(
        `Read ${definition.kind.toLowerCase()}`,
        writers.length > 0 ? definition.name : definition.topic.text,
        ...writers,
      );
      return new SourceInput(plan, index, sample, runtime, node);
    });
    let node = this.inputs[0]!.node;
    for (const [index, { clause, kind }] of plan.from.joins.entries()) {
      node = runtime.addNode(
        JOIN_NAMES[clause.type],
        `${kind}, on ${listed([clause.on])}`,
        node,
        this.inputs[index + 1]!.node,
      );
      this.joinNodes.push(node);
    }
    this.filterNode = select.where && runtime.addNode('Filter', listed([select.where]), node);
    for (const input of this.inputs) input.filterNode = this.filterNode;
    const names = [...(plan.spreads.length > 0 ? ['*'] : []), ...plan.columns.map(({ name }) => name)].join(', ');
    this.last = runtime.addNode(
      grouping ? 'Aggregate' : 'Select',
      grouping ? groupingDetail(select) : names,
      this.filterNode ?? node,
    );

    const [only] = this.inputs;
    if (only && this.inputs.length === 1 && plan.from.kind === 'STREAM') only.next = this.streamTail(only.reader);
    else this.connectTuples();
  }

  /** The rows that have passed WHERE. */
  get matched(): number {
    return this.filterNode?.rowsOut ?? this.last.rowsIn;
  }

  flush(moment: Moment): void {
    for (const operator of this.flushed) operator.flush?.(moment);
    this.output.flush();
    for (const { id, unmatched, detail } of this.joinNodes) {
      this.runtime.report.setNotice(
        `join ${id}`,
        unmatched ? `${counted(unmatched, 'row')} found no match in the join (${detail}).` : undefined,
      );
    }
  }

  private lastOperator<Input>(rows: Rows<Input>): Operator<Input> {
    const { plan, output, runtime, last } = this;
    const operator = plan.grouping
      ? new Aggregate(plan, plan.grouping, rows, output, runtime, last)
      : new Project(plan, rows, output, runtime, last);
    this.flushed.push(operator as Operator<never>);
    return operator;
  }

  private where<Input>(rows: Rows<Input>): Evaluator<Input> {
    return this.runtime.compile(this.plan.where!, (expression) => rows.read(expression));
  }

  private streamTail<Input>(rows: Rows<Input>): Operator<Input> {
    const { filterNode, plan } = this;
    if (!filterNode) return this.lastOperator(rows);
    const where = this.where(rows);
    // ksqlDB's WHERE drops tombstones. Of a topic that is only being looked at, one can ask for them by key.
    const passes = isInferring(plan.sources[0]!.definition)
      ? where
      : (input: Input) => !rows.isDeleted(input) && where(input);
    return streamFilter(passes, this.lastOperator(rows), filterNode);
  }

  private tableTail(layout: TupleLayout<never>): Operator<Tuple> {
    const { filterNode, plan, runtime } = this;
    const rows = layout.rows(0);
    const last = this.lastOperator(rows);
    if (!filterNode && !plan.grouping) return last;
    const keyOf = layout.identity(
      [...plan.from.key.map(({ expression }) => expression), ...plan.from.window.slice(0, 1)],
      0,
    );
    const kept = materialize(
      keyOf,
      new TupleStore(runtime.meterFor(this.last, 'Select fewer columns, or keep fewer rows with WHERE.')),
      last,
    );
    return filterNode ? tableFilter(this.where(rows), kept, filterNode) : kept;
  }

  private connectTuples(): void {
    const { plan, inputs } = this;
    const layout = new TupleLayout(
      plan,
      inputs.map(({ reader }) => reader),
      this.runtime,
    );
    const joins = plan.from.joins.map((join, index) => this.createJoin(join, index + 1, layout as TupleLayout<never>));
    const tail =
      plan.from.kind === 'TABLE' ? this.tableTail(layout as TupleLayout<never>) : this.streamTail(layout.rows(0));
    const sideOf = (index: number, side: 'left' | 'right'): Operator<Tuple> => {
      const { join, node } = joins[index] ?? {};
      if (!join || !node) return tail;
      return {
        push(tuple) {
          node.rowsIn++;
          join.push(side, tuple);
        },
      };
    };
    for (const [index, { context }] of joins.entries()) context.next = sideOf(index + 1, 'left');
    for (const [index, input] of inputs.entries()) {
      const make = layout.maker(index, index === 0 && this.output.needs.origins);
      const next = index === 0 ? sideOf(0, 'left') : sideOf(index - 1, 'right');
      input.next = { push: (cursor) => next.push(make(cursor)) };
    }
  }

  /** `added` is the source on its right. */
  private createJoin(
    plan: JoinPlan,
    added: number,
    layout: TupleLayout<never>,
  ): { join: Join; context: JoinContext; node: PlanNode } {
    const node = this.joinNodes[added - 1]!;
    const keyOf = { left: layout.identity(plan.left, 0), right: layout.identity(plan.right, added) };
    const widths = { left: layout.width(0, added), right: layout.width(added, added + 1) };
    const context = new JoinContext(plan.clause, keyOf, widths, node, this.runtime.meterFor(node, KEEP_LESS));
    let join: Join;
    if (plan.kind === 'stream-stream') join = new StreamStreamJoin(context, plan.window, this.runtime);
    else if (plan.kind === 'foreign-key') join = foreignKeyJoin(context, layout.identity(plan.primaryKey, 0));
    else join = plan.kind === 'stream-table' ? streamTableJoin(context) : tableTableJoin(context);
    this.flushed.push(join);
    return { join, context, node };
  }
}
