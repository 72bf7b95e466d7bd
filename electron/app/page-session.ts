import { join } from 'node:path';
import { type ProtocolRequest, type ProtocolResponse, protocol, type Session } from 'electron';
import { RENDERER_FOLDER } from './paths.ts';

const SCHEME = 'app';
const ORIGIN = `${SCHEME}://riffle`;
export const PAGE_URL = `${ORIGIN}/index.html`;

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  // AG Grid and CodeMirror add style elements, and AG Grid's icons are data: URLs.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** Must be called before the app is ready. */
export function registerPageScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

function serveFile({ url }: ProtocolRequest, respond: (response: ProtocolResponse) => void): void {
  // Parsing a URL resolves its dot segments, and nothing is decoded here, so the path stays inside the folder.
  const path = join(RENDERER_FOLDER, new URL(url).pathname);
  respond({ path, headers: { 'Content-Security-Policy': CONTENT_SECURITY_POLICY } });
}

function isPermitted(permission: string): boolean {
  return permission === 'clipboard-sanitized-write';
}

/** Serves the built page, and denies it the network, downloads and every permission but copying. */
export function preparePageSession(session: Session): void {
  // Its successor, `handle`, loads Node's fetch first, which adds a tenth to the time that the app takes to start.
  session.protocol.registerFileProtocol(SCHEME, serveFile);
  session.webRequest.onBeforeRequest({ urls: ['*://*/*', 'ws://*/*', 'wss://*/*'] }, (_, decide) =>
    decide({ cancel: true }),
  );
  session.on('will-download', (event) => event.preventDefault());
  session.setPermissionCheckHandler((_, permission) => isPermitted(permission));
  session.setPermissionRequestHandler((_, permission, decide) => decide(isPermitted(permission)));
  // Chromium downloads a dictionary for each of these languages, even with the checker off.
  session.setSpellCheckerLanguages([]);
  session.setSpellCheckerEnabled(false);
}
