import type { Cell } from '../../../shared/cell.ts';
import type { RecordOrigin } from '../../../shared/result.ts';
import type { Token } from '../../../shared/sql/tokens.ts';
import { bytesToCell } from '../../serdes/bytes.ts';
import type { References, TableUse } from './references.ts';
import { fromBefore, SqlText } from './text.ts';
import type { Tree } from './tree.ts';

/** What a view adds, so that the inspector and "Show history" know the record behind a row. */
export const ORIGIN_COLUMNS = Object.entries({
  riffle_partition: 'ROWPARTITION',
  riffle_offset: 'ROWOFFSET::VARCHAR',
  riffle_time: 'epoch_ms(TRY_CAST(ROWTIME AS TIMESTAMP))',
  riffle_key: 'ROWKEY',
  riffle_headers: 'list_transform(ROWHEADERS, lambda header: [header.key, hex(header.value)])',
  riffle_deletes: 'RIFFLE_TOMBSTONE',
}).map(([name, value]) => ({ name, value }));

/** The one table of a query whose every row comes from one record, unless it turns out to have an aggregate. */
export function plainTable(
  { root: { node }, sql }: Tree,
  { tables, scopes, columns }: References,
): TableUse | undefined {
  const isPlain =
    sql.tokens[0]?.key === 'SELECT' &&
    tables.length === 1 &&
    node?.from_table?.type === 'BASE_TABLE' &&
    node.aggregate_handling === 'STANDARD_HANDLING' &&
    !node.group_sets &&
    !node.modifiers?.some(({ type }) => type === 'DISTINCT_MODIFIER') &&
    !columns.some(({ row }) => row) &&
    scopes.every(({ sweeps }) => sweeps.every((sweep) => sweep.class === 'STAR' && !sweep.expr));
  return isPlain ? tables[0] : undefined;
}

/** The query with the origin's columns at the end of its select list. */
export function selectingOrigins(tokens: readonly Token[], table: TableUse): SqlText {
  const from = fromBefore(tokens, table.first);
  const list = `${tokens[from - 1]?.key === ',' ? '' : ','} ${ORIGIN_COLUMNS.map(({ name }) => name).join(', ')}`;
  return new SqlText(tokens.map((token, at) => (at === from ? { ...token, text: `${list} ${token.text}` } : token)));
}

export function originOf([partition, offset, timestamp, key, headers, tombstone]: readonly Cell[]): RecordOrigin {
  const pairs: [string, string | null][] = JSON.parse((headers as { text: string }).text);
  return {
    partition: partition as number,
    offset: offset as string,
    timestamp: timestamp as number | null,
    key,
    headers: pairs.map(([name, hex]) => [name, bytesToCell(hex === null ? null : Buffer.from(hex, 'hex'))]),
    tombstone: tombstone === true,
  };
}
