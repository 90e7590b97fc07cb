import type { PipelineStatus } from '../domain/pipeline-status.ts';
import type { Assessment } from './assessment.ts';
import type { Progress } from './pipeline.ts';
import type { Change } from './topics.ts';

/** socket.io's `path`. */
export const SOCKET_PATH = '/ws/risk-pipeline';

export interface PipelineStatusUpdate {
  pipelineId: string;
  riskSubjectId: string;
  batchId: string | null;
  whatIf: boolean;
  status: PipelineStatus;
  revision: number;
  progress: Progress | null;
  riskAssessment?: Assessment;
  errorDetails?: string;
}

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
