import { gt, type SQL } from 'drizzle-orm';
import { isYear, type Period } from '../../../../lib/domain/period.ts';
import { inWorkspace } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { enqueue, type Job } from '../../../infra/queue.ts';
import type { Services } from '../../../infra/services.ts';
import { refreshYear } from '../years/year-input.ts';
import { refreshDraft } from './draft-month.ts';
import { undrafted } from './store.ts';

const DRAFTED_AT_ONCE = 3;
/** Few enough for a board to fill in as they come, and for other boards to get their turn. */
const DRAFTED_PER_TURN = 10;

interface BoardTicket {
  workspaceId: string;
  period: Period;
  /** The last client of the turn before. */
  after?: string;
}

/** One that fails holds no other up. Gives the ids of those drafted. */
async function draftEach(services: Services, ids: string[], period: Period): Promise<string[]> {
  const drafted: string[] = [];
  for (const id of ids)
    await (isYear(period) ? refreshYear : refreshDraft)(services, { id }, period).then(
      () => drafted.push(id),
      (err) => services.log.warn({ err, riskSubjectId: id }, 'a draft failed'),
    );
  return drafted;
}

const queueBoard = ({ db }: Services, board: BoardTicket) =>
  enqueue(db, draftsJob, board, { key: `${board.workspaceId} ${board.period}` });

export const draftsJob: Job<BoardTicket> = {
  name: 'drafts',
  coalesces: true,
  background: true,
  async run({ workspaceId, period, after }, { services }) {
    const rest = inWorkspace(riskSubjects, workspaceId, after ? gt(riskSubjects.id, after) : undefined);
    const waiting = await undrafted(services.db, rest, period);
    const turn = waiting.slice(0, DRAFTED_PER_TURN);
    const drafted = await draftEach(services, turn, period);
    if (waiting.length > turn.length) await queueBoard(services, { workspaceId, period, after: turn.at(-1) });
    if (drafted.length > 0 || turn.length === 0)
      services.events.toWorkspace(workspaceId, 'workspaceChanged', { topics: ['closing'], removed: [] });
  },
};

/** Brings a month's drafts up to date: a few before it returns, and more than that in the background. */
export async function keepDrafted(services: Services, workspaceId: string, period: Period, among?: SQL): Promise<void> {
  const waiting = await undrafted(services.db, inWorkspace(riskSubjects, workspaceId, among), period);
  if (waiting.length > DRAFTED_AT_ONCE) await queueBoard(services, { workspaceId, period });
  else await draftEach(services, waiting, period);
}
