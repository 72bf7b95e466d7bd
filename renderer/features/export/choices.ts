import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { FileFormat } from '../../../shared/calls/export.ts';

type SeparatorOf<Kind> = Extract<FileFormat, { kind: Kind; separator: unknown }>['separator'];

export interface ExportChoices {
  readonly kind: FileFormat['kind'];
  readonly separator: SeparatorOf<'csv'>;
  readonly excelSeparator: SeparatorOf<'excel'>;
  readonly timestamps: boolean;
  readonly gridColumns: boolean;
}

const HAS_DECIMAL_COMMA = (1.5).toLocaleString().includes(',');

/** The last ones made. They are a person's habit, so they stay out of a workspace that others share. */
export const useExportChoices = create(
  persist(
    (): ExportChoices => ({
      kind: 'csv',
      separator: ',',
      excelSeparator: HAS_DECIMAL_COMMA ? ';' : ',',
      timestamps: false,
      gridColumns: false,
    }),
    { name: 'export' },
  ),
);

export function formatOf({ kind, separator, excelSeparator, timestamps }: ExportChoices): FileFormat {
  if (kind === 'excel') return { kind, separator: excelSeparator };
  return kind === 'csv' ? { kind, separator, timestamps } : { kind, timestamps };
}
