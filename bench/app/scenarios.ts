import { timeIdle } from './idle.ts';
import { timeLive } from './live.ts';
import { measureMemory } from './memory.ts';
import { timeNewest } from './newest.ts';
import { timeSqlInApp } from './sql-in-app.ts';
import { timeStart } from './start.ts';
import { timeWindowInApp } from './window-in-app.ts';

/** Each gives its figures in words, and throws if the app's answer is wrong. */
export const IN_THE_APP = [
  { name: 'newest', topic: 'deep', time: timeNewest },
  { name: 'sql-app', topic: 'large', time: timeSqlInApp },
  { name: 'window-app', topic: 'large', time: timeWindowInApp },
  { name: 'app-start', topic: 'small', time: timeStart },
  { name: 'live', topic: 'small', time: timeLive },
  { name: 'app-memory', topic: 'huge', time: measureMemory },
  { name: 'idle', topic: 'small', time: timeIdle },
] as const;
