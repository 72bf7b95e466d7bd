import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { isBuiltFrom, treeVersion } from './freshness.mjs';
import { publish } from './publish.ts';

let folder;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'riffle-publish-'));
});
afterEach(() => rmSync(folder, { recursive: true }));

function publishBuild(version) {
  const entry = { name: 'main.js', content: `import './chunk-${version}.js';`, isEntry: true };
  publish(folder, [entry, { name: `chunk-${version}.js`, content: '', isEntry: false }], version);
}

function ageEverything() {
  for (const name of readdirSync(folder)) utimesSync(join(folder, name), 0, 0);
}

const chunks = () => readdirSync(folder).filter((name) => name.startsWith('chunk-'));

describe('a published build', () => {
  it('is fresh for its own sources only', () => {
    expect(isBuiltFrom(folder, 'a')).toBe(false);
    publishBuild('a');
    expect([isBuiltFrom(folder, 'a'), isBuiltFrom(folder, 'b')]).toEqual([true, false]);
  });

  it.each([
    ['deleted', () => rmSync(join(folder, 'chunk-a.js'))],
    ['overwritten by another build', () => writeFileSync(join(folder, 'main.js'), 'older')],
  ])('is stale once an output is %s', (_, damage) => {
    publishBuild('a');
    damage();
    expect(isBuiltFrom(folder, 'a')).toBe(false);
  });

  it('keeps the chunks it replaces, however old, until a later day', () => {
    publishBuild('a');
    ageEverything();
    publishBuild('b');
    expect(chunks()).toEqual(['chunk-a.js', 'chunk-b.js']);
    expect(readFileSync(join(folder, 'main.js'), 'utf8')).toContain('chunk-b.js');

    ageEverything();
    publishBuild('c');
    expect(chunks()).toEqual(['chunk-b.js', 'chunk-c.js']);
  });
});

describe("the sources' version", () => {
  it.each([
    ['changes with an edit', () => writeFileSync(join(folder, 'deep/a.ts'), 'edited'), true],
    ['changes with a move back in time', () => utimesSync(join(folder, 'deep/a.ts'), 0, 0), true],
    ['changes with a new file', () => writeFileSync(join(folder, 'b.css'), ''), true],
    ['changes with a removal', () => rmSync(join(folder, 'deep/a.ts')), true],
    ['ignores tests', () => writeFileSync(join(folder, 'deep/a.test.ts'), ''), false],
  ])('%s', (_, act, changes) => {
    mkdirSync(join(folder, 'deep'));
    writeFileSync(join(folder, 'deep/a.ts'), '');
    const before = treeVersion([folder]);
    act();
    expect(treeVersion([folder]) !== before).toBe(changes);
  });
});
