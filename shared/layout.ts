import { z } from 'zod';

/** The sizes that the user gave to panels, by name: in pixels or per cent, as each panel keeps its size. */
export const panelSizesSchema = z.record(z.string(), z.number().nonnegative());
