import { counted } from '../../../shared/wording.ts';
import { SIGNATURES } from './functions.ts';
import { type Clause, type Query, type Rule, type Variable, variablesOf } from './query.ts';
import { refuse, suggestion } from './terms.ts';

export function unique(variables: readonly Variable[]): Variable[] {
  return variables.filter(({ name }, index) => variables.findIndex((other) => other.name === name) === index);
}

/** What must be bound before the clause can run, given the variables that the others around it have. */
export function needsOf(clause: Clause, others: (name: string) => boolean): Variable[] {
  if (clause.kind === 'function') return variablesOf(clause.expression);
  if (clause.kind === 'not') return variablesOf(clause).filter(({ name }) => others(name));
  if (clause.kind !== 'or') return [];
  const has = (variables: Variable[], name: string): boolean => variables.some((each) => each.name === name);
  const gives = (inner: Clause, name: string): boolean =>
    inner.kind !== 'not' && has(variablesOf(inner), name) && !has(needsOf(inner, others), name);
  return variablesOf(clause).filter(
    ({ name }) => !clause.branches.every((branch) => branch.some((inner) => gives(inner, name))),
  );
}

export function rulesFor(call: Clause & { kind: 'rule' }, { rules }: Query): readonly Rule[] {
  const { name, args } = call;
  const cases = rules.get(name) ?? [];
  const parameters = cases[0]?.parameters.map((parameter) => parameter.name);
  if (!parameters) {
    const hint = SIGNATURES.has(name)
      ? `A function stands in brackets: [(${name} …)].`
      : suggestion(name, rules.keys());
    refuse(`There is no rule ${name}.`, call, hint ?? `Define it at the end of the query: :rules [(${name} ?e) …].`);
  }
  if (parameters.length !== args.length)
    refuse(
      `${name} takes ${counted(parameters.length, 'argument')}.`,
      call,
      `Write (${name} ${parameters.join(' ')}).`,
    );
  return cases;
}

function callsIn(clause: Clause): string[] {
  if (clause.kind === 'rule') return [clause.name];
  return clause.kind === 'or' || clause.kind === 'not' ? clause.branches.flat().flatMap(callsIn) : [];
}

/** For each rule that calls itself, a name that it shares with the rules that it does so through. */
export function cyclesOf({ rules }: Query): Map<string, string> {
  const calls = new Map(
    Array.from(rules, ([name, cases]) => [name, cases.flatMap(({ body }) => body.flatMap(callsIn))]),
  );
  const reach = new Map<string, Set<string>>();
  for (const [name, direct] of calls) {
    const reached = new Set(direct);
    for (const each of reached) for (const next of calls.get(each) ?? []) reached.add(next);
    reach.set(name, reached);
  }
  const cycles = new Map<string, string>();
  for (const [name, reached] of reach) {
    const first = [...reached].sort().find((other) => reach.get(other)?.has(name));
    if (first !== undefined) cycles.set(name, first);
  }
  return cycles;
}
