import { ToggleGroup } from 'radix-ui';
import type { ReactNode } from 'react';
import { CONNECTION_COLOURS } from '../../../../shared/connection-colours.ts';
import { ColourShape } from '../colour.tsx';
import type { Form } from './use-form.ts';

export function ColourField({ form: { connection, setColour } }: { form: Form }): ReactNode {
  return (
    <div className="form-choice">
      <span>Colour</span>
      <ToggleGroup.Root
        type="single"
        className="segments colour-choice"
        aria-label="Colour"
        value={connection.colour ?? 'none'}
      >
        <ToggleGroup.Item value="none" onClick={() => setColour(undefined)}>
          No colour
        </ToggleGroup.Item>
        {CONNECTION_COLOURS.map((colour) => (
          <ToggleGroup.Item key={colour} value={colour} onClick={() => setColour(colour)}>
            <ColourShape colour={colour} />
            {colour.charAt(0).toUpperCase() + colour.slice(1)}
          </ToggleGroup.Item>
        ))}
      </ToggleGroup.Root>
    </div>
  );
}
