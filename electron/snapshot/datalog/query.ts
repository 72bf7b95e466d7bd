import type { Span } from '../../../shared/errors.ts';
import type { Datum } from './values.ts';

export interface Variable {
  readonly kind: 'variable';
  /** With its question mark. */
  readonly name: string;
  readonly span: Span;
}

export interface Constant {
  readonly kind: 'constant';
  readonly value: Datum;
  readonly span: Span;
}

export interface Blank {
  readonly kind: 'blank';
}

/** One that the query names. */
export interface Attribute {
  readonly kind: 'attribute';
  /** In `Query.attributes`. */
  readonly index: number;
  readonly name: string;
  readonly span: Span;
}

export type Term = Variable | Constant | Blank;

export type Expression =
  | Variable
  | Constant
  | { readonly kind: 'call'; readonly name: string; readonly args: readonly Expression[]; readonly span: Span }
  /** The entity's value of an attribute, or nil. */
  | { readonly kind: 'lookup'; readonly entity: Variable; readonly attribute: Attribute };

export type Binding =
  | Variable
  | Blank
  | { readonly kind: 'tuple'; readonly parts: readonly Binding[] }
  | { readonly kind: 'each'; readonly element: Binding };

export type Clause = { readonly span: Span } & (
  | {
      readonly kind: 'pattern';
      readonly entity: Term;
      readonly attribute: Attribute | Variable | Blank;
      readonly value: Term;
    }
  /** A predicate has no binding. */
  | { readonly kind: 'function'; readonly expression: Expression; readonly binding?: Binding }
  | { readonly kind: 'rule'; readonly name: string; readonly args: readonly Term[] }
  /** Without `join`, every variable is shared with the clauses around it. */
  | {
      readonly kind: 'or' | 'not';
      readonly join?: readonly Variable[];
      readonly branches: readonly (readonly Clause[])[];
    }
);

export interface Rule {
  readonly parameters: readonly Variable[];
  readonly body: readonly Clause[];
}

export interface PullPattern {
  readonly all: boolean;
  readonly parts: readonly PullPart[];
}

export interface PullPart {
  readonly name: string;
  /** Absent for `:db/id`, and for a member of an object. */
  readonly attribute?: Attribute;
  readonly label: string;
  readonly fallback?: Datum;
  readonly inside?: PullPattern;
}

export type Found = { readonly variable: Variable; readonly span: Span } & (
  | { readonly kind: 'value' }
  | { readonly kind: 'aggregate'; readonly name: string; readonly count?: number }
  | { readonly kind: 'pull'; readonly pattern: PullPattern }
);

/** Plain data, which can go to another thread. */
export interface Query {
  readonly find: readonly Found[];
  /** Only the first row is asked for. */
  readonly single: boolean;
  readonly keys?: readonly string[];
  readonly with: readonly Variable[];
  readonly where: readonly Clause[];
  readonly rules: ReadonlyMap<string, readonly Rule[]>;
  readonly attributes: readonly Attribute[];
  /** A pattern leaves its attribute open, or a pull has `*`. */
  readonly seesAll: boolean;
}

export function variablesOf(node: Clause | Expression | Binding | Attribute): Variable[] {
  switch (node.kind) {
    case 'variable':
      return [node];
    case 'pattern':
      return [node.entity, node.attribute, node.value].flatMap(variablesOf);
    case 'function':
      return [node.expression, ...(node.binding ? [node.binding] : [])].flatMap(variablesOf);
    case 'call':
    case 'rule':
      return node.args.flatMap(variablesOf);
    case 'lookup':
      return [node.entity];
    case 'tuple':
      return node.parts.flatMap(variablesOf);
    case 'each':
      return variablesOf(node.element);
    case 'or':
    case 'not':
      return node.join ? [...node.join] : node.branches.flat().flatMap(variablesOf);
    default:
      return [];
  }
}
