import { assertNever } from '../errors.ts';
import { type SqlType, typeName } from '../types.ts';
import {
  type CreateStream,
  canonicalName,
  type Duration,
  type Expression,
  type Identifier,
  type Select,
  type SelectItem,
  type Statement,
  type Window,
} from './ast.ts';
import { isWord } from './lexer.ts';
import { PRECEDENCE } from './precedence.ts';
import { backquote, isBareName, quoteIdentifier } from './quoting.ts';

export { quoteIdentifier };

/** ksqlDB takes no bare condition as an operand, a subscript, a grouping key or the subject of a CASE. */
const VALUE = PRECEDENCE.predicate + 1;

/** The query that opening a topic runs. */
export function selectAllFrom(topic: string): string {
  return `SELECT * FROM ${quoteIdentifier(topic)} EMIT CHANGES;`;
}

/** One clause to a line, and a final `;`. */
export function printStatement(statement: Statement): string {
  const clauses = statement.kind === 'select' ? selectClauses(statement) : createStreamClauses(statement);
  return `${clauses.filter(Boolean).join('\n')};`;
}

type Clause = string | false | undefined;

function selectClauses({ items, from, window, where, groupBy, having, emit, limit }: Select): Clause[] {
  return [
    `SELECT ${items.map(printSelectItem).join(', ')}`,
    `FROM ${printName(from.name)}${printAlias(from.alias)}`,
    window && printWindow(window),
    where && `WHERE ${printExpression(where)}`,
    groupBy.length > 0 && `GROUP BY ${groupBy.map((key) => printOperand(key, VALUE)).join(', ')}`,
    having && `HAVING ${printExpression(having)}`,
    emit && `EMIT ${emit.toUpperCase()}`,
    limit !== undefined && `LIMIT ${limit}`,
  ];
}

function createStreamClauses({ name, orReplace, ifNotExists, columns, properties }: CreateStream): Clause[] {
  const head = ['CREATE', orReplace && 'OR REPLACE', 'STREAM', ifNotExists && 'IF NOT EXISTS', printName(name)];
  const definitions = columns.map(
    ({ name, type, key }) => `  ${printName(name)} ${printType(type)}${key ? ' KEY' : ''}`,
  );
  const settings = properties.map(({ name, value }) => `${printName(name)}=${printExpression(value)}`);
  return [
    [...head, columns.length > 0 && `(\n${definitions.join(',\n')}\n)`].filter(Boolean).join(' '),
    settings.length > 0 && `WITH (${settings.join(', ')})`,
  ];
}

function printSelectItem(item: SelectItem): string {
  if (item.kind === 'single') return printExpression(item.expression) + printAlias(item.alias);
  return item.source ? `${printName(item.source)}.*` : '*';
}

function printAlias(alias: Identifier | undefined): string {
  return alias ? ` AS ${printName(alias)}` : '';
}

function printWindow(window: Window): string {
  const parts: [string, Duration | undefined][] = [
    ['SIZE', window.size],
    ['ADVANCE BY', window.kind === 'hopping' ? window.advance : undefined],
    ['RETENTION', window.retention],
    ['GRACE PERIOD', window.grace],
  ];
  const present = parts.flatMap(([label, duration]) => (duration ? `${label} ${printDuration(duration)}` : []));
  return `WINDOW ${window.kind.toUpperCase()} (${present.join(', ')})`;
}

function printDuration({ amount, unit }: Duration): string {
  return `${amount} ${amount === 1 ? unit.slice(0, -1) : unit}`;
}

export function printExpression(node: Expression): string {
  switch (node.kind) {
    case 'null':
      return 'NULL';
    case 'boolean':
      return node.value ? 'TRUE' : 'FALSE';
    case 'string':
      return printString(node.value);
    case 'number':
      return node.text;
    case 'column': {
      if (!node.source) return printName(node.name);
      // Without the space, `t.1st` would read as the number `.1`.
      return `${printName(node.source)}.${printName(node.name, isWord).replace(/^\d/, ' $&')}`;
    }
    case 'field':
      return `${printOperand(node.base, PRECEDENCE.primary)}->${printName(node.name, isWord)}`;
    case 'subscript': {
      const base = printOperand(node.base, PRECEDENCE.primary);
      return `${base.toUpperCase() === 'ARRAY' ? `(${base})` : base}[${printOperand(node.index, VALUE)}]`;
    }
    case 'negate': {
      const operand = printOperand(node.operand, PRECEDENCE.sign);
      // `--` would start a comment, and `-1` is a literal.
      if (operand.startsWith('-')) return `- ${operand}`;
      return node.operand.kind === 'number' ? `-(${operand})` : `-${operand}`;
    }
    case 'not':
      return `NOT ${printOperand(node.operand, PRECEDENCE.NOT)}`;
    case 'arithmetic': {
      const level = PRECEDENCE[node.operator];
      return `${printOperand(node.left, level)} ${node.operator} ${printOperand(node.right, level + 1)}`;
    }
    case 'comparison':
      return `${printOperand(node.left, VALUE)} ${node.operator} ${printOperand(node.right, VALUE)}`;
    case 'logical':
      return node.operands
        .map((operand) => printOperand(operand, PRECEDENCE[node.operator] + 1))
        .join(` ${node.operator} `);
    case 'isNull':
      return `${printOperand(node.operand, VALUE)} IS ${node.negated ? 'NOT ' : ''}NULL`;
    case 'between':
      return `${printSubject(node)} BETWEEN ${printOperand(node.low, VALUE)} AND ${printOperand(node.high, VALUE)}`;
    case 'in':
      return `${printSubject(node)} IN (${node.list.map(printExpression).join(', ')})`;
    case 'like': {
      const escapeClause = node.escape === undefined ? '' : ` ESCAPE ${printString(node.escape)}`;
      return `${printSubject(node)} LIKE ${printOperand(node.pattern, VALUE)}${escapeClause}`;
    }
    case 'cast':
      return `CAST(${printExpression(node.operand)} AS ${printType(node.type)})`;
    case 'case':
      return [
        node.operand ? `CASE ${printOperand(node.operand, VALUE)}` : 'CASE',
        ...node.branches.map(({ when, result }) => `WHEN ${printExpression(when)} THEN ${printExpression(result)}`),
        node.otherwise ? `ELSE ${printExpression(node.otherwise)} END` : 'END',
      ].join(' ');
    case 'call': {
      const countsRows = node.args.length === 0 && canonicalName(node.name) === 'COUNT';
      return `${printName(node.name)}(${countsRows ? '*' : node.args.map(printExpression).join(', ')})`;
    }
    default:
      return assertNever(node);
  }
}

function printSubject({ operand, negated }: { operand: Expression; negated: boolean }): string {
  return printOperand(operand, VALUE) + (negated ? ' NOT' : '');
}

/** In brackets if it binds less tightly than its place demands. */
function printOperand(node: Expression, least: number): string {
  const text = printExpression(node);
  return precedenceOf(node) < least ? `(${text})` : text;
}

function precedenceOf(node: Expression): number {
  switch (node.kind) {
    case 'logical':
    case 'arithmetic':
      return PRECEDENCE[node.operator];
    case 'not':
      return PRECEDENCE.NOT;
    case 'comparison':
    case 'isNull':
    case 'between':
    case 'in':
    case 'like':
      return PRECEDENCE.predicate;
    case 'negate':
      return PRECEDENCE.sign;
    case 'number':
      return node.text.startsWith('-') ? PRECEDENCE.sign : PRECEDENCE.primary;
    default:
      return PRECEDENCE.primary;
  }
}

function printType(type: SqlType): string {
  switch (type.kind) {
    case 'ARRAY':
      return `ARRAY<${printType(type.element)}>`;
    case 'MAP':
      return `MAP<${printType(type.key)}, ${printType(type.value)}>`;
    case 'STRUCT': {
      const fields = type.fields.map(({ name, type }) => {
        return `${name === name.toUpperCase() ? quoteIdentifier(name) : backquote(name)} ${printType(type)}`;
      });
      // ksqlDB reads `<>` as an operator.
      return `STRUCT<${fields.join(', ') || ' '}>`;
    }
    default:
      return typeName(type);
  }
}

/** A tree built by hand may hold an unquoted name that cannot stand bare; it still prints as one name. */
function printName(name: Identifier, canStandBare: (text: string) => boolean = isBareName): string {
  return !name.quoted && canStandBare(name.text) ? name.text : backquote(name.text);
}

function printString(value: string): string {
  return `'${value.replaceAll("'", "''")}'`;
}
