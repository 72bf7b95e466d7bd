import type { Field } from '../../shared/ksql/check/typed.ts';

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** `address->city` */
export function pathText({ place, name }: Field): string {
  return place.in === 'value' ? place.path.map(({ text }) => text).join('->') : name;
}
