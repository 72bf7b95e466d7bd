import { unlessRefused } from '../../../shared/errors.ts';
import { Interfaces } from '../../../shared/fluent/interfaces.ts';
import { definesType, keepOnly, type Piece, withDefinitions } from '../../../shared/fluent/script.ts';
import { sourceNameOf } from '../../../shared/fluent/source-name.ts';
import { parseProgram } from '../../../shared/fluent/syntax.ts';
import { Budget } from '../../../shared/fluent/trees.ts';
import type { Catalog } from '../../../shared/ksql/check/catalog.ts';
import { build, NOWHERE } from '../../../shared/ksql/nodes.ts';
import type { SqlType, StructField } from '../../../shared/types.ts';
import { knownSource } from '../../engine/fluent-statements.ts';
import {
  type Call,
  callIn,
  isAccess,
  isValue,
  itemsOf,
  type Lambda,
  lambdaIn,
  type Part,
  treeOf,
  wordOf,
} from './tree.ts';

const UNKNOWN: SqlType = { kind: 'JSON' };

/** A source's record, which has ROWTIME and its like as well as its fields. */
interface Row {
  readonly kind: 'row';
  readonly fields: readonly StructField[];
}

interface Group {
  readonly kind: 'group';
  readonly key: SqlType;
  readonly rows: readonly Meaning[];
}

interface Chain {
  readonly kind: 'chain';
  /** What the parameters of its next step's lambda stand for. */
  readonly rows: readonly Meaning[];
}

/** What a half-typed expression stands for. `creation` is a createStream() or createTable(). */
export type Meaning = SqlType | Row | Group | Chain | { readonly kind: 'creation' };

/** The constants and parameters in reach. Each is worked out only if it is used. */
export type Names = ReadonlyMap<string, () => Meaning>;

export function isJoin(name: string): boolean {
  return /^(join|\w+Join)$/.test(name);
}

export function membersIn(meaning: Meaning): readonly StructField[] {
  return meaning.kind === 'row' || meaning.kind === 'STRUCT' ? meaning.fields : [];
}

/** A declared name is kept in upper case, but any case names it. */
function lowered(fields: readonly StructField[]): StructField[] {
  const inside = (type: SqlType): SqlType => {
    if (type.kind === 'STRUCT') return { ...type, fields: lowered(type.fields) };
    if (type.kind === 'MAP') return { ...type, value: inside(type.value) };
    return type.kind === 'ARRAY' ? { ...type, element: inside(type.element) } : type;
  };
  const names = new Set(fields.map(({ name }) => name));
  const isPlain = (name: string): boolean => /^[A-Z_][A-Z\d_]*$/.test(name) && !names.has(name.toLowerCase());
  return fields.map(({ name, type }) => ({ name: isPlain(name) ? name.toLowerCase() : name, type: inside(type) }));
}

function asType(meaning: Meaning): SqlType {
  if (meaning.kind === 'row') return { kind: 'STRUCT', fields: meaning.fields };
  return meaning.kind === 'group' || meaning.kind === 'chain' || meaning.kind === 'creation' ? UNKNOWN : meaning;
}

function memberOf(base: Meaning, name: string): SqlType {
  if (base.kind === 'group') return name === 'key' ? base.key : UNKNOWN;
  if (base.kind === 'MAP') return base.value;
  return membersIn(base).find((field) => field.name.toUpperCase() === name.toUpperCase())?.type ?? UNKNOWN;
}

/** Follows chains, paths and lambdas through text that need not parse. */
export class Meanings {
  readonly constants: Names;
  private readonly text: string;
  private readonly pieces: readonly Piece[];
  private readonly catalog: Catalog;

  /** The constants are those that are defined before `position`. */
  constructor(text: string, pieces: readonly Piece[], position: number, catalog: Catalog) {
    this.text = text;
    this.pieces = pieces;
    this.catalog = catalog;
    let constants: Names = new Map();
    for (const piece of pieces.filter((each) => each.end <= position && !definesType(each))) {
      const before = constants;
      const value = (): Meaning => this.of(treeOf(piece.tokens.filter(({ text }) => text !== ';')), before);
      if (piece.defines.length > 0)
        constants = new Map([...before, ...piece.defines.map((name) => [name, value] as const)]);
    }
    this.constants = constants;
  }

  /** Of the operand that `parts` end with. */
  of(parts: readonly Part[], names: Names): Meaning {
    const last = parts.at(-1);
    const rest = parts.slice(0, -1);
    if (last?.text === '!') return this.of(rest, names);
    if (last?.kind === 'string') return { kind: 'STRING' };
    if (last?.kind === 'name') {
      if (isAccess(rest.at(-1))) return memberOf(this.of(rest.slice(0, -1), names), last.text);
      return names.get(last.text)?.() ?? UNKNOWN;
    }
    if (last?.kind !== 'bracket') return UNKNOWN;
    if (last.text === '{') return { kind: 'STRUCT', fields: itemsOf(last).flatMap((each) => this.entry(each, names)) };
    if (last.text === '[') {
      if (!isValue(rest.at(-1)) && !isAccess(rest.at(-1))) return { kind: 'ARRAY', element: UNKNOWN };
      const base = this.of(isAccess(rest.at(-1)) ? rest.slice(0, -1) : rest, names);
      return base.kind === 'ARRAY' ? base.element : memberOf(base, wordOf(last.inner[0]) ?? '');
    }
    const call = callIn(parts);
    return call ? this.result(call, names) : this.of(last.inner, names);
  }

  /** The names in reach inside the lambda that is this argument of the call. */
  inLambda(call: Call, index: number, names: Names): Names {
    const lambda = lambdaIn(call.args[index]);
    return lambda ? this.bind(lambda, this.parameters(call, index, names), names) : names;
  }

  /** The record of the source that from(), a join or insertInto() names. */
  source({ typeName, args: [first = []] }: Call, names: Names): Meaning {
    const given = this.of(first, names);
    if (given.kind === 'chain') return given.rows[0] ?? UNKNOWN;
    const declared = typeName === undefined ? [] : this.interfaceFields(typeName);
    if (declared.length > 0) return { kind: 'row', fields: declared };
    const name = first[0]?.kind === 'string' ? wordOf(first[0]) : typeName && sourceNameOf(typeName);
    const known = name ? knownSource(build.name(name), this.catalog) : undefined;
    return { kind: 'row', fields: lowered(known?.columns ?? []) };
  }

  private interfaceFields(name: string): readonly StructField[] {
    const { text, pieces } = this;
    const defining = pieces.filter((each) => definesType(each) && each.defines.includes(name));
    const read = (): StructField[] =>
      new Interfaces(parseProgram(keepOnly(text, withDefinitions(defining, pieces))), new Budget())
        .entity(name, NOWHERE)
        .fields.map((field) => ({ name: field.name, type: this.catalog.type(field.type) }));
    return unlessRefused(read) ?? [];
  }

  private entry(item: readonly Part[], names: Names): readonly StructField[] {
    if (item[0]?.text === '...') return membersIn(this.of(item, names));
    const name = wordOf(item[0]);
    return name === undefined ? [] : [{ name, type: asType(this.of(item, names)) }];
  }

  private bind({ parameters }: Lambda, values: readonly Meaning[], outer: Names): Names {
    const names = new Map(outer);
    for (const [index, [pattern]] of parameters.entries()) {
      const value = values[index] ?? UNKNOWN;
      if (pattern?.kind === 'name') names.set(pattern.text, () => value);
      // ({ id, total: amount }) => …
      for (const [field, , alias = field] of pattern?.kind === 'bracket' ? itemsOf(pattern) : []) {
        if (alias) names.set(alias.text, () => memberOf(value, wordOf(field) ?? ''));
      }
    }
    return names;
  }

  private parameters(call: Call, index: number, names: Names): readonly Meaning[] {
    const subject = this.of(call.receiver ?? call.args[0] ?? [], names);
    if (subject.kind === 'group') return subject.rows;
    // An accumulator comes before the values.
    const lead = call.name === 'reduce' ? [UNKNOWN] : [];
    if (subject.kind === 'ARRAY') return [...lead, subject.element];
    if (subject.kind === 'MAP') return [...lead, subject.key, subject.value];
    if (subject.kind !== 'chain') return [];
    if (!isJoin(call.name)) return subject.rows;
    const right = this.source(call, names);
    return index === 2 && this.joinsByKeys(call, subject) ? [right] : [...subject.rows, right];
  }

  /** It has a lambda for each side's key, and not one for a condition on both. */
  private joinsByKeys({ args }: Call, { rows }: Chain): boolean {
    return (lambdaIn(args[1])?.parameters.length ?? 0) <= rows.length;
  }

  private result(call: Call, names: Names): Meaning {
    const { name, receiver, args } = call;
    if (!receiver) {
      if (name === 'from' || name === 'pull') return { kind: 'chain', rows: [this.source(call, names)] };
      if (name === 'struct' || name === 'explode') {
        const argument = this.of(args[0] ?? [], names);
        return argument.kind === 'ARRAY' ? argument.element : argument;
      }
      return name.startsWith('create') ? { kind: 'creation' } : UNKNOWN;
    }
    const chain = this.of(receiver, names);
    if (chain.kind !== 'chain') return name === 'filter' ? chain : UNKNOWN;
    const returned = (index: number, rows: readonly Meaning[]): Meaning | undefined => {
      const lambda = lambdaIn(args[index]);
      return lambda && this.of(lambda.body, this.bind(lambda, rows, names));
    };
    if (isJoin(name)) {
      const rows = [...chain.rows, this.source(call, names)];
      const selected = returned(this.joinsByKeys(call, chain) ? 3 : 2, rows);
      return { kind: 'chain', rows: selected ? [selected] : rows };
    }
    if (name === 'select') return { ...chain, rows: [returned(0, chain.rows) ?? UNKNOWN] };
    if (name !== 'groupBy') return chain;
    const group: Group = { kind: 'group', key: asType(returned(0, chain.rows) ?? UNKNOWN), rows: chain.rows };
    return { kind: 'chain', rows: [group] };
  }
}
