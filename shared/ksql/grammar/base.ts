import {
  defaultParserErrorProvider,
  EmbeddedActionsParser,
  type IParserErrorMessageProvider,
  type IToken,
  type TokenType,
  tokenMatcher,
} from 'chevrotain';
import { RiffleError, type Span } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import type { Identifier } from '../ast.ts';
import { depthError } from './depth.ts';
import { LazyLookahead } from './lookahead.ts';
import { Name, StringLiteral, SYMBOL, spanOf, unquote, VOCABULARY, WholeNumber } from './tokens.ts';

/** A failure's message is only what was expected, in plain words; syntax-error.ts writes the sentence around it. */
const expectations: IParserErrorMessageProvider = {
  ...defaultParserErrorProvider,
  buildMismatchTokenMessage: ({ expected }) => expected.name,
  buildNoViableAltMessage: ({ customUserDescription }) => customUserDescription ?? 'something else',
  buildEarlyExitMessage: ({ customUserDescription }) => customUserDescription ?? 'something else',
};

/**
 * What every layer of the grammar uses. The layers extend one another, from types up to statements.
 *
 * Chevrotain runs each rule once on dummy tokens to record it, so code that looks into a result goes in `ACTION`.
 * Lookahead is one token, which keeps start-up short; a `GATE` looks further where a keyword may also be a name.
 */
export abstract class BaseGrammar extends EmbeddedActionsParser {
  private nesting = 0;

  constructor(skipValidations: boolean) {
    super(VOCABULARY, {
      maxLookahead: 1,
      lookaheadStrategy: new LazyLookahead({ maxLookahead: 1 }),
      skipValidations,
      errorMessageProvider: expectations,
    });
  }

  override reset(): void {
    super.reset();
    this.nesting = 0;
  }

  /** With `ascend`, goes around whatever can contain itself, so that no input overflows the stack. */
  protected descend(): void {
    if (++this.nesting > LIMITS.expressionDepth.max) throw depthError(spanOf(this.LA(0)));
  }

  /** Returns whether that was the outermost level. */
  protected ascend(): boolean {
    return --this.nesting === 0;
  }

  protected sees(distance: number, type: TokenType): boolean {
    return tokenMatcher(this.LA(distance), type);
  }

  /** From `first` to the last token consumed. */
  protected spanFrom(first: IToken): Span {
    return this.ACTION(() => spanOf(first, this.LA(0)));
  }

  /** `index` tells apart the uses within one rule, here and below, as Chevrotain requires. */
  protected name(index: number, expected: string, type: TokenType = Name): Identifier {
    const token = this.consume(index, type, { ERR_MSG: expected });
    const quoted = token.image.startsWith('`') || token.image.startsWith('"');
    return { text: quoted ? unquote(token) : token.image, quoted, span: spanOf(token) };
  }

  protected string(index: number): string {
    return unquote(this.consume(index, StringLiteral));
  }

  protected wholeNumber(index: number): number {
    const token = this.consume(index, WholeNumber);
    const value = Number(token.image);
    if (value > Number.MAX_SAFE_INTEGER) {
      throw new RiffleError('SYNTAX', 'This number is too large.', {
        hint: `The most that fits here is ${Number.MAX_SAFE_INTEGER}.`,
        span: spanOf(token),
      });
    }
    return value;
  }

  /** Consumes the token if it is next. */
  protected accept(index: number, type: TokenType): boolean {
    return this.option(index, () => this.consume(index, type)) !== undefined;
  }

  /** Consumes one of the tokens, and gives its key. */
  protected oneOf<Key extends string>(index: number, choices: Record<Key, TokenType>, expected: string): Key {
    const alternatives = (Object.keys(choices) as Key[]).map((key) => ({
      ALT: (): Key => {
        this.consume(index, choices[key]);
        return key;
      },
    }));
    return this.or(index, { DEF: alternatives, ERR_MSG: expected });
  }

  /** The body, if the token that opens it is next. */
  protected clause<Body>(index: number, opening: TokenType, body: () => Body): Body | undefined {
    return this.option(index, () => {
      this.consume(index, opening);
      return body();
    });
  }

  /** One or more items with commas between. At most one list to a rule. */
  protected commaList<Item>(expected: string, item: () => Item): Item[] {
    const items: Item[] = [];
    this.AT_LEAST_ONE_SEP({ SEP: SYMBOL[','], DEF: () => items.push(item()), ERR_MSG: expected });
    return items;
  }

  /** Any number of items with commas between, then the closing bracket. At most one such list to a rule. */
  protected listUpTo<Item>(closing: TokenType, item: () => Item): Item[] {
    const items: Item[] = [];
    this.MANY_SEP({ SEP: SYMBOL[','], DEF: () => items.push(item()) });
    this.CONSUME(closing, { ERR_MSG: items.length > 0 ? `"," or ${closing.name}` : closing.name });
    return items;
  }

  protected bracketedList<Item>(expected: string, item: () => Item): Item[] {
    this.CONSUME(SYMBOL['(']);
    const items = this.commaList(expected, item);
    this.CONSUME(SYMBOL[')'], { ERR_MSG: '"," or ")"' });
    return items;
  }
}
