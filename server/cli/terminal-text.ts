import { formatDateLong } from '../../lib/domain/calendar-date.ts';
import { formatRut } from '../../lib/domain/rut.ts';
import { type Block, type Cell, laidOut, type Report, rich, type Table } from '../../lib/views/model.ts';

const WIDTH = 100;
/** A column wider than this is prose, and goes under its row unless it is the row's first text. */
const WIDEST_COLUMN = 36;

/** Control characters go too: a name from a file must not drive the terminal. */
const wordsOf = (text: string): string[] => text.split(/[\s\p{Cc}]+/u).filter(Boolean);

export function wrap(text: string, indent = 0): string[] {
  const lines: string[] = [];
  for (const word of wordsOf(text)) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < WIDTH) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(' '.repeat(indent) + word);
  }
  return lines;
}

function tableLines(table: Table): string[] {
  const { columns, rows } = laidOut(table);
  const isProse = (index: number) => index > 1 && (columns[index]?.width ?? 0) > WIDEST_COLUMN;
  const header = columns.map(({ title }) => title);
  const texts = rows.map(({ cells }) => cells.map(({ text }) => wordsOf(text).join(' ')));
  const widths = header.map((title, index) => Math.max(title.length, ...texts.map((row) => row[index]?.length ?? 0)));
  const aligned = (row: string[] = []) =>
    `  ${row
      .map((text, index) => text[columns[index]?.numeric ? 'padStart' : 'padEnd'](widths[index] ?? 0))
      .filter((_, index) => !isProse(index))
      .join('   ')}`.trimEnd();
  return [
    aligned(header),
    ...rows.flatMap(({ cells, heading }, row) => [
      ...wrap(heading ?? '', 1),
      aligned(texts[row]),
      ...cells.flatMap(({ text, note }, index) => wrap(`${isProse(index) ? text : ''} ${note || ''}`, 6)),
    ]),
  ];
}

const inLine = (cell: Cell): string => [rich(cell).text, rich(cell).note].filter(Boolean).join(' · ');

function blockLines(block: Block): string[] {
  if (block.kind === 'table') return tableLines(block);
  if (block.kind === 'heading') return ['', ...wrap(inLine({ ...block, text: block.text.toUpperCase() }))];
  if (block.kind === 'list')
    return [
      ...(block.title ? ['', block.title.toUpperCase()] : []),
      ...block.items.flatMap((item) => wrap(`- ${item}`, 2)),
    ];
  if ('facts' in block) return block.facts.flatMap(([title, value]) => wrap(`${inLine(title)}: ${inLine(value)}`, 2));
  return wrap(block.text, 2);
}

export const blocksText = (blocks: Block[]): string => blocks.flatMap(blockLines).join('\n');

export function reportText({ title, name, rut, date, summary, detail }: Omit<Report, 'sheets'>): string {
  const header = [name, `RUT ${formatRut(rut)}`, title, `al ${formatDateLong(date)}`].filter(Boolean).join(' · ');
  return `${[...wrap(header), '', blocksText([...summary, ...detail])].join('\n')}\n`;
}
