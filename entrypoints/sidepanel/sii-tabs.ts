import { pageFor, RCV_PAGE, RECORDS_ORIGIN } from '@/lib/sii/calls';
import { FAILURE_MESSAGES, type FailureKind, SiiFailure } from '@/lib/sii/failure';
import { localBudget, localPace, remembering, withinBudget } from '@/lib/sii/limit';
import type { Sii, SiiLink } from '@/lib/sii/transport';
import { openSiiTab, type SiiTab, TabLost } from './sii-tab';

export const SECOND_LOGIN_NOTE =
  'La página de ingreso de la Carpeta Tributaria (www2.sii.cl/oauthsii-v1) cierra la sesión habitual: si pasaste por ella, ingresa de nuevo en la página de siempre.';

export const SIGN_IN_FIRST = `No hay una sesión abierta en el SII. Ingresa en sii.cl, como lo haces siempre, y vuelve a sincronizar. ${SECOND_LOGIN_NOTE}`;

/** Without the records' tab there is no sync. Without another, only its service fails, as `kind`. */
const LOSSES: Record<TabLost['reason'], { message: string; kind: FailureKind }> = {
  elsewhere: { message: SIGN_IN_FIRST, kind: 'signed-out' },
  'waiting-room': { message: FAILURE_MESSAGES['waiting-room'], kind: 'waiting-room' },
  'not-loaded': {
    message: 'No se pudo abrir www4.sii.cl. Ábrelo en una pestaña y vuelve a sincronizar.',
    kind: 'unreachable',
  },
  gone: {
    message:
      'La pestaña del SII se cerró o cambió de sitio. Lo leído quedó guardado: sincroniza de nuevo para seguir donde quedó.',
    kind: 'unreachable',
  },
};

/** One of each for the panel, whatever the host and however many syncs run at once. */
const budget = localBudget();
let inTurn: SiiLink['inTurn'] | undefined;

/** The analyst's session, through a tab on each host that is asked: a page can only ask its own. */
export async function openSiiTabs(paceMs: number, signal: AbortSignal): Promise<SiiTab> {
  const main = await openSiiTab(RCV_PAGE, paceMs, signal);
  const others = new Map<string, SiiTab>();
  const lost = new Map<string, SiiFailure>();
  inTurn ??= localPace(paceMs);
  const paced = inTurn;

  async function explainLoss(error: unknown): Promise<never> {
    if (!(error instanceof TabLost)) throw error;
    if (error.reason === 'elsewhere' || error.reason === 'waiting-room') await main.show();
    throw new Error(LOSSES[error.reason].message);
  }

  const ask: Sii['ask'] = async (call) => {
    const page = pageFor(call);
    const { origin } = new URL(page);
    if (origin === RECORDS_ORIGIN) return paced(() => main.sii.ask(call), signal).catch(explainLoss);
    if (lost.has(origin)) throw lost.get(origin);
    const tab = others.get(origin) ?? (await paced(() => openSiiTab(page, paceMs, signal), signal));
    others.set(origin, tab);
    try {
      return await paced(() => tab.sii.ask(call), signal);
    } catch (error) {
      if (!(error instanceof TabLost)) throw error;
      lost.set(origin, new SiiFailure(LOSSES[error.reason].kind, 'tab'));
      throw lost.get(origin);
    }
  };

  return {
    sii: remembering(withinBudget({ ask, wait: main.sii.wait }, paceMs, budget)),
    session: () => main.session().catch(explainLoss),
    show: main.show,
    async release() {
      for (const tab of [main, ...others.values()]) await tab.release();
    },
  };
}
