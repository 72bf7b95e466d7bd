import { RiffleError } from '../../../shared/errors.ts';
import { didYouMean } from '../../../shared/suggest.ts';
import { excerpt } from '../../../shared/values/cast.ts';
import { hasLoneSurrogate, type JsonObject, type JsonValue, printJson, textOf } from '../json/tree.ts';

// Each `fit…` takes a value to encode and its path, such as `lines[2].price`, which is empty for the whole value.

export function misfit(path: string, problem: string, hint = 'Change the value to fit the schema.'): RiffleError {
  return new RiffleError('INVALID_RECORD', `${path || 'The value'} ${problem}.`, { hint });
}

export function mustBe(expected: string, value: JsonValue, path: string, hint?: string): RiffleError {
  return misfit(path, `must be ${expected}, but is ${excerpt(printJson(value))}`, hint);
}

export function missingField(path: string): RiffleError {
  return misfit(path, 'is missing', 'Add it: the schema gives it no default.');
}

export function memberPath(path: string, name: string): string {
  return path ? `${path}.${name}` : name;
}

export function fitBoolean(value: JsonValue, path: string): boolean {
  if (typeof value !== 'boolean') throw mustBe('true or false', value, path);
  return value;
}

export function fitString(value: JsonValue, path: string): string {
  if (typeof value !== 'string') throw mustBe('a string', value, path);
  return value;
}

export function fitArray(value: JsonValue, path: string): JsonValue[] {
  if (!Array.isArray(value)) throw mustBe('an array', value, path);
  return value;
}

export function fitObject(value: JsonValue, path: string): JsonObject {
  if (!(value instanceof Map)) throw mustBe('an object', value, path);
  return value;
}

/** An object with no member but these. */
export function fitFields(value: JsonValue, path: string, names: ReadonlySet<string>): JsonObject {
  const object = fitObject(value, path);
  for (const name of object.keys()) {
    if (!names.has(name))
      throw misfit(memberPath(path, name), 'is not in the schema', didYouMean(name, names) ?? 'Remove it.');
  }
  return object;
}

export function unknownSymbol(symbols: readonly string[], value: JsonValue, path: string): RiffleError {
  const hint = typeof value === 'string' ? didYouMean(value, symbols) : undefined;
  return mustBe(`one of ${excerpt(symbols.join(', '))}`, value, path, hint);
}

/** `undefined` for text of which Node's own decoder would skip a part. */
export function fromBase64(text: string): Buffer | undefined {
  const bytes = Buffer.from(text, 'base64');
  const plain = text.replace(/={1,2}$/, '');
  return bytes.toString('base64url') === plain.replaceAll('+', '-').replaceAll('/', '_') ? bytes : undefined;
}

export function fitBase64(value: JsonValue, path: string): Buffer {
  const bytes = typeof value === 'string' ? fromBase64(value) : undefined;
  if (!bytes) throw mustBe('bytes in base64', value, path);
  return bytes;
}

/** A string's UTF-8, or the bytes of one that was not UTF-8 when it was read. */
export function fitText(value: JsonValue, path: string): Buffer {
  const raw = value instanceof Map && value.size === 1 ? textOf(value, '$base64') : undefined;
  if (raw !== undefined) return fitBase64(raw, path);
  const text = fitString(value, path);
  if (hasLoneSurrogate(text)) throw misfit(path, 'has half of a surrogate pair, which UTF-8 cannot hold');
  return Buffer.from(text);
}
