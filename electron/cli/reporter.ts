import type { Writable } from 'node:stream';
import type { RunPhase } from '../../shared/run.ts';
import { groupDigits } from '../../shared/wording.ts';
import { RunReport } from '../results/run-report.ts';
import { describeCounts, printable } from './messages.ts';

const REFRESH_MS = 250;
const ERASE_LINE = '\r\x1b[K';

type Terminal = Writable & { readonly isTTY?: boolean; readonly columns?: number };

/** Tells how a run is going, on standard error. */
export class Reporter {
  readonly report = new RunReport(() => this.noteWaiting());
  private readonly stream: Terminal;
  private readonly startedAt = performance.now();
  private readonly timer = setInterval(() => this.refresh(), REFRESH_MS);
  private readonly told = new Set<string>();
  private waitingFor: string | undefined;
  private progressShown = false;

  constructor(stream: Terminal) {
    this.stream = stream;
  }

  /** Makes way for other text on the same terminal. */
  eraseProgress(): void {
    if (this.progressShown) this.stream.write(ERASE_LINE);
    this.progressShown = false;
  }

  finish(): void {
    clearInterval(this.timer);
    this.eraseProgress();
    this.tellFindings();
    const { counts, problems } = this.report;
    const unlisted = counts.undecodable + counts.failed - problems.length;
    if (unlisted > 0) this.tell(`… and ${groupDigits(unlisted)} more`);
  }

  tellCounts(givesRows = false): void {
    const counts = describeCounts(this.report.counts, givesRows);
    this.tell(`${counts} in ${((performance.now() - this.startedAt) / 1000).toFixed(2)} s`);
  }

  private refresh(): void {
    const { phase, counts } = this.report;
    this.noteWaiting();
    // Until then the run may start over, or a later record may withdraw a notice.
    if (phase.kind === 'live') this.tellFindings();
    if (!this.stream.isTTY) return;
    const line = printable([`${describePhase(phase)}: ${describeCounts(counts)}`, ...this.report.notices].join('. '));
    this.stream.write(ERASE_LINE + line.slice(0, (this.stream.columns || 80) - 1));
    this.progressShown = true;
  }

  private noteWaiting(): void {
    const { phase } = this.report;
    const reason = phase.kind === 'waiting' ? phase.reason : undefined;
    if (reason !== undefined && reason !== this.waitingFor) this.tell(`waiting: ${reason}`);
    this.waitingFor = reason;
  }

  private tellFindings(): void {
    const { problems, notices } = this.report;
    const lines = [
      ...problems.map(({ kind, position, cause }) => `${kind}: ${position}: ${cause}`),
      ...notices.map((notice) => `note: ${notice}`),
    ];
    for (const line of lines) {
      if (!this.told.has(line)) this.tell(line);
      this.told.add(line);
    }
  }

  private tell(line: string): void {
    this.eraseProgress();
    this.stream.write(`${printable(line)}\n`);
  }
}

function describePhase(phase: RunPhase): string {
  return phase.kind === 'reading' ? `reading ${Math.floor(phase.fraction * 100)}%` : phase.kind;
}
