import type { Form } from '../../../shared/edn/reader.ts';
import { RiffleError } from '../../../shared/errors.ts';
import { SIGNATURES } from './functions.ts';
import { type Binding, type Clause, type Expression, type Rule, type Variable, variablesOf } from './query.ts';
import {
  type Attributes,
  isVariable,
  literalOf,
  refuse,
  sequenceOf,
  suggestion,
  symbolOf,
  termOf,
  variableOf,
} from './terms.ts';

const CLAUSE_HINT = 'Write a pattern as [?e :total ?total], and a test as [(> ?total 100)].';

function checkCall(name: string, head: Form, call: Form, count: number): void {
  const signature = SIGNATURES.get(name);
  if (signature === undefined) {
    const hint = suggestion(name, SIGNATURES.keys()) ?? 'docs/datalog.md lists the functions.';
    throw new RiffleError('UNKNOWN_FUNCTION', `There is no function ${name}.`, { span: head.span, hint });
  }
  const parameters = signature.split(' ');
  const least = parameters.filter((each) => !/[?…]$/.test(each)).length;
  if (count < least || (count > parameters.length && !signature.endsWith('…')))
    refuse(`${name} has too ${count < least ? 'few' : 'many'} arguments.`, call, `Write (${name} ${signature}).`);
}

function expressionOf(form: Form, attributes: Attributes): Expression {
  const { span } = form;
  if (isVariable(form)) return variableOf(form);
  if (form.kind !== 'list' || form.items[0]?.kind !== 'symbol')
    return { kind: 'constant', value: literalOf(form), span };
  const [head, ...args] = form.items;
  const name = head.text.replace(/^(clojure\.core|clojure\.string|str)\//, '');
  checkCall(name, head, form, args.length);
  const each = (forms: readonly Form[]): Expression[] => forms.map((arg) => expressionOf(arg, attributes));
  if (name !== 'get-else' && name !== 'missing?') return { kind: 'call', name, args: each(args), span };
  const [, entity, attribute, ...fallback] = args as [Form, Form, Form, ...Form[]];
  const lookup: Expression = { kind: 'lookup', entity: variableOf(entity), attribute: attributes.of(attribute) };
  const isMissing: Expression = { kind: 'call', name: 'nil?', args: [lookup], span };
  return name === 'missing?'
    ? isMissing
    : { kind: 'call', name: 'if', args: [isMissing, ...each(fallback), lookup], span };
}

function distinct(variables: readonly Variable[]): readonly Variable[] {
  const repeat = variables.find(({ name }, index) => variables.findIndex((other) => other.name === name) < index);
  return repeat
    ? refuse(`${repeat.name} is named twice here.`, repeat, 'Use another variable, and compare the two with =.')
    : variables;
}

export function bindingOf(form: Form): Binding {
  const items = sequenceOf(form);
  if (!items) return symbolOf(form) === '_' ? { kind: 'blank' } : variableOf(form);
  if (items.length === 2 && symbolOf(items[1]) === '...') return { kind: 'each', element: bindingOf(items[0] as Form) };
  const parts = items.map(bindingOf);
  const tuple: Binding = { kind: 'tuple', parts };
  distinct(variablesOf(tuple));
  // [[?a ?b]] is a relation.
  return parts.length === 1 && parts[0]?.kind === 'tuple' ? { kind: 'each', element: parts[0] } : tuple;
}

/** Brackets within mark the variables that must be bound, which Riffle works out for itself. */
function parametersOf(forms: readonly Form[]): readonly Variable[] {
  return distinct(forms.flatMap((form) => sequenceOf(form) ?? form).map(variableOf));
}

function connectiveOf(word: string, rest: readonly Form[], form: Form, attributes: Attributes): Clause {
  const joins = word.endsWith('-join');
  const join = joins ? parametersOf(sequenceOf(rest[0]) ?? []) : undefined;
  const body = rest.slice(joins ? 1 : 0);
  if (join?.length === 0) refuse(`${word} begins with the variables that it shares.`, form, `Write (${word} [?e] …).`);
  if (body.length === 0) refuse(`This ${word} has no clauses.`, form, CLAUSE_HINT);
  const kind = word.startsWith('or') ? 'or' : 'not';
  const branches = (kind === 'or' ? body.map((branch) => [branch]) : [body]).map((each) => clausesOf(each, attributes));
  return { kind, join, branches, span: form.span };
}

function patternOf(items: readonly Form[], form: Form, attributes: Attributes): Clause {
  const [entity, attribute, value, extra] = items;
  if (extra)
    refuse(
      'A pattern has an entity, an attribute and a value, and no more.',
      extra,
      "A record's time is :kafka.record/timestamp.",
    );
  if (entity && entity.kind !== 'symbol' && !(entity.kind === 'number' && /^\d{1,9}$/.test(entity.text)))
    refuse('A pattern begins with its entity.', entity, CLAUSE_HINT);
  if (symbolOf(value) === 'nil')
    refuse('A field that is null is no fact.', form, 'Test for it with [(missing? $ ?e :field)].');
  const isOpen = !attribute || isVariable(attribute) || symbolOf(attribute) === '_';
  attributes.seesAll ||= isOpen;
  return {
    kind: 'pattern',
    entity:
      entity?.kind === 'number'
        ? { kind: 'constant', value: { kind: 'entity', id: Number(entity.text) }, span: entity.span }
        : termOf(entity),
    attribute: !isOpen
      ? attributes.of(attribute)
      : attribute && isVariable(attribute)
        ? variableOf(attribute)
        : { kind: 'blank' },
    value: termOf(value),
    span: form.span,
  };
}

export function clausesOf(forms: readonly Form[], attributes: Attributes): Clause[] {
  return forms.flatMap((form): Clause | Clause[] => {
    const all = sequenceOf(form) ?? [];
    const items = symbolOf(all[0]) === '$' ? all.slice(1) : all;
    const [first, ...rest] = items;
    const { span } = form;
    if (!first) refuse('This is not a clause.', form, CLAUSE_HINT);
    if (first.kind === 'list') {
      if (rest[1]) refuse('A function has one binding.', rest[1], 'Bind several values as [?a ?b].');
      return {
        kind: 'function',
        expression: expressionOf(first, attributes),
        binding: rest[0] && bindingOf(rest[0]),
        span,
      };
    }
    const word = symbolOf(first);
    if (
      word === undefined ||
      word === '_' ||
      isVariable(first) ||
      (rest[0]?.kind === 'keyword' && form.kind === 'vector')
    )
      return patternOf(items, form, attributes);
    if (word === 'and') return clausesOf(rest, attributes);
    if (/^(or|not)(-join)?$/.test(word)) return connectiveOf(word, rest, form, attributes);
    return { kind: 'rule', name: word, args: rest.map(termOf), span };
  });
}

export function rulesOf(forms: readonly Form[], attributes: Attributes): Map<string, Rule[]> {
  const rules = new Map<string, Rule[]>();
  // The rules may stand in a vector of their own, as DataScript takes them.
  const isWrapper = (form: Form): boolean =>
    sequenceOf(form)?.every((rule) => sequenceOf(sequenceOf(rule)?.[0])) === true;
  for (const form of forms.flatMap((each) => (isWrapper(each) ? (sequenceOf(each) ?? []) : each))) {
    const [head, ...body] = sequenceOf(form) ?? [];
    const [word, ...given] = sequenceOf(head) ?? [];
    const name = symbolOf(word);
    if (name === undefined || given.length === 0 || body.length === 0)
      refuse('This is not a rule.', form, 'Write it as [(large ?e) [?e :total ?total] [(> ?total 100)]].');
    const parameters = parametersOf(given);
    const earlier = rules.get(name) ?? [];
    if (earlier.some((rule) => rule.parameters.length !== parameters.length))
      refuse(`An earlier ${name} has another number of variables.`, head ?? form, 'Give this rule another name.');
    rules.set(name, [...earlier, { parameters, body: clausesOf(body, attributes) }]);
  }
  return rules;
}
