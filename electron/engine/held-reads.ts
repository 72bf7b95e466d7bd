import type { Typed } from '../../shared/ksql/check/typed.ts';
import type { Value } from '../../shared/values/value.ts';

function onlyReads({ kind, args }: Typed): boolean {
  return kind === 'field' || ((kind === 'expect' || kind === 'member') && onlyReads(args[0]!));
}

/** Decodes each field once for a record, where an expression is evaluated for each of an array's elements. */
export class HeldReads {
  private turn = 0;

  nextRecord(): void {
    this.turn++;
  }

  /** Nothing, if the expression does more than read the record. */
  hold<Input>(expression: Typed, compile: () => (input: Input) => Value): ((input: Input) => Value) | undefined {
    if (!onlyReads(expression)) return undefined;
    const read = compile();
    let value: Value;
    let readAt = -1;
    return (input) => {
      if (readAt !== this.turn) value = read(input);
      readAt = this.turn;
      return value;
    };
  }
}
