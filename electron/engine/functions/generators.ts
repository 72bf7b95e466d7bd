import { fromBigInt } from '../../../shared/values/exact.ts';
import { isNull, type Value, ValueError } from '../../../shared/values/value.ts';
import { checkGenerated } from './bounds.ts';

export function series(from: number | bigint, to: number | bigint, step = to < from ? -1 : 1): Value[] {
  const [start, stride] = [BigInt(from), BigInt(step)];
  const distance = BigInt(to) - start;
  if (step === 0 || distance * stride < 0n) throw new ValueError(`A step of ${step} never gets from ${from} to ${to}`);
  const length = Number(distance / stride) + 1;
  checkGenerated(length);
  return Array.from({ length }, (_, index) => fromBigInt(start + BigInt(index) * stride));
}

/** Every way of replacing some of the elements with NULL. The last element changes fastest. */
export function cube(elements: readonly Value[]): Value[][] {
  const present = elements.flatMap((element, index) => (isNull(element) ? [] : index)).reverse();
  const length = 2 ** present.length;
  checkGenerated(length * elements.length);
  return Array.from({ length }, (_, kept) => {
    const row: Value[] = elements.map(() => null);
    for (const [bit, index] of present.entries()) if (kept & (1 << bit)) row[index] = elements[index];
    return row;
  });
}
