import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { outputFolder } from '../scripts/build/freshness.mjs';
import { expect, test } from './fixtures.ts';

test('the scripts that the window waits for hold neither zod, the grid nor the chart', () => {
  const read = (name) => readFileSync(join(outputFolder('renderer'), name), 'utf8');
  const scripts = read('index.html')
    .match(/[\w-]+\.js\b/g)
    .map(read)
    .join();
  const held = ['cm-content', 'ZodError', 'ag-root-wrapper', 'u-legend'].filter((mark) => scripts.includes(mark));
  expect(held).toEqual(['cm-content']);
});
