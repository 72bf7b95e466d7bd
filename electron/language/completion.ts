import { canonicalName, type SourceKind } from '../../shared/ksql/ast.ts';
import { KNOWN_PROPERTIES } from '../../shared/ksql/check/properties.ts';
import type { Scope, ScopeSource } from '../../shared/ksql/check/scope.ts';
import { PSEUDO_COLUMNS } from '../../shared/ksql/check/typed.ts';
import { printName } from '../../shared/ksql/print/names.ts';
import { quoteCanonical, quoteIdentifier } from '../../shared/ksql/quoting.ts';
import { quoteForServer } from '../../shared/ksql/server-names.ts';
import type { Suggestion, Suggestions } from '../../shared/language.ts';
import type { Analysis } from './analysis.ts';
import { type Cursor, isName, leadsToSource, openBracket, trailingPath } from './cursor.ts';
import { columnsOf, type Member, membersOf, qualifiedSource, scopeAt, shownType, typedPath } from './names.ts';
import { FUNCTION_NAMES, keywords, WORDS } from './vocabulary.ts';

/** An expression begins after each of these. */
const BEFORE_EXPRESSION = new Set(
  'SELECT WHERE HAVING BY ON AND OR NOT CASE WHEN THEN ELSE BETWEEN LIKE FROM ( [ ,'.split(' '),
);

/** The only words that can come next. */
const FOLLOWERS = new Map([
  ['SHOW', WORDS.listings],
  ['LIST', WORDS.listings],
  ['EMIT', keywords(['CHANGES', 'FINAL'])],
  ['WINDOW', keywords(['TUMBLING', 'HOPPING', 'SESSION'])],
  ['GROUP', keywords(['BY'])],
  ['FUNCTION', FUNCTION_NAMES],
]);

function columnOption({ name, type, anyCase }: Member): Suggestion {
  return { kind: 'column', label: name, insert: (anyCase ? quoteIdentifier : quoteCanonical)(name), detail: type };
}

function sourceOption(label: string, what: SourceKind): Suggestion {
  const kind = what === 'TABLE' ? 'table' : 'stream';
  return { kind, label, insert: quoteCanonical(label), detail: kind };
}

function topicOptions({ knowledge }: Analysis): Suggestion[] {
  return (knowledge?.topics ?? []).map(({ name }) => ({
    kind: 'topic',
    label: name,
    insert: quoteIdentifier(name),
    detail: 'topic',
  }));
}

function streamOptions({ knowledge }: Analysis): Suggestion[] {
  return (knowledge?.streams ?? []).map((label) => ({
    kind: 'stream',
    label,
    insert: quoteIdentifier(label),
    detail: 'events',
  }));
}

export function sourceOptions(analysis: Analysis): Suggestion[] {
  const declared = analysis.catalog.declarations.flatMap((each): Suggestion[] => {
    if (each.kind !== 'createSource' && each.kind !== 'createAs') return [];
    return [sourceOption(canonicalName(each.name), each.what)];
  });
  const hidden = new Set(declared.map(({ label }) => label));
  const listed = analysis.knowledge?.server?.sources?.map(({ name, kind }) => sourceOption(name, kind));
  // A server reads a topic only through a stream or a table.
  const others = analysis.server ? (listed ?? []) : [...topicOptions(analysis), ...streamOptions(analysis)];
  return [...declared, ...others.filter(({ label }) => !hidden.has(label.toUpperCase()))];
}

function typeOptions({ catalog }: Analysis): Suggestion[] {
  const custom = catalog.declarations.flatMap((each) => (each.kind === 'createType' ? canonicalName(each.name) : []));
  return [
    ...WORDS.types,
    ...custom.map((label): Suggestion => ({ kind: 'type', label, insert: quoteCanonical(label) })),
  ];
}

function pseudocolumns(source: ScopeSource, windowed: boolean): Suggestion[] {
  const bounds = windowed || source.definition.window ? (['WINDOWSTART', 'WINDOWEND'] as const) : [];
  const own = new Set(columnsOf(source.definition).map(({ name }) => name));
  return [...PSEUDO_COLUMNS, ...bounds]
    .filter((label) => !own.has(label))
    .map((label) => ({
      kind: 'pseudocolumn',
      label,
      detail: shownType(source.recordField(label, source.relation.span).type),
    }));
}

/** A name that several sources have is offered with each one's alias. */
function columnOptions({ sources, windowed }: Scope): Suggestion[] {
  const offered = sources.flatMap((source) =>
    [...columnsOf(source.definition).map(columnOption), ...pseudocolumns(source, windowed)].map((option) => ({
      option,
      qualifier: printName(source.relation.alias ?? source.relation.name),
    })),
  );
  const counts = new Map<string, number>();
  for (const { option } of offered)
    counts.set(option.label.toUpperCase(), (counts.get(option.label.toUpperCase()) ?? 0) + 1);
  return offered.map(({ option, qualifier }) =>
    counts.get(option.label.toUpperCase()) === 1
      ? option
      : { ...option, label: `${qualifier}.${option.label}`, insert: `${qualifier}.${option.insert ?? option.label}` },
  );
}

function memberOptions(cursor: Cursor, analysis: Analysis): Suggestion[] {
  const scope = scopeAt(cursor, analysis);
  const path = trailingPath(cursor.text, cursor.before.slice(0, -1));
  if (cursor.before.at(-1)?.image === '->') {
    const base = typedPath(path, cursor, scope, analysis);
    return base ? membersOf(base).map(columnOption) : [];
  }
  const source = qualifiedSource(path, scope, analysis);
  return source ? [...columnsOf(source.definition).map(columnOption), ...pseudocolumns(source, false)] : [];
}

/** In CREATE, ALTER or INSERT, ahead of any query. */
function definitionOptions({ before }: Cursor, opener: string | undefined, analysis: Analysis): Suggestion[] {
  const [verb, last = ''] = [before[0]?.image, before.at(-1)?.image];
  const beginsItem = last === '(' || last === ',';
  if (opener === 'WITH')
    return beginsItem ? keywords(KNOWN_PROPERTIES[verb === 'INSERT' ? 'insertSelect' : 'createSource']) : [];
  if (last === 'AS') return before[1]?.image === 'TYPE' ? typeOptions(analysis) : keywords(['SELECT']);
  if (last === '<') return typeOptions(analysis);
  if (opener === undefined) {
    if (before.at(-2)?.image === 'COLUMN') return typeOptions(analysis);
    return ['STREAM', 'TABLE', 'TYPE', 'COLUMN', 'DEFINE'].includes(last) ? [] : WORDS.inStatement;
  }
  if (beginsItem) return [];
  return ['(', ',', '<'].includes(before.at(-2)?.image ?? '')
    ? typeOptions(analysis)
    : keywords(['KEY', 'PRIMARY KEY', 'HEADER', 'HEADERS']);
}

function optionsAt(cursor: Cursor, analysis: Analysis): readonly Suggestion[] {
  const { before } = cursor;
  const last = before.at(-1);
  if (!last || (last.image === 'EXPLAIN' && before.length === 1))
    return analysis.server ? WORDS.serverVerbs : WORDS.verbs;
  if (last.image === '->' || last.image === '.') return memberOptions(cursor, analysis);
  if (leadsToSource(before)) return sourceOptions(analysis);
  if (analysis.server && last.image === 'PRINT' && before.length === 1) return topicOptions(analysis);
  const inQuery = before.some(({ image }) => image === 'SELECT');
  // In a query, LIST and FUNCTION are the names of columns.
  const followers =
    inQuery === ['EMIT', 'WINDOW', 'GROUP'].includes(last.image) ? FOLLOWERS.get(last.image) : undefined;
  if (followers) return followers;
  const opener = before[openBracket(before) - 1]?.image;
  if (!inQuery && before[0]?.image === 'INSERT' && opener !== undefined && opener !== 'WITH') {
    const isValue = before.some(({ image }) => image === 'VALUES');
    return isValue ? [...FUNCTION_NAMES, ...WORDS.beginningExpression] : columnOptions(scopeAt(cursor, analysis));
  }
  if (!inQuery) return definitionOptions(cursor, opener, analysis);
  if (last.image === 'AS') return opener === 'CAST' ? typeOptions(analysis) : [];
  if (opener === 'TUMBLING' || opener === 'HOPPING' || opener === 'SESSION') {
    return last.kind === 'number' ? WORDS.units : keywords(['SIZE', 'ADVANCE BY', 'RETENTION', 'GRACE PERIOD']);
  }
  if (last.kind === 'number') return [...WORDS.units, ...WORDS.inQuery];
  const isWildcard = last.image === '*' && ['SELECT', ',', '.', '->'].includes(before.at(-2)?.image ?? '');
  if (isWildcard || (last.kind !== 'operator' && !BEFORE_EXPRESSION.has(last.image))) return WORDS.inQuery;
  const afterNot = last.image === 'NOT' ? keywords(['IN', 'LIKE', 'BETWEEN']) : [];
  return [...columnOptions(scopeAt(cursor, analysis)), ...FUNCTION_NAMES, ...WORDS.beginningExpression, ...afterNot];
}

/** A server has no ROWKEY or ROWVAL beside the declared columns, and needs quotes around more names. */
function forServer(options: readonly Suggestion[]): Suggestion[] {
  return options
    .filter(({ kind, label }) => kind !== 'pseudocolumn' || !/ROW(KEY|VAL)$/.test(label))
    .map((option) => ({ ...option, insert: option.insert?.replace(/[^.`]+$/, quoteForServer) }));
}

export function suggestionsAt(cursor: Cursor, explicit: boolean, analysis: Analysis): Suggestions | undefined {
  const { current, position, before } = cursor;
  if (current?.kind === 'string' || current?.kind === 'quotedIdentifier') {
    const namesTopic = before.at(-2)?.image === 'KAFKA_TOPIC';
    const options =
      current.kind === 'quotedIdentifier' ? optionsAt(cursor, analysis) : namesTopic ? topicOptions(analysis) : [];
    const mark = current.image.charAt(0);
    return {
      span: { start: current.span.start + 1, end: current.unclosed ? position : current.span.end - 1 },
      options: options
        .filter(({ insert }) => insert !== undefined)
        .map((option) => ({ ...option, insert: option.label.replaceAll(mark, mark + mark) })),
    };
  }
  if (current && !isName(current)) return undefined;
  const offered = optionsAt(cursor, analysis);
  const options = analysis.server ? forServer(offered) : offered;
  const span = current?.span ?? { start: position, end: position };
  if (explicit || ['->', '.'].includes(before.at(-1)?.image ?? '')) return { span, options };
  // One letter is as likely an alias, which Enter must not turn into a keyword.
  const isTooEarly = current
    ? current.image.length < 2 && options.every(({ kind }) => kind === 'keyword')
    : !leadsToSource(before);
  return isTooEarly ? undefined : { span, options };
}
