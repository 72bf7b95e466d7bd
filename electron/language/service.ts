import { setImmediate as nextTurn } from 'node:timers/promises';
import { withoutChoices } from '../../shared/fluent/by-type.ts';
import type { CallOutput } from '../../shared/ipc.ts';
import type { Identifier } from '../../shared/ksql/ast.ts';
import { printStatement } from '../../shared/ksql/printer.ts';
import { splitStatements } from '../../shared/ksql/script.ts';
import type { Explanation, Finding, Suggestions } from '../../shared/language.ts';
import type { SavedDeclaration } from '../../shared/run.ts';
import { type RequestText, readStatements } from '../engine/request-statements.ts';
import { Analysis, type Context } from './analysis.ts';
import { suggestionsAt } from './completion.ts';
import { type Cursor, cursorAt, leadsToSource } from './cursor.ts';
import { explanationAt } from './explanation.ts';
import { findingsIn } from './findings.ts';
import { learnBriefly } from './knowledge.ts';
import { columnsOf } from './names.ts';

export interface Place {
  readonly text: string;
  readonly position: number;
}

/** Never waits for the cluster: what it learns later is announced, and the editor asks again. */
export function learnInBackground({ topicsUsed }: Analysis, { mayConnect, knowledge }: Context): void {
  if (mayConnect && topicsUsed.length > 0) void knowledge?.learn(topicsUsed);
}

/** The ksql that a text in either language means, by what is already known of its sources. */
export async function translate(request: RequestText, context: Context): Promise<string> {
  const { catalog, server } = await Analysis.after('', [], context);
  const { earlier, statements } = await readStatements({ ...request, sources: catalog });
  const all = [...earlier, ...statements];
  // Where the samples leave a type open, a server refuses the wrong form, but the engine would read an array as text.
  return (server ? all : withoutChoices(all)).map(printStatement).join('\n\n');
}

export async function check(text: string, context: Context): Promise<Finding[]> {
  const analysis = await Analysis.after(text, [], context);
  const findings: Finding[] = [];
  for (const span of splitStatements(text)) {
    findings.push(...findingsIn(() => analysis.parse(text, span), span, analysis));
    await nextTurn();
  }
  learnInBackground(analysis, context);
  return findings;
}

/** The first try shows which topics the answer rests on. */
export async function withKnowledge<Answer>(
  context: Context,
  listsSources: boolean,
  analyse: () => Promise<Analysis>,
  answer: (analysis: Analysis) => Answer,
): Promise<Answer> {
  const analysis = await analyse();
  const first = answer(analysis);
  if (!context.mayConnect || (analysis.topicsUsed.length === 0 && !listsSources)) return first;
  await learnBriefly(context.knowledge, analysis.topicsUsed);
  return answer(await analyse());
}

function answerAt<Answer>(cursor: Cursor, context: Context, answer: (analysis: Analysis) => Answer): Promise<Answer> {
  const listsSources = leadsToSource(cursor.before) || cursor.current?.kind === 'string';
  return withKnowledge(context, listsSources, () => Analysis.after(cursor.text, cursor.earlier, context), answer);
}

export function complete(
  { text, position, explicit }: Place & { explicit: boolean },
  context: Context,
): Promise<Suggestions | undefined> {
  const cursor = cursorAt(text, position);
  return answerAt(cursor, context, (analysis) => suggestionsAt(cursor, explicit, analysis));
}

/** Of the character at `position`. */
export function explain({ text, position }: Place, context: Context): Promise<Explanation | undefined> {
  const inside = cursorAt(text, position + 1);
  const cursor = inside.current ? inside : cursorAt(text, position);
  return answerAt(cursor, context, (analysis) => explanationAt(cursor, analysis));
}

function exactly(text: string): Identifier {
  return { text, quoted: true, span: { start: 0, end: 0 } };
}

export async function declaredColumns(name: string, context: Context): Promise<CallOutput<'declaration.columns'>> {
  const definition = (await Analysis.after('', [], context)).catalog.source(exactly(name));
  return { columns: columnsOf(definition), open: definition.open !== undefined };
}

/** What stays declared, by the rules of DROP. */
export async function withoutDeclaration(
  { kind, name, text }: SavedDeclaration,
  context: Context,
): Promise<SavedDeclaration[]> {
  if (kind === 'INSERT') return context.saved.filter((each) => each.text !== text);
  const analysis = await Analysis.after('', [], context);
  const identifier = exactly(name);
  analysis.apply({
    kind: 'drop',
    what: kind,
    name: identifier,
    ifExists: true,
    deleteTopic: false,
    span: identifier.span,
  });
  return analysis.declarations;
}
