import { call } from '@/lib/client/api';
import { ApiError, failureMessage, UnreachableError } from '@/lib/client/api-error';
import type { ExtensionHost } from '@/lib/client/host';
import { SYNC_MONTH_BYTES, type SyncedMonth, type SyncPlan } from '@/lib/contracts/session-sync';
import { formatCount } from '@/lib/domain/pesos';
import { formatRut, type Rut, rutBody, rutFromBody } from '@/lib/domain/rut';
import { asksUsToStop, type FailureKind, orFailure, SiiFailure } from '@/lib/sii/failure';
import { readAuthorisedBodies } from '@/lib/sii/rcv';
import { readSlot, SLOTS } from '@/lib/sii/slots';
import { transcribe } from '@/lib/sii/transcript';
import { describeMisses, type Miss, walkMonths } from '@/lib/sii/walk';
import { sentences } from '@/lib/views/model';
import type { SiiTab } from './sii-tab';
import { openSiiTabs, SECOND_LOGIN_NOTE, SIGN_IN_FIRST } from './sii-tabs';

type Sync = ExtensionHost['syncFromSession'];
type OnProgress = Parameters<Sync>[1];

const OWN_SESSION_ONLY =
  'El SII muestra los F29, los F22, los honorarios y las notificaciones solo en la sesión del propio contribuyente: ingresa con su RUT, o sube sus archivos.';
const OWN_SESSION_FOR_PROPOSAL =
  'El SII muestra la propuesta solo en la sesión del propio contribuyente: ingresa con su RUT.';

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
  if (Number(holder) === rutBody(rut)) return { holder, confirmed: true, mayBeHolder: true };
  const authorised = await orFailure(readAuthorisedBodies(tab.sii));
  if (authorised instanceof SiiFailure && asksUsToStop(authorised.kind)) throw authorised;
  const confirmed = Array.isArray(authorised) && authorised.includes(rutBody(rut));
  // Without a known holder, the RUT may be the session's own, which the list need not name.
  if (Array.isArray(authorised) && !confirmed && holder) throw noAccess(rut, holder);
  return { holder, confirmed, mayBeHolder: !holder };
}

async function postMonth(id: string, month: SyncedMonth, signal: AbortSignal): Promise<Miss[]> {
  const { period } = month;
  if (new Blob([JSON.stringify(month)]).size > SYNC_MONTH_BYTES)
    return month.transcripts.map(({ slot }) => ({ period, slot, kind: 'too-large' }));
  const { refused } = await call('storeSyncedMonth', { params: { id }, body: month }, signal);
  return refused.map(({ slot, code }) => ({ period, slot, kind: code as FailureKind }));
}

/** Tells the server, which then holds every sync of the workspace, and gives the sentence that says until when. */
const reportLimit = async (id: string, signal: AbortSignal): Promise<string> =>
  (await call('reportSiiLimit', { params: { id } }, signal)).message;

async function walkPlan(
  tab: SiiTab,
  id: string,
  { rut, months }: SyncPlan,
  onProgress: OnProgress,
  signal: AbortSignal,
) {
  const { holder, confirmed, mayBeHolder } = await checkAccess(tab, rut);
  const planned = months.map((month) => ({
    ...month,
    wanted: month.wanted.filter(({ slot }) => mayBeHolder || !SLOTS[slot].holderOnly),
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
      postMonth(id, { period, open, accessConfirmed: confirmed, transcripts }, signal),
    onProgress,
  });
  if (!sawReply && walk.stoppedBy === 'signed-out') throw new Error(SIGN_IN_FIRST);
  const isBarred = ({ slot, kind }: Miss) =>
    SLOTS[slot].holderOnly && kind === 'not-authorised' && Number(holder) !== rutBody(rut);
  return {
    stoppedBy: walk.stoppedBy,
    misses: walk.misses.filter((miss) => !isBarred(miss)),
    asHolder: mayBeHolder && !walk.misses.some((miss) => SLOTS[miss.slot].vital && isBarred(miss)),
    barred: walk.misses.filter(isBarred),
    holder,
    confirmed,
    sawData,
  };
}

type Walked = Awaited<ReturnType<typeof walkPlan>>;

/** What to tell the analyst. Throws it where the registers or the returns are not all there. */
function concludeSync({ rut, months }: SyncPlan, walked: Walked, gaps: string): string {
  const { misses, sawData, holder, confirmed, asHolder, barred } = walked;
  const vital = misses.filter(({ slot }) => SLOTS[slot].vital);
  if (!sawData && (vital.some(({ kind }) => kind === 'not-authorised') || (!confirmed && vital.length === 0)))
    throw noAccess(rut, holder);
  if (vital.length > 0) throw new Error(`${sawData ? 'Se guardó solo una parte. ' : ''}${gaps}`);
  const span = formatCount(months.filter(({ open }) => !open).length, 'mes', 'meses');
  if (!asHolder) return `Se sincronizaron las compras y las ventas de ${span}. ${OWN_SESSION_ONLY}`;
  const read = `Se sincronizaron las compras, las ventas y los F29 de ${span}`;
  if (barred.length > 0) return `${read}. ${describeMisses([...misses, ...barred])}`;
  return gaps
    ? `${read}. ${gaps}`
    : `${read}, además de sus honorarios, sus F22, su propuesta de F29 y la lista de sus notificaciones.`;
}

function concludeProposal({ misses, asHolder, barred }: Walked, gaps: string): string {
  if (!asHolder || barred.length > 0) throw new Error(OWN_SESSION_FOR_PROPOSAL);
  if (misses.length > 0) throw new Error(gaps);
  return 'Se consultó la propuesta del SII.';
}

const sync: Sync = async ({ id, proposalOf }, onProgress, signal) => {
  onProgress({ label: 'Buscando tu sesión del SII', done: 0, total: 1 });
  const plan = await call('planSync', { params: { id }, body: { proposalOf } }, signal);
  const tab = await openSiiTabs(plan.paceMs, signal);
  try {
    const walked = await walkPlan(tab, id, plan, onProgress, signal);
    const { misses, stoppedBy } = walked;
    if (!stoppedBy && !proposalOf) await call('finishSync', { params: { id } }, signal);
    const gaps = sentences(
      misses.length > 0 && describeMisses(misses),
      stoppedBy === 'throttled' && (await reportLimit(id, signal)),
      stoppedBy === 'signed-out' && SECOND_LOGIN_NOTE,
    );
    return proposalOf ? concludeProposal(walked, gaps) : concludeSync(plan, walked, gaps);
  } catch (error) {
    if (!(error instanceof SiiFailure && error.kind === 'throttled')) throw error;
    throw new Error(`${error.message} ${await reportLimit(id, signal)}`);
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
