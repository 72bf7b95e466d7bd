import { FolderOpen } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import type { ImportedConfig } from '../../../../shared/calls/connections.ts';
import { Banner } from '../../../ui/banner.tsx';
import { Button } from '../../../ui/button.tsx';

const EXAMPLE = 'bootstrap.servers=broker:9093\nsecurity.protocol=SASL_SSL\nsasl.mechanism=SCRAM-SHA-512\n…';

/** `onImport` without text asks for a file. */
export function ConfigImport({ onImport }: { onImport: (text?: string) => void }): ReactNode {
  const area = useRef<HTMLTextAreaElement>(null);
  return (
    <div className="config-import">
      <textarea
        ref={area}
        className="input"
        aria-label="Client config"
        placeholder={EXAMPLE}
        spellCheck={false}
        wrap="off"
        // biome-ignore lint/a11y/noAutofocus: it opens to be pasted into
        autoFocus
      />
      <div className="actions">
        <p className="fill muted">A client.properties, a kcat config or a kcat command.</p>
        <Button icon={FolderOpen} onClick={() => onImport()}>
          Open a file…
        </Button>
        <Button onClick={() => onImport(area.current?.value ?? '')}>Fill the form</Button>
      </div>
    </div>
  );
}

export function ConfigNotes({ config: { unused, problems } }: { config: ImportedConfig }): ReactNode {
  return (
    <>
      <Banner
        tone="info"
        message="Filled from the config."
        hint={unused.length > 0 ? `Not used: ${unused.join(', ')}.` : undefined}
      />
      {problems.map(({ message, blocking }) => (
        <Banner key={message} tone={blocking ? 'error' : 'warning'} message={message} />
      ))}
    </>
  );
}
