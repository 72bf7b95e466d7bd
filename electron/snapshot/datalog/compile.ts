import { LIMITS, limitError } from '../../../shared/limits.ts';
import { type Codes, USUAL } from './codes.ts';
import { cyclesOf, needsOf, rulesFor, unique } from './dependencies.ts';
import { type Call, type Program, SOURCES, type Table } from './program.ts';
import { type Attribute, type Clause, type Query, type Rule, type Term, type Variable, variablesOf } from './query.ts';
import { type Owner, Scope, type Slot, symbolsIn, symbolsOf } from './scope.ts';
import { refuse } from './terms.ts';

type Of<Kind> = Clause & { kind: Kind };

class Compiler {
  readonly calls: Call[] = [];
  readonly rules: string[] = [];
  readonly tables: Table[] = [];
  readonly matched = new Set<number>();
  matchesAll = false;
  private readonly query: Query;
  private readonly codes: Codes;
  /** Indexes of `tables`, by the rule's name and by which arguments are bound. */
  private readonly tabled = new Map<string, number>();
  private readonly cycles: ReadonlyMap<string, string>;
  private depth = 0;
  private serial = 0;
  private written = 0;

  constructor(query: Query, codes: Codes) {
    this.query = query;
    this.codes = codes;
    this.cycles = cyclesOf(query);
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
      // DataScript multiplies all its relations for a `not`.
      const next = (ready.find(({ kind }) => kind !== 'not' || !scope.isSplit) ?? ready[0] ?? all[0]) as Clause;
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
    this.invoke('$call', [index, ...slots.flatMap(({ code, spelling }) => [code, spelling])], outputs, scope);
  }

  /** Rules and joins hide the query's inputs, but not its sources, so functions come as those. */
  private invoke(source: string, given: readonly (string | number)[], outputs: readonly string[], scope: Scope): void {
    // DataScript counts the variables of a call against those that are bound, so none may stand twice.
    const args = given.map((arg, index) =>
      typeof arg === 'string' && given.indexOf(arg) < index ? this.copy(arg, scope) : arg,
    );
    const { code: callee } = this.fresh();
    const binding = outputs.length > 0 ? `[[${outputs.join(' ')}]]` : '';
    scope.clauses.push(`[(ground ${source}) ${callee}]`, `[(${callee} ${args.join(' ')}) ${binding}]`);
    scope.relate([...args, ...outputs].filter((each): each is string => typeof each === 'string' && each !== '_'));
  }

  private copy(input: string | number, scope: Scope): string {
    const { code } = this.fresh();
    scope.clauses.push(`[(identity ${input}) ${code}]`);
    return code;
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
    const owner = scope.owner && { ...scope.owner, negated: scope.owner.negated || !isOr };
    const shared = [...symbolsIn([...given, ...promised]), ...(owner ? [owner.demand] : [])];
    // DataScript keeps duplicates when it leaves columns out, and an `or` would multiply them.
    const join = isOr ? scope.around(shared) : shared;
    const branches = clause.branches.map((branch) => {
      const inner = new Scope(given, promised, owner);
      this.conjunction(branch, inner);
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

  private rule(call: Of<'rule'>, scope: Scope): void {
    const rules = rulesFor(call, this.query);
    const isBound = call.args.map(
      (arg) => arg.kind === 'constant' || (arg.kind === 'variable' && scope.bound.has(arg.name)),
    );
    const inputs = call.args.flatMap((arg, index): (string | number)[] => {
      if (arg.kind === 'constant') return this.codes.pair(arg.value);
      return arg.kind === 'variable' && isBound[index] ? [scope.slot(arg).code, scope.slot(arg).spelling] : [];
    });
    const checks: string[] = [];
    const outputs = call.args.flatMap((arg, index) => {
      if (isBound[index]) return [];
      if (arg.kind === 'variable' && !scope.bound.has(arg.name)) return symbolsOf(this.bind(arg, scope));
      const slot = this.fresh();
      if (arg.kind === 'variable') checks.push(`[(= ${slot.code} ${scope.slot(arg).code})]`);
      return symbolsOf(slot);
    });
    if (++this.depth > LIMITS.expressionDepth.max)
      throw limitError('expressionDepth', 'The query', { span: call.span });
    const cycle = this.cycles.get(call.name);
    if (cycle === undefined) this.plainRule(rules, isBound, inputs, outputs, scope);
    else {
      const caller = scope.owner?.cycle === cycle ? scope.owner : undefined;
      if (caller?.negated)
        refuse(
          `${call.name} depends on its own negation.`,
          call,
          'Negate only rules that do not lead back to this one.',
        );
      this.invoke(
        '$table',
        [this.table(call.name, cycle, rules, isBound), caller?.demand ?? -1, ...inputs],
        outputs,
        scope,
      );
    }
    this.depth--;
    scope.clauses.push(...checks);
  }

  private body(
    { parameters, body }: Rule,
    isBound: readonly boolean[],
    owner?: Owner,
  ): [inputs: string, outputs: string, clauses: string] {
    const slots = parameters.map(({ name }) => [name, this.fresh()] as const);
    const [given, promised] = [slots.filter((_, index) => isBound[index]), slots.filter((_, index) => !isBound[index])];
    const scope = new Scope(given, promised, owner);
    this.conjunction(body, scope);
    for (const parameter of parameters) scope.slot(parameter);
    return [symbolsIn(given).join(' '), symbolsIn(promised).join(' '), scope.clauses.join(' ')];
  }

  /** Each call gets its own copy, since DataScript takes a second call of a rule for recursion, and prunes it. */
  private plainRule(
    rules: readonly Rule[],
    isBound: readonly boolean[],
    inputs: readonly (string | number)[],
    outputs: readonly string[],
    scope: Scope,
  ): void {
    const name = `r${++this.serial}`;
    for (const rule of rules) {
      const [given, promised, clauses] = this.body(rule, isBound);
      this.rules.push(`[(${name} ${given} ${promised}) ${clauses}]`);
    }
    // Arguments are put into the rule's text as they are, so each must be a variable of its own.
    const args = inputs.map((input, index) =>
      typeof input === 'string' && inputs.indexOf(input) === index ? input : this.copy(input, scope),
    );
    scope.clauses.push(`(${name} ${[...args, ...outputs].join(' ')})`);
    scope.relate([...args, ...outputs]);
  }

  private table(name: string, cycle: string, rules: readonly Rule[], isBound: readonly boolean[]): number {
    const key = `${name} ${isBound}`;
    const known = this.tabled.get(key);
    if (known !== undefined) return known;
    const cases: string[] = [];
    const index = this.tables.push({ cycle, cases }) - 1;
    this.tabled.set(key, index);
    for (const rule of rules) {
      const [given, promised, clauses] = this.body(rule, isBound, { cycle, demand: '?demand', negated: false });
      cases.push(`[:find ?demand ${promised} :in ${SOURCES} [[?demand ${given}]] :where ${clauses}]`);
    }
    return index;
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
  const { calls, tables, rules, matched, matchesAll } = compiler;
  const text = `[:find ${symbols.join(' ')} :in ${SOURCES} :where ${scope.clauses.join(' ')}]`;
  return { text, rules: `[${rules.join(' ')}]`, calls, tables, outputs, matched, matchesAll };
}
