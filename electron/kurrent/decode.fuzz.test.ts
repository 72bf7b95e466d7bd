import fc from 'fast-check';
import { expect, it } from 'vitest';
import { eventFrames } from '../../e2e/doubles/kurrent/event-frames.ts';
import { RiffleError } from '../../shared/errors.ts';
import { fuzzing } from '../../shared/testing/fuzz.ts';
import { BINARY_PIECES, damaged } from '../serdes/testing/damage.ts';
import { decodeReply } from './decode.ts';

const PREFIX_BYTES = 5;
const long = fc.bigInt(0n, 2n ** 63n - 1n);
const event = fc.record({
  id: fc.uuid(),
  stream: fc.string({ unit: 'binary' }),
  type: fc.string({ unit: 'binary' }),
  isJson: fc.boolean(),
  created: fc.nat(2 ** 31 - 1),
  revision: long,
  position: fc.record({ commit: long, prepare: long }),
  data: fc.uint8Array(),
  metadata: fc.uint8Array(),
});
const read = fc.oneof(fc.record({ event }), fc.record({ link: event }), fc.record({ event, link: event }));
const messageOf = (each) => eventFrames([each], 'string').subarray(PREFIX_BYTES);

it('reads any event as it was written', () => {
  fc.assert(
    fc.property(read, (each) => void expect(decodeReply(messageOf(each)).read).toEqual(each)),
    fuzzing(200),
  );
});

it('makes of a damaged message an event whose parts are all in its bytes, or a clear error', () => {
  fc.assert(
    fc.property(damaged(read.map(messageOf), BINARY_PIECES), (bytes) => {
      let reply;
      try {
        reply = decodeReply(bytes);
      } catch (error) {
        return void expect(error).toBeInstanceOf(RiffleError);
      }
      for (const { stream, type, data, metadata, revision, created } of Object.values(reply.read ?? {})) {
        for (const part of [stream, type, data, metadata]) expect(bytes.includes(Buffer.from(part))).toBe(true);
        expect([revision >= 0n, new Date(created).getTime()]).toEqual([true, created]);
      }
    }),
    fuzzing(1500),
  );
});
