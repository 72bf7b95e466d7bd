/** For finding a text in any case. Lower case alone would not do, as a sigma's depends on its place in the word. */
export function folded(text: string): string {
  const lower = text.toLowerCase();
  return lower.includes('ς') ? lower.replaceAll('ς', 'σ') : lower;
}
