/** Runs tasks one at a time, in the order given. One that fails does not hold up the rest. */
export class TaskQueue {
  private last: Promise<unknown> = Promise.resolve();

  run<Value>(task: () => Promise<Value>): Promise<Value> {
    const done = this.last.then(task);
    this.last = done.catch(() => {});
    return done;
  }

  /** Resolves when the tasks given so far have ended, in whatever way. */
  async settled(): Promise<void> {
    await this.last;
  }
}
