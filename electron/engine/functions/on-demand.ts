interface OnDemand<Module> {
  readonly load: () => Promise<void>;
  /** Only once `load` has finished. */
  readonly get: () => Module;
}

/** A module that a query pays for only if it names a function that needs it. */
export function onDemand<Module>(importModule: () => Promise<Module>): OnDemand<Module> {
  let module: Module | undefined;
  return {
    async load() {
      module ??= await importModule();
    },
    get() {
      if (module === undefined) throw new Error('A function was used before its library was loaded.');
      return module;
    },
  };
}
