import { RiffleError } from '../../../shared/errors.ts';
import { Browse } from '../../browse/browse.ts';
import { StreamBrowse } from '../../events/browse/stream-browse.ts';
import { History } from '../../history/history.ts';
import type { HostedRun } from '../hosted-run.ts';
import type { BrowseCalls } from '../protocol.ts';
import type { RunAccess } from '../run-access.ts';

export function browseCalls(run: HostedRun, access: RunAccess): BrowseCalls {
  const { report, signal, closed } = run;

  function browsed(): Browse {
    if (!run.browsing) throw new RiffleError('UNSUPPORTED', "A query's result does not keep its records.");
    return run.browsing;
  }

  function viewed(): StreamBrowse {
    if (!run.stream) throw new RiffleError('UNSUPPORTED', 'This run does not show a stream.');
    return run.stream;
  }

  return {
    browse(settings, request) {
      const browse = new Browse(request, report, signal, closed);
      run.browsing = browse;
      void run.begin(() => access.withSource(settings, (source) => browse.run(source)));
    },
    show: (presentation) => browsed().result.show(presentation),
    pause: (paused) => browsed().pause(paused),
    record: (row) => browsed().result.record(row),
    records: (start, count) => browsed().result.packed(start, count),

    browseEvents(store, request) {
      const stream = new StreamBrowse(request, report);
      run.stream = stream;
      void run.begin(() => access.withEvents(store, (reader) => stream.run(reader, signal)));
    },
    steerEvents: (command) => void run.stream?.steer(command),
    event: (key) => viewed().result.event(key),
    eventCell: (key, column) => viewed().result.cell(key, column),

    history(settings, request, packed) {
      const past = new History(request, report);
      run.past = past;
      run.listed = () => past.asRows();
      void run.begin(() => access.withSource(settings, (source) => past.run(source, packed, signal, closed)));
    },
    historyRecord: () => run.past?.record,
    versions: async (start, count, whole) => (await run.past?.versions(start, count, whole)) ?? [],
  };
}
