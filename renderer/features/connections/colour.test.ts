import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { CONNECTION_COLOURS } from '../../../shared/connection-colours.ts';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
const declared = (css) =>
  Object.fromEntries([...css.matchAll(/(--[\w-]+): (?:var\()?([#\w-]+)/g)].map((m) => m.slice(1)));

function luminance(hex) {
  const [red, green, blue] = hex.match(/\w\w/g).map((pair) => {
    const part = Number.parseInt(pair, 16) / 255;
    return part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(...pair) {
  const [darker, lighter] = pair.map(luminance).sort((a, b) => a - b);
  return (lighter + 0.05) / (darker + 0.05);
}

it.each(CONNECTION_COLOURS)("has WCAG's contrast for text and for shapes in %s, in both themes", (colour) => {
  const own = declared(read('./colour.css').split(`[data-colour="${colour}"]`)[1].split('}')[0]);
  const [light, dark] = read('../../styles/tokens.css').split('@media').map(declared);
  for (const theme of [light, { ...light, ...dark }]) {
    expect(contrast(own['--colour-fill'], theme['--on-accent'])).toBeGreaterThan(4.5);
    for (const surface of ['--surface', '--surface-sunken', '--surface-raised'])
      expect(contrast(theme[own['--colour']], theme[surface])).toBeGreaterThan(3);
  }
});
