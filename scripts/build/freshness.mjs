// Plain JavaScript, because every `riffle` command runs this first and cannot afford a TypeScript loader.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { ROOT } from '../root.mjs';

/** @typedef {keyof typeof SOURCES} Target */
/** @typedef {{ sources: string, outputs: Record<string, string> }} Stamp What a build read and wrote. */

const SOURCES = {
  cli: ['electron', 'shared'],
  app: ['electron', 'shared'],
  renderer: ['renderer', 'shared'],
  launcher: ['scripts'],
  bench: ['bench/programs', 'bench/event-tally.ts', 'bench/growth', 'electron', 'shared'],
};
const COMMON_SOURCES = ['scripts/build', 'tsconfig.base.json', 'package.json', 'package-lock.json'];
const NEVER_BUNDLED = /^testing$|\.test\.tsx?$|^\./;

export const TARGETS = Object.keys(SOURCES);
export const STAMP_FILE = '.stamp.json';

/** @type {(target: Target) => string} */
export const outputFolder = (target) => join(ROOT, 'dist', target);

/** @type {(path: string) => string} */
export function fileVersion(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats ? `${stats.size}@${stats.mtimeMs}` : 'absent';
}

/**
 * Text that changes whenever a file at or below `paths` is added, edited, renamed or removed.
 * @type {(paths: readonly string[]) => string}
 */
export function treeVersion(paths) {
  let version = '';
  for (const path of paths) {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory()) {
      const names = readdirSync(path).filter((name) => !NEVER_BUNDLED.test(name));
      version += treeVersion(names.map((name) => path + sep + name));
    } else if (stats) {
      version += `${path} ${stats.size}@${stats.mtimeMs}\n`;
    }
  }
  return version;
}

/** @type {(target: Target) => string} */
export const sourceVersion = (target) =>
  treeVersion([...SOURCES[target], ...COMMON_SOURCES].map((path) => join(ROOT, path)));

/** @type {(folder: string) => Stamp | undefined} */
export function readStamp(folder) {
  const path = join(folder, STAMP_FILE);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
}

/**
 * The outputs are checked too: that notices a deleted one, and one that a slower, older build has overwritten.
 * @type {(folder: string, sources: string) => boolean}
 */
export function isBuiltFrom(folder, sources) {
  const stamp = readStamp(folder);
  if (stamp?.sources !== sources) return false;
  return Object.entries(stamp.outputs).every(([name, version]) => fileVersion(join(folder, name)) === version);
}

/** @type {(target: Target) => boolean} */
export const isFresh = (target) => isBuiltFrom(outputFolder(target), sourceVersion(target));
