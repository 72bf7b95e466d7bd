import { RiffleError, type Span } from '../../errors.ts';
import { LIMITS, limitError } from '../../limits.ts';
import { didYouMean } from '../../suggest.ts';
import { soleLexeme } from '../lexer.ts';
import { enquote, isBareName } from '../quoting.ts';
import type { Variables } from '../variables.ts';

export const REFERENCE = /(\$?)\$\{([^${}]+)\}/g;

export interface Substituted {
  readonly kind: 'name' | 'string' | 'number' | 'constant';
  readonly image: string;
}

/** Puts variables' values into the tokens of one statement. Each token stays one token, whatever the values hold. */
export class Substitution {
  private readonly variables: Variables;
  private added = 0;

  constructor(variables: Variables) {
    this.variables = variables;
  }

  /** A string or quoted name. As in ksqlDB, an unknown variable stays as it is, and a doubled `$` escapes one. */
  inQuotes(image: string, span: Span): string {
    return this.inText(image, span, image.charAt(0));
  }

  /** The same for what a string holds. With a `mark`, that is doubled in each value. */
  inText(text: string, span: Span, mark = ''): string {
    if (this.variables.size === 0) return text;
    return text.replace(REFERENCE, (reference, escaped: string, name: string) =>
      escaped ? reference.slice(1) : (this.valueOf(name, span)?.replaceAll(mark, mark + mark) ?? reference),
    );
  }

  /** `advice` says how to define it, unless one has nearly that name. */
  required(
    name: string,
    span: Span,
    advice = "Give it a value under the tab's Variables, or with --variable.",
  ): string {
    const value = this.valueOf(name, span);
    if (value !== undefined) return value;
    throw new RiffleError('INVALID_QUERY', `The variable "${name}" is not defined.`, {
      hint: didYouMean(name, this.variables.keys()) ?? advice,
      span,
    });
  }

  /** The name or literal that a template stands for. */
  template(template: string, span: Span): Substituted {
    const image = template.replace(REFERENCE, (_reference, _escaped, name: string) =>
      this.required(name, span, `Give it a value first: DEFINE ${name} = 'value';`),
    );
    if (/^'.*'$/s.test(image)) return { kind: 'string', image: enquote(image.slice(1, -1), "'") };
    if (/^(true|false|null)$/i.test(image)) return { kind: 'constant', image };
    if (soleLexeme(image.replace(/^[+-]/, '')) === 'number') return { kind: 'number', image: image.replace(/^\+/, '') };
    if (isBareName(image) || soleLexeme(image) === 'quotedIdentifier') return { kind: 'name', image };
    throw new RiffleError('SYNTAX', `The value of ${template} is not one name, number or string.`, {
      hint: `To use it as text, write '${template}'. To use it as a name, write \`${template}\`.`,
      span,
    });
  }

  private valueOf(name: string, span: Span): string | undefined {
    const value = this.variables.get(name.toUpperCase());
    // Variables defined from one another can double in length with each statement.
    this.added += value?.length ?? 0;
    if (this.added > LIMITS.queryLength.max) throw limitError('queryLength', 'The text of these variables', { span });
    return value;
  }
}
