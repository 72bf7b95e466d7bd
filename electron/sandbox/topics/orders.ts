import type { Choices } from '../dice.ts';
import { inIncident, REGIONS } from '../incident.ts';
import type { SandboxTopic } from '../topic.ts';

const PRODUCTS: Choices<{ sku: string; cents: number }> = [
  { sku: 'coffee-beans-1kg', cents: 2450 },
  { sku: 'paper-filters', cents: 590 },
  { sku: 'travel-mug', cents: 1900 },
  { sku: 'green-tea-250g', cents: 1275 },
  { sku: 'pour-over-set', cents: 4299 },
  { sku: 'kettle', cents: 6900 },
  { sku: 'burr-grinder', cents: 14_995 },
];

function money(cents: number): string {
  return `${Math.floor(cents / 100)}.${String(cents % 100).padStart(2, '0')}`;
}

export const orders: SandboxTopic = {
  name: 'orders',
  partitions: 4,
  recordsPerSecond: 20,
  record({ sequence, time, dice }) {
    const id = `ord-${sequence}`;
    const region = dice.pick(REGIONS);

    const items: string[] = [];
    let total = 0;
    do {
      const { sku, cents } = dice.pick(PRODUCTS);
      const quantity = dice.pick([1, 1, 2, 3]);
      items.push(`{"sku":"${sku}","quantity":${quantity},"price":${money(cents)}}`);
      total += quantity * cents;
    } while (dice.chance(0.25));

    let error: string | undefined;
    if (inIncident(region, time) && dice.chance(0.7)) error = 'gateway_timeout';
    else if (dice.chance(0.08)) error = dice.pick(['card_declined', 'insufficient_funds', 'expired_card']);
    const outcome = error ? `"status":"failed","error":"${error}"` : '"status":"paid"';
    const method = dice.pick(['card', 'wallet', 'bank_transfer']);
    const coupon = dice.chance(0.1) ? `"${dice.pick(['FREESHIP', 'GIFTWRAP'])}"` : 'null';

    return {
      key: id,
      value:
        `{"order_id":"${id}","placed_at":"${new Date(time).toISOString()}","region":"${region}",` +
        `"customer_id":"cus-${dice.digits(5)}","total":${money(total)},"currency":"USD",` +
        `"payment":{${outcome},"method":"${method}","transaction_id":7${dice.digits(9)}${dice.digits(9)}},` +
        `"items":[${items.join(',')}],"coupon":${coupon}}`,
      headers: { 'trace-id': dice.token() + dice.token(), channel: dice.pick(['web', 'ios', 'android']) },
    };
  },
};
