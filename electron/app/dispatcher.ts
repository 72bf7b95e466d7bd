import { z } from 'zod';
import { RiffleError } from '../../shared/errors.ts';
import { type CallInput, type CallName, type CallOutput, callInputs, type Reply } from '../../shared/ipc.ts';
import { replyWith } from '../runs/protocol.ts';

type Outcome<Name extends CallName> = [CallOutput<Name>] extends [undefined]
  ? Promise<void>
  : Promise<CallOutput<Name>>;

export type Handlers = { [Name in CallName]: (input: CallInput<Name>) => Outcome<Name> };

function isCallName(name: unknown): name is CallName {
  return typeof name === 'string' && Object.hasOwn(callInputs, name);
}

/** The one way in from the window. Nothing reaches a handler unchecked. */
export function dispatch(
  handlers: Handlers,
  { fromOwnPage, name, input }: { fromOwnPage: boolean; name: unknown; input: unknown },
): Promise<Reply<unknown>> {
  return replyWith<unknown>(() => {
    if (!fromOwnPage) throw new RiffleError('FORBIDDEN', "Only Riffle's own page may make calls.");
    if (!isCallName(name)) throw new RiffleError('INTERNAL', `There is no call named "${name}".`);
    const parsed = callInputs[name].safeParse(input);
    if (!parsed.success) throw new RiffleError('INTERNAL', `Bad input to ${name}: ${z.prettifyError(parsed.error)}`);
    // The compiler cannot see that the schema and the handler were chosen by one name.
    return handlers[name](parsed.data as never);
  });
}
