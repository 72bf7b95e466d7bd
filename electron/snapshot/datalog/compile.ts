import { LIMITS, limitError } from '../../../shared/limits.ts';
import { counted } from '../../../shared/wording.ts';
import { type Codes, USUAL } from './codes.ts';
import { SIGNATURES } from './functions.ts';
import { type Attribute, type Clause, type Query, type Term, type Variable, variablesOf } from './query.ts';
import { Scope, type Slot, symbolsOf } from './scope.ts';
import { refuse, suggestion } from './terms.ts';

type Of<Kind> = Clause & { kind: Kind };

/** A function clause, which is called with the code and the spelling of each of `inputs`. */
export interface Call {
  readonly clause: Of<'function'>;
  readonly inputs: readonly string[];
}

export interface Place {
  readonly code: number;
  readonly spelling?: number;
}

/**
 * A query for DataScript, in which every symbol and number is Riffle's own. `$` has the facts of named attributes and
 * `$all` those of every field, and `$call` runs one of `calls`.
 */
export interface Program {
  readonly text: string;
  readonly rules: string;
  readonly calls: readonly Call[];
  /** Where each variable of `:find` and `:with` is in a row. */
  readonly outputs: ReadonlyMap<string, Place>;
  /** The indexes of the attributes that patterns name. */
  readonly matched: ReadonlySet<number>;
  readonly matchesAll: boolean;
}

function unique(variables: readonly Variable[]): Variable[] {
  return variables.filter(({ name }, index) => variables.findIndex((other) => other.name === name) === index);
}

/** What must be bound before the clause can run, given the variables that the others around it have. */
function needsOf(clause: Clause, others: (name: string) => boolean): Variable[] {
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

class Compiler {
  readonly calls: Call[] = [];
  readonly rules: string[] = [];
  readonly matched = new Set<number>();
  matchesAll = false;
  private readonly query: Query;
  private readonly codes: Codes;
  /** The rules that are being written, by name and by which arguments are bound. */
  private readonly open = new Map<string, string>();
  private serial = 0;
  private written = 0;

  constructor(query: Query, codes: Codes) {
    this.query = query;
    this.codes = codes;
  }

  /** Keeps the clauses' order, except that each waits for the variables that it needs. */
  conjunction(clauses: readonly Clause[], scope: Scope): void {
    const given = new Set(
      clauses
        .filter(({ kind }) => kind !== 'not')
        .flatMap(variablesOf)
        .map(({ name }) => name),
    );
    const waiting = new Map(clauses.map((clause) => [clause, needsOf(clause, (name) => given.has(name))]));
    while (waiting.size > 0) {
      const all = [...waiting.keys()];
      const ready = all.filter((clause) => waiting.get(clause)?.every(({ name }) => scope.bound.has(name)));
      const next = (ready.find((clause) => !this.isBetterLate(clause, scope)) ?? ready[0] ?? all[0]) as Clause;
      waiting.delete(next);
      if (++this.written > LIMITS.datalogClauses.max)
        throw limitError('datalogClauses', 'The query', { span: next.span });
      if (next.kind === 'pattern') this.pattern(next, scope);
      else if (next.kind === 'function') this.call(next, scope);
      else if (next.kind === 'rule') this.rule(next, scope);
      else this.connective(next, scope);
    }
    for (const [name, { spelling }] of scope.promised) {
      if (scope.bound.get(name)?.spelling === USUAL) scope.clauses.push(`[(ground ${USUAL}) ${spelling}]`);
    }
  }

  /** DataScript multiplies all its relations for a `not`, and never leaves a rule that begins by calling itself. */
  private isBetterLate(clause: Clause, scope: Scope): boolean {
    if (clause.kind === 'not') return scope.isSplit;
    return (
      clause.kind === 'rule' && (this.open.size > 0 || variablesOf(clause).some(({ name }) => !scope.bound.has(name)))
    );
  }

  private fresh(): Slot {
    return { code: `?v${++this.serial}`, spelling: `?s${this.serial}` };
  }

  private bind({ name }: Variable, scope: Scope, isSpelt = true): Slot {
    const { code, spelling } = scope.promised.get(name) ?? this.fresh();
    const slot = { code, spelling: isSpelt ? spelling : USUAL };
    scope.bound.set(name, slot);
    return slot;
  }

  private pattern({ entity, attribute, value }: Of<'pattern'>, scope: Scope): void {
    const symbols: string[] = [];
    const checks: string[] = [];
    const place = (term: Term | Attribute, index: number): string | number => {
      if (term.kind === 'blank') return '_';
      if (term.kind === 'constant') return this.codes.code(term.value);
      if (term.kind === 'attribute') return term.index;
      const known = scope.bound.get(term.name)?.code;
      const slot = known === undefined ? this.bind(term, scope, index === 2) : { code: known, spelling: USUAL };
      // DataScript does not compare two places of one pattern.
      const own = symbols.includes(slot.code) ? [this.fresh().code] : symbolsOf(slot);
      if (own[0] !== slot.code) checks.push(`[(= ${own[0]} ${slot.code})]`);
      symbols.push(...own);
      return own.join(' ');
    };
    if (attribute.kind === 'attribute') this.matched.add(attribute.index);
    else this.matchesAll = true;
    const source = attribute.kind === 'attribute' ? '$' : '$all';
    scope.clauses.push(`[${source} ${[entity, attribute, value].map(place).join(' ')}]`, ...checks);
    scope.relate(symbols);
  }

  private call(clause: Of<'function'>, scope: Scope): void {
    const inputs = unique(variablesOf(clause.expression));
    const slots = inputs.map((input) => scope.slot(input));
    const index = this.calls.push({ clause, inputs: inputs.map(({ name }) => name) }) - 1;
    const outputs = (clause.binding ? variablesOf(clause.binding) : []).flatMap((output) => {
      const known = scope.bound.get(output.name);
      return known ? [known.code, '_'] : symbolsOf(this.bind(output, scope));
    });
    const { code: callee } = this.fresh();
    const args = slots.map(({ code, spelling }) => `${code} ${spelling}`).join(' ');
    const binding = outputs.length > 0 ? `[[${outputs.join(' ')}]]` : '';
    // Rules and joins hide the query's inputs, but not its sources.
    scope.clauses.push(`[(ground $call) ${callee}]`, `[(${callee} ${index} ${args}) ${binding}]`);
    scope.relate([...slots.flatMap(symbolsOf), ...outputs.filter((symbol) => symbol !== '_')]);
  }

  private connective(clause: Of<'or' | 'not'>, scope: Scope): void {
    const isOr = clause.kind === 'or';
    const mentioned = unique(variablesOf(clause));
    const known = mentioned.filter(({ name }) => scope.bound.has(name) || (!isOr && clause.join));
    const given = known.map((variable) => [variable.name, scope.slot(variable)] as const);
    const wanted = isOr ? mentioned.filter((variable) => !known.includes(variable)) : [];
    const promised = wanted.map((variable) => [variable.name, this.bind(variable, scope)] as const);
    if (given.length + promised.length === 0)
      refuse(`This ${clause.kind} shares no variable with the other clauses.`, clause, 'Use one of theirs in it.');
    const shared = [...given, ...promised].flatMap(([, slot]) => symbolsOf(slot));
    // DataScript keeps duplicates when it leaves columns out, and an `or` would multiply them.
    const join = isOr ? scope.around(shared) : shared;
    const branches = clause.branches.map((branch) => {
      const inner = this.inner(branch, given, promised);
      const missed = wanted.find(({ name }) => !inner.bound.has(name));
      if (missed) {
        const hint = clause.join
          ? 'Bind it in each, or leave it out of the vector.'
          : 'To keep it within its branch, write (or-join [?e] …) with only the shared variables.';
        refuse(`Not every branch of this or gives ${missed.name} a value.`, missed, hint);
      }
      return `(and ${inner.clauses.join(' ')})`;
    });
    scope.clauses.push(`(${clause.kind}-join [${join.join(' ')}] ${branches.join(' ')})`);
    scope.relate(join);
  }

  private inner(
    clauses: readonly Clause[],
    given: readonly (readonly [string, Slot])[],
    promised: typeof given,
  ): Scope {
    const scope = new Scope();
    for (const [name, slot] of given) scope.bound.set(name, slot);
    for (const [name, slot] of promised) scope.promised.set(name, slot);
    scope.relate(given.flatMap(([, slot]) => symbolsOf(slot)));
    this.conjunction(clauses, scope);
    return scope;
  }

  /** Each argument becomes two variables of its own, as DataScript puts arguments into a rule's text as they are. */
  private rule(clause: Of<'rule'>, scope: Scope): void {
    const isBound = clause.args.map(
      (arg) => arg.kind === 'constant' || (arg.kind === 'variable' && scope.bound.has(arg.name)),
    );
    const symbols: string[] = [];
    const checks: string[] = [];
    const copy = (source: string | number): string => {
      if (typeof source === 'string' && !symbols.includes(source)) return source;
      const { code } = this.fresh();
      scope.clauses.push(`[(identity ${source}) ${code}]`);
      return code;
    };
    clause.args.forEach((arg, index) => {
      if (arg.kind === 'constant') symbols.push(...this.codes.pair(arg.value).map(copy));
      else if (arg.kind === 'variable' && isBound[index])
        symbols.push(copy(scope.slot(arg).code), copy(scope.slot(arg).spelling));
      else if (arg.kind === 'variable' && !scope.bound.has(arg.name)) symbols.push(...symbolsOf(this.bind(arg, scope)));
      else {
        const slot = this.fresh();
        symbols.push(...symbolsOf(slot));
        if (arg.kind === 'variable') checks.push(`[(= ${slot.code} ${scope.slot(arg).code})]`);
      }
    });
    scope.clauses.push(`(${this.define(clause, isBound)} ${symbols.join(' ')})`, ...checks);
    scope.relate(symbols);
  }

  /** Each call gets its own copy, since DataScript takes any second call of a rule for recursion, and prunes it. */
  private define(call: Of<'rule'>, isBound: readonly boolean[]): string {
    const { name, args } = call;
    const key = `${name} ${isBound}`;
    const recursive = this.open.get(key);
    if (recursive) return recursive;
    const rules = this.query.rules.get(name);
    if (!rules) {
      const hint = SIGNATURES.has(name)
        ? `A function stands in brackets: [(${name} …)].`
        : suggestion(name, this.query.rules.keys());
      refuse(`There is no rule ${name}.`, call, hint ?? `Define it at the end of the query: :rules [(${name} ?e) …].`);
    }
    if (this.open.size > LIMITS.expressionDepth.max)
      throw limitError('expressionDepth', 'The query', { span: call.span });
    const symbol = `r${++this.serial}`;
    this.open.set(key, symbol);
    for (const { parameters, body } of rules) {
      if (parameters.length !== args.length)
        refuse(
          `${name} takes ${counted(parameters.length, 'argument')}.`,
          call,
          `Write (${name} ${parameters.map((each) => each.name).join(' ')}).`,
        );
      const slots = parameters.map((parameter) => [parameter.name, this.fresh()] as const);
      const scope = this.inner(
        body,
        slots.filter((_, index) => isBound[index]),
        slots.filter((_, index) => !isBound[index]),
      );
      for (const parameter of parameters) scope.slot(parameter);
      this.rules.push(
        `[(${symbol} ${slots.flatMap(([, slot]) => symbolsOf(slot)).join(' ')}) ${scope.clauses.join(' ')}]`,
      );
    }
    this.open.delete(key);
    return symbol;
  }
}

export function compile(query: Query, codes: Codes): Program {
  const compiler = new Compiler(query, codes);
  const scope = new Scope();
  compiler.conjunction(query.where, scope);
  const symbols: string[] = [];
  const outputs = new Map(
    unique([...query.find.map(({ variable }) => variable), ...query.with]).map((variable) => {
      const [code = 0, spelling] = symbolsOf(scope.slot(variable)).map((symbol) => symbols.push(symbol) - 1);
      return [variable.name, { code, spelling }];
    }),
  );
  const { calls, rules, matched, matchesAll } = compiler;
  const text = `[:find ${symbols.join(' ')} :in $ $all $call % :where ${scope.clauses.join(' ')}]`;
  return { text, rules: `[${rules.join(' ')}]`, calls, outputs, matched, matchesAll };
}
