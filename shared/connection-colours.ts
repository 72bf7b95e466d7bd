export const CONNECTION_COLOURS = ['red', 'amber', 'green', 'blue', 'purple'] as const;
export type ConnectionColour = (typeof CONNECTION_COLOURS)[number];
