import { and, asc, desc, eq, gte, inArray, like, or, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import type { SubjectList, SubjectListQuery, SubjectSort } from '../../../lib/contracts/risk-subject.ts';
import { SANTIAGO } from '../../../lib/domain/santiago-time.ts';
import { searchKey } from '../../../lib/domain/search-key.ts';
import type { Segment } from '../../../lib/domain/taxpayer-profile.ts';
import { type Db, inWorkspace } from '../../infra/database/database.ts';
import { alphabetical, riskSubjects as subjects } from '../../infra/database/schema/portfolio.ts';
import { toRiskSubject } from './subject.ts';
import { viewCondition } from './views.ts';

const PART_OF_A_RUT = /^[\d-]*[\dk-]$/;
const SEGMENTS_BY_SIZE: Segment[] = ['person', 'micro', 'small', 'medium', 'large'];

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

const midnight = (date: string, daysLater: number): SQL =>
  sql`((${date}::date + ${daysLater}::int)::timestamp at time zone ${SANTIAGO})`;

function filterCondition(query: SubjectListQuery): SQL | undefined {
  const { searchString = '', type, segment, startDate, endDate, level, minExposure, view, sample } = query;
  const words = searchKey(searchString).split(' ').filter(Boolean);
  return and(
    ...words.map(wordCondition),
    type === undefined ? undefined : inArray(subjects.riskSubjectType, type ? [type] : []),
    segment && inArray(subjects.segment, segment),
    startDate ? sql`${subjects.createdAt} >= ${midnight(startDate, 0)}` : undefined,
    endDate ? sql`${subjects.createdAt} < ${midnight(endDate, 1)}` : undefined,
    level?.length ? inArray(subjects.level, level) : undefined,
    minExposure === undefined ? undefined : gte(subjects.exposure, Math.ceil(minExposure)),
    view && viewCondition(view),
    sample === undefined ? undefined : eq(subjects.sample, sample),
  );
}

/** What each sort compares. Null is unknown, and goes last in either direction. */
const SORT_KEYS: Record<Exclude<SubjectSort, 'name' | 'rut' | 'createdAt'>, SQLWrapper> = {
  riskSubjectType: subjects.riskSubjectType,
  segment: sql`array_position(${`{${SEGMENTS_BY_SIZE}}`}::text[], ${subjects.segment})`,
  activityType: alphabetical(subjects.activityType),
  primaryOffice: alphabetical(subjects.primaryOffice),
  status: subjects.status,
  // A level is a band of the score.
  level: subjects.score,
  score: subjects.score,
  exposure: subjects.exposure,
  dataUpdatedAt: subjects.dataUpdatedAt,
};

/** The table's indexes follow these orders to the letter. */
function ordering({ sortBy, order }: SubjectListQuery): SQL[] {
  const direction = order === 'asc' ? asc : desc;
  const byName = [subjects.nameKey, subjects.rut, subjects.id];
  if (sortBy === 'name') return byName.map(direction);
  if (sortBy === 'rut') return [sql`lpad(${subjects.rut}, 10, '0')`, subjects.id].map(direction);
  if (sortBy === 'createdAt') return [subjects.createdAt, ...byName].map(direction);
  return [sql`${direction(SORT_KEYS[sortBy])} nulls last`, ...byName.map(asc)];
}

export async function listSubjects(db: Db, workspaceId: string, query: SubjectListQuery): Promise<SubjectList> {
  const matching = inWorkspace(subjects, workspaceId, filterCondition(query));
  // The dates bound the date filter, so they are the whole portfolio's.
  const bound = (end: 'min' | 'max') =>
    sql<Date | null>`(select ${sql.raw(end)}(${subjects.createdAt}) from ${subjects} where ${inWorkspace(subjects, workspaceId)})`.mapWith(
      subjects.createdAt,
    );
  const order = ordering(query);
  // Ids first, which an index gives without visiting the rows that a search passes over.
  const page = db
    .select({ id: subjects.id })
    .from(subjects)
    .where(matching)
    .orderBy(...order)
    .limit(query.limit)
    .offset((query.page - 1) * query.limit);
  const [rows, [totals]] = await Promise.all([
    db
      .select()
      .from(subjects)
      .where(sql`${subjects.id} = any(array${page})`)
      .orderBy(...order),
    db
      .select({ count: sql<number>`count(*)::int`, earliest: bound('min'), latest: bound('max') })
      .from(subjects)
      .where(matching),
  ]);
  return {
    riskSubjects: rows.map(toRiskSubject),
    totalRiskSubjects: totals?.count ?? 0,
    earliestDate: totals?.earliest?.toISOString() ?? null,
    latestDate: totals?.latest?.toISOString() ?? null,
  };
}
