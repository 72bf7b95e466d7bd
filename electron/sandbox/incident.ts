import { type Choices, Dice } from './dice.ts';
import { MINUTE } from './timeline.ts';

export const REGIONS: Choices<string> = ['us-east', 'eu-west', 'us-west', 'ap-south', 'sa-east'];

/** Period and length add up to less than an hour, so any hour holds a whole incident. */
const PERIOD = 53 * MINUTE;
const LENGTH = 4 * MINUTE;

/** Whether the payment gateway of `region` is failing at `time`. Orders and page views both show it. */
export function inIncident(region: string, time: number): boolean {
  return time % PERIOD < LENGTH && region === new Dice(Math.floor(time / PERIOD)).pick(REGIONS);
}
