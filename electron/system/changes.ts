/** Wakes those who wait for something to change. They look for themselves at what did. */
export class Changes {
  private readonly waiters = new Set<() => void>();

  notify(): void {
    for (const wake of this.waiters) wake();
  }

  /** Resolves at the next change, or after `millis`. */
  next(millis?: number): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        this.waiters.delete(wake);
        resolve();
      };
      const timer = millis === undefined ? undefined : setTimeout(wake, millis);
      this.waiters.add(wake);
    });
  }
}
