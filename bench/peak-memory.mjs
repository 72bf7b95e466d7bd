// Loaded ahead of Riffle, since systems have no common way to ask this of another process.
import { writeSync } from 'node:fs';

process.once('exit', () => writeSync(2, `Peak memory: ${process.resourceUsage().maxRSS} KiB\n`));
