import { TLSSocket } from 'node:tls';
import { status } from '@grpc/grpc-js';
import type { EventReader } from '../../../electron/events/store.ts';
import { ALL } from '../../../shared/events.ts';
import { authorizationOf, type Credentials } from '../authorization.ts';
import type { Call } from './call.ts';
import { accessDenied, Refusal } from './refusal.ts';

interface Account {
  readonly username: string;
  readonly password: string;
  readonly token: string;
  readonly roles: readonly string[];
}

/** The accounts of a secure double. `user` is refused `$all`, system streams and the management of groups. */
export const USERS = {
  admin: { username: 'admin', password: 'changeit', token: 'admin-token', roles: ['$admins'] },
  ops: { username: 'ops', password: 'ops-secret', token: 'ops-token', roles: ['$ops'] },
  user: { username: 'user', password: 'p@ss:w/rd', token: 'user-token', roles: [] },
} as const satisfies Record<string, Account>;

type Right = '$r' | '$w' | '$d' | '$mr' | '$mw';
type Acl = Partial<Record<Right, string | string[]>>;

function accountOf(call: Call): Account | undefined {
  const accounts: Account[] = Object.values(USERS);
  const authorization = call.header('authorization');
  if (authorization === undefined) {
    const { socket } = call.request;
    const name = socket instanceof TLSSocket && socket.authorized && socket.getPeerCertificate().subject.CN;
    return accounts.find(({ username }) => username === name);
  }
  const signsIn = (credentials: Credentials): boolean => authorizationOf(credentials) === authorization;
  const account = accounts.find(
    ({ username, password, token }) => signsIn({ username, password }) || signsIn({ token }),
  );
  if (!account) throw new Refusal(status.UNAUTHENTICATED, 'Bad gRPC response. HTTP status code: 401');
  return account;
}

/** What the caller may do. A server without TLS checks nothing. */
export class Access {
  readonly username: string;
  private readonly roles: readonly string[];
  private readonly store: EventReader;
  private readonly signal: AbortSignal;

  constructor(call: Call, store: EventReader, secure: boolean) {
    const account = secure ? accountOf(call) : USERS.admin;
    this.username = (secure && account?.username) || '';
    // In an ACL, `$all` is everyone who has signed in.
    this.roles = account ? [account.username, ALL, ...account.roles] : [];
    this.store = store;
    this.signal = call.signal;
  }

  requireRole(...roles: string[]): void {
    if (!['$admins', ...roles].some((role) => this.roles.includes(role))) throw accessDenied();
  }

  async require(right: '$r' | '$w' | '$d', stream: string): Promise<void> {
    if (stream === ALL && right !== '$r') throw accessDenied();
    if (this.roles.includes('$admins')) return;
    const isMetadata = stream.startsWith('$$');
    const owner = isMetadata ? stream.slice(2) : stream;
    const key = isMetadata ? (right === '$r' ? '$mr' : '$mw') : right;
    const isSystem = owner.startsWith('$');
    const own = await this.acl(`$$${owner}`, '$acl');
    const usual = await this.acl('$settings', isSystem ? '$systemStreamAcl' : '$userStreamAcl');
    this.requireRole(...[own?.[key] ?? usual?.[key] ?? (isSystem ? [] : ALL)].flat());
  }

  private async acl(stream: string, member: string): Promise<Acl | undefined> {
    const newest = { stream, from: 'end', backwards: true, count: 1, resolveLinks: false } as const;
    try {
      for await (const [read] of this.store.read(newest, this.signal)) {
        if (read?.event) return JSON.parse(new TextDecoder().decode(read.event.data))[member];
      }
    } catch {
      // A stream that is missing or holds no JSON sets no rule.
    }
    return undefined;
  }
}
