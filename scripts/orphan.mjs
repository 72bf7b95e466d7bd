/**
 * npm passes a signal on to the shell that it runs a script in, and Debian's shell dies of it without telling the
 * script. Losing the parent therefore counts as being told to stop.
 */
export function terminateWhenOrphaned() {
  const parent = process.ppid;
  const watch = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(watch);
    process.kill(process.pid, 'SIGTERM');
  }, 200).unref();
}
