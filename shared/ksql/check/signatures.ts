import type { SqlType } from '../../types.ts';

/** A type in a signature. FunctionDeclaration says how each is written. */
export type Pattern =
  | { readonly kind: 'scalar'; readonly type: SqlType }
  | { readonly kind: 'NUMBER' | 'ANY' | 'UNIT' }
  | { readonly kind: 'variable' | 'argument'; readonly name: string }
  /** `type` is an ARRAY, MAP or STRUCT whose parts are yet to be filled in. */
  | { readonly kind: 'container'; readonly type: SqlType; readonly parts: readonly Pattern[] }
  | { readonly kind: 'lambda'; readonly parameters: readonly Pattern[]; readonly result: Pattern };

export interface DeclaredParameter {
  readonly name: string;
  readonly pattern: Pattern;
  readonly optional: boolean;
  readonly variadic: boolean;
  readonly constant: boolean;
}

export interface Signature {
  readonly parameters: readonly DeclaredParameter[];
  readonly result: Pattern;
}

const SCALARS = [
  'BOOLEAN',
  'INT',
  'BIGINT',
  'DECIMAL',
  'DOUBLE',
  'STRING',
  'BYTES',
  'DATE',
  'TIME',
  'TIMESTAMP',
] as const;
const UNFILLED: SqlType = { kind: 'NULL' };

/** A variable that takes only types whose values have an order. */
export const ORDERED = 'ORDERED';

/** Signatures are the program's own text, and a test reads them all. */
class SignatureReader {
  private readonly tokens: string[];

  constructor(text: string) {
    this.tokens = text.match(/\w+|\.\.\.|=>|[(<>)?]/g) ?? [];
  }

  signature(): Signature {
    this.take('(');
    return { parameters: this.until(')', () => this.parameter()), result: this.pattern() };
  }

  private parameter(): DeclaredParameter {
    const [constant, variadic, name] = [this.take('const'), this.take('...'), this.word()];
    return { name, constant, variadic, optional: this.take('?'), pattern: this.pattern() };
  }

  private pattern(): Pattern {
    const word = this.word();
    const patterns = (end: string): Pattern[] => this.until(end, () => this.pattern());
    if (word === '(') {
      const parameters = patterns(')');
      this.take('=>');
      return { kind: 'lambda', parameters, result: this.pattern() };
    }
    if (this.take('<')) {
      if (word === 'ARRAY') return { kind: 'container', type: { kind: word, element: UNFILLED }, parts: patterns('>') };
      if (word === 'MAP') {
        return { kind: 'container', type: { kind: word, key: UNFILLED, value: UNFILLED }, parts: patterns('>') };
      }
      const fields = this.until('>', () => ({ name: this.word(), type: UNFILLED, pattern: this.pattern() }));
      return { kind: 'container', type: { kind: 'STRUCT', fields }, parts: fields.map(({ pattern }) => pattern) };
    }
    if (word === 'NUMBER' || word === 'ANY' || word === 'UNIT') return { kind: word };
    const scalar = SCALARS.find((kind) => kind === word);
    if (scalar) return { kind: 'scalar', type: { kind: scalar } };
    return { kind: /^[A-Z]$/.test(word) || word === ORDERED ? 'variable' : 'argument', name: word };
  }

  private until<Item>(end: string, read: () => Item): Item[] {
    const items: Item[] = [];
    while (this.tokens.length > 0 && !this.take(end)) items.push(read());
    return items;
  }

  private take(token: string): boolean {
    return this.tokens[0] === token && this.word() === token;
  }

  private word(): string {
    return this.tokens.shift() ?? '';
  }
}

export function parseSignature(text: string): Signature {
  return new SignatureReader(text).signature();
}

/** As people read it: `LCASE(text STRING) → STRING`. */
export function signatureText(name: string, signature: string): string {
  return name + signature.replace(/\) (?!.*\))/, ') → ');
}

/** The parameter that each of so many arguments goes to, if the signature takes that many. */
export function parametersFor({ parameters }: Signature, count: number): DeclaredParameter[] | undefined {
  const fixed = parameters.filter(({ variadic }) => !variadic);
  if (count < fixed.filter(({ optional }) => !optional).length) return undefined;
  if (count <= fixed.length) return fixed.slice(0, count);
  if (fixed.length === parameters.length) return undefined;
  return parameters.flatMap((each) =>
    each.variadic ? Array.from({ length: count - fixed.length }, () => each) : each,
  );
}
