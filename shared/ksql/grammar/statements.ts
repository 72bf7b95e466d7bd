import { EOF } from 'chevrotain';
import type { ColumnDefinition, CreateStream, Expression, Identifier, Literal, Property, Statement } from '../ast.ts';
import { QueryGrammar } from './queries.ts';
import { KEYWORD, NumberLiteral, StringLiteral, SYMBOL, spanOf, unquote } from './tokens.ts';

/** The whole grammar. */
export class StatementGrammar extends QueryGrammar {
  constructor({ skipValidations }: { skipValidations: boolean }) {
    super(skipValidations);
    this.performSelfAnalysis();
  }

  readonly wholeStatement = this.RULE('wholeStatement', (): Statement => {
    const statement = this.OR<Statement>({
      DEF: [{ ALT: () => this.SUBRULE(this.select) }, { ALT: () => this.SUBRULE(this.createStream) }],
      ERR_MSG: 'SELECT or CREATE STREAM',
    });
    const ended = this.accept(0, SYMBOL[';']);
    this.CONSUME(EOF, { ERR_MSG: ended ? 'only one statement' : 'the next clause or the end of the statement' });
    return statement;
  });

  readonly wholeExpression = this.RULE('wholeExpression', (): Expression => {
    const expression = this.SUBRULE(this.expression);
    this.CONSUME(EOF, { ERR_MSG: 'an operator or the end of the expression' });
    return expression;
  });

  private readonly createStream = this.RULE('createStream', (): CreateStream => {
    const first = this.CONSUME(KEYWORD.CREATE);
    const orReplace = this.clause(0, KEYWORD.OR, () => this.CONSUME(KEYWORD.REPLACE)) !== undefined;
    this.CONSUME(KEYWORD.STREAM);
    const ifNotExists = this.OPTION1({
      GATE: () => this.sees(2, KEYWORD.NOT),
      DEF: () => [KEYWORD.IF, KEYWORD.NOT, KEYWORD.EXISTS].map((keyword) => this.CONSUME(keyword)),
    });
    const name = this.name(0, 'a name for the stream');
    const columns = this.OPTION2(() => this.bracketedList('a column name', () => this.SUBRULE(this.columnDefinition)));
    const properties = this.clause(3, KEYWORD.WITH, () => this.SUBRULE(this.properties));
    return {
      kind: 'createStream',
      name,
      orReplace,
      ifNotExists: ifNotExists !== undefined,
      columns: columns ?? [],
      properties: properties ?? [],
      span: this.spanFrom(first),
    };
  });

  private readonly columnDefinition = this.RULE('columnDefinition', (): ColumnDefinition => {
    const first = this.LA(1);
    const name = this.name(0, 'a column name');
    return { name, type: this.SUBRULE(this.type), key: this.accept(0, KEYWORD.KEY), span: this.spanFrom(first) };
  });

  private readonly properties = this.RULE('properties', (): Property[] =>
    this.bracketedList('a property name', () => this.SUBRULE(this.property)),
  );

  private readonly property = this.RULE('property', (): Property => {
    const nameInString = (): Identifier => {
      const token = this.CONSUME(StringLiteral);
      return { text: unquote(token), quoted: true, span: spanOf(token) };
    };
    const negativeNumber = (): Literal => {
      const minus = this.CONSUME(SYMBOL['-']);
      return { kind: 'number', text: `-${this.CONSUME(NumberLiteral).image}`, span: this.spanFrom(minus) };
    };
    const name = this.OR({
      DEF: [{ ALT: () => this.name(0, 'a property name') }, { ALT: nameInString }],
      ERR_MSG: 'a property name',
    });
    this.CONSUME(SYMBOL['=']);
    const value = this.OR1({
      DEF: [{ ALT: () => this.SUBRULE(this.literal) }, { ALT: negativeNumber }],
      ERR_MSG: 'text in single quotes, a number, TRUE or FALSE',
    });
    return { name, value };
  });
}
