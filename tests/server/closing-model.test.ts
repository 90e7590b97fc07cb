import { afterAll, beforeAll, expect, test } from 'vitest';
import { TICKED_STEPS } from '../../lib/domain/closing-steps.ts';
import { formatPesos } from '../../lib/domain/pesos.ts';
import { succeeded } from '../support/client.ts';
import { addSeller, monthOfSales } from '../support/month-files.ts';
import { spreadsheet } from '../support/read-back.ts';
import { addColleague, fetched } from '../support/runs.ts';
import { startServer, type TestServer } from '../support/server.ts';

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

const period = '2026-11';
const DEBITS = [190_000, 380_000, 570_000];

/** IVA less the one purchase, a PPM of 1%, and the tax on wages. */
const totalOf = (debit: number, wages: number) => debit - 19_000 + debit / 19 + wages;

/** A month as two people would keep it on paper. It knows nothing of steps, lapses or drafts. */
class Paper {
  debit = DEBITS[0];
  wages = 0;
  returnInHand: { debit: number; wages: number } | null = null;
  filedByHand: number | null = null;
  paid = 0;
  acceptedShort: number | null = null;
  /** Who last ticked each step, and at what amount. */
  attested: Record<string, { by: string; amount: number }> = {};

  get figures() {
    const { returnInHand, filedByHand, paid } = this;
    const drafted = totalOf(this.debit, this.wages);
    const declared = returnInHand
      ? totalOf(returnInHand.debit, returnInHand.wages)
      : filedByHand && Math.max(filedByHand, Math.min(paid, drafted));
    const short = declared === null ? 0 : drafted - declared;
    const owed = declared === null || (short > 0 && short !== this.acceptedShort) ? drafted : declared;
    return {
      short,
      toPay: returnInHand ? declared : drafted,
      owed,
      declared,
      paid,
      stillToPay: Math.max(0, owed - paid),
    };
  }
}

async function play(seed: number, moves: number) {
  let state = seed;
  function pick<Item>(items: readonly Item[]): Item {
    state = (state * 48_271) % 2_147_483_647;
    return items[Math.floor(state / 1000) % items.length];
  }
  const ana = await server.signUp();
  const members = [
    { by: 'Ana Lista', user: ana },
    { by: 'Bruno Colega', user: await addColleague(server, ana) },
  ];
  const { id, rut } = await addSeller(ana, '76900101-8');
  const [files, paper] = [monthOfSales(rut), new Paper()];
  const path = `/api/risk-subjects/${id}/closing/${period}`;
  const upload = async (user, ...some) => {
    for (const { name, bytes } of some) succeeded(await user.upload(name, bytes));
  };
  await upload(ana, files.previousReturn, ...files.registers(paper.debit));
  const board = async () => (await fetched(ana, '/api/closing')).clients[0];
  let row = await board();
  const seenSteps = new Set<string>();

  const MOVES = {
    async tick({ by, user }) {
      const step = pick(row.tickable.length > 0 ? row.tickable : TICKED_STEPS);
      const { toPay, short } = paper.figures;
      const reply = await user.put(`${path}/${step}`, { toPay, reason: 'Conversado' });
      if (!row.tickable.includes(step)) return;
      succeeded(reply);
      if (step === 'paid' && paper.paid >= toPay) return;
      paper.attested[step] = { by, amount: toPay };
      if (step === 'reviewed') paper.acceptedShort = short || null;
      if (step === 'filed') paper.filedByHand = toPay;
      if (step === 'paid') paper.paid = toPay;
    },
    async staleTick({ user }) {
      const step = pick(TICKED_STEPS);
      const { status } = await user.put(`${path}/${step}`, { toPay: 1, reason: 'Tarde' });
      if (row.tickable.includes(step)) expect(status).toBe(409);
    },
    async untick({ user }) {
      const step = pick(TICKED_STEPS);
      succeeded(await user.delete(`${path}/${step}`));
      const gone = [step];
      if (step === 'filed' && paper.filedByHand && !paper.returnInHand) gone.push('paid');
      if (step === 'reviewed' && paper.figures.declared === null) gone.push('told');
      for (const each of gone) delete paper.attested[each];
      if (step === 'reviewed') paper.acceptedShort = null;
      if (step === 'filed') paper.filedByHand = null;
      if (gone.includes('paid')) paper.paid = 0;
    },
    async register({ user }) {
      paper.debit = pick(DEBITS);
      await upload(user, ...files.registers(paper.debit));
    },
    async type({ user }) {
      paper.wages = pick([0, 5000, 12_000]);
      succeeded(await user.put(`/api/risk-subjects/${id}/drafts/${period}`, { set: { 48: paper.wages } }));
    },
    async file({ user }) {
      paper.returnInHand = { debit: pick([paper.debit, ...DEBITS]), wages: paper.wages };
      await upload(user, files.filed(paper.returnInHand.debit, paper.returnInHand));
    },
  };

  const played: string[] = [];
  for (let move = 0; move < moves; move++) {
    const late = move > moves / 2 ? ['file'] : [];
    played.push(pick(['tick', 'tick', 'tick', 'tick', 'staleTick', 'untick', 'register', 'register', 'type', ...late]));
    await MOVES[played.at(-1)](pick(members));
    const story = `seed ${seed}: ${played.join(' ')}`;
    const { short, ...figures } = paper.figures;
    const { owed, declared, paid, stillToPay } = figures;

    row = await board();
    seenSteps.add(row.step);
    expect(row, story).toMatchObject(figures);
    expect(row.difference?.short ?? 0, story).toBe(short);
    expect(['filed', 'paid'].includes(row.step), story).toBe(declared !== null);
    if (row.step === 'paid') expect(stillToPay, story).toBe(0);
    for (const [step, tick] of Object.entries(paper.attested))
      expect([...row.ticks, ...row.pastTicks], story).toContainEqual(expect.objectContaining({ step, ...tick }));
    for (const { step, by, amount } of row.ticks) expect({ by, amount }, story).toEqual(paper.attested[step]);

    const { Cierre } = await spreadsheet(
      succeeded(await ana.post('/api/closing/export', { period, riskSubjectIds: [id] })),
    );
    const [line] = Cierre.rows;
    expect(
      [line['Total del mes'], line.Declarado ?? null, line['Monto pagado'] ?? 0, line['Por pagar']],
      story,
    ).toEqual([owed, declared, paid, stillToPay]);

    const { text } = await fetched(ana, `${path}/message`);
    const amountAfter = (words: string) => text.match(new RegExp(`${words} (\\$[\\d.]*\\d)`, 'i'))?.[1];
    expect([amountAfter('se pagaron'), amountAfter('debe pagar'), text.includes('ya fue presentada')], story).toEqual([
      paid ? formatPesos(paid) : undefined,
      stillToPay ? formatPesos(stillToPay) : undefined,
      declared !== null,
    ]);
  }
  expect(seenSteps).toContain('paid');
}

test('after each move of two members, the board, its Excel and the message agree with what was attested', () =>
  play(20_261_201, 24));

test.for([11, 2_027_001, 987_654_321])('and so over a longer game, from seed %i', { tags: 'slow' }, (seed) =>
  play(seed, 60),
);
