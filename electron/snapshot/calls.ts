import type { SnapshotScope } from '../../shared/snapshots.ts';
import type { Loaded } from './load.ts';
import type { Registered, SnapshotKey, SnapshotRegister } from './register.ts';

/** A snapshot's key, as a run knows it. */
export interface Subject {
  /** The name of another connection than the run's own. */
  readonly connection?: string;
  readonly topic: string;
  readonly scope: SnapshotScope;
}

/** What a run asks of the register. What it finds or makes stays on disk until it releases it. */
export interface SnapshotCalls {
  resultSnapshot(name: string): Promise<Registered | undefined>;
  findSnapshot(subject: Subject): Promise<Registered | undefined>;
  snapshotFolder(): Promise<string>;
  keepSnapshot(subject: Subject, loaded: Loaded): Promise<void>;
  releaseSnapshots(): Promise<void>;
}

/** `idOf` gives the id of the connection of that name, or without one the run's own. */
export function serveSnapshots(
  register: SnapshotRegister,
  idOf: (connection: string | undefined) => string,
): SnapshotCalls {
  const lease = register.lease();
  const keyOf = ({ connection, topic, scope }: Subject): SnapshotKey => ({
    connectionId: idOf(connection),
    topic,
    scope,
  });

  function held(snapshot: Registered | undefined): Registered | undefined {
    if (snapshot) lease.hold(snapshot);
    return snapshot;
  }

  return {
    resultSnapshot: async (name) => held(register.findResult(name)),
    findSnapshot: async (subject) => held(register.find(keyOf(subject))),
    snapshotFolder: lease.newFolder,
    keepSnapshot: async (subject, loaded) => lease.keep({ ...loaded, name: subject.topic, key: keyOf(subject) }),
    releaseSnapshots: lease.release,
  };
}
