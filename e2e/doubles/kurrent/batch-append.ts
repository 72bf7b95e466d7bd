import { status } from '@grpc/grpc-js';
import anys from 'google-protobuf/google/protobuf/any_pb.js';
import empties from 'google-protobuf/google/protobuf/empty_pb.js';
import type { AppendOutcome } from '../../../electron/events/store.ts';
import type { Message } from './call.ts';
import { identifierOf, streamOf, uuidOf, withPosition } from './fields.ts';
import { rpc, shared, streams } from './messages.ts';
import { type Refusal, refusalOf, required } from './refusal.ts';
import type { Handler } from './server.ts';
import { type Append, EXPECTED_SETTERS, eventOf, expectedOf, write } from './writes.ts';

const { BatchAppendReq, BatchAppendResp } = streams;

function failure(code: number, type: string, details: Message): streams.BatchAppendResp {
  const packed = new anys.Any();
  packed.pack(details.serializeBinary(), `event_store.client.${type}`);
  return new BatchAppendResp().setError(new rpc.Status().setCode(code).setMessage(type).setDetails(packed));
}

function answerToRefusal({ code, message, trailers }: Refusal, { stream }: Append): streams.BatchAppendResp {
  switch (trailers.exception) {
    case 'access-denied':
      return failure(code, 'AccessDenied', new shared.AccessDenied());
    case 'stream-deleted':
      return failure(
        status.NOT_FOUND,
        'StreamDeleted',
        new shared.StreamDeleted().setStreamIdentifier(identifierOf(stream)),
      );
    case 'maximum-append-size-exceeded': {
      const details = new shared.MaximumAppendSizeExceeded().setMaxappendsize(Number(trailers['maximum-append-size']));
      return failure(code, 'MaximumAppendSizeExceeded', details);
    }
    default:
      return code === status.DEADLINE_EXCEEDED
        ? failure(code, 'Timeout', new shared.Timeout())
        : failure(code, 'BadRequest', new shared.BadRequest().setMessage(message));
  }
}

function answerTo(outcome: AppendOutcome, { expected }: Append): streams.BatchAppendResp {
  if (outcome.kind === 'conflict') {
    const conflict = new shared.WrongExpectedVersion();
    if (outcome.actual === undefined) conflict.setCurrentNoStream(new empties.Empty());
    else conflict.setCurrentStreamRevision(String(outcome.actual));
    if (typeof expected === 'bigint') conflict.setExpectedStreamPosition(String(expected));
    else conflict[EXPECTED_SETTERS[expected]](new empties.Empty());
    return failure(status.ALREADY_EXISTS, 'WrongExpectedVersion', conflict);
  }
  const success = new BatchAppendResp.Success();
  if (outcome.revision < 0n) success.setNoStream(new empties.Empty());
  else success.setCurrentRevision(String(outcome.revision));
  if (outcome.position) success.setPosition(withPosition(new shared.AllStreamPosition(), outcome.position));
  else success.setNoPosition(new empties.Empty());
  return new BatchAppendResp().setSuccess(success);
}

/** One call carries many appends, each in chunks that share a correlation id. Their failures do not end it. */
export const batchAppend: Handler = async (call, server, access) => {
  const unfinished = new Map<string, Append>();
  for await (const bytes of call.messages()) {
    const chunk = BatchAppendReq.deserializeBinary(bytes);
    const id = uuidOf(chunk.getCorrelationId());
    const options = chunk.getOptions();
    if (options) {
      const expected = expectedOf(options, options.getStreamPosition());
      unfinished.set(id, { stream: streamOf(options.getStreamIdentifier()), expected, events: [] });
    }
    const append = required(unfinished.get(id), 'options');
    for (const message of chunk.getProposedMessagesList()) append.events.push(eventOf(message));
    if (!chunk.getIsFinal()) continue;

    unfinished.delete(id);
    const answer = await server.mishaps
      .admit(call)
      .then(() => write(call, server, access, append))
      .then(
        (outcome) => answerTo(outcome, append),
        (error: unknown) => answerToRefusal(refusalOf(error, append), append),
      );
    await call.send(answer.setCorrelationId(chunk.getCorrelationId()).setStreamIdentifier(identifierOf(append.stream)));
  }
};
