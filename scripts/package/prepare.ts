import { buildToShip } from '../build.ts';
import { runScript } from '../commands.ts';

await runScript(async () => {
  await buildToShip();
  return 0;
});
