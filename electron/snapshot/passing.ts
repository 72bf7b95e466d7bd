import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type SnapshotCalls, serveSnapshots } from './calls.ts';
import { SnapshotRegister } from './register.ts';

/** A register in the temporary folder, for snapshots that last as long as one command. */
export function passingSnapshots(): SnapshotCalls {
  const root = join(tmpdir(), `riffle-snapshots-${randomUUID()}`);
  // A closed pipe ends the command in mid-query.
  process.once('exit', () => rmSync(root, { recursive: true, force: true }));
  return serveSnapshots(new SnapshotRegister(root), (connection = '') => connection);
}
