import type { ReactNode } from 'react';
import { useCommand } from '../../lib/commands.ts';
import { Segments } from '../../ui/segments.tsx';
import { useInFront } from '../tabs/in-front.ts';

type View = 'Grid' | 'Chart' | 'Both' | 'Plan';

interface ResultViewsProps {
  readonly views: readonly View[];
  readonly value: View;
  readonly onChange: (view: View) => void;
}

export function ResultViews({ views, value, onChange }: ResultViewsProps): ReactNode {
  const inFront = useInFront();
  const offered = (view: View): boolean => inFront && views.includes(view);
  useCommand('showGrid', () => onChange('Grid'), offered('Grid'));
  useCommand('showChart', () => onChange('Chart'), offered('Chart'));
  useCommand('showBoth', () => onChange('Both'), offered('Both'));
  useCommand('showPlan', () => onChange('Plan'), offered('Plan'));
  return <Segments label="View" options={views} value={value} onChange={onChange} />;
}
