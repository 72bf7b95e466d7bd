import { typeName } from '../../types.ts';
import type { Identifier, WrittenType } from '../ast.ts';
import { backquote, enquote, isBareName } from '../quoting.ts';
import { quoteForServer } from '../server-names.ts';

export function printType(type: WrittenType): string {
  switch (type.kind) {
    case 'ARRAY':
      return `ARRAY<${printType(type.element)}>`;
    case 'MAP':
      return `MAP<${printType(type.key)}, ${printType(type.value)}>`;
    case 'STRUCT': {
      const fields = type.fields.map(({ name, type }) => `${quoteForServer(name)} ${printType(type)}`);
      // ksqlDB reads `<>` as an operator.
      return `STRUCT<${fields.join(', ') || ' '}>`;
    }
    case 'NAMED':
      return printName(type.name);
    default:
      return typeName(type);
  }
}

/** A tree built by hand may hold an unquoted name that cannot stand bare; it still prints as one name. */
export function printName(name: Identifier, canStandBare: (text: string) => boolean = isBareName): string {
  return !name.quoted && canStandBare(name.text) ? name.text : backquote(name.text);
}

export function printString(value: string): string {
  return enquote(value, "'");
}
