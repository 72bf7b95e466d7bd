import { onTestFinished } from 'vitest';
import { LIMITS, type LimitName } from '../../../shared/limits.ts';

/** Lowers a limit for the calling test. */
export function lowerLimit(name: LimitName, max: number): void {
  const original = LIMITS[name].max;
  Object.assign(LIMITS[name], { max });
  onTestFinished(() => void Object.assign(LIMITS[name], { max: original }));
}
