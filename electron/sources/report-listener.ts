import { describeRecord } from '../results/problem-record.ts';
import type { RunReport } from '../results/run-report.ts';
import type { ReadListener } from './source.ts';

/** Tells the report what one read hears. Another read's loss stands beside this one's. */
export function reportListener(report: RunReport): ReadListener {
  const read = Symbol();
  return {
    waiting: (reason) => report.setWaiting(reason),
    missed: (text) => report.setLoss(read, text),
    notice(text) {
      report.setNotice(text, text);
      report.onChange();
    },
    broken({ position, cause, bytes }) {
      report.counts.read++;
      report.addProblem('undecodable', () => ({ position, cause, ...describeRecord(null, bytes) }));
    },
  };
}
