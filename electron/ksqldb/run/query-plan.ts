import { RiffleError, unlessRefused } from '../../../shared/errors.ts';
import { canonicalName, type Select } from '../../../shared/ksql/ast.ts';
import { scan } from '../../../shared/ksql/lexer.ts';
import { parseStatement } from '../../../shared/ksql/parser.ts';
import type { ServerSource } from '../../../shared/ksqldb.ts';
import { isPushQuery, limitOf } from '../client/statement-text.ts';
import type { QueryContext } from './query-context.ts';
import { edited, type SentText } from './sent-text.ts';
import type { Step } from './steps.ts';
import { type TableKey, tableKeyOf } from './table-key.ts';

export interface QueryPlan {
  readonly sent: SentText;
  readonly push: boolean;
  /** A push with no LIMIT. */
  readonly endless: boolean;
  /** Absent where Riffle's parser does not know the statement. */
  readonly select?: Select;
  /** The rows are a table's updates. Without a key they are shown as they come. */
  readonly table?: { readonly key?: TableKey };
}

function parsedSelect(text: string): Select | undefined {
  const statement = unlessRefused(() => parseStatement(text));
  return statement?.kind === 'select' ? statement : undefined;
}

/** A source that cannot be described is left for the query to fail on, which gives the better message. */
async function sourceOf(
  select: Select,
  after: number | undefined,
  { server, signal }: QueryContext,
): Promise<ServerSource | undefined> {
  try {
    // The script may just have made it, on another node.
    if (after !== undefined) await server.execute('', { after }, signal);
    return await server.describe(canonicalName(select.from.name), signal);
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof RiffleError && error.code === 'UNREACHABLE') throw error;
    return undefined;
  }
}

function withItems(sent: SentText, select: Select, items: readonly string[]): SentText {
  const beforeSource = [...scan(sent.text, { start: 0, end: select.from.span.start })];
  const [lastOfItems] = beforeSource.filter(({ kind }) => kind !== 'comment').slice(-2);
  const end = lastOfItems?.span.end ?? 0;
  return edited(sent, [{ start: end, end, text: items.map((item) => `, ${item}`).join('') }]);
}

/** Works out what a query's rows are, since a push query's header says neither that they are a table's nor its key. */
export async function planQuery({ sent, verb, settings }: Step, context: QueryContext): Promise<QueryPlan> {
  const push = verb === 'PRINT' || isPushQuery(sent.text);
  const select = parsedSelect(sent.text);
  const plan = { sent, push, endless: push && !Number.isFinite(limitOf(sent.text)), select };
  // A pull query gives each row once, so its key serves only a chart.
  if (!select || (!push && context.sink.needs.updates !== 'coalesced')) return plan;

  const isGrouped = select.groupBy.length > 0;
  const source = isGrouped ? undefined : await sourceOf(select, settings.after, context);
  if (!isGrouped && source?.kind !== 'TABLE') return plan;
  const key = tableKeyOf(select, source);
  if (!push) return key?.window && key.added.length === 0 ? { ...plan, table: { key } } : plan;
  return { ...plan, sent: withItems(sent, select, key?.added ?? []), table: { key } };
}
