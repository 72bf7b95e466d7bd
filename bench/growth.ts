import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { say } from '../scripts/commands.ts';
import { temporaryFolder } from '../scripts/temporary.ts';
import { groupDigits } from '../shared/wording.ts';
import { programPath } from './contenders.ts';
import { GROWTH_CASES } from './growth/cases.ts';
import { table } from './report.ts';

const HEADER = ['What grows', 'Full size', 'Tenth s', 'Full s', 'Growth'];
const PATIENCE_MS = 300_000;

/** The processor time of each case at its full size and at a tenth of it, in a process of its own. */
export async function timeGrowth(): Promise<string[]> {
  const folder = temporaryFolder('bench-growth');
  const rows: string[][] = [];
  for (const [name, [size]] of Object.entries(GROWTH_CASES)) {
    say(`  ${name}`);
    const args = [programPath('growth'), name, folder];
    const { stdout } = await promisify(execFile)(process.execPath, args, { timeout: PATIENCE_MS });
    const [tenth = 0, full = 0] = stdout.split('\n').map(Number);
    rows.push([name, groupDigits(size), tenth.toFixed(3), full.toFixed(3), `${(full / tenth).toFixed(1)}x`]);
  }
  return ['Processor time with ten times the input:', table(HEADER, rows)];
}
