import { readdirSync, readFileSync, readlinkSync } from 'node:fs';

/** One process, as Linux's /proc tells of it. */
export interface ProcessFacts {
  readonly pid: number;
  readonly commandLine: string;
  /** Resident, without the mapped files that the processes share. */
  readonly megabytes: number;
  /** What each descriptor leads to: a path, or the like of `socket:[1]`. */
  readonly open: readonly string[];
}

/** A process may end, or close a descriptor, while it is being read. */
function unlessGone<Value>(read: () => Value): Value[] {
  try {
    return [read()];
  } catch {
    return [];
  }
}

function describe(pid: number): ProcessFacts {
  const commandLine = readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ');
  const sizes = [...readFileSync(`/proc/${pid}/status`, 'utf8').matchAll(/^Rss(?:Anon|Shmem):\s*(\d+)/gm)];
  return {
    pid,
    commandLine,
    megabytes: Math.round(sizes.reduce((sum, [, kilobytes]) => sum + Number(kilobytes), 0) / 1024),
    open: readdirSync(`/proc/${pid}/fd`).flatMap((fd) => unlessGone(() => readlinkSync(`/proc/${pid}/fd/${fd}`))),
  };
}

/** A process, and after it all its descendants. */
export function processTree(root: number): ProcessFacts[] {
  const parents = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) =>
      unlessGone(
        () => [Number(pid), Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1])] as const,
      ),
    );
  const family = (pid: number): number[] => [
    pid,
    ...parents.filter(([, parent]) => parent === pid).flatMap(([child]) => family(child)),
  ];
  return family(root).flatMap((pid) => unlessGone(() => describe(pid)));
}

/** One that has ended, and only waits for its parent to notice, is not. */
export function isAlive(pid: number): boolean {
  return unlessGone(() => readFileSync(`/proc/${pid}/status`, 'utf8')).some((status) => !/^State:\s*Z/m.test(status));
}
