import { type Choices, Dice } from '../dice.ts';
import { inIncident, REGIONS } from '../incident.ts';
import type { SandboxTopic } from '../topic.ts';

const PARTITIONS = 3;
const PATHS: Choices<string> = ['/', '/search', '/coffee', '/tea', '/café-crème', '/cart', '/checkout', '/account'];
const DEVICES: Choices<string> = [
  '{"type":"phone","os":"Android"}',
  '{"type":"phone","os":"iOS"}',
  '{"type":"desktop","os":"Windows"}',
  '{"type":"desktop","os":"macOS"}',
  '{"type":"tablet","os":"iPadOS"}',
];

export const pageviews: SandboxTopic = {
  name: 'pageviews',
  partitions: PARTITIONS,
  recordsPerSecond: 30,
  record({ partition, offset, time, dice }) {
    // A visitor stays for a few minutes, in one partition, with one region and device.
    const visitorNumber = (Math.floor(offset / 12) + dice.below(200)) * PARTITIONS + partition;
    const visitor = new Dice(visitorNumber);
    const id = `vis-${visitorNumber % 1e8}`;
    const region = visitor.pick(REGIONS);

    const path = dice.pick(PATHS);
    const timedOut = path === '/checkout' && inIncident(region, time) && dice.chance(0.7);
    const status = timedOut ? 504 : dice.chance(0.02) ? dice.pick([404, 500]) : 200;
    const loadMs = timedOut ? 10_000 + dice.below(200) : 80 + Math.floor(dice.fraction() ** 4 * 1500);
    const referrer = dice.chance(0.2) ? `,"referrer":"${dice.pick(['search', 'newsletter', 'social'])}"` : '';

    return {
      key: id,
      value:
        `{"visitor_id":"${id}","session_id":4${visitor.digits(9)}${visitor.digits(9)},"viewed_at":${time},` +
        `"region":"${region}","path":"${path}","status":${status},"load_ms":${loadMs},` +
        `"device":${visitor.pick(DEVICES)}${referrer}}`,
    };
  },
};
