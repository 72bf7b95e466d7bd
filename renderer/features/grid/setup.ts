import {
  CellStyleModule,
  InfiniteRowModelModule,
  RenderApiModule,
  RowApiModule,
  RowStyleModule,
  ScrollApiModule,
  themeQuartz,
} from 'ag-grid-community';

export const GRID_MODULES = [
  InfiniteRowModelModule,
  RenderApiModule,
  RowApiModule,
  ScrollApiModule,
  CellStyleModule,
  RowStyleModule,
];

export const gridTheme = themeQuartz.withParams({
  browserColorScheme: 'inherit',
  fontFamily: 'inherit',
  fontSize: 'var(--text-body)',
  headerFontSize: 'var(--text-body)',
  headerFontWeight: 550,
  accentColor: 'var(--accent)',
  backgroundColor: 'var(--surface)',
  foregroundColor: 'var(--text)',
  borderColor: 'var(--border)',
  headerBackgroundColor: 'var(--surface)',
  rowHoverColor: 'var(--hover)',
  rowBorder: { color: 'var(--border-faint)' },
  columnBorder: { color: 'var(--border-faint)' },
  headerColumnBorder: { color: 'var(--border-faint)' },
  headerColumnResizeHandleColor: 'transparent',
  cellHorizontalPadding: 10,
  wrapperBorder: false,
  wrapperBorderRadius: 0,
});
