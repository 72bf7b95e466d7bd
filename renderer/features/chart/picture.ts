import { colourToken, type Line, token } from './series.ts';

const MARGIN = 16;
const HEADING = 32;
const LEAST_LEGEND_WIDTH = 220;
const LONGEST_LABEL_WIDTH = 600;
const FONT = '12px';
const ROW = 20;
const SWATCH = 9;

function fitted(context: OffscreenCanvasRenderingContext2D, text: string, width: number): string {
  if (context.measureText(text).width <= width) return text;
  // No character is narrower than a pixel.
  const characters = [...text].slice(0, width);
  while (characters.length > 0 && context.measureText(`${characters.join('')}…`).width > width) characters.pop();
  return `${characters.join('')}…`;
}

function legendWidth(series: readonly Line[]): number {
  const context = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.font = `${FONT} ${token('--font-ui')}`;
  const widths = series.map(({ label }) => Math.min(LONGEST_LABEL_WIDTH, Math.ceil(context.measureText(label).width)));
  return Math.max(LEAST_LEGEND_WIDTH, 2 * SWATCH + Math.max(0, ...widths));
}

/** The plot as it is on the screen, with its title, legend and notes, on the theme's background. */
export async function pictureOf(
  plot: HTMLCanvasElement,
  title: string,
  series: readonly Line[],
  notes: readonly string[],
): Promise<Uint8Array<ArrayBuffer>> {
  const { clientWidth, clientHeight } = plot;
  const ratio = plot.width / clientWidth;
  const top = MARGIN + HEADING;
  const bottom = top + Math.max(clientHeight, series.length * ROW);
  const [width, height] = [clientWidth + legendWidth(series) + MARGIN, bottom + notes.length * ROW + MARGIN];
  const canvas = new OffscreenCanvas(Math.ceil(width * ratio), Math.ceil(height * ratio));
  const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  const write = (text: string, x: number, y: number, colour: string, font = FONT): void => {
    context.font = `${font} ${token('--font-ui')}`;
    context.fillStyle = token(colour);
    context.fillText(fitted(context, text, width - x - MARGIN), x, y + ROW / 2);
  };
  context.fillStyle = token('--surface');
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(plot, 0, Math.round(top * ratio));
  context.scale(ratio, ratio);
  context.textBaseline = 'middle';
  write(title, MARGIN, MARGIN, '--text', '600 14px');
  series.forEach((line, at) => {
    context.fillStyle = token(colourToken(line));
    context.fillRect(clientWidth, top + at * ROW + (ROW - SWATCH) / 2, SWATCH, SWATCH);
    write(line.label, clientWidth + 2 * SWATCH, top + at * ROW, '--text');
  });
  for (const [at, note] of notes.entries()) write(note, MARGIN, bottom + at * ROW, '--text-muted');
  return new Uint8Array(await (await canvas.convertToBlob({ type: 'image/png' })).arrayBuffer());
}
