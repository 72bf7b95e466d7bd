import { parentPort } from 'node:worker_threads';
import { doJob } from './do-job.ts';

parentPort?.on('message', doJob);
