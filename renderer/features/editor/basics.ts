import './editor.css';
import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching } from '@codemirror/language';
import { lintKeymap } from '@codemirror/lint';
import { highlightSelectionMatches, searchKeymap } from '@codemirror/search';
import { drawSelection, EditorView, keymap, lineNumbers, tooltips } from '@codemirror/view';
import { useEffect } from 'react';
import { useInFront } from '../tabs/in-front.ts';

/** What every editor has, whatever its language. */
export const BASICS = [
  tooltips({ parent: document.body }),
  lineNumbers(),
  EditorView.lineWrapping,
  // Editable text takes the focus anyway, but checkers of scrolling regions know only this attribute.
  EditorView.contentAttributes.of({ tabindex: '0' }),
  history(),
  drawSelection(),
  bracketMatching(),
  closeBrackets(),
  highlightSelectionMatches(),
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
];

export function useFocusInFront(view: EditorView | undefined): void {
  const inFront = useInFront();
  useEffect(() => {
    // Arrow keys in the tab list bring tabs to the front too, and must keep their focus.
    if (inFront && document.activeElement?.role !== 'tab') view?.focus();
  }, [view, inFront]);
}
