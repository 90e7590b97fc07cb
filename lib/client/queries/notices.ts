import type { EditNoticeRequest, RecordNoticeRequest } from '../../contracts/notices.ts';
import { call } from '../api.ts';
import { useAction } from '../use-action.ts';
import { useResource } from '../use-resource.ts';

export const useNotices = (id: string) => useResource('listNotices', { params: { id } }, { saved: true });

/** With no `noticeId` it records a new one. The form shows a failure. */
export const useSaveNotice = (id: string, noticeId: string | undefined, onSuccess: () => void) =>
  useAction(
    (body: RecordNoticeRequest | EditNoticeRequest) =>
      noticeId
        ? call('editNotice', { params: { id, noticeId }, body })
        : call('recordNotice', { params: { id }, body: body as RecordNoticeRequest }),
    { onSuccess, describeFailure: null },
  );
