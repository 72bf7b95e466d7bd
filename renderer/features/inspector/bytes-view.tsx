import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { groupDigits } from '../../../shared/wording.ts';
import { IconButton } from '../../ui/button.tsx';
import { Marked } from '../values/value.tsx';
import { type ByteView, PAGE_BYTES, pageText } from './byte-pages.ts';

export function BytesView({ bytes, view, mark }: { bytes: Uint8Array; view: ByteView; mark?: RegExp }): ReactNode {
  const [wanted, setPage] = useState(0);
  const size = PAGE_BYTES[view];
  const last = Math.ceil(bytes.length / size) - 1;
  const page = Math.min(wanted, last);
  const text = pageText(bytes, view, page);
  return (
    <div className="bytes-view">
      {last > 0 && (
        <div className="actions figures">
          <IconButton
            icon={ChevronLeft}
            label="Previous page"
            disabled={page === 0}
            onClick={() => setPage(page - 1)}
          />
          <input
            className="fill"
            type="range"
            aria-label="Page"
            max={last}
            value={page}
            onChange={({ target }) => setPage(target.valueAsNumber)}
          />
          <IconButton
            icon={ChevronRight}
            label="Next page"
            disabled={page === last}
            onClick={() => setPage(page + 1)}
          />
          <span className="value-note">
            Bytes {groupDigits(page * size)}–{groupDigits(Math.min(bytes.length, (page + 1) * size) - 1)}
          </span>
        </div>
      )}
      <pre className="code-block" data-view={view}>
        {mark && view === 'Raw' ? <Marked text={text} mark={mark} /> : text}
      </pre>
    </div>
  );
}
