import { RiffleError, type Span } from '../../errors.ts';
import { type SqlType, typeName } from '../../types.ts';
import type { Value } from '../../values/value.ts';
import { canonicalName, type Identifier } from '../ast.ts';
import { expect } from './coercion.ts';
import { unifyList } from './lists.ts';
import { apply, carriedType, constant, STRING, type Typed } from './typed.ts';

/** One that is made of literals is itself a literal. */
function construct(type: SqlType, args: readonly Typed[], span: Span, build: (values: Value[]) => Value): Typed {
  const values = args.flatMap((arg) => (arg.kind === 'constant' ? [arg.value] : []));
  if (values.length === args.length) return constant(build(values), type, span);
  return apply(typeName(type), type, args, span, (...parts: Value[]) => build(parts), true);
}

function refuseEmpty(kind: string, parts: readonly unknown[], span: Span): void {
  if (parts.length > 0) return;
  throw new RiffleError('TYPE_MISMATCH', `An empty ${kind} has no type.`, {
    span,
    hint: 'Give it at least one entry.',
  });
}

export function checkArray(elements: readonly Typed[], span: Span): Typed {
  refuseEmpty('ARRAY', elements, span);
  const { type, args } = unifyList('The elements of this ARRAY', elements, span);
  return construct({ kind: 'ARRAY', element: type }, args, span, (values) => values);
}

export function checkMap(entries: readonly { key: Typed; value: Typed }[], span: Span): Typed {
  refuseEmpty('MAP', entries, span);
  const keys = unifyList(
    'The keys of this MAP',
    entries.map(({ key }) => expect(key, STRING)),
    span,
  );
  const values = unifyList(
    'The values of this MAP',
    entries.map(({ value }) => value),
    span,
  );
  const count = entries.length;
  const build = (parts: Value[]): Value =>
    new Map(parts.slice(0, count).map((key, index) => [key, parts[count + index]]));
  return construct({ kind: 'MAP', key: keys.type, value: values.type }, [...keys.args, ...values.args], span, build);
}

export function checkStruct(given: readonly { name: Identifier; value: Typed }[], span: Span): Typed {
  const names = new Set<string>();
  const fields = given.map(({ name: identifier, value }) => {
    const name = canonicalName(identifier);
    if (names.has(name)) {
      throw new RiffleError('INVALID_QUERY', `This STRUCT has two fields named "${name}".`, { span: identifier.span });
    }
    if (value.type.kind === 'NULL') {
      const hint = 'Give it one, as in CAST(NULL AS STRING).';
      throw new RiffleError('TYPE_MISMATCH', `The field "${name}" has no type.`, { span: value.span, hint });
    }
    names.add(name);
    return { name, type: carriedType(value) };
  });
  return construct(
    { kind: 'STRUCT', fields },
    given.map(({ value }) => value),
    span,
    (values) => values,
  );
}
