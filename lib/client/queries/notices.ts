import type { EditNoticeRequest, NoticeList, RecordNoticeRequest } from '../../contracts/notices.ts';
import { api } from '../api.ts';
import { useAction } from '../use-action.ts';
import { useResource } from '../use-resource.ts';
import { SUBJECTS } from './subjects.ts';

const pathOf = (subjectId: string) => `${SUBJECTS}/${subjectId}/notices`;

export const useNotices = (subjectId: string) => useResource<NoticeList>(pathOf(subjectId), { saved: true });

/** With no `noticeId` it records a new one. The form shows a failure. */
export const useSaveNotice = (subjectId: string, noticeId: string | undefined, onSuccess: () => void) =>
  useAction(
    (fields: RecordNoticeRequest | EditNoticeRequest) =>
      noticeId ? api.patch(`${pathOf(subjectId)}/${noticeId}`, fields) : api.post(pathOf(subjectId), fields),
    { onSuccess, describeFailure: null },
  );

export const useCloseNotice = (subjectId: string, noticeId: string) =>
  useAction((closed: boolean) => api.patch(`${pathOf(subjectId)}/${noticeId}`, { closed }));

export const useDeleteNotice = (subjectId: string, noticeId: string) =>
  useAction(() => api.delete(`${pathOf(subjectId)}/${noticeId}`));

export const useConfirmNoticesChecked = (subjectId: string) =>
  useAction(() => api.post(`${pathOf(subjectId)}/checked`));
