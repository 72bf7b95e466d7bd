import type { Config } from './config.ts';
import { requireLocal, type Texts } from './transport.ts';

export function urlInput({ path }: Config, signal: AbortSignal): Texts {
  const url = new URL(String(path));
  return async function* () {
    requireLocal(url.hostname);
    const response = await fetch(url, { signal, redirect: 'error' });
    if (!response.ok) throw new Error(`HTTP GET of ${url} failed with status ${response.status}`);
    yield await response.text();
  };
}
