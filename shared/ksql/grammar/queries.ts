import { EOF, type TokenType } from 'chevrotain';
import type { Duration, Expression, Identifier, Relation, Select, SelectItem, TimeUnit, Window } from '../ast.ts';
import { TIME_UNITS } from '../words.ts';
import { ExpressionGrammar } from './expressions.ts';
import { KEYWORD, Name, opensClause, SourceAlias, SYMBOL, Unit } from './tokens.ts';

const WINDOW_KINDS = [KEYWORD.TUMBLING, KEYWORD.HOPPING, KEYWORD.SESSION];

export abstract class QueryGrammar extends ExpressionGrammar {
  protected readonly select = this.RULE('select', (): Select => {
    const first = this.CONSUME(KEYWORD.SELECT);
    const items = this.commaList('an expression or *', () => this.SUBRULE(this.selectItem));
    this.CONSUME(KEYWORD.FROM, { ERR_MSG: '"," or FROM' });
    const from = this.SUBRULE(this.relation);
    const window = this.OPTION(() => this.SUBRULE(this.window));
    const where = this.clause(1, KEYWORD.WHERE, () => this.SUBRULE(this.expression));
    const groupBy = this.clause(2, KEYWORD.GROUP, () => this.SUBRULE(this.keyList)) ?? [];
    const having = this.clause(3, KEYWORD.HAVING, () => this.SUBRULE1(this.expression));
    const emit = this.clause(4, KEYWORD.EMIT, () => {
      this.CONSUME(KEYWORD.CHANGES);
      return 'changes' as const;
    });
    const limit = this.clause(5, KEYWORD.LIMIT, () => this.wholeNumber(0));
    return { kind: 'select', items, from, window, where, groupBy, having, emit, limit, span: this.spanFrom(first) };
  });

  private readonly selectItem = this.RULE('selectItem', (): SelectItem => {
    const first = this.LA(1);
    const all = (): SelectItem => {
      const source = this.OPTION(() => {
        const name = this.name(0, 'a name');
        this.CONSUME(SYMBOL['.']);
        return name;
      });
      this.CONSUME(SYMBOL['*']);
      return { kind: 'all', source, span: this.spanFrom(first) };
    };
    const single = (): SelectItem => {
      const expression = this.SUBRULE(this.expression);
      return { kind: 'single', expression, alias: this.alias(Name), span: this.spanFrom(first) };
    };
    const seesAll = (): boolean =>
      this.sees(1, SYMBOL['*']) || (this.sees(2, SYMBOL['.']) && this.sees(3, SYMBOL['*']));
    return this.OR({ DEF: [{ GATE: seesAll, ALT: all }, { ALT: single }], ERR_MSG: 'an expression or *' });
  });

  private readonly relation = this.RULE('relation', (): Relation => {
    const first = this.LA(1);
    const name = this.name(0, 'the name of a topic or stream');
    return { kind: 'source', name, alias: this.alias(SourceAlias), span: this.spanFrom(first) };
  });

  private readonly window = this.RULE('window', (): Window => {
    const first = this.CONSUME(KEYWORD.WINDOW);
    // ksqlDB lets a window have a name, and makes no use of it.
    this.OPTION({ GATE: () => WINDOW_KINDS.includes(this.LA(2).tokenType), DEF: () => this.CONSUME(Name) });
    const size = (index: number, kind: TokenType): Duration => {
      this.consume(index, kind);
      this.consume(index, SYMBOL['(']);
      this.consume(index, KEYWORD.SIZE);
      return this.subrule(index, this.duration);
    };
    const advance = (): Duration => {
      this.CONSUME(SYMBOL[','], { ERR_MSG: '", ADVANCE BY" and a length of time' });
      this.CONSUME(KEYWORD.ADVANCE, { ERR_MSG: 'ADVANCE BY' });
      this.CONSUME(KEYWORD.BY);
      return this.SUBRULE2(this.duration);
    };
    const shape = this.OR<{ size: Duration } & ({ kind: 'tumbling' } | { kind: 'hopping'; advance: Duration })>({
      DEF: [
        { ALT: () => ({ kind: 'tumbling', size: size(0, KEYWORD.TUMBLING) }) },
        { ALT: () => ({ kind: 'hopping', size: size(1, KEYWORD.HOPPING), advance: advance() }) },
      ],
      ERR_MSG: 'TUMBLING or HOPPING',
    });
    return { ...shape, ...this.SUBRULE(this.windowEnding), span: this.spanFrom(first) };
  });

  private readonly windowEnding = this.RULE('windowEnding', (): Pick<Window, 'retention' | 'grace'> => {
    const retention = this.OPTION({
      GATE: () => this.sees(2, KEYWORD.RETENTION),
      DEF: () => {
        this.CONSUME(SYMBOL[',']);
        this.CONSUME(KEYWORD.RETENTION);
        return this.SUBRULE(this.duration);
      },
    });
    const grace = this.clause(1, SYMBOL[','], () => {
      this.CONSUME(KEYWORD.GRACE, { ERR_MSG: retention ? 'GRACE PERIOD' : 'RETENTION or GRACE PERIOD' });
      this.CONSUME(KEYWORD.PERIOD);
      return this.SUBRULE1(this.duration);
    });
    this.CONSUME(SYMBOL[')'], { ERR_MSG: grace ? '")"' : '"," or ")"' });
    return { retention, grace };
  });

  private readonly duration = this.RULE('duration', (): Duration => {
    const first = this.LA(1);
    const amount = this.wholeNumber(0);
    const { image } = this.CONSUME(Unit, { ERR_MSG: 'MILLISECONDS, SECONDS, MINUTES, HOURS or DAYS' });
    return { amount, unit: TIME_UNITS.get(image.toUpperCase()) as TimeUnit, span: this.spanFrom(first) };
  });

  /** `BY a, b` or `BY (a, b)`. */
  private readonly keyList = this.RULE('keyList', (): Expression[] => {
    this.CONSUME(KEYWORD.BY);
    return this.OR({
      DEF: [
        { GATE: () => this.seesBracketedList(), ALT: () => this.SUBRULE(this.expressionList) },
        { ALT: () => this.commaList('an expression', () => this.SUBRULE(this.expression)) },
      ],
      ERR_MSG: 'an expression',
    });
  });

  /** `withoutAs` is the kind of name that needs no AS before it. */
  private alias(withoutAs: TokenType): Identifier | undefined {
    const afterAs = (): Identifier => {
      this.CONSUME(KEYWORD.AS);
      return this.name(1, 'a name');
    };
    return this.OPTION1({
      GATE: () => !opensClause(this.LA(1), this.LA(2)),
      DEF: () => this.OR1([{ ALT: afterAs }, { ALT: () => this.name(2, 'a name', withoutAs) }]),
    });
  }

  /** Only a comma tells the list `(a, b)` from the start of `(a + b) * c`. */
  private seesBracketedList(): boolean {
    let depth = 0;
    for (let distance = 1; !this.sees(distance, EOF); distance++) {
      if (this.sees(distance, SYMBOL['('])) depth++;
      if (this.sees(distance, SYMBOL[')'])) depth--;
      if (depth <= 0) return false;
      if (depth === 1 && this.sees(distance, SYMBOL[','])) return true;
    }
    return false;
  }
}
