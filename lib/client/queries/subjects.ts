import type { AddSubjectsRequest, RiskSubject } from '../../contracts/risk-subject.ts';
import { formatCount } from '../../domain/pesos.ts';
import { call, ignoreIfGone } from '../api.ts';
import { ApiError, isNotFound, serverMessage } from '../api-error.ts';
import { forgetSubjects } from '../removed-subjects.ts';
import type { BodyOf } from '../request.ts';
import { type PortfolioFilters, type PortfolioView, usePortfolioView } from '../stores/portfolio-view.ts';
import { toast } from '../stores/toasts.ts';
import { useAction } from '../use-action.ts';
import { useResource } from '../use-resource.ts';
import { useMembers } from './settings.ts';

const queryOf = ({ filters, searchString, ...paging }: PortfolioView) => ({
  ...paging,
  searchString: searchString.trim(),
  type: filters.riskSubjectType,
  segment: filters.segmentation,
  startDate: filters.startDate,
  endDate: filters.endDate,
  level: filters.levels,
  minExposure: filters.minExposure,
  view: filters.view,
  sample: filters.sample,
  owner: filters.owner,
});

export const useSubjectList = (view: PortfolioView) =>
  useResource('listSubjects', { query: queryOf(view) }, { saved: true, keepPrevious: true });

export const useSubject = (id: string) => useResource('getSubject', { params: { id } }, { saved: true });

export const useNotices = (id: string) => useResource('listNotices', { params: { id } }, { saved: true });

export type SubjectName = Pick<RiskSubject, 'id' | 'name' | 'rut'>;

/** Those of every page. */
export async function subjectsOfView(view: PortfolioView): Promise<SubjectName[]> {
  const subjects: SubjectName[] = [];
  for (let page = 1; ; page += 1) {
    const list = await call('listSubjects', { query: queryOf({ ...view, page, limit: 1000 }) });
    subjects.push(...list.riskSubjects.map(({ id, name, rut }) => ({ id, name, rut })));
    if (list.riskSubjects.length === 0 || subjects.length >= list.totalRiskSubjects) return subjects;
  }
}

async function idsOfAll(filters: Partial<PortfolioFilters> = {}): Promise<string[]> {
  const view = usePortfolioView.getInitialState();
  return (await subjectsOfView({ ...view, filters: { ...view.filters, ...filters } })).map(({ id }) => id);
}

/** The server refuses a bulk action whole if one taxpayer is gone, and a deletion may have gone unheard. */
export async function onThoseLeft<Result>(ids: string[] | undefined, act: (ids?: string[]) => Promise<Result>) {
  try {
    return await act(ids);
  } catch (error) {
    if (!ids || !isNotFound(error)) throw error;
    const existing = new Set(await idsOfAll());
    forgetSubjects(ids.filter((id) => !existing.has(id)));
    const left = ids.filter((id) => existing.has(id));
    if (left.length === 0) throw error;
    return act(left);
  }
}

class InvalidReplyError extends Error {}

export async function addSubject(body: BodyOf<'addSubject'>) {
  const added = await call('addSubject', { body }).catch((error: unknown) => {
    if (error instanceof SyntaxError) return null;
    throw error;
  });
  if (!added?.id) throw new InvalidReplyError();
  return { id: added.id, warnings: added.warnings ?? [] };
}

export function describeAddFailure(error: unknown): string {
  if (error instanceof InvalidReplyError) return 'Respuesta inválida del servidor.';
  const otherwise = 'Ocurrió un error al crear al contribuyente.';
  return error instanceof ApiError && error.status < 500 ? serverMessage(error, otherwise) : otherwise;
}

export const useAddSubjects = (onAdded?: () => void) =>
  useAction((subjects: AddSubjectsRequest['subjects']) => call('addSubjects', { body: { subjects } }), {
    onSuccess({ results }) {
      const added = results.filter(({ outcome }) => outcome === 'added');
      const refused = results.filter(({ outcome }) => outcome === 'refused');
      if (added.length > 0)
        toast.success(`${formatCount(added.length, 'contribuyente agregado', 'contribuyentes agregados')}.`);
      if (added.length + refused.length === 0) toast.success('Cartera actualizada.');
      if (refused.length > 0)
        toast.error(`${formatCount(refused.length, 'quedó', 'quedaron')} fuera. ${refused[0]?.message}`);
      onAdded?.();
    },
  });

export async function deleteSubjects(ids: string[]): Promise<void> {
  for (const id of ids) {
    await call('deleteSubject', { params: { id } }).catch(ignoreIfGone);
    forgetSubjects([id]);
  }
}

export async function removeSamples(): Promise<void> {
  const ids = await idsOfAll({ sample: 'true' });
  await call('removeSamples', {});
  forgetSubjects(ids);
}

export const NO_OWNER = 'Sin responsable';

/** The members' names by id, after the choice of nobody, whose value is empty. */
export function useOwnerLabels(): Record<string, string> {
  const members = useMembers().data?.members ?? [];
  return { '': NO_OWNER, ...Object.fromEntries(members.map(({ id, name }) => [id, name])) };
}
