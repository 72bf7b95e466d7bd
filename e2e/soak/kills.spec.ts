import { test } from '../fixtures.ts';
import { killAtRandom } from './kills.ts';

const KILLS = 50;
const SEED = Number(process.env.RIFFLE_SOAK_SEED ?? 1);

for (const [index, kind] of (['default', 'named'] as const).entries()) {
  test(`a ${kind} workspace is whole after ${KILLS} kills at random moments`, async ({ folder }) => {
    const { withinSave } = await killAtRandom(folder, kind, KILLS, SEED + index);
    console.log(`${withinSave} of ${KILLS} kills fell within a save.`);
  });
}
