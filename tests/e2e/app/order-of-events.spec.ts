import { expect } from '@playwright/test';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import { addInvented, owing } from '../../support/invented-subjects.ts';
import { button } from '../support/screen.ts';
import { inBothShells } from '../support/shells.ts';
import { SLOW } from '../support/slow.ts';

inBothShells((test) => {
  test(
    '"Available" outlasts a late reply to the request that created the run',
    SLOW,
    async ({ app: { page, open }, analyst }) => {
      const subject = await addInvented(analyst, owing(41, { months: 3 }));
      await open(`/contribuyentes/quickview/${subject.id}`);
      let stale: { status: number };
      const held = [];
      let holding = true;
      await page.route('**/api/pipelines', async (route) => {
        if (route.request().method() !== 'POST') return route.fallback();
        stale = (await analyst.post('/api/pipelines', route.request().postDataJSON())).body;
        await expect(page.getByText('Exposición determinada al')).toBeVisible();
        // Held, so that no fetch can put a stale status right.
        await page.route('**/api/**', (refetch) => (holding ? held.push(refetch) : refetch.continue()));
        await route.fulfill({ json: stale });
      });
      const replied = page.waitForResponse('**/api/pipelines');
      await button(page, 'Evaluar').click();
      await replied;
      expect(stale.status).toBe(1);
      await expect.poll(() => held.length).toBeGreaterThan(0);
      await expect(page.getByText('Evaluación lista')).toBeVisible();
      await expect(page.getByText(/Etapa \d de 5/)).toHaveCount(0);
      holding = false;
      await Promise.all(held.map((refetch) => refetch.continue().catch(() => {})));
      await expect(button(page, 'Exportar PDF')).toBeEnabled();
    },
  );

  test(
    'two runs on one day, and one long before, make a chart',
    SLOW,
    async ({ app: { page, open }, analyst, server }) => {
      const subject = await addInvented(analyst, owing(42, { months: 3 }));
      const old = await analyst.evaluate(subject.id);
      await server.sql(`update pipelines set created_at = created_at - interval '70 days' where id = $1`, [old._id]);
      await analyst.evaluate(subject.id);
      const { riskAssessment } = await analyst.evaluate(subject.id);
      await open(`/contribuyentes/quickview/${subject.id}?tab=tendencias`);
      const chart = page.getByRole('figure').filter({ hasText: 'Exposición determinada' });
      await expect(chart).toContainText(formatPesos(riskAssessment.exposure.overall.determined.total));
      await expect(chart).not.toContainText('un solo mes');
      // The chart library throws on times that repeat or descend, and the fixture fails on any error in the page.
      await expect(chart.locator('canvas').first()).toBeVisible();
    },
  );
});
