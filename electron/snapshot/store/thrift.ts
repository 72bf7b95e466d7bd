/** A value in Thrift's compact protocol, with the number of its type. */
export interface Thrift {
  readonly type: number;
  readonly bytes: readonly number[];
}

export function varint(value: number): number[] {
  const bytes: number[] = [];
  let rest = value;
  for (; rest >= 0x80; rest = Math.floor(rest / 0x80)) bytes.push((rest % 0x80) | 0x80);
  return [...bytes, rest];
}

/** Neither this nor `i64` takes a negative number. */
export function i32(value: number): Thrift {
  return { type: 5, bytes: varint(value * 2) };
}

export function i64(value: number): Thrift {
  return { type: 6, bytes: varint(value * 2) };
}

export function text(value: string): Thrift {
  return { type: 8, bytes: [...varint(Buffer.byteLength(value)), ...Buffer.from(value)] };
}

/** Of at least one element. */
export function list(elements: readonly Thrift[]): Thrift {
  const { type } = elements[0]!;
  const head = elements.length < 15 ? [(elements.length << 4) | type] : [0xf0 | type, ...varint(elements.length)];
  return { type: 9, bytes: head.concat(elements.flatMap(({ bytes }) => bytes)) };
}

/** By their ids, which are below 16. */
export function struct(fields: Readonly<Record<number, Thrift>>): Thrift {
  let last = 0;
  const bytes = Object.entries(fields).flatMap(([id, field]) => {
    const step = Number(id) - last;
    last = Number(id);
    return [(step << 4) | field.type].concat(field.bytes);
  });
  return { type: 12, bytes: bytes.concat(0) };
}
