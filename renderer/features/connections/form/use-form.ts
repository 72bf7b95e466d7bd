import { useEffect, useState } from 'react';
import type { ImportedConfig } from '../../../../shared/calls/connections.ts';
import type { ConnectionColour } from '../../../../shared/connection-colours.ts';
import { rulesOf } from '../../../../shared/connection-kinds.ts';
import type { SavedConnection } from '../../../../shared/connections.ts';
import { type ErrorInfo, toErrorInfo } from '../../../../shared/errors.ts';
import type { SecretName, SecretSlot } from '../../../../shared/kafka-secrets.ts';
import type { Secrets } from '../../../../shared/kafka-settings.ts';
import { parseConnectionString } from '../../../../shared/kurrent-string.ts';
import { useReply } from '../../../lib/use-reply.ts';
import { type Draft, toConnection, toDraft, withConfig } from './draft.ts';

/** Where a secret stands in main. `moved` is saved, but for other addresses or security than the form now has. */
export type Standing = 'none' | 'saved' | 'imported' | 'moved' | 'lost';

/** What came of a KurrentDB connection string. */
type Pasted =
  | { readonly kind: 'read'; readonly notes: readonly string[] }
  | { readonly kind: 'refused'; readonly error: ErrorInfo };

export interface Form {
  readonly draft: Draft;
  readonly connection: SavedConnection;
  /** Those typed here. Empty text forgets the saved one. */
  readonly secrets: Secrets;
  readonly slots: readonly SecretSlot[];
  readonly config?: ImportedConfig;
  readonly pasted?: Pasted;
  /** Main has said which secrets it holds. */
  readonly ready: boolean;
  readonly whyMemoryOnly?: string;
  standing(slot: SecretSlot): Standing;
  change(change: Partial<Draft>): void;
  setColour(colour: ConnectionColour | undefined): void;
  setSecret(name: SecretName, value: string | undefined): void;
  applyConfig(config: ImportedConfig): void;
  /** One that cannot be read stays in the hosts' field, to be corrected. */
  applyString(text: string): void;
}

export function useForm(
  saved: SavedConnection | undefined,
  startAs: SavedConnection['kind'] | undefined,
  onEdit: () => void,
): Form {
  const [id] = useState(() => saved?.id ?? crypto.randomUUID());
  const [draft, setDraft] = useState(() =>
    saved ? toDraft(saved.name, saved) : { ...toDraft('', { kind: 'kafka', bootstrap: '' }), kind: startAs ?? 'kafka' },
  );
  // Apart from the draft, which a pasted config replaces.
  const [colour, setColour] = useState(saved?.colour);
  const [secrets, setSecrets] = useState<Secrets>({});
  const [config, setConfig] = useState<ImportedConfig>();
  const [pasted, setPasted] = useState<Pasted>();
  const reply = useReply('connection.secrets', { connectionId: id });
  const status = reply?.ok ? reply.value : undefined;
  const connection = { ...toConnection(id, draft), colour };
  useEffect(() => () => void window.riffle.call('connection.closeForm', {}), []);

  return {
    draft,
    connection,
    secrets,
    slots: rulesOf(connection).secretSlots(connection),
    config,
    pasted,
    ready: reply !== undefined,
    whyMemoryOnly: status?.whyMemoryOnly,
    standing({ name, audience }) {
      if (secrets[name] === '') return 'none';
      if (config?.secrets.includes(name)) return 'imported';
      if (status?.lost.includes(name)) return 'lost';
      if (!saved || !status?.saved.includes(name)) return 'none';
      const earlier = rulesOf(saved).secretSlots(saved);
      return earlier.some((slot) => slot.name === name && slot.audience === audience) ? 'saved' : 'moved';
    },
    change(change) {
      setDraft((earlier) => ({ ...earlier, ...change }));
      if (change.hosts !== undefined) setPasted(undefined);
      onEdit();
    },
    setColour(chosen) {
      setColour(chosen);
      onEdit();
    },
    setSecret(name, value) {
      setSecrets(({ [name]: _, ...others }) => (value === undefined ? others : { ...others, [name]: value }));
      onEdit();
    },
    applyConfig(imported) {
      setDraft((earlier) => withConfig(earlier, imported.settings));
      // What was typed was meant for the settings that the config replaces.
      setSecrets(({ proxy, registry }) => ({
        ...(proxy && { proxy }),
        ...(registry && !imported.settings.registry && { registry }),
      }));
      setConfig(imported);
      onEdit();
    },
    applyString(text) {
      try {
        const { settings, secrets: given, notes } = parseConnectionString(text);
        setDraft(({ name }) => toDraft(name, settings));
        setSecrets(given);
        setPasted({ kind: 'read', notes });
      } catch (error) {
        setDraft((earlier) => ({ ...earlier, kind: 'kurrent', hosts: text.trim() }));
        setPasted({ kind: 'refused', error: toErrorInfo(error) });
      }
      onEdit();
    },
  };
}
