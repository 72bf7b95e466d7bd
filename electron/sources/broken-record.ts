import { describeRecord } from '../results/problem-record.ts';
import type { RunReport } from '../results/run-report.ts';
import type { BrokenRecord } from './source.ts';

export function countBroken(report: RunReport, { position, cause, bytes }: BrokenRecord): void {
  report.counts.read++;
  report.addProblem('undecodable', () => ({ position, cause, ...describeRecord(null, bytes) }));
}
