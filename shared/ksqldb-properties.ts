export const OFFSET_RESET = 'auto.offset.reset';

/** A server takes this one under two names, and two values for it would leave the choice to chance. */
export function propertyName(name: string): string {
  return name === `ksql.streams.${OFFSET_RESET}` ? OFFSET_RESET : name;
}
