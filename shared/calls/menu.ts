import { z } from 'zod';
import { COMMAND_IDS, type Command } from '../commands.ts';

export const menuCalls = {
  /** All that can be done now. The other items are greyed. */
  'menu.enable': z.object({ commands: z.array(z.enum(COMMAND_IDS)) }),
};

export interface MenuEvents {
  'menu.chosen': { command: Command };
}
