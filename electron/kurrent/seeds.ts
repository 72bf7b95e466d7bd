import type { KurrentSettings } from '../../shared/kurrent-settings.ts';
import { type Address, parseHostAndPort } from '../network/address.ts';
import { invalidSettings } from '../network/failures.ts';

export const DEFAULT_PORT = 2113;

/** The text is never quoted back, as a malformed address may hold a password. */
export function parseSeeds({ hosts }: KurrentSettings): Address[] {
  const texts = hosts.split(/[\s,]+/).filter(Boolean);
  const seeds = texts.flatMap((text) => parseHostAndPort(text, DEFAULT_PORT) ?? []);
  if (seeds.length > 0 && seeds.length === texts.length) return seeds;
  throw invalidSettings('The hosts are not a list of addresses.', 'Write them as host:2113, with commas between them.');
}
