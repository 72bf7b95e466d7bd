import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileVersion, readStamp, STAMP_FILE } from './freshness.mjs';

export interface OutputFile {
  readonly name: string;
  readonly content: string | Uint8Array;
  /** Entries keep their names from build to build. Every other file's name holds a hash of its content. */
  readonly isEntry: boolean;
}

/** A process started from an older build may yet import one of that build's chunks. */
const KEEP_REPLACED_MS = 24 * 60 * 60 * 1000;

/**
 * Puts a build into a flat folder without a lock, while others run from it or publish into it: each file appears
 * whole, and an entry only after the chunks that it imports.
 */
export function publish(folder: string, files: readonly OutputFile[], sources: string): void {
  mkdirSync(folder, { recursive: true });
  const replaced = Object.keys(readStamp(folder)?.outputs ?? {});
  const outputs: Record<string, string> = {};
  for (const file of files.toSorted((a, b) => Number(a.isEntry) - Number(b.isEntry))) {
    outputs[file.name] = writeWhole(join(folder, file.name), file.content);
  }
  writeWhole(join(folder, STAMP_FILE), JSON.stringify({ sources, outputs }));

  const now = new Date();
  for (const name of replaced) {
    const path = join(folder, name);
    if (!(name in outputs) && existsSync(path)) utimesSync(path, now, now);
  }
  for (const name of readdirSync(folder)) {
    const path = join(folder, name);
    const modified = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? now.getTime();
    if (now.getTime() - modified > KEEP_REPLACED_MS) rmSync(path, { recursive: true, force: true });
  }
}

/** Removes at once the chunks that are kept for processes of older builds. */
export function removeReplaced(folder: string): void {
  const outputs = readStamp(folder)?.outputs ?? {};
  for (const name of readdirSync(folder)) {
    if (name !== STAMP_FILE && !(name in outputs)) rmSync(join(folder, name), { recursive: true, force: true });
  }
}

/** Gives the version of this very content, whoever overwrites it a moment later. */
function writeWhole(path: string, content: string | Uint8Array): string {
  const partial = `${path}.${randomUUID()}.partial`;
  writeFileSync(partial, content);
  const version = fileVersion(partial);
  renameSync(partial, path);
  return version;
}
