import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { CLOSING_STEPS } from '../../lib/domain/closing-steps.ts';
import { type Client, succeeded } from '../support/client.ts';
import { eventually } from '../support/eventually.ts';
import { pdfText } from '../support/read-back.ts';
import { startServer, type TestServer } from '../support/server.ts';

const requestsToSources: string[] = [];
const sources = createServer((request, response) => {
  requestsToSources.push(request.url);
  response.writeHead(404).end();
});

let server: TestServer;

beforeAll(async () => {
  await once(sources.listen(0, '127.0.0.1'), 'listening');
  server = await startServer({
    env: {
      SERENO_SOURCES: `http://127.0.0.1:${sources.address().port}`,
      SERENO_MAX_SUBJECTS: '1',
      SERENO_MAX_RUNS_PER_MONTH: '1',
    },
  });
});

afterAll(async () => {
  await server?.stop();
  sources.close();
});

const subjectsOf = async (client: Client) => succeeded(await client.get('/api/risk-subjects?limit=50')).riskSubjects;

const totalOf = async (client: Client, path: string) => succeeded(await client.get(path)).total;

const assessedSamples = (client: Client) =>
  eventually(async () => {
    const samples = (await subjectsOf(client)).filter(({ sample }) => sample);
    return samples.every(({ status }) => status >= 5) && samples;
  });

describe('the sample portfolio', () => {
  it('goes through the readers and the pipeline, labelled, offline and outside any quota', async () => {
    const client = await server.signUp();
    expect(succeeded(await client.get('/api/samples'))).toEqual({ subjects: 0 });
    expect(succeeded(await client.post('/api/samples'))).toEqual({ subjects: 12 });
    const samples = await assessedSamples(client);

    expect(samples.map(({ status }) => status)).toEqual(Array(12).fill(5));
    expect(new Set(samples.map(({ assessment }) => assessment.level)).size).toBe(5);
    expect(await totalOf(client, '/api/query/list')).toBeGreaterThan(12);
    expect(await pdfText((await client.get(`/api/pipelines/export/${samples[0].latestPipelineId}`)).body)).toContain(
      'datos inventados',
    );
    const riskSubjectIds = samples.map(({ id }) => id);
    succeeded(await client.post('/api/closing/drafts', { period: '2026-11', riskSubjectIds }));
    const { clients } = succeeded(await client.get('/api/closing'));
    expect(new Set(clients.map(({ step }) => step))).toEqual(
      new Set(CLOSING_STEPS.filter((step) => step !== 'not-required')),
    );
    expect(clients.filter(({ sentBack }) => sentBack)).toEqual([]);
    expect(requestsToSources.filter((url) => url.includes('sii.cl'))).toEqual([]);

    const real = await client.addSubject(samples[0].rut);
    expect(real).toMatchObject({ sample: false, assessment: null, dataUpdatedAt: null });
    expect((await client.post('/api/risk-subjects', { riskRut: '76900101-8' })).body.code).toBe('quota-exceeded');
    expect((await client.post('/api/pipelines', { riskSubjectId: real.id })).status).toBeLessThan(300);
  });

  it('loads once however often it is asked for, and goes in one call that spares real taxpayers', {
    tags: 'slow',
  }, async () => {
    const client = await server.signUp();
    const real = await client.addSubject('76950110-K');
    (await Promise.all([client.post('/api/samples'), client.post('/api/samples')])).forEach(succeeded);
    await assessedSamples(client);
    const uploads = await totalOf(client, '/api/query/list');
    expect(succeeded(await client.post('/api/samples'))).toEqual({ subjects: 12 });
    expect([await totalOf(client, '/api/query/list'), await totalOf(client, '/api/pipelines?brief=true')]).toEqual([
      uploads,
      12,
    ]);

    expect(succeeded(await client.delete('/api/samples'))).toEqual({ subjects: 0 });
    expect(await subjectsOf(client)).toMatchObject([{ id: real.id, dataUpdatedAt: null }]);
    expect([await totalOf(client, '/api/query/list'), await totalOf(client, '/api/pipelines')]).toEqual([0, 0]);
    expect((await client.delete('/api/samples')).status).toBe(200);
  });

  it('can be removed while its runs are under way, and loaded again', { tags: 'slow' }, async () => {
    const client = await server.signUp();
    succeeded(await client.post('/api/samples'));
    expect(succeeded(await client.delete('/api/samples'))).toEqual({ subjects: 0 });
    succeeded(await client.post('/api/samples'));
    expect((await assessedSamples(client)).map(({ status }) => status)).toEqual(Array(12).fill(5));
  });
});
