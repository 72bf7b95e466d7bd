import { execFileSync } from 'node:child_process';

const FIELDS_END = '<end of fields>';

/** As librdkafka reads them, by partition and offset. Headers are as kcat prints them, in Latin-1. */
export function readBack(topic: string, broker = process.env.RIFFLE_TEST_KAFKA ?? '') {
  const options = ['-C', '-b', broker, '-t', topic, '-e', '-q', '-X', 'check.crcs=true', '-X', 'fetch.wait.max.ms=10'];
  const output = execFileSync('kcat', [...options, '-f', `%p %o %T %K %S %h${FIELDS_END}%k%s`], { maxBuffer: 2 ** 26 });
  const records = [];
  for (let at = 0; at < output.length; ) {
    const lineEnd = output.indexOf(FIELDS_END, at);
    const fields = output.toString('latin1', at, lineEnd).split(' ');
    const [partition, offset, timestamp, keyLength, valueLength] = fields.map(Number);
    at = lineEnd + FIELDS_END.length;
    const [key, value] = [keyLength, valueLength].map((length) => {
      at += Math.max(length, 0);
      return length < 0 ? null : output.subarray(at - length, at);
    });
    records.push({ partition, offset, timestamp, key, value, headers: fields.slice(5).join(' ') });
  }
  return records.sort((a, b) => a.partition - b.partition || a.offset - b.offset);
}
