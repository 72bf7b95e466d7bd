import { Ellipsis } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from './button.tsx';
import { type Point, PointMenu } from './point-menu.tsx';

interface RowMenuProps {
  readonly rowName: string;
  readonly tabIndex: number;
  /** Where it is open. The row holds this, as a right click on it opens the menu too. */
  readonly at: Point | undefined;
  readonly onChange: (at: Point | undefined) => void;
  readonly children: ReactNode;
}

/** The button at the end of a row, and its menu. */
export function RowMenu({ rowName, tabIndex, at, onChange, children }: RowMenuProps): ReactNode {
  const label = `Actions for ${rowName}`;
  return (
    <>
      <IconButton
        icon={Ellipsis}
        label={label}
        aria-haspopup="menu"
        data-state={at && 'open'}
        tabIndex={tabIndex}
        onClick={({ currentTarget }) => {
          const { left, bottom } = currentTarget.getBoundingClientRect();
          onChange({ x: left, y: bottom + 4 });
        }}
      />
      {at && (
        <PointMenu label={label} at={at} onClose={() => onChange(undefined)}>
          {children}
        </PointMenu>
      )}
    </>
  );
}
