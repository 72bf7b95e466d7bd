const TEST_CODE = '\\.test\\.tsx?$|/testing/';
const packages = (...names) => `(^|/)node_modules/(${names.join('|')})/`;

const rule = (name, comment, from, to) => ({ name, comment, severity: 'error', from, to });
/** A rule for what is shipped, which tests may break. */
const sourceRule = (name, comment, path, to) => rule(name, comment, { path, pathNot: TEST_CODE }, to);

export default {
  forbidden: [
    rule('no-cycles', 'Move what both files need into a third.', {}, { circular: true }),
    rule('resolvable', 'The import names no file or installed package.', {}, { couldNotResolve: true }),
    rule(
      'electron-in-app-only',
      'The CLI runs everything else without Electron.',
      { pathNot: '^(electron/app|e2e|bench/app)/' },
      { path: packages('electron'), pathNot: '\\.json$' },
    ),
    sourceRule('app-is-a-leaf', 'Importing electron/app would bring Electron with it.', '^electron/(?!app/)', {
      path: '^electron/app/',
    }),
    rule(
      'kafkajs-behind-its-adapter',
      "Use electron/kafka, which returns Riffle's own types.",
      { pathNot: '^(electron/kafka/|bench/programs/kafkajs-)' },
      { path: packages('kafkajs') },
    ),
    sourceRule('no-node-in-the-window', 'The window is sandboxed, and loads shared/ too.', '^(shared|renderer)/', {
      dependencyTypes: ['core'],
    }),
    sourceRule(
      'shared-stands-alone',
      'shared/ imports only itself and packages that need neither Node nor a DOM.',
      '^shared/',
      {
        pathNot: [
          '^shared/',
          packages('zod', 'chevrotain', 'decimal\\.js', 'fastest-levenshtein', '@babel/(parser|types)', 'pluralize'),
        ],
      },
    ),
    rule(
      'renderer-not-to-electron',
      'The two meet only through shared/.',
      { path: '^renderer/' },
      { path: '^electron/' },
    ),
    rule(
      'electron-not-to-renderer',
      'The two meet only through shared/.',
      { path: '^electron/' },
      { path: '^renderer/' },
    ),
    sourceRule('engine-does-no-io', 'The engine is handed its source and its sink.', '^electron/(engine|serdes)/', {
      path: '^(node:)?(fs|net|tls|dns|dgram|https?|http2|child_process|cluster|worker_threads|readline|tty)(/|$)',
      reachable: true,
    }),
    sourceRule('ship-no-tooling', 'Tests and tools are not part of the product.', '^(electron|renderer|shared)/', {
      path: [TEST_CODE, '^(bench|bin|e2e|scripts)/'],
      pathNot: 'node_modules/',
    }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default', 'types'],
    },
  },
};
