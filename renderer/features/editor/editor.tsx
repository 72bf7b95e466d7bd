import './editor.css';
import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching } from '@codemirror/language';
import { lintKeymap } from '@codemirror/lint';
import { highlightSelectionMatches, searchKeymap } from '@codemirror/search';
import { Compartment, EditorState } from '@codemirror/state';
import { drawSelection, EditorView, keymap, lineNumbers, placeholder, tooltips } from '@codemirror/view';
import { type ReactNode, type Ref, useEffect, useEffectEvent, useImperativeHandle, useRef, useState } from 'react';
import type { ErrorInfo } from '../../../shared/errors.ts';
import type { QueryRequest } from '../../../shared/run.ts';
import { useInFront } from '../tabs/in-front.ts';
import { diagnostics, showRunError } from './diagnostics.ts';
import { help } from './help.ts';
import { highlighting } from './highlighting.ts';
import { connection, edited } from './language-client.ts';
import { spanToRun, statementMarker } from './statements.ts';

export interface EditorHandle {
  /** The whole text, and the part of it that Run means. */
  target(): Pick<QueryRequest, 'text' | 'span'>;
}

interface EditorProps {
  readonly ref?: Ref<EditorHandle>;
  readonly initialText: string;
  /** Whose topics and declarations the text may name. */
  readonly connectionId?: string;
  /** Is told the text that Run means, whenever that may have changed. */
  readonly onTarget?: (statement: string) => void;
  readonly runError?: ErrorInfo;
  readonly onChange: (text: string) => void;
}

const connectionSlot = new Compartment();

const EXTENSIONS = [
  connectionSlot.of([]),
  edited,
  help,
  tooltips({ parent: document.body }),
  lineNumbers(),
  EditorView.lineWrapping,
  history(),
  drawSelection(),
  bracketMatching(),
  closeBrackets(),
  highlightSelectionMatches(),
  highlighting,
  diagnostics,
  statementMarker,
  placeholder('SELECT * FROM a_topic EMIT CHANGES;'),
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
  EditorState.languageData.of(() => [
    { commentTokens: { line: '--' }, closeBrackets: { brackets: ['(', '[', "'", '`'] } },
  ]),
  EditorView.contentAttributes.of({ 'aria-label': 'Query' }),
];

export function Editor({ ref, initialText, connectionId, onTarget, runError, onChange }: EditorProps): ReactNode {
  const inFront = useInFront();
  const host = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView>();
  const [doc] = useState(initialText);
  const changed = useEffectEvent(onChange);
  const moved = useEffectEvent((state: EditorState) => {
    const span = onTarget && spanToRun(state);
    onTarget?.(span ? state.sliceDoc(span.start, span.end) : '');
  });

  useEffect(() => {
    const reportChanges = EditorView.updateListener.of(({ docChanged, selectionSet, state }) => {
      if (docChanged) changed(state.doc.toString());
      if (docChanged || selectionSet) moved(state);
    });
    const created = new EditorView({ doc, parent: host.current ?? undefined, extensions: [EXTENSIONS, reportChanges] });
    // At the end, Run means the last statement: the query, where declarations lead up to it.
    created.dispatch({ selection: { anchor: created.state.doc.length } });
    setView(created);
    return () => created.destroy();
  }, [doc]);

  useEffect(() => {
    // Arrow keys in the tab list bring tabs to the front too, and must keep their focus.
    if (inFront && document.activeElement?.role !== 'tab') view?.focus();
  }, [view, inFront]);

  useEffect(() => {
    view?.dispatch({ effects: connectionSlot.reconfigure(connection.of(connectionId)) });
  }, [view, connectionId]);

  useEffect(() => {
    if (view) showRunError(view, runError);
  }, [view, runError]);

  useImperativeHandle(ref, () => ({
    target: () => (view ? { text: view.state.doc.toString(), span: spanToRun(view.state) } : { text: doc }),
  }));

  return <div ref={host} className="editor" />;
}
