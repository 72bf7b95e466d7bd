import { z } from 'zod';
import type { ErrorInfo } from '../errors.ts';
import type { ScanCoverage } from '../events.ts';
import { id } from './fields.ts';

/** Each kind of look-up has calls of its own, to start it and to fetch what it has found. `run.close` ends any. */
export const lookUpCalls = {
  /** Scans another stretch of `$all`, from where the last ended, was stopped or failed. */
  'lookUp.further': z.object({ runId: id }),
  'lookUp.stop': z.object({ runId: id }),
};

export interface LookUpStatus {
  readonly phase: { readonly kind: 'scanning' | 'resting' } | { readonly kind: 'failed'; readonly error: ErrorInfo };
  readonly coverage: ScanCoverage;
  /** Grows whenever what has been found may have changed. */
  readonly version: number;
}

export interface LookUpEvents {
  /** Coalesced: ten a second at most. */
  'lookUp.changed': { runId: string; status: LookUpStatus };
}

export const NOT_BEGUN: LookUpStatus = {
  phase: { kind: 'scanning' },
  coverage: { examined: 0, complete: false },
  version: 0,
};
