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

/** A type as it is written: it may hold the names of custom types. Struct fields carry their canonical names. */
export type WrittenType =
  | Exclude<SqlType, { kind: 'ARRAY' | 'MAP' | 'STRUCT' }>
  | { readonly kind: 'ARRAY'; readonly element: WrittenType }
  | { readonly kind: 'MAP'; readonly key: WrittenType; readonly value: WrittenType }
  | { readonly kind: 'STRUCT'; readonly fields: readonly { readonly name: string; readonly type: WrittenType }[] }
  | { readonly kind: 'NAMED'; readonly name: Identifier };

export type Statement =
  | Select
  | CreateSource
  | CreateAs
  | InsertSelect
  | InsertValues
  | Alter
  | (Node<'createType'> & { readonly name: Identifier; readonly ifNotExists: boolean; readonly type: WrittenType })
  | Drop
  /** LIST is another spelling. EXTENDED is accepted, and changes nothing. */
  | (Node<'show'> & {
      readonly what: 'STREAMS' | 'TABLES' | 'TOPICS' | 'TYPES' | 'FUNCTIONS' | 'QUERIES' | 'VARIABLES';
    })
  | (Node<'describe'> & { readonly what: 'SOURCE' | 'FUNCTION'; readonly name: Identifier })
  /** Of a statement, or of the query behind a declared name. */
  | (Node<'explain'> & { readonly subject: Select | CreateAs | InsertSelect | Identifier })
  /** `value` is absent for UNDEFINE. */
  | (Node<'define'> & { readonly name: Identifier; readonly value?: string })
  /** `value` is absent for UNSET. */
  | (Node<'set'> & { readonly property: string; readonly value?: string });

export type SourceKind = 'STREAM' | 'TABLE';

export interface Select extends Node<'select'> {
  readonly items: readonly SelectItem[];
  readonly from: Relation;
  readonly joins: readonly Join[];
  readonly window?: Window;
  readonly where?: Expression;
  readonly groupBy: readonly Expression[];
  readonly partitionBy: readonly Expression[];
  readonly having?: Expression;
  readonly emit?: 'changes' | 'final';
  readonly limit?: number;
}

export type SelectItem =
  | (Node<'all'> & { readonly source?: Identifier })
  /** `base->*` */
  | (Node<'allFields'> & { readonly base: Expression })
  | (Node<'single'> & { readonly expression: Expression; readonly alias?: Identifier });

export interface Relation extends Node<'source'> {
  readonly name: Identifier;
  readonly alias?: Identifier;
}

export interface Join extends Node<'join'> {
  readonly type: 'INNER' | 'LEFT' | 'RIGHT' | 'FULL';
  readonly right: Relation;
  /** `WITHIN 1 HOUR` has no `after`; `WITHIN (1 HOUR, 2 HOURS)` has. */
  readonly within?: { readonly before: Duration; readonly after?: Duration; readonly grace?: Duration };
  readonly on: Expression;
}

export type TimeUnit = 'MILLISECONDS' | 'SECONDS' | 'MINUTES' | 'HOURS' | 'DAYS';

export interface Duration {
  readonly amount: number;
  readonly unit: TimeUnit;
  readonly span: Span;
}

/** A session's `size` is its gap. */
export type Window = { readonly size: Duration; readonly retention?: Duration; readonly grace?: Duration } & (
  | Node<'tumbling' | 'session'>
  | (Node<'hopping'> & { readonly advance: Duration })
);

interface Create<Kind extends string> extends Node<Kind> {
  readonly what: SourceKind;
  readonly name: Identifier;
  readonly orReplace: boolean;
  readonly ifNotExists: boolean;
  readonly properties: readonly Property[];
}

export interface CreateSource extends Create<'createSource'> {
  /** `CREATE SOURCE STREAM` */
  readonly readOnly: boolean;
  /** Empty when there is no column list, and the columns are inferred. */
  readonly columns: readonly ColumnDefinition[];
}

export interface CreateAs extends Create<'createAs'> {
  readonly query: Select;
}

export interface InsertSelect extends Node<'insertSelect'> {
  readonly target: Identifier;
  readonly properties: readonly Property[];
  readonly query: Select;
}

export interface InsertValues extends Node<'insertValues'> {
  readonly target: Identifier;
  /** Empty when none are named. */
  readonly columns: readonly Identifier[];
  readonly values: readonly Expression[];
}

/** `ALTER STREAM s ADD COLUMN a INT, ADD COLUMN b INT` */
export interface Alter extends Node<'alter'> {
  readonly what: SourceKind;
  readonly name: Identifier;
  readonly added: readonly ColumnDefinition[];
}

export interface Drop extends Node<'drop'> {
  readonly what: SourceKind | 'TYPE';
  readonly name: Identifier;
  readonly ifExists: boolean;
  readonly deleteTopic: boolean;
}

export interface ColumnDefinition {
  readonly name: Identifier;
  readonly type: WrittenType;
  readonly role?: 'KEY' | 'PRIMARY KEY' | 'HEADERS' | { readonly header: string };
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

/** Fluent's `.length` and the like, where only the type checker can know what the subject holds. Printers ignore it. */
interface ByType {
  readonly subject: Expression;
  readonly boolean?: Expression;
  readonly text?: Expression;
  /** The same, but refusing an undeclared value that is not text. */
  readonly onlyText?: Expression;
  readonly array?: Expression;
  readonly object?: Expression;
  readonly otherwise: Expression;
}

export type Expression = Form & { readonly byType?: ByType };

type Form =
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
  | (Node<'cast'> & { readonly operand: Expression; readonly type: WrittenType })
  | (Node<'case'> & {
      readonly operand?: Expression;
      readonly branches: readonly { readonly when: Expression; readonly result: Expression }[];
      readonly otherwise?: Expression;
    })
  | (Node<'array'> & { readonly elements: readonly Expression[] })
  | (Node<'map'> & { readonly entries: readonly { readonly key: Expression; readonly value: Expression }[] })
  | (Node<'struct'> & { readonly fields: readonly { readonly name: Identifier; readonly value: Expression }[] })
  /** Only as a function's argument. In its body, a parameter is an unqualified `column`. */
  | (Node<'lambda'> & { readonly parameters: readonly Identifier[]; readonly body: Expression })
  /** `COUNT(*)` has no arguments, and `a || b` is CONCAT(a, b). */
  | (Node<'call'> & { readonly name: Identifier; readonly args: readonly Expression[] });
