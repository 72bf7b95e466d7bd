import { parentPort } from 'node:worker_threads';
import { replyWith } from '../../runs/protocol.ts';
import { Session } from './session.ts';

const session = new Session();

parentPort?.on('message', async ({ step, args }: { step: keyof Session; args: unknown[] }) => {
  parentPort?.postMessage(await replyWith(() => Reflect.apply(session[step], session, args)));
});
