import type { TopicPlace } from '../../shared/produce.ts';
import type { Registry } from '../registry/registry.ts';
import type { Destination } from '../sources/destination.ts';

/** What producing needs of the connections. */
export interface Clusters {
  name(connectionId: string): string;
  registry(connectionId: string): Registry | undefined;
  open(place: TopicPlace, signal: AbortSignal): Promise<Destination>;
  /** The write gate's. */
  permit(connectionId: string): AbortSignal | undefined;
}
