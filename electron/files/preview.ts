import type { Cell } from '../../shared/cell.ts';
import type { FilePreview, FileSource, PreviewColumn } from '../../shared/files.ts';
import { LIMITS } from '../../shared/limits.ts';
import { openJson, readCell } from '../serdes/json/tokens.ts';
import { Undecodable } from '../serdes/undecodable.ts';
import { scoped } from '../system/signals.ts';
import { openInput } from './bytes/open-input.ts';
import { isNumber, membersOf } from './json/members.ts';
import { OpenFile } from './open-file.ts';
import { type Pass, positionIn, quietPass, type Records } from './records.ts';

const ROWS_SHOWN = 100;
const BYTES_SHOWN = 4 * 1024 * 1024;

type Problem = FilePreview['problems'][number];
type Fields = ReadonlyMap<string, Cell>;

function fieldsOf(bytes: Buffer): Fields {
  const json = openJson(bytes);
  return new Map(membersOf(bytes) ?? [['ROWVAL', readCell(json, json.skipSpace(0), bytes.length)]]);
}

async function firstRecords(
  records: Records,
  label: string,
  signal: AbortSignal,
): Promise<{ shown: Fields[]; problems: Problem[]; isWhole: boolean }> {
  const shown: Fields[] = [];
  const problems: Problem[] = [];
  const note = ({ position, cause }: Problem): unknown =>
    problems.length < ROWS_SHOWN && problems.push({ position, cause });
  const pass: Pass = { ...quietPass(signal), broken: (_, problem) => note(problem) };
  let size = 0;
  for await (const batch of records.batches(pass)) {
    for (let index = 0; index < batch.count; index++) {
      if (shown.length === ROWS_SHOWN || size > BYTES_SHOWN) return { shown, problems, isWhole: false };
      size += batch.valueLength(index);
      try {
        shown.push(fieldsOf(batch.value(index)!));
      } catch (error) {
        if (!(error instanceof Undecodable)) throw error;
        note({ position: positionIn(label, records.unit, batch.offset(index)), cause: error.cause });
      }
    }
  }
  return { shown, problems, isWhole: true };
}

function typeOf(name: string, { types, columns }: Records, shown: readonly Fields[]): PreviewColumn['type'] {
  const known = columns?.find((column) => column.name === name)?.type ?? '';
  const temporal = /^(DATE|TIMESTAMP|TIME)[^[]*$/.exec(known)?.[1]?.toLowerCase() as PreviewColumn['type'] | undefined;
  const cells = shown.flatMap((fields) => fields.get(name) ?? []);
  const stated = types?.get(name) ?? temporal;
  if (stated) return stated;
  if (cells.every((cell) => typeof cell === 'string')) return 'text';
  if (cells.every(isNumber)) return 'number';
  return cells.every((cell) => typeof cell === 'boolean') ? 'boolean' : 'json';
}

async function describe(file: OpenFile, signal: AbortSignal): Promise<FilePreview> {
  const { content, records } = await file.understand();
  const { format, gzipped, encoding, input } = content;
  const { shown, problems, isWhole } = await firstRecords(records, input.label, signal);
  const named = [...shown.flatMap((fields) => [...fields.keys()]), ...(records.columns ?? []).map(({ name }) => name)];
  const names = [...new Set(named)].slice(0, LIMITS.columns.max);
  return {
    inferred: { format, gzipped, encoding, ...records.inferred },
    bytes: input.size,
    columns: names.map((name) => ({ name, type: typeOf(name, records, shown) })),
    rows: shown.map((fields) => names.map((name) => fields.get(name))),
    isWhole,
    ambiguities: records.ambiguities ?? [],
    problems,
  };
}

/** It may load DuckDB, so it runs in a run's process and never in main. */
export async function previewFile(settings: FileSource, signal: AbortSignal): Promise<FilePreview> {
  let file: OpenFile | undefined;
  try {
    return await scoped([signal], async (lifetime) => {
      file = new OpenFile(settings, await openInput(settings.path, lifetime), lifetime);
      return describe(file, lifetime);
    });
  } finally {
    await file?.close();
    await file?.input.close();
  }
}
