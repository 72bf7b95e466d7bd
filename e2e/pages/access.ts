import { expect, type Page } from '@playwright/test';
import axe from 'axe-core';

const THEMES = ['dark', 'light'] as const;

async function seriousFindings(page: Page, options: axe.RunOptions): Promise<string[]> {
  // Preloading would fetch the style sheets, which the page's security policy forbids.
  const settings = JSON.stringify({ ...options, preload: false, resultTypes: ['violations'] });
  const violations = await page.evaluate<axe.Result[]>(`axe.run(${settings}).then(({ violations }) => violations)`);
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
}

/** Fails on any serious or critical finding of axe-core in what the window shows now, in either theme. */
export async function expectAccessible(page: Page): Promise<void> {
  // The debugger evaluates it, so the page's security policy stays as it ships.
  if (await page.evaluate('!window.axe')) await page.evaluate(axe.source);
  for (const colorScheme of THEMES) {
    await page.emulateMedia({ colorScheme });
    // The themes differ only in their colours.
    const options = colorScheme === 'dark' ? { runOnly: ['color-contrast'] } : {};
    expect(await seriousFindings(page, options), `in the ${colorScheme} theme`).toEqual([]);
  }
}
