import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import { type Problem, quoted } from '../../formats/problems.ts';
import { isDay, readDate } from '../../formats/table/dates.ts';
import { isBlank, readWhole } from '../../formats/table/numbers.ts';

interface Listed {
  /** The RUT without its check digit, which was verified. */
  body: number;
}

/** PUB_NOMBRES_PJ. */
export interface NameRow extends Listed {
  name: string;
  subtypeCode: number | null;
  startOfActivities: CalendarDate | null;
  endOfActivities: CalendarDate | null;
}

/** PUB_NOM_ACTECOS: a row for each activity of a taxpayer. */
export interface ActivityRow extends Listed {
  code: number;
  description: string;
  since: CalendarDate | null;
  subjectToVat: boolean | null;
  category: string | null;
}

/** PUB_EMPRESAS_PJ: a row for each taxpayer and year. */
export interface CompanyRow extends Listed {
  year: number;
  name: string;
  /** 1 to 13; see `segmentOfSalesBand`. */
  salesBand: number | null;
  workers: number | null;
  /** Its first registration, where the list gives it: a later restart does not make a supplier new. */
  startOfActivities: CalendarDate | null;
  endOfActivities: CalendarDate | null;
  type: string | null;
  subtype: string | null;
  sector: string | null;
  subsector: string | null;
  activity: string | null;
  region: string | null;
  commune: string | null;
}

/** PUB_NOM_DOMICILIO and PUB_NOM_SUCURSAL, past addresses included. */
export interface AddressRow extends Listed {
  current: boolean;
  since: CalendarDate | null;
  /** `DOMICILIO` or `SUCURSAL`. */
  type: string | null;
  street: string;
  commune: string | null;
  region: string | null;
}

interface RegistryRows {
  names: NameRow;
  activities: ActivityRow;
  companies: CompanyRow;
  addresses: AddressRow;
}

export type RegistryList = keyof RegistryRows;

export type RegistryBatch = {
  [List in RegistryList]: {
    list: List;
    /** The file, or the ZIP's member, that the rows come from. */
    member: string;
    rows: RegistryRows[List][];
    /** A row that could not be read is here instead. */
    problems: Problem[];
  };
}[RegistryList];

/** A cell that makes its row unreadable: a closing date read as none would pass a closed supplier for an open one. */
export class BadCell extends Error {}

function dateOf(cell: string): CalendarDate | null {
  if (cell.length === 10 && cell[2] === '-' && cell[5] === '-') {
    const [day, month, year] = [cell.slice(0, 2), cell.slice(3, 5), cell.slice(6)];
    if (isDay(Number(year), Number(month), Number(day))) return `${year}-${month}-${day}`;
  }
  if (cell.length === 10 && cell[4] === '-' && cell[7] === '-') {
    if (isDay(Number(cell.slice(0, 4)), Number(cell.slice(5, 7)), Number(cell.slice(8)))) return cell;
  }
  if (isBlank(cell)) return null;
  const date = readDate(cell);
  if (!date) throw new BadCell(`${quoted(cell)} no es una fecha (día/mes/año).`);
  return date;
}

function numberOf(cell: string): number | null {
  const value = cell === '' ? null : readWhole(cell);
  return typeof value === 'number' ? value : null;
}

function required(value: number | null, what: string): number {
  if (value === null) throw new BadCell(`Falta ${what}.`);
  return value;
}

/** Finds a column by how its heading starts, since the SII cuts long ones short, and gives the reader of its cells. */
type Column = (...headings: string[]) => (cells: string[]) => string;

interface ListFormat<Row> {
  /** Headings that, beside RUT and DV, only this list has. */
  marks: string[];
  reader(column: Column): (body: number, cells: string[]) => Row;
}

const FORMATS: { [List in RegistryList]: ListFormat<RegistryRows[List]> } = {
  names: {
    marks: ['fechatgvig', 'razonsocial'],
    reader(column) {
      const [name, subtype] = [column('razonsocial'), column('codsubtipo')];
      const [start, end] = [column('fechainiciovig'), column('fechatgvig')];
      return (body, cells) => ({
        body,
        name: name(cells),
        subtypeCode: numberOf(subtype(cells)),
        startOfActivities: dateOf(start(cells)),
        endOfActivities: dateOf(end(cells)),
      });
    },
  },
  activities: {
    marks: ['codigoactividad', 'descactividad'],
    reader(column) {
      const [code, description, since] = [column('codigoactividad'), column('descactividad'), column('fecha')];
      const [vat, category] = [column('afectaaiva'), column('categoria')];
      return (body, cells) => ({
        body,
        code: required(numberOf(code(cells)), 'el código de la actividad'),
        description: description(cells),
        since: dateOf(since(cells)),
        subjectToVat: /^[SN]/i.test(vat(cells)) ? /^S/i.test(vat(cells)) : null,
        category: category(cells) || null,
      });
    },
  },
  companies: {
    marks: ['anocomercial', 'tramosegunventas'],
    reader(column) {
      const [year, name, band] = [column('anocomercial'), column('razonsocial'), column('tramosegunventas')];
      const [first, start, end] = [column('fechaprimera'), column('fechainicio'), column('fechatermino')];
      const [workers, type, subtype] = [column('numerodetrabajadores'), column('tipodecontrib'), column('subtipo')];
      const [sector, subsector, activity] = [column('rubro'), column('subrubro'), column('actividad')];
      const [region, commune] = [column('region'), column('comuna')];
      return (body, cells) => ({
        body,
        year: required(numberOf(year(cells)), 'el año comercial'),
        name: name(cells),
        salesBand: numberOf(band(cells)),
        workers: numberOf(workers(cells)),
        startOfActivities: [dateOf(first(cells)), dateOf(start(cells))].filter(Boolean).sort()[0] ?? null,
        endOfActivities: dateOf(end(cells)),
        type: type(cells) || null,
        subtype: subtype(cells) || null,
        sector: sector(cells) || null,
        subsector: subsector(cells) || null,
        activity: activity(cells) || null,
        region: region(cells) || null,
        commune: commune(cells) || null,
      });
    },
  },
  addresses: {
    marks: ['vigencia', 'tipodireccion'],
    reader(column) {
      const [current, since, type] = [column('vigencia'), column('fecha'), column('tipodireccion')];
      const [street, number, commune, region] = [column('calle'), column('numero'), column('comuna'), column('region')];
      return (body, cells) => ({
        body,
        current: /^[SV1]/i.test(current(cells)),
        since: dateOf(since(cells)),
        type: type(cells) || null,
        street: `${street(cells)} ${number(cells)}`.trim(),
        commune: commune(cells) || null,
        region: region(cells) || null,
      });
    },
  },
};

/** Which of the SII's bulk lists has this header, if any. */
export function registryListOf(keys: string[]): RegistryList | null {
  if (!keys.includes('rut') || !keys.includes('dv')) return null;
  const lists = Object.keys(FORMATS) as RegistryList[];
  return lists.find((list) => FORMATS[list].marks.every((mark) => keys.some((key) => key.startsWith(mark)))) ?? null;
}

export function rowReader(
  list: RegistryList,
  keys: string[],
): (body: number, cells: string[]) => RegistryRows[RegistryList] {
  return FORMATS[list].reader((...headings) => {
    const column = keys.findIndex((key) => headings.some((heading) => key.startsWith(heading)));
    return column < 0 ? () => '' : (cells) => cells[column] ?? '';
  });
}
