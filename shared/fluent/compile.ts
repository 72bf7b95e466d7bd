import type { Statement } from '../ksql/ast.ts';
import type { FunctionCatalog } from '../ksql/check/functions.ts';
import type { Variables } from '../ksql/variables.ts';
import type { Script } from './calls.ts';
import { Functions } from './functions.ts';
import { Interfaces, isTypeDeclaration } from './interfaces.ts';
import { selectOf } from './query.ts';
import type { Scope } from './scope.ts';
import { type KnownSource, Sources } from './sources.ts';
import { notAStatement, parseProgram, spanOf, tooDeep, unsupported } from './syntax.ts';
import { Translator } from './translator.ts';
import { Budget } from './trees.ts';
import type { Value } from './values.ts';

export type { KnownSource };

export interface FluentOptions {
  readonly functions: FunctionCatalog;
  /** Their types tell a text from an array, and their names which need quotes to keep their case. */
  readonly sources?: readonly KnownSource[];
  /** For the ksql in `dynamic(…)` and `ksql(…)`. */
  readonly variables?: Variables;
}

function statementsOf(value: Value, script: Script): Statement[] {
  if (value.kind === 'query') return [selectOf(value, script)];
  if (value.kind === 'statements') return value.build();
  throw notAStatement(value.span);
}

/** Nothing in the text is ever run. Spans point into it, and a statement's own covers its JavaScript statement. */
export function compileFluent(text: string, options: FluentOptions): Statement[] {
  const program = parseProgram(text);
  const budget = new Budget();
  const script: Script = {
    text,
    budget,
    interfaces: new Interfaces(program, budget),
    functions: new Functions(options.functions),
    sources: new Sources(options.sources ?? []),
    variables: options.variables ?? new Map(),
  };
  const translator = new Translator(script);
  const compiled: Statement[] = [];
  let scope: Scope;
  for (const node of program) {
    const span = spanOf(node);
    try {
      if (node.type === 'VariableDeclaration') scope = translator.declare(node, scope);
      else if (node.type === 'ExpressionStatement') {
        for (const statement of statementsOf(translator.value(node.expression, scope), script)) {
          script.sources.note(statement);
          compiled.push({ ...statement, span });
        }
      } else if (node.type !== 'EmptyStatement' && !isTypeDeclaration(node)) throw unsupported(node);
    } catch (error) {
      // Constants can nest values more deeply than any one expression does.
      throw error instanceof RangeError ? tooDeep(span) : error;
    }
  }
  return compiled;
}
