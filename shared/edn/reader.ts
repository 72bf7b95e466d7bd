import { RiffleError, type Span } from '../errors.ts';
import { Substitution } from '../ksql/grammar/substitution.ts';
import type { Variables } from '../ksql/variables.ts';
import { LIMITS, limitError } from '../limits.ts';
import { parseIsoTime } from '../time.ts';
import { type EdnToken, withoutComments } from './lexer.ts';

export interface Atom {
  readonly kind: 'string' | 'regex' | 'number' | 'keyword' | 'symbol';
  /** A string's content, a number as JSON spells it, or a keyword without its colon. */
  readonly text: string;
  readonly span: Span;
}

export interface Collection {
  readonly kind: 'list' | 'vector' | 'set' | 'map';
  /** A map's keys and values alternate. */
  readonly items: readonly Form[];
  readonly span: Span;
}

export type Form = Atom | Collection;

const BRACKETS = {
  '(': ['list', ')'],
  '[': ['vector', ']'],
  '{': ['map', '}'],
  '#{': ['set', '}'],
} as const;
const NUMBER = /^(?:\+(?!-))?(-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?)[MN]?$/;
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f', '"': '"', '\\': '\\' };

function refuse(message: string, span: Span, hint?: string): never {
  throw new RiffleError('SYNTAX', message, { span, hint });
}

function stringOf({ text, span }: EdnToken): string {
  return text.slice(1, -1).replace(/\\(u[\da-fA-F]{4}|.)/gs, (whole, code: string, index: number) => {
    if (code.length > 1) return String.fromCharCode(Number.parseInt(code.slice(1), 16));
    const start = span.start + 1 + index;
    return (
      ESCAPES[code] ??
      refuse(`A string has no escape ${whole}.`, { start, end: start + 2 }, 'Write \\\\ for a backslash.')
    );
  });
}

/** Never a name or a clause: what is not a number, true or false is a string. */
function givenAtom(value: string, span: Span): Atom {
  if (NUMBER.exec(value)?.[1] === value) return { kind: 'number', span, text: value };
  return { kind: value === 'true' || value === 'false' ? 'symbol' : 'string', span, text: value };
}

function atomOf(token: EdnToken, kind: Atom['kind'], substitution: Substitution): Atom {
  const { text, span } = token;
  if (token.unclosed) refuse('This string is never closed.', span, 'End it with ".');
  switch (kind) {
    case 'string':
      return { kind, span, text: substitution.inText(stringOf(token), span) };
    case 'regex':
      return { kind, span, text: text.slice(2, -1) };
    case 'number': {
      const digits = NUMBER.exec(text)?.[1];
      return { kind, span, text: digits ?? refuse(`${text} is not a number.`, span, `For text, write "${text}".`) };
    }
    case 'keyword':
      return { kind, span, text: text.slice(1) || refuse('A name must follow the colon.', span, 'Write it as :name.') };
    case 'symbol':
      return text.startsWith('${')
        ? givenAtom(substitution.required(text.slice(2, -1), span), span)
        : { kind, span, text };
  }
}

/** A time is epoch milliseconds, as a record's timestamp is. */
function tagged(tag: EdnToken, form: Form): Form {
  const span = { start: tag.span.start, end: form.span.end };
  if (form.kind === 'string' && tag.text === '#uuid') return { ...form, span };
  if (tag.text !== '#inst') refuse(`Riffle does not know the tag ${tag.text}.`, tag.span, 'It reads #inst and #uuid.');
  const time = form.kind === 'string' ? parseIsoTime(form.text) : undefined;
  if (time === undefined) refuse('This is not a time.', span, 'Write it as #inst "2026-01-31T09:00:00Z".');
  return { kind: 'number', text: String(time), span };
}

export function readEdn(text: string, within?: Span, variables: Variables = new Map()): Form[] {
  const substitution = new Substitution(variables);
  const tokens = withoutComments(text, within);
  let position = 0;

  /** Nothing at a closing bracket, or at the end. */
  function next(depth: number): Form | undefined {
    for (let token = tokens[position]; token && token.kind !== 'close'; token = tokens[position]) {
      const { kind, span } = token;
      position++;
      if (depth > LIMITS.expressionDepth.max) throw limitError('expressionDepth', 'The query', { span });
      if (kind === 'open') return collection(token, depth + 1);
      if (kind !== 'prefix') return atomOf(token, kind as Atom['kind'], substitution);
      const form = next(depth + 1) ?? refuse(`Nothing follows ${token.text}.`, span);
      if (token.text !== '#_') return token.text === "'" ? form : tagged(token, form);
    }
    return undefined;
  }

  function rest(depth: number): Form[] {
    const forms: Form[] = [];
    for (let form = next(depth); form; form = next(depth)) forms.push(form);
    return forms;
  }

  function collection(open: EdnToken, depth: number): Collection {
    const [kind, closer] = BRACKETS[open.text as keyof typeof BRACKETS];
    const items = rest(depth);
    const close = tokens[position++] ?? refuse(`This ${open.text} is never closed.`, open.span, `Add ${closer}.`);
    if (close.text !== closer)
      refuse(`Expected ${closer}, but found ${close.text}.`, close.span, `A ${open.text} is still open.`);
    const span = { start: open.span.start, end: close.span.end };
    if (kind === 'map' && items.length % 2 === 1) refuse('A key of this map has no value.', span);
    return { kind, items, span };
  }

  const forms = rest(0);
  const stray = tokens[position];
  return stray ? refuse(`This ${stray.text} closes nothing.`, stray.span, 'Remove it.') : forms;
}
