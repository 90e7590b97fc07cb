import { describe, expect, it } from 'vitest';
import { formatPesos } from '../../lib/domain/pesos.ts';
import { assessmentPdf } from '../../server/reports/assessment-pdf/assessment-pdf.ts';
import { renderPdf } from '../../server/reports/pdf/render.ts';
import { assessInvented } from '../support/assess-invented.ts';
import { pdfPages, pdfRuns, pdfText } from '../support/read-back.ts';

const AS_OF = '2026-12-15';
const BASE = { seed: 3, rut: '76900101-8', lastPeriod: '2026-10' };
const FAULTY = {
  ...BASE,
  faults: { 'sales-left-out': ['2026-03'], 'stale-credit': ['2026-06'], 'filed-late': ['2026-01'] },
};
const EVERY_FAULT = Object.fromEntries(
  [
    'sales-left-out',
    'credit-overclaimed',
    'filed-late',
    'carry-forward-overstated',
    'arithmetic',
    'ppm-shortfall',
    'repeated-invoice',
    'stale-credit',
    'wrong-rate',
    'late-credit-note',
    'concentration',
    'folio-gaps',
  ].map((fault) => [fault, 'always']),
);

const assessmentOf = async (recipe, asOf = AS_OF, options = {}) =>
  (await assessInvented(recipe, asOf, options)).assessment;

const pdfOf = (assessment, fields = {}) =>
  assessmentPdf({ assessment, name: 'Viña Ñirre SpA', sample: false, run: null, ...fields });

async function explained(recipe, asOf, rule) {
  const { id } = (await assessmentOf(recipe, asOf)).findings.find((finding) => finding.rule === rule);
  const explanation = { note: 'Rectificatoria presentada en noviembre.', by: 'Ana Lista', at: '2026-12-01T15:00:00Z' };
  return assessmentOf(recipe, asOf, { explanations: new Map([[id, explanation]]) });
}

describe('the assessment PDF', () => {
  it('gives a partner the client, cut-off, conclusion, exposure, coverage and actions on page one', async () => {
    const assessment = await assessmentOf(FAULTY);
    const [first] = await pdfPages(await pdfOf(assessment));
    const { determined, contingent, audit } = assessment.exposure.overall;
    for (const text of [
      'Viña Ñirre SpA',
      '76.900.101-8',
      'Corte al 15 de diciembre de 2026',
      `El SII podría cobrar ${formatPesos(determined.total)}.`,
      ...[contingent.total, audit.total].map(formatPesos),
      '12 de 12 meses comparados',
      assessment.findings[0].nextStep.slice(0, 50),
    ])
      expect(first).toContain(text);
    expect(first).not.toContain('inventados');
  });

  it('shows the arithmetic, each finding with its law and folios, and the chart', async () => {
    const assessment = await assessmentOf(FAULTY);
    const text = await pdfText(await pdfOf(assessment));
    for (const { figures } of assessment.replay.determined) expect(text).toContain(formatPesos(figures.debit));
    for (const amount of Object.values(assessment.exposure.overall.determined))
      expect(text).toContain(formatPesos(amount));
    for (const finding of assessment.findings)
      for (const words of [finding.title, finding.basis, finding.innocentCauses[0]]) expect(text).toContain(words);
    const [invoice] = assessment.findings.find(({ rule }) => rule === 'stale-credit').evidence;
    expect(text).toContain(`N° ${invoice.folio}`);
    expect(text).toContain(invoice.file);
    expect(text).toContain('Débito fiscal, en millones de pesos');
  });

  it('puts its number, the rule version and the disclaimer on every page, and the label on every page of a sample', async () => {
    const assessment = await assessmentOf(BASE);
    const pages = await pdfPages(await pdfOf(assessment, { sample: true }));
    pages.forEach((page, index) => {
      expect(page).toContain(`Página ${index + 1} de ${pages.length}`);
      expect(page).toContain(assessment.rulesVersion);
      expect(page).toContain('no son la clasificación de riesgo del SII');
      expect(page).toContain('Ejemplo con datos inventados');
    });
  });

  it('never prints an unknown exposure as $0', async () => {
    const text = await pdfText(await pdfOf(await assessmentOf({ ...BASE, faults: { 'return-not-given': 'always' } })));
    expect(text).toContain('No hay datos suficientes para concluir');
    expect(text).toContain('Sin determinar');
    expect(text).toContain('Formulario 29');
    expect(text).not.toMatch(/\$0\b/);
  });

  it('keeps the determined exposure unknown where only contingent findings give a level', async () => {
    const assessment = await assessmentOf({
      ...BASE,
      faults: { 'return-not-given': 'always', 'stale-credit': ['2026-05'] },
    });
    expect(assessment.level).not.toBe('unknown');
    expect(await pdfText(await pdfOf(assessment))).not.toMatch(/\$0\b/);
  });

  it('shows who explained a finding, and the unreviewed figure on page one', async () => {
    const assessment = await explained(FAULTY, AS_OF, 'debit-underdeclared');
    const pages = await pdfPages(await pdfOf(assessment));
    expect(pages[0]).toContain(formatPesos(assessment.unreviewed.exposure.overall.determined.total));
    expect(pages.join(' ')).toContain('Rectificatoria presentada en noviembre. Ana Lista, 01-12-2026 12:00');
  });

  it('prints a long note whole, over as many pages as it takes', async () => {
    const assessment = await explained(FAULTY, AS_OF, 'debit-underdeclared');
    const lines = Array.from({ length: 150 }, (_, line) => `Punto ${line}.`);
    assessment.findings.find((finding) => finding.explained).explained.note = lines.join('\n');
    const text = await pdfText(await pdfOf(assessment));
    expect(lines.filter((line) => !text.includes(line))).toEqual([]);
  });

  it('names the tables that make it provisional, and the sources that failed', async () => {
    const sources = [
      { source: 'sii-rcv', outcome: 'failed', at: '2028-03-01T15:00:00Z', message: 'El SII no respondió.' },
    ];
    const pages = await pdfPages(await pdfOf(await assessmentOf(FAULTY, '2028-03-01', { sources })));
    expect(pages[0]).toMatch(/Cifras provisionales: faltan valores de .*(UTM|IPC|interés)/);
    expect(pages.join(' ')).toContain('El SII no respondió. 01-03-2028 12:00 Falló');
  });

  it('stays short with hundreds of findings and 10,000 flagged documents, and says where the rest is', async () => {
    const assessment = await assessmentOf({ ...BASE, months: 36, documentsPerMonth: 600, faults: EVERY_FAULT });
    expect(assessment.findings.length).toBeGreaterThan(250);
    expect(assessment.findings.reduce((sum, finding) => sum + finding.evidenceCount, 0)).toBeGreaterThan(10_000);
    const pages = await pdfPages(await pdfOf(assessment));
    const text = pages.join(' ');
    expect(pages.length).toBeLessThanOrEqual(25);
    expect(text).toMatch(/Se omite el detalle de \d+ hallazgos más de esta regla/);
    expect(text).toMatch(/Se muestran \d+ de \d+ respaldos\. Todos están en la planilla Excel/);
    for (const { title } of assessment.findings) expect(text).toContain(title);
  });

  it.each([
    ['Corta SpA', false],
    ['Corta SpA', true],
    ['Sociedad de Inversiones y Rentas '.repeat(7), true],
    ['W'.repeat(300), true],
  ])(
    'keeps page one to one page, within its margins, at its most crowded (%#)',
    { tags: 'slow' },
    async (name, notices) => {
      const recipe = { ...BASE, months: 4, monthlySales: 900e9, faults: EVERY_FAULT };
      const assessment = notices ? await explained(recipe, '2027-08-01', 'stale-credit') : await assessmentOf(recipe);
      for (const finding of assessment.findings) finding.nextStep = 'Revisa y rectifica la declaración. '.repeat(20);
      const bytes = await pdfOf(assessment, { name, sample: notices });
      const pages = await pdfPages(bytes);
      expect(pages[1]).toContain('Cómo se calcula');
      const runs = await pdfRuns(bytes, 1);
      const lastAction = runs.find(({ text }) => text.includes('en las páginas siguientes'));
      expect(lastAction.y).toBeGreaterThan(runs.find(({ text }) => text === 'Alcance y límites').y + 10);
      for (const page of [1, 2, 3, 4])
        for (const run of await pdfRuns(bytes, page)) expect(run.right, run.text).toBeLessThan(566);
    },
  );

  it.each([
    ['=HYPERLINK("http://x.example";"a")', '=HYPERLINK("http://x.example";"a")'],
    ['<img onerror=x> & Cía', '<img onerror=x> & Cía'],
    ['Vin\u0303a \ufb01na\u0000\u202e 漢 Ǎ‒b', 'Viña fina ? A-b'],
  ])('prints an odd name as text (%#)', async (name, printed) => {
    const [first] = await pdfPages(await pdfOf(await assessmentOf({ ...BASE, months: 1 }), { name }));
    expect(first).toContain(printed);
  });

  it('never breaks an amount across lines, even in millions of millions', async () => {
    const text = await pdfText(
      await pdfOf(await assessmentOf({ ...BASE, months: 2, monthlySales: 5e12, faults: EVERY_FAULT })),
    );
    const amounts = text.match(/\$[\d.]*\d/g);
    expect(amounts.filter((amount) => amount.length >= 18).length).toBeGreaterThan(20);
    expect(amounts.filter((amount) => !/^\$\d{1,3}(\.\d{3})*$/.test(amount))).toEqual([]);
    expect(text).not.toMatch(/\$[\d.]+ \.\d/);
  });

  it('draws "fi" and "fl" as two letters, so that every viewer can search for them', async () => {
    const content = [{ text: 'fiscal' }, { text: 'infla', bold: true }];
    const source = Buffer.from(await renderPdf('x', { content, compress: false })).toString('latin1');
    const glyphs = source.match(/^\[<.*\] TJ$/gm).map((line) => line.match(/<\w+>/g).join('').match(/\w{4}/g).length);
    expect(glyphs).toEqual([6, 5]);
  });

  it('loads no local file', async () => {
    await expect(renderPdf('x', { content: [{ image: import.meta.filename }] })).rejects.toThrow(/denied/i);
  });
});
