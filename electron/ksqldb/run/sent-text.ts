import type { Span } from '../../../shared/errors.ts';

/** A statement as it goes to the server. */
export interface SentText {
  readonly text: string;
  /** Where a part of it stands in the user's text. */
  locate(span: Span): Span;
}

export interface Edit extends Span {
  readonly text: string;
}

export function excerptOf(text: string, { start, end }: Span): SentText {
  return { text: text.slice(start, end), locate: (span) => ({ start: start + span.start, end: start + span.end }) };
}

/** The edits are in order. A place inside one stands for all that it replaced. */
export function edited(before: SentText, edits: readonly Edit[]): SentText {
  const parts = edits.map(({ start, text }, index) => before.text.slice(edits[index - 1]?.end ?? 0, start) + text);
  const back = (position: number, side: keyof Span): number => {
    let growth = 0;
    for (const edit of edits) {
      const depth = position - growth - edit.start;
      if (depth < 0 || (depth === 0 && side === 'end')) break;
      if (depth < edit.text.length) return edit[side];
      growth += edit.text.length - (edit.end - edit.start);
    }
    return position - growth;
  };
  return {
    text: parts.join('') + before.text.slice(edits.at(-1)?.end ?? 0),
    locate: ({ start, end }) => before.locate({ start: back(start, 'start'), end: back(end, 'end') }),
  };
}
