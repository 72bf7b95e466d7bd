import { statementAt } from '../../../shared/ksql/script.ts';
import type { Explanation, Finding, Suggestion, Suggestions } from '../../../shared/language.ts';
import { splitSql } from '../../../shared/sql/script.ts';
import { spelling, type Token, tokenize } from '../../../shared/sql/tokens.ts';
import { SQL_KEYWORDS } from '../../../shared/sql/words.ts';
import type { Context } from '../analysis.ts';
import type { Outline } from '../outline.ts';
import { kindOf, outlinesOf, topicNames, withoutRepeats } from '../sampled.ts';
import type { Place } from '../service.ts';
import { PSEUDOCOLUMNS, VOCABULARY } from './vocabulary.ts';

const CLAUSES = new Set(['SELECT', 'FROM', 'WHERE', 'BY', 'HAVING', 'QUALIFY', '(']);

/** Only DuckDB knows its grammar, and it never runs in main. A run's error is underlined instead. */
export async function check(): Promise<Finding[]> {
  return [];
}

function isName(token: Token | undefined): token is Token {
  return token?.kind === 'quotedName' || (token?.kind === 'word' && !SQL_KEYWORDS.has(token.key));
}

function nameOf(token: Token): string {
  return token.text.startsWith('`') ? token.text.slice(1, -1) : spelling(token);
}

function sameName(one: string, other: string): boolean {
  return one.toUpperCase() === other.toUpperCase();
}

function leadsToSource(before: readonly Token[]): boolean {
  const { key = '' } = before.at(-1) ?? {};
  if (key === ',') return before.findLast((token) => CLAUSES.has(token.key))?.key === 'FROM';
  return ['FROM', 'JOIN', 'DESCRIBE', 'SUMMARIZE', 'PIVOT', 'UNPIVOT'].includes(key);
}

function sourcesIn(tokens: readonly Token[]): { name: string; alias: string }[] {
  return tokens.flatMap((token, index) => {
    if (!isName(token) || !leadsToSource(tokens.slice(Math.max(0, index - 100), index))) return [];
    const alias = tokens[index + (tokens[index + 1]?.key === 'AS' ? 2 : 1)];
    return { name: nameOf(token), alias: nameOf(isName(alias) ? alias : token) };
  });
}

/** The names before the dots that end these tokens. */
function qualifiersIn(before: readonly Token[]): string[] {
  const name = before.at(-2);
  return before.at(-1)?.key === '.' && isName(name) ? [...qualifiersIn(before.slice(0, -2)), nameOf(name)] : [];
}

function named(kind: Suggestion['kind'], label: string, inQuotes: boolean, detail?: string): Suggestion {
  const escaped = label.replaceAll('"', '""');
  const isPlain = /^[\p{L}_][\p{L}\d_]*$/u.test(label) && !SQL_KEYWORDS.has(label.toUpperCase());
  return { kind, label, detail, insert: inQuotes || isPlain ? escaped : `"${escaped}"` };
}

async function columnsAt(
  tokens: readonly Token[],
  before: readonly Token[],
  inQuotes: boolean,
  context: Context,
): Promise<Suggestion[]> {
  const qualifiers = qualifiersIn(before);
  const all = sourcesIn(tokens);
  const chosen = all.filter(({ alias }) => sameName(alias, qualifiers[0] ?? ''));
  const path = qualifiers.slice(chosen.length > 0 ? 1 : 0);
  const outlines = await outlinesOf(
    (chosen.length > 0 ? chosen : all).map(({ name }) => name),
    context,
  );
  const enter = (outline: Outline | undefined, step: string): Outline | undefined =>
    outline?.members.find(([name]) => sameName(name, step))?.[1];
  const members = outlines.flatMap((outline) => path.reduce(enter, outline)?.members ?? []);
  const columns = withoutRepeats(members.map(([name, member]) => named('column', name, inQuotes, kindOf(member))));
  return path.length === 0 && all.length > 0 ? [...columns, ...PSEUDOCOLUMNS] : columns;
}

function tokensAt({ text, position }: Place): Token[] {
  const statement = statementAt(text, position, splitSql(text));
  const isPast = statement && position >= statement.end && text[statement.end - 1] === ';';
  return statement && !isPast ? tokenize(text, statement) : [];
}

export async function complete(
  place: Place & { explicit: boolean },
  context: Context,
): Promise<Suggestions | undefined> {
  const { position, explicit } = place;
  const tokens = tokensAt(place);
  const current = tokens.find(({ kind, span }) => kind !== 'other' && span.start < position && position <= span.end);
  const inQuotes = current?.kind === 'quotedName' && (position < current.span.end || !/.["`]$/s.test(current.text));
  if (current && !inQuotes && (current.kind !== 'word' || /^\d/.test(current.key))) return undefined;
  const start = current?.span.start ?? position;
  const span = inQuotes ? { start: start + 1, end: position } : { start, end: current?.span.end ?? position };
  const before = tokens.filter((token) => token.span.end <= start);
  const isQualified = before.at(-1)?.key === '.' && before.at(-1)?.span.end === start;
  if ((!current && !explicit && !isQualified) || (before.at(-1)?.key === 'AS' && !explicit)) return undefined;
  if (leadsToSource(before)) {
    await outlinesOf([], context);
    return { span, options: topicNames(context).map((name) => named('topic', name, inQuotes)) };
  }
  const columns = await columnsAt(tokens, before, inQuotes, context);
  return { span, options: isQualified || inQuotes ? columns : [...columns, ...VOCABULARY] };
}

export async function explain(place: Place, context: Context): Promise<Explanation | undefined> {
  const tokens = tokensAt(place);
  const index = tokens.findIndex(({ span }) => span.start <= place.position && place.position < span.end);
  const token = tokens[index];
  if (!isName(token)) return undefined;
  const { span } = token;
  const before = tokens.slice(0, index);
  if (leadsToSource(before)) {
    const [outline] = await outlinesOf([nameOf(token)], context);
    const columns = outline?.members.map(([name, member]) => ({ name, type: kindOf(member) }));
    return columns && { kind: 'source', span, title: `${nameOf(token)}, by a sample`, columns };
  }
  const column = (await columnsAt(tokens, before, false, context)).find(({ label }) => sameName(label, nameOf(token)));
  return column?.detail ? { kind: 'column', span, column: { name: column.label, type: column.detail } } : undefined;
}
