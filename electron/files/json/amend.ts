import { cellText } from '../../../shared/cell.ts';
import { Undecodable } from '../../serdes/undecodable.ts';
import { ABSENT, RecordBatch } from '../../sources/record-batch.ts';
import { positionIn, type Records } from '../records.ts';
import { type Member, memberNamed, membersOf } from './members.ts';

interface Amendment {
  readonly key?: Buffer;
  readonly value?: Buffer;
}

/** The same records, with what `amend` makes of each object. If it throws `Undecodable`, the record is broken. */
export function amended(records: Records, label: string, amend: (members: Member[]) => Amendment): Records {
  return {
    ...records,
    async *batches(pass) {
      for await (const original of records.batches(pass)) {
        const kept: (Amendment & { readonly offset: number; readonly value: Buffer })[] = [];
        for (let index = 0; index < original.count; index++) {
          const offset = original.nearestOffset(index);
          const bytes = original.value(index)!;
          try {
            const members = membersOf(bytes);
            kept.push({ offset, value: bytes, ...(members && amend(members)) });
          } catch (error) {
            if (!(error instanceof Undecodable)) throw error;
            pass.broken(offset, { position: positionIn(label, records.unit, offset), cause: error.cause, bytes });
          }
        }
        const parts = kept.flatMap(({ key, value }) => (key ? [key, value] : [value]));
        const batch = new RecordBatch(0, Buffer.concat(parts), 0n, kept.length);
        let keyStart = 0;
        for (const { offset, key, value } of kept) {
          const valueStart = keyStart + (key?.length ?? 0);
          batch.add(offset, ABSENT, keyStart, key?.length ?? ABSENT, valueStart, value.length);
          keyStart = valueStart + value.length;
        }
        batch.atEnd = original.atEnd;
        yield batch;
      }
    },
  };
}

/** Text is a key as it stands, as on a topic. */
export function keyed(records: Records, label: string, column: string): Records {
  return amended(records, label, (members) => {
    const key = memberNamed(members, column)?.[1] ?? null;
    return key === null ? {} : { key: Buffer.from(cellText(key)) };
  });
}
