import { useEffect, useRef, useState } from 'react';
import { create } from 'zustand';
import type { HeldEvent } from '../../../shared/calls/subscriptions.ts';
import type { ErrorInfo } from '../../../shared/errors.ts';
import type { Verdict } from '../../../shared/subscription-groups.ts';
import type { GroupTarget } from './target.ts';

export interface Joined {
  readonly kind: 'joined';
  readonly consumerId: string;
  readonly bufferSize: number;
  readonly held: readonly HeldEvent[];
  readonly settled: Readonly<Record<Verdict, number>>;
}

type Phase = { readonly kind: 'idle'; readonly error?: ErrorInfo } | { readonly kind: 'joining' } | Joined;

export interface Consumer {
  readonly phase: Phase;
  start(bufferSize: number): Promise<void>;
  stop(): void;
  settle(eventIds: readonly string[], verdict: Verdict): Promise<void>;
}

const NONE_SETTLED = { ack: 0, retry: 0, park: 0, skip: 0 };

const useConsumingTabs = create<Readonly<Record<string, boolean | undefined>>>(() => ({}));

export function useIsConsuming(tabId: string): boolean {
  return useConsumingTabs((tabs) => tabs[tabId] === true);
}

/** A consumer in main, which lasts no longer than the component. */
export function useConsumer(tabId: string, target: GroupTarget): Consumer {
  const [phase, setPhase] = useState<Phase>({ kind: 'idle' });
  const current = useRef<{ readonly consumerId: string; leave(): void }>(undefined);
  const joined = phase.kind === 'joined';
  useEffect(() => () => current.current?.leave(), []);
  useEffect(() => {
    useConsumingTabs.setState({ [tabId]: joined });
    return () => useConsumingTabs.setState({ [tabId]: false });
  }, [tabId, joined]);

  function end(error?: ErrorInfo): void {
    current.current?.leave();
    current.current = undefined;
    setPhase({ kind: 'idle', error });
  }

  function change(consumerId: string, next: (before: Joined) => Partial<Joined>): void {
    setPhase((before) =>
      before.kind === 'joined' && before.consumerId === consumerId ? { ...before, ...next(before) } : before,
    );
  }

  async function pull(consumerId: string): Promise<void> {
    const reply = await window.riffle.call('consumer.held', { consumerId });
    if (reply.ok) change(consumerId, () => ({ held: reply.value }));
  }

  async function start(bufferSize: number): Promise<void> {
    const consumerId = crypto.randomUUID();
    const listeners = [
      window.riffle.on('consumer.changed', (event) => event.consumerId === consumerId && void pull(consumerId)),
      window.riffle.on('consumer.ended', (event) => event.consumerId === consumerId && end(event.error)),
    ];
    const leave = (): void => {
      for (const unsubscribe of listeners) unsubscribe();
      void window.riffle.call('consumer.stop', { consumerId });
    };
    current.current?.leave();
    current.current = { consumerId, leave };
    setPhase({ kind: 'joining' });
    const reply = await window.riffle.call('consumer.start', { ...target, consumerId, bufferSize });
    if (current.current?.consumerId !== consumerId) return;
    if (!reply.ok) return end(reply.error);
    setPhase({ kind: 'joined', consumerId, bufferSize, held: [], settled: NONE_SETTLED });
    await pull(consumerId);
  }

  async function settle(eventIds: readonly string[], verdict: Verdict): Promise<void> {
    const consumerId = current.current?.consumerId;
    if (consumerId === undefined) return;
    // At once, so that a second key press falls on the next event.
    change(consumerId, ({ held }) => ({ held: held.filter(({ id }) => !eventIds.includes(id)) }));
    const reply = await window.riffle.call('consumer.settle', { consumerId, eventIds: [...eventIds], verdict });
    if (current.current?.consumerId !== consumerId) return;
    if (!reply.ok) return end(reply.error);
    change(consumerId, ({ settled }) => ({ settled: { ...settled, [verdict]: settled[verdict] + reply.value } }));
    await pull(consumerId);
  }

  return { phase, start, stop: () => end(), settle };
}
