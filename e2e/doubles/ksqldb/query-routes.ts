import { prepareScript } from '../../../electron/engine/script.ts';
import { parseStatement } from '../../../shared/ksql/parser.ts';
import { splitStatements } from '../../../shared/ksql/script.ts';
import type { Request } from '../listener.ts';
import type { Reply } from '../reply.ts';
import type { Body } from './bodies.ts';
import { Delivery } from './delivery.ts';
import { DELIMITED, framingFor, legacyFramingFor, PLAIN_JSON, WRAPPED } from './framings.ts';
import type { Mishaps } from './mishaps.ts';
import { phraseOf } from './phrases.ts';
import { answerPrint } from './print.ts';
import { BAD_REQUEST, badStatement, blaming, Refusal, SERVER_ERROR } from './refusal.ts';
import { type Answer, answerSelect } from './selects.ts';
import type { Server } from './server.ts';
import { Session } from './session.ts';

export interface Exchange {
  readonly server: Server;
  readonly mishaps: Mishaps;
  readonly request: Request;
  readonly body: Body;
  readonly reply: Reply;
}

export function requireHttp2({ httpVersionMajor }: Request): void {
  if (httpVersionMajor !== 2) throw new Refusal(40004, 'This endpoint is only available when using HTTP2');
}

/** The first of the offered types that the request accepts. */
export function negotiate({ headers }: Request, offered: readonly string[]): string | undefined {
  const accepted = (headers.accept ?? '*/*').split(',').map((type) => type.replace(/;.*/, '').trim());
  return accepted.flatMap((type) => offered.filter((each) => type === '*/*' || type === each))[0];
}

/** `/query` first parses with no variables, so it takes them only inside quotes. */
async function accept(server: Server, script: string, session: Session, parsesBare = false): Promise<Answer> {
  const [span, another] = splitStatements(script);
  if (!span || another) throw badStatement('Expected exactly one KSQL statement.');
  await prepareScript({ text: script });
  return blaming(script, span, () => {
    const text = script.slice(span.start, span.end);
    const phrase = phraseOf(script, span, session.variables);
    if (/^PRINT\b/i.test(phrase)) return answerPrint(server, phrase, text);
    if (parsesBare) parseStatement(script, span);
    const statement = parseStatement(script, span, session.variables);
    if (statement.kind !== 'select') throw badStatement('Not a query');
    return answerSelect(server, statement, text, session);
  });
}

export async function queryStream({ server, mishaps, request, body, reply }: Exchange): Promise<void> {
  const { old } = server.behaviour;
  if (old) requireHttp2(request);
  const format = negotiate(request, old ? [DELIMITED, PLAIN_JSON] : [DELIMITED, PLAIN_JSON, WRAPPED]);
  if (!format) return reply.send(406);
  if (typeof body.sql !== 'string') throw new Refusal(BAD_REQUEST, "Invalid JSON in request: 'sql' is missing");
  const session = new Session(body.properties, body.sessionVariables, BAD_REQUEST);
  const answer = await accept(server, body.sql, session).catch(({ code, message }: Refusal) => {
    throw new Refusal(code, `${message}\nStatement: ${body.sql}`);
  });
  if (answer.kind === 'print' && old) throw badStatement('Not a query');
  if (answer.kind === 'print' && format !== DELIMITED) return reply.send(406);
  await new Delivery(server, answer, framingFor(answer, format), reply).run(mishaps.interruption());
}

export async function query({ server, mishaps, request, body, reply }: Exchange): Promise<void> {
  const { old } = server.behaviour;
  const isHttp2 = request.httpVersionMajor === 2;
  if (old && isHttp2) return reply.send(405);
  const format = negotiate(request, old ? [WRAPPED, PLAIN_JSON] : [DELIMITED, WRAPPED, PLAIN_JSON]);
  if (!format) return reply.send(406);
  server.commands.requireApplied(body.commandSequenceNumber);
  const session = new Session(body.streamsProperties, body.sessionVariables, SERVER_ERROR);
  const answer = await accept(server, body.ksql ?? '', session, true);
  const isLegacy = old || answer.kind === 'print';
  if (isLegacy && isHttp2) return reply.send(405);
  const framing = isLegacy ? legacyFramingFor(answer) : framingFor(answer, format === DELIMITED ? format : WRAPPED);
  await new Delivery(server, answer, framing, reply).run(mishaps.interruption());
}

export async function closeQuery({ server, body: { queryId }, reply }: Exchange): Promise<void> {
  const transient = server.transients.get(queryId ?? '');
  if (!transient || transient.isLegacy) throw new Refusal(BAD_REQUEST, `No query with id ${queryId}`);
  transient.close();
  await reply.send(200);
}
