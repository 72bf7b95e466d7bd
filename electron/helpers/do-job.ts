import { InflationSlot } from '../kafka/records/inflation-slot.ts';
import { FieldTree } from '../serdes/json/fields.ts';
import { ScanSlot } from '../serdes/json/scan-slot.ts';
import { JsonScanner } from '../serdes/json/scanner.ts';
import type { HelperJob } from './jobs.ts';

const MOST_SCANNERS = 16;

/** By their paths. Each keeps what it has learnt of its records' layout. */
const scanners = new Map<string, JsonScanner>();

function scannerFor({ paths }: HelperJob & { kind: 'scan' }): JsonScanner {
  const key = JSON.stringify(paths);
  const known = scanners.get(key);
  if (known) return known;
  const tree = new FieldTree(false);
  for (const path of paths) tree.want(path);
  const scanner = new JsonScanner(tree);
  if (scanners.size === MOST_SCANNERS) scanners.clear();
  scanners.set(key, scanner);
  return scanner;
}

export async function doJob(job: HelperJob): Promise<void> {
  if (job.kind === 'scan') new ScanSlot(job.memory).scan(scannerFor(job));
  else await new InflationSlot(job.memory).inflate();
}
