let trail: WeakRef<HTMLElement>[] = [];

/** Notes where the focus has been, for as long as the page lives. */
export function keepFocusTrail(): void {
  document.addEventListener('focusin', ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    const others = trail.filter((place) => place.deref()?.isConnected && place.deref() !== target);
    trail = [new WeakRef(target), ...others];
  });
}

/**
 * Gives a focus that is nowhere to the latest place that can still take it. That is not always what opened a dialog, which
 * may have been the item of a menu, or the button of a row that is now deleted.
 */
export function returnFocus(): void {
  for (const place of trail) {
    if (document.activeElement !== document.body) return;
    place.deref()?.focus({ preventScroll: true });
  }
}
