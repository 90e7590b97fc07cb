import { rutFromBody } from '../../../../lib/domain/rut.ts';
import { yearAtHand } from '../../../../lib/domain/yearly-returns.ts';
import { today } from '../../../infra/clock.ts';
import type { Actor } from '../../../infra/http/api.ts';
import type { Services } from '../../../infra/services.ts';
import { BOXES, f22 } from '../../../tax/forms/f22/lines.ts';
import { requireSubject } from '../../clients/index.ts';
import { estimateYear, saveTypedBy } from '../../evaluation/index.ts';
import { ingest } from '../../records/index.ts';
import type { Story } from './stories.ts';

/** Completes the estimates of a sample that has whole years, and files the earlier one as it stands. */
export async function advanceYears(services: Services, actor: Actor, id: string, story: Story): Promise<void> {
  const { yearlyWages, regime, rutBody } = story;
  if (!yearlyWages || (regime !== 'pro-pyme' && regime !== 'pro-pyme-transparent')) return;
  const { wages, earlierLoss } = BOXES[regime];
  const year = yearAtHand(today());
  const type = (period: number, values: [{ code: number }, number][]) =>
    saveTypedBy(
      services.db,
      'Analista de ejemplo',
      id,
      String(period),
      new Map(values.map(([{ code }, value]) => [String(code), value])),
    );
  await type(year, [[wages, yearlyWages]]);
  await type(year - 1, [
    [wages, yearlyWages],
    [earlierLoss, 0],
  ]);
  const { codes } = await estimateYear(services, await requireSubject(services.db, actor.workspaceId, id), year - 1);
  const rows = Object.entries({ [f22.result.code]: 0, ...codes }).map(
    ([code, value]) => `${rutFromBody(rutBody)};${year};3${rutBody};24/04/${year};${code};${value}`,
  );
  const text = ['RUT;Año Tributario;Folio;Fecha Presentacion;Codigo;Valor', ...rows].join('\n');
  await ingest(services, actor, [{ name: `F22_${rutFromBody(rutBody)}.csv`, bytes: Buffer.from(text) }], {
    sample: true,
  });
}
