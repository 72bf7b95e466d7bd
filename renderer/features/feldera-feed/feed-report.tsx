import type { ReactNode } from 'react';
import type { FeedReport } from '../../../shared/calls/feldera-feed.ts';
import type { RejectedRow } from '../../../shared/feed.ts';
import { counted, groupDigits } from '../../../shared/wording.ts';
import { Banner } from '../../ui/banner.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { CutInMiddle } from '../../ui/cut-in-middle.tsx';
import { type Column, DataTable } from '../../ui/data-table.tsx';

const whole = (text: string): ReactNode => <span title={text}>{text}</span>;

/** A long name of a file gives way to the line's number, which follows it. */
function Position({ text }: { text: string }): ReactNode {
  return (
    <div title={text}>
      <CutInMiddle text={text} tail={/, \w+ \d+$/.exec(text)?.[0].length} />
    </div>
  );
}

const COLUMNS: readonly Column<[number, RejectedRow]>[] = [
  { title: 'Where', width: 190, cell: ([, { position }]) => <Position text={position} /> },
  { title: 'Cause', cell: ([, { cause }]) => whole(cause) },
  { title: 'Row', width: 240, cell: ([, { text }]) => whole(text) },
];

function Summary({ report, table }: { report: FeedReport; table: string }): ReactNode {
  const { sent, rejected, end } = report;
  const taken = `${table} took ${counted(sent, 'row')}${rejected > 0 ? `, and ${groupDigits(rejected)} ${rejected === 1 ? 'was' : 'were'} rejected` : ''}.`;
  if (end.kind === 'failed') {
    return (
      <>
        <Banner tone="error" {...end.error} />
        <Banner tone="info" message={taken} />
      </>
    );
  }
  if (end.kind === 'cancelled')
    return <Banner tone="warning" message={`Stopped. ${taken}`} hint="What it took stays." />;
  const rest = sent > 0 ? 'Feed only the corrected rows, as the others would be doubled.' : undefined;
  if (rejected > 0) return <Banner tone="warning" message={taken} hint={rest} />;
  return <Banner tone="good" message={taken} hint={sent > 0 ? 'The views are up to date.' : undefined} />;
}

export function FeedReportView({ report, table }: { report: FeedReport; table: string }): ReactNode {
  const { rejected, rejectedRows, unknown, notices, end } = report;
  const told = end.kind === 'failed' ? (end.error.hint ?? '') : '';
  return (
    <>
      <Summary report={report} table={table} />
      {notices.map(
        (notice) =>
          !told.includes(notice) && <Banner key={notice} tone={unknown > 0 ? 'warning' : 'info'} message={notice} />,
      )}
      {rejectedRows.length > 0 && (
        <section className="feed-rejected column">
          <div className="actions">
            <h3 className="caption fill">
              {rejectedRows.length < rejected ? `${groupDigits(rejectedRows.length)} of the rejected` : 'Rejected'} rows
            </h3>
            <CopyButton
              label="Copy the list"
              text={() =>
                rejectedRows.map(({ position, cause, text }) => `${position}: ${cause}\n  ${text}`).join('\n')
              }
            />
          </div>
          <div className="feed-table fill">
            <DataTable
              label="Rejected rows"
              columns={COLUMNS}
              rows={[...rejectedRows.entries()]}
              rowKey={([key]) => key}
            />
          </div>
        </section>
      )}
    </>
  );
}
