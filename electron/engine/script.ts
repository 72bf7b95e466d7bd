import { RiffleError } from '../../shared/errors.ts';
import { canonicalName, type Statement } from '../../shared/ksql/ast.ts';
import { Catalog, type Declaration, isDeclaration } from '../../shared/ksql/check/catalog.ts';
import type { Environment } from '../../shared/ksql/check/definitions.ts';
import { parseStatement } from '../../shared/ksql/parser.ts';
import { printStatement } from '../../shared/ksql/printer.ts';
import type { Variables } from '../../shared/ksql/variables.ts';
import type { SavedDeclaration } from '../../shared/run.ts';
import { prepareFunctions } from './functions/catalog.ts';
import { loadTimePatterns } from './functions/time-patterns.ts';
import { loadLanguage, type RequestText, statementsOf } from './request-statements.ts';

/** The text as ksql, where functions and properties have the engine's names. */
function asKsql(request: RequestText): string {
  if (request.language !== 'fluent') return request.text;
  const { earlier, statements } = statementsOf(request);
  return [...earlier, ...statements].map(printStatement).join('\n');
}

/** Loads what the script needs. A Script can be made once this has resolved. */
export async function prepareScript(request: RequestText): Promise<void> {
  await loadLanguage(request);
  const all = [asKsql(request), ...(request.declarations ?? []), ...Object.values(request.variables ?? {})].join('\n');
  await Promise.all([prepareFunctions(all), /TIMESTAMP_FORMAT/i.test(all) && loadTimePatterns()]);
}

/** All are saved again after each new one. */
const printed = new WeakMap<Declaration, string>();

function save(declaration: Declaration): SavedDeclaration {
  const text = printed.get(declaration) ?? printStatement(declaration);
  printed.set(declaration, text);
  if (declaration.kind === 'insertSelect') return { kind: 'INSERT', name: canonicalName(declaration.target), text };
  return {
    kind: declaration.kind === 'createType' ? 'TYPE' : declaration.what,
    name: canonicalName(declaration.name),
    text,
  };
}

/** The statements to run, after the workspace's declarations and those that come before them in the text. */
export class Script {
  /** The user's text, then the workspace's declarations. All spans point into it. */
  readonly text: string;
  readonly catalog: Catalog;
  readonly statements: readonly Statement[];
  /** The statement whose result is wanted. */
  readonly last: Statement;
  readonly variables: Variables;
  private readonly ownLength: number;
  private readonly earlier: readonly Statement[];
  private readonly savedText: string;

  constructor(request: RequestText, environment: Environment) {
    const { text, declarations = [] } = request;
    this.text = [text, ...declarations].join('\n');
    this.ownLength = text.length;
    let end = text.length;
    const saved = declarations.map(({ length }) => {
      end += 1 + length;
      return parseStatement(this.text, { start: end - length, end });
    });
    this.catalog = new Catalog(environment, saved.filter(isDeclaration));
    this.savedText = JSON.stringify(this.declarations);

    const { earlier, statements, variables } = statementsOf(request);
    this.earlier = earlier;
    this.statements = statements;
    this.variables = variables;
    this.last = statements.at(-1)!;
  }

  get declarations(): SavedDeclaration[] {
    return this.catalog.declarations.map(save);
  }

  /** All the declarations in force, if they are not those that the workspace has. */
  get changedDeclarations(): SavedDeclaration[] | undefined {
    const now = this.declarations;
    return JSON.stringify(now) === this.savedText ? undefined : now;
  }

  /** An earlier run may have left the workspace with what these do already done. */
  applyEarlier(): void {
    for (const statement of this.earlier) {
      if (statement.kind === 'alter') {
        const present = this.catalog.source(statement.name).values.map(({ name }) => name);
        this.declare({
          ...statement,
          added: statement.added.filter(({ name }) => !present.includes(canonicalName(name))),
        });
      } else if (statement.kind !== 'drop') {
        this.declare(statement);
      } else if (!this.catalog.isSaved(statement)) {
        // Only a DROP that is itself run takes anything out of the workspace.
        this.declare({ ...statement, ifExists: true });
      }
    }
  }

  /** Puts the statement into force, if it is one that lasts. An INSERT into a real topic does not: it writes. */
  declare(statement: Statement): boolean {
    const { catalog } = this;
    if (statement.kind === 'insertSelect' && !catalog.asServer && !catalog.isDerived(statement.target)) return false;
    if (!isDeclaration(statement) && statement.kind !== 'drop' && statement.kind !== 'alter') return false;
    catalog.apply(statement);
    return true;
  }

  /** An error in a saved declaration has no place in the user's text, so it quotes its own. */
  locate(error: unknown): unknown {
    if (!(error instanceof RiffleError) || !error.span || error.span.start <= this.ownLength) return error;
    const { start, end } = error.span;
    const owner = this.catalog.declarations.find(({ span }) => span.start <= start && start < span.end);
    const place = `In the saved declaration of ${owner ? save(owner).name : 'a source'}, at "${this.text.slice(start, end)}"`;
    return new RiffleError(error.code, `${place}: ${error.message}`, { hint: error.hint });
  }
}

/** Parses a script and applies all its declarations, running nothing. */
export function readScript(text: RequestText, environment: Environment): Script {
  const script = new Script(text, environment);
  try {
    script.applyEarlier();
    for (const statement of script.statements) script.declare(statement);
  } catch (error) {
    throw script.locate(error);
  }
  return script;
}
