import { setImmediate as nextTurn } from 'node:timers/promises';
import { RiffleError } from '../../../shared/errors.ts';
import { keepOnly, type Piece, splitFluent, withDefinitions } from '../../../shared/fluent/script.ts';
import type { Statement } from '../../../shared/ksql/ast.ts';
import { printStatement } from '../../../shared/ksql/printer.ts';
import type { Explanation, Finding, Suggestions } from '../../../shared/language.ts';
import { compileKnowing } from '../../engine/fluent-statements.ts';
import { prepareScript } from '../../engine/script.ts';
import { Analysis, type Context } from '../analysis.ts';
import { findingsIn } from '../findings.ts';
import { learnInBackground, type Place, withKnowledge } from '../service.ts';
import { type Cursor, cursorAt, suggestionsAt } from './completion.ts';

/** Compiles one statement by itself, so that another's fault does not hide its own. */
async function compilePiece(text: string, needed: readonly Piece[], analysis: Analysis): Promise<Statement[]> {
  const statements = compileKnowing(keepOnly(text, needed), analysis.catalog, analysis.variables);
  await prepareScript({ text: statements.map(printStatement).join('\n') });
  return statements;
}

async function findingsOf(
  text: string,
  piece: Piece,
  pieces: readonly Piece[],
  analysis: Analysis,
): Promise<Finding[]> {
  const needed = withDefinitions([piece], pieces);
  const own = { start: piece.start, end: piece.end };
  try {
    // A fault may lie in a constant that the statement uses.
    const reach = { start: Math.min(...needed.map(({ start }) => start)), end: piece.end };
    return (await compilePiece(text, needed, analysis))
      .flatMap((statement) => findingsIn(() => statement, reach, analysis))
      .map((finding) => (finding.span === reach ? { ...finding, span: own } : finding));
  } catch (error) {
    if (!(error instanceof RiffleError)) throw error;
    return [{ severity: 'error', message: error.message, hint: error.hint, span: error.span ?? own }];
  }
}

export async function check(text: string, context: Context): Promise<Finding[]> {
  const analysis = await Analysis.after('', [], context);
  const pieces = splitFluent(text);
  // Each statement that uses a wrong definition finds the same fault.
  const findings = new Map<number, Finding>();
  for (const piece of pieces) {
    for (const finding of await findingsOf(text, piece, pieces, analysis)) findings.set(finding.span.start, finding);
    await nextTurn();
  }
  learnInBackground(analysis, context);
  return [...findings.values()];
}

/** Once the statements before the cursor's have taken effect. */
async function analysisAt(text: string, { pieces, piece, position }: Cursor, context: Context): Promise<Analysis> {
  const analysis = await Analysis.after('', [], context);
  const declares = ({ lasts, tokens }: Piece): boolean => lasts && tokens[0]?.text !== 'insertInto';
  for (const each of pieces.filter((one) => declares(one) && one.end <= (piece?.start ?? position))) {
    await findingsOf(text, each, pieces, analysis);
    await nextTurn();
  }
  return analysis;
}

export function complete(
  { text, position, explicit }: Place & { explicit: boolean },
  context: Context,
): Promise<Suggestions | undefined> {
  const cursor = cursorAt(text, position);
  return withKnowledge(
    context,
    cursor.current?.kind === 'string',
    () => analysisAt(text, cursor, context),
    (analysis) => suggestionsAt(cursor, explicit, analysis),
  );
}

/** Of the character at `position`: what completion would say of its word. */
export async function explain({ text, position }: Place, context: Context): Promise<Explanation | undefined> {
  const { span, options } = (await complete({ text, position: position + 1, explicit: true }, context)) ?? {};
  const word = span && text.slice(span.start, span.end);
  const { kind, help, label = '', detail } = options?.find((each) => each.label === word) ?? {};
  if (!span) return undefined;
  if (help) return { kind: 'function', span, help };
  const isField = kind === 'column' || kind === 'pseudocolumn';
  return isField && detail ? { kind: 'column', span, column: { name: label, type: detail } } : undefined;
}
