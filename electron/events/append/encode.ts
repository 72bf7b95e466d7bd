import type { BatchDraft, DraftFault, EventDraft, PartDraft } from '../../../shared/calls/append.ts';
import type { NewEvent } from '../../../shared/events.ts';
import { lineAndColumn } from '../../../shared/wording.ts';
import { faultOf } from '../../serdes/json/scanner.ts';
import { openJson } from '../../serdes/json/tokens.ts';
import { canHoldTraceIds } from '../../tracing/trace-ids.ts';

type Problem = Pick<DraftFault, 'message' | 'span'>;

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

function at(start: number, message: string): Problem {
  return { message, span: { start, end: start + 1 } };
}

function hexDigits(text: string): string {
  return text.replace(/^\s*0x|\s/gi, '');
}

function bytesOf({ format, text }: PartDraft): Buffer {
  return format === 'hex' ? Buffer.from(hexDigits(text), 'hex') : Buffer.from(text);
}

function hexProblem(text: string): Problem | undefined {
  const stray = text.replace(/^(\s*)0x/i, '$1  ').search(/[^\s\da-f]/i);
  if (stray >= 0) return at(stray, 'This is not a hex digit.');
  return hexDigits(text).length % 2 === 0 ? undefined : at(text.trimEnd().length - 1, 'A byte takes two hex digits.');
}

function jsonProblem(text: string): Problem | undefined {
  const json = openJson(Buffer.from(text));
  const end = json.skipValue(json.skipSpace(0), 0);
  const message = faultOf(json, 0, end);
  if (message === undefined) return undefined;
  const start = json.bytes.toString('utf8', 0, end < 0 ? ~end : json.skipSpace(end)).length;
  return at(start, message.replace(/byte [\d,]+(?=\.$)/, lineAndColumn(text, start)));
}

function partProblem({ format, text }: PartDraft): Problem | undefined {
  if (format === 'hex') return hexProblem(text);
  const half = text.search(/\p{Surrogate}/u);
  if (half >= 0) return at(half, 'This is half of a surrogate pair, which UTF-8 cannot hold.');
  return format === 'json' ? jsonProblem(text) : undefined;
}

function metadataProblem(metadata: PartDraft, addTraceIds: boolean): Problem | undefined {
  const problem = metadata.text === '' ? undefined : partProblem(metadata);
  if (problem || !addTraceIds || canHoldTraceIds(bytesOf(metadata))) return problem;
  return { message: 'Trace ids need metadata that is a JSON object, or none.' };
}

function idOf({ id }: EventDraft): string {
  return id.trim().toLowerCase();
}

function idProblem(id: string, isRepeated: boolean): Problem | undefined {
  if (!UUID.test(id) || /^[0-]+$/.test(id)) return { message: 'An id is a UUID that is not all zeros.' };
  return isRepeated ? { message: 'An earlier event of the batch has this id.' } : undefined;
}

export function faultsOf({ events, addTraceIds }: BatchDraft): DraftFault[] {
  const ids = events.map(idOf);
  return events.flatMap((draft, event) => {
    const problems = [
      ['type', draft.type.trim() ? partProblem({ format: 'text', text: draft.type }) : { message: 'Give a type.' }],
      ['id', idProblem(idOf(draft), ids.indexOf(idOf(draft)) < event)],
      ['data', partProblem(draft.data)],
      ['metadata', metadataProblem(draft.metadata, addTraceIds)],
    ] as const;
    return problems.flatMap(([field, problem]) => (problem ? { event, field, ...problem } : []));
  });
}

/** Takes a draft that has no faults. */
export function encodeEvent(draft: EventDraft): NewEvent {
  const { type, data, metadata } = draft;
  return { id: idOf(draft), type, isJson: data.format === 'json', data: bytesOf(data), metadata: bytesOf(metadata) };
}
