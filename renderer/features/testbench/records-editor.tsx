import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, isolateHistory } from '@codemirror/commands';
import { bracketMatching } from '@codemirror/language';
import { type Diagnostic, linter, lintKeymap } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import {
  Decoration,
  drawSelection,
  EditorView,
  keymap,
  lineNumbers,
  MatchDecorator,
  placeholder,
  ViewPlugin,
} from '@codemirror/view';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { toDiagnostics } from '../editor/diagnostics.ts';

interface RecordsEditorProps {
  readonly label: string;
  readonly example: string;
  /** A change from outside can be undone like any other. */
  readonly text: string;
  readonly onChange: (text: string) => void;
}

const tokens = new MatchDecorator({
  regexp: /("(?:[^"\\]|\\.)*")(\s*:)?|-?\d[\d.eE+-]*|\b(true|false|null)\b/g,
  decoration: ([, string, colon, word]) =>
    Decoration.mark({ class: colon ? 'muted' : string ? 'syntax-string' : word ? 'syntax-keyword' : 'syntax-number' }),
});

const highlighting = ViewPlugin.define(
  (view) => ({
    marks: tokens.createDeco(view),
    update(update): void {
      this.marks = tokens.updateDeco(update, this.marks);
    },
  }),
  { decorations: ({ marks }) => marks },
);

async function findDiagnostics({ state }: EditorView): Promise<Diagnostic[]> {
  const reply = await window.riffle.call('test.checkRecords', { text: state.doc.toString() });
  return reply.ok ? toDiagnostics(reply.value) : [];
}

const EXTENSIONS = [
  lineNumbers(),
  EditorView.lineWrapping,
  history(),
  drawSelection(),
  bracketMatching(),
  closeBrackets(),
  highlighting,
  linter(findDiagnostics, { delay: 500 }),
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
];

export function RecordsEditor({ label, example, text, onChange }: RecordsEditorProps): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView>();
  const [doc] = useState(text);
  const changed = useEffectEvent(onChange);

  useEffect(() => {
    const reportChanges = EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) changed(state.doc.toString());
    });
    const named = [placeholder(example), EditorView.contentAttributes.of({ 'aria-label': label })];
    const created = new EditorView({
      doc,
      parent: host.current ?? undefined,
      extensions: [EXTENSIONS, named, reportChanges],
    });
    setView(created);
    return () => created.destroy();
  }, [doc, label, example]);

  useEffect(() => {
    if (!view || view.state.doc.toString() === text) return;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: text },
      annotations: isolateHistory.of('full'),
    });
  }, [view, text]);

  return <div ref={host} className="editor records-editor" />;
}
