import type { ReactNode } from 'react';
import { type ChartLayout, type Combine, DEFAULT_TOP } from '../../../shared/chart.ts';
import type { ChartSettings } from '../../../shared/chart-settings.ts';
import type { Column } from '../../../shared/result.ts';
import { PickerButton } from '../../ui/button.tsx';
import { Menu, MenuChoice, MenuToggle } from '../../ui/menu.tsx';
import type { Kind } from './series.ts';
import type { Chart } from './use-chart-data.ts';
import { COMBINED } from './wording.ts';

const KINDS = ['Line', 'Area', 'Bar', 'Stacked'] as const;
const TOPS = [1, 3, 5, 8, 12];

interface PickersProps {
  readonly chart: Chart;
  readonly layout: ChartLayout;
  readonly settings: ChartSettings;
  readonly onChange: (change: ChartSettings) => void;
}

export function MeasurePicker({ chart, layout, onChange }: PickersProps): ReactNode {
  if (layout.measures.length < 2) return <strong className="truncate">{chart.measure}</strong>;
  return (
    <Menu trigger={<PickerButton label="Measure" value={chart.measure} />}>
      {layout.measures.map(({ name }) => (
        <MenuChoice
          key={name}
          label={name}
          chosen={name === chart.measure}
          onSelect={() => onChange({ measure: name, combine: undefined })}
        />
      ))}
    </Menu>
  );
}

export function DrawingPickers(props: PickersProps & { kind: Kind; columns: readonly Column[] }): ReactNode {
  const { chart, layout, settings, kind, columns, onChange } = props;
  const { groupBy, measure, combine } = chart;
  const { top = DEFAULT_TOP } = settings;
  const { aggregate = 'unknown' } = columns.find(({ name }) => name === measure) ?? {};
  const wantsSum = settings.kind === 'Stacked' && kind !== 'Stacked';
  const asksCombine =
    aggregate === 'unknown' &&
    kind !== 'Spans' &&
    (chart.merged || chart.otherGroups > 0 || settings.kind === 'Stacked');
  return (
    <>
      {layout.groups.length > 0 && (
        <Menu
          trigger={
            <PickerButton label="Group by" value={groupBy.length > 0 ? `By ${groupBy.join(', ')}` : 'No groups'} />
          }
        >
          {layout.groups.map(({ name }) => {
            const checked = groupBy.includes(name);
            const next = checked ? groupBy.filter((other) => other !== name) : [...groupBy, name];
            return (
              <MenuToggle key={name} label={name} checked={checked} onSelect={() => onChange({ groupBy: next })} />
            );
          })}
        </Menu>
      )}
      {chart.series.length > 1 && (
        <Menu trigger={<PickerButton label="Series" value={`Top ${top}`} />}>
          {TOPS.map((each) => (
            <MenuChoice
              key={each}
              label={`Top ${each}`}
              chosen={each === top}
              onSelect={() => onChange({ top: each })}
            />
          ))}
        </Menu>
      )}
      {asksCombine && (
        <Menu trigger={<PickerButton label="Combine groups" value={`Combine: ${COMBINED[combine]}`} />}>
          {(Object.keys(COMBINED) as Combine[]).map((each) => (
            <MenuChoice
              key={each}
              label={COMBINED[each]}
              detail={each === 'sum' && wantsSum ? 'needed to stack' : undefined}
              chosen={each === combine}
              onSelect={() => onChange({ measure, combine: each })}
            />
          ))}
        </Menu>
      )}
      {kind !== 'Spans' && (
        <Menu trigger={<PickerButton label="Chart type" value={kind} />}>
          {KINDS.map((each) => (
            <MenuChoice
              key={each}
              label={each}
              detail={each === 'Stacked' && combine !== 'sum' ? 'only what adds up' : undefined}
              chosen={each === kind}
              onSelect={() => onChange({ kind: each })}
            />
          ))}
        </Menu>
      )}
    </>
  );
}
