import { type RunPhase, STOPPED_WHILE_HELD_UP } from '../../shared/run.ts';
import { counted, groupDigits } from '../../shared/wording.ts';
import { RunReport } from '../results/run-report.ts';
import { describeCounts } from './messages.ts';
import { StatusLine, type Terminal } from './status-line.ts';
import { waitTeller } from './waits.ts';

const REFRESH_MS = 250;

/** Tells how a run is going, on standard error. */
export class Reporter {
  readonly report: RunReport = new RunReport(() => this.tellWait(this.report.phase));
  private readonly status: StatusLine;
  private readonly startedAt = performance.now();
  private readonly timer = setInterval(() => this.refresh(), REFRESH_MS);
  private readonly told = new Set<string>();
  private readonly begunLosses = new Set<unknown>();
  private readonly tellWait = waitTeller((line) => this.status.tell(line));

  constructor(stream: Terminal) {
    this.status = new StatusLine(stream);
  }

  /** No record was lost or undecodable. */
  get isWhole(): boolean {
    return this.report.incomplete === undefined && this.report.counts.undecodable === 0;
  }

  /** Makes way for other text on the same terminal. */
  eraseProgress(): void {
    this.status.erase();
  }

  /** An interrupt is how following ends, but one that comes before the read has caught up leaves records unread. */
  stopFollowing(): void {
    const { report } = this;
    if (report.phase.kind === 'waiting') report.setLoss(this, STOPPED_WHILE_HELD_UP);
    else if (report.phase.kind === 'reading')
      report.setNotice('stopped', 'The read was stopped before it had caught up.');
  }

  /** `cutShort` if the run failed once it had printed something. */
  finish(cutShort = false): void {
    clearInterval(this.timer);
    this.eraseProgress();
    this.tellFindings();
    for (const loss of this.report.losses.values()) this.tellOnce(`incomplete: ${loss}`);
    const { counts, problems } = this.report;
    const unlisted = counts.undecodable + counts.failed - problems.length;
    if (unlisted > 0) this.status.tell(`… and ${groupDigits(unlisted)} more`);
    if (counts.undecodable > 0)
      this.status.tell(`incomplete: ${counted(counts.undecodable, 'record')} could not be decoded.`);
    if (cutShort) this.status.tell(`incomplete: The read ended early, after ${counted(counts.read, 'record')}.`);
  }

  tellCounts(givesRows = false): void {
    const counts = describeCounts(this.report.counts, givesRows);
    this.status.tell(`${counts} in ${((performance.now() - this.startedAt) / 1000).toFixed(2)} s`);
  }

  private refresh(): void {
    const { phase, counts } = this.report;
    this.tellWait(phase);
    // Until then the run may start over, or a later record may withdraw a notice.
    if (phase.kind === 'live') {
      this.tellFindings();
      this.tellNewLosses();
    }
    this.status.show([`${describePhase(phase)}: ${describeCounts(counts)}`, ...this.report.notices].join('. '));
  }

  private tellFindings(): void {
    const { problems, notices } = this.report;
    const lines = [
      ...problems.map(({ kind, position, cause }) => `${kind}: ${position}: ${cause}`),
      ...notices.map((notice) => `note: ${notice}`),
    ];
    for (const line of lines) this.tellOnce(line);
  }

  /** A loss may grow at every refresh, so its final size waits for the finish. */
  private tellNewLosses(): void {
    for (const [subject, loss] of this.report.losses) {
      if (!this.begunLosses.has(subject)) this.tellOnce(`incomplete: ${loss}`);
      this.begunLosses.add(subject);
    }
  }

  private tellOnce(line: string): void {
    if (!this.told.has(line)) this.status.tell(line);
    this.told.add(line);
  }
}

function describePhase(phase: RunPhase): string {
  return phase.kind === 'reading' ? `reading ${Math.floor(phase.fraction * 100)}%` : phase.kind;
}
