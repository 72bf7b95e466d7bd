import { RunReport } from '../../results/run-report.ts';
import type { Manifest } from './manifest.ts';

/** One capture's own counts and problems, which are added to those of a run that may make several. */
export class ShareOfReport {
  readonly report = new RunReport(() => this.passOn());
  private readonly whole: RunReport;
  private readonly passed = { read: 0, matched: 0, undecodable: 0 };

  constructor(whole: RunReport) {
    this.whole = whole;
  }

  /** Takes back all that was counted, and what the run was told of the snapshot that this was to add to. */
  withdraw({ summary, problems, folder }: Manifest): void {
    const { report, whole, passed } = this;
    this.passOn();
    for (const subject of [folder, this]) whole.setLoss(subject, undefined);
    const positions = new Set([...problems, ...report.problems].map(({ position }) => position));
    whole.withdrawUndecodable(positions);
    whole.counts.undecodable -= summary.undecodable + passed.undecodable - positions.size;
    whole.counts.read -= summary.records + summary.undecodable + passed.read;
    whole.counts.matched -= summary.records + passed.matched;
  }

  private passOn(): void {
    const { report, whole, passed } = this;
    for (const count of ['read', 'matched'] as const) {
      whole.counts[count] += report.counts[count] - passed[count];
      passed[count] = report.counts[count];
    }
    for (; passed.undecodable < report.counts.undecodable; passed.undecodable++)
      whole.addProblem('undecodable', () => report.problems[passed.undecodable]!);
    for (const notice of report.notices) whole.setNotice(notice, notice);
    whole.phase = report.phase;
    whole.setLoss(this, report.incomplete);
    whole.onChange();
  }
}
