/** The IPC channels behind `Bridge`. A message on these two starts with the name of its call or event. */
export const CALL_CHANNEL = 'riffle:call';
export const EVENT_CHANNEL = 'riffle:event';
/** Carries the paths of dropped files. It is no call, because the page can make any call with any input. */
export const DROP_CHANNEL = 'riffle:drop';
