import { elementOf, readPageText } from './page-text';
import { longTableRowOf } from './plain-rows';
import { findSightings, type Sighting } from './sightings';
import { createColumnReader } from './tables';

/** Sightings by the elements that, hovered or focused, point at them. */
export type Pointers = Map<Element, Sighting[]>;

const POINTING_ANCESTORS = ['a, button, label, td, th', 'tr, li'];
/** A row is read while the pointer moves, so one that holds a whole page is given up on. */
const MOST_STEPS_IN_A_ROW = 100;

export function addPointers(pointers: Pointers, sighting: Sighting): void {
  const element = elementOf(sighting.first);
  const around = POINTING_ANCESTORS.map((selector) => element?.closest(selector));
  for (const pointer of new Set([element, elementOf(sighting.last), ...around]))
    if (pointer && !pointers.get(pointer)?.push(sighting)) pointers.set(pointer, [sighting]);
}

function readRow(row: Element): Pointers {
  const pointers: Pointers = new Map();
  const work = (function* () {
    const text = yield* readPageText([row], { fields: new Map(), shadowRoots: [] });
    for (const sighting of yield* findSightings(text, createColumnReader())) addPointers(pointers, sighting);
  })();
  for (let steps = 0; steps < MOST_STEPS_IN_A_ROW && !work.next().done; ) steps += 1;
  return pointers;
}

export function sightingsAround(target: Element, ofThePage: Pointers): Sighting[] {
  const row = longTableRowOf(target);
  const pointers = row ? readRow(row) : ofThePage;
  for (let around: Element | null = target; around; around = around.parentElement) {
    const found = around === document.body && around !== target ? undefined : pointers.get(around);
    if (found) return found;
  }
  return [];
}
