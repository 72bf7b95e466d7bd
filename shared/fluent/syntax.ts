import { type ParseError, parse } from '@babel/parser';
import type { Node, Statement } from '@babel/types';
import { RiffleError, type Span } from '../errors.ts';
import { LIMITS, limitError } from '../limits.ts';

export function spanOf({ start, end }: Node): Span {
  return { start: start ?? 0, end: end ?? 0 };
}

export function tooDeep(span: Span): RiffleError {
  const hint = 'Each bracket, call or operator in a chain is a level. Lists with && or || can be longer.';
  return limitError('expressionDepth', 'This expression', { hint, span });
}

export const BRACKET_OBJECTS = 'An object after => needs brackets: t => ({ id: t.id }).';

function syntaxHint(text: string, at: number): string {
  if (/^\s*(--|(select|create|insert|show|drop|describe)\s)/i.test(text))
    return 'This looks like ksql, and not Fluent.';
  if (text[at] === ':') return BRACKET_OBJECTS;
  return at === text.length ? 'Close each bracket, and finish the last step.' : 'Fluent is written as TypeScript.';
}

export function parseProgram(text: string): Statement[] {
  if (text.length > LIMITS.queryLength.max) throw limitError('queryLength', 'The script');
  try {
    const { body, directives } = parse(text, {
      sourceType: 'module',
      plugins: ['typescript'],
      attachComment: false,
    }).program;
    if (directives[0]) throw notAStatement(spanOf(directives[0]));
    // An interface that is pasted from a program often has `export` before it.
    return body.map((node) => (node.type === 'ExportNamedDeclaration' && node.declaration) || node);
  } catch (error) {
    // Babel recurses, and has no limit of its own.
    if (error instanceof RangeError) throw tooDeep({ start: 0, end: text.length });
    if (!(error instanceof SyntaxError)) throw error;
    const at = Math.min((error as ParseError).pos, text.length);
    const start = at === text.length ? Math.max(0, text.trimEnd().length - 1) : at;
    const cause = at === text.length ? 'The script ends too soon' : error.message.replace(/\.? \(\d+:\d+\)$/, '');
    throw new RiffleError('SYNTAX', `${cause}.`, { span: { start, end: start + 1 }, hint: syntaxHint(text, at) });
  }
}

export function notAStatement(span: Span): RiffleError {
  const hint = "Start with from('name'), or keep the value with const.";
  return new RiffleError('INVALID_QUERY', 'This is a value, and not a statement.', { span, hint });
}

/** `construct` completes "Fluent cannot translate …". */
export function untranslatable(construct: string, hint: string, span: Span): RiffleError {
  return new RiffleError('UNSUPPORTED', `Fluent cannot translate ${construct}.`, { span, hint });
}

const NO_LOOPS = 'Use map, filter or reduce on an array, or explode(array) for a row each.';
const NO_CHANGES = 'Nothing changes in a query. Name a value with const, and compare with ===.';
const ONLY_ARROWS = 'Write an arrow function, such as t => t.id.';
const ONLY_CHOICES = 'Write test ? one : other, which becomes a CASE.';
const SELF_CONTAINED = "A script stands alone, and all of Fluent's names are already in scope.";

const CONSTRUCTS: Partial<Record<Node['type'], readonly [construct: string, hint: string]>> = {
  AssignmentExpression: ['an assignment', NO_CHANGES],
  UpdateExpression: ['++ or --', NO_CHANGES],
  AssignmentPattern: ['a default value', 'Use ?? where the value is read.'],
  RestElement: ['a rest parameter', 'Name each value that you need.'],
  ArrayPattern: ['array destructuring', 'Use an index, such as t.items[0].'],
  SpreadElement: ['a spread here', 'To join arrays, use one.concat(other).'],
  ForStatement: ['a for loop', NO_LOOPS],
  ForInStatement: ['a for…in loop', NO_LOOPS],
  ForOfStatement: ['a for…of loop', NO_LOOPS],
  WhileStatement: ['a while loop', NO_LOOPS],
  DoWhileStatement: ['a do…while loop', NO_LOOPS],
  IfStatement: ['an if statement', ONLY_CHOICES],
  SwitchStatement: ['a switch statement', ONLY_CHOICES],
  FunctionExpression: ['the function keyword', ONLY_ARROWS],
  FunctionDeclaration: ['the function keyword', ONLY_ARROWS],
  ObjectMethod: ['a method in an object', 'Write name: value.'],
  ClassDeclaration: ['a class', 'Describe a record with an interface.'],
  TSEnumDeclaration: ['an enum', "Use a union of texts, such as 'new' | 'paid'."],
  AwaitExpression: ['await', 'Leave it out: statements run in order.'],
  ThisExpression: ['this', 'Use the parameter of the arrow function.'],
  SequenceExpression: ['the comma operator', 'For several columns, give an object: ({ a: t.a, b: t.b }).'],
  TaggedTemplateExpression: ['a tagged template', "For raw ksql, write dynamic('…')."],
  RegExpLiteral: ['a regular expression here', "Write /pattern/.test(text), or regexpReplace(text, 'pattern', 'new')."],
  NewExpression: ['new', "Write a time as ISO-8601 text, and a map as map({ key: 'value' })."],
  TryStatement: ['try…catch', 'An expression that fails gives null, so use ??.'],
  ThrowStatement: ['throw', 'Leave the record out with where.'],
  LabeledStatement: ['a label', BRACKET_OBJECTS],
  ImportDeclaration: ['an import', SELF_CONTAINED],
  Import: ['an import', SELF_CONTAINED],
  ExportNamedDeclaration: ['an export', SELF_CONTAINED],
  ExportDefaultDeclaration: ['an export', SELF_CONTAINED],
};

export function unsupported(node: Node): RiffleError {
  const words = node.type.replace(/^TS/, '').replace(/(?<=.)[A-Z]/g, ' $&');
  const [construct, hint] = CONSTRUCTS[node.type] ?? [
    `this ${words.toLowerCase()}`,
    "For raw ksql, write dynamic('…').",
  ];
  return untranslatable(construct, hint, spanOf(node));
}
