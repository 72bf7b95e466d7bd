import { useEffect, useState } from 'react';
import type { RecordDetail, RecordField } from '../../../shared/browse.ts';
import type { Cell } from '../../../shared/cell.ts';
import type { Side } from '../../../shared/decoding.ts';
import type { Reply } from '../../../shared/ipc.ts';
import { runOf, useAnyRun } from '../runs/store.ts';
import { bytesCell, fieldId, isArray, membersOf } from '../values/fields.ts';

const SAMPLE_ROWS = 200;
/** Records too long for a row to hold are fetched whole, until they add up to this. */
const FETCHED_BYTES = 500_000;
const NONE_SEEN = { ok: true, value: [] } as const;
const MAX_DEPTH = 6;
const MAX_FIELDS = 2000;

export interface SeenField {
  readonly field: RecordField;
  readonly example: Cell;
}

type Seen = Map<string, SeenField>;

function note(seen: Seen, field: RecordField, example: Cell): void {
  const id = fieldId(field);
  if (seen.size < MAX_FIELDS && (seen.get(id)?.example ?? null) === null) seen.set(id, { field, example });
}

function noteMembers(seen: Seen, side: Side, cell: Cell, path: string[] = []): void {
  if (isArray(cell) || path.length === MAX_DEPTH) return;
  for (const [name, member] of membersOf(cell)) {
    if (seen.size === MAX_FIELDS) return;
    note(seen, { in: side, path: [...path, name] }, member);
    noteMembers(seen, side, member, [...path, name]);
  }
}

export function fieldsOfRecord({ key, value, headers }: RecordDetail): SeenField[] {
  const seen: Seen = new Map();
  noteMembers(seen, 'value', value.cell);
  noteMembers(seen, 'key', key.cell);
  for (const [name, bytes] of headers.toReversed()) note(seen, { in: 'header', name }, bytesCell(bytes));
  return [...seen.values()];
}

async function sampleFields(tabId: string): Promise<Reply<readonly SeenField[]>> {
  const run = runOf(tabId);
  if (!run?.status.rowCount) return NONE_SEEN;
  const start = Math.max(0, run.status.rowCount - SAMPLE_ROWS);
  const page = await window.riffle.call('run.rows', { runId: run.id, start, count: SAMPLE_ROWS });
  if (!page.ok) return page;
  const seen: Seen = new Map();
  let fetched = 0;
  for (const [at, { cells, origin, shortened }] of page.value.rows.entries()) {
    const fetchWhole = shortened?.length && fetched < FETCHED_BYTES;
    const whole = fetchWhole
      ? await window.riffle.call('browse.record', { runId: run.id, row: start + at })
      : undefined;
    if (whole?.ok) fetched += (whole.value.key.bytes?.length ?? 0) + (whole.value.value.bytes?.length ?? 0);
    noteMembers(seen, 'value', whole?.ok ? whole.value.value.cell : cells.at(-2));
    noteMembers(seen, 'key', whole?.ok ? whole.value.key.cell : origin?.key);
    for (const [name, value] of origin?.headers ?? []) note(seen, { in: 'header', name }, value);
  }
  const order = ['value', 'key', 'header'];
  return { ok: true, value: [...seen.values()].sort((a, b) => order.indexOf(a.field.in) - order.indexOf(b.field.in)) };
}

/** The fields of a tab's latest records, as of when the component mounts, or else its first record arrives. */
export function useSeenFields(tabId: string | undefined): Reply<readonly SeenField[]> | undefined {
  const [reply, setReply] = useState<Reply<readonly SeenField[]>>();
  const hasRows = useAnyRun(tabId ?? '', ({ status }) => status.rowCount > 0);
  useEffect(() => {
    if (tabId !== undefined && hasRows) void sampleFields(tabId).then(setReply);
  }, [tabId, hasRows]);
  return tabId === undefined || hasRows ? reply : NONE_SEEN;
}
