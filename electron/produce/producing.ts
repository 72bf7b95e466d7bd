import { SANDBOX } from '../../shared/connections.ts';
import type { CallInput, CallOutput } from '../../shared/ipc.ts';
import type { FileReading, Origin, Position, RecordDraft, SetSummary } from '../../shared/produce.ts';
import { openKafkaDestination } from '../kafka/writer.ts';
import { openRegistry } from '../registry/client.ts';
import type { Notify } from '../runs/run-manager.ts';
import { openSandboxDestination } from '../sandbox/writer.ts';
import type { WrittenStore } from '../sandbox/written-store.ts';
import { openSource, type SourceSettings } from '../sources/registry.ts';
import { scoped } from '../system/signals.ts';
import type { Clusters } from './clusters.ts';
import { openEncoder } from './encoders.ts';
import { fileSupply, guessLines } from './resend/file-supply.ts';
import type { Supply } from './resend/record-set.ts';
import { Resends } from './resend/resends.ts';
import { type BrowseResult, resultSupply } from './resend/result-supply.ts';
import { sendDraft } from './send-draft.ts';
import { topicEncodings } from './topic-encodings.ts';

export interface ProducingHost extends Pick<Clusters, 'name' | 'permit'> {
  readonly jobsFolder: string;
  readonly written: WrittenStore;
  readonly notify: Notify;
  readonly patienceMillis?: number;
  settings(connectionId: string): SourceSettings;
}

/** Everything that is written by hand: one record, a file of them, or a browser's result. */
export interface Producing {
  readonly resends: Resends;
  send(draft: RecordDraft): Promise<Position>;
  outline(input: CallInput<'produce.outline'>): Promise<CallOutput<'produce.outline'>>;
  encodings(input: CallInput<'produce.encodings'>): Promise<CallOutput<'produce.encodings'>>;
  guessLines(path: string): Promise<FileReading['lines']>;
  fixFile(setId: string, origin: Origin, path: string, reading: FileReading): Promise<SetSummary>;
  fixResult(setId: string, origin: Origin, result: BrowseResult): Promise<SetSummary>;
}

function clustersOf({ name, permit, settings, written, notify, patienceMillis }: ProducingHost): Clusters {
  const onCreate = (): void => notify('connection.topicsChanged', { connectionId: SANDBOX.id });
  return {
    name,
    permit,
    registry(connectionId) {
      const access = settings(connectionId);
      return access.kind === 'kafka' ? openRegistry(access) : undefined;
    },
    open({ connectionId, topic }, signal) {
      const access = settings(connectionId);
      return access.kind === 'kafka'
        ? openKafkaDestination(access, topic, signal, patienceMillis)
        : openSandboxDestination(written, topic, onCreate, signal);
    },
  };
}

export async function openProducing(host: ProducingHost): Promise<Producing> {
  const { jobsFolder, notify } = host;
  const clusters = clustersOf(host);
  const resends = await Resends.open(jobsFolder, clusters, (jobs) => notify('resend.changed', { jobs }));
  const fix = (setId: string, supply: Supply): Promise<SetSummary> =>
    resends.fix(setId, supply, (fraction) => notify('resend.fixing', { setId, fraction }));
  return {
    resends,
    guessLines,
    send: (draft) => sendDraft(clusters, draft),
    fixResult: async (setId, origin, result) => fix(setId, resultSupply(result, origin)),
    fixFile: async (setId, origin, path, reading) =>
      fix(setId, fileSupply(path, reading, origin, clusters.registry(origin.connectionId))),
    outline: ({ connectionId, encoding }) =>
      scoped([], async (signal) => {
        const { example, messages } = await openEncoder(encoding, clusters.registry(connectionId), signal);
        return { example, messages };
      }),
    encodings: ({ connectionId, topic, decoders }) =>
      scoped([], async (signal) => {
        const source = await openSource(host.settings(connectionId), host.written);
        return topicEncodings(source, topic, decoders, signal).finally(() => source.close());
      }),
  };
}
