import type { Node } from '@babel/types';
import { z } from 'zod';

const CONFLICT_MARKER = /^(?:<{7}|={7}|>{7})(?:\s|$)/;

/** Whether more text could still make JSON of it. */
function isStartOfJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch (error) {
    const { message } = error as SyntaxError;
    return message.startsWith('Unexpected end') || Number(/at position (\d+)/.exec(message)?.[1]) >= text.length;
  }
}

/** V8 gives no position for an unexpected token, so the first line that cannot go on is found by halving. */
function firstBadLine(lines: readonly string[]): number {
  let [good, bad] = [0, lines.length];
  while (bad - good > 1) {
    const middle = (good + bad) >> 1;
    if (isStartOfJson(`${lines.slice(0, middle).join('\n')}\n`)) good = middle;
    else bad = middle;
  }
  return bad;
}

function childOf(node: Node, step: PropertyKey): Node | null | undefined {
  if (node.type === 'ArrayExpression') return node.elements[Number(step)];
  if (node.type !== 'ObjectExpression') return undefined;
  const members = node.properties.filter((member) => member.type === 'ObjectProperty');
  return members.findLast(({ key }) => key.type === 'StringLiteral' && key.value === step)?.value;
}

/** Of the value at `path`, or of the nearest that holds it. */
async function lineOf(json: string, path: readonly PropertyKey[]): Promise<number> {
  const { parseExpression } = await import('@babel/parser');
  let node: Node = parseExpression(json, { errorRecovery: true });
  for (const step of path) {
    const child = childOf(node, step);
    if (!child) break;
    node = child;
  }
  return node.loc?.start.line ?? 1;
}

/** "line 12: not valid JSON" */
export async function describeDamage(text: string, error: unknown): Promise<string> {
  const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
  if (issue) {
    const line = await lineOf(text, issue.path).catch(() => 1);
    return `line ${line}, ${z.core.toDotPath(issue.path) || 'top level'}: ${issue.message}`;
  }
  const lines = text.trimEnd().split(/\r\n?|\n/);
  const marker = lines.findIndex((line) => CONFLICT_MARKER.test(line));
  return marker < 0 ? `line ${firstBadLine(lines)}: not valid JSON` : `line ${marker + 1}: a merge conflict marker`;
}
