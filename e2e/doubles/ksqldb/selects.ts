import { randomInt } from 'node:crypto';
import type { Select } from '../../../shared/ksql/ast.ts';
import { relationsOf } from '../../../shared/ksql/check/catalog.ts';
import type { SourceDefinition } from '../../../shared/ksql/check/definitions.ts';
import { checkSelect, type SelectPlan } from '../../../shared/ksql/check/select.ts';
import { Consumer, type Reading, readingsOf } from './consumer.ts';
import { badStatement } from './refusal.ts';
import { keyReader, type Row, RowOutput } from './rows.ts';
import type { Column } from './schemas.ts';
import type { Server } from './server.ts';
import type { Session } from './session.ts';
import { compacted } from './topics.ts';

/** A SELECT or a PRINT that has been accepted. */
export interface Answer {
  readonly id: string;
  readonly text: string;
  readonly kind: 'push' | 'stream pull' | 'table pull' | 'print';
  readonly columns: readonly Column[];
  readonly limit: number | undefined;
  /** The next rows, which may be none, or `undefined` once it has read all that there is so far. */
  poll(): readonly Row[] | undefined;
}

/** As many as a server's queue holds. */
export const BATCH_ROWS = 500;

export function transientId(source: string): string {
  return `transient_${source}_${randomInt(2 ** 47)}`;
}

function refuseAsPull({ metastore }: Server, select: Select): void {
  const clauses = {
    JOIN: select.joins[0],
    WINDOW: select.window,
    'GROUP BY': select.groupBy[0],
    'PARTITION BY': select.partitionBy[0],
    HAVING: select.having,
  };
  const [clause] = Object.entries(clauses).find(([, part]) => part) ?? [];
  if (clause) throw badStatement(`Pull queries don't support ${clause} clauses. Add EMIT CHANGES for a push query.`);
  const declaration = metastore.catalog.declarationOf(select.from.name);
  if (declaration?.kind === 'createSource' && declaration.what === 'TABLE' && !declaration.readOnly) {
    const { name } = metastore.source(select.from.name);
    throw badStatement(
      `The \`${name}\` table isn't queryable. Derive one with CREATE TABLE … AS SELECT, or add EMIT CHANGES.`,
    );
  }
}

export function planOf(server: Server, select: Select): SelectPlan {
  for (const name of relationsOf(select)) server.metastore.source(name);
  if (!select.emit) refuseAsPull(server, select);
  const plan = checkSelect(select, server.metastore.catalog);
  if (plan.columns.some(({ expression }) => expression.type.kind === 'NULL'))
    throw badStatement("Can't infer a type of null. Cast it, as in CAST(NULL AS STRING).");
  return plan;
}

/** Only a table pull marks its keys and headers. */
function markedColumns(plan: SelectPlan, { values }: SourceDefinition): Column[] {
  return plan.columns.map(({ name, expression }) => ({
    name,
    type: expression.type,
    isKey: keyReader(plan, expression) !== undefined,
    header: values.find((value) => expression.kind === 'field' && value.name === expression.name)?.header,
  }));
}

function pollerOf(plan: SelectPlan, readings: readonly Reading[], keepsTombstones: boolean): Answer['poll'] {
  const output = new RowOutput(plan, keepsTombstones);
  const consumer = new Consumer(plan, readings, () => output);
  let repeatsLeft = Math.max(...readings.map(({ topic }) => topic.repeats));
  if (repeatsLeft === 1 || consumer.poll() === 0) repeatsLeft = 0;
  const repeated = output.take();
  return () => (repeatsLeft-- > 0 ? repeated : consumer.poll(BATCH_ROWS) > 0 ? output.take() : undefined);
}

export function answerSelect(server: Server, select: Select, text: string, session: Session): Answer {
  const plan = planOf(server, select);
  const source = server.metastore.source(select.from.name);
  const topic = server.topics.get(source.topic.text);
  const { limit } = select;
  if (!select.emit && source.kind === 'TABLE') {
    const poll = pollerOf(plan, [{ topic: compacted(topic), position: 0 }], false);
    return { id: `query_${Date.now()}`, text, kind: 'table pull', columns: markedColumns(plan, source), limit, poll };
  }
  const readings = select.emit
    ? readingsOf(plan, server.topics, session.offsetReset)
    : [{ topic, position: 0, end: topic.records.length }];
  return {
    id: transientId(source.name),
    text,
    kind: select.emit ? 'push' : 'stream pull',
    columns: plan.columns.map(({ name, expression }) => ({ name, type: expression.type })),
    limit,
    poll: pollerOf(plan, readings, plan.kind === 'TABLE'),
  };
}
