import { cellText } from '../../../shared/cell.ts';
import type { FileSource } from '../../../shared/files.ts';
import { Undecodable } from '../../serdes/undecodable.ts';
import { chosenTypes, columnNamed } from '../chosen-columns.ts';
import { type Pass, positionIn, type Records } from '../records.ts';
import { settle } from '../values/settle.ts';
import { Tally } from '../values/tally.ts';
import { misfit } from '../values/writers.ts';
import { amended } from './amend.ts';
import { isNumber, type Member, memberNamed, membersOf, objectJson } from './members.ts';

function membersIfAny(bytes: Buffer): Member[] {
  try {
    return membersOf(bytes) ?? [];
  } catch (error) {
    if (error instanceof Undecodable) return [];
    throw error;
  }
}

/** JSON records whose fields take the types that the user chose, as a CSV's columns would. It reads them all first. */
export async function retyped(records: Records, file: FileSource, label: string, opening: Pass): Promise<Records> {
  const wanted = Object.entries(file.columnTypes ?? {}).map(([name, type]) => ({ name, tally: new Tally(type, file) }));
  if (wanted.length === 0) return records;
  const met = new Set(records.columns?.map(({ name }) => name));
  for await (const batch of records.batches(opening)) {
    for (let index = 0; index < batch.count; index++) {
      const members = membersIfAny(batch.value(index)!);
      for (const { name, tally } of wanted) {
        const [spelt, cell] = memberNamed(members, name) ?? [];
        if (spelt !== undefined) met.add(spelt);
        if (typeof cell === 'string' && cell.trim() !== '') tally.add(cell.trim(), batch.nearestOffset(index));
      }
    }
  }
  const types = chosenTypes(file, [...met], label);
  const tallied = wanted.map(({ name, tally }) => ({ name: columnNamed(name, [...met], label), tally }));
  const { columns, ambiguities } = settle(tallied, undefined, (offset) => positionIn(label, records.unit, offset));

  const changed = amended(records, label, (members) => {
    for (const { known, type, write } of columns) {
      const member = memberNamed(members, known.name);
      const cell = member?.[1] ?? null;
      if (!member || cell === null || (type === 'number' && isNumber(cell))) continue;
      const text = cell === file.nullText || (cell === '' && type !== 'text') ? 'null' : write(cellText(cell));
      if (text === undefined) throw new Undecodable(misfit(known.name, cellText(cell), type));
      member[1] = { kind: 'json', text };
    }
    return { value: Buffer.from(objectJson(members)) };
  });
  const known = new Map(
    [...(records.columns ?? []), ...columns.map((column) => column.known)].map((each) => [each.name, each]),
  );
  return { ...changed, columns: [...known.values()], types, ambiguities };
}
