import { describeRecord } from '../results/problem-record.ts';
import type { RunReport } from '../results/run-report.ts';
import type { ReadListener } from './source.ts';

let reads = 0;

/** Tells the report what one read hears. Another read's loss stands beside this one's. */
export function reportListener(report: RunReport): ReadListener {
  const read = ++reads;
  return {
    waiting: (reason) => report.setWaiting(reason),
    missed: (text, subject = '') => report.setLoss(`${read} ${subject}`, text),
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
