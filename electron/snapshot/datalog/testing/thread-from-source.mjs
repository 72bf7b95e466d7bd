import { register } from 'tsx/esm/api';

register();
await import('../datalog-thread.ts');
