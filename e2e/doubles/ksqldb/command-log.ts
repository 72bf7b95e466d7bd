import type { Behaviour } from './mishaps.ts';
import { Refusal } from './refusal.ts';

export interface Outcome {
  readonly message: string;
  readonly queryId?: string;
}

interface CommandStatus {
  readonly status: 'QUEUED' | 'EXECUTING' | 'SUCCESS' | 'ERROR';
  readonly message: string;
  readonly queryId: string | null;
}

const QUEUED: CommandStatus = { status: 'QUEUED', message: 'Statement written to command topic', queryId: null };
const EXECUTING: CommandStatus = { status: 'EXECUTING', message: 'Executing statement', queryId: null };

/** The command topic. A queued command has had its effect already, and only its status lags. */
export class CommandLog {
  /** The sequence number of the command to come. */
  next = 0;
  private readonly entries = new Map<string, { readonly last: CommandStatus; pollsLeft: number }>();

  /** Gives the fields of a `currentStatus` entity. */
  run(commandId: string, queued: Behaviour['queued'], work: () => Outcome): object {
    const failure = queued?.error;
    const { message, queryId = null } = failure === undefined ? work() : { message: failure };
    const last: CommandStatus = { status: failure === undefined ? 'SUCCESS' : 'ERROR', message, queryId };
    this.entries.set(commandId, { last, pollsLeft: queued?.polls ?? 0 });
    return { commandId, commandStatus: queued ? QUEUED : last, commandSequenceNumber: this.next++ };
  }

  poll(commandId: string): CommandStatus {
    const entry = this.entries.get(commandId);
    if (!entry) throw new Refusal(40400, 'Command not found');
    return --entry.pollsLeft > 0 ? EXECUTING : entry.last;
  }

  get statuses(): Record<string, string> {
    return Object.fromEntries(
      [...this.entries].map(([id, { last, pollsLeft }]) => [id, (pollsLeft > 0 ? QUEUED : last).status]),
    );
  }

  /** A server would first wait five seconds, but here no command is on its way. */
  requireApplied(sequenceNumber: number | null | undefined): void {
    if ((sequenceNumber ?? -1) < this.next) return;
    throw new Refusal(50301, `Timed out while waiting for command ${sequenceNumber} to execute.`);
  }
}
