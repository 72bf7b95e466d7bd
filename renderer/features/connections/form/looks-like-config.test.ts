import { expect, it } from 'vitest';
import { looksLikeConfig } from './looks-like-config.ts';

it.each([
  'bootstrap.servers=a:9092',
  'bootstrap.servers: a:9092\nsasl.username: alice',
  "{'bootstrap.servers': 'a:9092'}",
  '{"sasl.password":"x"}',
  'props.put("sasl.jaas.config", jaas);',
  'org.apache.kafka.common.security.plain.PlainLoginModule required username="a" password="x";',
  'KAFKA_SASL_PASSWORD=x',
  'basic.auth.user.info=key:x',
  'kcat -b a:9092',
])('keeps %j out of a field that is saved in the clear', (text) => expect(looksLikeConfig(text)).toBe(true));

it.each([
  'bootstrap.kafka.internal:9092, ssl.kafka.internal:9093',
  'https://schema.registry.internal:8081',
  'https://user:password@registry:8081',
  '/run/secret/ssl.ca.pem',
  'logicalCluster=lkc-1, identityPoolId=pool-1',
])('lets %j into its field', (text) => expect(looksLikeConfig(text)).toBe(false));
