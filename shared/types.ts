export type SqlType =
  | { readonly kind: 'BOOLEAN' | 'INT' | 'DOUBLE' | 'STRING' | 'BYTES' | 'DATE' | 'TIME' | 'TIMESTAMP' }
  /** An inferred BIGINT is `unbounded`: nobody chose 64 bits for it, so its arithmetic never wraps. */
  | { readonly kind: 'BIGINT'; readonly unbounded?: true }
  /** An inferred DECIMAL has no `digits`: it holds any number exactly. */
  | { readonly kind: 'DECIMAL'; readonly digits?: DecimalDigits }
  | { readonly kind: 'ARRAY'; readonly element: SqlType }
  | { readonly kind: 'MAP'; readonly key: SqlType; readonly value: SqlType }
  | { readonly kind: 'STRUCT'; readonly fields: readonly StructField[] }
  /** The NULL literal, or a field that has held nothing else so far. */
  | { readonly kind: 'NULL' }
  /** An undeclared field whose values have no one scalar type: objects, arrays or a mixture. */
  | { readonly kind: 'JSON' };

export interface DecimalDigits {
  readonly precision: number;
  readonly scale: number;
}

export interface StructField {
  readonly name: string;
  readonly type: SqlType;
}

export function isNumeric({ kind }: SqlType): boolean {
  return kind === 'INT' || kind === 'BIGINT' || kind === 'DECIMAL' || kind === 'DOUBLE';
}

/** A numeric type that nobody gave a size. */
export function isInferred(type: SqlType): boolean {
  return type.kind === 'BIGINT' ? type.unbounded === true : type.kind === 'DECIMAL' && !type.digits;
}

/** Whether the type, or any inside it, passes the test. */
export function containsType(type: SqlType, test: (type: SqlType) => boolean): boolean {
  if (test(type)) return true;
  if (type.kind === 'STRUCT') return type.fields.some((field) => containsType(field.type, test));
  if (type.kind === 'MAP') return containsType(type.key, test) || containsType(type.value, test);
  return type.kind === 'ARRAY' && containsType(type.element, test);
}

/** The type as messages and column headers show it. */
export function typeName(type: SqlType): string {
  switch (type.kind) {
    case 'DECIMAL':
      return type.digits ? `DECIMAL(${type.digits.precision}, ${type.digits.scale})` : 'DECIMAL';
    case 'ARRAY':
      return `ARRAY<${typeName(type.element)}>`;
    case 'MAP':
      return `MAP<${typeName(type.key)}, ${typeName(type.value)}>`;
    case 'STRUCT':
      return `STRUCT<${type.fields.map((field) => `${field.name} ${typeName(field.type)}`).join(', ')}>`;
    default:
      return type.kind;
  }
}
