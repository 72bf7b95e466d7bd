import type { NewEvent } from '../../../shared/events.ts';
import type { Dice } from '../dice.ts';

export interface PlannedEvent {
  readonly time: number;
  readonly stream: string;
  /** Called once, when the time has come, so that it can tell of a state that other stories change too. */
  make(): NewEvent;
}

interface Cause {
  readonly id: string;
  readonly time: number;
}

/** JSON is written as text, because `JSON.stringify` cannot write `12.50` or a 64-bit id. */
type Data = string | (() => string) | Buffer;

function hex(dice: Dice, digits: number): string {
  return Array.from({ length: digits }, () => dice.below(16).toString(16)).join('');
}

function uuid(dice: Dice): string {
  return `${hex(dice, 8)}-${hex(dice, 4)}-4${hex(dice, 3)}-a${hex(dice, 3)}-${hex(dice, 12)}`;
}

/** Events that share a correlation id, each of them but the first caused by an earlier one. */
export class Story {
  readonly events: PlannedEvent[] = [];
  private readonly dice: Dice;
  private readonly correlationId: string;
  private readonly traceId: string | undefined;

  constructor(dice: Dice) {
    this.dice = dice;
    this.correlationId = uuid(dice);
    this.traceId = dice.chance(0.4) ? hex(dice, 32) : undefined;
  }

  /** Without a `cause`, it begins the story. */
  at(time: number, cause: Cause | undefined, stream: string, type: string, data: Data): Cause {
    const id = uuid(this.dice);
    const metadata = JSON.stringify({
      $correlationId: this.correlationId,
      $causationId: cause?.id,
      $traceId: this.traceId,
      $spanId: this.traceId && hex(this.dice, 16),
    });
    const make = (): NewEvent => ({
      id,
      type,
      isJson: !Buffer.isBuffer(data),
      data: Buffer.from(typeof data === 'function' ? data() : data),
      metadata: Buffer.from(metadata),
    });
    this.events.push({ time, stream, make });
    return { id, time };
  }

  /** Happens between half of `millis` and all of it after its cause. */
  after(cause: Cause, millis: number, stream: string, type: string, data: Data): Cause {
    return this.at(cause.time + millis - this.dice.below(millis / 2), cause, stream, type, data);
  }
}
