import { expect, it } from 'vitest';
import { PAGE_BYTES, pageText } from './byte-pages.ts';

it('breaks no character between pages', () => {
  const text = `a${'😀é'.repeat(PAGE_BYTES.Raw / 2)}`;
  const bytes = new TextEncoder().encode(text);
  expect([0, 1, 2, 3].map((page) => pageText(bytes, 'Raw', page)).join('')).toBe(text);
});

it('shows control characters, and keeps lines', () => {
  expect(pageText(new Uint8Array([0, 97, 13, 10, 0xff]), 'Raw', 0)).toBe('␀a␍\n�');
});

it('numbers a later page of hex from the start of the value', () => {
  const bytes = new Uint8Array(PAGE_BYTES.Hex + 2).fill(65);
  expect(pageText(bytes, 'Hex', 1)).toMatch(/^000800 {2}41 41 +AA$/);
});
