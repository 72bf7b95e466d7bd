import { expect } from 'vitest';

const REPORT = 'process.once("exit", () => console.error("Peak KiB:", process.resourceUsage().maxRSS))';

/** NODE_OPTIONS for a process that must do with little. Buffers lie outside the heap, so it also tells its peak. */
export const MEMORY_CAP = `--max-old-space-size=512 --import=data:text/javascript,${encodeURIComponent(REPORT)}`;

export function expectLittleMemory(stderr: string, mostMiB = 1024): void {
  // On Linux a process starts with its parent's peak.
  const most = Math.max(mostMiB * 1024, process.resourceUsage().maxRSS);
  expect(Number([...stderr.matchAll(/^Peak KiB: (\d+)$/gm)].at(-1)?.[1]), stderr.slice(0, 2000)).toBeLessThanOrEqual(
    most,
  );
}
