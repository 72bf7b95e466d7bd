import type { PlanNode } from './run.ts';

type Plan = readonly Readonly<PlanNode>[];

/** A range applies only to streams: a table always loads from its start. */
export function readsStream(plan: Plan): boolean {
  return plan.some(({ operator, inputs }) => operator === 'Read stream' && inputs.length === 0);
}

/** The joins of a stream to a table, which alone are changed by joining with a table's current state. */
export function tableLookups(plan: Plan): Plan {
  return plan.filter(({ unmatched, detail }) => unmatched !== undefined && detail.startsWith('stream-table'));
}

export function missesTableRows(plan: Plan): boolean {
  return tableLookups(plan).some(({ unmatched }) => unmatched !== 0);
}

export const NEWER_ROWS =
  'A record meets a table as it stood at that time, and compaction can leave a row newer than the records that need it.';
