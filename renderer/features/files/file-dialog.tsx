import { type ReactNode, type SubmitEvent, useState } from 'react';
import type { ErrorInfo } from '../../../shared/errors.ts';
import { isUrl } from '../../../shared/file-choices.ts';
import type { FileSource } from '../../../shared/files.ts';
import { counted } from '../../../shared/wording.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Modal } from '../../ui/modal.tsx';
import { FileSettings } from './file-settings.tsx';
import { baseName } from './names.ts';
import { PreviewPane } from './preview-pane.tsx';
import { openFileQuery } from './queries.ts';
import { choosePaths, closeDrafts, type Draft, fileOf, saveFile, suggestName } from './store.ts';
import { usePreview } from './use-preview.ts';

interface PlaceProps {
  readonly path: string;
  readonly onChange: (path: string) => void;
}

/** Nothing is fetched until the URL is whole. */
function UrlForm({ path, onChange, onSubmit }: PlaceProps & { onSubmit: () => void }): ReactNode {
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    onSubmit();
  };
  return (
    <form className="actions" onSubmit={submit}>
      <input
        className="input"
        type="url"
        required
        aria-label="URL"
        placeholder="https://example.com/orders.csv"
        spellCheck={false}
        value={path}
        onChange={({ target }) => onChange(target.value)}
      />
      <Button type="submit">Preview</Button>
    </form>
  );
}

function ChosenPath({ path, onChange }: PlaceProps): ReactNode {
  const locate = async (): Promise<void> => {
    const [chosen] = await choosePaths(false);
    if (chosen) onChange(chosen);
  };
  return (
    <div className="actions file-path">
      <p className="fill truncate prose muted" title={path}>
        {path}
      </p>
      <Button variant="quiet" onClick={locate}>
        Locate…
      </Button>
    </div>
  );
}

/** Adds or edits one file. Those that are `waiting` come next. */
export function FileDialog({ draft, waiting }: { draft: Draft; waiting: readonly Draft[] }): ReactNode {
  const [file, setFile] = useState(() => fileOf(draft));
  const isRemote = draft.path === '' || isUrl(draft.path);
  const [typedUrl, setTypedUrl] = useState(isRemote ? draft.path : undefined);
  const [error, setError] = useState<ErrorInfo>();
  const [saving, setSaving] = useState(false);
  const previewing = usePreview(file);
  const { state, preview } = previewing;

  const change = (changed: Partial<FileSource>): void => {
    setFile((earlier) => ({ ...earlier, ...changed }));
    setError(undefined);
  };
  const move = (path: string): void => {
    const isNamed = draft.saved !== undefined || (file.name !== '' && file.name !== suggestName(file.path));
    change(isNamed ? { path } : { path, name: suggestName(path) });
    previewing.retry();
  };

  const name = file.name.trim();
  const canSave = !saving && name !== '' && file.path !== '' && (typedUrl ?? file.path) === file.path;
  const isOpen = preview?.ambiguities.some(({ setting }) => file[setting] === undefined) ?? false;
  const canQuery = canSave && !isOpen && state.kind !== 'failed';

  async function save(): Promise<boolean> {
    setSaving(true);
    const failure = await saveFile({ ...file, name }, draft);
    setSaving(false);
    setError(failure);
    if (!failure) closeDrafts(1);
    return !failure;
  }
  /** One that cannot be saved is left in the dialog, with those after it. */
  async function saveAll(): Promise<void> {
    if (!(await save())) return;
    for (const next of waiting) {
      if (await saveFile(fileOf(next), next)) return;
      closeDrafts(1);
    }
  }
  async function query(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (await save()) openFileQuery(name);
  }

  const title = draft.saved ? `Edit "${draft.saved.name}"` : isRemote ? 'Add a URL' : `Add ${baseName(file.path)}`;
  const more = waiting.length > 0 ? ` ${counted(waiting.length, 'more file')} to come.` : '';
  return (
    <Modal
      wide
      title={title}
      description={`Check how it is read, and correct what is wrong.${more}`}
      onClose={() => closeDrafts()}
    >
      {typedUrl !== undefined && <UrlForm path={typedUrl} onChange={setTypedUrl} onSubmit={() => move(typedUrl)} />}
      <form className="file-form" onSubmit={query}>
        <FileSettings file={file} preview={preview} onChange={change} />
        <PreviewPane file={file} previewing={previewing} onChange={change} />
        {error && <Banner tone="error" {...error} />}
        <div className="actions">
          {isRemote ? <span className="fill" /> : <ChosenPath path={file.path} onChange={move} />}
          <Button onClick={() => closeDrafts(1)}>{waiting.length > 0 ? 'Skip' : 'Cancel'}</Button>
          {waiting.length > 0 && (
            <Button disabled={!canSave} onClick={saveAll}>
              Add all {waiting.length + 1}
            </Button>
          )}
          <Button disabled={!canSave} onClick={save}>
            {draft.saved ? 'Save' : 'Add'}
          </Button>
          <Button
            type="submit"
            variant="primary"
            disabled={!canQuery}
            title={isOpen ? 'Answer the question first' : undefined}
          >
            Query
          </Button>
        </div>
      </form>
    </Modal>
  );
}
