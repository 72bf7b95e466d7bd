import Encoder from 'kafkajs/src/protocol/encoder.js';
import { Reader } from './reader.ts';
import type { Request } from './wire.ts';

export const DESCRIBE_CONFIGS = 32;
const BROKER_RESOURCE = 4;

/**
 * Whether the broker that answers is known not to be `nodeId`. No request asks a broker for its id, but it refuses to
 * describe the settings of any other. Someone who may not see those learns nothing.
 */
export function isAnotherBrokerRequest(nodeId: number): Request<boolean> {
  return () => ({
    request: {
      apiKey: DESCRIBE_CONFIGS,
      apiVersion: 1,
      apiName: 'DescribeConfigs',
      encode: async () =>
        new Encoder()
          .writeInt32(1) // resources
          .writeInt8(BROKER_RESOURCE)
          .writeString(String(nodeId))
          .writeArray(['broker.id'], 'string', 1)
          .writeBoolean(false), // synonyms
    },
    decode: async (payload) => {
      const reader = new Reader(payload, false);
      reader.readInt32(); // throttle
      if (reader.readInt32() === 0) return false;
      reader.readInt16(); // error code
      return /unexpected broker id/i.test(reader.string());
    },
  });
}
