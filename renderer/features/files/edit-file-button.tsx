import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ErrorInfo } from '../../../shared/errors.ts';
import { Button } from '../../ui/button.tsx';
import { useWorkspace } from '../workspace/store.ts';
import { baseName } from './names.ts';
import { editFile } from './store.ts';

/** The way on from an error that names a file: its dialog, where it is located and its questions are settled. */
export function EditFileButton({ error: { message } }: { error: ErrorInfo }): ReactNode {
  // a.csv is also a part of data.csv.
  const files = useWorkspace((state) => state.files)?.toSorted(
    (one, other) => baseName(other.path).length - baseName(one.path).length,
  );
  const file =
    files?.find(({ path }) => message.includes(path)) ??
    files?.find(({ path }) => baseName(path).includes('.') && message.includes(baseName(path)));
  if (!file) return null;
  return (
    <Button icon={Pencil} onClick={() => editFile(file)}>
      Edit "{file.name}"…
    </Button>
  );
}
