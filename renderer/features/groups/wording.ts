import type { Lag } from '../../../shared/admin.ts';
import { counted, groupDigits } from '../../../shared/wording.ts';

const TYPES = new Map([
  ['classic', 'Classic'],
  ['consumer', 'KIP-848'],
  ['share', 'Share'],
  ['streams', 'Streams'],
]);

export function describeType(type: string): string {
  return TYPES.get(type) ?? type;
}

export function describeState(state = '–'): string {
  return state.endsWith('Rebalance') ? 'Rebalancing' : state;
}

export function describeLag(lag: Lag | undefined): string {
  return lag ? `${lag.unsure ? '≤ ' : ''}${groupDigits(lag.count)}` : '–';
}

export function describeHeldBack(lag: Lag | undefined): string | undefined {
  return lag?.heldBack ? `An open transaction holds back ${counted(lag.heldBack, 'offset')}` : undefined;
}

export function describeElapsed(millis: number): string {
  const seconds = Math.floor(millis / 1000);
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (seconds < 120) return `${seconds} s`;
  if (minutes < 120) return `${minutes} min`;
  return hours < 48 ? `${hours} h` : counted(Math.floor(hours / 24), 'day');
}
