import type { BrowserWindow } from 'electron';
import type { QueryLog } from '../query-log/query-log.ts';
import type { Notify, RunManager } from '../runs/run-manager.ts';
import type { WriteGate } from '../runs/write-gate.ts';
import type { WrittenStore } from '../sandbox/written-store.ts';
import type { SnapshotRegister } from '../snapshot/register.ts';
import type { WorkspaceStore } from '../workspace/workspace-store.ts';
import type { Connections } from './connections.ts';
import type { LazyTracing } from './lazy-tracing.ts';

/** What main's handlers work with. */
export interface Services {
  readonly window: BrowserWindow;
  readonly userDataDir: string;
  readonly store: WorkspaceStore;
  readonly connections: Connections;
  readonly runs: RunManager;
  readonly writes: WriteGate;
  readonly written: WrittenStore;
  readonly snapshots: SnapshotRegister;
  readonly queryLog: QueryLog;
  readonly tracing: LazyTracing;
  readonly notify: Notify;
}
