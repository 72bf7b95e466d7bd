import { assertNever } from '../../../shared/errors.ts';
import type { ColumnInfo, Explanation, FunctionHelp } from '../../../shared/language.ts';
import { counted } from '../../../shared/wording.ts';

const COLUMNS_SHOWN = 16;

function element(className: string, ...children: (Node | string)[]): HTMLElement {
  const created = Object.assign(document.createElement('div'), { className });
  created.append(...children);
  return created;
}

function columnLine({ name, type, key }: ColumnInfo): HTMLElement {
  return element('help-column', element('', name), element('syntax-type', key ? `${type} KEY` : type));
}

export function functionCard({ signatures, description, example }: FunctionHelp): HTMLElement {
  return element(
    'help-card',
    element('help-code', ...signatures.map((signature) => element('help-signature', signature))),
    element('', description),
    example ? element('help-code help-example', example.join(' → ')) : '',
  );
}

export function explanationCard(explanation: Explanation): HTMLElement {
  switch (explanation.kind) {
    case 'function':
      return functionCard(explanation.help);
    case 'column': {
      const { column, note } = explanation;
      return element('help-card', element('help-code', columnLine(column)), note ? element('muted', note) : '');
    }
    case 'source': {
      const { title, columns } = explanation;
      const more = columns.length - COLUMNS_SHOWN;
      return element(
        'help-card',
        element('muted', title),
        columns.length > 0 ? element('help-code', ...columns.slice(0, COLUMNS_SHOWN).map(columnLine)) : '',
        more > 0 ? element('muted', `and ${counted(more, 'other column')}`) : '',
      );
    }
    default:
      return assertNever(explanation);
  }
}
