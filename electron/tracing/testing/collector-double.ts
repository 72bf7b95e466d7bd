import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** An OTLP/HTTP receiver on loopback, which answers with whatever `reply` holds. */
export async function startCollectorDouble() {
  const requests = [];
  const reply = { status: 200, body: '{}' };
  const server = createServer(async (request, response) => {
    requests.push({ path: request.url, headers: request.headers, body: await text(request) });
    response.writeHead(reply.status, { 'content-type': 'application/json' }).end(reply.body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    address: `http://127.0.0.1:${server.address().port}`,
    requests,
    reply,
    /** With their attributes as one object. */
    spans: () =>
      requests
        .flatMap(({ body }) => JSON.parse(body).resourceSpans)
        .flatMap(({ scopeSpans }) => scopeSpans.flatMap(({ spans }) => spans))
        .map((span) => ({
          ...span,
          attributes: Object.fromEntries(span.attributes.map(({ key, value }) => [key, Object.values(value)[0]])),
        })),
    stop: () => new Promise((resolve) => server.close(resolve)),
  };
}
