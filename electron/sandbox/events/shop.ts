import { gzipSync } from 'node:zlib';
import { type JsonValue, memberOf, parseValue, printJson, textOf } from '../../serdes/json/tree.ts';
import { Dice } from '../dice.ts';
import { MINUTE, recordAt } from '../timeline.ts';
import { orders } from '../topics/orders.ts';
import { type PlannedEvent, Story } from './story.ts';

/** No story begins longer than this before its order is placed. */
export const LONGEST_SHOPPING = 2 * MINUTE;

/** Customers buy for business accounts, of which there are few enough that each has a history. */
export const ACCOUNTS = Array.from({ length: 24 }, (_, number) => `account-${1001 + number}`);

/** An account's loyalty points, by its stream. */
export type Balances = Map<string, number>;

/** The named members of an object as they were written, without the braces. */
function members(object: JsonValue | undefined, ...names: string[]): string {
  return names.map((name) => `"${name}":${printJson(memberOf(object, name) ?? null)}`).join();
}

export function accountOpening(account: string, time: number): PlannedEvent[] {
  const dice = new Dice(time + ACCOUNTS.indexOf(account));
  const story = new Story(dice);
  const plan = dice.pick(['cafe', 'office', 'wholesale']);
  story.at(time, undefined, account, 'AccountOpened', `{"plan":"${plan}","balance":0}`);
  return story.events;
}

export function abandonedCart(cart: string, time: number): PlannedEvent[] {
  const story = new Story(new Dice(time - 1));
  const opened = story.at(time, undefined, cart, 'CartOpened', '{"customer_id":"cus-00042","channel":"web"}');
  story.at(time, opened, cart, 'ItemAdded', '{"sku":"kettle","quantity":1,"price":69.00}');
  return story.events;
}

/** All that happens around the record with this sequence number in the `orders` topic. */
export function orderStory(sequence: number, balances: Balances): { placedAt: number; events: PlannedEvent[] } {
  const { value, headers, time } = recordAt(
    orders,
    sequence % orders.partitions,
    Math.floor(sequence / orders.partitions),
  );
  const record = parseValue(value);
  const payment = memberOf(record, 'payment');
  const items = memberOf(record, 'items') as JsonValue[];
  const account = ACCOUNTS[Number(textOf(record, 'customer_id')?.slice(-5)) % ACCOUNTS.length] as string;
  const [cart, order] = [`cart-${sequence}`, `order-${sequence}`];
  const id = members(record, 'order_id');
  const total = members(record, 'total', 'currency');
  const dice = new Dice(-sequence);
  const story = new Story(dice);

  const shopper = `{${members(record, 'customer_id')},"channel":"${headers?.channel}"}`;
  const opened = story.at(time - LONGEST_SHOPPING + dice.below(MINUTE), undefined, cart, 'CartOpened', shopper);
  for (const item of items) story.after(opened, 40_000, cart, 'ItemAdded', printJson(item));
  if (dice.chance(0.15)) {
    const added = story.after(opened, 20_000, cart, 'ItemAdded', '{"sku":"milk-frother","quantity":1,"price":34.50}');
    story.after(added, 30_000, cart, 'ItemRemoved', '{"sku":"milk-frother"}');
  }
  const checkout = `{${id},${total},${members(record, 'coupon')}}`;
  const checkedOut = story.at(time - 40 - dice.below(200), opened, cart, 'CartCheckedOut', checkout);

  const details = `{${id},"account":"${account}",${members(record, 'customer_id', 'region', 'items')},${total}}`;
  const placed = story.at(time, checkedOut, order, 'OrderPlaced', details);
  const warehouse = `{${id},"warehouse":"${textOf(record, 'region')}-${1 + dice.below(3)}"}`;
  const reserved = story.after(placed, 300, order, 'StockReserved', warehouse);
  const requested = story.after(
    placed,
    100,
    order,
    'PaymentRequested',
    `{${id},${total},${members(payment, 'method')}}`,
  );
  const charge = `${id},${total},${members(payment, 'transaction_id')}`;

  if (textOf(payment, 'status') === 'failed') {
    const error = members(payment, 'error');
    const failed = story.after(requested, 4000, order, 'PaymentFailed', `{${charge},${error}}`);
    story.after(failed, 400, account, 'PaymentProblemNoted', `{${id},${error}}`);
    const cancelled = story.after(failed, 15_000, order, 'OrderCancelled', `{${id},"reason":"payment_failed"}`);
    story.after(cancelled, 300, order, 'StockReleased', warehouse);
  } else {
    const captured = story.after(requested, 1500, order, 'PaymentCaptured', `{${charge}}`);
    const points = Number.parseInt(printJson(memberOf(record, 'total') ?? null), 10);
    story.after(captured, 400, account, 'PointsEarned', () => {
      const balance = (balances.get(account) ?? 0) + points;
      balances.set(account, balance);
      return `{${id},"points":${points},"balance":${balance}}`;
    });
    if (dice.chance(0.1)) story.after(captured, 2000, order, 'ReceiptArchived', gzipSync(`{${charge}}`));
    const parcel = `{${id},"service":"${dice.pick(['standard', 'express'])}","tracking":"${dice.digits(9)}"}`;
    const packed = story.after(reserved, 30_000, order, 'OrderPacked', warehouse);
    story.after(packed, 30_000, order, 'OrderShipped', parcel);
  }
  return { placedAt: time, events: story.events };
}
