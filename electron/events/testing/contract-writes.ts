import { describe, expect, it } from 'vitest';
import { metadataStream, original } from '../../../shared/events.ts';
import { idsOf, NEVER, newEvent, newEvents, readEvents, revisionsOf, textOf } from './events.ts';
import type { Subject } from './subject.ts';

export function describeWrites(subject: Subject) {
  const { name, append } = subject;
  const read = (stream: string) => readEvents(subject.store, { stream });
  const setMetadata = (stream: string, json: string) => append(metadataStream(stream), [newEvent('$metadata', json)]);

  describe('appending', () => {
    it('keeps every byte of data and metadata', async () => {
      const stream = name();
      const json = newEvent('Bezahlt ✓', '{ "id": 9007199254740993, "total": 12.50 }', '{"n":18446744073709551615}');
      const bytes = Uint8Array.from({ length: 256 }, (_, byte) => byte);
      const binary = { ...newEvent(), isJson: false, data: bytes, metadata: bytes.toReversed() };
      const large = { ...newEvent('Large', 'x'.repeat(200_000)), isJson: false };
      const written = [json, binary, large, { ...newEvent('Empty', ''), isJson: false }];
      const { revision, position } = await append(stream, written, 'noStream');

      const stored = (await read(stream)).map(original);
      const plain = ({ id, type, isJson, data, metadata }: typeof json) => ({
        id,
        type,
        isJson,
        data: Buffer.from(data).toString('hex'),
        metadata: Buffer.from(metadata).toString('hex'),
      });
      expect(stored.map(plain)).toEqual(written.map(plain));
      expect(stored.map((event) => [event.stream, event.revision])).toEqual([0n, 1n, 2n, 3n].map((n) => [stream, n]));
      expect(revision).toBe(3n);
      expect(idsOf(await readEvents(subject.store, { from: position, count: 1 }))).toEqual([stored[3].id]);
      expect(Math.abs(stored[0].created - Date.now())).toBeLessThan(24 * 3_600_000);
    });

    // The stream holds a, b and c. Other letters are new events.
    it.each([
      ['any', 'x', 3n, 'abcx'],
      ['any', 'abc', 2n, 'abc'],
      ['any', 'ba', 0n, 'abc'],
      ['any', 'ax', 'conflict', 'abc'],
      ['any', 'xa', 4n, 'abcxa'],
      ['streamExists', 'x', 3n, 'abcx'],
      ['streamExists', 'b', 1n, 'abc'],
      ['noStream', 'x', 'conflict', 'abc'],
      ['noStream', 'ab', 1n, 'abc'],
      ['noStream', 'b', 'conflict', 'abc'],
      [2n, 'xy', 4n, 'abcxy'],
      [2n, 'c', 3n, 'abcc'],
      [0n, 'bc', 2n, 'abc'],
      [0n, 'b', 1n, 'abc'],
      [0n, 'bx', 'conflict', 'abc'],
      [1n, 'cx', 'conflict', 'abc'],
      [1n, 'x', 'conflict', 'abc'],
      [2n ** 53n + 1n, 'x', 'conflict', 'abc'],
    ] as const)('expecting %s, answers %s with %s and leaves %s', async (expected, batch, answer, left) => {
      const stream = name();
      const events = Object.fromEntries([...'abcxy'].map((letter) => [letter, newEvent(letter)]));
      const spell = (letters: string) => [...letters].map((letter) => events[letter]);
      await append(stream, spell('abc'));
      expect(await subject.store.append(stream, spell(batch), expected, NEVER)).toMatchObject(
        answer === 'conflict' ? { kind: 'conflict', actual: 2n } : { kind: 'appended', revision: answer },
      );
      expect(idsOf(await read(stream))).toEqual(idsOf(spell(left)));
    });

    it.each(['streamExists', 0n] as const)('expecting %s of a missing stream is a conflict', async (expected) => {
      const outcome = await subject.store.append(name(), newEvents(1), expected, NEVER);
      expect(outcome).toEqual({ kind: 'conflict', actual: undefined });
    });

    it('takes a stream that has only metadata as existing', async () => {
      const stream = name();
      await setMetadata(stream, '{"owner":"billing"}');
      expect(await append(stream, newEvents(1), 'streamExists')).toMatchObject({ revision: 0n });
    });

    it('lets one of several writers win', async () => {
      const stream = name();
      const race = newEvents(5).map((event) => subject.store.append(stream, [event], 'noStream', NEVER));
      expect((await Promise.all(race)).filter(({ kind }) => kind === 'appended')).toHaveLength(1);
    });

    it('forbids writing to $all', async () => {
      await expect(append('$all', newEvents(1))).rejects.toMatchObject({ code: 'FORBIDDEN' });
    });
  });

  describe('metadata and deletion', () => {
    it('hides by $tb and $maxCount, as the newest metadata alone says', async () => {
      const stream = name();
      await append(stream, newEvents(5));
      await setMetadata(stream, '{"$tb":3}');
      expect(revisionsOf(await read(stream))).toEqual([3, 4]);
      await setMetadata(stream, '{"$maxCount":3}');
      expect(revisionsOf(await read(stream))).toEqual([2, 3, 4]);
      await append(stream, newEvents(1));
      const backwards = await readEvents(subject.store, { stream, from: 'end', backwards: true });
      expect(revisionsOf(backwards)).toEqual([5, 4, 3]);
    });

    it('revives a soft-deleted stream, numbering on', async () => {
      const stream = name();
      const { position } = await append(stream, newEvents(2));
      const metadata = async () => textOf(original((await read(metadataStream(stream))).at(-1)).data);
      expect(await subject.store.delete(stream, 'soft', 0n, NEVER)).toEqual({ kind: 'conflict', actual: 1n });
      expect(await subject.store.delete(stream, 'soft', 1n, NEVER)).toMatchObject({ kind: 'deleted' });
      await expect(read(stream)).rejects.toMatchObject({ code: 'UNKNOWN_STREAM' });
      expect(await metadata()).toMatch(/"\$tb":\s*9223372036854775807\b/);
      expect(revisionsOf(await readEvents(subject.store, { from: position, count: 1 }))).toEqual([1]);

      expect(await append(stream, newEvents(1), 'noStream')).toMatchObject({ revision: 2n });
      await expect.poll(async () => revisionsOf(await read(stream))).toEqual([2]);
      expect(await metadata()).toMatch(/"\$tb":\s*2\b/);
    });

    it('cannot soft-delete what never existed', async () => {
      expect(await subject.store.delete(name(), 'soft', 'any', NEVER)).toEqual({ kind: 'conflict', actual: undefined });
    });

    it('refuses everything after a tombstone, which $all shows', async () => {
      const stream = name();
      const { position } = await append(stream, newEvents(1));
      await subject.store.delete(stream, 'tombstone', 'any', NEVER);
      const deleted = { code: 'STREAM_DELETED' };
      await expect(read(stream)).rejects.toMatchObject(deleted);
      await expect(append(stream, newEvents(1))).rejects.toMatchObject(deleted);
      await expect(subject.store.delete(stream, 'soft', 'any', NEVER)).rejects.toMatchObject(deleted);
      const all = await readEvents(subject.store, { from: position, filter: { on: 'stream', prefixes: [stream] } });
      expect(all.map((event) => original(event).type)).toEqual(['Noted', '$streamDeleted']);
    });
  });
}
