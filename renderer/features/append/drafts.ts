import { create } from 'zustand';
import type { AppendResult, BatchDraft, EventDraft, PartDraft } from '../../../shared/calls/append.ts';
import { type ExpectedState, type NewEvent, parseRevision } from '../../../shared/events.ts';
import type { Reply } from '../../../shared/ipc.ts';
import { isJson } from '../../lib/is-json.ts';
import { asTextOrHex, EDITABLE_BYTES } from '../produce/forms.ts';

export interface Expectation {
  readonly kind: Exclude<ExpectedState, bigint> | 'revision';
  /** As typed. */
  readonly revision: string;
}

export interface Draft extends BatchDraft {
  readonly stream: string;
  /** Absent while it is the state on screen. */
  readonly expectation?: Expectation;
  readonly outcome?: 'sending' | Reply<AppendResult>;
}

/** A draft outlives its dialog, with its ids and the answer to its last try. */
export const useDrafts = create<Readonly<Record<string, Draft | undefined>>>(() => ({}));

export function expectationOf(revision: bigint | undefined): Expectation {
  return revision === undefined ? { kind: 'noStream', revision: '' } : { kind: 'revision', revision: String(revision) };
}

export function expectedState({ kind, revision }: Expectation): ExpectedState | undefined {
  return kind === 'revision' ? parseRevision(revision) : kind;
}

export function blankEvent(): EventDraft {
  const empty = { format: 'json', text: '' } as const;
  return { id: crypto.randomUUID(), type: '', data: empty, metadata: empty };
}

export function isEditable({ data, metadata }: NewEvent): boolean {
  return data.length + metadata.length <= EDITABLE_BYTES;
}

function partOf(bytes: Uint8Array, isMeantAsJson: (text: string) => boolean): PartDraft {
  const { kind, text } = asTextOrHex(bytes);
  // JSON's strings may hold characters that plain text would be shown as hex for.
  const decoded = kind === 'text' ? text : new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  const isExact = kind === 'text' || (isJson(decoded) && isEncodedAs(decoded, bytes));
  return isExact && isMeantAsJson(decoded) ? { format: 'json', text: decoded } : { format: kind, text };
}

function isEncodedAs(text: string, bytes: Uint8Array): boolean {
  const encoded = new TextEncoder().encode(text);
  return encoded.length === bytes.length && encoded.every((byte, index) => byte === bytes[index]);
}

export function eventLike(event: NewEvent): EventDraft {
  if (!isEditable(event)) return { ...blankEvent(), type: event.type };
  const data = partOf(event.data, () => event.isJson);
  const metadata = partOf(event.metadata, (text) => text === '' || isJson(text));
  return { ...blankEvent(), type: event.type, data, metadata };
}

export function withNewIds(events: readonly EventDraft[]): EventDraft[] {
  return events.map((event) => ({ ...event, id: crypto.randomUUID() }));
}

export function isStored({ outcome }: Draft): boolean {
  return typeof outcome === 'object' && outcome.ok && ['appended', 'alreadyStored'].includes(outcome.value.kind);
}

/**
 * Editing what has been stored begins new events. Until then the ids stay, through edits too: they are how a try whose
 * answer was lost is recognised.
 */
export function edited(draft: Draft, change: Partial<Draft>): Draft {
  const next = { ...draft, ...change };
  if (!isStored(draft)) return next;
  if (!change.events && change.stream === undefined) return next;
  const used = new Set(draft.events.map(({ id }) => id));
  const events = next.events.flatMap((event) => (used.has(event.id) ? withNewIds([event]) : event));
  return { ...next, events, outcome: undefined };
}
