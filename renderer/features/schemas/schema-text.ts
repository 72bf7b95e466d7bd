import type { SchemaVersion } from '../../../shared/decoding.ts';
import { isJson } from '../../lib/is-json.ts';

const WIDTH = 100;
const JSON_TOKEN = /"(?:[^"\\]|\\.)*"|[{}[\],:]|[^\s{}[\],:"]+/g;

interface Node {
  /** A member's name and colon, then a scalar or an opening bracket. */
  readonly head: string;
  readonly close?: string;
  readonly children: Node[];
}

/** By tokens, as `JSON.parse` would round long numbers and reorder members. */
function parse(text: string): Node | undefined {
  const top: Node[] = [];
  const open = [top];
  let pending = '';
  for (const [token] of text.matchAll(JSON_TOKEN)) {
    if (token === '{' || token === '[') {
      const node = { head: pending + token, close: token === '{' ? '}' : ']', children: [] };
      open.at(-1)?.push(node);
      open.push(node.children);
      pending = '';
    } else if (',]}'.includes(token)) {
      if (pending) open.at(-1)?.push({ head: pending, children: [] });
      if (token !== ',') open.pop();
      pending = '';
    } else pending += token === ':' ? ': ' : token;
  }
  return top[0];
}

/** `undefined` if it takes more than `room` characters, or lists fields or properties, which get a line each. */
function onOneLine({ head, close, children }: Node, room: number): string | undefined {
  if (close === undefined || children.length === 0) return head + (close ?? '');
  if (room < 0 || /^"(fields|properties)": /.test(head)) return undefined;
  const gap = close === '}' ? ' ' : '';
  let line = head + gap;
  for (const [index, child] of children.entries()) {
    const part = onOneLine(child, room - line.length);
    if (part === undefined) return undefined;
    line += index === 0 ? part : `, ${part}`;
    if (line.length > room) return undefined;
  }
  return line + gap + close;
}

function print(node: Node, indent: string, comma: string, lines: string[]): void {
  const line = indent === '' && node.children.length > 0 ? undefined : onOneLine(node, WIDTH - indent.length);
  lines.push(indent + (line === undefined ? node.head : line + comma));
  if (line !== undefined) return;
  for (const [index, child] of node.children.entries()) {
    print(child, `${indent}  `, index < node.children.length - 1 ? ',' : '', lines);
  }
  lines.push(indent + node.close + comma);
}

/** A registry keeps JSON on one line. Laying it out changes only white space. */
export function schemaLines({ type, text }: Pick<SchemaVersion, 'type' | 'text'>): string[] {
  const root = type !== 'PROTOBUF' && isJson(text) ? parse(text) : undefined;
  if (!root) return text.trimEnd().split(/\r?\n/);
  const lines: string[] = [];
  print(root, '', '', lines);
  return lines;
}
