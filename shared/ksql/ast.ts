import type { Span } from '../errors.ts';
import type { SqlType } from '../types.ts';

interface Node<Kind extends string> {
  readonly kind: Kind;
  readonly span: Span;
}

export interface Identifier {
  /** As typed, without its quotes. */
  readonly text: string;
  readonly quoted: boolean;
  readonly span: Span;
}

/** The name as ksqlDB keeps it: upper case unless quoted. */
export function canonicalName({ text, quoted }: Identifier): string {
  return quoted ? text : text.toUpperCase();
}

export type Statement = Select | CreateStream;

export interface Select extends Node<'select'> {
  readonly items: readonly SelectItem[];
  readonly from: Relation;
  readonly window?: Window;
  readonly where?: Expression;
  readonly groupBy: readonly Expression[];
  readonly having?: Expression;
  readonly emit?: 'changes';
  readonly limit?: number;
}

export type SelectItem =
  | (Node<'all'> & { readonly source?: Identifier })
  | (Node<'single'> & { readonly expression: Expression; readonly alias?: Identifier });

export interface Relation extends Node<'source'> {
  readonly name: Identifier;
  readonly alias?: Identifier;
}

export type TimeUnit = 'MILLISECONDS' | 'SECONDS' | 'MINUTES' | 'HOURS' | 'DAYS';

export interface Duration {
  readonly amount: number;
  readonly unit: TimeUnit;
  readonly span: Span;
}

export type Window = { readonly size: Duration; readonly retention?: Duration; readonly grace?: Duration } & (
  | Node<'tumbling'>
  | (Node<'hopping'> & { readonly advance: Duration })
);

export interface CreateStream extends Node<'createStream'> {
  readonly name: Identifier;
  readonly orReplace: boolean;
  readonly ifNotExists: boolean;
  /** Empty when there is no column list, and the columns are inferred. */
  readonly columns: readonly ColumnDefinition[];
  readonly properties: readonly Property[];
}

export interface ColumnDefinition {
  readonly name: Identifier;
  /** Struct fields carry their canonical names. */
  readonly type: SqlType;
  readonly key: boolean;
  readonly span: Span;
}

export interface Property {
  readonly name: Identifier;
  readonly value: Literal;
}

export type Literal =
  | Node<'null'>
  | (Node<'boolean'> & { readonly value: boolean })
  | (Node<'string'> & { readonly value: string })
  /** As typed, with its minus sign: the spelling decides the type, and no digit is lost. */
  | (Node<'number'> & { readonly text: string });

export type ArithmeticOperator = '+' | '-' | '*' | '/' | '%';
export type ComparisonOperator = '=' | '!=' | '<' | '<=' | '>' | '>=' | 'IS DISTINCT FROM' | 'IS NOT DISTINCT FROM';

interface Binary<Kind extends string, Operator> extends Node<Kind> {
  readonly operator: Operator;
  readonly left: Expression;
  readonly right: Expression;
}

interface Predicate<Kind extends string> extends Node<Kind> {
  readonly operand: Expression;
  readonly negated: boolean;
}

export type Expression =
  | Literal
  | (Node<'column'> & { readonly source?: Identifier; readonly name: Identifier })
  /** `base->name` */
  | (Node<'field'> & { readonly base: Expression; readonly name: Identifier })
  /** `base[index]` */
  | (Node<'subscript'> & { readonly base: Expression; readonly index: Expression })
  | (Node<'negate' | 'not'> & { readonly operand: Expression })
  | Binary<'arithmetic', ArithmeticOperator>
  | Binary<'comparison', ComparisonOperator>
  /** A chain of one operator is one node, so a thousand ORs are not a thousand levels. */
  | (Node<'logical'> & { readonly operator: 'AND' | 'OR'; readonly operands: readonly Expression[] })
  | Predicate<'isNull'>
  | (Predicate<'between'> & { readonly low: Expression; readonly high: Expression })
  | (Predicate<'in'> & { readonly list: readonly Expression[] })
  | (Predicate<'like'> & { readonly pattern: Expression; readonly escape?: string })
  | (Node<'cast'> & { readonly operand: Expression; readonly type: SqlType })
  | (Node<'case'> & {
      readonly operand?: Expression;
      readonly branches: readonly { readonly when: Expression; readonly result: Expression }[];
      readonly otherwise?: Expression;
    })
  /** `COUNT(*)` has no arguments, and `a || b` is CONCAT(a, b). */
  | (Node<'call'> & { readonly name: Identifier; readonly args: readonly Expression[] });
