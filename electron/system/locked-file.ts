/** How long to keep trying a file that is locked, as Windows' virus scanners do to new ones. */
export const LOCKED_FILE_PATIENCE_MS = 1000;
