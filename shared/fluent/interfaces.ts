import type { Node, Statement, TSType, TSTypeElement, TSTypeReference } from '@babel/types';
import type { Span } from '../errors.ts';
import type { WrittenType } from '../ksql/ast.ts';
import { invalid } from '../ksql/check/definitions.ts';
import { LIMITS, limitError } from '../limits.ts';
import { didYouMean } from '../suggest.ts';
import { spanOf, tooDeep, unsupported, untranslatable } from './syntax.ts';
import type { Budget } from './trees.ts';
import { TYPE_NAMES } from './vocabulary.ts';

export interface EntityField {
  /** As it is spelt, as are the names within its type. */
  readonly name: string;
  readonly type: WrittenType;
  readonly role?: 'key' | { readonly header: string };
  readonly readonly: boolean;
  readonly span: Span;
}

/** An interface that describes the records of a stream or table. */
export interface Entity {
  readonly name: string;
  readonly fields: readonly EntityField[];
}

type Typed = Pick<EntityField, 'type' | 'role'>;
type Declaration = Extract<Statement, { type: 'TSInterfaceDeclaration' | 'TSTypeAliasDeclaration' }>;

const KINDS = new Map<
  string,
  'STRING' | 'BOOLEAN' | 'INT' | 'BIGINT' | 'DOUBLE' | 'BYTES' | 'DATE' | 'TIME' | 'TIMESTAMP'
>([
  ['TSStringKeyword', 'STRING'],
  ['TSNumberKeyword', 'DOUBLE'],
  ['TSBigIntKeyword', 'BIGINT'],
  ['TSBooleanKeyword', 'BOOLEAN'],
  ['StringLiteral', 'STRING'],
  ['NumericLiteral', 'DOUBLE'],
  ['BooleanLiteral', 'BOOLEAN'],
  ['Date', 'TIMESTAMP'],
  ['Uint8Array', 'BYTES'],
  ['int', 'INT'],
  ['long', 'BIGINT'],
  ['double', 'DOUBLE'],
  ['bytes', 'BYTES'],
  ['date', 'DATE'],
  ['time', 'TIME'],
  ['timestamp', 'TIMESTAMP'],
]);

const TYPE_HINT = `The types are ${Object.keys(TYPE_NAMES).join(', ')}, arrays and interfaces.`;

function literalOf(node: TSType | undefined): unknown {
  return node?.type === 'TSLiteralType' && 'value' in node.literal ? node.literal.value : undefined;
}

function decimalOf(args: readonly TSType[], span: Span): Typed {
  const [precision, scale] = args.map(literalOf) as [number, number];
  if (args.length !== 2 || !Number.isInteger(precision) || !Number.isInteger(scale) || precision < Math.max(1, scale)) {
    throw invalid(
      'A decimal needs its number of digits, and how many of them follow the point.',
      span,
      'Write decimal<10, 2>.',
    );
  }
  if (precision > LIMITS.decimalPrecision.max) throw limitError('decimalPrecision', 'This type', { span });
  return { type: { kind: 'DECIMAL', digits: { precision, scale } } };
}

export function isTypeDeclaration(node: Node): node is Declaration {
  return node.type === 'TSInterfaceDeclaration' || node.type === 'TSTypeAliasDeclaration';
}

/** A script's interfaces and type aliases. As in TypeScript, one may be used above its declaration. */
export class Interfaces {
  private readonly declarations = new Map<string, Declaration>();
  private readonly open = new Set<string>();
  private readonly budget: Budget;
  private depth = 0;

  constructor(program: readonly Statement[], budget: Budget) {
    this.budget = budget;
    for (const node of program.filter(isTypeDeclaration)) {
      const { name } = node.id;
      if (this.declarations.has(name)) throw invalid(`${name} is declared twice.`, spanOf(node.id), 'Merge the two.');
      this.declarations.set(name, node);
    }
  }

  get names(): string[] {
    return [...this.declarations.keys()];
  }

  entity(name: string, span: Span): Entity {
    return this.inside(name, span, (node) => {
      if (node.type === 'TSInterfaceDeclaration') {
        const inherited = (node.extends ?? []).flatMap(({ expression }) => {
          if (expression.type !== 'Identifier') throw unsupported(expression);
          return this.entity(expression.name, spanOf(expression)).fields;
        });
        const all = [...inherited, ...this.fields(node.body.body)];
        return { name, fields: [...new Map(all.map((field) => [field.name, field])).values()] };
      }
      if (node.typeAnnotation.type === 'TSTypeLiteral')
        return { name, fields: this.fields(node.typeAnnotation.members) };
      throw invalid(`${name} does not describe a record.`, span, `Declare it as interface ${name} { … }.`);
    });
  }

  type(node: TSType): Typed['type'] {
    const { type, role } = this.typed(node);
    if (role) throw invalid('Only a column can be a key or a header.', spanOf(node));
    return type;
  }

  private inside<Result>(name: string, span: Span, read: (node: Declaration) => Result): Result {
    const node = this.declarations.get(name);
    if (!node) {
      const hint = didYouMean(name, [...this.names, ...Object.keys(TYPE_NAMES)]);
      throw invalid(
        `There is no type named ${name}.`,
        span,
        hint ?? `Declare it: interface ${name} { … }. ${TYPE_HINT}`,
      );
    }
    if (node.typeParameters)
      throw untranslatable('a generic type', 'Write its fields out.', spanOf(node.typeParameters));
    if (this.open.has(name)) throw invalid(`${name} contains itself, which no ksql type can.`, span);
    this.budget.spend(1, span);
    this.open.add(name);
    try {
      return read(node);
    } finally {
      this.open.delete(name);
    }
  }

  private fields(members: readonly TSTypeElement[]): EntityField[] {
    return members.map((member) => {
      if (member.type !== 'TSPropertySignature' || member.computed || !member.typeAnnotation) {
        throw untranslatable('this member', 'Write name: type. For a map, use Record<string, T>.', spanOf(member));
      }
      const { key } = member;
      if (key.type !== 'Identifier' && key.type !== 'StringLiteral') throw unsupported(key);
      const name = key.type === 'Identifier' ? key.name : key.value;
      return {
        name,
        ...this.typed(member.typeAnnotation.typeAnnotation),
        readonly: !!member.readonly,
        span: spanOf(key),
      };
    });
  }

  private struct(fields: readonly EntityField[]): Typed {
    return { type: { kind: 'STRUCT', fields: fields.map(({ name, type }) => ({ name, type })) } };
  }

  private typed(node: TSType): Typed {
    this.budget.spend(1, spanOf(node));
    try {
      if (++this.depth > LIMITS.expressionDepth.max) throw tooDeep(spanOf(node));
      return this.read(node);
    } finally {
      this.depth--;
    }
  }

  private read(node: TSType): Typed {
    const kind = KINDS.get(node.type === 'TSLiteralType' ? node.literal.type : node.type);
    if (kind) return { type: { kind } };
    if (node.type === 'TSTypeReference') return this.reference(node);
    if (node.type === 'TSArrayType') return { type: { kind: 'ARRAY', element: this.type(node.elementType) } };
    if (node.type === 'TSTypeLiteral') return this.struct(this.fields(node.members));
    if (node.type === 'TSParenthesizedType') return this.typed(node.typeAnnotation);
    if (node.type === 'TSTypeOperator' && node.operator === 'readonly') return this.typed(node.typeAnnotation);
    if (node.type !== 'TSUnionType') {
      const keyword = /^TS(\w+)Keyword$/.exec(node.type)?.[1]?.toLowerCase();
      throw untranslatable(keyword ? `the type ${keyword}` : 'this kind of type', TYPE_HINT, spanOf(node));
    }
    // Any column can be null.
    const [first, ...others] = node.types
      .filter(({ type }) => type !== 'TSNullKeyword' && type !== 'TSUndefinedKeyword')
      .map((each) => this.typed(each));
    if (first && others.every((other) => JSON.stringify(other) === JSON.stringify(first))) return first;
    throw untranslatable('a union of different types', 'A column has one type, and can always be null.', spanOf(node));
  }

  private reference(node: TSTypeReference): Typed {
    const span = spanOf(node);
    if (node.typeName.type !== 'Identifier') throw unsupported(node.typeName);
    const { name } = node.typeName;
    const args = node.typeParameters?.params ?? [];
    const [first, second] = args;
    if (!this.declarations.has(name)) {
      const lower = name.toLowerCase();
      const kind = KINDS.get(name) ?? KINDS.get(lower);
      const header = literalOf(first);
      if (kind) return { type: { kind } };
      if (lower === 'decimal') return decimalOf(args, span);
      if (name === 'Key' && first) return { type: this.type(first), role: 'key' };
      if (name === 'Header' && typeof header === 'string') return { type: { kind: 'BYTES' }, role: { header } };
      if (/^(Readonly)?Array$/.test(name) && first) return { type: { kind: 'ARRAY', element: this.type(first) } };
      if (/^(Record|Map)$/.test(name) && first && second) {
        return { type: { kind: 'MAP', key: this.type(first), value: this.type(second) } };
      }
      if (Object.hasOwn(TYPE_NAMES, name)) {
        const hint = `Write ${TYPE_NAMES[name as keyof typeof TYPE_NAMES].signature}.`;
        throw invalid(`${name} lacks its type arguments.`, span, hint);
      }
    }
    const declaration = this.declarations.get(name);
    if (declaration?.type !== 'TSTypeAliasDeclaration') return this.struct(this.entity(name, span).fields);
    return this.inside(name, span, () => this.typed(declaration.typeAnnotation));
  }
}
