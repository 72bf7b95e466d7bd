import fc from 'fast-check';
import { expect, it } from 'vitest';
import { FrameReader } from './frame-reader.ts';

it('rebuilds each frame however its bytes are split', () => {
  const sizes = fc.array(fc.oneof(fc.nat(8), fc.nat(40_000)), { maxLength: 4 });
  const splits = fc.array(fc.oneof(fc.integer({ min: 1, max: 5 }), fc.integer({ min: 1, max: 50_000 })), {
    minLength: 1,
  });
  fc.assert(
    fc.property(sizes, splits, (sizes, splits) => {
      const sent = sizes.map((size, index) => {
        const frame = Buffer.alloc(4 + size, `frame ${index}`);
        frame.writeInt32BE(size);
        return frame;
      });
      const received: Buffer[] = [];
      const reader = new FrameReader({ checkSize: () => {}, onFrame: (frame) => received.push(frame) });
      let turn = 0;
      for (const frame of sent) {
        for (let at = 0; at < frame.length; ) {
          const count = frame.copy(reader.room(), 0, at, Math.min(frame.length, at + splits[turn++ % splits.length]));
          reader.advance(count);
          at += count;
        }
      }
      expect(received.map((frame) => frame.toString('hex'))).toEqual(sent.map((frame) => frame.toString('hex')));
    }),
    { seed: 1 },
  );
});
