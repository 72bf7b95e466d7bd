import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { shortcutLabel, useCommand } from '../../lib/commands.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { useInFront } from './in-front.ts';

const useAwake = create<Readonly<Record<string, true | undefined>>>(() => ({}));

export function wakeTab(tabId: string): void {
  useAwake.setState({ [tabId]: true });
}

export function useIsAwake(tabId: string): boolean {
  return useAwake((tabs) => tabs[tabId] === true);
}

interface AsleepProps {
  readonly tabId: string;
  /** "consumer groups" */
  readonly subject: string;
  readonly children: ReactNode;
}

/** A tab restored from the workspace contacts no cluster until it is asked to. */
export function Asleep({ tabId, subject, children }: AsleepProps): ReactNode {
  const awake = useIsAwake(tabId);
  useCommand('run', () => wakeTab(tabId), useInFront() && !awake);
  return awake ? children : <NotLoaded subject={subject} onLoad={() => wakeTab(tabId)} />;
}

interface NotLoadedProps {
  readonly subject: string;
  readonly verb?: string;
  readonly onLoad: () => void;
}

export function NotLoaded({ subject, verb = 'Load', onLoad }: NotLoadedProps): ReactNode {
  const hint = (
    <>
      Nothing is read until you ask. Press <kbd>{shortcutLabel('run')}</kbd>, or:
    </>
  );
  return (
    <EmptyState icon={Play} title="Not loaded yet" hint={hint}>
      <Button variant="primary" onClick={onLoad}>
        {verb} {subject}
      </Button>
    </EmptyState>
  );
}
