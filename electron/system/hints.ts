let namesOptions = false;

/** For the command line. Otherwise hints name what the app shows. */
export function nameOptionsInHints(on = true): void {
  namesOptions = on;
}

export function hintFor(wordings: { app: string; commandLine: string }): string {
  return namesOptions ? wordings.commandLine : wordings.app;
}
