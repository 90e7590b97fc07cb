import { type Field, fieldText, isField, isReadable } from './fields';
import { BOX, CELL, GAP, GLUE, JOINTS, type Joint, LINE } from './joints';
import { cellsOf, holderOf, isLongTable, type PlainCell, type RowCells } from './plain-rows';

/** A text node, a field, or an element that holds nothing but text. */
export type Source = Text | Element;

export interface PageText {
  text: string;
  /** Where the character at `index` came from. */
  sourceAt(index: number): Source | undefined;
  rows: Map<Element | null, RowCells>;
  /** Left unread, each with its place in the text. */
  longTables: { start: number; body: Element }[];
}

/** What can change unseen by an observer of the document. */
export interface Unobserved {
  /** Each field read, with the value that it had. */
  fields: Map<Field, string>;
  shadowRoots: ShadowRoot[];
}

const tags = (names: string) => new Set(names.toUpperCase().split(' '));

export const OVERLAY_TAG = 'sereno-sii';

const UNREAD = tags(`head script style noscript template iframe object datalist sup ${OVERLAY_TAG}`);
const LINES = tags(
  'p br hr tr li dt dd h1 h2 h3 h4 h5 h6 table caption ul ol dl pre form fieldset legend section article header footer nav main aside button',
);

const isCell = (node: Node) => node.nodeName === 'TD' || node.nodeName === 'TH';

function jointAround({ nodeName }: Node): Joint {
  if (LINES.has(nodeName)) return LINE;
  return nodeName === 'DIV' ? BOX : GLUE;
}

type Pending = Node | Joint | PlainCell;

function childrenLastFirst(parent: Node, into: Pending[]) {
  for (let child = parent.lastChild; child; child = child.previousSibling) into.push(child);
}

const NODES_BETWEEN_PAUSES = 100;
const CHARACTERS_BETWEEN_PAUSES = 20_000;

/** Reads elements into one string, yielding wherever the caller may pause. The page may change meanwhile. */
export function* readPageText(roots: Element[], { fields, shadowRoots }: Unobserved): Generator<null, PageText> {
  const sources: (Source | PlainCell)[] = [];
  const rows: PageText['rows'] = new Map();
  const starts: number[] = [];
  const longTables: PageText['longTables'] = [];
  const stretches: string[] = [];
  let stretch: string[] = [];
  let length = 0;
  let lastField: Field | undefined;
  let joint: Joint = LINE;
  /** From a cell's start to its first text, so that its inner blocks do not part it from the cell before. */
  let openingCell = false;

  function widen(to: Joint) {
    if (!openingCell && JOINTS.indexOf(to) > JOINTS.indexOf(joint)) joint = to;
  }

  function append(source: Source | PlainCell, raw: string) {
    const spaced = raw.replace(/[\u00ad\u200b-\u200f\u2060\ufeff]/g, '').replace(/\s+/g, ' ');
    if (spaced.startsWith(' ')) widen(GAP);
    const words = spaced.trim();
    if (words === '') return;
    sources.push(source);
    starts.push(length + 1);
    stretch.push(joint, words);
    length += words.length + 1;
    joint = spaced.endsWith(' ') ? GAP : GLUE;
    openingCell = false;
  }

  function* appendLines(source: Source, raw: string) {
    for (let from = 0; from < raw.length; from += CHARACTERS_BETWEEN_PAUSES) {
      const lines = raw.slice(from, from + CHARACTERS_BETWEEN_PAUSES).split('\n');
      for (const [index, line] of lines.entries()) {
        if (index > 0) widen(LINE);
        append(source, line);
      }
      yield null;
    }
  }

  function* readField(field: Field) {
    if (!isReadable(field)) return;
    fields.set(field, field.value);
    widen(GAP);
    yield* appendLines(field, fieldText(field, lastField));
    lastField = field;
    widen(GAP);
  }

  const pending: Pending[] = roots.toReversed();

  function openCell(followsAnother: boolean) {
    joint = followsAnother && !openingCell ? CELL : LINE;
    openingCell = true;
  }

  function enter(element: Element) {
    if (isLongTable(element)) {
      longTables.push({ start: length, body: element });
      // A line stands in for its rows, or its last header would label what follows the table.
      widen(LINE);
      append(element, '0');
      return widen(LINE);
    }
    if (isCell(element)) openCell(element.previousElementSibling !== null);
    else {
      const around = jointAround(element);
      widen(around);
      if (around !== GLUE) pending.push(around);
    }
    const cells = cellsOf(element);
    if (cells) {
      rows.set(element, cells);
      return void pending.push(...cells.toReversed());
    }
    const words = element.childElementCount === 0 && element.nodeName !== 'PRE' ? element.textContent : null;
    if (words !== null && words.length <= CHARACTERS_BETWEEN_PAUSES) append(element, words);
    else childrenLastFirst(element, pending);
    if (!element.shadowRoot) return;
    shadowRoots.push(element.shadowRoot);
    childrenLastFirst(element.shadowRoot, pending);
  }

  for (let next = pending.pop(), visited = 1; next; next = pending.pop(), visited += 1) {
    if (typeof next === 'string') widen(next);
    else if (!(next instanceof Node)) {
      openCell(next.index > 0);
      append(next, next.text);
    } else if (next instanceof Text) {
      const keepsLines = next.length > CHARACTERS_BETWEEN_PAUSES || next.parentNode?.nodeName === 'PRE';
      if (keepsLines) yield* appendLines(next, next.data);
      else append(next, next.data);
    } else if (isField(next)) yield* readField(next);
    else if (next instanceof Element && !UNREAD.has(next.nodeName.toUpperCase())) enter(next);

    if (visited % NODES_BETWEEN_PAUSES !== 0) continue;
    stretches.push(stretch.join(''));
    stretch = [];
    yield null;
  }

  function sourceAt(index: number) {
    let low = 0;
    for (let high = starts.length; high - low > 1; ) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= index) low = middle;
      else high = middle;
    }
    const source = sources[low];
    return !source || source instanceof Node ? source : holderOf(source);
  }

  return { text: stretches.concat(stretch).join(''), sourceAt, rows, longTables };
}

export const elementOf = (source: Source | undefined): Element | null =>
  source instanceof Text
    ? (source.parentElement ?? (source.parentNode as ShadowRoot | null)?.host ?? null)
    : (source ?? null);
