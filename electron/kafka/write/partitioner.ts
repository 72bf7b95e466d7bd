const SEED = 0x9747b28c;
const MIX = 0x5bd1e995;

/** Where Kafka's Java producer puts this key, so that topics stay co-partitioned: by its MurmurHash2. */
function hashedPartition(key: Buffer, partitions: number): number {
  const tail = key.length % 4;
  const wordsEnd = key.length - tail;
  let hash = SEED ^ key.length;
  for (let at = 0; at < wordsEnd; at += 4) {
    const word = Math.imul(key.readInt32LE(at), MIX);
    hash = Math.imul(hash, MIX) ^ Math.imul(word ^ (word >>> 24), MIX);
  }
  if (tail > 0) hash = Math.imul(hash ^ key.readUIntLE(wordsEnd, tail), MIX);
  hash = Math.imul(hash ^ (hash >>> 13), MIX);
  return ((hash ^ (hash >>> 15)) & 0x7fffffff) % partitions;
}

/** Records without a key go to each partition in turn. */
export function partitionOf(key: Buffer | null, partitions: number, turn: number): number {
  return key ? hashedPartition(key, partitions) : turn % partitions;
}
