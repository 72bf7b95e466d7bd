import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { LogSpool } from './log-spool.ts';
import { ROW_CODEC } from './row-codec.ts';
import { anyCell, anyOrigin } from './testing/arbitraries.ts';
import { lowerLimit } from './testing/limits.ts';

function spoolIn(folder) {
  const spool = new LogSpool(ROW_CODEC, folder);
  onTestFinished(() => spool.close());
  return spool;
}

const numbered = (from, count) => Array.from({ length: count }, (_, i) => ({ cells: [from + i, 'x'.repeat(1000)] }));

it('gives back every span exactly as it was appended', () => {
  const row = fc.record(
    { cells: fc.array(anyCell, { maxLength: 5 }), origin: anyOrigin },
    { requiredKeys: ['cells'], noNullPrototype: true },
  );
  const largeRow = fc.nat(400_000).map((length) => ({ cells: ['é'.repeat(length)] }));
  const batches = fc.array(fc.array(fc.oneof(row, row, largeRow)));
  const folder = tempFolder();
  fc.assert(
    fc.property(batches, fc.nat(30), fc.nat(30), (appended, start, count) => {
      const spool = spoolIn(folder);
      const model = [];
      for (const rows of appended) {
        spool.append(rows);
        model.push(...rows);
        expect(spool.rows(start, count)).toStrictEqual(model.slice(start, start + count));
      }
      expect(spool.rowCount).toBe(model.length);
      expect(spool.rows(0, model.length)).toStrictEqual(model);
    }),
    { seed: 3, numRuns: 40 },
  );
});

it('reads a span in batches while more rows arrive', () => {
  const spool = spoolIn(tempFolder());
  spool.append(numbered(0, 1000));
  const read = [];
  for (const rows of spool.batches(0, 1000)) {
    read.push(...rows);
    spool.append(numbered(spool.rowCount, 300));
  }
  expect(read).toEqual(numbered(0, 1000));
});

it('has no file that a killed process could leave behind', () => {
  const folder = tempFolder();
  spoolIn(folder).append(numbered(0, 1000));
  expect(readdirSync(folder)).toEqual([]);
});

it('holds the source back while the disk refuses, and loses nothing', async () => {
  const folder = join(tempFolder(), 'later');
  const spool = spoolIn(folder);
  spool.append(numbered(0, 2000));
  expect(spool.obstacle?.message).toBe(`Could not keep more rows in ${folder}: no such file or directory.`);
  expect(spool.rows(0, 2000)).toEqual(numbered(0, 2000));

  const ready = spool.ready(new AbortController().signal);
  mkdirSync(folder);
  await ready;
  expect(spool.obstacle).toBeUndefined();
  expect(spool.rows(0, 2000)).toEqual(numbered(0, 2000));
});

it('holds the source back at the limit until it is stopped', async () => {
  lowerLimit('spoolSize', 1024 * 1024);
  const spool = spoolIn(tempFolder());
  spool.append(numbered(0, 2000));
  expect(spool.obstacle?.message).toBe('The result is past the limit on spool size (1 MiB).');
  await expect(spool.ready(AbortSignal.timeout(5))).rejects.toThrow(/aborted/);
  expect(spool.rows(1999, 5)).toEqual(numbered(1999, 1));
});
