/** The two IPC channels behind `Bridge`. Each message starts with the name of its call or event. */
export const CALL_CHANNEL = 'riffle:call';
export const EVENT_CHANNEL = 'riffle:event';
