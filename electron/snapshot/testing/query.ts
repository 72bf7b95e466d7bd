import { join } from 'node:path';
import { query } from '../../engine/testing/query.ts';
import { tempFolder } from '../../system/testing/temp-folder.ts';
import { serveSnapshots } from '../calls.ts';
import { SnapshotRegister } from '../register.ts';
import { runOnSnapshots } from '../run.ts';

type Arguments = Parameters<typeof query>;

export function testRegister() {
  return new SnapshotRegister(join(tempFolder(), 'snapshots'));
}

/** As `query`, in SQL or Datalog. Snapshots are kept as in the app, unless `keep` is false. */
export function snapshotQuery(
  language: 'sql' | 'datalog',
  text: string,
  records: Arguments[1],
  {
    register = testRegister(),
    keep = true,
    ...options
  }: Arguments[2] & { register?: SnapshotRegister; keep?: boolean } = {},
) {
  const calls = serveSnapshots(register, (connection = 'own') => connection);
  return query(text, records, {
    ...options,
    request: { ...options.request, language },
    run: (request, context) => runOnSnapshots(request, { ...context, register: calls, keep }),
  });
}
