import { quoteName } from '../../../../electron/duckdb/quoting.ts';
import { type Connector, connectorsOf } from '../connectors/config.ts';
import { declarationOf, statementsOf, type TableDeclaration, type ViewDeclaration } from './declarations.ts';
import { translate } from './dialect.ts';
import { Engine, EngineError } from './engine.ts';
import { Cursor, type Name, SqlFault, type Token } from './tokens.ts';
import { duckDbColumns, type Field } from './types.ts';

export interface Relation extends Name {
  readonly kind: 'table' | 'view' | 'local view';
  readonly materialized: boolean;
  readonly fields: readonly Field[];
  readonly key: readonly string[];
  readonly connectors: readonly Connector[];
  /** The statement that makes it in DuckDB. */
  readonly definition: string;
}

export interface Compilation {
  readonly relations: readonly Relation[];
  readonly errors: readonly SqlFault[];
  readonly warnings: readonly SqlFault[];
}

type Compiled = Pick<Relation, 'kind' | 'fields' | 'key' | 'definition'>;

function compileTable({ name, fields, key }: TableDeclaration): Compiled {
  return { kind: 'table', fields, key, definition: `CREATE TABLE ${quoteName(name)} (${duckDbColumns(fields)})` };
}

/** The token itself, or the whole of a name such as `t.column` that starts with it. */
function nameFrom(token: Token, query: readonly Token[]): { start: number; end: number } {
  const at = query.indexOf(token);
  return { start: token.start, end: (query[at + 1]?.text === '.' ? (query[at + 2] ?? token) : token).end };
}

async function compileView(view: ViewDeclaration, earlier: readonly Relation[], engine: Engine): Promise<Compiled> {
  const { query, columnNames } = view;
  const { sql, tokenAt } = translate(query, 'program');
  // The tables are empty, so this costs nothing.
  const result = await engine.run(sql).catch((error: unknown) => {
    if (!(error instanceof EngineError)) throw error;
    const token = error.position === undefined ? undefined : (tokenAt(error.position) ?? query.at(-1));
    const span = token ? nameFrom(token, query) : view.span;
    throw new SqlFault(span, error.message, error.isSyntax ? 'Error parsing SQL' : undefined);
  });
  const names = new Set([
    ...query.map(({ value }) => value),
    ...earlier.flatMap(({ fields }) => fields.map(({ name }) => name)),
  ]);
  const fields = result.fields.map((field, at) => {
    // DuckDB names a column without an alias by its expression.
    const made =
      names.has(field.name) || /^[a-z_]\w*$/.test(field.name) ? {} : { name: `EXPR$${at}`, case_sensitive: true };
    return { ...field, ...made, ...columnNames[at] };
  });
  const columns = fields.map(({ name }) => quoteName(name)).join(', ');
  const definition = `CREATE VIEW ${quoteName(view.name)} (${columns}) AS ${sql}`;
  return { kind: view.isLocal ? 'local view' : 'view', fields, key: [], definition };
}

function warningsOf({ query }: ViewDeclaration): SqlFault[] {
  const cursor = new Cursor(query);
  cursor.until('order');
  const ordering = cursor.until('limit', 'offset', 'fetch');
  const [first, last] = [ordering[0], ordering.at(-1)];
  if (!first || !last || cursor.next) return [];
  const message = 'ORDER BY without LIMIT has no effect on the changes of a view';
  return [new SqlFault({ start: first.start, end: last.end }, message, 'ORDER BY is ignored')];
}

/** Stops at the first error, as the real compiler mostly does. */
export async function compile(program: string): Promise<Compilation> {
  const relations: Relation[] = [];
  const warnings: SqlFault[] = [];
  const engine = await Engine.open();
  try {
    for (const declared of statementsOf(program).map(declarationOf)) {
      const { name, case_sensitive, materialized, span } = declared;
      if (relations.some((relation) => relation.name === name)) {
        throw new SqlFault(span, `'${name}' is already defined`, 'Duplicate definition');
      }
      const compiled =
        declared.kind === 'table' ? compileTable(declared) : await compileView(declared, relations, engine);
      await engine.run(compiled.definition).catch((error: Error) => {
        throw new SqlFault(span, error.message);
      });
      if (declared.kind === 'view') warnings.push(...warningsOf(declared));
      relations.push({ name, case_sensitive, materialized, connectors: connectorsOf(declared), ...compiled });
    }
    return { relations, errors: [], warnings };
  } catch (error) {
    if (error instanceof SqlFault) return { relations: [], errors: [error], warnings };
    throw error;
  } finally {
    await engine.close();
  }
}
