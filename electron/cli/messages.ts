import { type Span, toErrorInfo } from '../../shared/errors.ts';
import { maskSecrets } from '../../shared/ksql/secret-settings.ts';
import type { RunCounts } from '../../shared/run.ts';
import { counted, groupDigits, lineAndColumn } from '../../shared/wording.ts';

const EXCERPT_REACH = 60;

/** Records and names must not be able to move a terminal's cursor, recolour it or forge a line. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, (character) => {
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  });
}

export function tell(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

/** The message, where it points in the query's `text`, and the hint. Only a server's message has lines of its own. */
export function describeError(error: unknown, text: string, { multiline = false, label = 'error' } = {}): string {
  const { message, hint, span } = toErrorInfo(error);
  const [first, ...more] = multiline ? message.split(/\r?\n/) : [message];
  const lines = [
    `${label}: ${first}`,
    ...more.map((line) => `  ${shown(line)}`),
    ...(span ? excerpt(maskSecrets(text, starsFor), span) : []),
    ...(hint ? [`hint: ${hint}`] : []),
  ];
  return lines.map((line) => `${printable(line)}\n`).join('');
}

/** As many as keep every later position where it is. */
function starsFor(secret: string): string {
  return secret.replace(/[^\r\n]/g, '*');
}

function excerpt(text: string, { start, end }: Span): string[] {
  const linesBefore = text.slice(0, start).split(/\r\n?|\n/);
  const before = [...(linesBefore.at(-1) ?? '')];
  const rest = text.slice(start).split(/[\r\n]/, 1)[0] ?? '';
  const lead = before.length > EXCERPT_REACH ? ['…', ...before.slice(-EXCERPT_REACH)] : before;
  const tail = rest.length > EXCERPT_REACH ? `${rest.slice(0, EXCERPT_REACH)}…` : rest;
  const carets = '^'.repeat(Math.max(1, width(tail.slice(0, end - start))));
  return [
    `  at ${lineAndColumn(text, start)}`,
    `  | ${shown(lead.join('') + tail)}`,
    `  | ${' '.repeat(width(lead.join('')))}${carets}`,
  ];
}

function shown(text: string): string {
  return printable(text.replaceAll('\t', ' '));
}

function width(text: string): number {
  return [...shown(text)].length;
}

/** "12,000 read, 40 matched, 2 undecodable". What SQL and Datalog give are rows, which need not be records. */
export function describeCounts(counts: RunCounts, givesRows = false): string {
  return (['read', 'matched', 'undecodable', 'late', 'failed'] as const)
    .filter((kind) => kind === 'read' || kind === 'matched' || counts[kind] > 0)
    .map((kind) =>
      kind === 'matched' && givesRows ? counted(counts.matched, 'row') : `${groupDigits(counts[kind])} ${kind}`,
    )
    .join(', ');
}
