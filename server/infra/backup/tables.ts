import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MIGRATIONS_FOLDER } from '../package-files.ts';

interface TableSnapshot {
  name: string;
  columns: Record<string, { name: string; type: string; generated?: unknown; identity?: unknown }>;
  foreignKeys: Record<string, { tableTo: string }>;
}

export interface Table {
  name: string;
  /** Those that can be written. */
  columns: string[];
  /** Those that a sequence fills. */
  counters: string[];
}

/** Sereno's tables at a schema version, from Drizzle's snapshot of it, each after those that it refers to. */
export function tablesAt(schemaVersion: number): Table[] {
  const folder = join(MIGRATIONS_FOLDER, 'meta');
  const file = readdirSync(folder)
    .filter((name) => name.endsWith('_snapshot.json'))
    .sort()[schemaVersion - 1];
  if (!file) return [];
  const snapshots: Record<string, TableSnapshot> = JSON.parse(readFileSync(join(folder, file), 'utf8')).tables;
  const seen = new Set<string>();
  const visit = (table: TableSnapshot | undefined): Table[] => {
    if (!table || seen.has(table.name)) return [];
    seen.add(table.name);
    const columns = Object.values(table.columns);
    return [
      ...Object.values(table.foreignKeys).flatMap(({ tableTo }) => visit(snapshots[`public.${tableTo}`])),
      {
        name: table.name,
        columns: columns.filter((column) => !column.generated).map((column) => column.name),
        counters: columns
          .filter((column) => column.identity || column.type.endsWith('serial'))
          .map((column) => column.name),
      },
    ];
  };
  return Object.values(snapshots).flatMap(visit);
}
