import { setDiagnostics } from '@codemirror/lint';
import { Transaction } from '@codemirror/state';
import { EditorView, placeholder } from '@codemirror/view';
import { type ReactNode, type Ref, useEffect, useEffectEvent, useImperativeHandle, useRef, useState } from 'react';
import type { Span } from '../../../shared/errors.ts';
import { BASICS, useFocusInFront } from './basics.ts';
import { type Problem, toDiagnostics } from './diagnostics.ts';
import { PROGRAM_SYNTAX } from './sql-syntax.ts';

export interface SqlEditorHandle {
  select(span: Span): void;
}

interface SqlEditorProps {
  readonly ref?: Ref<SqlEditorHandle>;
  readonly label: string;
  readonly example: string;
  /** Another text than the editor's own replaces it, in a step that Undo takes back. */
  readonly text: string;
  /** Their spans are in `text`. Without them, the earlier underlines stay, and move with each edit. */
  readonly problems?: readonly Problem[];
  readonly onChange: (text: string) => void;
}

/** For SQL that only its server can check. */
export function SqlEditor({ ref, label, example, text, problems, onChange }: SqlEditorProps): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView>();
  const [doc] = useState(text);
  const changed = useEffectEvent(onChange);

  useEffect(() => {
    const extensions = [
      BASICS,
      PROGRAM_SYNTAX,
      placeholder(example),
      EditorView.contentAttributes.of({ 'aria-label': label }),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && changed(state.doc.toString())),
    ];
    const created = new EditorView({ doc, parent: host.current ?? undefined, extensions });
    setView(created);
    return () => created.destroy();
  }, [doc, label, example]);
  useFocusInFront(view);

  useEffect(() => {
    if (!view || view.state.toText(text).eq(view.state.doc)) return;
    view.dispatch(setDiagnostics(view.state, []));
    const to = view.state.doc.length;
    // Undo must not empty an editor that has only been filled.
    view.dispatch({ changes: { from: 0, to, insert: text }, annotations: Transaction.addToHistory.of(to > 0) });
  }, [view, text]);

  useEffect(() => {
    if (problems) view?.dispatch(setDiagnostics(view.state, toDiagnostics(problems)));
  }, [view, problems]);

  useImperativeHandle(ref, () => ({
    select({ start, end }) {
      view?.dispatch({ selection: { anchor: start, head: end }, scrollIntoView: true });
      view?.focus();
    },
  }));

  return <div ref={host} className="editor" />;
}
