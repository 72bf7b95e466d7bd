import { prepareApp } from './prepare.ts';

/** Keeps the download and the build out of the first spec's time limit. */
export default async function prepareAppForSpecs(): Promise<void> {
  await prepareApp();
}
