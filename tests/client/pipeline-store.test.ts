import { beforeEach, expect, test } from 'vitest';
import { receiveCreated, receiveList, receiveUpdate, usePipelines } from '../../lib/client/stores/pipelines.ts';

const run = (_id: string, fields = {}) => ({
  _id,
  riskSubjectId: 's',
  status: 1,
  revision: 1,
  progress: null,
  ...fields,
});
const update = (pipelineId: string, status: number, revision: number, fields = {}) =>
  receiveUpdate({ pipelineId, riskSubjectId: 's', batchId: null, status, revision, progress: null, ...fields });
const state = () => usePipelines.getState();

beforeEach(() => usePipelines.setState(usePipelines.getInitialState()));

test('a new run heads the list and is selected, once', () => {
  receiveList([run('old')]);
  receiveCreated(run('new'));
  receiveCreated(run('new'));
  expect(state().list.map(({ _id }) => _id)).toEqual(['new', 'old']);
  expect(state().selected._id).toBe('new');
});

test('an update replaces the status in the list and in the selection, in any order of statuses', () => {
  receiveCreated(run('a'));
  update('a', 4, 2);
  update('a', 2, 3);
  expect([state().list[0].status, state().selected.status]).toEqual([2, 2]);
});

test('the assessment is stored only with Available, and the error only with Error', () => {
  receiveCreated(run('a'));
  update('a', 4, 2, { riskAssessment: { score: 1 }, errorDetails: 'no' });
  expect(state().selected).not.toHaveProperty('riskAssessment');
  expect(state().selected).not.toHaveProperty('errorDetails');
  update('a', 5, 3, { riskAssessment: { score: 2 } });
  update('a', 6, 4, { riskAssessment: { score: 3 }, errorDetails: 'falló' });
  expect(state().selected).toMatchObject({ riskAssessment: { score: 2 }, errorDetails: 'falló' });
});

test('the higher revision wins over a late update, a late reply and a stale list', () => {
  update('a', 5, 6);
  update('a', 3, 4);
  receiveCreated(run('a'));
  expect(state().selected.status).toBe(5);
  receiveList([run('a', { status: 2, revision: 2 })]);
  expect(state().list[0].status).toBe(5);
  receiveList([run('a', { status: 6, revision: 7 })]);
  expect(state().selected.status).toBe(6);
});
