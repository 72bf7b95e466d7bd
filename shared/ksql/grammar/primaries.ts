import type { TokenType } from 'chevrotain';
import type { Expression, Identifier, Literal } from '../ast.ts';
import { ConstructorGrammar } from './constructors.ts';
import { KEYWORD, Name, NumberLiteral, opensClause, StringLiteral, SYMBOL, spanOf, unquote, Word } from './tokens.ts';

/** The expressions that have no operator at their top: literals, columns, calls, CAST, CASE and brackets. */
export abstract class PrimaryGrammar extends ConstructorGrammar {
  protected readonly primary = this.RULE(
    'primary',
    (): Expression =>
      this.OR({
        DEF: [
          { ALT: () => this.SUBRULE(this.literal) },
          { ALT: () => this.SUBRULE(this.caseExpression) },
          { GATE: () => this.sees(2, SYMBOL['(']), ALT: () => this.SUBRULE(this.cast) },
          { GATE: () => this.sees(2, SYMBOL['[']), ALT: () => this.SUBRULE(this.array) },
          { GATE: () => this.sees(2, SYMBOL['(']), ALT: () => this.SUBRULE(this.map) },
          { GATE: () => this.sees(2, SYMBOL['(']), ALT: () => this.SUBRULE(this.struct) },
          { GATE: () => this.sees(2, StringLiteral), ALT: () => this.SUBRULE(this.decimal) },
          { GATE: () => this.sees(2, SYMBOL['(']), ALT: () => this.SUBRULE(this.call) },
          { GATE: () => !opensClause(this.LA(1), this.LA(2)), ALT: () => this.SUBRULE(this.column) },
          {
            ALT: () => {
              this.CONSUME(SYMBOL['(']);
              const inner = this.SUBRULE(this.expression);
              this.CONSUME(SYMBOL[')']);
              return inner;
            },
          },
        ],
        ERR_MSG: 'an expression',
      }),
  );

  protected readonly literal = this.RULE('literal', (): Literal => {
    const span = spanOf(this.LA(1));
    const keyword = (type: TokenType, literal: Literal): Literal => {
      this.CONSUME(type);
      return literal;
    };
    return this.OR<Literal>([
      { ALT: () => ({ kind: 'number', text: this.CONSUME(NumberLiteral).image, span }) },
      { ALT: () => ({ kind: 'string', value: unquote(this.CONSUME(StringLiteral)), span }) },
      { ALT: () => keyword(KEYWORD.TRUE, { kind: 'boolean', value: true, span }) },
      { ALT: () => keyword(KEYWORD.FALSE, { kind: 'boolean', value: false, span }) },
      { ALT: () => keyword(KEYWORD.NULL, { kind: 'null', span }) },
    ]);
  });

  private readonly column = this.RULE('column', (): Expression => {
    const first = this.LA(1);
    const name = this.name(0, 'a column name');
    const qualified = this.OPTION((): Expression => {
      this.CONSUME(SYMBOL['.']);
      return { kind: 'column', source: name, name: this.name(1, 'a column name', Word), span: this.spanFrom(first) };
    });
    return qualified ?? { kind: 'column', name, span: name.span };
  });

  private readonly call = this.RULE('call', (): Expression => {
    const first = this.LA(1);
    const name = this.name(0, 'a function name');
    const args: Expression[] = [];
    const argument = (): void => {
      const start = this.LA(1);
      const parameters = this.OPTION({ GATE: () => this.seesLambda(), DEF: () => this.SUBRULE(this.parameters) });
      const body = this.SUBRULE(this.expression);
      args.push(parameters ? { kind: 'lambda', parameters, body, span: this.spanFrom(start) } : body);
    };
    this.CONSUME(SYMBOL['(']);
    this.OR([
      { ALT: () => this.CONSUME(SYMBOL['*']) },
      { ALT: () => this.MANY_SEP({ SEP: SYMBOL[','], DEF: argument }) },
    ]);
    this.CONSUME(SYMBOL[')'], { ERR_MSG: args.length > 0 ? '"," or ")"' : '")"' });
    return { kind: 'call', name, args, span: this.spanFrom(first) };
  });

  /** `x =>` or `(k, v) =>` */
  private readonly parameters = this.RULE('parameters', (): Identifier[] => {
    const names = this.OR([
      { ALT: () => [this.name(0, 'a name')] },
      { ALT: () => this.bracketedList('a name', () => this.name(1, 'a name')) },
    ]);
    this.CONSUME(SYMBOL['=>']);
    return names;
  });

  private readonly cast = this.RULE('cast', (): Expression => {
    const first = this.CONSUME(KEYWORD.CAST);
    this.CONSUME(SYMBOL['(']);
    const operand = this.SUBRULE(this.expression);
    this.CONSUME(KEYWORD.AS);
    const type = this.SUBRULE(this.type);
    this.CONSUME(SYMBOL[')']);
    return { kind: 'cast', operand, type, span: this.spanFrom(first) };
  });

  private readonly caseExpression = this.RULE('caseExpression', (): Expression => {
    const first = this.CONSUME(KEYWORD.CASE);
    const operand = this.OPTION(() => this.SUBRULE(this.expression));
    const branches: { when: Expression; result: Expression }[] = [];
    this.AT_LEAST_ONE({
      DEF: () => {
        this.CONSUME(KEYWORD.WHEN);
        const when = this.SUBRULE1(this.expression);
        this.CONSUME(KEYWORD.THEN);
        branches.push({ when, result: this.SUBRULE2(this.expression) });
      },
      ERR_MSG: 'WHEN',
    });
    const otherwise = this.OPTION1(() => {
      this.CONSUME(KEYWORD.ELSE);
      return this.SUBRULE3(this.expression);
    });
    this.CONSUME(KEYWORD.END, { ERR_MSG: otherwise ? 'END' : 'WHEN, ELSE or END' });
    return { kind: 'case', operand, branches, otherwise, span: this.spanFrom(first) };
  });

  private seesLambda(): boolean {
    if (!this.sees(1, SYMBOL['('])) return this.sees(2, SYMBOL['=>']);
    let distance = 2;
    while (this.sees(distance, Name) || this.sees(distance, SYMBOL[','])) distance++;
    return this.sees(distance, SYMBOL[')']) && this.sees(distance + 1, SYMBOL['=>']);
  }
}
