export const produceCalls = {};

export type ProduceOutputs = {};

export type ProduceEvents = {};
