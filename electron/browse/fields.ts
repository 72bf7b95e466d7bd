import type { RecordField } from '../../shared/browse.ts';
import type { Cell } from '../../shared/cell.ts';
import { bytesToCell } from '../serdes/bytes.ts';
import { OPEN_ARRAY, OPEN_OBJECT } from '../serdes/json/syntax.ts';
import { childrenOf, openJson, readCell } from '../serdes/json/tokens.ts';
import type { RecordHeader } from '../sources/record-batch.ts';

type Path = Extract<RecordField, { path: unknown }>['path'];

/** Missing where the path leads nowhere. Of two members with one name, the last counts. */
export function cellAt(whole: Cell, path: Path): Cell {
  if (path.length === 0) return whole;
  if (typeof whole !== 'object' || whole?.kind !== 'json') return undefined;
  const json = openJson(Buffer.from(whole.text));
  let found = { start: 0, end: json.end };
  for (const step of path) {
    const isIndex = typeof step === 'number';
    if (json.bytes[found.start] !== (isIndex ? OPEN_ARRAY : OPEN_OBJECT)) return undefined;
    const children = childrenOf(json, found.start);
    const child = isIndex ? children[step] : children.findLast(({ name }) => name === step);
    if (!child) return undefined;
    found = child;
  }
  return readCell(json, found.start, found.end);
}

export function headerCell(headers: readonly RecordHeader[], name: string): Cell {
  const header = headers.findLast(([each]) => each === name);
  return header && bytesToCell(header[1]);
}
