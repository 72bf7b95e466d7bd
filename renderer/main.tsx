import { watchSnapshots } from './features/snapshots/store.ts';
import '@fontsource-variable/inter/index.css';
import '@fontsource-variable/jetbrains-mono/index.css';
import './styles/tokens.css';
import './styles/base.css';
import './ui/ui.css';
import { createRoot } from 'react-dom/client';
import { App } from './app.tsx';
import { watchServers } from './features/connections/store.ts';
import { watchDeclarations } from './features/declarations/store.ts';
import { watchExports } from './features/export/store.ts';
import { watchFiles } from './features/files/store.ts';
import { prepareGrid } from './features/grid/lazy-grid.ts';
import { watchRuns } from './features/runs/store.ts';
import { recoverFromCrash } from './features/workspace/recovery.ts';
import { loadWorkspace } from './features/workspace/store.ts';
import { watchWrites } from './features/writes/store.ts';
import { watchCommands } from './lib/commands.ts';
import { preloadDeferred } from './lib/deferred.tsx';
import { keepFocusTrail } from './lib/focus-trail.ts';
import { ErrorBoundary } from './ui/error-boundary.tsx';

/** What is not yet needed loads after this, so that the first frames and keys do not queue behind it. */
const FIRST_KEYS_MS = 300;

keepFocusTrail();
watchCommands();
watchRuns();
watchDeclarations();
watchExports();
watchSnapshots();
watchWrites();
watchServers();
watchFiles();
void loadWorkspace()
  .then(recoverFromCrash)
  .then(() =>
    setTimeout(() => {
      preloadDeferred();
      requestIdleCallback(prepareGrid);
    }, FIRST_KEYS_MS),
  );

createRoot(document.getElementById('root') as HTMLElement).render(
  <ErrorBoundary subject="The window">
    <App />
  </ErrorBoundary>,
);
