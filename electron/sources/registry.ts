import { assertNever, RiffleError } from '../../shared/errors.ts';
import type { KafkaAccess } from '../../shared/kafka-settings.ts';
import type { EventAccess, OpenReader } from '../events/open.ts';
import type { EventSource } from '../events/source/source.ts';
import type { FileSettings } from '../files/source.ts';
import type { WrittenStore, WrittenTopics } from '../sandbox/written-store.ts';
import { overlay } from './overlay.ts';
import type { Source } from './source.ts';
import type { TopicWriter } from './writer.ts';
import { refusingWriter } from './writing.ts';

/** Plain data, so that it can be sent to a run's process. Every `Connection` is one. */
export type SourceSettings = KafkaAccess | FileSettings | EventAccess;

type OpenEvents = (access: EventAccess) => Promise<OpenReader>;

function topicsOnly(): never {
  throw new RiffleError('UNSUPPORTED', 'Only topics can be read here, and no event streams.');
}

/** Each kind's code loads on first use, so reading a file never pays for a Kafka client. */
export async function openSource(
  settings: SourceSettings,
  written: WrittenTopics,
  openEvents: OpenEvents = topicsOnly,
): Promise<Source> {
  const eventSource = async (access: EventAccess): Promise<EventSource> =>
    (await import('../events/source/source.ts')).createEventSource(() => openEvents(access), {
      isRemote: access.kind === 'kurrent',
    });
  switch (settings.kind) {
    case 'kafka':
      return (await import('../kafka/source.ts')).createKafkaSource(settings);
    case 'files':
      return (await import('../files/source.ts')).createFileSource(settings);
    case 'kurrent':
      return eventSource(settings);
    case 'sandbox': {
      const topics = overlay(
        (await import('../sandbox/written-source.ts')).createWrittenSource(written),
        (await import('../sandbox/source.ts')).createSandboxSource(),
      );
      return overlay(await eventSource(settings), topics);
    }
    default:
      return assertNever(settings);
  }
}

/** Whether writes are allowed is for the caller to say. The writer lasts until `signal` aborts. */
export async function openWriter(
  settings: SourceSettings,
  written: WrittenStore,
  signal: AbortSignal,
): Promise<TopicWriter> {
  switch (settings.kind) {
    case 'kafka':
      return (await import('../kafka/writer.ts')).createKafkaWriter(settings, signal);
    case 'files':
      return refusingWriter(
        new RiffleError('WRITE_REFUSED', 'Files cannot be written to.', {
          hint: 'Name a cluster too, with --kafka or --connection, or redirect the printed result.',
        }),
      );
    case 'kurrent':
      return refusingWriter(
        new RiffleError('WRITE_REFUSED', 'A query cannot write to an event store.', {
          hint: 'To write events to a topic, run the query on the cluster, and name them as `Connection/stream`.',
        }),
      );
    case 'sandbox':
      return (await import('../sandbox/writer.ts')).createSandboxWriter(written, signal);
    default:
      return assertNever(settings);
  }
}
