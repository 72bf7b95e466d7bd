import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { build, type InlineConfig, mergeConfig, type Plugin, type Rolldown } from 'vite';
import manifest from '../../package.json' with { type: 'json' };
import { ROOT } from '../root.mjs';
import type { Target } from './freshness.mjs';
import type { OutputFile } from './publish.ts';

/** `dependencies` are those that load a binary from beside their own code. All others are bundled, and start quicker. */
const NATIVE_PACKAGES = Object.keys(manifest.dependencies);

const THREADS = [
  'electron/helpers/helper-thread.ts',
  'electron/snapshot/datalog/datalog-thread.ts',
  'electron/snapshot/store/part-thread.ts',
];

const COMMON: InlineConfig = {
  root: ROOT,
  configFile: false,
  envDir: false,
  publicDir: false,
  // Vite prints anything below a warning on standard output.
  logLevel: 'warn',
  // One flat folder, so that `import.meta.url` means the same place in every chunk.
  build: { write: false, assetsDir: '', reportCompressedSize: false, license: { fileName: 'licenses.md' } },
};

/** Chromium keeps the code of only the functions that it compiles as a file loads. V8 heeds this on the first line alone. */
const COMPILED_WHOLE: Plugin = {
  name: 'compiled-whole',
  generateBundle: {
    order: 'post',
    handler(_, files) {
      for (const file of Object.values(files))
        if (file.type === 'chunk' && file.isEntry) file.code = `//# allFunctionsCalledOnLoad\n${file.code}`;
    },
  },
};

const CONFIGS: Record<Target, () => InlineConfig[]> = {
  cli: () => [
    forNode(
      ['electron/cli/main.ts', ...THREADS],
      chunksOf({
        helping: ['electron/helpers/do-job.ts'],
        reading: ['electron/cli/read.ts', 'electron/cli/query.ts'],
        kafka: ['electron/kafka/source.ts'],
        engine: ['electron/engine/run-query.ts'],
      }),
    ),
  ],
  app: () => [
    forNode(['electron/app/main.ts', 'electron/app/run-process.ts', ...THREADS]),
    // A sandboxed preload is a single CommonJS file.
    mergeConfig(
      forNode(['electron/app/preload.ts'], { format: 'cjs', entryFileNames: '[name].cjs', codeSplitting: false }),
      // It holds no package, and its empty list would replace that of the others.
      { build: { license: false } },
    ),
  ],
  renderer: () => [
    {
      root: join(ROOT, 'renderer'),
      base: './',
      plugins: [react(), COMPILED_WHOLE],
      build: {
        target: 'esnext',

        modulePreload: { polyfill: false },
        // The window takes constants from files that also hold main's schemas, which would bring zod with them.
        rolldownOptions: { treeshake: { manualPureFunctions: ['z'] } },
        // A style may serve several features, whichever of them has loaded.
        cssCodeSplit: false,
        // The content security policy would refuse a data: URL.
        assetsInlineLimit: 0,
        // The window loads from disk, where a large chunk costs little.
        chunkSizeWarningLimit: 4000,
      },
    },
  ],
  launcher: () => [
    {
      ...forNode(['scripts/electron/launcher.ts']),
      // Its ES build calls namespaces as functions, and so does not run.
      resolve: { alias: { '@electron/get': '@electron/get/dist/cjs/index.js' } },
    },
  ],
  // One by one, so that a peer shares no chunk with Riffle.
  bench: () => readdirSync(join(ROOT, 'bench/programs')).map((name) => forNode([`bench/programs/${name}`])),
};

/**
 * Each name becomes one chunk, of those files and all that they import and no earlier chunk has. Left to itself, the
 * bundler makes a hundred small ones, and Node spends longer finding them than running them.
 */
function chunksOf(roots: Record<string, readonly string[]>): Rolldown.OutputOptions {
  const groups = Object.entries(roots).map(([name, files]) => ({
    name,
    test: (id: string) => files.some((file) => resolve(id) === join(ROOT, file)),
  }));
  return { codeSplitting: { groups } };
}

function forNode(entries: readonly string[], output: Rolldown.OutputOptions = {}): InlineConfig {
  return {
    ssr: { noExternal: true, external: NATIVE_PACKAGES },
    build: {
      ssr: true,
      target: 'node20',
      rolldownOptions: {
        input: entries.map((entry) => join(ROOT, entry)),
        // By their whole names: the launcher bundles Electron's version and checksums, and Riffle bundles KurrentDB's
        // messages. The client itself loads a binary, and only the benchmark runs it.
        external: ['electron', '@kurrent/kurrentdb-client'],
        // A lazy chunk that imported shared code from its entry would deadlock with a top-level await there.
        preserveEntrySignatures: 'strict',
        checks: { pluginTimings: false },
        // V8 folds neither a `var`, which Vite makes of every top-level `const`, nor an imported constant into a hot loop.
        optimization: { inlineConst: { mode: 'all', pass: 2 } },
        output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js', topLevelVar: false, ...output },
      },
    },
  };
}

/** Builds in memory. */
export async function bundle(target: Target): Promise<OutputFile[]> {
  const files: OutputFile[] = [];
  for (const config of CONFIGS[target]()) {
    const { output } = (await buildForProduction(mergeConfig(COMMON, config))) as Rolldown.RolldownOutput;
    for (const file of output) {
      const name = file.fileName;
      const content = file.type === 'chunk' ? file.code : file.source;
      const isNodeEntry = config.ssr !== undefined && file.type === 'chunk' && file.isEntry;
      files.push({ name, content, isEntry: isNodeEntry || name.endsWith('.html') });
    }
  }
  return files;
}

/** Vite both reads and sets NODE_ENV: a test runner's value must not reach the bundle, nor Vite's the tests. */
async function buildForProduction(config: InlineConfig): ReturnType<typeof build> {
  const { NODE_ENV } = process.env;
  process.env.NODE_ENV = 'production';
  try {
    return await build(config);
  } finally {
    if (NODE_ENV === undefined) delete process.env.NODE_ENV;
    else process.env.NODE_ENV = NODE_ENV;
  }
}
