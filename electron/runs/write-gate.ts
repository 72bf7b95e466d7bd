import { FILES, SANDBOX } from '../../shared/connections.ts';
import { RiffleError } from '../../shared/errors.ts';
import type { TopicWriter } from '../sources/writer.ts';

const IDLE_MINUTES = 15;
const IDLE_MS = IDLE_MINUTES * 60_000;

/** Makes a run's writer, which stops the run with `revoke`. It is let go when `ended` aborts. */
export type WriterForRun = (ended: AbortSignal, revoke: (reason: RiffleError) => void) => TopicWriter;

interface Permit {
  /** Aborts, with the reason, when writes are turned off. */
  readonly off: AbortController;
  lastUse: number;
  timer?: NodeJS.Timeout;
}

interface GateOwner {
  openWriter(connectionId: string, signal: AbortSignal): Promise<TopicWriter>;
  onSwitch(connectionId: string, allowed: boolean): void;
  /** The connection may have a topic more. */
  onCreate(connectionId: string): void;
}

/** Each connection's "Allow writes". Every write of the app passes through here, and nothing here is saved. */
export class WriteGate {
  private readonly owner: GateOwner;
  private readonly permits = new Map<string, Permit>();

  constructor(owner: GateOwner) {
    this.owner = owner;
  }

  set(connectionId: string, allowed: boolean): void {
    if (connectionId === SANDBOX.id) return;
    if (!allowed) this.turnOff(connectionId, 'Writes were turned off for this connection.');
    else if (!this.permits.has(connectionId)) {
      const permit: Permit = { off: new AbortController(), lastUse: Date.now() };
      this.permits.set(connectionId, permit);
      this.extend(connectionId, permit);
      this.owner.onSwitch(connectionId, true);
    }
  }

  /** Writes were allowed for the cluster that the user had seen, and not for this one. */
  clusterChanged(connectionId: string): void {
    this.turnOff(connectionId, 'Writes went off, because this connection now leads to another cluster.');
  }

  turnAllOff(): void {
    for (const connectionId of this.permits.keys()) this.set(connectionId, false);
  }

  writerFor(connectionId: string): WriterForRun {
    return (ended, revoke) => {
      let opened: { signal: AbortSignal; writer: Promise<TopicWriter> } | undefined;
      const open = async (): Promise<TopicWriter> => {
        const off = this.permit(connectionId);
        if (!opened) {
          off?.addEventListener('abort', () => revoke(off.reason), { signal: ended });
          const signal = off ? AbortSignal.any([ended, off]) : ended;
          opened = { signal, writer: this.owner.openWriter(connectionId, signal) };
        }
        const writer = await opened.writer;
        opened.signal.throwIfAborted();
        return writer;
      };
      return {
        prepare: async (topic, create) => {
          await (await open()).prepare(topic, create);
          if (create) this.owner.onCreate(connectionId);
        },
        write: async (topic, records) => (await open()).write(topic, records),
      };
    };
  }

  /**
   * Comes before each write, and fails with WRITES_OFF unless it is allowed. Gives the signal that aborts when the switch
   * goes off, where the connection has one.
   */
  permit(connectionId: string): AbortSignal | undefined {
    // Files has no switch to offer: its writer refuses, and says why.
    if (connectionId === SANDBOX.id || connectionId === FILES.id) return undefined;
    // A timer stands still while the computer sleeps.
    if (Date.now() - (this.permits.get(connectionId)?.lastUse ?? 0) >= IDLE_MS) this.expire(connectionId);
    const permit = this.permits.get(connectionId);
    if (!permit) {
      throw new RiffleError('WRITES_OFF', 'Writes are off for this connection.', {
        hint: `Once allowed, they stay on until ${IDLE_MINUTES} minutes pass without a write.`,
      });
    }
    this.extend(connectionId, permit);
    return permit.off.signal;
  }

  private extend(connectionId: string, permit: Permit): void {
    clearTimeout(permit.timer);
    permit.lastUse = Date.now();
    permit.timer = setTimeout(() => this.expire(connectionId), IDLE_MS).unref();
  }

  private expire(connectionId: string): void {
    this.turnOff(connectionId, `Writes went off after ${IDLE_MINUTES} minutes without one.`);
  }

  private turnOff(connectionId: string, message: string): void {
    const permit = this.permits.get(connectionId);
    if (!permit) return;
    this.permits.delete(connectionId);
    clearTimeout(permit.timer);
    const hint = 'What was written stays, and running again would write it once more.';
    permit.off.abort(new RiffleError('WRITES_OFF', message, { hint }));
    this.owner.onSwitch(connectionId, false);
  }
}
