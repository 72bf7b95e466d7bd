import { Braces, History, SlidersHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { OFFSET_RESET, propertyName } from '../../../shared/ksqldb-properties.ts';
import type { QueryTab } from '../../../shared/workspace.ts';
import { Button, PickerButton } from '../../ui/button.tsx';
import { Menu, MenuChoice } from '../../ui/menu.tsx';
import { Popover } from '../../ui/popover.tsx';
import { updateTab } from '../tabs/actions.ts';
import { PairsEditor } from './pairs-editor.tsx';

const STARTS = { earliest: 'The oldest record', latest: 'Only new records' };

const IN_TEXT = `Each stands in for \${name} in the text.`;
const VARIABLES_HELP = {
  ksql: `${IN_TEXT} DEFINE overrides them.`,
  sql: `${IN_TEXT} DEFINE overrides them.`,
  datalog: IN_TEXT,
  fluent: "param('name') gives one as text, and param<number>('name') as a number.",
};

export function StartPicker({ tab }: { tab: QueryTab }): ReactNode {
  const entries = Object.entries(tab.properties ?? {});
  const chosen = entries.findLast(([name]) => propertyName(name) === OFFSET_RESET)?.[1] ?? 'earliest';
  const choose = (start: string): void => {
    const others = entries.filter(([name]) => propertyName(name) !== OFFSET_RESET);
    const all = start === 'earliest' ? others : [...others, [OFFSET_RESET, start]];
    updateTab(tab.id, { properties: all.length > 0 ? Object.fromEntries(all) : undefined });
  };
  return (
    <Menu trigger={<PickerButton icon={History} label="Start" value={`From ${chosen}`} />}>
      {Object.entries(STARTS).map(([start, detail]) => (
        <MenuChoice
          key={start}
          label={`From ${start}`}
          detail={detail}
          chosen={start === chosen}
          onSelect={() => choose(start)}
        />
      ))}
    </Menu>
  );
}

/** Properties mean something only to a server. Variables apply on any connection. */
export function SettingsPicker({ tab, onServer }: { tab: QueryTab; onServer: boolean }): ReactNode {
  const { properties = {}, variables = {} } = tab;
  const label = onServer ? 'Properties and variables' : 'Variables';
  const count = Object.keys(variables).length + (onServer ? Object.keys(properties).length : 0);
  const trigger = (
    <Button
      variant="quiet"
      icon={onServer ? SlidersHorizontal : Braces}
      aria-label={count > 0 ? `${label} ${count}` : label}
      title={label}
    >
      {onServer && <span className="long-label">{label} </span>}
      {count > 0 && <span className="pairs-count figures">{count}</span>}
    </Button>
  );
  return (
    <Popover label={label} className="settings-picker" trigger={trigger}>
      {() => (
        <>
          {onServer && (
            <PairsEditor
              title="Properties"
              noun="Property"
              help="Sent with each of this tab's statements. SET overrides them."
              example={['ksql.streams.commit.interval.ms', '100']}
              pairs={properties}
              identify={propertyName}
              onChange={(changed) => updateTab(tab.id, { properties: changed })}
            />
          )}
          <PairsEditor
            title="Variables"
            noun="Variable"
            help={VARIABLES_HELP[tab.language ?? 'ksql']}
            example={['region', 'eu-west']}
            pairs={variables}
            identify={(name) => name.toUpperCase()}
            onChange={(changed) => updateTab(tab.id, { variables: changed })}
          />
        </>
      )}
    </Popover>
  );
}
