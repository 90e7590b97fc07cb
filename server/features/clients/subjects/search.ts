import { and, like, or, type SQL, sql } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import { SANTIAGO } from '../../../../lib/domain/santiago-time.ts';
import { searchKey } from '../../../../lib/domain/search-key.ts';
import { riskSubjects as subjects } from '../../../infra/database/schema/portfolio.ts';

const PART_OF_A_RUT = /^[\d-]*[\dk-]$/;

const containing = (text: string): string => `%${text.replace(/[\\%_]/g, '\\$&')}%`;

/** A word is found in the name, or in the RUT with or without its dash and leading zeros. */
function wordCondition(word: string): SQL | undefined {
  const inName = like(subjects.nameKey, containing(word));
  if (!PART_OF_A_RUT.test(word) || !/\d/.test(word)) return inName;
  const patterns = [word, ...(word.includes('-') || word.length < 2 ? [] : [word.replace(/.$/, '-$&')])].flatMap(
    (spelling) => [
      containing(spelling),
      ...(/^0+[1-9]\d{3}/.test(spelling) ? [`${spelling.replace(/^0+/, '')}%`] : []),
    ],
  );
  return or(inName, ...patterns.map((pattern) => like(subjects.rut, pattern.toUpperCase())));
}

export const searchCondition = (text = ''): SQL | undefined =>
  and(...searchKey(text).split(' ').filter(Boolean).map(wordCondition));

const midnight = (date: string, daysLater: number): SQL =>
  sql`((${date}::date + ${daysLater}::int)::timestamp at time zone ${SANTIAGO})`;

/** By the day in Santiago, both ends included. */
export const createdBetween = (
  createdAt: PgColumn,
  { startDate, endDate }: { startDate?: CalendarDate; endDate?: CalendarDate },
) =>
  and(
    startDate ? sql`${createdAt} >= ${midnight(startDate, 0)}` : undefined,
    endDate ? sql`${createdAt} < ${midnight(endDate, 1)}` : undefined,
  );
