import { assertNever } from '../../errors.ts';
import { canonicalName, type Expression } from '../ast.ts';
import { isWord } from '../lexer.ts';
import { PRECEDENCE, precedenceOf, VALUE_PRECEDENCE } from '../precedence.ts';
import { printName, printString, printType } from './names.ts';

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
      return `${base.toUpperCase() === 'ARRAY' ? `(${base})` : base}[${printValue(node.index)}]`;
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
      return `${printValue(node.left)} ${node.operator} ${printValue(node.right)}`;
    case 'logical':
      return node.operands
        .map((operand) => printOperand(operand, PRECEDENCE[node.operator] + 1))
        .join(` ${node.operator} `);
    case 'isNull':
      return `${printValue(node.operand)} IS ${node.negated ? 'NOT ' : ''}NULL`;
    case 'between':
      return `${printSubject(node)} BETWEEN ${printValue(node.low)} AND ${printValue(node.high)}`;
    case 'in':
      return `${printSubject(node)} IN (${node.list.map(printExpression).join(', ')})`;
    case 'like': {
      const escapeClause = node.escape === undefined ? '' : ` ESCAPE ${printString(node.escape)}`;
      return `${printSubject(node)} LIKE ${printValue(node.pattern)}${escapeClause}`;
    }
    case 'cast':
      return `CAST(${printExpression(node.operand)} AS ${printType(node.type)})`;
    case 'case':
      return [
        node.operand ? `CASE ${printValue(node.operand)}` : 'CASE',
        ...node.branches.map(({ when, result }) => `WHEN ${printExpression(when)} THEN ${printExpression(result)}`),
        node.otherwise ? `ELSE ${printExpression(node.otherwise)} END` : 'END',
      ].join(' ');
    case 'array':
      return `ARRAY[${node.elements.map(printExpression).join(', ')}]`;
    case 'map':
      return `MAP(${node.entries.map(({ key, value }) => `${printExpression(key)} := ${printExpression(value)}`).join(', ')})`;
    case 'struct':
      return `STRUCT(${node.fields.map(({ name, value }) => `${printName(name)} := ${printExpression(value)}`).join(', ')})`;
    case 'lambda': {
      const names = node.parameters.map((name) => printName(name)).join(', ');
      return `${node.parameters.length === 1 ? names : `(${names})`} => ${printExpression(node.body)}`;
    }
    case 'call': {
      const countsRows = node.args.length === 0 && canonicalName(node.name) === 'COUNT';
      return `${printName(node.name)}(${countsRows ? '*' : node.args.map(printExpression).join(', ')})`;
    }
    default:
      return assertNever(node);
  }
}

function printSubject({ operand, negated }: { operand: Expression; negated: boolean }): string {
  return printValue(operand) + (negated ? ' NOT' : '');
}

/** In brackets if it binds less tightly than its place demands. */
export function printOperand(node: Expression, least: number): string {
  const text = printExpression(node);
  return precedenceOf(node) < least ? `(${text})` : text;
}

/** In brackets if it is a condition. */
export function printValue(node: Expression): string {
  return printOperand(node, VALUE_PRECEDENCE);
}
