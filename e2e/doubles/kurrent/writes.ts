import { status } from '@grpc/grpc-js';
import { sizeOf } from '../../../electron/events/memory/memory-store.ts';
import type { AppendOutcome } from '../../../electron/events/store.ts';
import type { ExpectedState, NewEvent } from '../../../shared/events.ts';
import type { Access } from './access.ts';
import type { Call } from './call.ts';
import { streamOf, uuidOf, withPosition } from './fields.ts';
import { shared, streams } from './messages.ts';
import { Refusal, required } from './refusal.ts';
import type { Handler, Server } from './server.ts';

const { AppendReq, AppendResp, DeleteReq, DeleteResp, TombstoneResp } = streams;

export interface Append {
  readonly stream: string;
  readonly expected: ExpectedState;
  readonly events: NewEvent[];
}

export function expectedOf(
  options: { hasAny(): boolean; hasNoStream(): boolean; hasStreamExists(): boolean },
  revision: string,
): ExpectedState {
  if (options.hasAny()) return 'any';
  if (options.hasNoStream()) return 'noStream';
  return options.hasStreamExists() ? 'streamExists' : BigInt(revision);
}

export function eventOf(message: streams.AppendReq.ProposedMessage | streams.BatchAppendReq.ProposedMessage): NewEvent {
  const property = (name: string): string => {
    const value = message.getMetadataMap().get(name);
    if (value) return value;
    throw new Refusal(status.INVALID_ARGUMENT, `Required Metadata Property '${name}' is missing`, {
      exception: 'missing-required-metadata-property',
      'required-metadata-properties': name,
    });
  };
  return {
    id: uuidOf(message.getId()),
    type: property('type'),
    isJson: property('content-type') === 'application/json',
    data: message.getData_asU8(),
    metadata: message.getCustomMetadata_asU8(),
  };
}

/** What Append and BatchAppend share. */
export async function write(call: Call, server: Server, access: Access, append: Append): Promise<AppendOutcome> {
  const { stream, events, expected } = append;
  await access.require('$w', stream);
  const maxAppendBytes = Math.min(server.behaviour.maxAppendBytes, server.store.maxAppendSize);
  if (events.reduce((size, event) => size + sizeOf(event), 0) > maxAppendBytes) {
    throw new Refusal(status.INVALID_ARGUMENT, `Maximum Append Size of ${maxAppendBytes} Exceeded.`, {
      exception: 'maximum-append-size-exceeded',
      'maximum-append-size': String(maxAppendBytes),
    });
  }
  const outcome = await server.store.append(stream, events, expected, call.signal);
  if (server.mishaps.take('loseAnswer', call)) await server.mishaps.end(call, 'cut');
  return outcome;
}

function conflictOf(expected: ExpectedState, actual: bigint | undefined): streams.AppendResp.WrongExpectedVersion {
  const conflict = new AppendResp.WrongExpectedVersion();
  if (actual === undefined) conflict.setCurrentNoStream(new shared.Empty());
  else conflict.setCurrentRevision(String(actual));
  if (typeof expected === 'bigint') return conflict.setExpectedRevision(String(expected));
  return conflict[EXPECTED_SETTERS[expected]](new shared.Empty());
}

export const EXPECTED_SETTERS = {
  any: 'setExpectedAny',
  noStream: 'setExpectedNoStream',
  streamExists: 'setExpectedStreamExists',
} as const;

export const append: Handler = async (call, server, access) => {
  let asked: Append | undefined;
  for await (const bytes of call.messages()) {
    const message = AppendReq.deserializeBinary(bytes);
    if (asked) {
      asked.events.push(eventOf(required(message.getProposedMessage(), 'event')));
    } else {
      const options = required(message.getOptions(), 'options');
      const stream = streamOf(options.getStreamIdentifier());
      call.subject = { stream };
      asked = { stream, expected: expectedOf(options, options.getRevision()), events: [] };
    }
  }
  asked = required(asked, 'options');
  const outcome = await write(call, server, access, asked);
  if (outcome.kind === 'conflict') {
    return call.send(new AppendResp().setWrongExpectedVersion(conflictOf(asked.expected, outcome.actual)));
  }
  const success = new AppendResp.Success();
  if (outcome.revision < 0n) success.setNoStream(new shared.Empty());
  else success.setCurrentRevision(String(outcome.revision));
  if (outcome.position) success.setPosition(withPosition(new AppendResp.Position(), outcome.position));
  else success.setNoPosition(new shared.Empty());
  await call.send(new AppendResp().setSuccess(success));
};

const STATE_NUMBERS = { noStream: -1, any: -2, streamExists: -4 };

export function deleting(how: 'soft' | 'tombstone'): Handler {
  return async (call, { store }, access) => {
    // A tombstone's request has the same fields.
    const options = required(DeleteReq.deserializeBinary(await call.onlyMessage()).getOptions(), 'options');
    const stream = streamOf(options.getStreamIdentifier());
    const expected = expectedOf(options, options.getRevision());
    call.subject = { stream };
    await access.require('$d', stream);
    const outcome = await store.delete(stream, how, expected, call.signal);
    if (outcome.kind === 'conflict') {
      const wanted = String(typeof expected === 'bigint' ? expected : STATE_NUMBERS[expected]);
      const actual = String(outcome.actual ?? STATE_NUMBERS.noStream);
      throw new Refusal(status.FAILED_PRECONDITION, `Stream ${stream} is at version ${actual}, not ${wanted}.`, {
        exception: 'wrong-expected-version',
        'stream-name': stream,
        'expected-version': wanted,
        'actual-version': actual,
      });
    }
    const Answer = how === 'soft' ? DeleteResp : TombstoneResp;
    const { position } = outcome;
    await call.send(
      position
        ? new Answer().setPosition(withPosition(new Answer.Position(), position))
        : new Answer().setNoPosition(new shared.Empty()),
    );
  };
}
