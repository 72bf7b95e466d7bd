import { closeCompletion } from '@codemirror/autocomplete';
import { Compartment, type EditorState } from '@codemirror/state';
import { EditorView, placeholder } from '@codemirror/view';
import { type ReactNode, type Ref, useEffect, useEffectEvent, useImperativeHandle, useRef, useState } from 'react';
import type { ErrorInfo } from '../../../shared/errors.ts';
import type { QueryRequest } from '../../../shared/run.ts';
import { BASICS, useFocusInFront } from './basics.ts';
import { diagnostics, showRunError } from './diagnostics.ts';
import { help } from './help.ts';
import { edited, setting } from './language-client.ts';
import { PROGRAM_SYNTAX } from './sql-syntax.ts';
import { spanToRun, statementMarker } from './statements.ts';
import { syntaxOf } from './syntax.ts';

export interface EditorHandle {
  /** The whole text, and the part of it that Run means. */
  target(): Pick<QueryRequest, 'text' | 'span' | 'language' | 'variables'>;
  closeSuggestions(): void;
}

interface EditorProps extends Pick<QueryRequest, 'language' | 'variables'> {
  readonly ref?: Ref<EditorHandle>;
  readonly initialText: string;
  /** Whose topics and declarations the text may name. */
  readonly connectionId?: string;
  /** Is told the text that Run means, whenever that may have changed. */
  readonly onTarget?: (statement: string) => void;
  /** For SQL that only its server knows: the example to show. It gets no completion, which would be DuckDB's. */
  readonly foreignExample?: string;
  readonly runError?: ErrorInfo;
  readonly onChange: (text: string) => void;
}

const settingSlot = new Compartment();
const syntaxSlot = new Compartment();

const EXTENSIONS = [
  settingSlot.of([]),
  syntaxSlot.of([]),
  edited,
  BASICS,
  diagnostics,
  statementMarker,
  EditorView.contentAttributes.of({ 'aria-label': 'Query' }),
];

export function Editor(props: EditorProps): ReactNode {
  const {
    ref,
    initialText,
    connectionId,
    language = 'ksql',
    variables,
    onTarget,
    foreignExample,
    runError,
    onChange,
  } = props;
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

  useFocusInFront(view);

  useEffect(() => {
    if (!view) return;
    view.dispatch({ effects: settingSlot.reconfigure(setting.of({ connectionId, language, variables })) });
    moved(view.state);
  }, [view, connectionId, language, variables]);

  useEffect(() => {
    let isCurrent = true;
    const loading = foreignExample
      ? Promise.resolve([PROGRAM_SYNTAX, placeholder(foreignExample)])
      : syntaxOf(language).then((syntax) => [syntax, help]);
    void loading.then((syntax) => isCurrent && view?.dispatch({ effects: syntaxSlot.reconfigure(syntax) }));
    return () => {
      isCurrent = false;
    };
  }, [view, language, foreignExample]);

  useEffect(() => {
    if (view) showRunError(view, runError);
  }, [view, runError]);

  useImperativeHandle(ref, () => ({
    target: () => ({
      text: view?.state.doc.toString() ?? doc,
      span: view && spanToRun(view.state),
      language,
      variables,
    }),
    closeSuggestions: () => void (view && closeCompletion(view)),
  }));

  return <div ref={host} className="editor" />;
}
