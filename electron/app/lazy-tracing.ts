import { setTimeout as sleep } from 'node:timers/promises';
import { type EventAccess, openEventStore } from '../events/open.ts';
import type { EventStore } from '../events/store.ts';
import type { SpawnRun } from '../runs/run-client.ts';
import type { Notify } from '../runs/run-manager.ts';
import type { Tracing } from '../tracing/tracing.ts';

const LAST_EXPORT_PATIENCE_MS = 1000;

/** Loads the SDK when an event store or the Activity panel is first used. */
export class LazyTracing {
  private readonly userDataDir: string;
  private readonly notify: Notify;
  private loading: Promise<Tracing> | undefined;

  constructor(userDataDir: string, notify: Notify) {
    this.userDataDir = userDataDir;
    this.notify = notify;
  }

  load(): Promise<Tracing> {
    this.loading ??= import('../tracing/tracing.ts').then(({ Tracing }) =>
      Tracing.open(this.userDataDir, (event) => this.notify('activity.changed', event)),
    );
    return this.loading;
  }

  async openStore(access: EventAccess, connectionId: string): Promise<EventStore> {
    return (await this.load()).trace(await openEventStore(access), connectionId);
  }

  /** Hears a process until it exits, so also of the subscriptions that end as its run is closed. */
  listeningTo(spawn: SpawnRun): SpawnRun {
    return (on) =>
      spawn({
        ...on,
        message: (message) => {
          if (message.kind === 'traced') void this.load().then(({ spans }) => spans.subscribed(message.operations));
          else on.message(message);
        },
      });
  }

  async finish(): Promise<void> {
    await Promise.race([this.loading?.then((tracing) => tracing.flush()), sleep(LAST_EXPORT_PATIENCE_MS)]);
  }
}
