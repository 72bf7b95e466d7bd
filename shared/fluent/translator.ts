import type * as Js from '@babel/types';
import type { Span } from '../errors.ts';
import { invalid } from '../ksql/check/definitions.ts';
import { LIMITS } from '../limits.ts';
import { didYouMean } from '../suggest.ts';
import { callDefined, callNamed, callOn, type Script, type TypedCall } from './calls.ts';
import { globalConstant, mapOfPairs, NAMESPACES, testPattern } from './globals.ts';
import { numberOf } from './literals.ts';
import { indexInto, type Key, keyOf, memberOf, spreadOver } from './members.ts';
import { claimedType, declaredType } from './names.ts';
import { binary, chain, convert, unary } from './operators.ts';
import { asText, BOOLEAN, call, choose, STRING, scalar, toScalar } from './scalars.ts';
import { bindingsOf, lookUp, type Scope } from './scope.ts';
import { BRACKET_OBJECTS, spanOf, tooDeep, unsupported, untranslatable } from './syntax.ts';
import { type Arrow, expectKind, type Fields, misplaced, type Property, type Value } from './values.ts';
import { fluentName } from './vocabulary.ts';

type Member = Js.MemberExpression | Js.OptionalMemberExpression;
type Invocation = Js.CallExpression | Js.OptionalCallExpression | Js.NewExpression;

/** Turns Babel's tree into values that hold ksql's. */
export class Translator {
  private readonly script: Script;
  private depth = 0;

  constructor(script: Script) {
    this.script = script;
  }

  value(node: Js.Node, scope: Scope): Value {
    const span = spanOf(node);
    this.script.budget.spend(1, span);
    if (++this.depth > LIMITS.expressionDepth.max) throw tooDeep(span);
    const value = this.translate(node, scope, span);
    this.depth--;
    return value;
  }

  /** `const a = …, { b } = …` */
  declare(node: Js.VariableDeclaration, outer: Scope): Scope {
    if (node.kind !== 'const')
      throw untranslatable(node.kind, 'Nothing changes in a query, so use const.', spanOf(node));
    return node.declarations.reduce((scope, { id, init }) => {
      if (!init) throw invalid('A constant needs a value.', spanOf(id));
      return this.bind(id, this.value(init, scope), scope);
    }, outer);
  }

  private bind(pattern: Js.Node, value: Value, outer: Scope): Scope {
    if (pattern.type === 'Identifier') {
      const once = value.kind === 'scalar' && this.script.functions.unrepeatable(value.expression);
      if (once && /^(random|uuid)$/i.test(once.name.text)) {
        const hint = 'Each use would get another value. Call it where it is used.';
        throw untranslatable(`a name for ${fluentName(once.name.text)}()`, hint, spanOf(pattern));
      }
      return { name: pattern.name, value, outer };
    }
    if (pattern.type !== 'ObjectPattern') throw unsupported(pattern);
    return pattern.properties.reduce((scope, property) => {
      if (property.type !== 'ObjectProperty') throw unsupported(property);
      return this.bind(property.value, memberOf(value, this.key(property, scope), spanOf(property.key)), scope);
    }, outer);
  }

  private translate(node: Js.Node, scope: Scope, span: Span): Value {
    const value = (part: Js.Node): Value => this.value(part, scope);
    switch (node.type) {
      case 'StringLiteral':
        return { kind: 'text', value: node.value, span };
      case 'NumericLiteral':
      case 'BigIntLiteral':
        return numberOf(node);
      case 'BooleanLiteral':
        return scalar({ kind: 'boolean', value: node.value, span }, BOOLEAN);
      case 'NullLiteral':
        return scalar({ kind: 'null', span });
      case 'TemplateLiteral':
        return this.template(node, scope);
      case 'Identifier':
        return this.named(node.name, scope, span);
      case 'ArrayExpression':
        return { kind: 'list', elements: this.list(node.elements, scope, span), span };
      case 'ObjectExpression':
        return this.object(node, scope);
      case 'ArrowFunctionExpression':
        return this.arrow(node, scope);
      case 'MemberExpression':
      case 'OptionalMemberExpression':
        return this.member(node, scope);
      case 'CallExpression':
      case 'OptionalCallExpression':
        return this.call(node, scope);
      case 'NewExpression':
        if (node.callee.type !== 'Identifier' || node.callee.name !== 'Map') throw unsupported(node);
        return mapOfPairs(this.site(node, 'Map', node.callee, scope));
      case 'UnaryExpression':
        return unary(node.operator, () => value(node.argument), span);
      case 'BinaryExpression':
        return binary(node.operator, value(node.left), value(node.right), span);
      case 'LogicalExpression':
        return chain(node.operator, operandsOf(node).map(value), span);
      case 'ConditionalExpression':
        return choose(value(node.test), value(node.consequent), value(node.alternate), span);
      case 'TSAsExpression':
      case 'TSTypeAssertion':
        return this.assertion(node, value(node.expression));
      case 'TSNonNullExpression':
      case 'TSSatisfiesExpression':
        return value(node.expression);
      default:
        throw unsupported(node);
    }
  }

  private named(name: string, scope: Scope, span: Span): Value {
    const bound = lookUp(scope, name);
    // A text keeps its own place, where any ksql in it lies.
    if (bound) return bound.kind === 'text' || bound.kind === 'arrow' ? bound : { ...bound, span };
    if (name === 'undefined') return scalar({ kind: 'null', span });
    const hint = didYouMean(
      name,
      [...bindingsOf(scope)].map((binding) => binding.name),
    );
    throw invalid(
      `${name} is not defined.`,
      span,
      hint ?? `For a column, write t.${name}. A constant must come before its use.`,
    );
  }

  private template(node: Js.TemplateLiteral, scope: Scope): Value {
    const { quasis, expressions } = node;
    const span = spanOf(node);
    const parts = quasis.flatMap((quasi, index): Value[] => {
      const inserted = expressions[index];
      const text: Value = { kind: 'text', value: quasi.value.cooked ?? '', span: spanOf(quasi) };
      return [...(text.value ? [text] : []), ...(inserted ? [this.value(inserted, scope)] : [])];
    });
    if (!parts.every((part) => part.kind === 'text')) return call('CONCAT', parts.map(asText), span, STRING);
    for (const part of parts) this.script.budget.spend(expressions.length && part.value.length, span);
    return { kind: 'text', value: parts.map((part) => part.value).join(''), span };
  }

  private list(nodes: readonly (Js.Node | null)[], scope: Scope, span: Span): Value[] {
    return nodes.flatMap((node) => {
      if (!node) throw untranslatable('a hole in an array', 'Write null there.', span);
      if (node.type !== 'SpreadElement') return [this.held(node, scope)];
      const spread = this.value(node.argument, scope);
      if (spread.kind !== 'list') throw unsupported(node);
      this.script.budget.spend(spread.elements.length, span);
      return spread.elements;
    });
  }

  /** An array or an object is written out wherever it is used, so each use of one costs its size. */
  private held(node: Js.Node, scope: Scope): Value {
    const value = this.value(node, scope);
    const waiting = node.type === 'ArrayExpression' || node.type === 'ObjectExpression' ? [] : [value];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const parts =
        next.kind === 'list' ? next.elements : next.kind === 'fields' ? next.properties.map((each) => each.value) : [];
      this.script.budget.spend(parts.length, spanOf(node));
      for (const part of parts) waiting.push(part);
    }
    return value;
  }

  private key({ key, computed }: Js.ObjectProperty, scope: Scope): Key {
    const span = spanOf(key);
    if (!computed && key.type === 'Identifier') return keyOf(key.name, span);
    if (key.type === 'NumericLiteral') return keyOf(String(key.value), span);
    const given = this.value(key, scope);
    return given.kind === 'exact name'
      ? { key: given.name.text, name: given.name }
      : keyOf(expectKind(given, 'text').value, span);
  }

  private object(node: Js.ObjectExpression, scope: Scope): Fields {
    const properties = new Map<string, Property>();
    const spreads: Fields['spreads'][number][] = [];
    for (const part of node.properties) {
      if (part.type === 'ObjectMethod') throw unsupported(part);
      if (part.type === 'ObjectProperty') {
        const key = this.key(part, scope);
        properties.set(key.key, { ...key, value: this.held(part.value, scope) });
        continue;
      }
      const spread = this.held(part.argument, scope);
      if (spread.kind !== 'fields' && spread.kind !== 'row' && spread.kind !== 'scalar')
        throw misplaced(spread, 'an object or a record');
      for (const record of spread.kind === 'fields' ? spread.spreads : [spread]) {
        spreadOver(properties, record);
        spreads.push(record);
      }
      if (spread.kind === 'fields') for (const property of spread.properties) properties.set(property.key, property);
    }
    return { kind: 'fields', properties: [...properties.values()], spreads, span: spanOf(node) };
  }

  private arrow(node: Js.ArrowFunctionExpression, outer: Scope): Arrow {
    const span = spanOf(node);
    if (node.async) throw untranslatable('an async function', 'Leave async out: a query waits for nothing.', span);
    const call = (args: readonly Value[]): Value => {
      let scope = node.params.reduce((inner, pattern, index) => this.bind(pattern, args[index] as Value, inner), outer);
      if (node.body.type !== 'BlockStatement') return this.value(node.body, scope);
      for (const statement of node.body.body) {
        if (statement.type === 'ReturnStatement' && statement.argument) return this.value(statement.argument, scope);
        if (statement.type === 'VariableDeclaration') scope = this.declare(statement, scope);
        else if (statement.type === 'ExpressionStatement') this.value(statement.expression, scope);
        else if (statement.type !== 'ReturnStatement') throw unsupported(statement);
      }
      throw invalid('This function returns nothing.', span, BRACKET_OBJECTS);
    };
    return {
      kind: 'arrow',
      parameters: node.params.map((each) => (each.type === 'Identifier' ? each.name : '')),
      call,
      span,
    };
  }

  /** `Math.abs`, unless the script has a `Math` of its own. */
  private globalName({ object, property, computed }: Member, scope: Scope): string | undefined {
    const isGlobal = object.type === 'Identifier' && NAMESPACES.includes(object.name) && !lookUp(scope, object.name);
    return isGlobal && !computed && property.type === 'Identifier' ? `${object.name}.${property.name}` : undefined;
  }

  /** `?.` needs nothing of its own: in ksql a member of a null is null. */
  private member(node: Member, scope: Scope): Value {
    const { object, property } = node;
    const span = spanOf(node);
    const global = this.globalName(node, scope);
    if (global) return globalConstant(global, span);
    const base = this.value(object, scope);
    if (node.computed) return indexInto(base, this.value(property, scope), span);
    if (property.type !== 'Identifier') throw unsupported(property);
    return memberOf(base, keyOf(property.name, spanOf(property)), span);
  }

  private site(node: Invocation, name: string, nameNode: Js.Node, scope: Scope): TypedCall {
    const span = spanOf(node);
    const types = node.typeParameters?.type === 'TSTypeParameterInstantiation' ? node.typeParameters.params : [];
    return { name, nameSpan: spanOf(nameNode), args: this.list(node.arguments, scope, span), type: types[0], span };
  }

  private call(node: Invocation, scope: Scope): Value {
    const { callee } = node;
    if (callee.type === 'Identifier' && !lookUp(scope, callee.name)) {
      return callNamed(this.site(node, callee.name, callee, scope), this.script);
    }
    if (callee.type !== 'MemberExpression' && callee.type !== 'OptionalMemberExpression') {
      return callDefined(this.value(callee, scope), this.site(node, '', callee, scope));
    }
    const { object, property } = callee;
    if (callee.computed || property.type !== 'Identifier') {
      throw untranslatable('a call of a computed member', "Write the method's name after a dot.", spanOf(property));
    }
    const global = this.globalName(callee, scope);
    if (global) return callNamed(this.site(node, global, callee, scope), this.script);
    if (object.type === 'RegExpLiteral' && property.name === 'test') {
      return testPattern(object, this.site(node, 'test', property, scope));
    }
    return callOn(this.value(object, scope), this.site(node, property.name, property, scope), this.script);
  }

  /** `as` converts to a simple type. Of a container, or of raw ksql, it only says what the type is. */
  private assertion(node: Js.TSAsExpression | Js.TSTypeAssertion, given: Value): Value {
    const { typeAnnotation: written, expression: operand } = node;
    const isConst =
      written.type === 'TSTypeReference' && written.typeName.type === 'Identifier' && written.typeName.name === 'const';
    if (isConst || written.type === 'TSAnyKeyword' || written.type === 'TSUnknownKeyword') return given;
    const type = declaredType(this.script.interfaces.type(written));
    if (type.kind === 'STRUCT' && given.kind !== 'scalar') return given;
    const isRaw =
      operand.type === 'CallExpression' && operand.callee.type === 'Identifier' && operand.callee.name === 'dynamic';
    if (isRaw || type.kind === 'ARRAY' || type.kind === 'MAP' || type.kind === 'STRUCT') {
      return scalar(toScalar(given, type).expression, claimedType(type));
    }
    return convert(given, type, spanOf(node));
  }
}

/** A chain of one operator is one level, however long. */
function operandsOf(node: Js.LogicalExpression): Js.Node[] {
  const operands: Js.Node[] = [];
  let left: Js.Node = node;
  for (; left.type === 'LogicalExpression' && left.operator === node.operator; left = left.left)
    operands.push(left.right);
  return [left, ...operands.reverse()];
}
