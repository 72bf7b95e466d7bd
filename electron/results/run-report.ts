import type { SelectPlan } from '../../shared/ksql/check/select.ts';
import type { ReadRange } from '../../shared/range.ts';
import {
  noCounts,
  type PlanNode,
  type RecordProblem,
  type RunCounts,
  type RunPhase,
  type SavedDeclaration,
  type ServerStatus,
} from '../../shared/run.ts';
import type { UsedSnapshot } from '../../shared/snapshots.ts';

export const PROBLEMS_KEPT = 1000;

export interface OffsetsRead {
  readonly partition: number;
  readonly first: bigint;
  readonly last: bigint;
}

/** A query that Riffle's engine runs, for finding the records behind its rows. */
interface Reading {
  readonly plan: SelectPlan;
  readonly range: ReadRange;
  /** So far, of its first source. `undefined` where a query makes that source. */
  offsets(): readonly OffsetsRead[] | undefined;
}

/** How a run is going. Its producer writes here; whoever shows it looks when `onChange` is called. */
export class RunReport {
  readonly counts: RunCounts = noCounts();
  /** The first few of those that `counts` counts. */
  readonly problems: RecordProblem[] = [];
  /** The producer sets the active phases, and the run's owner the final one. */
  phase: RunPhase = { kind: 'starting' };
  /** When a live read last had nothing left to read, by `performance.now()`. Unset while it keeps up. */
  behindSince: number | undefined;
  /** The query's steps, whose counts change in place. */
  plan: readonly Readonly<PlanNode>[] = [];
  /** Set once the script has changed them: all the declarations now in force. */
  declarations: readonly SavedDeclaration[] | undefined;
  server: ServerStatus | undefined;
  reading: Reading | undefined;
  snapshots: readonly UsedSnapshot[] | undefined;
  readonly onChange: () => void;
  private readonly noticesBySubject = new Map<string, string>();
  private readonly lossesBySubject = new Map<unknown, string>();

  constructor(onChange: () => void = () => {}) {
    this.onChange = onChange;
  }

  get notices(): string[] {
    return [...this.noticesBySubject.values()];
  }

  /** A later notice on the same subject replaces the earlier one, and `undefined` withdraws it. */
  setNotice(subject: string, text: string | undefined): void {
    if (text === undefined) this.noticesBySubject.delete(subject);
    else this.noticesBySubject.set(subject, text);
  }

  /** Why rows are missing, in a run that goes on regardless. */
  get incomplete(): string | undefined {
    return [...new Set(this.lossesBySubject.values())].join(' ') || undefined;
  }

  /** The parts of `incomplete`, by subject. */
  get losses(): ReadonlyMap<unknown, string> {
    return this.lossesBySubject;
  }

  /** Makes the result incomplete. It is replaced and withdrawn as a notice is, but outlasts `reset`. */
  setLoss(subject: unknown, text: string | undefined): void {
    if (text === undefined) this.lossesBySubject.delete(subject);
    else this.lossesBySubject.set(subject, text);
    this.onChange();
  }

  /** A read is held up, or with `undefined` moves again, in the phase `moving`. */
  setWaiting(reason: string | undefined, moving: RunPhase = { kind: 'starting' }): void {
    this.phase = reason === undefined ? moving : { kind: 'waiting', reason };
    this.onChange();
  }

  addProblem(kind: RecordProblem['kind'], describe: () => Omit<RecordProblem, 'kind'>): void {
    if (++this.counts[kind] <= PROBLEMS_KEPT) this.problems.push({ kind, ...describe() });
  }

  /** For records that an earlier run has read. */
  addEarlier(decoded: number, undecodable: number, problems: readonly RecordProblem[]): void {
    this.counts.read += decoded + undecodable;
    this.counts.matched += decoded;
    this.counts.undecodable += undecodable;
    this.problems.push(...problems.slice(0, Math.max(0, PROBLEMS_KEPT - this.problems.length)));
  }

  /** The records at these positions have been decoded after all. */
  withdrawUndecodable(positions: ReadonlySet<string>): void {
    const kept = this.problems.filter(({ kind, position }) => kind !== 'undecodable' || !positions.has(position));
    this.problems.splice(0, this.problems.length, ...kept);
    this.counts.undecodable -= positions.size;
  }

  /** For a run that starts over. */
  reset(): void {
    Object.assign(this.counts, noCounts());
    this.problems.length = 0;
    this.noticesBySubject.clear();
  }
}
