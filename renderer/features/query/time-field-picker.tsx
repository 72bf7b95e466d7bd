import { Clock } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { FILES, type FieldInfo } from '../../../shared/connections.ts';
import { typeName } from '../../../shared/types.ts';
import type { QueryTab } from '../../../shared/workspace.ts';
import { useReply } from '../../lib/use-reply.ts';
import { PickerButton } from '../../ui/button.tsx';
import { Menu, MenuChoice } from '../../ui/menu.tsx';
import type { EditorHandle } from '../editor/editor.tsx';
import { type Run, useRun } from '../runs/store.ts';
import { updateTab } from '../tabs/actions.ts';

interface TimeFieldProps {
  readonly tab: QueryTab;
  readonly target: EditorHandle['target'];
}

/** The field by which the text's own TIMESTAMP overruled the picker, for as long as the text is the one that ran. */
function declaredField({ query, status: { shape } }: Run, text: string): string | undefined {
  const used = shape?.kind === 'table' ? shape.window?.timeField : undefined;
  return query.text === text && used !== query.timeField ? used : undefined;
}

export function TimeFieldPicker({ tab, target }: TimeFieldProps): ReactNode {
  const declared = useRun(tab.id, (run) => declaredField(run, tab.text));
  const noField = tab.connectionId === FILES.id ? 'No time field' : 'Record timestamp';
  const value = declared ?? tab.timeField ?? noField;
  return (
    <Menu trigger={<PickerButton icon={Clock} label="Time field" value={value} />}>
      {declared && <p className="menu-note">The stream is declared with a TIMESTAMP, which overrules this choice.</p>}
      <MenuChoice
        label={noField}
        chosen={tab.timeField === undefined}
        onSelect={() => updateTab(tab.id, { timeField: undefined })}
      />
      <SampledFields tab={tab} target={target} />
    </Menu>
  );
}

function SampledFields({ tab, target }: TimeFieldProps): ReactNode {
  const [query] = useState(target);
  const reply = useReply('query.fields', { ...query, connectionId: tab.connectionId });
  if (!reply) return <p className="menu-note">Sampling the topic…</p>;
  if (!reply.ok) {
    return (
      <p className="menu-note" role="alert">
        The fields cannot be listed. {reply.error.message} {reply.error.hint}
      </p>
    );
  }
  if (reply.value.length === 0) return <p className="menu-note">The sampled records have no fields.</p>;
  const section = (heading: string, fields: readonly FieldInfo[]): ReactNode =>
    fields.length > 0 && (
      <>
        <p className="caption">{heading}</p>
        {fields.map(({ path, type }) => (
          <MenuChoice
            key={path}
            label={path}
            detail={typeName(type)}
            chosen={path === tab.timeField}
            onSelect={() => updateTab(tab.id, { timeField: path })}
          />
        ))}
      </>
    );
  return (
    <>
      {section(
        'Fields that hold a time',
        reply.value.filter((field) => field.holdsTime),
      )}
      {section(
        'Other fields',
        reply.value.filter((field) => !field.holdsTime),
      )}
    </>
  );
}
