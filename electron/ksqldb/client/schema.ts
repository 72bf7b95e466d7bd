import { RiffleError } from '../../../shared/errors.ts';
import { scan } from '../../../shared/ksql/lexer.ts';
import { SIMPLE_TYPES } from '../../../shared/ksql/words.ts';
import type { ServerField } from '../../../shared/ksqldb.ts';
import { LIMITS } from '../../../shared/limits.ts';
import type { SqlType } from '../../../shared/types.ts';

/** The values of a type that Riffle does not know are shown as the server wrote them. */
export function simpleType(name: string): SqlType {
  return { kind: SIMPLE_TYPES.get(name) ?? 'JSON' };
}

/** Reads a result's header, such as "`ID` STRING KEY, `AT` STRUCT<`LAT` DOUBLE>". */
export function parseSchema(text: string): ServerField[] {
  const tokens = [...scan(text)].map(({ span }) => text.slice(span.start, span.end));
  let at = 0;
  let depth = 0;

  function fail(): never {
    throw new RiffleError('KSQLDB', `Riffle cannot read the columns that the server describes: ${text.slice(0, 300)}`, {
      hint: 'Select fewer columns, to find the one at fault.',
    });
  }
  const next = (): string => tokens[at++] ?? fail();
  const skip = (token: string): boolean => tokens[at] === token && ++at > 0;
  /** What `read` finds before the token that must follow. */
  const before = <Found>(read: () => Found, token: string): Found => {
    const found = read();
    return skip(token) ? found : fail();
  };

  /** A scale is padded out in every value. */
  function digits(): number {
    const count = Number(next());
    return Number.isInteger(count) && count <= LIMITS.decimalPrecision.max ? count : fail();
  }

  function type(): SqlType {
    if (++depth > LIMITS.jsonDepth.max) fail();
    const found = innerType();
    depth--;
    return found;
  }

  function innerType(): SqlType {
    const name = next();
    if (name === 'ARRAY' && skip('<')) return { kind: name, element: before(type, '>') };
    if (name === 'MAP' && skip('<')) return { kind: name, key: before(type, ','), value: before(type, '>') };
    if (name === 'DECIMAL' && skip('(')) {
      return { kind: name, digits: { precision: before(digits, ','), scale: before(digits, ')') } };
    }
    if (name !== 'STRUCT') return simpleType(name);
    const isEmpty = skip('<>') || (skip('<') && skip('>'));
    return { kind: name, fields: isEmpty ? [] : before(fields, '>') };
  }

  function field(): ServerField {
    const name = next().replace(/^`(.*)`$/s, (_, inside: string) => inside.replaceAll('``', '`'));
    const typed = { name, type: type() };
    skip('PRIMARY');
    if (skip('KEY')) return { ...typed, role: 'key' };
    const isHeader = skip('HEADERS') || (skip('HEADER') && skip('(') && before(next, ')'));
    return isHeader ? { ...typed, role: 'header' } : typed;
  }

  function fields(): ServerField[] {
    const all = [field()];
    while (skip(',')) all.push(field());
    return all;
  }

  const columns = fields();
  return at === tokens.length ? columns : fail();
}
