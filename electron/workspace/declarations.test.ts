import { expect, it, vi } from 'vitest';
import { SANDBOX } from '../../shared/connections.ts';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { Declarations } from './declarations.ts';
import { WorkspaceStore } from './workspace-store.ts';

const LOCAL = { kind: 'kafka', id: 'local', name: 'Local', bootstrap: 'localhost:9092' };
const stream = (name, text = name) => ({ kind: 'STREAM', name, text });

async function open(folder = tempFolder()) {
  const store = await WorkspaceStore.open(folder);
  const notify = vi.fn();
  return { folder, store, notify, declarations: new Declarations(store, notify) };
}

it("keeps each connection's declarations over a restart, and drops them with it", async () => {
  const { folder, store, declarations, notify } = await open();
  await store.saveConnection(LOCAL);
  await declarations.change(SANDBOX.id, [], [stream('A')]);
  await declarations.change(LOCAL.id, [], [stream('B')]);
  expect(notify).toHaveBeenLastCalledWith('declarations.changed', { declarations: store.workspace.declarations });

  const restarted = await open(folder);
  expect(restarted.declarations.statementsOf(LOCAL.id)).toEqual(['B']);
  await restarted.store.removeConnection(LOCAL.id);
  await restarted.declarations.change(LOCAL.id, [], [stream('LATE')]);
  expect((await open(folder)).store.workspace.declarations).toEqual([{ ...stream('A'), connectionId: SANDBOX.id }]);
});

it('keeps the changes of two runs that started together', async () => {
  const { store, declarations } = await open();
  await declarations.change(SANDBOX.id, [], [stream('A'), stream('B'), stream('C')]);
  const [first, second] = [declarations.follow(SANDBOX.id), declarations.follow(SANDBOX.id)];
  first([stream('A', 'A again'), stream('C'), stream('D')]);
  second([stream('A'), stream('B'), stream('E')]);
  expect(declarations.statementsOf(SANDBOX.id)).toEqual(['A again', 'D', 'E']);
  await store.flush();
});
