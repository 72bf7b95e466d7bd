import type { felderaCalls } from '../../shared/calls/feldera.ts';
import type { FelderaServer } from '../feldera/server.ts';
import { scoped } from '../system/signals.ts';
import type { Handlers } from './dispatcher.ts';
import type { Services } from './services.ts';

type Work<Answer> = (server: FelderaServer, signal: AbortSignal) => Promise<Answer>;

export function felderaHandlers({
  connections,
  writes,
  notify,
}: Pick<Services, 'connections' | 'writes' | 'notify'>): Pick<Handlers, keyof typeof felderaCalls> {
  async function ask<Answer>(connectionId: string, work: Work<Answer>, off?: AbortSignal): Promise<Answer> {
    const access = connections.feldera(connectionId);
    const { openFeldera } = await import('../feldera/client/open.ts');
    return scoped([off], (signal) => work(openFeldera(access), signal));
  }

  async function write<Answer>(connectionId: string, name: string, work: Work<Answer>): Promise<Answer> {
    const off = writes.permit(connectionId);
    return ask(connectionId, work, off).finally(() => notify('feldera.changed', { connectionId, name }));
  }

  return {
    'feldera.pipelines': async ({ connectionId }) => {
      const pipelines = await ask(connectionId, (server, signal) => server.pipelines(signal));
      return pipelines.toSorted((a, b) => a.name.localeCompare(b.name));
    },
    'feldera.status': ({ connectionId, name }) => ask(connectionId, (server, signal) => server.status(name, signal)),
    'feldera.pipeline': ({ connectionId, name }) =>
      ask(connectionId, (server, signal) => server.pipeline(name, signal)),
    'feldera.stats': ({ connectionId, name }) => ask(connectionId, (server, signal) => server.stats(name, signal)),
    'feldera.act': ({ connectionId, name, action }) =>
      write(connectionId, name, async (server, signal) => {
        if (action !== 'delete') return server.act(name, action, signal);
        const { tearDown } = await import('../feldera/lifecycle.ts');
        await tearDown(server, name, { signal });
      }),
    'feldera.save': ({ connectionId, name, code, replaces }) =>
      write(connectionId, name, async (server, signal) => {
        if (replaces === undefined) {
          await server.create(name, code, '', signal);
          return { kind: 'saved' };
        }
        // By text, since a pipeline that is deleted and made again counts its versions afresh.
        const { code: theirs } = await server.pipeline(name, signal);
        if (theirs !== replaces && theirs !== code) return { kind: 'conflict', theirs };
        await server.update(name, code, signal);
        return { kind: 'saved' };
      }),
  };
}
