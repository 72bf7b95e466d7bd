import {
  FilePlus2,
  FileSpreadsheet,
  FolderSearch,
  Globe,
  Pencil,
  SquareTerminal,
  Trash2,
  TriangleAlert,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { ListedFile } from '../../../shared/calls/files.ts';
import { isUrl } from '../../../shared/file-choices.ts';
import { LANGUAGES } from '../../../shared/language.ts';
import { Button } from '../../ui/button.tsx';
import { ConfirmDialog } from '../../ui/confirm-dialog.tsx';
import { CopyName, MenuAction } from '../../ui/menu.tsx';
import { openDialog } from '../connections/dialog-store.ts';
import { TreeItem } from '../connections/tree-item.tsx';
import { LANGUAGE_LABELS } from '../fluent/language-switch.tsx';
import { openFileQuery } from './queries.ts';
import { addFiles, addUrl, editFile, locateFile, removeFile } from './store.ts';

export function AddFileActions(): ReactNode {
  return (
    <>
      <MenuAction icon={FilePlus2} label="Add files…" onSelect={addFiles} />
      <MenuAction icon={Globe} label="Add a URL…" onSelect={addUrl} />
    </>
  );
}

export function NoFiles(): ReactNode {
  return (
    <div className="no-files">
      <p className="muted">Drop CSV, JSON or Parquet files on this window.</p>
      <div className="actions">
        <Button onClick={addFiles}>Choose…</Button>
        <Button onClick={addUrl}>URL…</Button>
      </div>
    </div>
  );
}

export function FileNode({ file, missing }: ListedFile): ReactNode {
  const { name, path } = file;
  const locate = (): void => void locateFile(file);
  const problem = `${path} has been moved or deleted. Double-click to locate it.`;
  const menu = (
    <>
      {missing ? (
        <MenuAction icon={FolderSearch} label="Locate…" onSelect={locate} />
      ) : (
        LANGUAGES.map((language) => (
          <MenuAction
            key={language}
            icon={SquareTerminal}
            label={`Query in ${LANGUAGE_LABELS[language]}`}
            onSelect={() => openFileQuery(name, language)}
          />
        ))
      )}
      <MenuAction icon={Pencil} label="Edit…" onSelect={() => editFile(file)} />
      <CopyName name={name} />
      <MenuAction icon={Trash2} label="Remove…" onSelect={() => openDialog({ kind: 'removeFile', name })} />
    </>
  );
  return (
    <TreeItem
      icon={isUrl(path) ? Globe : FileSpreadsheet}
      label={name}
      title={missing ? problem : `${path}\nDouble-click to query.`}
      onActivate={missing ? locate : () => openFileQuery(name)}
      menu={menu}
    >
      {missing && (
        <span className="topic-problem file-missing" title={problem}>
          <TriangleAlert /> missing
        </span>
      )}
    </TreeItem>
  );
}

export function RemoveFileDialog({ name, onClose }: { name: string; onClose: () => void }): ReactNode {
  return (
    <ConfirmDialog
      title={`Remove "${name}"?`}
      description="Riffle forgets the file and its settings. The file itself stays where it is."
      action="Remove"
      onConfirm={() => removeFile(name)}
      onClose={onClose}
    />
  );
}
