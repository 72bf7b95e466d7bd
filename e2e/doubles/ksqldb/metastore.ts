import { Samples } from '../../../electron/engine/sample.ts';
import { type CreateAs, type CreateSource, canonicalName, type Identifier } from '../../../shared/ksql/ast.ts';
import { Catalog } from '../../../shared/ksql/check/catalog.ts';
import type { SourceDefinition } from '../../../shared/ksql/check/definitions.ts';
import { nameText } from './phrases.ts';
import { badStatement, Refusal } from './refusal.ts';

type Create = CreateSource | CreateAs;

/** What a server tells of a source, and the engine's definition does not. */
interface SourceFacts {
  readonly statement: string;
  readonly keyFormat: string;
  readonly valueFormat: string;
  readonly windowType: string | null;
  readonly timestamp: string;
}

const SCHEMA_FORMAT = /^(AVRO|PROTOBUF|PROTOBUF_NOSR|JSON_SR)$/i;
const SCHEMA_PROPERTY = /^(KEY|VALUE)_(SCHEMA_ID|(AVRO_)?SCHEMA_FULL_NAME|PROTOBUF_NULLABLE_REPRESENTATION)$/i;

export function propertyOf({ properties }: Pick<Create, 'properties'>, name: string): string | undefined {
  const value = properties.find((each) => each.name.text.toUpperCase() === name)?.value;
  return value?.kind === 'string' ? value.value : value?.kind === 'number' ? value.text : undefined;
}

/** There is no registry here, so formats that need one are kept as JSON. */
function withoutSchemas<Statement extends Create>(statement: Statement): Statement {
  const properties = statement.properties
    .filter(({ name }) => !SCHEMA_PROPERTY.test(name.text))
    .map(({ name, value }) =>
      /FORMAT$/i.test(name.text) && value.kind === 'string' && SCHEMA_FORMAT.test(value.value)
        ? { name, value: { ...value, value: 'JSON' } }
        : { name, value },
    );
  return { ...statement, properties };
}

function formatOf(statement: Create, side: 'KEY' | 'VALUE'): string | undefined {
  return (propertyOf(statement, `${side}_FORMAT`) ?? propertyOf(statement, 'FORMAT'))?.toUpperCase();
}

function exactName(text: string): Identifier {
  return { text, quoted: true, span: { start: 0, end: 0 } };
}

/** The server's streams, tables and types. */
export class Metastore {
  readonly catalog = new Catalog(new Samples().environment(true));
  private readonly facts: Map<string, SourceFacts>;

  constructor(original?: Metastore) {
    this.catalog.declarations = [...(original?.catalog.declarations ?? [])];
    this.facts = new Map(original?.facts);
  }

  get sources(): SourceDefinition[] {
    return this.catalog.sourceNames.map((name) => this.source(exactName(name)));
  }

  source(name: Identifier): SourceDefinition {
    if (!this.catalog.declarationOf(name)) throw badStatement(`${canonicalName(name)} does not exist.`);
    return this.catalog.source(name);
  }

  /** By a name that is upper-cased unless it is quoted. */
  sourceCalled(written: string): SourceDefinition {
    return this.source(exactName(nameText(written)));
  }

  factsOf({ name }: SourceDefinition): SourceFacts {
    return this.facts.get(name) as SourceFacts;
  }

  /** Gives the statement as the catalog has it. */
  declare<Statement extends Create>(written: Statement, text: string): Statement {
    const statement = withoutSchemas(written);
    const hasNoValues = written.kind === 'createSource' && written.columns.every(({ role }) => role !== undefined);
    if (hasNoValues && SCHEMA_FORMAT.test(formatOf(written, 'VALUE') ?? '')) {
      throw new Refusal(42801, 'Cannot infer the columns, as ksql.schema.registry.url is not configured.');
    }
    const parent = written.kind === 'createAs' ? this.factsOf(this.source(written.query.from.name)) : undefined;
    this.catalog.apply(statement);
    const { name, keyFormat, valueFormat, window } = this.source(statement.name);
    const windowType = written.kind === 'createAs' ? written.query.window?.kind : propertyOf(written, 'WINDOW_TYPE');
    const inherited = (own: string, parents?: string): string => (own === 'JSON' && parents ? parents : own);
    this.facts.set(name, {
      statement: text,
      keyFormat: formatOf(written, 'KEY') ?? inherited(keyFormat.name, parent?.keyFormat),
      valueFormat: formatOf(written, 'VALUE') ?? inherited(valueFormat.name, parent?.valueFormat),
      windowType: (window && (windowType?.toUpperCase() ?? parent?.windowType)) ?? null,
      timestamp: propertyOf(written, 'TIMESTAMP')?.toUpperCase() ?? '',
    });
    return statement;
  }
}
