import { ListFilter } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { RecordFilter } from '../../../shared/browse.ts';
import type { Side } from '../../../shared/decoding.ts';
import { fieldLabel } from '../../../shared/field-label.ts';
import type { TopicTab } from '../../../shared/workspace.ts';
import { Button } from '../../ui/button.tsx';
import { FilterChip } from '../../ui/chip.tsx';
import { Popover } from '../../ui/popover.tsx';
import { ProfileButton } from '../profiles/with-profiles.tsx';
import { useBrowse } from '../runs/store.ts';
import { DecoderPicker } from '../schemas/decoder-picker.tsx';
import { ColumnsPicker } from './columns-picker.tsx';
import { FilterForm } from './filter-form.tsx';
import { conditionText, filterText } from './filters.ts';
import { addFilter, changeTopicView, useTopicView } from './store.ts';

/** All that is remembered for the topic. It wraps, so that no filter is ever out of sight. */
export function ViewBar({ tab }: { tab: TopicTab }): ReactNode {
  const { filters } = useTopicView(tab);
  const setFilters = (next: RecordFilter[]): void => changeTopicView(tab, () => ({ filters: next }));
  const editor = (trigger: ReactNode, apply: (filter: RecordFilter) => void, filter?: RecordFilter): ReactNode => (
    <Popover label="Filter" className="filter-form" trigger={trigger}>
      {(close) => (
        <FilterForm
          tabId={tab.id}
          filter={filter}
          onApply={(made) => {
            apply(made);
            close();
          }}
        />
      )}
    </Popover>
  );
  return (
    <div className="bar view-bar">
      <div className="fill filters">
        {editor(
          <Button variant="quiet" icon={ListFilter} aria-label="Add a filter">
            Filter
          </Button>,
          (filter) => addFilter(tab, filter),
        )}
        <ul aria-label="Filters">
          {[...filters.entries()].map(([index, filter]) => (
            <FilterChip key={index} text={filterText(filter)} onRemove={() => setFilters(filters.toSpliced(index, 1))}>
              {editor(
                <button type="button" className="truncate" title={filterText(filter)}>
                  <strong>{fieldLabel(filter.field)}</strong> {conditionText(filter)}
                </button>,
                (changed) => setFilters(filters.with(index, changed)),
                filter,
              )}
            </FilterChip>
          ))}
        </ul>
        {filters.length > 1 && (
          <Button variant="quiet" onClick={() => setFilters([])}>
            Clear filters
          </Button>
        )}
      </div>
      <ColumnsPicker tab={tab} />
      <SideDecoder tab={tab} side="key" />
      <SideDecoder tab={tab} side="value" />
      <ProfileButton tabId={tab.id} />
    </div>
  );
}

function SideDecoder({ tab, side }: { tab: TopicTab; side: Side }): ReactNode {
  const { decoders } = useTopicView(tab);
  const latest = useBrowse(tab.id, ({ status }) => status.browse?.guessed?.[side]);
  // Kept while the next read starts, so that the bar holds still.
  const [guessed, setGuessed] = useState(latest);
  if (latest && latest !== guessed) setGuessed(latest);
  return (
    <DecoderPicker
      side={side}
      value={decoders[side]}
      guessed={guessed}
      onChange={(choice) => changeTopicView(tab, () => ({ decoders: { ...decoders, [side]: choice } }))}
    />
  );
}
