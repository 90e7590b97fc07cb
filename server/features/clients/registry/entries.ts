import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Life } from '../../../tax/lists/registry/listing.ts';

/** docs/registry.md gives the format. */
const VERSION = 1;

type Field = string | number | null;

/** One row of a list: the RUT's body and its fields, separated by tabs. */
export const toLine = (rutBody: number, fields: readonly Field[]): string =>
  `${rutBody}\t${fields.map((field) => (typeof field === 'string' ? field.replace(/[\t\n\0]/g, ' ') : field)).join('\t')}`;

export const fieldsOf = (line: string): string[] => line.split('\t').slice(1);

export const encodeBucket = (lines: readonly string[]): Uint8Array =>
  Buffer.concat([Buffer.of(VERSION), deflateRawSync(lines.join('\n'), { memLevel: 5 })]);

export function decodeBucket(data: Uint8Array): string[] {
  if (data[0] !== VERSION)
    throw new Error(`La nómina está guardada en el formato ${data[0]}, que esta versión de Sereno no lee.`);
  return inflateRawSync(data.subarray(1), { chunkSize: 4096 }).toString('utf8').split('\n');
}

export interface ActivityEntry {
  code: number;
}

export interface CompanyEntry extends Life {
  /** 1 to 13; 1 means no information. */
  salesBand: number;
  activity: string | null;
  region: string | null;
}

export interface Entries {
  names: Life;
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

const names: Layout<Life> = {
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
