export const adminCalls = {};

export type AdminOutputs = {};
