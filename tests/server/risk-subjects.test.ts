import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { rutFromBody } from '../../lib/domain/rut.ts';
import { addSubject } from '../../server/features/clients/subjects/add.ts';
import { markCredentials } from '../../server/features/clients/subjects/credentials.ts';
import { fillProfile } from '../../server/features/clients/subjects/profile.ts';
import { requireSubject } from '../../server/features/clients/subjects/subject.ts';
import { readSettings } from '../../server/infra/settings.ts';
import { connectTo } from '../support/open-database.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { folios, salesCsv, salesName } from '../support/small-files.ts';

const RUT = '76900101-8';
const QUOTA = 5;

let server: TestServer;
let database: Awaited<ReturnType<typeof connectTo>>;
beforeAll(async () => {
  server = await startServer({ env: { SERENO_MAX_SUBJECTS: String(QUOTA) } });
  database = await connectTo(server);
});
afterAll(async () => {
  await database.close();
  await server.stop();
});

const workspaceOf = async (user) =>
  (await server.sql('select workspace_id from users where id = $1', [user.userId]))[0].workspace_id;

const auditOf = async (user) =>
  (await user.get('/api/audit')).body.data.map(({ action, detail }) => `${action}: ${detail}`);

describe('adding', () => {
  test('takes a RUT in any printed form, and shows it until a name is known', async () => {
    const user = await server.signUp();
    const { status, body } = await user.post('/api/risk-subjects', { riskSubjectRut: '76.900.100−k' });
    expect(status).toBe(200);
    expect(body).toMatchObject({
      rut: '76900100-K',
      name: '76.900.100-K',
      riskSubjectType: 'company',
      status: null,
      assessment: null,
      credentials: { state: 'none' },
      warnings: [],
    });
    const { warnings, ...subject } = body;
    expect((await user.get(`/api/risk-subjects/${body.id}`)).body).toEqual(subject);
  });

  test.each([
    [{}, 'Ingresa un RUT.'],
    [{ riskRut: '76900101-7' }, 'dígito verificador'],
    [{ riskRut: '769k00101-8' }, 'solo lleva números'],
    [{ riskRut: '100.200.300-3' }, 'demasiado largo'],
    [{ riskRut: RUT, riskSubjectRut: '76900100-K' }, 'RUT distintos'],
  ])('refuses %j, naming the cause', async (request, cause) => {
    const { status, body } = await (await server.signUp()).post('/api/risk-subjects', request);
    expect([status, body.message]).toEqual([400, expect.stringContaining(cause)]);
  });

  test('of several at once with one RUT, one is added and the rest get its id', async () => {
    const user = await server.signUp();
    const replies = await Promise.all(
      [RUT, '76.900.101-8', ' 76900101 - 8'].map((riskRut) => user.post('/api/risk-subjects', { riskRut })),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409, 409]);
    expect(new Set(replies.map(({ body }) => body.id)).size).toBe(1);
  });

  test('a list gives a result for each line, and past the quota adds nothing', async () => {
    const user = await server.signUp();
    const known = await user.addSubject(RUT);
    const subjects = [{ rut: '9.000.001-2', name: 'Elba Tapia' }, { rut: RUT }, { rut: '1-1' }, { rut: '09000001-2' }];
    const { results } = (await user.post('/api/risk-subjects/batch', { subjects })).body;
    expect(results.map(({ outcome }) => outcome)).toEqual(['added', 'existing', 'refused', 'existing']);
    expect(results.map(({ id }) => id)).toEqual([results[0].id, known.id, null, results[0].id]);
    expect((await user.get(`/api/risk-subjects/${results[0].id}`)).body).toMatchObject({
      name: 'Elba Tapia',
      riskSubjectType: 'individual',
    });

    const renamed = [RUT, '9000001-2'].map((rut) => ({ rut, name: 'Nombre Pegado' }));
    await user.post('/api/risk-subjects/batch', { subjects: renamed });
    expect((await user.get('/api/risk-subjects')).body.riskSubjects.map(({ name }) => name)).toEqual([
      'Elba Tapia',
      'Nombre Pegado',
    ]);

    const tooMany = Array.from({ length: QUOTA - 1 }, (_, index) => ({ rut: rutFromBody(77_000_000 + index) }));
    expect((await user.post('/api/risk-subjects/batch', { subjects: tooMany })).body.code).toBe('quota-exceeded');
    expect((await user.get('/api/risk-subjects')).body.totalRiskSubjects).toBe(2);
  });
});

describe('claves', () => {
  test('a clave is kept sealed, a ClaveÚnica is not kept, and each says so', async () => {
    const user = await server.signUp();
    const subject = await user.addSubject(RUT, { siiPassword: 'tributaria-42', uniquePassword: 'unica-42' });
    expect(subject.credentials.state).toBe('stored');
    expect(subject.warnings).toEqual([
      expect.stringContaining('ClaveÚnica'),
      expect.stringContaining('Fuentes en línea'),
    ]);
    const rows = await server.sql(`select t::text, encode(sealed_clave, 'escape') from risk_subjects t`);
    expect(JSON.stringify([rows, subject, await auditOf(user), server.logs()])).not.toMatch(/tributaria-42|unica-42/);
  });

  test('replacing and removing one is audited, and a blank removes nothing', async () => {
    const user = await server.signUp();
    const { id } = await user.addSubject(RUT);
    const send = (body) => user.patch(`/api/risk-subjects/${id}/update-credentials`, body);
    const state = async () => (await user.get(`/api/risk-subjects/${id}`)).body.credentials.state;

    expect((await send({ siiPassword: 'nueva' })).body.message).toBe('Credenciales actualizadas correctamente.');
    expect([(await send({})).status, (await send({ siiPassword: '' })).status]).toEqual([400, 400]);
    expect((await send({ uniquePassword: 'unica' })).body.warnings).toHaveLength(1);
    expect(await state()).toBe('stored');
    await send({ siiPassword: null });
    expect(await state()).toBe('none');
    expect((await auditOf(user)).slice(0, 2)).toEqual([
      'credentials-changed: Quitó la clave de 76.900.101-8',
      'credentials-changed: Guardó la clave de 76.900.101-8',
    ]);
  });

  test("the SII's verdict on an old clave does not fall on its replacement", async () => {
    const user = await server.signUp();
    const { id } = await user.addSubject(RUT, { siiPassword: 'vieja' });
    const read = async () => requireSubject(database.db, await workspaceOf(user), id);
    const tried = await read();
    await user.patch(`/api/risk-subjects/${id}/update-credentials`, { siiPassword: 'nueva' });
    expect(await markCredentials(database.db, tried, 'rejected', 'Rechazada.')).toBe(false);
    expect((await read()).credentialState).toBe('stored');
    expect(await markCredentials(database.db, await read(), 'rejected', 'Rechazada.')).toBe(true);
    expect((await read()).credentialState).toBe('rejected');
  });
});

describe('the profile', () => {
  test('an edit takes Spanish names, and refuses what cannot be', async () => {
    const user = await server.signUp();
    const { id } = await user.addSubject(RUT);
    const edit = (fields) => user.patch('/api/risk-subjects/update', { id, ...fields });
    const { body } = await edit({
      name: ' Viña\u0000 Ñirre ',
      segment: 'Pequeña empresa',
      day20: false,
      startOfActivities: '2020-02-29',
      regime: 'pro-pyme',
      paysNoPpm: true,
      category: 'second',
      issuesNoReceipts: true,
    });
    expect(body).toMatchObject({ regime: 'pro-pyme', paysNoPpm: true, category: 'second', issuesNoReceipts: true });
    expect(body).toMatchObject({ name: 'Viña Ñirre', segment: 'small', day20: false, startOfActivities: '2020-02-29' });
    for (const fields of [
      { name: ' ' },
      { segment: 'enorme' },
      { regime: '14 Z' },
      { startOfActivities: '2021-02-29' },
      { startOfActivities: '0000-01-01' },
      { endOfActivities: '2019-01-01' },
    ])
      expect((await edit(fields)).status, JSON.stringify(fields)).toBe(400);
    expect((await user.get(`/api/risk-subjects/${id}`)).body).toEqual(body);
  });

  test('sources fill in all but what an analyst changed', async () => {
    const user = await server.signUp();
    const { id, name } = await user.addSubject(RUT);
    await user.patch('/api/risk-subjects/update', { id, name, segment: 'large', activityType: null });
    await fillProfile(database.db, id, { name: 'Del SII SpA', segment: 'micro', activityType: 'Viñas' });
    await fillProfile(database.db, id, { name: 'De la nómina SpA', primaryOffice: 'Talca' }, { onlyEmpty: true });
    await fillProfile(database.db, id, { activityType: null });
    expect((await user.get('/api/risk-subjects?searchString=del sii')).body.riskSubjects).toMatchObject([
      { name: 'Del SII SpA', segment: 'large', activityType: 'Viñas', primaryOffice: 'Talca' },
    ]);
  });
});

test('deleting a taxpayer takes its records, and is audited', async () => {
  const user = await server.signUp();
  const { id } = await user.addSubject(RUT, { name: 'Viña Ñirre' });
  await user.upload(salesName(RUT), salesCsv(folios(1)));
  expect((await user.delete(`/api/risk-subjects/${id}`)).body).toEqual({
    message: 'Contribuyente eliminado exitosamente',
  });
  expect((await user.delete(`/api/risk-subjects/${id}`)).status).toBe(404);
  expect(await server.sql('select 1 from record_parts where risk_subject_id = $1', [id])).toEqual([]);
  expect((await auditOf(user))[0]).toMatch(/^deletion: .*Viña Ñirre \(76\.900\.101-8\)/);
});

test('a sample neither blocks nor mixes with a real taxpayer of its RUT', async () => {
  const user = await server.signUp();
  const services = { settings: readSettings(server.env), secrets: null };
  const sample = await addSubject(database.db, services, await workspaceOf(user), { rut: RUT }, { sample: true });
  const upload = (fields?) => user.upload(salesName(RUT), salesCsv(folios(1)), fields);

  expect((await upload()).body.code).toBe('unknown-subject');
  expect((await upload({ riskSubjectId: sample.id })).body.code).toBe('sample');
  expect((await user.patch(`/api/risk-subjects/${sample.id}/update-credentials`, { siiPassword: 'x' })).body.code).toBe(
    'sample',
  );
  expect((await user.post('/api/risk-subjects/screen', { ruts: [RUT] })).body.results[0].subject).toBeNull();

  const real = await user.addSubject(RUT);
  expect((await upload()).body.files[0].riskSubjectId).toBe(real.id);
  expect((await user.get('/api/risk-subjects?sample=true')).body.riskSubjects).toMatchObject([
    { id: sample.id, dataUpdatedAt: null },
  ]);
});
