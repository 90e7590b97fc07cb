import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Pipeline } from '../../contracts/pipeline.ts';
import type { PipelineStatusUpdate } from '../../contracts/socket.ts';
import { PipelineStatus } from '../../domain/pipeline-status.ts';
import { persistedAs, STORAGE_KEYS } from '../storage.ts';

interface PipelineStore {
  /** The page of runs last shown in the history. */
  list: Pipeline[];
  selected: Pipeline | null;
  /** The newest update of each run, which may arrive before the run itself. */
  updates: Record<string, PipelineStatusUpdate>;
  /** The real run of each taxpayer that was last heard of. */
  latestBySubject: Record<string, string>;
}

const withoutAssessment = ({ riskAssessment: _, ...brief }: Pipeline): Pipeline => brief;

export const usePipelines = create<PipelineStore>()(
  persist(
    (): PipelineStore => ({ list: [], selected: null, updates: {}, latestBySubject: {} }),
    persistedAs(STORAGE_KEYS.pipelines, ({ list, selected }) => ({
      list: list.map(withoutAssessment),
      selected: selected && withoutAssessment(selected),
    })),
  ),
);

/** The higher revision wins, whatever the order of statuses. */
export function withUpdate(pipeline: Pipeline, update: PipelineStatusUpdate | undefined): Pipeline {
  if (update?.pipelineId !== pipeline._id || update.revision <= pipeline.revision) return pipeline;
  const { status, revision, progress, riskAssessment, errorDetails } = update;
  return {
    ...pipeline,
    status,
    revision,
    progress,
    ...(status === PipelineStatus.Available && riskAssessment && { riskAssessment }),
    ...(status === PipelineStatus.Error && { errorDetails }),
  };
}

export function receiveUpdate(update: PipelineStatusUpdate): void {
  const { list, selected, updates, latestBySubject } = usePipelines.getState();
  if ((updates[update.pipelineId]?.revision ?? -1) >= update.revision) return;
  usePipelines.setState({
    list: list.map((pipeline) => withUpdate(pipeline, update)),
    selected: selected && withUpdate(selected, update),
    // A batch would otherwise leave every assessment of the portfolio in memory.
    updates: { ...updates, [update.pipelineId]: { ...update, riskAssessment: undefined } },
    latestBySubject: update.whatIf
      ? latestBySubject
      : { ...latestBySubject, [update.riskSubjectId]: update.pipelineId },
  });
}

const upToDate = (pipeline: Pipeline) => withUpdate(pipeline, usePipelines.getState().updates[pipeline._id]);

export function receiveCreated(created: Pipeline): void {
  const pipeline = upToDate(created);
  usePipelines.setState(({ list }) => ({
    list: [pipeline, ...list.filter(({ _id }) => _id !== pipeline._id)],
    selected: pipeline,
  }));
}

export function receiveList(fetched: Pipeline[]): void {
  const list = fetched.map(upToDate);
  usePipelines.setState(({ selected }) => ({
    list,
    selected: list.find(({ _id }) => _id === selected?._id) ?? selected,
  }));
}

export const selectPipeline = (selected: Pipeline | null): void => void usePipelines.setState({ selected });

export function forgetPipelines(isGone: (pipeline: Pipeline) => boolean): void {
  usePipelines.setState(({ list, selected }) => ({
    list: list.filter((pipeline) => !isGone(pipeline)),
    selected: selected && isGone(selected) ? null : selected,
  }));
}

/** Updates heard before a disconnection may have been overtaken by others that were missed. */
export const forgetUpdates = (): void => void usePipelines.setState({ updates: {}, latestBySubject: {} });

export function useLivePipeline<Known extends Pipeline | undefined>(pipeline: Known): Known | Pipeline {
  const update = usePipelines((state) => pipeline && state.updates[pipeline._id]);
  return pipeline ? withUpdate(pipeline, update) : pipeline;
}

/** A taxpayer's latest status: what the socket last said, unless the server already reported that run as ended. */
export function useLiveStatus(subject: {
  id: string;
  status: PipelineStatus | null;
  latestPipelineId?: string | null;
}): PipelineStatus | null {
  const update = usePipelines((state) => state.updates[state.latestBySubject[subject.id] ?? '']);
  if (!update) return subject.status;
  if (update.pipelineId === subject.latestPipelineId && (subject.status ?? 0) > update.status) return subject.status;
  return update.status;
}
