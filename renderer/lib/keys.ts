type Press = Pick<KeyboardEvent, 'key' | 'code' | 'metaKey' | 'ctrlKey' | 'shiftKey' | 'altKey'>;

/** Digits go by their place, as some layouts shift them, and so do the letters of a layout that has no Latin ones. */
function keyOf({ key, code }: Press): string {
  const byPlace = code.startsWith('Digit') || (code.startsWith('Key') && /^[^\p{ASCII}]$/u.test(key));
  return (byPlace ? code.slice(-1) : key).toLowerCase();
}

/** `keys` are as the user reads them: "Cmd+Shift+T". */
export function presses(press: Press, keys: string): boolean {
  const parts = keys.toLowerCase().split('+');
  const key = parts.at(-1);
  // Some layouts need Shift for a mark.
  const anyShift = /^\p{P}$/u.test(key ?? '') && !parts.includes('shift');
  return (
    (anyShift ? press.key : keyOf(press)) === key &&
    press.metaKey === parts.includes('cmd') &&
    press.ctrlKey === parts.includes('ctrl') &&
    (anyShift || press.shiftKey === parts.includes('shift')) &&
    press.altKey === parts.includes('alt')
  );
}
