import type { SeenRut } from '@/lib/client/host';
import { MOST_PAGE_RUTS } from '@/lib/extension/content-messages';
import { isField } from './fields';
import { elementOf, readPageText, type Unobserved } from './page-text';
import { rowsInBatches } from './plain-rows';
import { addPointers, type Pointers } from './pointers';
import { findSightings, type Sighting } from './sightings';
import { createColumnReader } from './tables';

export interface PageReading extends Unobserved {
  /** Each once, the likeliest subject of the page first. */
  ruts: SeenRut[];
  /** None for the rows of long tables. */
  pointers: Pointers;
}

/** Where the SII prints the RUT of whoever is signed in. */
const PAGE_FRAME = 'body > header, body > * > header, nav, footer, [role=banner], #header, #cabecera, .navbar';

export function* readPage(): Generator<null, PageReading> {
  const unobserved: Unobserved = { fields: new Map(), shadowRoots: [] };
  const describeColumn = createColumnReader();
  const byRut = new Map<string, SeenRut>();
  const [inFields, inContent, inFrame] = [new Set<SeenRut>(), new Set<SeenRut>(), new Set<SeenRut>()];

  function note({ rut, name, first }: Sighting) {
    const seen = byRut.get(rut) ?? { rut, name: null };
    seen.name ??= name;
    byRut.set(rut, seen);
    (isField(first) ? inFields : elementOf(first)?.closest(PAGE_FRAME) ? inFrame : inContent).add(seen);
  }

  function* read(roots: Element[], pointers?: Pointers): Generator<null, void> {
    const page = yield* readPageText(roots, unobserved);
    const sightings = yield* findSightings(page, describeColumn);
    for (const part of [...page.longTables, ...sightings].sort((a, b) => a.start - b.start)) {
      if ('body' in part) for (const rows of rowsInBatches(part.body)) yield* read(rows);
      else {
        note(part);
        if (pointers) addPointers(pointers, part);
      }
      yield null;
    }
  }

  const pointers: Pointers = new Map();
  const isCollapsedFrame = window !== top && (innerWidth === 0 || innerHeight === 0);
  if (!isCollapsedFrame) yield* read([document.documentElement], pointers);
  const ruts = [...new Set([...inFields, ...inContent, ...inFrame])].slice(0, MOST_PAGE_RUTS);
  return { ruts, pointers, ...unobserved };
}
