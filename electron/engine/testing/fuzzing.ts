import { expect } from 'vitest';
import { at } from './query.ts';

const FIELDS = {
  k: 'a',
  s: 'Red 50%',
  n: 7,
  x: -2.5,
  ok: true,
  nil: null,
  tags: ['a', 'b'],
  nums: [3, 1],
  o: { w: 2 },
};

/** Of the topics `t` and `u`. */
export const RECORDS = ['t', 'u'].flatMap((topic) =>
  [
    at(1000, FIELDS),
    at(2000, { ...FIELDS, k: 'b', s: '', n: 0, tags: [], nums: [null] }),
    at(9000, { k: 'a' }),
    { timestamp: 9500, value: '{"k":"a","n":9223372036854775807,"x":1.10e400}' },
  ].map((record) => ({ ...record, topic, key: 'a' })),
);

/** The editor asks all this of any text, and takes no refusal. */
export async function expectEditorToAnswer(service, text: string, place: number) {
  const context = { saved: [], mayConnect: false };
  const position = place % (text.length + 1);
  const answers = [
    ...(await service.check(text, context)),
    await service.complete({ text, position, explicit: true }, context),
    await service.explain({ text, position }, context),
  ];
  const spans = answers.flatMap((answer) => answer?.span ?? []);
  expect(spans.filter(({ start, end }) => !(0 <= start && start <= end && end <= text.length))).toEqual([]);
}
