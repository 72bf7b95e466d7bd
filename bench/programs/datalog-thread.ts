// Built beside growth.ts, as it is beside a run's process.
import '../../electron/snapshot/datalog/datalog-thread.ts';
