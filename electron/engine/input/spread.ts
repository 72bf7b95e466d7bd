import type { Cell } from '../../../shared/cell.ts';
import type { SourceDefinition } from '../../../shared/ksql/check/definitions.ts';
import { FieldTree } from '../../serdes/json/fields.ts';
import { JsonScanner } from '../../serdes/json/scanner.ts';
import { readCell } from '../../serdes/json/tokens.ts';
import { blankRow, type SpreadReader } from '../operators/rows.ts';
import type { Cursor } from './cursor.ts';

const DECLARED = -1;

function rescanner(): (cursor: Cursor) => JsonScanner {
  const scanner = new JsonScanner(new FieldTree(true));
  return ({ batch, index, isTombstone }) => {
    const start = batch.valueStart(index);
    if (isTombstone) scanner.clear();
    else scanner.scan(batch.bytes, start, start + batch.valueLength(index));
    return scanner;
  };
}

/** The top-level fields of records, beyond the columns that their source declares. The sample's come first. */
export function spreadReader({ open, values }: SourceDefinition, { readsAll }: FieldTree): SpreadReader<Cursor> {
  const rescan = readsAll ? undefined : rescanner();
  const names: string[] = [];
  const byName = new Map(values.map(({ name }) => [name, DECLARED]));
  const bySlot: number[] = [];
  const placeOf = (name: string): number => {
    if (!byName.has(name)) byName.set(name, names.push(name) - 1);
    return byName.get(name)!;
  };
  for (const name of open?.members.keys() ?? []) placeOf(name);
  return {
    names,
    cells(cursor) {
      const scanner = rescan?.(cursor) ?? cursor.scanner;
      const cells = blankRow<Cell>(names.length);
      for (let index = 0; index < scanner.memberCount; index++) {
        const { slot, name } = scanner.members[index]!;
        bySlot[slot] ??= placeOf(name);
        if (bySlot[slot] !== DECLARED)
          cells[bySlot[slot]] = readCell(scanner.json, scanner.start(slot), scanner.end(slot));
      }
      return cells;
    },
  };
}
