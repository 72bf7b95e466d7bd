import { buildIfStale } from './build.ts';
import { runScript } from './commands.ts';
import { openApp } from './electron/command.ts';
import { ROOT } from './root.mjs';

await runScript(async () => {
  await buildIfStale('app', 'renderer');
  return openApp(ROOT, process.env.INIT_CWD);
});
