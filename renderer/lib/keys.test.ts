import { expect, it } from 'vitest';
import { presses } from './keys.ts';

const NONE = { metaKey: false, ctrlKey: false, shiftKey: false, altKey: false };

it.each([
  ['a letter', { key: 'k', code: 'KeyK', ctrlKey: true }, 'Ctrl+K', true],
  ['Ctrl for Cmd', { key: 'k', code: 'KeyK', ctrlKey: true }, 'Cmd+K', false],
  ['a Shift too many', { key: 'T', code: 'KeyT', ctrlKey: true, shiftKey: true }, 'Ctrl+T', false],
  ['AltGr, which types a sign', { key: '€', code: 'KeyE', ctrlKey: true, altKey: true }, 'Ctrl+E', false],
  ['a letter that Dvorak moves', { key: 't', code: 'KeyK', ctrlKey: true }, 'Ctrl+K', false],
  ['a Cyrillic letter', { key: 'л', code: 'KeyK', ctrlKey: true }, 'Ctrl+K', true],
  ['a French digit', { key: '&', code: 'Digit1', metaKey: true }, 'Cmd+1', true],
  ['a French full stop', { key: '.', code: 'Comma', ctrlKey: true, shiftKey: true }, 'Ctrl+.', true],
])('reads %s', (_, press, keys, expected) => {
  expect(presses({ ...NONE, ...press }, keys)).toBe(expected);
});
