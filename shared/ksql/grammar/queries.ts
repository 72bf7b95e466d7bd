import { EOF, type IToken, type TokenType } from 'chevrotain';
import { RiffleError } from '../../errors.ts';
import type { Expression, Identifier, Join, Relation, Select, SelectItem } from '../ast.ts';
import { PRECEDENCE, precedenceOf, VALUE_PRECEDENCE } from '../precedence.ts';
import { KEYWORD, Name, opensClause, SourceAlias, SYMBOL } from './tokens.ts';
import { WindowGrammar } from './windows.ts';

export abstract class QueryGrammar extends WindowGrammar {
  protected readonly select = this.RULE('select', (): Select => {
    const first = this.CONSUME(KEYWORD.SELECT);
    const items = this.commaList('an expression or *', () => this.SUBRULE(this.selectItem));
    this.CONSUME(KEYWORD.FROM, { ERR_MSG: '"," or FROM' });
    const from = this.SUBRULE(this.relation);
    const joins: Join[] = [];
    this.MANY(() => joins.push(this.SUBRULE(this.join)));
    const window = this.OPTION(() => this.SUBRULE(this.window));
    const where = this.clause(1, KEYWORD.WHERE, () => this.SUBRULE(this.expression));
    const groupBy = this.clause(2, KEYWORD.GROUP, () => this.SUBRULE(this.keyList)) ?? [];
    const partitionBy = this.clause(6, KEYWORD.PARTITION, () => this.SUBRULE1(this.keyList)) ?? [];
    const having = this.clause(3, KEYWORD.HAVING, () => this.SUBRULE1(this.expression));
    const emit = this.clause(4, KEYWORD.EMIT, () =>
      this.oneOf(0, { changes: KEYWORD.CHANGES, final: KEYWORD.FINAL }, 'CHANGES or FINAL'),
    );
    const limit = this.clause(5, KEYWORD.LIMIT, () => this.wholeNumber(0));
    return {
      kind: 'select',
      items,
      from,
      joins,
      window,
      where,
      groupBy,
      partitionBy,
      having,
      emit,
      limit,
      span: this.spanFrom(first),
    };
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
      const allFields = this.clause(2, SYMBOL['->'], (): SelectItem => {
        this.requireBrackets(expression, PRECEDENCE.primary, first, 'before ->*', 'Write (expression)->*.');
        this.CONSUME1(SYMBOL['*']);
        return { kind: 'allFields', base: expression, span: this.spanFrom(first) };
      });
      const alias = this.alias(Name, !allFields);
      return allFields ?? { kind: 'single', expression, alias, span: this.spanFrom(first) };
    };
    const seesAll = (): boolean =>
      this.sees(1, SYMBOL['*']) || (this.sees(2, SYMBOL['.']) && this.sees(3, SYMBOL['*']));
    return this.OR({ DEF: [{ GATE: seesAll, ALT: all }, { ALT: single }], ERR_MSG: 'an expression or *' });
  });

  private readonly relation = this.RULE('relation', (): Relation => {
    const first = this.LA(1);
    const name = this.name(0, 'the name of a topic, stream or table');
    return { kind: 'source', name, alias: this.alias(SourceAlias), span: this.spanFrom(first) };
  });

  private readonly join = this.RULE('join', (): Join => {
    const first = this.LA(1);
    const type = this.OPTION(() => {
      const { INNER, LEFT, RIGHT, FULL } = KEYWORD;
      const side = this.oneOf(0, { INNER, LEFT, RIGHT, FULL }, 'JOIN');
      this.OPTION1({ GATE: () => side !== 'INNER', DEF: () => this.CONSUME(KEYWORD.OUTER) });
      return side;
    });
    this.CONSUME(KEYWORD.JOIN);
    const right = this.SUBRULE(this.relation);
    const within = this.OPTION2(() => this.SUBRULE(this.within));
    this.CONSUME(KEYWORD.ON, { ERR_MSG: within ? 'ON' : 'WITHIN or ON' });
    const on = this.SUBRULE(this.expression);
    return { kind: 'join', type: type ?? 'INNER', right, within, on, span: this.spanFrom(first) };
  });

  /** `BY a, b` or `BY (a, b)`. */
  private readonly keyList = this.RULE('keyList', (): Expression[] => {
    this.CONSUME(KEYWORD.BY);
    return this.OR({
      DEF: [
        { GATE: () => this.seesBracketedList(), ALT: () => this.SUBRULE(this.bracketedKeys) },
        { ALT: () => this.commaList('an expression', () => this.SUBRULE(this.key)) },
      ],
      ERR_MSG: 'an expression',
    });
  });

  private readonly bracketedKeys = this.RULE('bracketedKeys', (): Expression[] =>
    this.bracketedList('an expression', () => this.SUBRULE(this.key)),
  );

  private readonly key = this.RULE('key', (): Expression => {
    const first = this.LA(1);
    const key = this.SUBRULE(this.expression);
    this.requireBrackets(
      key,
      VALUE_PRECEDENCE,
      first,
      'to be a key',
      'Separate keys with commas, or put the whole condition in brackets.',
    );
    return key;
  });

  /** Refuses an expression, begun at `first`, that stands bare though it binds less tightly than `least`. */
  private requireBrackets(node: Expression, least: number, first: IToken, place: string, hint: string): void {
    this.ACTION(() => {
      if (precedenceOf(node) >= least || node.span.start > first.startOffset) return;
      throw new RiffleError('SYNTAX', `This expression needs brackets ${place}.`, { hint, span: node.span });
    });
  }

  /** `withoutAs` is the kind of name that needs no AS before it. */
  private alias(withoutAs: TokenType, allowed = true): Identifier | undefined {
    const afterAs = (): Identifier => {
      this.CONSUME(KEYWORD.AS);
      return this.name(1, 'a name');
    };
    return this.OPTION1({
      GATE: () => allowed && !opensClause(this.LA(1), this.LA(2)),
      DEF: () => this.OR1([{ ALT: afterAs }, { ALT: () => this.name(2, 'a name', withoutAs) }]),
    });
  }

  /** Only a comma tells the list `(a, b)` from the start of `(a + b) * c`. */
  private seesBracketedList(): boolean {
    let depth = 0;
    for (let distance = 1; !this.sees(distance, EOF); distance++) {
      if (this.sees(distance, SYMBOL['(']) || this.sees(distance, SYMBOL['['])) depth++;
      if (this.sees(distance, SYMBOL[')']) || this.sees(distance, SYMBOL[']'])) depth--;
      if (depth <= 0) return false;
      if (depth === 1 && this.sees(distance, SYMBOL[','])) return true;
    }
    return false;
  }
}
