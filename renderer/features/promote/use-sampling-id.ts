import { useEffect, useState } from 'react';

/** The id of a dialog's sampling, which ends when the dialog does. */
export function useSamplingId(): string {
  const [runId] = useState(() => crypto.randomUUID());
  useEffect(() => () => void window.riffle.call('run.close', { runId }), [runId]);
  return runId;
}
