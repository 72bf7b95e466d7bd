import Encoder from 'kafkajs/src/protocol/encoder.js';
import { Reader } from '../reader.ts';
import type { Request } from '../wire.ts';

const SASL_HANDSHAKE = 17;
const SASL_AUTHENTICATE = 36;
export const UNSUPPORTED_SASL_MECHANISM = 33;

export function handshakeRequest(mechanism: string): Request<{ errorCode: number; enabled: string[] }> {
  return () => ({
    request: {
      apiKey: SASL_HANDSHAKE,
      apiVersion: 1,
      apiName: 'SaslHandshake',
      encode: async () => new Encoder().writeString(mechanism),
    },
    decode: async (payload) => {
      const reader = new Reader(payload, false);
      return { errorCode: reader.readInt16(), enabled: reader.array(() => reader.string()).sort() };
    },
  });
}

interface AuthenticateReply {
  readonly errorCode: number;
  readonly errorMessage: string | null;
  readonly challenge: string;
  /** Zero if the session has no end. */
  readonly lifetimeMillis: number;
}

export function authenticateRequest(message: string): Request<AuthenticateReply> {
  return ({ offered }) => {
    const apiVersion = Math.min(offered.get(SASL_AUTHENTICATE) ?? 0, 1);
    return {
      request: {
        apiKey: SASL_AUTHENTICATE,
        apiVersion,
        apiName: 'SaslAuthenticate',
        encode: async () => new Encoder().writeBytes(Buffer.from(message)),
      },
      decode: async (payload) => {
        const reader = new Reader(payload, false);
        return {
          errorCode: reader.readInt16(),
          errorMessage: reader.nullableString(),
          challenge: reader.bytes().toString(),
          lifetimeMillis: apiVersion >= 1 ? Number(reader.readInt64()) : 0,
        };
      },
    };
  };
}
