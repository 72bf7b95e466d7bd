import { RiffleError } from '../../errors.ts';
import type { Expression } from '../ast.ts';
import { KEYWORD, SYMBOL } from './tokens.ts';
import { TypeGrammar } from './types.ts';

/** Values that begin with the name of their type. */
export abstract class ConstructorGrammar extends TypeGrammar {
  protected abstract readonly expression: () => Expression;

  protected readonly array = this.RULE('array', (): Expression => {
    const first = this.CONSUME(KEYWORD.ARRAY);
    this.CONSUME(SYMBOL['[']);
    const elements = this.listUpTo(SYMBOL[']'], () => this.SUBRULE(this.expression));
    return { kind: 'array', elements, span: this.spanFrom(first) };
  });

  protected readonly map = this.RULE('map', (): Expression => {
    const first = this.CONSUME(KEYWORD.MAP);
    this.CONSUME(SYMBOL['(']);
    const entries = this.listUpTo(SYMBOL[')'], () => {
      const key = this.SUBRULE(this.expression);
      this.CONSUME(SYMBOL[':=']);
      return { key, value: this.SUBRULE1(this.expression) };
    });
    return { kind: 'map', entries, span: this.spanFrom(first) };
  });

  protected readonly struct = this.RULE('struct', (): Expression => {
    const first = this.CONSUME(KEYWORD.STRUCT);
    this.CONSUME(SYMBOL['(']);
    const fields = this.listUpTo(SYMBOL[')'], () => {
      const name = this.name(0, 'a field name');
      this.CONSUME(SYMBOL[':=']);
      return { name, value: this.SUBRULE(this.expression) };
    });
    return { kind: 'struct', fields, span: this.spanFrom(first) };
  });

  /** `DECIMAL '15'` is the number `15.`, whose point makes it a DECIMAL. */
  protected readonly decimal = this.RULE('decimal', (): Expression => {
    const first = this.CONSUME(KEYWORD.DECIMAL);
    const written = this.string(0);
    const span = this.spanFrom(first);
    return this.ACTION(() => {
      if (!/^[+-]?(\d+(\.\d*)?|\.\d+)$/.test(written)) {
        throw new RiffleError('SYNTAX', 'This is not a decimal number.', {
          hint: "Write digits, with a sign and a point if need be: DECIMAL '-12.50'.",
          span,
        });
      }
      return { kind: 'number', text: written.replace('+', '') + (written.includes('.') ? '' : '.'), span };
    });
  });
}
