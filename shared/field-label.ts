import type { RecordField } from './browse.ts';

export type Path = readonly (string | number)[];

/** `.items[0].sku` */
export function pathText(path: Path): string {
  const step = (name: string | number): string =>
    typeof name === 'string' && /^[\p{L}_$][\p{L}\d_$]*$/u.test(name) ? `.${name}` : `[${JSON.stringify(name)}]`;
  return path.map(step).join('');
}

/** `customer.id`, `key.region`, `header trace-id` */
export function fieldLabel(field: RecordField): string {
  if (field.in === 'header') return `header ${field.name}`;
  const text = pathText(field.path);
  const short = field.in === 'value' && text.startsWith('.') && field.path[0] !== 'key' && field.path[0] !== 'value';
  return short ? text.slice(1) : `${field.in}${text}`;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON allows none in a string
const STEP = /\.([^.[\]\s]+)|\[(0|[1-9]\d{0,8}|"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*")\]/gy;

/** Reads back what `fieldLabel` writes. */
export function parseField(label: string): RecordField | undefined {
  if (label.startsWith('header ')) return { in: 'header', name: label.slice('header '.length) };
  const text = label.trim();
  const side = /^(key|value)(?=$|[.[])/.exec(text)?.[0];
  const rest = side ? text.slice(side.length) : text.startsWith('[') ? text : `.${text}`;
  const steps = [...rest.matchAll(STEP)];
  if (steps.map(([whole]) => whole).join('') !== rest) return undefined;
  const path = steps.map(([, name, bracketed = '']): string | number => name ?? JSON.parse(bracketed));
  return { in: side === 'key' ? 'key' : 'value', path };
}
