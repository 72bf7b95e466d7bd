import { randomUUID } from 'node:crypto';
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { SnapshotScope } from '../../shared/snapshots.ts';
import { fileError } from '../system/file-error.ts';
import type { Manifest } from './store/manifest.ts';
import { sweep } from './store/sweep.ts';

/** What a snapshot is of. */
export interface SnapshotKey {
  readonly connectionId: string;
  readonly topic: string;
  readonly scope: SnapshotScope;
}

export interface Registered {
  readonly id: string;
  readonly name: string;
  /** A result's snapshot has none. */
  readonly key?: SnapshotKey;
  /** Of the file that it was read from. */
  readonly stamp?: string;
  readonly incomplete?: boolean;
  readonly manifest: Manifest;
}

/** One user's hold on folders, which stay until it is released, even if their snapshots are dropped. */
export interface Lease {
  /** A private one, which goes at the release unless a snapshot in it has been kept. */
  newFolder(): Promise<string>;
  hold(snapshot: Registered): void;
  /** As the register's, but not once the folder has been let go. */
  keep(snapshot: Omit<Registered, 'id'>): void;
  /** Ends the lease for good: a process's last requests may arrive after its end. */
  release(): Promise<void>;
}

/** The snapshots that exist, and the folders that they lie in. */
export class SnapshotRegister {
  private readonly root: string;
  private readonly onChange: () => void;
  private readonly entries = new Map<string, Registered>();
  private readonly leases = new Set<Set<string>>();
  private readonly swept: Promise<unknown>;

  /** Whatever lies in `root` is left from an earlier process, and goes. */
  constructor(root: string, onChange: () => void = () => {}) {
    this.root = root;
    this.onChange = onChange;
    this.swept = remove(root);
  }

  get all(): Registered[] {
    return [...this.entries.values()];
  }

  get(id: string): Registered | undefined {
    return this.entries.get(id);
  }

  find(key: SnapshotKey): Registered | undefined {
    return this.all.find((entry) => isDeepStrictEqual(entry.key, key));
  }

  findResult(name: string): Registered | undefined {
    return this.all.find((entry) => !entry.key && entry.name.toUpperCase() === name.toUpperCase());
  }

  /** Takes the place of any snapshot of the same thing. */
  keep(snapshot: Omit<Registered, 'id'>): void {
    const earlier = snapshot.key ? this.find(snapshot.key) : this.findResult(snapshot.name);
    const entry = { ...snapshot, id: earlier?.id ?? randomUUID() };
    this.entries.set(entry.id, entry);
    if (earlier) void this.free(earlier.manifest.folder);
    this.onChange();
  }

  async drop(id: string): Promise<void> {
    const entry = this.entries.get(id);
    this.entries.delete(id);
    this.onChange();
    if (entry) await this.free(entry.manifest.folder);
  }

  /** For a connection that may now lead elsewhere, or for one of its topics that is gone. */
  async dropOf(connectionId: string, topic?: string): Promise<void> {
    const gone = this.all.filter(({ key }) => key?.connectionId === connectionId && key.topic === (topic ?? key.topic));
    await Promise.all(gone.map(({ id }) => this.drop(id)));
  }

  lease(): Lease {
    const held = new Set<string>();
    this.leases.add(held);
    let making = this.swept;
    return {
      newFolder: async () => {
        if (!this.leases.has(held)) throw new Error('The lease has been released.');
        const folder = join(this.root, randomUUID());
        held.add(folder);
        const made = making.then(() => mkdir(folder, { recursive: true, mode: 0o700 }));
        making = made.catch(() => {});
        await made.catch((error: unknown) => {
          throw fileError(`make a folder for snapshots in ${this.root}`, error);
        });
        return folder;
      },
      hold: ({ manifest }) => void held.add(manifest.folder),
      keep: (snapshot) => {
        if (this.leases.has(held)) this.keep(snapshot);
      },
      release: async () => {
        if (!this.leases.delete(held)) return;
        await making;
        await Promise.all([...held].map((folder) => this.free(folder)));
      },
    };
  }

  close(): Promise<void> {
    this.entries.clear();
    return remove(this.root);
  }

  private async free(folder: string): Promise<void> {
    if ([...this.leases].some((held) => held.has(folder))) return;
    const kept = this.all.find(({ manifest }) => manifest.folder === folder);
    // A refresh that was cut short, or had to start over, leaves files that the snapshot does not use.
    await (kept ? sweep(kept.manifest).catch(() => {}) : remove(folder));
  }
}

/** What cannot be removed now is tried again at the next start. */
function remove(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
}
