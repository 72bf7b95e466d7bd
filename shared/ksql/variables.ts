import { LIMITS, limitError } from '../limits.ts';
import { canonicalName, type Statement } from './ast.ts';

/** The values that DEFINE has given, by upper-case name. */
export type Variables = ReadonlyMap<string, string>;

/** Those that a tab or a command gives, before any DEFINE. */
export function predefined(values: Readonly<Record<string, string>> = {}): Variables {
  return new Map(Object.entries(values).map(([name, value]) => [name.toUpperCase(), value]));
}

/** The variables once the statement has run. */
export function variablesAfter(statement: Statement, variables: Variables): Variables {
  if (statement.kind !== 'define') return variables;
  const name = canonicalName(statement.name);
  const after = new Map(variables);
  if (statement.value === undefined) after.delete(name);
  else after.set(name, statement.value);
  if (after.size > Math.max(variables.size, LIMITS.variables.max)) throw limitError('variables', name, statement.name);
  return after;
}
