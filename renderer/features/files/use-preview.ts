import { useEffect, useState } from 'react';
import type { ErrorInfo } from '../../../shared/errors.ts';
import type { FilePreview, FileSource } from '../../../shared/files.ts';
import { baseName } from './names.ts';

/** A setting may be in the middle of being typed. */
const TYPING_MS = 150;

type Outcome = { readonly kind: 'ready' | 'stopped' } | { readonly kind: 'failed'; readonly error: ErrorInfo };

export interface Previewing {
  readonly state: Outcome | { readonly kind: 'idle' | 'loading' };
  /** The last that succeeded, so that a choice which spoils the file can be taken back. */
  readonly preview?: FilePreview;
  stop(): void;
  retry(): void;
}

/** Previews the file whenever its settings change, each time in a process that the next change ends. */
export function usePreview(file: FileSource): Previewing {
  const [attempt, setAttempt] = useState(0);
  const [settled, setSettled] = useState<{ key: string; outcome: Outcome }>();
  const [preview, setPreview] = useState<FilePreview>();
  // The name has no bearing on what is read.
  const key = file.path && JSON.stringify({ file: { ...file, name: baseName(file.path) || 'file' }, attempt });
  const outcome = settled?.key === key ? settled.outcome : undefined;
  const isLoading = key !== '' && !outcome;

  useEffect(() => {
    if (!isLoading) return;
    const runId = crypto.randomUUID();
    let isCurrent = true;
    const timer = setTimeout(async () => {
      const reply = await window.riffle.call('files.preview', { runId, file: JSON.parse(key).file });
      if (!isCurrent) return;
      if (reply.ok) setPreview(reply.value);
      setSettled({ key, outcome: reply.ok ? { kind: 'ready' } : { kind: 'failed', error: reply.error } });
    }, TYPING_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
      void window.riffle.call('run.close', { runId });
    };
  }, [key, isLoading]);

  return {
    state: outcome ?? { kind: isLoading ? 'loading' : 'idle' },
    preview,
    stop: () => setSettled({ key, outcome: { kind: 'stopped' } }),
    retry: () => setAttempt(attempt + 1),
  };
}
