import type { ReactNode } from 'react';
import { shortcutLabel } from '../../lib/commands.ts';
import { Modal } from '../../ui/modal.tsx';
import { Keycaps } from './keycaps.tsx';
import { SHORTCUT_GROUPS } from './shortcut-list.ts';

export function ShortcutSheet({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <Modal
      wide
      title="Keyboard shortcuts"
      description={`Every command, with keys or without, is also in the menus and the palette (${shortcutLabel('palette')}).`}
      onClose={onClose}
    >
      <div className="shortcut-sheet">
        {SHORTCUT_GROUPS.map(({ name, shortcuts }) => (
          <section key={name}>
            <h3 className="caption">{name}</h3>
            <dl>
              {shortcuts.map(({ label, keys }) => (
                <div key={label}>
                  <dt>{label}</dt>
                  <dd>
                    <Keycaps keys={keys} />
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Modal>
  );
}
