// Built beside kept-snapshot.ts, as it is beside a run's process.
import '../../electron/snapshot/store/part-thread.ts';
