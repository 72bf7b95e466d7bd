import { expect, it } from 'vitest';
import { formatAddress, parseBootstrap } from './address.ts';

it.each([
  ['Kafka_1', ['kafka_1:9092']],
  [' a:1, b:2 c:3,', ['a:1', 'b:2', 'c:3']],
  ['PLAINTEXT://a:1/,PLAINTEXT_HOST://b', ['a:1', 'b:9092']],
  ['[::1]:1,[::1],fe80::2', ['[::1]:1', '[::1]:9092', '[fe80::2]:9092']],
])('reads %j', (text, addresses) => {
  expect(parseBootstrap(text).map(formatAddress)).toEqual(addresses);
});

it.each([',', '9092', ':9092', 'a:', 'a:0', 'a:65536', 'a:1:2', 'a:1/path', '[a]:1'])('refuses %j', (text) => {
  expect(() => parseBootstrap(text)).toThrow(expect.objectContaining({ code: 'INVALID_ADDRESS' }));
});

it('does not fall back to plain text when asked for more', () => {
  expect(() => parseBootstrap('SASL_SSL://a:1')).toThrow(expect.objectContaining({ code: 'INVALID_SETTINGS' }));
  expect(() => parseBootstrap('SASL_SSL://a:1', { tls: {} })).toThrow('asks for SASL');
  expect(parseBootstrap('SSL://a:1', { tls: {} })).toEqual([{ host: 'a', port: 1 }]);
});

it('does not repeat a password', () => {
  expect(() => parseBootstrap('me:hunter,2@a:1')).toThrow(/^A broker address cannot hold a user name or password\.$/);
});
