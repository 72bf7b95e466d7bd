/** The first that a tab has stands for its result. */
const RESULT_PARTS = [
  '.ag-cell-focus',
  '.ag-cell',
  '[role="listbox"][tabindex="0"], table[tabindex="0"], tr[tabindex="0"]',
  '[aria-label="Result"] button:enabled',
];

export function focusEditor(panel: HTMLElement | null): void {
  panel?.querySelector<HTMLElement>('.cm-content[contenteditable="true"]')?.focus();
}

export function focusResult(panel: HTMLElement | null): void {
  const parts = RESULT_PARTS.flatMap((selector) => [...(panel?.querySelectorAll<HTMLElement>(selector) ?? [])]);
  // A grid also draws rows just out of sight, and going to one would scroll it.
  const inSight = (part: HTMLElement): boolean => {
    const { left, top, height } = part.getBoundingClientRect();
    return part.contains(document.elementFromPoint(left + 4, top + height / 2));
  };
  (parts.find(inSight) ?? parts[0] ?? panel)?.focus();
}
