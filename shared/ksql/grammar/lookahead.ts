import { type ILookaheadStrategy, LLkLookaheadStrategy } from 'chevrotain';

/** Works out each decision when a parse first reaches it, so that start-up does not grow with the grammar. */
export class LazyLookahead extends LLkLookaheadStrategy {
  override buildLookaheadForAlternation(
    ...options: Parameters<ILookaheadStrategy['buildLookaheadForAlternation']>
  ): ReturnType<ILookaheadStrategy['buildLookaheadForAlternation']> {
    return onFirstCall(() => super.buildLookaheadForAlternation(...options));
  }

  override buildLookaheadForOptional(
    ...options: Parameters<ILookaheadStrategy['buildLookaheadForOptional']>
  ): ReturnType<ILookaheadStrategy['buildLookaheadForOptional']> {
    return onFirstCall(() => super.buildLookaheadForOptional(...options));
  }
}

type Decision<Parser, Args extends unknown[], Choice> = (this: Parser, ...args: Args) => Choice;

function onFirstCall<Parser, Args extends unknown[], Choice>(
  build: () => Decision<Parser, Args, Choice>,
): Decision<Parser, Args, Choice> {
  let decide: Decision<Parser, Args, Choice> | undefined;
  return function (...args) {
    decide ??= build();
    return decide.apply(this, args);
  };
}
