import { closes, endsValue, isDot, opens, type Token } from '../../../shared/fluent/tokens.ts';

/** What lies in a pair of brackets. It has the text of the opening one. */
export interface Bracket extends Omit<Token, 'kind'> {
  readonly kind: 'bracket';
  readonly inner: Part[];
  isOpen: boolean;
}

export type Part = Token | Bracket;

/** Of tokens that stop at the cursor, the brackets that it is in stay open. */
export function treeOf(tokens: readonly Token[]): Part[] {
  const root: Part[] = [];
  const open: Bracket[] = [];
  for (const token of tokens) {
    if (closes(token)) {
      const closed = open.pop();
      if (closed) closed.isOpen = false;
      continue;
    }
    const part: Part = opens(token) ? { ...token, kind: 'bracket', inner: [], isOpen: true } : token;
    (open.at(-1)?.inner ?? root).push(part);
    if (part.kind === 'bracket') open.push(part);
  }
  return root;
}

export function isValue(part: Part | undefined): boolean {
  return part?.kind === 'bracket' || endsValue(part);
}

export function isAccess(part: Part | undefined): boolean {
  return part?.kind === 'symbol' && isDot(part);
}

/** A name, or what a string holds. */
export function wordOf(part: Part | undefined): string | undefined {
  if (part?.kind === 'string') return part.text.slice(1, part.isOpen ? undefined : -1).replace(/\\(.)/g, '$1');
  return part?.kind === 'name' ? part.text : undefined;
}

/** Split at commas. The last is empty where nothing follows the last comma. */
export function itemsOf({ inner }: Bracket): Part[][] {
  const items: Part[][] = [[]];
  for (const part of inner) {
    if (part.text === ',') items.push([]);
    else items.at(-1)?.push(part);
  }
  return items;
}

export interface Lambda {
  readonly parameters: readonly (readonly Part[])[];
  readonly body: readonly Part[];
}

export function lambdaIn(item: readonly Part[] = []): Lambda | undefined {
  const arrow = item.findIndex(({ text }) => text === '=>');
  const [head] = item;
  if (!head || arrow < 1) return undefined;
  return { parameters: head.kind === 'bracket' ? itemsOf(head) : [[head]], body: item.slice(arrow + 1) };
}

export interface Call {
  readonly name: string;
  /** `Tweet` in `from<Tweet>()` */
  readonly typeName?: string;
  /** What stands before its dot. */
  readonly receiver?: readonly Part[];
  readonly args: readonly (readonly Part[])[];
}

/** The call that `parts` end with. */
export function callIn(parts: readonly Part[]): Call | undefined {
  const bracket = parts.at(-1);
  if (bracket?.kind !== 'bracket' || bracket.text !== '(') return undefined;
  const isTyped = parts.at(-2)?.text === '>' && parts.at(-4)?.text === '<';
  const index = parts.length - (isTyped ? 5 : 2);
  const callee = parts[index];
  if (callee?.kind !== 'name' || callee.text === 'return') return undefined;
  return {
    name: callee.text,
    typeName: isTyped ? parts.at(-3)?.text : undefined,
    receiver: isAccess(parts[index - 1]) ? parts.slice(0, index - 1) : undefined,
    args: itemsOf(bracket),
  };
}
