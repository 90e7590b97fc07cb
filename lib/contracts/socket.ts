import type { Pipeline } from './pipeline.ts';
import type { Change } from './topics.ts';

/** socket.io's `path`. */
export const SOCKET_PATH = '/ws/risk-pipeline';

export type PipelineStatusUpdate = { pipelineId: string } & Pick<
  Pipeline,
  'riskSubjectId' | 'batchId' | 'whatIf' | 'status' | 'revision' | 'progress' | 'riskAssessment' | 'errorDetails'
>;

/** What the server emits, by event name. */
export interface SocketEvents {
  pipelineStatusUpdate: PipelineStatusUpdate;
  /** Somebody changed something that a screen may be showing. `removed` has the ids of deleted taxpayers. */
  workspaceChanged: Change & { removed: string[] };
  /** To the uploader, for an upload that gave an `uploadId`. */
  uploadProgress: { uploadId: string; done: number; total: number };
  /** To one user: GET /api/notifications has something new. */
  notificationsPending: Record<string, never>;
}
