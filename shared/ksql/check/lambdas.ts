import type { Span } from '../../errors.ts';
import type { SqlType } from '../../types.ts';
import type { Value } from '../../values/value.ts';
import type { Lambda } from './functions.ts';
import { apply, carriedType, type LambdaNode, node, type Parameter, type Typed } from './typed.ts';

export function lambda(
  types: readonly SqlType[],
  depth: number,
  span: Span,
  buildBody: (parameters: Parameter[]) => Typed,
): LambdaNode {
  const parameters = types.map(
    (type, index): Parameter => ({
      kind: 'parameter',
      slot: { value: null, whole: false },
      depth,
      ...node(`$${depth}.${index}`, type, [], span),
    }),
  );
  const body = buildBody(parameters);
  return { kind: 'lambda', slots: parameters.map(({ slot }) => slot), ...node('=>', carriedType(body), [body], span) };
}

/** The types directly inside an ARRAY, MAP or STRUCT. */
export function partsOf(type: SqlType): SqlType[] {
  if (type.kind === 'ARRAY') return [type.element];
  if (type.kind === 'MAP') return [type.key, type.value];
  return type.kind === 'STRUCT' ? type.fields.map((field) => field.type) : [];
}

/** The same kind of type, holding others. */
export function withParts(type: SqlType, parts: readonly SqlType[]): SqlType {
  const at = (index: number): SqlType => parts[index] as SqlType;
  if (type.kind === 'ARRAY') return { kind: 'ARRAY', element: at(0) };
  if (type.kind === 'MAP') return { kind: 'MAP', key: at(0), value: at(1) };
  if (type.kind !== 'STRUCT') return type;
  return { kind: 'STRUCT', fields: type.fields.map(({ name }, index) => ({ name, type: at(index) })) };
}

/** Whether the type is such a one, or has one inside it at any depth. */
export function holds(type: SqlType, test: (each: SqlType) => boolean): boolean {
  return test(type) || partsOf(type).some((part) => holds(part, test));
}

const REBUILDERS = {
  ARRAY: (array: Value[], element: Lambda) => array.map((each) => element(each)),
  MAP: (map: Map<Value, Value>, key: Lambda, value: Lambda) =>
    new Map([...map].map((entry) => [key(entry[0]), value(entry[1])])),
  STRUCT: (struct: Value[], ...fields: Lambda[]) => fields.map((field, index) => field(struct[index])),
};

/** The depth of a lambda that the query does not spell out. */
const UNWRITTEN = -1;

/** Converts what an ARRAY, MAP or STRUCT holds. `index` counts its parts as `partsOf` does. */
export function convertParts(container: Typed, convert: (part: Typed, index: number) => Typed): Typed {
  const { type, span } = container;
  const lambdas = partsOf(type).map((part, index) =>
    lambda([part], UNWRITTEN, span, ([parameter]) => convert(parameter as Typed, index)),
  );
  if (lambdas.every(({ args }) => args[0]?.kind === 'parameter')) return container;
  const converted = withParts(
    type,
    lambdas.map((each) => each.type),
  );
  return apply('each', converted, [container, ...lambdas], span, REBUILDERS[type.kind as keyof typeof REBUILDERS]);
}
