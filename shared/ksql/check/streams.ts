import { RiffleError, type Span } from '../../errors.ts';
import { didYouMean } from '../../suggest.ts';
import { type SqlType, typeName } from '../../types.ts';
import { type CreateStream, canonicalName, type Expression, type Identifier, type Property } from '../ast.ts';
import { parseExpression } from '../parser.ts';
import { PSEUDO_COLUMNS } from './typed.ts';

export interface DeclaredColumn {
  readonly name: string;
  readonly type: SqlType;
  readonly key: boolean;
}

/** How to read a topic as a stream. */
export interface StreamDefinition {
  /** Matched without regard to case unless quoted. */
  readonly topic: Identifier;
  /** Absent when they are inferred from the records. */
  readonly columns?: readonly DeclaredColumn[];
  readonly keyFormat: 'KAFKA' | 'JSON';
  /** The path to the field that gives event time. */
  readonly timestamp?: readonly Identifier[];
}

function pathOf(expression: Expression): Identifier[] | undefined {
  if (expression.kind === 'column') return expression.source ? undefined : [expression.name];
  const base = expression.kind === 'field' ? pathOf(expression.base) : undefined;
  return base && expression.kind === 'field' ? [...base, expression.name] : undefined;
}

/** Reads `ts` or `meta->ts`. Any other text, such as `@timestamp`, is one field's name as it stands. */
export function parseFieldPath(text: string, span: Span): Identifier[] {
  let path: Identifier[] | undefined;
  try {
    path = pathOf(parseExpression(text));
  } catch (error) {
    if (!(error instanceof RiffleError)) throw error;
  }
  return (path ?? [{ text, quoted: false }]).map((name) => ({ ...name, span }));
}

const TEXT_PROPERTIES = ['KAFKA_TOPIC', 'TIMESTAMP', 'FORMAT', 'KEY_FORMAT', 'VALUE_FORMAT'];
/** These describe a topic to create, and Riffle creates none. */
const IGNORED_PROPERTIES = ['PARTITIONS', 'REPLICAS', 'RETENTION_MS'];
const KAFKA_KEY_TYPES = ['STRING', 'INT', 'BIGINT', 'DOUBLE', 'BYTES'];

interface TextProperty {
  readonly text: string;
  readonly span: Span;
}

function readProperties(properties: readonly Property[]): Map<string, TextProperty> {
  const texts = new Map<string, TextProperty>();
  for (const { name: identifier, value } of properties) {
    const name = identifier.text.toUpperCase();
    const { span } = identifier;
    if (IGNORED_PROPERTIES.includes(name)) continue;
    if (!TEXT_PROPERTIES.includes(name)) {
      const hint = didYouMean(name, TEXT_PROPERTIES) ?? `It knows ${TEXT_PROPERTIES.join(', ')}.`;
      throw new RiffleError('UNSUPPORTED', `Riffle does not know the property ${name}.`, { span, hint });
    }
    if (texts.has(name)) throw new RiffleError('INVALID_QUERY', `${name} is set twice.`, { span });
    if (value.kind !== 'string') {
      throw new RiffleError('INVALID_QUERY', `${name} takes text in single quotes.`, { span: value.span });
    }
    texts.set(name, { text: value.value, span: value.span });
  }
  return texts;
}

function chooseFormat<Format extends string>(
  property: TextProperty | undefined,
  known: readonly [Format, ...Format[]],
): Format {
  const format = property ? known.find((each) => each === property.text.toUpperCase()) : known[0];
  if (format) return format;
  throw new RiffleError('UNSUPPORTED', `Riffle cannot read the format '${property?.text}' here.`, {
    span: property?.span,
    hint: `Use ${known.join(' or ')}.`,
  });
}

function hasUnreadableMap(type: SqlType): boolean {
  if (type.kind === 'MAP') return type.key.kind !== 'STRING' || hasUnreadableMap(type.value);
  if (type.kind === 'STRUCT') return type.fields.some((field) => hasUnreadableMap(field.type));
  return type.kind === 'ARRAY' && hasUnreadableMap(type.element);
}

function declareColumns({ columns }: CreateStream, keyFormat: StreamDefinition['keyFormat']): DeclaredColumn[] {
  const declared: DeclaredColumn[] = [];
  for (const { name: identifier, type, key, span } of columns) {
    const name = canonicalName(identifier);
    const refuse = (message: string): RiffleError => new RiffleError('INVALID_QUERY', message, { span });
    if (declared.some((other) => other.name === name)) throw refuse(`The column ${name} is declared twice.`);
    if (PSEUDO_COLUMNS.some((pseudo) => pseudo === name) && name !== 'ROWKEY' && name !== 'ROWVAL') {
      throw refuse(`${name} is a column of every stream, and cannot be declared.`);
    }
    if (key && declared.some((other) => other.key)) throw refuse('Riffle reads keys of one column only.');
    if (key && keyFormat === 'KAFKA' && !KAFKA_KEY_TYPES.includes(type.kind)) {
      throw refuse(`A key in the KAFKA format cannot be a ${typeName(type)}; set KEY_FORMAT='JSON'.`);
    }
    if (hasUnreadableMap(type)) throw refuse(`JSON has only STRING keys, so it cannot hold a ${typeName(type)}.`);
    declared.push({ name, type, key });
  }
  return declared;
}

/** The streams that a script has declared so far. Declaring creates nothing anywhere. */
export class StreamCatalog {
  private readonly streams = new Map<string, StreamDefinition>();

  get names(): Iterable<string> {
    return this.streams.keys();
  }

  declare(statement: CreateStream): void {
    const name = canonicalName(statement.name);
    if (this.streams.has(name) && !statement.orReplace) {
      if (statement.ifNotExists) return;
      throw new RiffleError('INVALID_QUERY', `A stream named ${name} is already declared.`, {
        span: statement.name.span,
        hint: 'Use CREATE OR REPLACE STREAM, or another name.',
      });
    }
    const properties = readProperties(statement.properties);
    const [topic, timestamp, format] = ['KAFKA_TOPIC', 'TIMESTAMP', 'FORMAT'].map((key) => properties.get(key));
    chooseFormat(properties.get('VALUE_FORMAT') ?? format, ['JSON']);
    const keyFormat = chooseFormat(properties.get('KEY_FORMAT') ?? format, ['KAFKA', 'JSON']);
    this.streams.set(name, {
      topic: topic ? { ...topic, quoted: true } : statement.name,
      columns: statement.columns.length > 0 ? declareColumns(statement, keyFormat) : undefined,
      keyFormat,
      timestamp: timestamp && parseFieldPath(timestamp.text, timestamp.span),
    });
  }

  /** A name that nothing declares is taken for a topic's. */
  resolve(name: Identifier): StreamDefinition {
    return this.streams.get(canonicalName(name)) ?? { topic: name, keyFormat: 'KAFKA' };
  }
}
