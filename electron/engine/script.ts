import { RiffleError, type Span } from '../../shared/errors.ts';
import { canonicalName, type Statement } from '../../shared/ksql/ast.ts';
import { Catalog, type Declaration } from '../../shared/ksql/check/catalog.ts';
import type { Environment } from '../../shared/ksql/check/definitions.ts';
import { tokenize } from '../../shared/ksql/lexer.ts';
import { parseStatement } from '../../shared/ksql/parser.ts';
import { printStatement } from '../../shared/ksql/printer.ts';
import { splitStatements } from '../../shared/ksql/script.ts';
import { type Variables, variablesAfter } from '../../shared/ksql/variables.ts';
import type { QueryRequest, SavedDeclaration } from '../../shared/run.ts';
import { prepareFunctions } from './functions/catalog.ts';
import { loadTimePatterns } from './functions/time-patterns.ts';

export type ScriptText = Pick<QueryRequest, 'text' | 'span' | 'declarations'>;

/** Statements of these kinds hold for those that follow, also when only a later one is run. */
const LASTING_WORDS = ['CREATE', 'ALTER', 'DROP', 'DEFINE', 'UNDEFINE', 'INSERT'];

export async function prepareScript({ text, declarations = [] }: ScriptText): Promise<void> {
  const all = [text, ...declarations].join('\n');
  await Promise.all([prepareFunctions(all), /TIMESTAMP_FORMAT/i.test(all) && loadTimePatterns()]);
}

function firstWord(statement: string): string {
  const first = tokenize(statement).find(({ kind }) => kind !== 'comment');
  return first ? statement.slice(first.span.start, first.span.end).toUpperCase() : '';
}

function isDeclaration(statement: Statement): statement is Declaration {
  return ['createSource', 'createAs', 'createType', 'insertSelect'].includes(statement.kind);
}

function save(declaration: Declaration): SavedDeclaration {
  const text = printStatement(declaration);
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

  constructor(
    { text, span = { start: 0, end: text.length }, declarations = [] }: ScriptText,
    environment: Environment,
  ) {
    this.text = [text, ...declarations].join('\n');
    this.ownLength = text.length;
    let end = text.length;
    const saved = declarations.map(({ length }) => {
      end += 1 + length;
      return parseStatement(this.text, { start: end - length, end });
    });
    this.catalog = new Catalog(environment, saved.filter(isDeclaration));
    this.savedText = JSON.stringify(this.declarations);

    let variables: Variables = new Map();
    const parse = (each: Span): Statement => {
      const statement = parseStatement(text, each, variables);
      variables = variablesAfter(statement, variables);
      return statement;
    };
    // Other statements before the chosen ones may be half-written.
    const lasts = ({ start, end }: Span): boolean =>
      end <= span.start && LASTING_WORDS.includes(firstWord(text.slice(start, end)));
    this.earlier = splitStatements(text).filter(lasts).map(parse);
    this.statements = splitStatements(text, span).map(parse);
    this.variables = variables;
    const last = this.statements.at(-1);
    if (!last) throw new RiffleError('SYNTAX', 'There is no statement to run.', { hint: 'Try SELECT * FROM a topic.' });
    this.last = last;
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
export function readScript(text: ScriptText, environment: Environment): Script {
  const script = new Script(text, environment);
  try {
    script.applyEarlier();
    for (const statement of script.statements) script.declare(statement);
  } catch (error) {
    throw script.locate(error);
  }
  return script;
}
