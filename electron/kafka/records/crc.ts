import { createRequire } from 'node:module';
import type * as Crc from '@node-rs/crc32';

// Its version is pinned, as 1.10.8 takes four times as long over a batch.
// An import would have Node parse the package's loader for its exports, which every command would wait for.
export const { crc32, crc32c } = createRequire(import.meta.url)('@node-rs/crc32') as typeof Crc;
