import type {
  AddedSubject,
  AddedSubjects,
  AddSubjectsRequest,
  CredentialsReply,
  RiskSubject,
  SampleState,
  SubjectList,
  UpdateSubjectRequest,
} from '../../contracts/risk-subject.ts';
import type { RutList, Screening } from '../../contracts/screening.ts';
import { formatCount } from '../../domain/pesos.ts';
import type { Rut } from '../../domain/rut.ts';
import { api, withQuery } from '../api.ts';
import { ApiError, isNotFound, serverMessage } from '../api-error.ts';
import { forgetSubjects } from '../removed-subjects.ts';
import { type PortfolioFilters, type PortfolioView, usePortfolioView } from '../stores/portfolio-view.ts';
import { toast } from '../stores/toasts.ts';
import { useAction } from '../use-action.ts';
import { useResource } from '../use-resource.ts';

export const SUBJECTS = '/api/risk-subjects';

export const subjectListPath = ({ filters, searchString, ...paging }: PortfolioView): string =>
  withQuery(SUBJECTS, {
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
  useResource<SubjectList>(subjectListPath(view), { saved: true, keepPrevious: true });

export const useRealSubjectSearch = (searchString: string) =>
  useResource<SubjectList>(withQuery(SUBJECTS, { searchString, sample: false, limit: 200 }), { keepPrevious: true });

export const useSubject = (id: string) => useResource<RiskSubject>(`${SUBJECTS}/${id}`, { saved: true });

export type SubjectName = Pick<RiskSubject, 'id' | 'name' | 'rut'>;

/** Those of every page. */
export async function subjectsOfView(view: PortfolioView): Promise<SubjectName[]> {
  const subjects: SubjectName[] = [];
  for (let page = 1; ; page += 1) {
    const list = await api.get<SubjectList>(subjectListPath({ ...view, page, limit: 1000 }));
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

export async function findSubjectId(rut: Rut): Promise<string | undefined> {
  const { results } = await api.post<Screening>(`${SUBJECTS}/screen`, { ruts: [rut] });
  return results[0]?.subject?.id;
}

export const useReadList = () =>
  useAction((text: string) => api.post<RutList>(`${SUBJECTS}/read-list`, { text }), { describeFailure: null });

export const useScreening = (ruts: string[] | null) =>
  useResource<Screening>(ruts && `${SUBJECTS}/screen`, { body: { ruts } });

class InvalidReplyError extends Error {}

export async function addSubject(request: { riskRut: Rut; name?: string; siiPassword?: string }) {
  const added = await api.post<Partial<AddedSubject> | null>(SUBJECTS, request).catch((error: unknown) => {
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
  useAction((subjects: AddSubjectsRequest['subjects']) => api.post<AddedSubjects>(`${SUBJECTS}/batch`, { subjects }), {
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

export const useUpdateSubject = (onSuccess: () => void) =>
  useAction((request: UpdateSubjectRequest) => api.patch<RiskSubject>(`${SUBJECTS}/update`, request), {
    reevaluates: ({ id }) => [id],
    onSuccess,
    describeFailure: null,
  });

export const useUpdateCredentials = (id: string) =>
  useAction(
    (siiPassword: string | null) =>
      api.patch<Partial<CredentialsReply>>(`${SUBJECTS}/${id}/update-credentials`, { siiPassword }),
    {
      onSuccess: () => toast.success('Credenciales actualizadas correctamente.'),
      describeFailure: (error) => serverMessage(error, 'Ocurrió un error inesperado al actualizar las credenciales.'),
    },
  );

async function deleteSubjects(ids: string[]): Promise<void> {
  for (const id of ids) {
    await api.delete(`${SUBJECTS}/${id}`);
    forgetSubjects([id]);
  }
}

export const useDeleteSubjects = (onDeleted: () => void) =>
  useAction(deleteSubjects, {
    onSuccess(_, ids) {
      toast.success(ids.length > 1 ? 'Contribuyentes eliminados exitosamente' : 'Contribuyente eliminado exitosamente');
      onDeleted();
    },
    describeFailure: (error) => serverMessage(error, 'Ocurrió un error al eliminar el contribuyente'),
  });

const SAMPLES = '/api/samples';

export const useSampleState = () => useResource<SampleState>(SAMPLES, { saved: true });

export const useLoadSamples = () => useAction(() => api.post(SAMPLES));

async function removeSamples(): Promise<void> {
  const ids = await idsOfAll({ sample: 'true' });
  await api.delete(SAMPLES);
  forgetSubjects(ids);
}

export const useRemoveSamples = (onSuccess: () => void) => useAction(removeSamples, { onSuccess });
