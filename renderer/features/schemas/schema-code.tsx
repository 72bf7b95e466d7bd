import { useVirtualizer } from '@tanstack/react-virtual';
import { UnfoldVertical } from 'lucide-react';
import { type ReactNode, useMemo, useRef, useState } from 'react';
import type { SchemaVersion } from '../../../shared/decoding.ts';
import { counted } from '../../../shared/wording.ts';
import { compareLines, fold, isChanged, type Line } from './difference.ts';
import { highlight, type Piece } from './highlight.ts';
import { schemaLines } from './schema-text.ts';

const LINE_HEIGHT = 20;
/** Most schemas are then wholly in the page, where any part of them can be selected. */
const LINES_BEYOND_VIEW = 300;

/** A line, or the stretch that is folded away there. */
type Row = Line | { readonly stretch: number; readonly count: number };

function layOut(schema: SchemaVersion): { lines: string[]; pieces: Piece[][] } {
  const lines = schemaLines(schema);
  return { lines, pieces: highlight(schema.type, lines) };
}

/** The schema's text or, given a `base`, how it differs from that. */
export function SchemaCode({ schema, base }: { schema: SchemaVersion; base?: SchemaVersion }): ReactNode {
  const after = useMemo(() => layOut(schema), [schema]);
  const before = useMemo(() => base && layOut(base), [base]);
  const lines = useMemo(() => compareLines(before?.lines ?? after.lines, after.lines), [before, after]);
  const [unfolded, setUnfolded] = useState<readonly number[]>([]);
  const rows = useMemo<readonly Row[]>(
    () =>
      before
        ? fold(lines).flatMap<Row>(({ folded, lines: inside }, stretch) =>
            folded && !unfolded.includes(stretch) ? { stretch, count: inside.length } : inside,
          )
        : lines,
    [before, lines, unfolded],
  );
  const scroller = useRef<HTMLElement>(null);
  const view = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => LINE_HEIGHT,
    overscan: LINES_BEYOND_VIEW,
  });
  const inView = view.getVirtualItems();

  function draw(row: Row | undefined, key: number): ReactNode {
    if (!row) return null;
    if ('stretch' in row) {
      return (
        <button key={key} type="button" className="schema-fold" onClick={() => setUnfolded([...unfolded, row.stretch])}>
          <UnfoldVertical />
          {counted(row.count, 'unchanged line')}
        </button>
      );
    }
    const pieces = row.after === undefined ? before?.pieces[row.before ?? 0] : after.pieces[row.after];
    return <CodeLine key={key} line={row} pieces={pieces ?? []} compared={before !== undefined} />;
  }

  return (
    <>
      {base && <Summary lines={lines} from={base.version} to={schema.version} />}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard scrolls it */}
      <section ref={scroller} className="fill schema-code" aria-label={base ? 'Difference' : 'Schema'} tabIndex={0}>
        <div style={{ height: view.getTotalSize(), paddingTop: inView[0]?.start, lineHeight: `${LINE_HEIGHT}px` }}>
          {inView.map(({ index }) => draw(rows[index], index))}
        </div>
      </section>
    </>
  );
}

function Summary({ lines, from, to }: { lines: readonly Line[]; from: number; to: number }): ReactNode {
  const added = lines.filter(({ before }) => before === undefined).length;
  const removed = lines.filter(({ after }) => after === undefined).length;
  const changes = lines.some(isChanged)
    ? `${counted(added, 'line')} added, ${removed} removed`
    : 'the text is the same';
  return (
    <p className="schema-note muted" role="status">
      From version {from} to {to}: {changes}.
    </p>
  );
}

function CodeLine({ line, pieces, compared }: { line: Line; pieces: readonly Piece[]; compared: boolean }): ReactNode {
  const Text = line.before === undefined ? 'ins' : line.after === undefined ? 'del' : 'span';
  const number = (index: number | undefined): ReactNode => (
    <span className="schema-number" data-number={index === undefined ? '' : index + 1} />
  );
  let column = 0;
  return (
    <div className="schema-line">
      {compared && number(line.before)}
      {number(line.after)}
      <Text className="schema-text">
        {pieces.map(({ text, kind }) => {
          column += text.length;
          return (
            <span key={column} className={kind && `syntax-${kind}`}>
              {text}
            </span>
          );
        })}
      </Text>
    </div>
  );
}
