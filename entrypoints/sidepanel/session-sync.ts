import { api } from '@/lib/client/api';
import { ApiError, failureMessage, UnreachableError } from '@/lib/client/api-error';
import type { ExtensionHost } from '@/lib/client/host';
import { SYNC_MONTH_BYTES, type SyncedMonth, type SyncedMonthReply, type SyncPlan } from '@/lib/contracts/session-sync';
import { formatCount } from '@/lib/domain/pesos';
import { formatRut, type Rut, rutBody, rutFromBody } from '@/lib/domain/rut';
import { asksUsToStop, type FailureKind, orFailure, SiiFailure } from '@/lib/sii/failure';
import { describeMisses } from '@/lib/sii/misses';
import { readAuthorisedBodies } from '@/lib/sii/rcv';
import { readSlot } from '@/lib/sii/reading';
import { transcribe } from '@/lib/sii/transcript';
import { type Miss, walkMonths } from '@/lib/sii/walk';
import { openSiiTab, SIGN_IN_FIRST, type SiiTab } from './sii-tab';

type Sync = ExtensionHost['syncFromSession'];

const OWN_SESSION_FOR_F29 =
  'El SII muestra los F29 solo en la sesión del propio contribuyente: ingresa con su RUT, o sube sus PDF.';

const noAccess = (rut: Rut, holder: string | null): Error =>
  new Error(
    `La sesión abierta en el SII${holder ? `, de ${formatRut(rutFromBody(Number(holder)))},` : ''} no tiene acceso al RUT ${formatRut(rut)}. Ingresa al SII con ese RUT, o con el de alguien que lo represente.`,
  );

/** Throws where the session plainly cannot read this RUT. */
async function checkAccess(tab: SiiTab, rut: Rut) {
  const { signedIn, holder } = await tab.session();
  if (!signedIn) {
    await tab.show();
    throw new Error(SIGN_IN_FIRST);
  }
  if (Number(holder) === rutBody(rut)) return { holder, confirmed: true, readsF29: true };
  const authorised = await orFailure(readAuthorisedBodies(tab.sii));
  if (authorised instanceof SiiFailure && asksUsToStop(authorised.kind)) throw authorised;
  const confirmed = Array.isArray(authorised) && authorised.includes(rutBody(rut));
  // Without a known holder, the RUT may be the session's own, which the list need not name.
  if (Array.isArray(authorised) && !confirmed && holder) throw noAccess(rut, holder);
  return { holder, confirmed, readsF29: !holder };
}

async function postMonth(path: string, month: SyncedMonth, signal: AbortSignal): Promise<Miss[]> {
  const { period } = month;
  if (new Blob([JSON.stringify(month)]).size > SYNC_MONTH_BYTES)
    return month.transcripts.map(({ slot }) => ({ period, slot, kind: 'too-large' }));
  const { refused } = await api.post<SyncedMonthReply>(`${path}/months`, month, signal);
  return refused.map(({ slot, code }) => ({ period, slot, kind: code as FailureKind }));
}

const sync: Sync = async ({ id }, onProgress, signal) => {
  const path = `/api/risk-subjects/${id}/session-sync`;
  onProgress({ label: 'Buscando tu sesión del SII', done: 0, total: 1 });
  const { rut, paceMs, months } = await api.post<SyncPlan>(path, {}, signal);
  const tab = await openSiiTab(paceMs, signal);
  try {
    const { holder, confirmed, readsF29 } = await checkAccess(tab, rut);
    const planned = months.map((month) => ({
      ...month,
      wanted: month.wanted.filter(({ slot }) => readsF29 || slot !== 'f29'),
    }));
    let sawData = false;
    let sawReply = false;
    const walk = await walkMonths(planned, {
      async read({ period, open }, wanted) {
        const [reading, exchanges] = await transcribe(tab.sii, (sii) => readSlot(sii, { rut, period, open }, wanted));
        sawReply = true;
        sawData ||= reading.fingerprint !== '';
        return { ...wanted, exchanges };
      },
      keep: ({ period, open }, transcripts) =>
        postMonth(path, { period, open, accessConfirmed: confirmed, transcripts }, signal),
      onProgress,
    });
    if (!walk.stoppedBy) await api.post(`${path}/finish`, {}, signal);

    const f29Barred = (miss: Miss) => miss.slot === 'f29' && miss.kind === 'not-authorised';
    const misses = walk.misses.filter((miss) => !f29Barred(miss));
    if (!sawReply && walk.stoppedBy === 'signed-out') throw new Error(SIGN_IN_FIRST);
    if (!sawData && (misses.some(({ kind }) => kind === 'not-authorised') || (!confirmed && misses.length === 0)))
      throw noAccess(rut, holder);
    if (misses.length > 0) throw new Error(`${sawData ? 'Se guardó solo una parte. ' : ''}${describeMisses(misses)}`);
    const span = formatCount(months.filter(({ open }) => !open).length, 'mes', 'meses');
    return readsF29 && !walk.misses.some(f29Barred)
      ? `Se sincronizaron las compras, las ventas y los F29 de ${span}.`
      : `Se sincronizaron las compras y las ventas de ${span}. ${OWN_SESSION_FOR_F29}`;
  } finally {
    await tab.release();
  }
};

/** Reads a taxpayer through the analyst's own SII session, and hands the replies to the server month by month. */
export const syncFromSession: Sync = (subject, onProgress, signal) =>
  sync(subject, onProgress, signal).catch((error: unknown) => {
    if (signal.aborted) throw new Error('Sincronización detenida. Lo leído quedó guardado.');
    throw error instanceof ApiError || error instanceof UnreachableError ? new Error(failureMessage(error)) : error;
  });
