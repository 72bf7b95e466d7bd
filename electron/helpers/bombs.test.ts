import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { BOMBS } from '../kafka/testing/bombs.ts';
import { batch } from '../kafka/testing/log-builder.ts';
import { expectLittleMemory, MEMORY_CAP } from '../system/testing/memory-cap.ts';
import { tempFolder } from '../system/testing/temp-folder.ts';

const moduleAt = (path) => JSON.stringify(new URL(path, import.meta.url).href);

/** For each file: whether a helper took on the batch and gave it back undone, and then what the reader says of it. */
const PROGRAM = `
  import { readFileSync } from 'node:fs';
  import { doJob } from ${moduleAt('./do-job.ts')};
  import { loadCodecs } from ${moduleAt('../kafka/records/codecs.ts')};
  import { InflationSlot } from ${moduleAt('../kafka/records/inflation-slot.ts')};
  import { viewOf } from ${moduleAt('../kafka/records/layout.ts')};
  import { Walker } from ${moduleAt('../kafka/records/walker.ts')};
  await loadCodecs(0xff);
  const [entries, slot] = [readFileSync(process.argv[1]), new InflationSlot()];
  if (slot.fill(entries, viewOf(entries), 0, 1)) await doJob({ kind: 'inflate', memory: slot.memory });
  console.log(slot.isBusy, slot.take(0));
  try {
    new Walker({ partition: 0, entries, aborted: [], from: 0n, to: 1n }).next(1);
  } catch ({ message }) {
    console.log(message);
  }`;

it.each(BOMBS)(
  'refuses a %s bomb in little memory, which a helper leaves to the reader',
  async (_, attributes, bomb) => {
    const path = join(tempFolder(), 'batch');
    writeFileSync(path, batch(0n, [{ value: '' }], { attributes, compress: bomb }));
    const { stdout, stderr } = await promisify(execFile)(
      process.execPath,
      ['--import=tsx', '--input-type=module', '--eval', PROGRAM, path],
      { env: { ...process.env, NODE_OPTIONS: MEMORY_CAP, NO_COLOR: '1', FORCE_COLOR: undefined }, timeout: 100_000 },
    );
    expect(stdout).toMatch(/^false undefined\n.*past the limit on decompressed batch size \(256 MiB\)/);
    expectLittleMemory(stderr);
  },
  120_000,
);
