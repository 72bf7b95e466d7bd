import type { SchemaText } from '../shared/decoding.ts';

// A flat order, as LoadOrders.java encodes it.

const AVRO = {
  type: 'record',
  name: 'Order',
  fields: [
    { name: 'orderId', type: 'long' },
    { name: 'placedAt', type: { type: 'long', logicalType: 'timestamp-millis' } },
    { name: 'customerId', type: 'string' },
    { name: 'region', type: 'string' },
    { name: 'sku', type: 'string' },
    { name: 'quantity', type: 'int' },
    { name: 'cents', type: 'long' },
    { name: 'currency', type: 'string' },
    { name: 'status', type: 'string' },
    { name: 'channel', type: ['null', 'string'] },
  ],
};

const PROTOBUF = `syntax = "proto3";
message Order {
  int64 orderId = 1;
  int64 placedAt = 2;
  string customerId = 3;
  string region = 4;
  string sku = 5;
  int32 quantity = 6;
  int64 cents = 7;
  string currency = 8;
  string status = 9;
  string channel = 10;
}`;

export const SCHEMAS = {
  avro: { type: 'AVRO', text: JSON.stringify(AVRO) },
  protobuf: { type: 'PROTOBUF', text: PROTOBUF },
} as const satisfies Record<string, Omit<SchemaText, 'references'>>;
export type Encoding = keyof typeof SCHEMAS;
