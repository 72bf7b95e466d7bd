import { create } from 'zustand';
import type { RecordOrigin, Row } from '../../../shared/result.ts';
import type { AnyRun, Browse } from '../runs/store.ts';
import type { HistorySubject } from './use-history.ts';

/** The record whose history is open. */
export const useShownHistory = create<{ subject?: HistorySubject }>(() => ({}));

export function showRecordHistory(
  run: Browse,
  row: number,
  { partition, offset }: Pick<RecordOrigin, 'partition' | 'offset'>,
): void {
  const { topic, decoders, uncommitted } = run.request;
  const request = { topic, partition, offset, decoders, uncommitted };
  useShownHistory.setState({ subject: { connectionId: run.connectionId, request, browsed: { runId: run.id, row } } });
}

/** The action that shows the history of a query's row, where its record is known. */
export function rowHistory({ connectionId, status: { shape } }: AnyRun, { origin }: Row): (() => void) | undefined {
  if (!origin || shape?.kind !== 'log' || shape.source === undefined) return undefined;
  const request = { topic: shape.source, partition: origin.partition, offset: origin.offset };
  return () => useShownHistory.setState({ subject: { connectionId, request } });
}
