import { RiffleError } from '../../shared/errors.ts';

/** Fails with LARGE_READ, so that the user can be asked before a read costs this much. */
export function refuseLargeRead(bytes: number, askAboveBytes: number | undefined): void {
  if (askAboveBytes === undefined || bytes <= askAboveBytes) return;
  throw new RiffleError('LARGE_READ', `This range holds about ${(bytes / 1e9).toFixed(1)} GB.`, {
    hint: 'Narrow the range, or read it anyway.',
  });
}
