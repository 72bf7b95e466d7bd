import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { Activity } from '../../shared/calls/activity.ts';
import type { ErrorInfo } from '../../shared/errors.ts';
import type { CallInput, Events } from '../../shared/ipc.ts';
import type { EventStore } from '../events/store.ts';
import { fileError } from '../system/file-error.ts';
import { savePrivately } from '../system/save-whole.ts';
import { ActivityLog } from './activity-log.ts';
import type { OtlpExport } from './otlp-export.ts';
import { Spans } from './spans.ts';
import { tracedStore } from './traced-store.ts';

const NOTICE_MS = 300;

const settingsSchema = z.object({ otlpAddress: z.string() });

type OnChange = (event: Events['activity.changed']) => void;

/** Main's spans: it keeps the newest for the Activity panel, and exports them if the user has said where. */
export class Tracing {
  readonly spans = new Spans((span) => {
    this.log.add(span);
    this.exporter?.add(span);
    this.changed();
  });
  private readonly log = new ActivityLog();
  /** Apart from the workspace, which may come from someone else. */
  private readonly settingsPath: string;
  private readonly onChange: OnChange;
  private exporter: OtlpExport | undefined;
  private settingsError: ErrorInfo | undefined;
  private notice: NodeJS.Timeout | undefined;

  private constructor(settingsPath: string, onChange: OnChange) {
    this.settingsPath = settingsPath;
    this.onChange = onChange;
  }

  static async open(userDataDir: string, onChange: OnChange): Promise<Tracing> {
    const tracing = new Tracing(join(userDataDir, 'tracing.json'), onChange);
    try {
      const { otlpAddress } = settingsSchema.parse(JSON.parse(await readFile(tracing.settingsPath, 'utf8')));
      tracing.exporter = await tracing.exporterFor(otlpAddress);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') {
        const message = `${tracing.settingsPath} could not be read.`;
        tracing.settingsError = { code: 'FILE', message, hint: 'Set the OTLP address again.' };
      }
    }
    return tracing;
  }

  trace(store: EventStore, connectionId: string): EventStore {
    return tracedStore(store, connectionId, this.spans);
  }

  list(query: CallInput<'activity.list'>): Activity {
    const status = this.exporter?.status ?? { address: '', exported: 0, lost: 0, error: this.settingsError };
    return { ...this.log.list(query), export: status };
  }

  clear(): void {
    this.log.clear();
    this.changed();
  }

  /** Only the spans that end from now on go there. */
  async exportTo(address: string): Promise<void> {
    const exporter = await this.exporterFor(address.trim());
    const settings = JSON.stringify({ otlpAddress: exporter?.status.address ?? '' });
    await savePrivately(this.settingsPath, settings).catch((error: unknown) => {
      throw fileError(`save ${this.settingsPath}`, error);
    });
    this.exporter?.stop();
    this.exporter = exporter;
    this.settingsError = undefined;
    this.changed();
  }

  async flush(): Promise<void> {
    await this.exporter?.flush();
  }

  private async exporterFor(address: string): Promise<OtlpExport | undefined> {
    if (address === '') return undefined;
    const { OtlpExport, tracesUrl } = await import('./otlp-export.ts');
    return new OtlpExport(tracesUrl(address), () => this.changed());
  }

  private changed(): void {
    this.notice ??= setTimeout(() => {
      this.notice = undefined;
      this.onChange({ exportFailing: (this.exporter?.status.error ?? this.settingsError) !== undefined });
    }, NOTICE_MS).unref();
  }
}
