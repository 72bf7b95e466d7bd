import { attributeText } from '../../../shared/edn/lexer.ts';
import type { Form } from '../../../shared/edn/reader.ts';
import { RiffleError, type Span } from '../../../shared/errors.ts';
import { nearestName } from '../../../shared/suggest.ts';
import { ValueError } from '../../../shared/values/value.ts';
import { regexOf } from '../../engine/functions/regex-syntax.ts';
import { openJson, readCell } from '../../serdes/json/tokens.ts';
import type { Attribute, Term, Variable } from './query.ts';
import { type Datum, nameOf, object, textOf, vector } from './values.ts';
import { ENTITY_ID, RECORD_ATTRIBUTES, RECORD_PREFIX } from './vocabulary.ts';

export function refuse(message: string, { span }: { span?: Span }, hint?: string): never {
  throw new RiffleError('DATALOG', message, { span, hint });
}

export function suggestion(
  name: string,
  names: Iterable<string>,
  spell = (text: string): string => text,
): string | undefined {
  const nearest = nearestName(name, names);
  return nearest === undefined ? undefined : `Did you mean ${spell(nearest)}?`;
}

export function symbolOf(form: Form | undefined): string | undefined {
  return form?.kind === 'symbol' ? form.text : undefined;
}

/** Of a list or a vector, which Datalog takes alike in most places. */
export function sequenceOf(form: Form | undefined): readonly Form[] | undefined {
  return form?.kind === 'list' || form?.kind === 'vector' ? form.items : undefined;
}

export function pairsOf(items: readonly Form[]): [Form, Form][] {
  return items.flatMap((key, index): [Form, Form][] => (index % 2 === 1 ? [[items[index - 1] as Form, key]] : []));
}

export function isVariable(form: Form | undefined): boolean {
  return symbolOf(form)?.startsWith('?') === true;
}

export function variableOf(form: Form): Variable {
  if (form.kind !== 'symbol' || !isVariable(form))
    refuse('Expected a variable.', form, 'Its name begins with ?, as in ?total.');
  return { kind: 'variable', name: form.text, span: form.span };
}

const WORDS = new Map<string, Datum>([
  ['true', true],
  ['false', false],
  ['nil', null],
]);

export function literalOf(form: Form): Datum {
  switch (form.kind) {
    case 'string':
      return form.text;
    case 'regex':
      try {
        regexOf(form.text);
        return form.text;
      } catch (error) {
        if (error instanceof ValueError) refuse(`${error.message}.`, form);
        throw error;
      }
    case 'number':
      return readCell(openJson(Buffer.from(form.text)), 0, form.text.length) as Datum;
    case 'keyword':
      return { kind: 'keyword', name: form.text };
    case 'symbol': {
      const value = WORDS.get(form.text);
      if (value !== undefined) return value;
      if (isVariable(form))
        refuse(
          `${form.text} stands where only a constant can.`,
          form,
          'To make a vector of variables, call (vector ?a ?b).',
        );
      return refuse(
        `${form.text} is not a value.`,
        form,
        `Write ?${form.text} for a variable, or "${form.text}" for text.`,
      );
    }
    case 'map':
      return object(
        pairsOf(form.items).map(([key, value]) => [nameOf(literalOf(key)) ?? textOf(literalOf(key)), literalOf(value)]),
      );
    default:
      return vector(form.items.map(literalOf));
  }
}

export function termOf(form: Form | undefined): Term {
  if (!form || symbolOf(form) === '_') return { kind: 'blank' };
  return isVariable(form) ? variableOf(form) : { kind: 'constant', value: literalOf(form), span: form.span };
}

export function attributeName(form: Form): string {
  if (form.kind === 'keyword' || form.kind === 'string') return form.text;
  return refuse('Expected an attribute.', form, 'Write it as :total, or as "first name" if it has spaces.');
}

/** Notes what a query can see of the records, as it is read. */
export class Attributes {
  readonly named = new Map<string, Attribute>();
  seesAll = false;

  of(form: Form): Attribute {
    const name = attributeName(form);
    if (name === ENTITY_ID) refuse('Only a pull has :db/id.', form, "The entity's own variable holds its id.");
    if (name.startsWith(RECORD_PREFIX) && !RECORD_ATTRIBUTES.includes(name)) {
      const all = `There are ${RECORD_ATTRIBUTES.map(attributeText).join(', ')}.`;
      refuse(
        `Records have no ${attributeText(name)}.`,
        form,
        suggestion(name, RECORD_ATTRIBUTES, attributeText) ?? all,
      );
    }
    const attribute = this.named.get(name) ?? { kind: 'attribute', index: this.named.size, name, span: form.span };
    this.named.set(name, attribute);
    return attribute;
  }
}
