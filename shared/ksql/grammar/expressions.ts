import type { IToken, TokenType } from 'chevrotain';
import { LIMITS } from '../../limits.ts';
import type { ComparisonOperator, Expression } from '../ast.ts';
import { foldConditions, foldValues, type Link, type Term } from './chains.ts';
import { checkDepth, depthError } from './depth.ts';
import { PrimaryGrammar } from './primaries.ts';
import { Comparison, Connective, KEYWORD, Operator, Sign, SYMBOL, spanOf, Word, withMinus } from './tokens.ts';

/** Operators, from the loosest to the tightest. */
export abstract class ExpressionGrammar extends PrimaryGrammar {
  protected readonly expression: () => Expression = this.RULE('expression', () => {
    this.descend();
    const first = this.term(this.LA(1), this.SUBRULE(this.condition));
    const links: Link[] = [];
    this.MANY(() => links.push(this.link(Connective, this.condition)));
    const outermost = this.ascend();
    return this.ACTION(() => {
      const expression = foldConditions(first, links);
      if (outermost) checkDepth(expression);
      return expression;
    });
  });

  private readonly expressionList = this.RULE('expressionList', (): Expression[] =>
    this.bracketedList('an expression', () => this.SUBRULE(this.expression)),
  );

  private readonly condition = this.RULE('condition', (): Expression => {
    const nots: IToken[] = [];
    this.MANY(() => nots.push(this.CONSUME(KEYWORD.NOT)));
    const first = this.LA(1);
    const value = this.SUBRULE(this.value);
    const predicate = this.OPTION(() => {
      this.descend();
      const test = this.SUBRULE(this.predicate, { ARGS: [first, value] });
      this.ascend();
      return test;
    });
    return nots.reduceRight<Expression>(
      (operand, not) => ({ kind: 'not', operand, span: this.spanFrom(not) }),
      predicate ?? value,
    );
  });

  private readonly predicate = this.RULE(
    'predicate',
    (first: IToken, left: Expression): Expression =>
      this.OR<Expression>([
        {
          ALT: () => {
            const { image } = this.CONSUME(Comparison);
            const operator = image === '<>' ? '!=' : (image as ComparisonOperator);
            return { kind: 'comparison', operator, left, right: this.SUBRULE(this.value), span: this.spanFrom(first) };
          },
        },
        { ALT: () => this.SUBRULE(this.isTest, { ARGS: [first, left] }) },
        { ALT: () => this.SUBRULE(this.matchTest, { ARGS: [first, left] }) },
      ]),
  );

  private readonly isTest = this.RULE('isTest', (first: IToken, operand: Expression): Expression => {
    this.CONSUME(KEYWORD.IS);
    const negated = this.accept(0, KEYWORD.NOT);
    const isNull = (): Expression => {
      this.CONSUME(KEYWORD.NULL);
      return { kind: 'isNull', operand, negated, span: this.spanFrom(first) };
    };
    const isDistinct = (): Expression => {
      this.CONSUME(KEYWORD.DISTINCT);
      this.CONSUME(KEYWORD.FROM);
      const operator = negated ? 'IS NOT DISTINCT FROM' : 'IS DISTINCT FROM';
      return {
        kind: 'comparison',
        operator,
        left: operand,
        right: this.SUBRULE(this.value),
        span: this.spanFrom(first),
      };
    };
    return this.OR({ DEF: [{ ALT: isNull }, { ALT: isDistinct }], ERR_MSG: 'NULL or DISTINCT FROM' });
  });

  private readonly matchTest = this.RULE('matchTest', (first: IToken, operand: Expression): Expression => {
    const negated = this.accept(0, KEYWORD.NOT);
    const between = (): Expression => {
      this.CONSUME(KEYWORD.BETWEEN);
      const low = this.SUBRULE(this.value);
      this.CONSUME(KEYWORD.AND);
      return { kind: 'between', operand, negated, low, high: this.SUBRULE1(this.value), span: this.spanFrom(first) };
    };
    const inList = (): Expression => {
      this.CONSUME(KEYWORD.IN);
      return { kind: 'in', operand, negated, list: this.SUBRULE(this.expressionList), span: this.spanFrom(first) };
    };
    const like = (): Expression => {
      this.CONSUME(KEYWORD.LIKE);
      const pattern = this.SUBRULE2(this.value);
      const escapeText = this.OPTION1(() => {
        this.CONSUME(KEYWORD.ESCAPE);
        return this.string(0);
      });
      return { kind: 'like', operand, negated, pattern, escape: escapeText, span: this.spanFrom(first) };
    };
    return this.OR({ DEF: [{ ALT: between }, { ALT: inList }, { ALT: like }], ERR_MSG: 'BETWEEN, IN or LIKE' });
  });

  private readonly value = this.RULE('value', (): Expression => {
    const first = this.term(this.LA(1), this.SUBRULE(this.operand));
    const links: Link[] = [];
    this.MANY(() => {
      if (links.push(this.link(Operator, this.operand)) >= LIMITS.expressionDepth.max) {
        throw depthError({ start: first.span.start, end: spanOf(this.LA(0)).end });
      }
    });
    return this.ACTION(() => foldValues(first, links));
  });

  private readonly operand = this.RULE('operand', (): Expression => {
    const signs: IToken[] = [];
    this.MANY(() => signs.push(this.CONSUME(Sign)));
    const first = this.LA(1);
    let result = this.SUBRULE(this.primary);
    const field = (): Expression => {
      this.CONSUME(SYMBOL['->']);
      return { kind: 'field', base: result, name: this.name(0, 'a field name', Word), span: this.spanFrom(first) };
    };
    const subscript = (): Expression => {
      this.CONSUME(SYMBOL['[']);
      const index = this.SUBRULE(this.expression);
      this.CONSUME(SYMBOL[']']);
      return { kind: 'subscript', base: result, index, span: this.spanFrom(first) };
    };
    this.MANY1({
      // `->*` belongs to the select item.
      GATE: () => !(this.sees(1, SYMBOL['->']) && this.sees(2, SYMBOL['*'])),
      DEF: () => {
        result = this.OR([{ ALT: field }, { ALT: subscript }]);
      },
    });
    return signs.reduceRight((operand, sign, index) => {
      if (sign.image === '+') return operand;
      const span = this.spanFrom(sign);
      // A minus straight before a number is part of it, or the least BIGINT could not be written.
      const isDirect = index === signs.length - 1 && first === this.LA(0);
      return isDirect && operand.kind === 'number'
        ? { kind: 'number', text: withMinus(operand.text), span }
        : { kind: 'negate', operand, span };
    }, result);
  });

  private link(operatorType: TokenType, rule: () => Expression): Link {
    const operator = this.CONSUME(operatorType);
    const first = this.LA(1);
    this.descend();
    const expression = this.SUBRULE1(rule);
    this.ascend();
    return { operator, expression, span: this.spanFrom(first) };
  }

  private term(first: IToken, expression: Expression): Term {
    return { expression, span: this.spanFrom(first) };
  }
}
