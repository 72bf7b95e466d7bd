import { type ReactNode, useState } from 'react';
import type { ErrorInfo } from '../../../shared/errors.ts';
import type { Pipeline, Relation } from '../../../shared/feldera.ts';
import { isUp } from '../../../shared/feldera-status.ts';
import { useReply } from '../../lib/use-reply.ts';
import { Choice } from '../../ui/choice.tsx';
import { useConnections } from '../connections/store.ts';

export interface TargetNames {
  readonly connectionId?: string;
  readonly pipeline?: string;
  readonly table?: string;
}

export interface Target {
  readonly connectionId: string;
  readonly pipeline?: Pipeline;
  readonly table?: Relation;
  /** Why nothing can be fed to it. */
  readonly obstacle?: Pick<ErrorInfo, 'message' | 'hint'>;
  /** The fields for what was not given. */
  readonly choices: ReactNode;
  retry(): void;
}

function obstacleOf(pipeline: Pipeline): Target['obstacle'] {
  const { name, deployment, failure, tables } = pipeline;
  if (!isUp(pipeline)) {
    const hint = failure ?? 'Only a running or paused pipeline takes rows.';
    return { message: `${name} is ${deployment.toLowerCase()}.`, hint };
  }
  return tables.length === 0 ? { message: `${name} has no table.` } : undefined;
}

function byName(all: readonly { readonly name: string }[]): [string, string][] {
  return all.map(({ name }) => [name, name]);
}

/** The table to feed. What is left open starts at the first that could take rows. */
export function useTarget(given: TargetNames): Target {
  const [chosen, choose] = useState(given);
  const [attempt, setAttempt] = useState(0);
  const servers = useConnections().filter(({ kind }) => kind === 'feldera');
  const connectionId = chosen.connectionId ?? servers[0]?.id ?? '';
  const listing = useReply('feldera.pipelines', given.pipeline ? undefined : { connectionId }, { attempt });
  const pipelines = listing?.ok ? listing.value : [];
  const name = chosen.pipeline ?? (pipelines.find(isUp) ?? pipelines[0])?.name;
  const reply = useReply('feldera.pipeline', name ? { connectionId, name } : undefined, { attempt });
  const pipeline = reply?.ok ? reply.value : undefined;
  const tables = pipeline?.tables ?? [];
  const table = tables.find((each) => each.name === chosen.table) ?? tables[0];

  const error = [listing, reply].find((each) => each?.ok === false)?.error;
  const none =
    listing?.ok && !name ? { message: 'This server has no pipeline.', hint: 'Create one first.' } : undefined;
  const choices = (
    <>
      {!given.connectionId && servers.length > 1 && (
        <Choice
          label="Connection"
          options={servers.map((server) => [server.id, server.name])}
          value={connectionId}
          onChange={(id) => choose({ connectionId: id })}
        />
      )}
      {!given.pipeline && (
        <Choice
          label="Pipeline"
          options={byName(pipelines)}
          value={name ?? ''}
          onChange={(next) => choose({ connectionId, pipeline: next })}
        />
      )}
      <Choice
        label="Table"
        options={byName(tables)}
        value={table?.name ?? ''}
        onChange={(next) => choose({ connectionId, pipeline: name, table: next })}
      />
    </>
  );
  const obstacle = error ?? none ?? (pipeline && obstacleOf(pipeline));
  return { connectionId, pipeline, table, obstacle, choices, retry: () => setAttempt(attempt + 1) };
}
