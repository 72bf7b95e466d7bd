import { isAbsolute, resolve } from 'node:path';
import { RiffleError } from '../../shared/errors.ts';
import type { KafkaSettings, TlsSettings } from '../../shared/kafka-settings.ts';

function isFull(path: string): boolean {
  return isAbsolute(path) || /^~[\\/]/.test(path);
}

/** The app's working directory depends on how it was started, so a relative path would work only some of the time. */
export function requireFullPaths(certificates: readonly (TlsSettings | undefined)[]): void {
  const partial = certificates.flatMap((files) => Object.values(files ?? {})).find((path) => path && !isFull(path));
  if (partial === undefined) return;
  throw new RiffleError('INVALID_SETTINGS', `"${partial}" is not a full path.`, {
    hint: 'Choose the file, or type its whole path.',
  });
}

/** For a config that was opened from `folder`, and names the files beside it. */
export function withFullPaths(settings: KafkaSettings, folder: string): KafkaSettings {
  const full = (path: string | undefined): string | undefined => (!path || isFull(path) ? path : resolve(folder, path));
  const within = (tls: TlsSettings | undefined): TlsSettings | undefined =>
    tls && { caFile: full(tls.caFile), certificateFile: full(tls.certificateFile), keyFile: full(tls.keyFile) };
  const { tls, registry } = settings;
  return { ...settings, tls: within(tls), registry: registry && { ...registry, tls: within(registry.tls) } };
}
