import { parentPort, workerData } from 'node:worker_threads';
import { InflationSlot } from '../kafka/records/inflation-slot.ts';

const slots = (workerData as SharedArrayBuffer[]).map((memory) => new InflationSlot(memory));
parentPort?.on('message', (index: number) => slots[index]?.inflate());
