import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fuzzing } from '../../../shared/testing/fuzz.ts';
import { parseIsoTime } from '../../../shared/time.ts';
import { query } from '../testing/query.ts';

const times = fc
  .tuple(
    fc.constantFrom('2025-03-03T08:59', '2025-03-03T08:59', '2025-03-03 08:59', '3025-03-03T08:59', '2025-03-03T08:58'),
    fc.constantFrom(':00', ':07', ':59', ':59', ':60', ':61', ':1x', '+01'),
    fc.constantFrom('', '.149', '.149', '.950', ',149', '.1', '.1x9', '.123456', '.999999', '.1234567891'),
    fc.constantFrom('Z', 'Z', 'Z', '', '9', '+01:00', '-01:00', '+01:30'),
  )
  .map((parts) => parts.join(''));

it('reads a time as it would by itself, whatever came before', async () => {
  const property = fc.asyncProperty(fc.array(times, { minLength: 200, maxLength: 200 }), async (texts) => {
    const records = texts.map((at) => JSON.stringify({ at }));
    const { rows } = await query('SELECT ROWTIME FROM t;', records, { request: { timeField: 'at' } });
    expect(rows.flat()).toEqual(texts.flatMap((text) => parseIsoTime(text) ?? []));
  });
  await fc.assert(property, fuzzing(30));
});
