import { join } from 'node:path';
import { toErrorInfo } from '../../shared/errors.ts';
import type { SecretSlot } from '../../shared/kafka-secrets.ts';
import { TaskQueue } from '../system/task-queue.ts';
import { readSecretsFile, type SecretEntry, writeSecretsFile } from './secrets-file.ts';

/** What is used of Electron's `safeStorage`. */
export interface Keyring {
  isEncryptionAvailable(): boolean;
  /** Linux only. */
  getSelectedStorageBackend?(): string;
  encryptString(text: string): Buffer;
  decryptString(sealed: Buffer): string;
}

type Slot = Pick<SecretSlot<string>, 'name' | 'audience'>;

/** Encrypted as one, so that no edit of a file can point a secret elsewhere. */
interface Secret extends Slot {
  readonly owner: string;
  readonly value: string;
}

interface Entry extends SecretEntry {
  secret?: Secret;
}

/** Each connection's secrets. The keyring is first touched when one is needed, since that may prompt the user. */
export class SecretStore {
  private readonly path: string;
  private readonly keyring: Keyring;
  private entries: readonly Entry[] = [];
  /** Set when the file must be left as it is. */
  private fileProblem: string | undefined;
  private readonly queue = new TaskQueue();

  private constructor(path: string, keyring: Keyring) {
    this.path = path;
    this.keyring = keyring;
  }

  static async open(userDataDir: string, keyring: Keyring): Promise<SecretStore> {
    const store = new SecretStore(join(userDataDir, 'secrets.json'), keyring);
    try {
      store.entries = await readSecretsFile(store.path);
    } catch (error) {
      store.fileProblem = toErrorInfo(error).message;
    }
    return store;
  }

  /** Why new secrets would last only until Riffle quits. */
  whyMemoryOnly(): string | undefined {
    // basic_text encrypts with a key that is the same on every machine.
    const safe = this.keyring.getSelectedStorageBackend?.() !== 'basic_text' && this.keyring.isEncryptionAvailable();
    return this.fileProblem ?? (safe ? undefined : 'This system has no keyring that Riffle can use.');
  }

  /** Nothing, unless the secret was given for this very audience. */
  get(owner: string, { name, audience }: Slot): string | undefined {
    const secret = this.reveal(this.entry(owner, name));
    return secret?.audience === audience ? secret.value : undefined;
  }

  /** A secret was given, and has gone with a restart or lies in a keyring that is locked. */
  isLost(owner: string, name: string): boolean {
    const entry = this.entry(owner, name);
    return entry !== undefined && this.reveal(entry) === undefined;
  }

  /**
   * Leaves `owner` with secrets for `slots` alone: those in `given`, where empty text means none, and otherwise the
   * earlier ones whose audience is unchanged. A change that fails to save is not made.
   */
  set(owner: string, slots: readonly Slot[], given: Readonly<Record<string, string | undefined>>): Promise<void> {
    return this.change(() => {
      const own = slots.flatMap(({ name, audience }) => {
        const value = given[name];
        if (value !== undefined) return value ? [this.seal({ owner, name, audience, value })] : [];
        const earlier = this.entry(owner, name);
        return earlier && (this.reveal(earlier)?.audience ?? audience) === audience ? [earlier] : [];
      });
      return [...this.entries.filter((entry) => entry.owner !== owner), ...own];
    });
  }

  /** Leaves the owners that start with `prefix` only copies: `heirs` maps each present owner to its new one. */
  replaceAll(prefix: string, heirs: ReadonlyMap<string, string>): Promise<void> {
    return this.change(() => {
      const copies = this.entries.flatMap((entry) => {
        const owner = heirs.get(entry.owner);
        if (owner === undefined) return [];
        const secret = this.reveal(entry);
        return [secret ? this.seal({ ...secret, owner }) : { owner, name: entry.name }];
      });
      return [...this.entries.filter(({ owner }) => !owner.startsWith(prefix)), ...copies];
    });
  }

  remove(owner: string): Promise<void> {
    return this.set(owner, [], {});
  }

  private change(next: () => Entry[]): Promise<void> {
    return this.queue.run(async () => {
      const entries = next();
      const changed = entries.length !== this.entries.length || entries.some((entry) => !this.entries.includes(entry));
      if (changed && !this.fileProblem) await writeSecretsFile(this.path, entries);
      this.entries = entries;
    });
  }

  private entry(owner: string, name: string): Entry | undefined {
    return this.entries.find((entry) => entry.owner === owner && entry.name === name);
  }

  private seal(secret: Secret): Entry {
    const sealed = this.whyMemoryOnly() ? undefined : this.keyring.encryptString(JSON.stringify(secret));
    return { owner: secret.owner, name: secret.name, sealed: sealed?.toString('base64'), secret };
  }

  private reveal(entry: Entry | undefined): Secret | undefined {
    if (!entry?.sealed || entry.secret) return entry?.secret;
    try {
      const secret: Secret = JSON.parse(this.keyring.decryptString(Buffer.from(entry.sealed, 'base64')));
      if (secret.owner === entry.owner && secret.name === entry.name) entry.secret = secret;
    } catch {
      // The keyring is locked, or is another machine's. The entry stays for when it can be read.
    }
    return entry.secret;
  }
}
