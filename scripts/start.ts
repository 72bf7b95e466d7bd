import { runInForeground, runScript, say } from './commands.ts';
import { lacksDisplay } from './electron/display.ts';
import { prepareApp } from './electron/prepare.ts';

await runScript(async () => {
  if (lacksDisplay()) {
    say('There is no display, so Riffle runs unseen under Xvfb. To reach it, add: -- --remote-debugging-port=9222');
  }
  const { executable, args, env } = await prepareApp();
  return runInForeground(executable, [...args, ...process.argv.slice(2)], { env, cwd: process.env.INIT_CWD });
});
