import { type Form, readEdn } from '../../../shared/edn/reader.ts';
import { splitQueries } from '../../../shared/edn/script.ts';
import { SECTIONS } from '../../../shared/edn/words.ts';
import { predefined } from '../../../shared/ksql/variables.ts';
import { LIMITS, limitError } from '../../../shared/limits.ts';
import type { QueryRequest } from '../../../shared/run.ts';
import { counted } from '../../../shared/wording.ts';
import { Codes } from './codes.ts';
import { compile } from './compile.ts';
import { bindingOf, clausesOf, rulesOf } from './parse-clauses.ts';
import { findOf } from './parse-find.ts';
import type { Clause, Query } from './query.ts';
import {
  Attributes,
  attributeName,
  literalOf,
  pairsOf,
  refuse,
  sequenceOf,
  suggestion,
  symbolOf,
  variableOf,
} from './terms.ts';

const EXAMPLE = 'Write one as [:find ?key :where [?e :kafka.record/topic "orders"] [?e :kafka.record/key ?key]].';

function sectionsOf(query: Form): Map<string, Form[]> {
  if (query.kind !== 'vector' && query.kind !== 'map')
    refuse('A Datalog query is a vector that begins with :find.', query, EXAMPLE);
  const items =
    query.kind === 'map'
      ? pairsOf(query.items).flatMap(([key, value]) => [key, ...(sequenceOf(value) ?? [value])])
      : query.items;
  const sections = new Map<string, Form[]>();
  let current: Form[] | undefined;
  for (const item of items) {
    if (item.kind !== 'keyword') {
      (current ?? refuse('A Datalog query begins with :find.', item, EXAMPLE)).push(item);
      continue;
    }
    const name = item.text === 'strs' || item.text === 'syms' ? 'keys' : item.text;
    if (!SECTIONS.includes(name)) {
      const all = `It has :${SECTIONS.join(', :')}. To order or limit rows, use SQL.`;
      refuse(`A query has no :${name}.`, item, suggestion(name, SECTIONS, (near) => `:${near}`) ?? all);
    }
    current = sections.get(name) ?? [];
    sections.set(name, current);
  }
  return sections;
}

/** The forms after a query are the values of its `:in`, the database aside. */
function inputsOf(declared: readonly Form[], given: readonly Form[]): { rules: Form[]; clauses: Clause[] } {
  const wanted = declared.filter((form) => symbolOf(form) !== '$');
  const extra = given[wanted.length];
  if (extra)
    refuse(
      'The query has no input for this.',
      extra,
      'Name it after :in, as in :in $ % for rules, or :in $ ?least for a value.',
    );
  const inputs = { rules: [] as Form[], clauses: [] as Clause[] };
  wanted.forEach((form, index) => {
    if (symbolOf(form)?.startsWith('$'))
      refuse('There is one database, $.', form, 'Tell topics apart by :kafka.record/topic.');
    const value =
      given[index] ??
      refuse('This input has no value.', form, 'Write its value after the closing bracket of the query.');
    const { span } = value;
    if (symbolOf(form) === '%') inputs.rules.push(value);
    else
      inputs.clauses.push({
        kind: 'function',
        expression: { kind: 'constant', value: literalOf(value), span },
        binding: bindingOf(form),
        span,
      });
  });
  return inputs;
}

/** The last query of the text or of its span, checked as far as it can be without records. */
export function parseQuery({ text, span, variables }: Pick<QueryRequest, 'text' | 'span' | 'variables'>): Query {
  if (text.length > LIMITS.queryLength.max) throw limitError('queryLength', 'The query');
  const [form, ...given] = readEdn(text, splitQueries(text, span).at(-1) ?? span, predefined(variables));
  if (!form) refuse('There is no query to run.', {}, EXAMPLE);
  const sections = sectionsOf(form);
  const section = (name: string): Form[] => sections.get(name) ?? [];
  if (section('find').length === 0) refuse('The query finds nothing.', form, EXAMPLE);
  const attributes = new Attributes();
  const inputs = inputsOf(section('in'), given);
  const where = [...inputs.clauses, ...clausesOf(section('where'), attributes)];
  const rules = rulesOf([...inputs.rules, ...section('rules')], attributes);
  const { find, single } = findOf(section('find'), attributes);
  const keys = sections.get('keys')?.map((key) => symbolOf(key) ?? attributeName(key));
  if (keys && keys.length !== find.length)
    refuse(
      `:keys has ${counted(keys.length, 'name')} for ${counted(find.length, 'column')}.`,
      section('keys')[0] ?? form,
      'Give one for each.',
    );
  const { named, seesAll } = attributes;
  const query = {
    find,
    single,
    keys,
    with: section('with').map(variableOf),
    where,
    rules,
    attributes: [...named.values()],
    seesAll,
  };
  // Compiling is what finds unbound variables and unknown rules.
  compile(query, new Codes());
  return query;
}
