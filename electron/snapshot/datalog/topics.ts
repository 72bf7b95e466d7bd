import type { Span } from '../../../shared/errors.ts';
import { type Clause, type Expression, type Query, type Term, variablesOf } from './query.ts';
import { type Datum, itemsOf } from './values.ts';
import { TOPIC } from './vocabulary.ts';

export interface Topics {
  readonly named: ReadonlyMap<string, Span>;
  /** Some entity may be a record of any topic. */
  readonly open: boolean;
}

/** What is known of variables: the texts that one is held to, or for an entity, that it is held to named topics. */
type Held = Map<string, readonly Named[]>;
type Named = readonly [name: string, span: Span];

function textsIn(values: readonly Datum[] | undefined, span: Span): Named[] | undefined {
  return values?.every((value) => typeof value === 'string') ? values.map((name) => [name, span]) : undefined;
}

function textsOf(term: Term | Expression | undefined, held: Held): readonly Named[] | undefined {
  if (term?.kind === 'variable') return held.get(term.name);
  return term?.kind === 'constant' ? textsIn([term.value], term.span) : undefined;
}

function elementsOf(expression: Expression | undefined): Named[] | undefined {
  return expression?.kind === 'constant' ? textsIn(itemsOf(expression.value), expression.span) : undefined;
}

/** For `[(= ?t "a")]`, `[(contains? #{"a" "b"} ?t)]`, `[(ground ["a" "b"]) [?t ...]]` and inputs. */
function heldByFunction(
  { expression, binding }: Clause & { kind: 'function' },
  held: Held,
): [Term | Expression | undefined, readonly Named[] | undefined][] {
  const [name, [first, second]] =
    expression.kind === 'call' ? [expression.name, expression.args] : ['ground', [expression]];
  if (name === 'ground' && binding?.kind === 'variable') return [[binding, textsOf(first, held)]];
  if (name === 'ground' && binding?.kind === 'each' && binding.element.kind === 'variable')
    return [[binding.element, elementsOf(first)]];
  if (binding) return [];
  if (name === 'contains?') return [[second, elementsOf(first)]];
  return name === '='
    ? [
        [first, textsOf(second, held)],
        [second, textsOf(first, held)],
      ]
    : [];
}

export function topicsOf(query: Query): Topics {
  const named = new Map<string, Span>();
  const entered = new Set<string>();
  let open = false;

  function common(scopes: readonly Held[], names: readonly (string | undefined)[]): readonly Named[] | undefined {
    const each = scopes.map((scope, index) => scope.get(names[index] ?? ''));
    return each.every((texts) => texts !== undefined) ? each.flat() : undefined;
  }

  function heldBy(clause: Clause, held: Held, judge: boolean): ReturnType<typeof heldByFunction> {
    if (clause.kind === 'function') return heldByFunction(clause, held);
    if (clause.kind === 'pattern') {
      const { entity, attribute, value } = clause;
      const topics = attribute.kind === 'attribute' && attribute.name === TOPIC ? textsOf(value, held) : undefined;
      for (const [name, span] of topics ?? []) named.set(name, named.get(name) ?? span);
      if (judge && !topics && !textsOf(entity, held)) open = true;
      return [[entity, topics && []]];
    }
    if (clause.kind !== 'rule') {
      const shared = variablesOf(clause);
      const given = [...held].filter(([name]) => shared.some((variable) => variable.name === name));
      const scopes = clause.branches.map((branch) => walk(branch, new Map(given), judge));
      return clause.kind === 'not'
        ? []
        : shared.map((variable) => [
            variable,
            common(
              scopes,
              scopes.map(() => variable.name),
            ),
          ]);
    }
    const given = clause.args.map((arg) => textsOf(arg, held));
    const key = JSON.stringify([
      clause.name,
      given.map((texts) => texts && [...new Set(texts.map(([name]) => name))].sort()),
    ]);
    // A call from within gives nothing that the rule's other cases do not.
    if (entered.has(key)) return clause.args.map((arg) => [arg, []]);
    entered.add(key);
    const rules = query.rules.get(clause.name) ?? [];
    const scopes = rules.map(({ parameters, body }) =>
      walk(body, new Map(parameters.flatMap(({ name }, index) => (given[index] ? [[name, given[index]]] : []))), judge),
    );
    entered.delete(key);
    return clause.args.map((arg, index) => [
      arg,
      common(
        scopes,
        rules.map(({ parameters }) => parameters[index]?.name),
      ),
    ]);
  }

  /** A clause may be tied down by a later one, so nothing is judged until all have been seen. */
  function walk(clauses: readonly Clause[], held: Held, judge: boolean): Held {
    const isSimple = ({ kind }: Clause): boolean => kind === 'function' || kind === 'pattern';
    const simple = clauses.filter(isSimple);
    const learn = (clause: Clause, judging: boolean): void => {
      for (const [term, texts] of heldBy(clause, held, judging))
        if (term?.kind === 'variable' && texts && !held.has(term.name)) held.set(term.name, texts);
    };
    for (const clause of [...simple, ...simple, ...clauses.filter((each) => !isSimple(each)), ...simple])
      learn(clause, false);
    for (const clause of judge ? clauses : []) learn(clause, true);
    return held;
  }

  walk(query.where, new Map(), true);
  return { named, open };
}
