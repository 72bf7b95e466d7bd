import { HISTORY } from '../read.ts';
import { MINUTE, offsetAt } from '../timeline.ts';
import { orders } from '../topics/orders.ts';
import { ACCOUNTS, abandonedCart, accountOpening, type Balances, LONGEST_SHOPPING, orderStory } from './shop.ts';
import type { PlannedEvent } from './story.ts';

/** One order in this many has events: one in five seconds or so, from each partition in turn. */
const ORDER_STRIDE = 97;

export const ABANDONED_CART = 'cart-abandoned';

/** The first order with events among those that the `orders` topic shows at `now`. */
function oldestOrder(now: number): number {
  const sequence = offsetAt(orders, 0, now - HISTORY + MINUTE) * orders.partitions;
  return Math.ceil(sequence / ORDER_STRIDE) * ORDER_STRIDE;
}

/** The shop's events in order of time, from an hour before `start`. It holds only those of the stories under way. */
export class Feed {
  private readonly balances: Balances = new Map();
  private readonly planned: PlannedEvent[];
  private sequence = 0;
  /** No story that is still to be planned has an event before this. */
  private completeUntil = -Infinity;

  constructor(start: number) {
    const opening = Math.floor((start - HISTORY) / MINUTE) * MINUTE - LONGEST_SHOPPING;
    this.planned = [
      ...ACCOUNTS.flatMap((account) => accountOpening(account, opening)),
      ...abandonedCart(ABANDONED_CART, opening),
    ];
  }

  /** The next event that has happened by `now`. After a long pause, orders that have left the topic are skipped. */
  next(now: number): PlannedEvent | undefined {
    const { planned } = this;
    while (this.completeUntil <= Math.min(now, planned[0]?.time ?? now)) {
      this.sequence = Math.max(this.sequence, oldestOrder(now));
      const { placedAt, events } = orderStory(this.sequence, this.balances);
      this.sequence += ORDER_STRIDE;
      this.completeUntil = placedAt - LONGEST_SHOPPING;
      planned.push(...events);
      planned.sort((a, b) => a.time - b.time);
    }
    return planned[0] && planned[0].time <= now ? planned.shift() : undefined;
  }
}
