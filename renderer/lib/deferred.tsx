import { type ComponentType, type ReactNode, useEffect } from 'react';
import { create } from 'zustand';

const loaders: (() => void)[] = [];

/**
 * A component whose code the window does not wait for as it starts. React's `lazy` would hold it back, as that shows any
 * fallback for at least 300 ms.
 */
export function deferred<Props extends object>(fetch: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  const useLoaded = create<{ Loaded?: ComponentType<Props>; failure?: unknown }>(() => ({}));
  const load = (): void =>
    void fetch().then(
      (Loaded) => useLoaded.setState({ Loaded }),
      (failure: unknown) => useLoaded.setState({ failure }),
    );
  loaders.push(load);
  // biome-ignore lint/correctness/noComponentHookFactories: like `lazy`, this is called once, as a module loads
  return function Deferred(props: Props): ReactNode {
    const { Loaded, failure } = useLoaded();
    useEffect(() => (useLoaded.getState().Loaded ? undefined : load()), []);
    if (failure) throw failure;
    return Loaded && <Loaded {...props} />;
  };
}

/** Each in an idle moment of its own, so that none has to load once it is wanted. */
export function preloadDeferred(): void {
  for (const load of loaders) requestIdleCallback(load);
}
