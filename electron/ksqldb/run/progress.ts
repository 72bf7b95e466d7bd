import { maskSecrets } from '../../../shared/ksql/secret-settings.ts';
import type { StatementStatus } from '../../../shared/run.ts';
import type { RunReport } from '../../results/run-report.ts';
import type { Step } from './steps.ts';

/** How many statements either side of the current one are told of. A script may have thousands. */
const REACH = 100;
const TEXT_LENGTH = 200;

export type Outcome = Pick<StatementStatus, 'state' | 'message' | 'queryId'>;

/** Keeps the report's list of statements up to date. */
export class Progress {
  private readonly report: RunReport;
  private readonly statuses: StatementStatus[];
  private readonly warnings: StatementStatus[] = [];
  private reached = 0;
  private endless = false;

  constructor(steps: readonly Step[], report: RunReport) {
    this.report = report;
    this.statuses = steps.map(({ sent }, index) => ({
      number: index + 1,
      text: maskSecrets(sent.text).replace(/\s+/g, ' ').slice(0, TEXT_LENGTH),
      state: 'waiting',
    }));
  }

  set(index: number, outcome: Outcome): void {
    const status = { number: index + 1, text: this.statuses[index]?.text ?? '', ...outcome };
    this.statuses[index] = status;
    if (status.state === 'warning') this.warnings.push(status);
    this.reached = status.number;
    this.publish();
  }

  markEndless(): void {
    this.endless = true;
    this.publish();
  }

  finish(): void {
    for (const [index, status] of this.statuses.entries()) {
      if (status.state === 'waiting') this.statuses[index] = { ...status, state: 'not run' };
    }
    this.publish();
  }

  private publish(): void {
    const { statuses, reached, endless } = this;
    const first = Math.max(0, reached - REACH);
    const statements = [
      ...this.warnings.filter(({ number }) => number <= first),
      ...statuses.slice(first, reached + REACH),
    ];
    this.report.server = { statementCount: statuses.length, reached, statements, endless };
    this.report.onChange();
  }
}
