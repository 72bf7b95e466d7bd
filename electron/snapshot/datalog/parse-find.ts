import type { Form } from '../../../shared/edn/reader.ts';
import { AGGREGATES } from './aggregates.ts';
import type { Found, PullPart, PullPattern, Query } from './query.ts';
import {
  type Attributes,
  attributeName,
  isVariable,
  literalOf,
  pairsOf,
  refuse,
  sequenceOf,
  suggestion,
  symbolOf,
  variableOf,
} from './terms.ts';
import { ENTITY_ID } from './vocabulary.ts';

const PULL_HINT = 'Write (pull ?e [*]), or (pull ?e [:id [:total :as "sum" :default 0] {:customer [:city]}]).';

/** Without `attributes`, it is of an object within a record. */
function partOf(form: Form, attributes: Attributes | undefined): PullPart {
  const [named = form, ...options] = sequenceOf(form) ?? [];
  const name = attributeName(named);
  let part: PullPart = { name, label: name, attribute: name === ENTITY_ID ? undefined : attributes?.of(named) };
  if (options.length % 2 === 1) refuse('An option of this attribute has no value.', form, PULL_HINT);
  for (const [option, value] of pairsOf(options)) {
    const word = option.kind === 'keyword' ? option.text : '';
    if (word === 'as') part = { ...part, label: attributeName(value) };
    else if (word === 'default') part = { ...part, fallback: literalOf(value) };
    else refuse('A pulled attribute takes :as and :default.', option, PULL_HINT);
  }
  return part;
}

function pullPatternOf(form: Form, attributes: Attributes | undefined): PullPattern {
  const items = sequenceOf(form) ?? [];
  if (items.length === 0) refuse('A pull needs a vector of attributes.', form, PULL_HINT);
  const named = items.filter((item) => !('text' in item && item.text === '*'));
  const parts = named.flatMap((item) =>
    item.kind === 'map'
      ? pairsOf(item.items).map(([key, inside]) => ({
          ...partOf(key, attributes),
          inside: pullPatternOf(inside, undefined),
        }))
      : partOf(item, attributes),
  );
  const all = named.length < items.length;
  if (attributes && all) attributes.seesAll = true;
  return { all, parts };
}

function foundOf(form: Form, attributes: Attributes): Found {
  const { span } = form;
  const [head, ...args] = sequenceOf(form) ?? [];
  const name = symbolOf(head);
  if (!head || name === undefined) return { kind: 'value', variable: variableOf(form), span };
  if (name === 'pull') {
    const given = args.filter((arg) => symbolOf(arg) !== '$');
    // kafka-utils writes the pattern first.
    const [entity, pattern] = isVariable(given[0]) ? given : given.reverse();
    if (!entity || !pattern || given.length > 2) refuse('A pull takes an entity and a pattern.', form, PULL_HINT);
    return { kind: 'pull', variable: variableOf(entity), pattern: pullPatternOf(pattern, attributes), span };
  }
  if (!AGGREGATES.has(name)) {
    const all = `There are ${[...AGGREGATES.keys()].join(', ')}. Other functions go in :where.`;
    refuse(`There is no aggregate ${name}.`, head, suggestion(name, [...AGGREGATES.keys(), 'pull']) ?? all);
  }
  const [first] = args;
  const count =
    /^m(in|ax)$/.test(name) && first?.kind === 'number' && /^\d+$/.test(first.text) ? Number(first.text) : undefined;
  const [variable, extra] = args.slice(count === undefined ? 0 : 1);
  if (!variable || extra) refuse(`${name} takes one variable.`, form, `Write (${name} ?x).`);
  return { kind: 'aggregate', name, count, variable: variableOf(variable), span };
}

/** A relation `?a ?b`, a collection `[?a ...]`, a tuple `[?a ?b]` or a scalar `?a .` */
export function findOf(forms: readonly Form[], attributes: Attributes): Pick<Query, 'find' | 'single'> {
  const [first, second] = forms;
  const bracketed = forms.length === 1 && first?.kind === 'vector' && first.items.length > 0 ? first.items : undefined;
  const isCollection = bracketed?.length === 2 && symbolOf(bracketed[1]) === '...';
  const isScalar = forms.length === 2 && symbolOf(second) === '.';
  const elements = (bracketed ?? forms).slice(0, isCollection || isScalar ? 1 : undefined);
  return {
    find: elements.map((form) => foundOf(form, attributes)),
    single: isScalar || (!!bracketed && !isCollection),
  };
}
