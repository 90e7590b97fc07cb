import { and, asc, desc, eq, gte, inArray, like, or, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { SubjectList, SubjectListQuery, SubjectSort } from '../../../../lib/contracts/risk-subject.ts';
import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import { SANTIAGO } from '../../../../lib/domain/santiago-time.ts';
import { searchKey } from '../../../../lib/domain/search-key.ts';
import type { Segment } from '../../../../lib/domain/taxpayer-profile.ts';
import { type Db, inWorkspace } from '../../../infra/database/database.ts';
import { alphabetical, riskSubjects as subjects } from '../../../infra/database/schema/portfolio.ts';
import { standings } from '../../../infra/database/schema/standings.ts';
import type { SignedInUser } from '../../../infra/http/api.ts';
import { ownStanding, selectClients } from '../standings/read.ts';
import { viewCondition } from '../standings/views.ts';
import { ownerCondition } from './assign.ts';
import { toRiskSubject } from './subject.ts';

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

const SEGMENTS_BY_SIZE: Segment[] = ['person', 'micro', 'small', 'medium', 'large'];

function filterCondition(query: SubjectListQuery): SQL | undefined {
  const { searchString, type, segment, level, minExposure, view, sample } = query;
  return and(
    searchCondition(searchString),
    type === undefined ? undefined : inArray(subjects.riskSubjectType, type ? [type] : []),
    segment && inArray(subjects.segment, segment),
    createdBetween(subjects.createdAt, query),
    level?.length ? inArray(standings.level, level) : undefined,
    minExposure === undefined ? undefined : gte(standings.exposure, Math.ceil(minExposure)),
    view && viewCondition(view),
    sample === undefined ? undefined : eq(subjects.sample, sample),
  );
}

/** What each sort compares. Null is unknown, and goes last in either direction. */
const PROFILE_SORTS = {
  riskSubjectType: subjects.riskSubjectType,
  segment: sql`array_position(${`{${SEGMENTS_BY_SIZE}}`}::text[], ${subjects.segment})`,
  activityType: alphabetical(subjects.activityType),
  primaryOffice: alphabetical(subjects.primaryOffice),
};

const STANDING_SORTS = {
  status: standings.status,
  // A level is a band of the score.
  level: standings.score,
  score: standings.score,
  exposure: standings.exposure,
  dataUpdatedAt: standings.dataUpdatedAt,
  covered: standings.lastPeriodCovered,
};

const SORT_KEYS: Record<Exclude<SubjectSort, 'name' | 'rut' | 'createdAt'>, SQLWrapper> = {
  ...PROFILE_SORTS,
  ...STANDING_SORTS,
};

/** The tables' indexes follow these orders to the letter. */
function ordering({ sortBy, order }: SubjectListQuery): SQL[] {
  const direction = order === 'asc' ? asc : desc;
  const byName =
    sortBy in STANDING_SORTS
      ? [standings.nameKey, standings.rut, standings.riskSubjectId]
      : [subjects.nameKey, subjects.rut, subjects.id];
  if (sortBy === 'name') return byName.map(direction);
  if (sortBy === 'rut') return [sql`lpad(${subjects.rut}, 10, '0')`, subjects.id].map(direction);
  if (sortBy === 'createdAt') return [subjects.createdAt, ...byName].map(direction);
  return [sql`${direction(SORT_KEYS[sortBy])} nulls last`, ...byName.map(asc)];
}

export async function listSubjects(db: Db, user: SignedInUser, query: SubjectListQuery): Promise<SubjectList> {
  const { workspaceId } = user;
  const filter = and(filterCondition(query), ownerCondition(query.owner, user));
  // The dates bound the date filter, so they are the whole portfolio's.
  const bound = (end: 'min' | 'max') =>
    sql<Date | null>`(select ${sql.raw(end)}(${subjects.createdAt}) from ${subjects} where ${inWorkspace(subjects, workspaceId)})`.mapWith(
      subjects.createdAt,
    );
  const order = ordering(query);
  // Ids first, which an index gives without visiting the rows that a search passes over.
  const ids =
    query.sortBy in STANDING_SORTS
      ? db
          .select({ id: standings.riskSubjectId })
          .from(standings)
          .leftJoin(subjects, ownStanding)
          .where(inWorkspace(standings, workspaceId, filter))
      : db
          .select({ id: subjects.id })
          .from(subjects)
          .leftJoin(standings, ownStanding)
          .where(inWorkspace(subjects, workspaceId, filter));
  const page = ids
    .$dynamic()
    .orderBy(...order)
    .limit(query.limit)
    .offset((query.page - 1) * query.limit);
  const [rows, [totals]] = await Promise.all([
    selectClients(db)
      .where(sql`${subjects.id} = any(array${page})`)
      .orderBy(...order),
    db
      .select({ count: sql<number>`count(*)::int`, earliest: bound('min'), latest: bound('max') })
      .from(subjects)
      .leftJoin(standings, ownStanding)
      .where(inWorkspace(subjects, workspaceId, filter)),
  ]);
  return {
    riskSubjects: rows.map(toRiskSubject),
    totalRiskSubjects: totals?.count ?? 0,
    earliestDate: totals?.earliest?.toISOString() ?? null,
    latestDate: totals?.latest?.toISOString() ?? null,
  };
}
