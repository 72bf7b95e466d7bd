import { isDeepStrictEqual } from 'node:util';
import { RiffleError } from '../../shared/errors.ts';
import { didYouMean } from '../../shared/suggest.ts';
import { locateIn } from './lookup.ts';
import type { SourceSettings } from './registry.ts';
import type { Source } from './source.ts';

/** What a name such as `Production/orders` means. */
export interface Neighbour {
  readonly connection: string;
  readonly settings: SourceSettings;
  readonly topic: string;
}

export interface Neighbourhood {
  find(name: string): Promise<Neighbour | undefined>;
  open(settings: SourceSettings): Promise<Source>;
}

/** A source that also reaches the other connections. Each is opened only if a query names it. */
export function withNeighbours(own: Source, ownSettings: SourceSettings, { find, open }: Neighbourhood): Source {
  const opened = new Map<string, Promise<Source>>();

  function sourceOf({ connection, settings }: Neighbour): Promise<Source> {
    if (isDeepStrictEqual(settings, ownSettings)) return Promise.resolve(whole);
    const source = opened.get(connection) ?? open(settings);
    opened.set(connection, source);
    return source;
  }

  const whole: Source = {
    ...own,
    async locate(name, signal) {
      const here = await own.locate?.(name, signal).catch(async (error: unknown) => {
        // A store that grants only certain streams refuses every other name, whether it has such a stream or not.
        if (!(error instanceof RiffleError && error.code === 'FORBIDDEN' && (await find(name)))) throw error;
        return undefined;
      });
      const neighbour = here || !name.includes('/') ? undefined : await find(name);
      if (!neighbour) return here;
      const { connection, topic } = neighbour;
      const source = await sourceOf(neighbour);
      const there = await locateIn(source, topic, signal);
      if (there) return source === whole ? there : { ...there, connection };
      const names = (await source.listTopics(signal)).map((each) => each.name);
      throw new RiffleError('UNKNOWN_TOPIC', `"${connection}" has no ${source.noun ?? 'topic'} named "${topic}".`, {
        hint: didYouMean(topic, names),
      });
    },
    async close() {
      await Promise.allSettled([...opened.values()].map(async (source) => (await source).close()));
      await own.close();
    },
  };
  return whole;
}
