import type { Span } from '../errors.ts';
import { canonicalName, type Identifier, type SourceKind, type Statement } from '../ksql/ast.ts';
import { invalid } from '../ksql/check/definitions.ts';
import type { Entity } from './interfaces.ts';
import { declaredName, declaredType, resolveName, sourceName } from './names.ts';
import { sourceNameOf } from './source-name.ts';
import { type Call, type Column, expectKind, type Value } from './values.ts';

export interface KnownSource {
  readonly name: string;
  readonly columns: readonly Column[];
  /** Its names are spelt as its records spell them, and match in any case. */
  readonly inferred?: boolean;
}

/** A call's type argument. The interface itself need not be declared where only its name is used. */
export interface TypeArgument {
  readonly name: string;
  readonly span: Span;
  readonly isDeclared: boolean;
  entity(): Entity;
}

/** What is known of the streams and tables, as the script goes on. */
export class Sources {
  /** Those that the script itself makes say what they are. */
  private declared: readonly (KnownSource & { readonly what?: SourceKind })[];
  private readonly inferred: readonly KnownSource[];

  constructor(known: readonly KnownSource[]) {
    this.declared = known.filter((source) => !source.inferred);
    this.inferred = known.filter((source) => source.inferred);
  }

  resolve(written: Identifier): { name: Identifier; columns?: readonly Column[] } {
    const { name, found } = resolveName(written, this.declared);
    if (found) return { name, columns: found.columns };
    const sampled = this.inferred.find((source) => source.name === name.text)?.columns;
    // A name with a variable's mark in it cannot be written, and so is never looked for.
    const columns = sampled?.filter((column) => column.name && !column.name.includes('${'));
    return {
      name,
      columns: columns?.map((column) => ({ name: declaredName(column.name), type: declaredType(column.type) })),
    };
  }

  isStream(written: Identifier): boolean {
    return resolveName(written, this.declared).found?.what === 'STREAM';
  }

  note(statement: Statement): void {
    if (statement.kind !== 'createSource' && statement.kind !== 'createAs' && statement.kind !== 'drop') return;
    const name = canonicalName(statement.name);
    const others = this.declared.filter((source) => source.name !== name);
    if (statement.kind !== 'drop' && statement.ifNotExists && others.length < this.declared.length) return;
    const written = statement.kind === 'createSource' ? statement.columns : [];
    const columns = written.map((column) => ({ name: canonicalName(column.name), type: column.type }));
    this.declared = statement.kind === 'drop' ? others : [...others, { name, columns, what: statement.what }];
  }
}

export function nameOf(value: Value): Identifier {
  return value.kind === 'exact name' ? value.name : sourceName(expectKind(value, 'text').value, value.span);
}

/** Takes the source's name off the front of the arguments, or makes it from the type argument. */
export function named(site: Call, type: TypeArgument | undefined): { name: Identifier; rest: Call } {
  const [first, ...args] = site.args;
  if (first?.kind === 'text' || first?.kind === 'exact name') return { name: nameOf(first), rest: { ...site, args } };
  if (type) return { name: sourceName(sourceNameOf(type.name), type.span), rest: site };
  const hint = `Write ${site.name}('orders'), or ${site.name}<Order>() with an interface.`;
  throw invalid(`${site.name} needs the name of a stream or table.`, first?.span ?? site.span, hint);
}
