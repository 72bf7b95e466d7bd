#!/usr/bin/env node
import { existsSync } from 'node:fs';

/** An installed package has the bundles, and nothing to build them from. */
const checkout = new URL('checkout.mjs', import.meta.url);
const args = process.argv.slice(2);
const opensApp =
  args.length === 0 || /^(?!-).*\.riffle$|^--(user-data-dir|remote-debugging-port)=/is.test(args[0] ?? '');
const program = new URL(opensApp ? '../dist/launcher/launcher.js' : '../dist/cli/main.js', import.meta.url);

if (existsSync(checkout)) {
  const { buildCommandLine, startApp } = await import('./checkout.mjs');
  await (opensApp ? startApp(args) : buildCommandLine());
} else if (!existsSync(program)) {
  console.error(
    'error: This copy of Riffle was packed without being built.\n' +
      'hint: In its checkout, run `npm ci` and `npm pack --ignore-scripts=false`, then install that tarball.',
  );
  process.exit(1);
}
await import(program.href);
