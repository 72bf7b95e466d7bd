import { cellText } from '../../../shared/cell.ts';
import { RiffleError, type Span } from '../../../shared/errors.ts';
import { limitError } from '../../../shared/limits.ts';
import type { Token } from '../../../shared/sql/tokens.ts';
import type { Running } from '../../duckdb/database.ts';
import type { Database } from '../../duckdb/instance.ts';
import { quoteText } from '../../duckdb/quoting.ts';
import { nesting, SqlText } from './text.ts';

/** What Riffle reads of a node of DuckDB's syntax tree. Empty lists and default values are left out. */
export interface Node {
  readonly type?: unknown;
  /** Only expressions have one. */
  readonly class?: string;
  readonly query_location?: number;
  readonly query_location_length?: number;
  readonly alias?: string;
  readonly qualified_name?: { readonly path?: readonly string[] };

  readonly cte_map?: { readonly map?: readonly { readonly key: string; readonly value: Node }[] };
  readonly cte_name?: string;
  readonly aliases?: readonly string[];
  readonly query_node?: Node;
  readonly node?: Node;
  readonly select_list?: readonly Node[];
  readonly from_table?: Node;
  readonly group_sets?: unknown;
  readonly aggregate_handling?: string;
  readonly modifiers?: readonly Node[];
  readonly left?: Node;
  readonly right?: Node;
  readonly children?: readonly Node[];

  readonly column_name_alias?: readonly string[];
  readonly ref_type?: string;
  readonly join_type?: string;
  readonly using_columns?: readonly string[];
  readonly subquery?: Node;
  readonly function?: Node;
  readonly query?: Node;
  readonly source?: Node;
  readonly groups?: readonly string[];

  readonly column_names?: readonly string[];
  readonly function_name?: string;
  readonly relation_name?: string;
  readonly expr?: Node;
  readonly exclude_list?: readonly string[];
  readonly qualified_exclude_list?: readonly { readonly table: string; readonly column: string }[];
}

export interface Tree {
  readonly root: Node;
  /** What the nodes' positions refer to. */
  readonly sql: SqlText;
}

interface Parsed {
  readonly statements?: readonly Node[];
  readonly error_type?: string;
  readonly error_message?: string;
  readonly location?: string;
}

const QUERY_STARTS = ['PIVOT', 'UNPIVOT', 'SELECT', 'FROM', 'WITH', '('];
const BEFORE_A_QUERY = ['(', ')', 'UNION', 'ALL', 'NAME', 'EXCEPT', 'INTERSECT'];
const AFTER_PIVOT_COLUMN = new Set([',', 'USING', 'GROUP', 'ORDER', 'LIMIT', 'OFFSET', 'UNION', 'EXCEPT', 'INTERSECT']);

export function childrenOf(node: Node): Node[] {
  return Object.values(node)
    .flat(2)
    .filter((child) => typeof child === 'object' && child !== null);
}

export function spanOfNode({ query_location, query_location_length }: Node, sql: SqlText): Span | undefined {
  return sql.spanAt(query_location, query_location_length);
}

/** An error's `location` is "[position,length]". */
export function spanOfLocation(location: string | undefined, sql: SqlText): Span | undefined {
  const [position, length] = location?.match(/\d+/g)?.map(Number) ?? [];
  return sql.spanAt(position, length);
}

export function notAQuery(span: Span | undefined): RiffleError {
  return new RiffleError('UNSUPPORTED', 'SQL here only reads: a SELECT, PIVOT, UNPIVOT, DESCRIBE or SUMMARIZE.', {
    hint: 'Name a topic, an event stream or a file in FROM. Nothing has to be created or loaded first.',
    span,
  });
}

function startsPivot(tokens: readonly Token[], index: number): boolean {
  return tokens[index]?.key === 'PIVOT' && (index === 0 || BEFORE_A_QUERY.includes(tokens[index - 1]?.key ?? ''));
}

/**
 * A PIVOT that finds its own columns is two statements to DuckDB, which then gives no tree. One with a list of values
 * names the same tables and columns, so each is given a list, for parsing only.
 */
function withPivotLists(tokens: readonly Token[]): Token[] {
  const levels: ('outside' | 'source' | 'column' | 'listed')[] = ['outside'];
  return tokens.map((token, index) => {
    if (nesting(token) > 0) levels.push('outside');
    if (nesting(token) < 0) levels.pop();
    const top = levels.length - 1;
    const [level, next] = [levels[top], tokens[index + 1]];
    const isColumn = level === 'column' || level === 'listed';
    if (startsPivot(tokens, index)) levels[top] = 'source';
    else if (level === 'source' ? token.key === 'ON' : isColumn && token.key === ',') levels[top] = 'column';
    else if (isColumn && AFTER_PIVOT_COLUMN.has(token.key)) levels[top] = 'outside';
    else if (isColumn && token.key === 'IN') levels[top] = 'listed';
    else if (level === 'column' && (!next || nesting(next) < 0 || AFTER_PIVOT_COLUMN.has(next.key))) {
      return { ...token, text: `${token.text} IN (0)` };
    }
    return token;
  });
}

async function serialize(database: Database, sql: SqlText, running: Running): Promise<Parsed> {
  const options = 'skip_null := true, skip_empty := true, skip_default := true';
  const rows = await database.rows(`SELECT json_serialize_sql(${quoteText(sql.text)}, ${options})::VARCHAR`, running);
  return JSON.parse(cellText(rows[0]?.[0] ?? '{}'));
}

function treeOf({ statements: [root, another] = [] }: Parsed, sql: SqlText): Tree | undefined {
  return root && !another ? { root, sql } : undefined;
}

async function parsePivot(database: Database, tokens: readonly Token[], running: Running): Promise<Tree> {
  const pivot = tokens.find((_, index) => startsPivot(tokens, index));
  if (!pivot || !QUERY_STARTS.includes(tokens[0]?.key ?? '')) throw notAQuery(tokens[0]?.span);
  const sql = new SqlText(withPivotLists(tokens));
  const tree = treeOf(await serialize(database, sql, running), sql);
  if (tree) return tree;
  throw new RiffleError('UNSUPPORTED', 'This PIVOT cannot be checked before it runs.', {
    hint: 'Put its source in a WITH clause, and list its values after IN or leave IN out.',
    span: pivot.span,
  });
}

export async function parse(database: Database, tokens: readonly Token[], running: Running): Promise<Tree> {
  const sql = new SqlText(tokens);
  const parsed = await serialize(database, sql, running);
  if (parsed.error_type !== 'parser') return treeOf(parsed, sql) ?? parsePivot(database, tokens, running);
  // DuckDB's advice is to SET its limit, which no query here can.
  if (parsed.error_message?.startsWith('Max expression depth')) throw limitError('sqlDepth', 'The query');
  const isKsql = tokens.some(({ key }) => ['EMIT', 'TUMBLING', 'HOPPING'].includes(key));
  throw new RiffleError('SYNTAX', `${parsed.error_message?.replace(/^./, (first) => first.toUpperCase())}.`, {
    hint: isKsql
      ? 'EMIT and time windows belong to ksql. Change the language, or group by time_bucket(…).'
      : 'This is DuckDB\'s SQL. A name that is a keyword or has other signs in it needs double quotes: "page-views".',
    span: spanOfLocation(parsed.location, sql),
  });
}
