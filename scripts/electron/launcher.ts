// How an installed `riffle` opens the app. It is built into dist/launcher/, so it needs none of the tools.
import { resolve } from 'node:path';
import { runMain } from '../commands.ts';
import { openApp } from './command.ts';

await runMain(() => openApp(resolve(import.meta.dirname, '../..')));
