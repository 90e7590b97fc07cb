import { integer, jsonb, pgTable, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import { bytes, instant, primaryId } from './columns.ts';

/** One import of one of the SII's bulk lists. They are public, so every workspace shares them. */
export const registryLists = pgTable('registry_lists', {
  id: primaryId(),
  list: text().$type<'names' | 'activities' | 'companies'>().notNull(),
  state: text().$type<'loading' | 'current' | 'retired'>().notNull(),
  fileName: text().notNull(),
  /** The commercial year of a list of companies. */
  year: integer(),
  taxpayers: integer().notNull(),
  /** A RUT is in the bucket numbered by its body modulo this. */
  bucketCount: integer().notNull(),
  statistics: jsonb().notNull(),
  importedAt: instant().notNull().defaultNow(),
});

export const registryBuckets = pgTable(
  'registry_buckets',
  {
    listId: uuid()
      .notNull()
      .references(() => registryLists.id, { onDelete: 'cascade' }),
    bucket: integer().notNull(),
    data: bytes().notNull(),
  },
  (table) => [primaryKey({ columns: [table.listId, table.bucket] })],
);
