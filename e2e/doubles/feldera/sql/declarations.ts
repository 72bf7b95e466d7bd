import { Cursor, isWord, type Name, type Span, SqlFault, type Token, tokensOf } from './tokens.ts';
import { type Field, fieldOf, readType } from './types.ts';

export interface Property {
  readonly key: Token;
  readonly value: Token;
}

interface Declared extends Name {
  readonly span: Span;
  readonly materialized: boolean;
  readonly properties: readonly Property[];
}

export interface TableDeclaration extends Declared {
  readonly kind: 'table';
  readonly fields: readonly Field[];
  readonly key: readonly string[];
}

export interface ViewDeclaration extends Declared {
  readonly kind: 'view';
  /** Other views can read it, and nobody else. */
  readonly isLocal: boolean;
  readonly columnNames: readonly Name[];
  readonly query: readonly Token[];
}

const IGNORED_CLAUSES = ['lateness', 'default', 'watermark', 'foreign'];

export function statementsOf(program: string): Token[][] {
  const statements: Token[][] = [[]];
  for (const token of tokensOf(program)) {
    if (token.text === ';') statements.push([]);
    else statements.at(-1)?.push(token);
  }
  return statements.filter((tokens) => tokens.length > 0);
}

function readName(cursor: Cursor): Name & { span: Span } {
  const span = cursor.next ?? { start: 0, end: 1 };
  return { ...cursor.name(), span };
}

function readProperties(cursor: Cursor): Property[] {
  if (!cursor.accept('with (')) return [];
  return cursor.list(() => {
    const key = cursor.take('a string', 'string');
    cursor.expect('=');
    return { key, value: cursor.take('a string', 'string') };
  });
}

function readTable(cursor: Cursor): TableDeclaration {
  const name = readName(cursor);
  const fields: Field[] = [];
  const key: string[] = [];
  const late: string[] = [];
  cursor.expect('(');
  cursor.list(() => {
    if (cursor.accept('primary key (')) return key.push(...cursor.list(() => cursor.name().name));
    if (cursor.accept('foreign key')) return cursor.until(',', ')');
    const { span, ...column } = readName(cursor);
    if (fields.some((field) => field.name === column.name)) {
      throw new SqlFault(span, `Column with name '${column.name}' already defined`, 'Duplicate name');
    }
    let type = readType(cursor);
    for (;;) {
      if (cursor.accept('primary key')) key.push(column.name);
      else if (cursor.accept('not null')) type = { ...type, nullable: false };
      else if (IGNORED_CLAUSES.some((word) => isWord(cursor.next, word))) {
        if (cursor.take('a clause', 'word').value === 'lateness') late.push(column.name);
        cursor.until(',', ')', 'primary', 'not', ...IGNORED_CLAUSES);
      } else return fields.push(fieldOf(column, type));
    }
  });
  const properties = readProperties(cursor);
  if (cursor.next) throw cursor.unexpected('";"');
  const nullable = key.find((column) => fields.find((field) => field.name === column)?.columntype.nullable !== false);
  if (nullable) throw new SqlFault(name.span, `PRIMARY KEY column '${nullable}' must be declared NOT NULL`);
  const materialized =
    properties.some((each) => each.key.value === 'materialized' && each.value.value === 'true') ||
    (key.length > 0 && !key.some((column) => late.includes(column)));
  return { kind: 'table', ...name, fields, key, properties, materialized };
}

export function declarationOf(statement: readonly Token[]): TableDeclaration | ViewDeclaration {
  const cursor = new Cursor(statement);
  cursor.expect('create');
  if (cursor.accept('table')) return readTable(cursor);
  const materialized = cursor.accept('materialized');
  const isLocal = !materialized && cursor.accept('local');
  if (!cursor.accept('view')) throw cursor.unexpected('"TABLE" or "VIEW"');
  const name = readName(cursor);
  const columnNames = cursor.accept('(') ? cursor.list(() => cursor.name()) : [];
  const properties = readProperties(cursor);
  cursor.expect('as');
  if (!cursor.next) throw cursor.unexpected('a query');
  return { kind: 'view', ...name, materialized, isLocal, columnNames, properties, query: cursor.until() };
}
