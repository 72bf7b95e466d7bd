import type { KafkaSettings } from '../../shared/connections.ts';
import { assertNever } from '../../shared/errors.ts';
import type { FileSettings } from '../files/source.ts';
import type { Source } from './source.ts';

/** Plain data, so that it can be sent to a run's process. Every `Connection` is one. */
export type SourceSettings = KafkaSettings | FileSettings | { readonly kind: 'sandbox' };

/** Each kind's code loads on first use, so reading a file never pays for a Kafka client. */
export async function openSource(settings: SourceSettings): Promise<Source> {
  switch (settings.kind) {
    case 'kafka':
      return (await import('../kafka/source.ts')).createKafkaSource(settings);
    case 'files':
      return (await import('../files/source.ts')).createFileSource(settings);
    case 'sandbox':
      return (await import('../sandbox/source.ts')).createSandboxSource();
    default:
      return assertNever(settings);
  }
}
