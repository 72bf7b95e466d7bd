import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileError } from '../system/file-error.ts';
import { temporaryFolder } from '../system/temporary-folder.ts';
import { type SnapshotCalls, serveSnapshots } from './calls.ts';
import { SnapshotRegister } from './register.ts';

/** A register in the temporary folder, for snapshots that last as long as one command. */
export function passingSnapshots(): SnapshotCalls {
  try {
    const register = new SnapshotRegister(join(temporaryFolder().path, 'snapshots'));
    return serveSnapshots(register, (connection = '') => connection);
  } catch (error) {
    throw fileError(`make a folder for snapshots in ${tmpdir()}`, error);
  }
}
