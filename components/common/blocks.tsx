import { Fragment } from 'react';
import { Alert } from '@/components/ui/alert';
import { cn } from '@/components/ui/class-names';
import { type Block, type Cell, laidOut, rich, type Table, type Tone } from '@/lib/views/model';

const TONES: Record<Tone, string> = {
  good: 'text-success',
  warning: 'text-warning',
  bad: 'font-semibold text-destructive',
  muted: 'text-muted-foreground',
};

function CellText({ cell }: { cell: Cell }) {
  const { text, note, tone } = rich(cell);
  return (
    <>
      <span className={cn(tone && TONES[tone])}>{text}</span>
      {note && <span className="caption block font-normal whitespace-normal"> {note}</span>}
    </>
  );
}

/** Where it is narrow, a row's first and last cells share a line, and the others follow with their titles. */
const NARROW = {
  row: '@max-2xl:flex @max-2xl:flex-wrap @max-2xl:py-2 @max-2xl:*:py-0 @max-2xl:after:order-2 @max-2xl:after:basis-full',
  first: '@max-2xl:flex-1 @max-2xl:font-medium',
  last: '@max-2xl:order-1 @max-2xl:pr-0 @max-2xl:font-medium',
  other: '@max-2xl:order-3 @max-2xl:text-left @max-2xl:text-xs @max-2xl:whitespace-normal',
  label: '@max-2xl:before:text-muted-foreground @max-2xl:before:content-[attr(data-label)]',
};

export function DataTable({ table }: { table: Table }) {
  const { columns, rows } = laidOut(table);
  const last = columns.length - 1;
  return (
    <div className="@container overflow-x-auto">
      <table aria-label={table.title} className="w-full text-[13px] @max-2xl:block">
        <thead className="@max-2xl:block">
          <tr className="@max-2xl:flex @max-2xl:justify-between">
            {columns.map(({ title, numeric }, index) => (
              <th
                key={title}
                scope="col"
                className={cn(
                  'caption pr-3 pb-1.5 align-bottom font-medium last:pr-0',
                  numeric ? 'text-right' : 'text-left',
                  index > 0 && index < last && '@max-2xl:sr-only',
                )}
              >
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="@max-2xl:block">
          {rows.map(({ cells, total }, row) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: rows hold no state
            <tr key={row} className={cn('border-t align-top', NARROW.row, total && 'font-semibold')}>
              {columns.map(({ title, numeric }, index) => (
                <td
                  key={title}
                  data-label={`${title}\u00a0`}
                  className={cn(
                    'py-1.5 pr-3 last:pr-0',
                    numeric && 'figure text-right',
                    index === 0 ? NARROW.first : index === last ? NARROW.last : [NARROW.other, NARROW.label],
                    !cells[index]?.text && '@max-2xl:hidden',
                  )}
                >
                  <CellText cell={cells[index]} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function OneBlock({ block }: { block: Block }) {
  if (block.kind === 'table') return <DataTable table={block} />;
  if (block.kind === 'heading') return <h3 className="text-[13px] font-semibold">{block.text}</h3>;
  if (block.kind === 'warning') return <Alert variant="warning">{block.text}</Alert>;
  if (block.kind === 'list')
    return (
      <ul aria-label={block.title || undefined} className="list-disc pl-4 text-[13px] marker:text-input">
        {[...new Set(block.items)].map((item) => (
          <li key={item}>{item}</li>
        ))}
      </ul>
    );
  if (!('facts' in block)) return <p className={block.kind === 'note' ? 'caption' : 'text-[13px]'}>{block.text}</p>;
  return (
    <dl className="grid grid-cols-1 gap-x-4 text-[13px] sm:grid-cols-[auto_1fr] sm:gap-y-1.5">
      {block.facts.map(([title, value]) => (
        <Fragment key={rich(title).text}>
          <dt className="font-medium max-sm:not-first:mt-1.5">{rich(title).text}</dt>
          <dd className="wrap-anywhere">
            <CellText cell={value} />
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}

/** The screen's renderer of `lib/views`. */
export const Blocks = ({ blocks }: { blocks: Block[] }) =>
  // biome-ignore lint/suspicious/noArrayIndexKey: blocks hold no state
  blocks.map((block, index) => <OneBlock key={index} block={block} />);
