import './help.css';
import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  insertCompletionText,
} from '@codemirror/autocomplete';
import { EditorView, hoverTooltip, keymap, type Rect, type Tooltip } from '@codemirror/view';
import { SANDBOX } from '../../../shared/connections.ts';
import type { Suggestion } from '../../../shared/language.ts';
import { explanationCard, functionCard } from './help-cards.ts';
import { draftOf } from './language-client.ts';

/** Among equal matches, the user's own names come first. */
const BOOSTS: Record<Suggestion['kind'], number> = {
  stream: 3,
  table: 3,
  topic: 2,
  column: 3,
  pseudocolumn: 0,
  keyword: 1,
  type: 1,
  function: -1,
};

function completionOf({ kind, label, insert = label, from, detail, help }: Suggestion): Completion {
  const apply: Completion['apply'] =
    from === undefined
      ? insert
      : (view, _, __, to) => view.dispatch(insertCompletionText(view.state, insert, from, to));
  return { label, detail, type: kind, apply, boost: BOOSTS[kind], info: help && (() => functionCard(help)) };
}

async function suggest({ state, pos, explicit }: CompletionContext): Promise<CompletionResult | null> {
  // Only typing or a request for suggestions leads here.
  const draft = { ...draftOf(state), mayConnect: true };
  const reply = await window.riffle.call('language.complete', { ...draft, position: pos, explicit });
  if (!reply.ok || !reply.value) return null;
  const { span, options } = reply.value;
  const typed = state.sliceDoc(span.start, span.end).toUpperCase();
  // After a whole word, Enter starts a new line.
  if (!explicit && options.some(({ label }) => label.toUpperCase() === typed)) return null;
  // A keyword is never matched loosely, since the letters may be an alias.
  const fitting = options.filter(
    ({ kind, label }) =>
      kind !== 'keyword' || label.toUpperCase().startsWith(state.sliceDoc(span.start, pos).toUpperCase()),
  );
  return { from: span.start, to: pos, options: fitting.map(completionOf) };
}

async function explain({ state }: EditorView, pos: number, side: number): Promise<Tooltip | null> {
  const draft = draftOf(state);
  // A pointer may only be passing, which is no reason to contact a cluster.
  const mayConnect = draft.mayConnect || draft.connectionId === SANDBOX.id;
  const reply = await window.riffle.call('language.explain', {
    ...draft,
    mayConnect,
    position: Math.max(0, side < 0 ? pos - 1 : pos),
  });
  if (!reply.ok || !reply.value) return null;
  const explanation = reply.value;
  return {
    pos: explanation.span.start,
    end: explanation.span.end,
    create: () => ({ dom: explanationCard(explanation) }),
  };
}

const CARD_WIDTH = 400;

/** A function's card narrows to fit beside the list, where CodeMirror would lay it over the other suggestions. */
function positionInfo(_view: EditorView, list: Rect, _option: Rect, _card: Rect, space: Rect): { style: string } {
  const [before, after] = [list.left - space.left, space.right - list.right];
  const [anchor, room] = after >= Math.min(before, CARD_WIDTH) ? ['left', after] : ['right', before];
  return { style: `top: 0; ${anchor}: 100%; max-width: ${Math.min(CARD_WIDTH, room - 12)}px` };
}

export const help = [
  autocompletion({ override: [suggest], positionInfo }),
  // The arrows scroll the list from the editor, but checkers of scrolling regions know that only of a combobox.
  EditorView.updateListener.of(({ view }) => {
    document.getElementById(view.contentDOM.getAttribute('aria-controls') ?? '')?.setAttribute('tabindex', '0');
  }),
  keymap.of([{ key: 'Tab', run: acceptCompletion }]),
  hoverTooltip(explain, { hideOnChange: true }),
];
