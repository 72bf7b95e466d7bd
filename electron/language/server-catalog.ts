import { RiffleError } from '../../shared/errors.ts';
import { canonicalName, type Identifier, type Statement } from '../../shared/ksql/ast.ts';
import { Catalog } from '../../shared/ksql/check/catalog.ts';
import type { Environment, SourceDefinition } from '../../shared/ksql/check/definitions.ts';
import { build } from '../../shared/ksql/nodes.ts';
import type { ServerSource } from '../../shared/ksqldb.ts';
import { didYouMean } from '../../shared/suggest.ts';

/** The editor reads no record and cuts no window, so any format and any size will do. */
const ANY_FORMAT = { name: 'JSON' } as const;
const ANY_WINDOW = { kind: 'time', sizeMs: 1, advanceMs: 1 } as const;
const PLAIN_PROPERTIES = [{ name: build.name('FORMAT'), value: build.string('JSON') }];

function definitionOf({ name, kind, topic, fields, windowType }: ServerSource): SourceDefinition {
  return {
    name,
    kind,
    topic: build.name(topic, true),
    keys: fields.filter(({ role }) => role === 'key'),
    values: fields.filter(({ role }) => role !== 'key'),
    keyFormat: ANY_FORMAT,
    valueFormat: ANY_FORMAT,
    window: windowType && (windowType === 'SESSION' ? { kind: 'session' } : ANY_WINDOW),
  };
}

/** A server's streams and tables, beneath those that a script is yet to create there. */
export class ServerCatalog extends Catalog {
  /** False once anything may have made a source or a column that is not here. */
  isComplete: boolean;
  private readonly existing: ReadonlyMap<string, ServerSource>;

  /** Without `sources`, they have not been listed. */
  constructor(environment: Environment, sources: readonly ServerSource[] | undefined) {
    super(environment);
    this.existing = new Map(sources?.map((source) => [source.name, source]));
    this.isComplete = sources !== undefined;
  }

  override knows(name: Identifier): boolean {
    return super.knows(name) || this.existing.has(canonicalName(name));
  }

  override source(name: Identifier): SourceDefinition {
    // Notes the name, so that the server is asked.
    this.shapeOf(name.text);
    if (this.declarationOf(name)) return super.source(name);
    const source = this.existing.get(canonicalName(name));
    if (source) return definitionOf(source);
    throw new RiffleError('UNKNOWN_TOPIC', `The server lists no stream or table named ${canonicalName(name)}.`, {
      span: name.span,
      hint: didYouMean(name.text, [...this.existing.keys(), ...this.sourceNames]),
    });
  }

  /** Takes the columns of what a statement creates. Its formats and options are for the server to judge. */
  follow(statement: Statement): void {
    const { kind } = statement;
    if (kind !== 'createSource' && kind !== 'createAs' && kind !== 'createType' && kind !== 'alter') return;
    // What a CREATE is asked to leave alone keeps the server's columns.
    if (
      kind !== 'alter' &&
      kind !== 'createType' &&
      statement.ifNotExists &&
      this.existing.has(canonicalName(statement.name))
    )
      return;
    // A schema in the registry can add columns to those that are written.
    if (kind !== 'createAs') this.isComplete = false;
    if (kind === 'createSource') this.apply({ ...statement, properties: PLAIN_PROPERTIES });
    else this.apply(kind === 'createAs' ? { ...statement, properties: [] } : statement);
  }
}
