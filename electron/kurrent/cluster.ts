import { Metadata } from '@grpc/grpc-js';
import { GossipService } from '@kurrent/kurrentdb-client/generated/kurrentdb/protocols/v1/gossip_grpc_pb.js';
import { RiffleError } from '../../shared/errors.ts';
import type { KurrentAccess } from '../../shared/kurrent-settings.ts';
import { type Address, formatAddress } from '../network/address.ts';
import { loadClientTls } from '../network/client-tls.ts';
import { credentials } from '../network/credentials.ts';
import { ConnectionError, invalidSettings, restate, unreachable } from '../network/failures.ts';
import { anySignal, scoped, untilAborted } from '../system/signals.ts';
import { answerOf, Call } from './call.ts';
import { connectionClosed } from './closed.ts';
import { type Member, rankMembers } from './gossip.ts';
import { Link } from './link.ts';
import { shared } from './messages.ts';
import { explain, Refusal } from './refusals.ts';
import { parseSeeds } from './seeds.ts';

/** After this long, no further node is tried. */
const DISCOVERY_MILLIS = 4_000;

export interface Gossip {
  /** The node that was asked. Its connection is closed. */
  readonly seed: Link;
  readonly members: readonly Member[];
}

/** Finds the node to use, and keeps a connection to it. */
export class Cluster {
  readonly access: KurrentAccess;
  private readonly closing = new AbortController();
  readonly closed = anySignal(this.closing.signal);
  private preferred: Promise<Link> | undefined;
  /** Known only once another node has pointed to it. */
  private leader: Link | undefined;

  constructor(access: KurrentAccess) {
    this.access = access;
  }

  get discovers(): boolean {
    return this.access.discover === true || parseSeeds(this.access).length > 1;
  }

  private get prefersLeader(): boolean {
    return (this.access.nodePreference ?? 'leader') === 'leader';
  }

  /** A single node is not told to insist on being the leader, as it may be the only one that can be reached. */
  headers(): Metadata {
    const headers = new Metadata();
    headers.set('requires-leader', String(this.discovers && this.prefersLeader));
    headers.set('connection-name', 'Riffle');
    const { authorization } = credentials(this.access, this.access.secrets?.server);
    if (authorization === undefined || !this.access.tls) return headers;
    // grpc-js would quote the value in its own complaint.
    if (/[^ -~]/.test(authorization)) {
      throw invalidSettings('The token has a character that cannot be sent.', 'Paste it again, on one line.');
    }
    headers.set('authorization', authorization);
    return headers;
  }

  /** A live connection. After one is lost, the cluster is asked anew. */
  async link(wantsLeader: boolean, signal: AbortSignal): Promise<Link> {
    if (this.leader?.isUp && (wantsLeader || (this.discovers && this.prefersLeader))) return this.leader;
    const earlier = this.preferred;
    if (earlier) {
      const link = await untilAborted(earlier, signal);
      if (link.isUp) return link;
      link.close();
      if (this.preferred === earlier) this.preferred = undefined;
    }
    this.preferred ??= this.discover().catch((error: unknown) => {
      this.preferred = undefined;
      throw error;
    });
    return untilAborted(this.preferred, signal);
  }

  /** `from` has said that the leader is at `address`. */
  async redirect(from: Link, address: Address): Promise<Link> {
    const known = (): Link | undefined =>
      this.leader?.isUp && formatAddress(this.leader.address) === formatAddress(address) ? this.leader : undefined;
    const link = known() ?? (await this.openAdvertised(address, from));
    // Another call may have got there meanwhile, and be about to use its connection.
    const kept = known() ?? link;
    for (const other of [link, this.leader]) if (other !== kept) other?.close();
    this.leader = kept;
    return kept;
  }

  async open(address: Address, signal = this.closed): Promise<Link> {
    const { tls, secrets } = this.access;
    return Link.open(address, tls && (await loadClientTls(tls, secrets)), signal);
  }

  /** The password goes only to a host that the settings name, or that proves to be of the same cluster as `by`. */
  async openAdvertised(address: Address, by: Link): Promise<Link> {
    const advertises = `${formatAddress(by.address)} points to the node ${formatAddress(address)}`;
    const link = await this.open(address).catch((error: unknown) => {
      if (!(error instanceof RiffleError)) throw error;
      const hint =
        'Each node must be reachable at the address that it advertises. Or name one node, without discovery.';
      throw restate(error, {
        message: `${advertises}. ${error.message}`,
        ...(error.code === 'UNREACHABLE' && { hint }),
      });
    });
    const { auth, tls } = this.access;
    const isNamed = parseSeeds(this.access).some(({ host }) => host === address.host);
    if (!auth || !tls || isNamed || link.isPeerOf(by)) return link;
    link.close();
    const message = `${advertises}, whose certificate is not of the same cluster, so Riffle did not sign in there.`;
    const hint = "If it is one of the cluster's nodes, add it to the connection's hosts.";
    throw new ConnectionError('ADVERTISED_LISTENER', message, { hint, step: 'signIn' });
  }

  /** Asks all the seeds at once, so that one that is down costs no time. */
  gossip(): Promise<Gossip> {
    return scoped([this.closed], (signal) =>
      Promise.any(parseSeeds(this.access).map((seed) => this.gossipOf(seed, signal))).catch(
        ({ errors }: AggregateError) => {
          throw mostTelling(errors);
        },
      ),
    );
  }

  close(): void {
    this.closing.abort(connectionClosed());
    this.leader?.close();
    this.preferred?.then(
      (link) => link.close(),
      () => {},
    );
  }

  private async discover(): Promise<Link> {
    const [first] = parseSeeds(this.access);
    if (first && !this.discovers) return this.open(first);
    const { seed, members } = await this.gossip();
    const deadline = Date.now() + DISCOVERY_MILLIS;
    const errors: unknown[] = [];
    // Gossip goes on calling a node alive for some seconds after it has stopped.
    for (const { address } of members) {
      try {
        return await this.openAdvertised(address, seed);
      } catch (error) {
        errors.push(error);
        if (Date.now() > deadline) break;
      }
    }
    throw errors[0];
  }

  private async gossipOf(address: Address, signal: AbortSignal): Promise<Gossip> {
    const seed = await this.open(address, signal);
    try {
      const call = new Call(seed, GossipService.read, this.headers(), signal).sendAll([new shared.Empty()]);
      const members = rankMembers(await answerOf(call, GossipService.read), this.access.nodePreference);
      if (members.length > 0) return { seed, members };
      const message = `${formatAddress(address)} knows of no node that is ready.`;
      throw unreachable(message, 'Try again once the cluster has elected a leader.');
    } catch (error) {
      throw error instanceof Refusal
        ? explain(error, { action: "list the cluster's nodes" }, address, this.access)
        : error;
    } finally {
      seed.close();
    }
  }
}

/** That a seed is down says least, when another has refused the certificate or the password. */
function mostTelling(errors: readonly unknown[]): unknown {
  return errors.find((error) => !(error instanceof RiffleError) || error.code !== 'UNREACHABLE') ?? errors[0];
}
