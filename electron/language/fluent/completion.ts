import type { Span } from '../../../shared/errors.ts';
import { definesType, type Piece, splitFluent } from '../../../shared/fluent/script.ts';
import { scanFluent, type Token } from '../../../shared/fluent/tokens.ts';
import type { Suggestion, Suggestions } from '../../../shared/language.ts';
import { type SqlType, type StructField, typeName } from '../../../shared/types.ts';
import type { Analysis } from '../analysis.ts';
import { sourceOptions } from '../completion.ts';
import { isJoin, type Meaning, Meanings, membersIn, type Names } from './meaning.ts';
import { type Call, callIn, isAccess, isValue, itemsOf, lambdaIn, type Part, treeOf } from './tree.ts';
import { optionNames, VOCABULARY } from './vocabulary.ts';

/** A place in a Fluent text that need not parse. */
export interface Cursor {
  readonly text: string;
  readonly position: number;
  readonly pieces: readonly Piece[];
  /** The statement that it is in, unless it begins one. */
  readonly piece?: Piece;
  /** That statement, as far as `current` or else the place. */
  readonly before: readonly Token[];
  /** The name, literal or comment that the place is in. */
  readonly current?: Token;
}

/** The innermost brackets around the cursor. */
interface Nest {
  /** From the last comma or arrow to the cursor. */
  readonly parts: readonly Part[];
  readonly names: Names;
  readonly bracket?: string;
  /** The innermost call whose arguments the cursor is among. */
  readonly call?: Call;
  readonly inLambda: boolean;
}

const JS_NAME = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u;
const NAMES_A_SOURCE = /^(from|pull|insertInto|describe|drop\w+)$/;
const TAKES_ONLY_A_LAMBDA = ['where', 'select', 'groupBy', 'having', 'partitionBy'];
const RECORD_FIELDS = Object.entries({
  rowTime: 'BIGINT',
  rowPartition: 'INT',
  rowOffset: 'BIGINT',
  rowKey: undefined,
});

export function cursorAt(text: string, position: number): Cursor {
  const current = [...scanFluent(text)].find(({ kind, span, isOpen }) => {
    const holdsItsEnd = isOpen || kind === 'name' || kind === 'number';
    return kind !== 'symbol' && span.start < position && position < span.end + (holdsItsEnd ? 1 : 0);
  });
  const start = current?.span.start ?? position;
  // A word in the cursor's place shows whether it begins a statement.
  const piece = splitFluent(`${text.slice(0, start)}x`).at(-1);
  const pieces = splitFluent(text);
  const before = piece?.tokens.filter(({ span }) => span.start < start) ?? [];
  return { text, position, pieces, piece: before.length > 0 ? piece : undefined, before, current };
}

function nestOf(outer: Nest, meanings: Meanings): Nest {
  const last = outer.parts.at(-1);
  if (last?.kind !== 'bracket' || !last.isOpen) return outer;
  const call = callIn(outer.parts);
  const items = itemsOf(last);
  const item = items.at(-1) ?? [];
  const lambda = call && lambdaIn(item);
  const names = lambda ? meanings.inLambda(call, items.length - 1, outer.names) : outer.names;
  const inLambda = outer.inLambda || lambda !== undefined;
  return nestOf(
    { parts: lambda?.body ?? item, names, bracket: last.text, call: call ?? outer.call, inLambda },
    meanings,
  );
}

function quoted(text: string, mark = "'"): string {
  return JSON.stringify(text)
    .slice(1, -1)
    .replaceAll("'", mark === '"' ? "'" : "\\'");
}

function shownType(type: SqlType): string | undefined {
  if (type.kind === 'ARRAY') return `ARRAY<${shownType(type.element) ?? 'JSON'}>`;
  if (type.kind === 'JSON') return undefined;
  return type.kind === 'STRUCT' ? type.kind : typeName(type);
}

function fieldOption({ name, type }: StructField): Suggestion {
  return { kind: 'column', label: name, detail: shownType(type) };
}

function memberOptions(meaning: Meaning, dot: Part): Suggestion[] {
  if (meaning.kind === 'chain') return VOCABULARY.steps;
  if (meaning.kind === 'group') return VOCABULARY.group;
  if (meaning.kind === 'creation') return [{ kind: 'function', label: 'as', detail: '(query)' }];
  if (['STRING', 'ARRAY', 'MAP', 'JSON', 'NULL'].includes(meaning.kind)) return VOCABULARY.methods;
  const from = dot.text === '.' ? dot.span.start : dot.span.end;
  const fields = membersIn(meaning)
    .map(fieldOption)
    .map((each) => (JS_NAME.test(each.label) ? each : { ...each, insert: `['${quoted(each.label)}']`, from }));
  if (meaning.kind !== 'row') return fields;
  const own = new Set(fields.map(({ label }) => label.toUpperCase()));
  const others = RECORD_FIELDS.filter(([label]) => !own.has(label.toUpperCase()));
  return [...fields, ...others.map(([label, detail]): Suggestion => ({ kind: 'pseudocolumn', label, detail }))];
}

function stringOptions({ parts, names, bracket, call }: Nest, analysis: Analysis): Suggestion[] {
  if (bracket !== '(' || parts.length > 0 || call?.args.length !== 1 || names.has(call.name)) return [];
  return NAMES_A_SOURCE.test(call.name) || (call.receiver && isJoin(call.name)) ? sourceOptions(analysis) : [];
}

function optionsAt({ pieces, piece, before }: Cursor, nest: Nest, meanings: Meanings): readonly Suggestion[] {
  const { parts, names, bracket, call, inLambda } = nest;
  const last = parts.at(-1);
  const interfaces = pieces
    .filter(definesType)
    .flatMap(({ defines }) => defines)
    .map((label): Suggestion => ({ kind: 'type', label }));
  const types = [...interfaces, ...VOCABULARY.types];
  if (piece && definesType(piece)) return [':', '<', '|', '=', 'extends'].includes(last?.text ?? '') ? types : [];
  if (last && isAccess(last)) return memberOptions(meanings.of(parts.slice(0, -1), names), last);
  if (last?.text === 'as' || (last?.text === '<' && parts.at(-2)?.text === 'cast')) return types;
  if (last?.text === '<' && !inLambda) return interfaces;
  if (isValue(last) && last?.text !== 'return') return [];
  const own = [...names.keys()].map((label): Suggestion => ({ kind: 'column', label }));
  if (before.length === 0) return [...own, ...VOCABULARY.starters, ...VOCABULARY.definitions];
  if (!call) return [...own, ...VOCABULARY.starters, ...VOCABULARY.helpers];
  // A key of an object, or a lambda's parameter, is the user's to name.
  if (bracket === '{' && !last) {
    if (call.name === 'insertInto' && !call.receiver) return membersIn(meanings.source(call, names)).map(fieldOption);
    return inLambda ? [] : optionNames(call.name);
  }
  if (inLambda) return [...own, ...VOCABULARY.expressions];
  if (
    call.receiver &&
    (TAKES_ONLY_A_LAMBDA.includes(call.name) || (isJoin(call.name) && call.args.length > 1 && !last))
  )
    return [];
  return [
    ...own,
    ...(call.name === 'as' || call.name === 'explain' || isJoin(call.name) ? VOCABULARY.starters : []),
    ...VOCABULARY.helpers,
  ];
}

export function suggestionsAt(cursor: Cursor, explicit: boolean, analysis: Analysis): Suggestions | undefined {
  const { text, position, pieces, piece, before, current } = cursor;
  const meanings = new Meanings(text, pieces, piece?.start ?? current?.span.start ?? position, analysis.catalog);
  const nest = nestOf({ parts: treeOf(before), names: meanings.constants, inLambda: false }, meanings);
  if (current?.kind === 'string') {
    const span: Span = { start: current.span.start + 1, end: current.isOpen ? position : current.span.end - 1 };
    const isKey = nest.bracket === '[' && nest.parts.length === 0;
    const subject =
      isKey && nestOf({ ...nest, parts: treeOf(before.slice(0, -1)), names: meanings.constants }, meanings);
    const options = subject
      ? membersIn(meanings.of(subject.parts, subject.names)).map(fieldOption)
      : stringOptions(nest, analysis);
    return { span, options: options.map((each) => ({ ...each, insert: quoted(each.label, current.text[0]) })) };
  }
  if (current && current.kind !== 'name') return undefined;
  const follows = isAccess(before.at(-1));
  // One letter is as likely a lambda's parameter, which Enter must not turn into a function.
  if (!explicit && !follows && (current?.text.length ?? 0) < 2) return undefined;
  // A server has no ROWKEY beside the declared columns.
  const options = optionsAt(cursor, nest, meanings).filter(
    ({ kind, label }) => !analysis.server || kind !== 'pseudocolumn' || label !== 'rowKey',
  );
  return { span: current?.span ?? { start: position, end: position }, options };
}
