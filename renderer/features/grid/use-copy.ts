import { useEffect, useRef, useState } from 'react';
import type { Selection, TextRequest } from '../../../shared/calls/export.ts';
import type { ErrorInfo } from '../../../shared/errors.ts';
import { counted } from '../../../shared/wording.ts';

const NOTE_MS = 2000;

export type CopyFormat = Omit<TextRequest, 'selection'>;

export type CopyState =
  | { readonly kind: 'copying' }
  | { readonly kind: 'copied'; readonly note: string }
  | { readonly kind: 'failed'; readonly error: ErrorInfo };

interface Copier {
  readonly state: CopyState | undefined;
  copy(selection: Selection, format: CopyFormat): Promise<void>;
  dismiss(): void;
}

/** The run writes the text, as it has every row and each value whole. */
export function useCopy(runId: string): Copier {
  const [state, setState] = useState<CopyState>();
  const latest = useRef(0);
  useEffect(() => {
    if (state?.kind !== 'copied') return;
    const timer = setTimeout(() => setState(undefined), NOTE_MS);
    return () => clearTimeout(timer);
  }, [state]);
  return {
    state,
    async copy(selection, format) {
      const turn = ++latest.current;
      setState({ kind: 'copying' });
      const reply = await window.riffle.call('result.text', { runId, selection, ...format });
      if (turn !== latest.current) return;
      if (!reply.ok) return setState({ kind: 'failed', error: reply.error });
      try {
        await navigator.clipboard.writeText(reply.value.text);
        setState({ kind: 'copied', note: `Copied ${counted(reply.value.rows, 'row')}` });
      } catch {
        const message = 'Nothing was copied, as the clipboard did not take the text.';
        setState({
          kind: 'failed',
          error: { code: 'INTERNAL', message, hint: 'Copy again, and keep this window in front until it is done.' },
        });
      }
    },
    /** Also drops a copy that is under way, so that it cannot replace a later one on the clipboard. */
    dismiss() {
      latest.current++;
      setState(undefined);
    },
  };
}
