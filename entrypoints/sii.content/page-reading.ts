import type { SeenRut } from '@/lib/client/host';
import { MOST_PAGE_RUTS } from '@/lib/extension/content-messages';
import { isField } from './fields';
import { elementOf, type PageText, readPageText } from './page-text';
import { findSightings, type Sighting } from './sightings';

export interface PageReading extends Pick<PageText, 'fields' | 'shadowRoots'> {
  /** Each once, the likeliest subject of the page first. */
  ruts: SeenRut[];
  /** By the elements that, hovered or focused, point at them. */
  sightings: Map<Element, Sighting[]>;
}

const POINTING_ANCESTORS = ['a, button, label, td, th', 'tr, li'];
/** Where the SII prints the RUT of whoever is signed in. */
const PAGE_FRAME = 'body > header, body > * > header, nav, footer, [role=banner], #header, #cabecera, .navbar';

export function* readPage(): Generator<null, PageReading> {
  const page = yield* readPageText(document.documentElement);
  const isCollapsedFrame = window !== top && (innerWidth === 0 || innerHeight === 0);
  const sightings = new Map<Element, Sighting[]>();
  const byRut = new Map<string, SeenRut>();
  const [inFields, inContent, inFrame] = [new Set<SeenRut>(), new Set<SeenRut>(), new Set<SeenRut>()];

  for (const sighting of isCollapsedFrame ? [] : yield* findSightings(page)) {
    const element = elementOf(sighting.first);
    const around = POINTING_ANCESTORS.map((selector) => element?.closest(selector));
    for (const pointer of new Set([element, elementOf(sighting.last), ...around])) {
      if (pointer && !sightings.get(pointer)?.push(sighting)) sightings.set(pointer, [sighting]);
    }
    const seen = byRut.get(sighting.rut) ?? { rut: sighting.rut, name: null };
    seen.name ??= sighting.name;
    byRut.set(seen.rut, seen);
    (isField(sighting.first) ? inFields : element?.closest(PAGE_FRAME) ? inFrame : inContent).add(seen);
    yield null;
  }

  const ruts = [...new Set([...inFields, ...inContent, ...inFrame])].slice(0, MOST_PAGE_RUTS);
  return { ruts, sightings, fields: page.fields, shadowRoots: page.shadowRoots };
}
