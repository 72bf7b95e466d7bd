import { StreamsService } from '@kurrent/kurrentdb-client/generated/kurrentdb/protocols/v1/streams_grpc_pb.js';
import type { ExpectedState, LogPosition, NewEvent } from '../../shared/events.ts';
import type { AppendOutcome, Conflict, EventStore } from '../events/store.ts';
import { ask } from './caller.ts';
import type { Cluster } from './cluster.ts';
import { NO_POSITION } from './decode.ts';
import { streamIdentifier, uint64, uuid } from './fields.ts';
import { shared, streams } from './messages.ts';
import type { Refusal } from './refusals.ts';

export async function append(
  cluster: Cluster,
  stream: string,
  events: readonly NewEvent[],
  expected: ExpectedState,
  signal: AbortSignal,
): Promise<AppendOutcome> {
  const errand = {
    method: StreamsService.append,
    action: `append to "${stream}"`,
    stream,
    wantsLeader: true,
    ifLost: 'The events may have been written. Sending them again with the same ids will not write them twice.',
  };
  const requests = [
    new streams.AppendReq().setOptions(expecting(new streams.AppendReq.Options(), stream, expected)),
    ...events.map((event) => new streams.AppendReq().setProposedMessage(proposed(event))),
  ];
  const answer = await ask(cluster, errand, requests, signal);
  const success = answer.getSuccess();
  if (success) {
    const revision = success.hasCurrentRevision() ? BigInt(success.getCurrentRevision()) : -1n;
    return { kind: 'appended', revision, position: positionOf(success.getPosition()) };
  }
  const conflict = answer.getWrongExpectedVersion();
  return {
    kind: 'conflict',
    actual: conflict?.hasCurrentRevision() ? BigInt(conflict.getCurrentRevision()) : undefined,
  };
}

export async function remove(
  cluster: Cluster,
  ...[stream, how, expected, signal]: Parameters<EventStore['delete']>
): ReturnType<EventStore['delete']> {
  const errand = {
    action: `delete "${stream}"`,
    stream,
    wantsLeader: true,
    ifLost: 'The stream may have been deleted. Read it to see.',
    recover: conflictOf,
  };
  const answer =
    how === 'soft'
      ? await ask(
          cluster,
          { ...errand, method: StreamsService.delete },
          [new streams.DeleteReq().setOptions(expecting(new streams.DeleteReq.Options(), stream, expected))],
          signal,
        )
      : await ask(
          cluster,
          { ...errand, method: StreamsService.tombstone },
          [new streams.TombstoneReq().setOptions(expecting(new streams.TombstoneReq.Options(), stream, expected))],
          signal,
        );
  return 'kind' in answer ? answer : { kind: 'deleted', position: positionOf(answer.getPosition()) };
}

function conflictOf(refusal: Refusal): Conflict | undefined {
  if (refusal.exception !== 'wrong-expected-version') return undefined;
  const actual = refusal.trailer('actual-version') ?? '';
  return { kind: 'conflict', actual: /^\d+$/.test(actual) ? BigInt(actual) : undefined };
}

function expecting<
  Options extends streams.AppendReq.Options | streams.DeleteReq.Options | streams.TombstoneReq.Options,
>(options: Options, stream: string, expected: ExpectedState): Options {
  options.setStreamIdentifier(streamIdentifier(stream));
  if (expected === 'any') options.setAny(new shared.Empty());
  else if (expected === 'noStream') options.setNoStream(new shared.Empty());
  else if (expected === 'streamExists') options.setStreamExists(new shared.Empty());
  else options.setRevision(uint64(expected));
  return options;
}

function proposed({ id, type, isJson, data, metadata }: NewEvent): streams.AppendReq.ProposedMessage {
  const message = new streams.AppendReq.ProposedMessage().setId(uuid(id)).setData(data).setCustomMetadata(metadata);
  message.getMetadataMap().set('type', type);
  message.getMetadataMap().set('content-type', isJson ? 'application/json' : 'application/octet-stream');
  return message;
}

function positionOf(field: streams.AppendResp.Position | undefined): LogPosition | undefined {
  if (!field) return undefined;
  const commit = BigInt(field.getCommitPosition());
  return commit === NO_POSITION ? undefined : { commit, prepare: BigInt(field.getPreparePosition()) };
}
