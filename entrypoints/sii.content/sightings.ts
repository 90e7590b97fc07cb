import type { SeenRut } from '@/lib/client/host';
import { fieldLabel, isField } from './fields';
import { elementOf, type PageText, type Source } from './page-text';
import { asName, nameBeside, namesBetween } from './printed-names';
import { type PrintedRut, printedRuts, type Surroundings } from './printed-ruts';
import type { ColumnReader } from './tables';

/** One place where a RUT shows. */
export interface Sighting extends SeenRut, PrintedRut {
  first: Source;
  last: Source;
  printed: string;
}

const NAME_REACH = 300;

function isShown(element: Element | null): boolean {
  // What the page took out while it was being read counts until the next reading, or the offer would flicker.
  if (!element?.isConnected || element.checkVisibility({ checkVisibilityCSS: true })) return true;
  return getComputedStyle(element).display === 'contents' && isShown(element.parentElement);
}

/** How many levels up from the name its element takes in the RUT too. */
function distance(name: Element | null, rut: Source | undefined): number {
  let levels = 0;
  for (let around = name; rut && around; around = around.parentElement, levels += 1)
    if (around.contains(rut)) return levels;
  return Number.POSITIVE_INFINITY;
}

/** Gives the names printed between two RUTs to the one that each is nearer to. */
function shareNames(page: PageText, earlier: Sighting | undefined, later: Sighting | undefined) {
  const from = earlier?.end ?? 0;
  const to = later?.start ?? page.text.length;
  const reach = (index: number, rut: Sighting | undefined) => distance(elementOf(page.sourceAt(index)), rut?.first);

  const first = earlier && !earlier.name && namesBetween(page.text, from, Math.min(to, from + NAME_REACH))[0];
  let taken = -1;
  if (earlier && first) {
    const lead = reach(first.index, later) - reach(first.index, earlier);
    if (lead > 0 || to - first.index > NAME_REACH || (lead === 0 && (earlier.labelled || !later?.labelled))) {
      earlier.name = first.name;
      taken = first.index;
    }
  }
  const last = later && !later.name && namesBetween(page.text, Math.max(from, to - NAME_REACH), to).at(-1);
  if (!later || !last || last.index === taken || last.name === earlier?.name) return;
  if (reach(last.index, later) <= reach(last.index, earlier)) later.name = last.name;
}

/** Finds the RUTs that a reader of the page can see, yielding wherever the caller may pause. */
export function* findSightings(page: PageText, describeColumn: ColumnReader): Generator<null, Sighting[]> {
  const cellAt = (index: number) => elementOf(page.sourceAt(index))?.closest<HTMLTableCellElement>('td, th');
  const columnAt = (index: number) => {
    const cell = cellAt(index);
    return cell ? describeColumn(cell) : undefined;
  };
  const surroundings: Surroundings = {
    labelAt(index) {
      const source = page.sourceAt(index);
      return (source && isField(source) ? fieldLabel(source) : null) ?? columnAt(index)?.label ?? null;
    },
    columnSplitsRuts: (index) => columnAt(index)?.splitsRuts() ?? true,
  };

  function nameOf(printed: PrintedRut) {
    const cell = cellAt(printed.start);
    const inRow = cell && describeColumn(cell)?.nameInRow(cell.parentElement, page.rows.get(cell.parentElement));
    return typeof inRow === 'string' ? asName(inRow) : nameBeside(page.text, printed);
  }

  const found: Sighting[] = [];
  for (const printed of printedRuts(page.text, surroundings)) {
    const first = printed && page.sourceAt(printed.start);
    const last = printed && page.sourceAt(printed.end - 1);
    if (printed && first && last && isShown(elementOf(first))) {
      const text = page.text.slice(printed.start, printed.end);
      const sighting = { ...printed, first, last, printed: text, name: nameOf(printed) };
      shareNames(page, found.at(-1), sighting);
      found.push(sighting);
    }
    yield null;
  }
  shareNames(page, found.at(-1), undefined);
  return found;
}
