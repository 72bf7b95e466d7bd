import { assertNever } from '../errors.ts';
import type { ColumnDefinition, CreateAs, CreateSource, Property, Statement } from './ast.ts';
import { printExpression, printValue } from './print/expressions.ts';
import { printName, printString, printType } from './print/names.ts';
import { joinPresent, printSelect } from './print/queries.ts';
import { quoteIdentifier } from './quoting.ts';

export { printExpression, quoteIdentifier };

/** The query that opening a topic runs. */
export function selectAllFrom(topic: string): string {
  return `SELECT * FROM ${quoteIdentifier(topic)} EMIT CHANGES;`;
}

/** One clause to a line, and a final `;`. */
export function printStatement(statement: Statement): string {
  return `${printClauses(statement)};`;
}

function printClauses(node: Statement): string {
  switch (node.kind) {
    case 'select':
      return printSelect(node);
    case 'createSource': {
      const columns = node.columns.map((column) => `  ${printColumn(column)}`).join(',\n');
      return joinPresent('\n', [printCreate(node) + (columns && ` (\n${columns}\n)`), printWith(node.properties)]);
    }
    case 'createAs':
      return `${joinPresent('\n', [printCreate(node), printWith(node.properties)])} AS\n${printSelect(node.query)}`;
    case 'createType':
      return joinPresent(' ', [
        'CREATE TYPE',
        node.ifNotExists && 'IF NOT EXISTS',
        printName(node.name),
        'AS',
        printType(node.type),
      ]);
    case 'insertSelect':
      return joinPresent('\n', [
        `INSERT INTO ${printName(node.target)}`,
        printWith(node.properties),
        printSelect(node.query),
      ]);
    case 'insertValues': {
      const columns = node.columns.map((name) => printName(name)).join(', ');
      return `INSERT INTO ${printName(node.target)}${columns && ` (${columns})`}\nVALUES (${node.values.map(printValue).join(', ')})`;
    }
    case 'alter':
      return `ALTER ${node.what} ${printName(node.name)}\n${node.added.map((column) => `ADD COLUMN ${printColumn(column)}`).join(',\n')}`;
    case 'drop':
      return joinPresent(' ', [
        'DROP',
        node.what,
        node.ifExists && 'IF EXISTS',
        printName(node.name),
        node.deleteTopic && 'DELETE TOPIC',
      ]);
    case 'show':
      return `SHOW ${node.what}`;
    case 'describe':
      return joinPresent(' ', ['DESCRIBE', node.what === 'FUNCTION' && 'FUNCTION', printName(node.name)]);
    case 'explain':
      return `EXPLAIN ${'kind' in node.subject ? printClauses(node.subject) : printName(node.subject)}`;
    case 'define':
      return printAssignment('DEFINE', printName(node.name), node.value);
    case 'set':
      return printAssignment('SET', printString(node.property), node.value);
    default:
      return assertNever(node);
  }
}

function printCreate(node: CreateSource | CreateAs): string {
  return joinPresent(' ', [
    'CREATE',
    node.orReplace && 'OR REPLACE',
    node.kind === 'createSource' && node.readOnly && 'SOURCE',
    node.what,
    node.ifNotExists && 'IF NOT EXISTS',
    printName(node.name),
  ]);
}

function printColumn({ name, type, role }: ColumnDefinition): string {
  return joinPresent(' ', [
    printName(name),
    printType(type),
    typeof role === 'object' ? `HEADER(${printString(role.header)})` : role,
  ]);
}

function printWith(properties: readonly Property[]): string {
  const settings = properties.map(({ name, value }) => `${printName(name)}=${printExpression(value)}`).join(', ');
  return settings && `WITH (${settings})`;
}

function printAssignment(verb: 'DEFINE' | 'SET', target: string, value: string | undefined): string {
  return value === undefined ? `UN${verb} ${target}` : `${verb} ${target} = ${printString(value)}`;
}
