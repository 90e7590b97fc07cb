import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import type { Field } from './buckets.ts';

export interface NameEntry {
  name: string | null;
  startOfActivities: CalendarDate | null;
  /** Término de giro. */
  endOfActivities: CalendarDate | null;
}

export interface ActivityEntry {
  code: number;
}

export interface CompanyEntry extends NameEntry {
  /** 1 to 13; 1 means no information. */
  salesBand: number;
  activity: string | null;
  region: string | null;
}

export interface Entries {
  names: NameEntry;
  activities: ActivityEntry;
  companies: CompanyEntry;
}

export type ListName = keyof Entries;

export const LIST_TITLES: Record<ListName, string> = {
  names: 'nómina de personas jurídicas',
  activities: 'nómina de actividades económicas',
  companies: 'nómina de empresas',
};

interface Layout<Entry> {
  write(entry: Entry): Field[];
  read(fields: string[]): Entry;
}

const names: Layout<NameEntry> = {
  write: (entry) => [entry.name, entry.startOfActivities, entry.endOfActivities],
  read: ([name, start, end]) => ({
    name: name || null,
    startOfActivities: start || null,
    endOfActivities: end || null,
  }),
};

/** The stored order of each list's fields. New ones go at the end. */
export const LAYOUTS: { [List in ListName]: Layout<Entries[List]> } = {
  names,
  activities: { write: (entry) => [entry.code], read: ([code]) => ({ code: Number(code) }) },
  companies: {
    write: (entry) => [...names.write(entry), entry.salesBand, entry.activity, entry.region],
    read: (fields) => ({
      ...names.read(fields),
      salesBand: Number(fields[3]),
      activity: fields[4] || null,
      region: fields[5] || null,
    }),
  },
};
