import type { Field } from '../../shared/ksql/check/typed.ts';

/** `address->city` */
export function pathText({ place, name }: Field): string {
  return place.in === 'value' ? [...place.path.slice(0, -1).map(({ text }) => text), name].join('->') : name;
}
