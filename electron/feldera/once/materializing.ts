import type { CompilerMessage } from '../../../shared/feldera.ts';
import { withoutComments } from '../../../shared/feldera-sql/statements.ts';
import type { FelderaServer } from '../server.ts';
import { lastDeclaredView } from './relations.ts';

const ADDED = ' MATERIALIZED';

/**
 * A pipeline takes its first step before anyone can listen, so the rows that a view has without input, such as a count
 * of 0, come only in a snapshot. This server is sent the last view as materialized, and tells of `program` as written.
 */
export function materializingLastView(server: FelderaServer, program: string): FelderaServer {
  const view = lastDeclaredView(program);
  if (!view || view.modifier) return server;
  const { start } = view.span;
  const keywordsLength = withoutComments(program)
    .slice(start)
    .search(/\s+VIEW\b/i);
  const head = program.slice(0, start + keywordsLength);
  const sent = head + ADDED + program.slice(head.length);
  const lines = head.split(/\r\n|\r|\n/);
  const lastKept = lines.at(-1)?.length ?? 0;

  const columnAsWritten = (line: number, column: number): number =>
    line === lines.length && column > lastKept ? Math.max(lastKept, column - ADDED.length) : column;
  function asWritten(message: CompilerMessage): CompilerMessage {
    if (!message.place) return message;
    const { line, column, endLine, endColumn } = message.place;
    const place = {
      line,
      column: columnAsWritten(line, column),
      endLine,
      endColumn: columnAsWritten(endLine, endColumn),
    };
    return { ...message, place };
  }

  return {
    ...server,
    create: (name, _code, description, signal) => server.create(name, sent, description, signal),
    async pipeline(name, signal) {
      const pipeline = await server.pipeline(name, signal);
      return { ...pipeline, code: program, messages: pipeline.messages.map(asWritten) };
    },
  };
}
