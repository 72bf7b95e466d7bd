interface Window {
  readonly riffle: import('../shared/ipc.ts').Bridge;
}
