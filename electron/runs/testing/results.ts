export const WINDOWED = { kind: 'table', window: { sizeMs: 1000, advanceMs: 1000 } } as const;
export const TEXT_COLUMN = { name: 'text', type: { kind: 'STRING' } } as const;

export function query(text = '') {
  return { text, range: { from: { kind: 'start' }, to: { kind: 'live' } } } as const;
}

export function textRows(count: number) {
  return Array.from({ length: count }, (_, index) => ({ cells: [`row ${index}`] }));
}

export const ALL_AS_CSV = { format: { kind: 'csv', separator: ',' }, rows: 'all' };
