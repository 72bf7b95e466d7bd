import fc from 'fast-check';
import { expect } from 'vitest';
import { RiffleError } from '../errors.ts';
import { NameIndex } from '../name-index.ts';

const WORD = /\s*(?:'[^']*'|"[^"]*"|[\w?:$][\w?$/-]*(?:\.\d+)?|=>|->|:=|[<>!=]=+|\S)/g;

/** One of the `samples`, with a few runs of its words removed, or replaced by `oddities` or by words of any sample. */
export function mutationsOf(samples: readonly string[], oddities: readonly string[]): fc.Arbitrary<string> {
  const split = samples.map((sample) => [...sample.match(WORD)]);
  const all = split.flat();
  // Uniform, where fast-check would favour the first and last few.
  const below = (count: number) => fc.noBias(fc.nat(count - 1));
  const added = fc.oneof(
    fc.tuple(below(all.length), fc.nat(5)).map(([from, count]) => all.slice(from, from + count)),
    below(oddities.length).map((index) => [` ${oddities[index]} `]),
  );
  const edit = fc.record({ at: below(10_000), removed: fc.nat(3), added, alike: below(4) });
  const kindOf = (word = '') =>
    word
      .trim()
      .replace(/^['"].*/s, '"')
      .replace(/^\d.*/, '0')
      .replace(/^[a-z_].*/i, 'a')
      .charAt(0);
  const byKind = NameIndex.of([...all, ...oddities], kindOf);
  return fc.tuple(below(split.length), fc.array(edit, { minLength: 1, maxLength: 3 })).map(([sample, edits]) =>
    edits
      .reduce((words, { at, removed, added, alike }) => {
        // Half the edits swap a word for one of its kind, which tends to get past the parser.
        const peers = alike < 2 ? byKind.like(kindOf(words[at % words.length])) : [];
        if (peers.length > 0) return words.with(at % words.length, ` ${peers[(at * 7919 + removed) % peers.length]}`);
        return words.toSpliced(at % (words.length + 1), removed, ...added);
      }, split[sample])
      .join(''),
  );
}

/** The outcome of `work`, or nothing if it refuses `text` with a clear error that points into it. */
export async function unlessClearlyRefused<Value>(text: string, work: () => Value) {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof RiffleError) || error.code === 'INTERNAL') throw error;
    const { start, end } = error.span ?? { start: 0, end: 0 };
    expect(0 <= start && start <= end && end <= text.length, `${error.message} at ${start} to ${end}`).toBe(true);
    expect(error.message).not.toMatch(/\[object |call stack|Cannot read prop/);
    return undefined;
  }
}
