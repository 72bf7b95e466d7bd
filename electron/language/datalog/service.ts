import { attributeText, type EdnToken, scanEdn } from '../../../shared/edn/lexer.ts';
import { readEdn } from '../../../shared/edn/reader.ts';
import { splitQueries } from '../../../shared/edn/script.ts';
import { CONNECTIVES, SECTIONS } from '../../../shared/edn/words.ts';
import { RiffleError, type Span, unlessRefused } from '../../../shared/errors.ts';
import { statementAt } from '../../../shared/ksql/script.ts';
import type { Explanation, Finding, Suggestion, Suggestions } from '../../../shared/language.ts';
import { AGGREGATES } from '../../snapshot/datalog/aggregates.ts';
import { SIGNATURES } from '../../snapshot/datalog/functions.ts';
import { parseQuery } from '../../snapshot/datalog/parse.ts';
import { RECORD_ATTRIBUTES, TOPIC } from '../../snapshot/datalog/vocabulary.ts';
import type { Context } from '../analysis.ts';
import type { Outline } from '../outline.ts';
import { kindOf, outlinesOf, topicNames, withoutRepeats } from '../sampled.ts';
import type { Place } from '../service.ts';

/** A query that names no topic may mean any, but sampling a whole cluster is too much for a suggestion. */
const UNNAMED_SAMPLED = 5;

export async function check(text: string, { variables }: Context): Promise<Finding[]> {
  const queries = splitQueries(text).filter(({ start }) => !text.startsWith('#_', start));
  return queries.flatMap((span): Finding[] => {
    try {
      parseQuery({ text, span, variables });
      return [];
    } catch (error) {
      if (!(error instanceof RiffleError)) throw error;
      return [{ severity: 'error', message: error.message, hint: error.hint, span: error.span ?? span }];
    }
  });
}

function tokensAt({ text, position }: Place): EdnToken[] {
  const query = statementAt(text, position, splitQueries(text)) ?? { start: 0, end: 0 };
  const end = text.indexOf('\n', Math.max(query.end, position));
  return [...scanEdn(text, { start: query.start, end: end < 0 ? text.length : end })];
}

/** The topics that the query names: those of this entity, if it has any. */
function topicsIn(tokens: readonly EdnToken[], entity: string | undefined): string[] {
  const named = tokens.flatMap(({ kind, text }, index) => {
    const [form] =
      (kind === 'string' && tokens[index - 1]?.text === `:${TOPIC}` && unlessRefused(() => readEdn(text))) || [];
    return form?.kind === 'string' ? [{ name: form.text, isOwn: tokens[index - 2]?.text === entity }] : [];
  });
  const own = named.filter(({ isOwn }) => isOwn);
  return (own.length > 0 ? own : named).map(({ name }) => name);
}

function attributesIn({ members, element }: Outline, prefix = ''): Suggestion[] {
  return [...members, ...(element && prefix ? [['*', element] as const] : [])].flatMap(([name, inner]) => [
    { kind: 'column', label: `:${prefix}${name}`, insert: attributeText(prefix + name), detail: kindOf(inner) },
    ...attributesIn(inner, `${prefix}${name}.`),
  ]);
}

async function attributesFor(
  tokens: readonly EdnToken[],
  entity: string | undefined,
  context: Context,
): Promise<Suggestion[]> {
  const named = topicsIn(tokens, entity);
  await outlinesOf(named, context);
  const all = topicNames(context);
  const topics = named.length > 0 ? named : all;
  const mayConnect = context.mayConnect && named.length === 0 && all.length <= UNNAMED_SAMPLED;
  const outlines = await outlinesOf(topics, { ...context, mayConnect });
  return withoutRepeats([
    ...outlines.flatMap((outline) => (outline ? attributesIn(outline) : [])),
    ...RECORD_ATTRIBUTES.map((name): Suggestion => ({ kind: 'pseudocolumn', label: `:${name}` })),
  ]);
}

function keywords(labels: readonly string[]): Suggestion[] {
  return labels.map((label) => ({ kind: 'keyword', label }));
}

function callables(before: readonly EdnToken[], tokens: readonly EdnToken[]): Suggestion[] {
  const section = before.findLast(({ kind, text }) => kind === 'keyword' && SECTIONS.includes(text.slice(1)));
  if (section?.text === ':find') return [...AGGREGATES.keys(), 'pull'].map((label) => ({ kind: 'function', label }));
  const heads = tokens.filter(
    ({ kind }, index) => kind === 'symbol' && tokens[index - 1]?.text === '(' && tokens[index - 2]?.text === '[',
  );
  const rules = heads.filter(({ text, span }) => text !== 'pull' && span.start !== before.at(-1)?.span.end);
  return withoutRepeats([
    ...rules.map(({ text }): Suggestion => ({ kind: 'function', label: text })),
    ...Array.from(SIGNATURES, ([label, detail]): Suggestion => ({ kind: 'function', label, detail })),
    ...keywords(CONNECTIVES),
  ]);
}

export async function complete(
  place: Place & { explicit: boolean },
  context: Context,
): Promise<Suggestions | undefined> {
  const { position, explicit } = place;
  const tokens = tokensAt(place);
  const touched = tokens.find(({ span }) => span.start < position && position <= span.end);
  const current = touched?.kind === 'open' || touched?.kind === 'close' ? undefined : touched;
  const span: Span = current?.span ?? { start: position, end: position };
  const before = tokens.filter((token) => token.span.end <= span.start && token.kind !== 'comment');
  const previous = before.at(-1)?.text;
  if (current?.kind === 'string' && previous === `:${TOPIC}` && (current.unclosed || position < span.end)) {
    await outlinesOf([], context);
    const options = topicNames(context).map(
      (label): Suggestion => ({ kind: 'topic', label, insert: JSON.stringify(label).slice(1, -1) }),
    );
    return { span: { start: span.start + 1, end: position }, options };
  }
  if (current ? current.kind !== 'keyword' && current.kind !== 'symbol' : !explicit) return undefined;
  if (current?.text.startsWith('?')) {
    const variables = tokens.filter(
      (token) => token !== current && token.kind === 'symbol' && token.text.startsWith('?'),
    );
    return { span, options: keywords([...new Set(variables.map(({ text }) => text))]) };
  }
  if (previous === '(' && current?.kind !== 'keyword') return { span, options: callables(before, tokens) };
  if (current?.kind === 'symbol') return undefined;
  const depth = before.reduce((open, { kind }) => open + Number(kind === 'open') - Number(kind === 'close'), 0);
  if (depth <= 1) return { span, options: keywords(SECTIONS.map((section) => `:${section}`)) };
  const entity = before.findLast(({ text }) => text.startsWith('?'))?.text;
  return { span, options: await attributesFor(tokens, entity, context) };
}

export async function explain(place: Place, context: Context): Promise<Explanation | undefined> {
  const tokens = tokensAt(place);
  const index = tokens.findIndex(({ span }) => span.start <= place.position && place.position < span.end);
  const token = tokens[index];
  if (token?.kind !== 'keyword') return undefined;
  const { detail } =
    (await attributesFor(tokens, tokens[index - 1]?.text, context)).find(({ label }) => label === token.text) ?? {};
  return detail === undefined
    ? undefined
    : { kind: 'column', span: token.span, column: { name: token.text, type: detail } };
}
