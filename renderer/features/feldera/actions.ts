import { Eraser, type LucideIcon, Pause, Play, Square, StepForward, Trash2 } from 'lucide-react';
import type { PipelineAction } from '../../../shared/feldera.ts';
import type { Reply } from '../../../shared/ipc.ts';
import { openDialog } from '../connections/dialog-store.ts';
import { activateTab, freeTitle, insertTab } from '../tabs/actions.ts';
import { wakeTab } from '../tabs/asleep.tsx';
import { useWorkspace } from '../workspace/store.ts';
import type { PipelineControl } from './content.ts';

interface ActionLook {
  readonly verb: string;
  readonly icon: LucideIcon;
  readonly effect: string;
  /** Data is lost, so it always asks. */
  readonly loses?: boolean;
}

export const ACTIONS: Readonly<Record<PipelineAction, ActionLook>> = {
  start: { verb: 'Start', icon: Play, effect: 'It runs the program that the server has, once that is compiled.' },
  startPaused: {
    verb: 'Start paused',
    icon: StepForward,
    effect: 'Its inputs wait until it is resumed, so a view can be listened to from its first row.',
  },
  pause: { verb: 'Pause', icon: Pause, effect: 'Its inputs wait until it is resumed. It keeps its rows.' },
  resume: { verb: 'Resume', icon: Play, effect: 'Its inputs read on from where they were paused.' },
  stop: {
    verb: 'Stop',
    icon: Square,
    effect: 'No checkpoint is taken. What its tables and views have taken in since the last one, if any, is lost.',
    loses: true,
  },
  clear: {
    verb: 'Clear',
    icon: Eraser,
    effect: 'Its storage and checkpoints are erased, so that it next starts empty. The program stays.',
    loses: true,
  },
  delete: {
    verb: 'Delete',
    icon: Trash2,
    effect: 'It is stopped, and its program and storage are removed from the server. This cannot be undone.',
    loses: true,
  },
};

export function labelOf(action: PipelineAction): string {
  const { verb, loses } = ACTIONS[action];
  return loses ? `${verb}…` : verb;
}

export function sendControl({ connectionId, name, action }: PipelineControl): Promise<Reply<unknown>> {
  return window.riffle.call('feldera.act', { connectionId, name, action });
}

/** One that loses nothing asks only if it fails, as it does while writes are off. */
export async function controlPipeline(control: PipelineControl): Promise<void> {
  const reply = ACTIONS[control.action].loses ? undefined : await sendControl(control);
  if (reply?.ok) return;
  const failure = reply?.error.code === 'WRITES_OFF' ? undefined : reply?.error;
  openDialog({ kind: 'controlPipeline', ...control, failure });
}

/** A pipeline has one tab. Without a name, the tab is for a new one. */
export function openPipelineTab(connectionId: string, name?: string): void {
  const open = useWorkspace
    .getState()
    .tabs.find((tab) => tab.kind === 'pipeline' && tab.connectionId === connectionId && name && tab.name === name);
  const id = open?.id ?? crypto.randomUUID();
  wakeTab(id);
  if (open) activateTab(id);
  else insertTab({ kind: 'pipeline', id, title: name ?? freeTitle('Pipeline'), connectionId, name, text: '' });
}
