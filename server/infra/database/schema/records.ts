import { boolean, date, index, integer, jsonb, pgTable, text, unique, uuid } from 'drizzle-orm/pg-core';
import type { TaughtLayout } from '../../../../lib/contracts/layouts.ts';
import type { Channel } from '../../../../lib/contracts/query.ts';
import type { Problem } from '../../../../lib/contracts/scalars.ts';
import type { Book, FeeBook, FileKind, PartKind } from '../../../../lib/domain/books.ts';
import { bytes, createdAt, pesos, primaryId } from './columns.ts';
import { workspaceId } from './identity.ts';
import { riskSubjectId } from './portfolio.ts';

/** An uploaded file, or a month fetched from the SII. */
export const queries = pgTable(
  'queries',
  {
    id: primaryId(),
    workspaceId: workspaceId(),
    riskSubjectId: riskSubjectId(),
    /** Its place among its taxpayer's queries: a later one replaces an earlier. */
    arrival: integer().notNull(),
    fileName: text().notNull(),
    kind: text().$type<FileKind>().notNull(),
    channel: text().$type<Channel>().notNull(),
    /** Of what was read, whatever the file's name or encoding. */
    digest: text().notNull(),
    periods: jsonb().$type<string[]>().notNull(),
    documents: integer().notNull(),
    problems: jsonb().$type<Problem[]>().notNull(),
    problemCount: integer().notNull(),
    obtainedOn: date().notNull(),
    createdBy: text().notNull(),
    createdAt: createdAt(),
  },
  (table) => [
    index().on(table.riskSubjectId, table.arrival),
    index().on(table.workspaceId, table.createdAt, table.arrival),
  ],
);

/** One book and month of a query, with its totals. Credit notes subtract. */
export const recordParts = pgTable(
  'record_parts',
  {
    id: primaryId(),
    queryId: uuid()
      .notNull()
      .references(() => queries.id, { onDelete: 'cascade' }),
    riskSubjectId: riskSubjectId(),
    position: integer().notNull(),
    kind: text().$type<PartKind>().notNull(),
    book: text().$type<Book | FeeBook>(),
    period: text(),
    onlyType: integer(),
    /** False while a later part replaces it. */
    current: boolean().notNull(),
    /** A filing counts its returns. */
    documents: integer().notNull(),
    documentsByType: jsonb().$type<Record<string, number>>().notNull(),
    /** Of a filing's last return. */
    filedOn: date(),
    exempt: pesos().notNull(),
    net: pesos().notNull(),
    vat: pesos().notNull(),
    total: pesos().notNull(),
    /** Of a month's purchases in REGISTRO: the IVA by supplier and document type, as three lists of one length. */
    supplierBodies: integer().array(),
    supplierTypes: integer().array(),
    supplierVat: pesos().array(),
    /** Written by `packPart`. */
    data: bytes().notNull(),
  },
  (table) => [
    index().on(table.riskSubjectId, table.period),
    index().on(table.queryId),
    index().using('gin', table.supplierBodies),
  ],
);

/** How to read a program's books, as someone in the firm explained it. */
export const layouts = pgTable(
  'layouts',
  {
    id: primaryId(),
    workspaceId: workspaceId(),
    /** A digest of its headings. */
    signature: text().notNull(),
    name: text().notNull(),
    layout: jsonb().$type<TaughtLayout>().notNull(),
    createdBy: text().notNull(),
    createdAt: createdAt(),
  },
  (table) => [unique().on(table.workspaceId, table.signature)],
);
