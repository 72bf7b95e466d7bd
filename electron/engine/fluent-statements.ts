import { type Span, unlessRefused } from '../../shared/errors.ts';
import { compileFluent, type KnownSource } from '../../shared/fluent/compile.ts';
import { textToRun } from '../../shared/fluent/script.ts';
import { canonicalName, type Identifier, type Statement } from '../../shared/ksql/ast.ts';
import { Catalog, isDeclaration, relationsOf } from '../../shared/ksql/check/catalog.ts';
import { isInferring } from '../../shared/ksql/check/definitions.ts';
import { HOLDS, Shape } from '../../shared/ksql/check/shape.ts';
import { shapeOfType } from '../../shared/ksql/check/typed.ts';
import { parseStatement } from '../../shared/ksql/parser.ts';
import type { Variables } from '../../shared/ksql/variables.ts';
import type { SqlType, StructField } from '../../shared/types.ts';
import { FUNCTIONS } from './functions/catalog.ts';

function sampledFields({ members }: Shape): StructField[] {
  return [...members].map(([name, member]) => ({ name, type: likelyType({ kind: 'JSON' }, member) }));
}

function likelyType(type: SqlType, shape = shapeOfType(type)): SqlType {
  if (type.kind !== 'JSON' || !shape?.kinds) return type;
  if (shape.described) return shape.shownType;
  if (shape.kinds === HOLDS.array) return { kind: 'ARRAY', element: likelyType(type, shape.element) };
  return shape.kinds === HOLDS.object ? { kind: 'STRUCT', fields: sampledFields(shape) } : shape.shownType;
}

/** What the catalog knows of a name. A Fluent string does not say whether its case matters, so both are tried. */
export function knownSource(
  name: Identifier,
  catalog: Catalog,
): (KnownSource & { columns: StructField[] }) | undefined {
  const exact = { ...name, quoted: true };
  // The type checker says what is wrong with it, at the place that names it.
  return unlessRefused(() => {
    const keepsCase = name.text !== name.text.toUpperCase() && catalog.knows(exact);
    const definition = catalog.source(keepsCase ? exact : name);
    const { keys, values, open } = definition;
    const declared = [...keys, ...values]
      .filter(({ hidden }) => !hidden)
      .map((column) => ({ name: column.name, type: likelyType(column.type, column.shape) }));
    const taken = new Set(declared.map((column) => column.name.toUpperCase()));
    const sampled = (open ? sampledFields(open) : []).filter((field) => !taken.has(field.name.toUpperCase()));
    const columns = [...declared, ...sampled];
    const inferred = isInferring(definition) && !keepsCase;
    return { name: inferred ? name.text : definition.name, columns, inferred };
  });
}

/** Of the workspace's declarations, by default with no record read. */
export function savedCatalog(
  declarations: readonly string[],
  shapeOf = (_topic: string): Shape => new Shape(),
): Catalog {
  const environment = { functions: FUNCTIONS, asServer: false, shapeOf };
  return new Catalog(environment, declarations.map((text) => parseStatement(text)).filter(isDeclaration));
}

function sourcesNamed(statement: Statement | Identifier): Identifier[] {
  if (!('kind' in statement)) return [];
  if (statement.kind === 'explain') return sourcesNamed(statement.subject);
  if (statement.kind === 'select') return relationsOf(statement);
  return [
    ...('target' in statement ? [statement.target] : []),
    ...('query' in statement ? sourcesNamed(statement.query) : []),
  ];
}

/**
 * Columns settle what JavaScript leaves open, such as whether `.length` is of text or of an array, so a first pass
 * finds the sources to look up.
 */
export function compileKnowing(
  text: string,
  known: Catalog | readonly KnownSource[],
  variables: Variables,
): Statement[] {
  const compile = (sources: readonly KnownSource[]): Statement[] =>
    compileFluent(text, { functions: FUNCTIONS, variables, sources });
  if (!(known instanceof Catalog)) return compile(known);
  const first = compile([]);
  // A saved declaration says nothing of a source that the text declares anew.
  const anew = new Set(
    first.flatMap((each) =>
      (each.kind === 'createSource' || each.kind === 'createAs') && !each.ifNotExists ? canonicalName(each.name) : [],
    ),
  );
  const names = new Map(first.flatMap(sourcesNamed).map((name) => [name.text, name]));
  const sources = [...names.values()]
    .flatMap((name) => (anew.has(canonicalName(name)) ? [] : (knownSource(name, known) ?? [])))
    .filter(({ columns }) => columns.length > 0);
  return sources.length > 0 ? compile(sources) : first;
}

/** The statements in `span`, after the earlier ones that hold for them. */
export function compileSpan(
  text: string,
  span: Span,
  known: Catalog | readonly KnownSource[],
  variables: Variables,
): Statement[] {
  return compileKnowing(textToRun(text, span), known, variables);
}
