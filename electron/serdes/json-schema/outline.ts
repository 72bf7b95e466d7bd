import type { SqlType } from '../../../shared/types.ts';
import { connectMeaning } from '../connect/meanings.ts';
import { type JsonValue, memberOf, printJson, textOf } from '../json/tree.ts';
import { arrayOutline, mapOutline, OPAQUE, OUTLINES, type Outline, structOutline } from '../values/outline.ts';
import type { Located, SchemaDocument, SchemaDocuments } from './documents.ts';

const ANYTHING: Outline = { type: OUTLINES.json.type, example: 'null' };
/** JSON's numbers have no width, so neither do their types, unless Connect declares one. */
const SCALARS = new Map<string, Outline>([
  ['null', OUTLINES.null],
  ['boolean', OUTLINES.boolean],
  ['string', OUTLINES.string],
  ['string bytes', OUTLINES.bytes],
  ['integer', { ...OUTLINES.bigint, type: { kind: 'BIGINT', unbounded: true } }],
  ['integer int8', OUTLINES.int],
  ['integer int16', OUTLINES.int],
  ['integer int32', OUTLINES.int],
  ['integer int64', OUTLINES.bigint],
  ['number', OUTLINES.decimal],
  ['number float32', OUTLINES.double],
  ['number float64', OUTLINES.double],
]);

function listOf(value: JsonValue | undefined): JsonValue[] {
  return Array.isArray(value) ? value : value === undefined ? [] : [value];
}

function either(choices: readonly Outline[]): Outline {
  const others = choices.filter(({ type }) => type.kind !== 'NULL');
  const first = others[0] ?? OUTLINES.null;
  const isOneScalar = others.every(({ type }) => type === first.type);
  return { ...first, type: isOneScalar ? first.type : OUTLINES.json.type };
}

class Outliner {
  private readonly documents: SchemaDocuments;
  private readonly known = new Map<JsonValue, Outline>();

  constructor(documents: SchemaDocuments) {
    this.documents = documents;
  }

  of({ schema, document }: Located, isTop = false): Outline {
    if (!(schema instanceof Map)) return ANYTHING;
    const known = this.known.get(schema);
    if (known) return known;
    this.known.set(schema, OPAQUE);
    const outline = this.describe(schema, document, isTop);
    const [given] = [
      ...['const', 'default'].flatMap((name) => (schema.has(name) ? [schema.get(name)!] : [])),
      ...listOf(schema.get('examples')),
      ...listOf(schema.get('enum')),
    ];
    const result = given === undefined ? outline : { ...outline, example: printJson(given) };
    this.known.set(schema, result);
    return result;
  }

  private describe(schema: JsonValue, document: SchemaDocument, isTop: boolean): Outline {
    const reference = textOf(schema, '$ref');
    const hasProperties = memberOf(schema, 'properties') !== undefined;
    if (reference !== undefined && !hasProperties) return this.of(this.documents.resolve(reference, document), isTop);
    const choices = listOf(memberOf(schema, 'oneOf') ?? memberOf(schema, 'anyOf'));
    if (choices.length > 0 && !hasProperties)
      return either(choices.map((choice) => this.of({ schema: choice, document }, isTop)));
    const types = listOf(memberOf(schema, 'type') ?? (hasProperties ? 'object' : undefined));
    if (types.length > 0) return either(types.map((type) => this.typed(String(type), schema, document, isTop)));
    const symbols = listOf(memberOf(schema, 'enum'));
    return symbols.length > 0 && symbols.every((symbol) => typeof symbol === 'string') ? OUTLINES.string : ANYTHING;
  }

  private typed(type: string, schema: JsonValue, document: SchemaDocument, isTop: boolean): Outline {
    if (type === 'object') return this.object(schema, document, isTop);
    if (type === 'array') {
      const items = memberOf(schema, 'prefixItems') ? undefined : memberOf(schema, 'items');
      return arrayOutline(items instanceof Map ? this.of({ schema: items, document }) : OPAQUE);
    }
    const plain = SCALARS.get(`${type} ${textOf(schema, 'connect.type')}`) ?? SCALARS.get(type) ?? ANYTHING;
    const meant: SqlType | undefined = connectMeaning(
      textOf(schema, 'title'),
      memberOf(schema, 'connect.parameters'),
    )?.type;
    const isNumber = type === 'integer' || type === 'number';
    return isNumber && meant && meant.kind !== 'STRING' ? { ...plain, type: meant } : plain;
  }

  /** A STRUCT would hide the members that an open object may have besides its properties. */
  private object(schema: JsonValue, document: SchemaDocument, isTop: boolean): Outline {
    const properties = memberOf(schema, 'properties');
    const others = memberOf(schema, 'additionalProperties');
    const hasPatterns = memberOf(schema, 'patternProperties') !== undefined;
    if (!(properties instanceof Map) || properties.size === 0)
      return others instanceof Map && !hasPatterns ? mapOutline(this.of({ schema: others, document })) : OUTLINES.json;
    const struct = structOutline(Array.from(properties, ([name, each]) => [name, this.of({ schema: each, document })]));
    return isTop || (others === false && !hasPatterns) ? struct : { ...struct, type: OUTLINES.json.type };
  }
}

export function outlineOf(documents: SchemaDocuments): Outline {
  return new Outliner(documents).of({ schema: documents.main.root, document: documents.main }, true);
}
