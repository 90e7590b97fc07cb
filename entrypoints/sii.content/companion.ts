import type { SeenRut } from '@/lib/client/host';
import { type ButtonPlace, contentMessages, frameMessages, MOST_PAGE_RUTS } from '@/lib/extension/content-messages';
import { createMarker } from './marker';
import { createOffer, createOverlay } from './overlay';
import type { PageReading } from './page-reading';
import { watchPage } from './watch-page';

const sameRuts = (a: SeenRut[], b: SeenRut[]): boolean =>
  a.length === b.length && a.every(({ rut, name }, index) => rut === b[index]?.rut && name === b[index]?.name);

/** The lists of a tab's frames as one, each RUT once, with the first name found for it. */
function mergeRuts(own: SeenRut[], inner: Iterable<SeenRut[]>): SeenRut[] {
  const others = [...inner].flat();
  if (others.length === 0) return own;
  const merged = new Map<string, SeenRut>();
  for (const seen of [...own, ...others]) if (!merged.get(seen.rut)?.name) merged.set(seen.rut, seen);
  return [...merged.values()].slice(0, MOST_PAGE_RUTS);
}

const { sendMessage } = contentMessages;

/** A message fails only once the extension is gone, and then this script is about to end. */
const quietly = (sent: Promise<unknown>) => void sent.catch(() => {});

/** Runs in each frame. The top one gathers the others' RUTs, so that a tab has one button and one list. */
export function startCompanion(signal: AbortSignal): void {
  const isTop = window === top;
  const innerFrames = new Map<number, SeenRut[]>();
  let frameElements: Element[] = [];
  let reading: PageReading | undefined;
  let ruts: SeenRut[] = [];
  let place: ButtonPlace = 'off';
  let dismissedAt: string | undefined;

  const open = (seen: SeenRut) => quietly(sendMessage('openRut', seen));
  const overlay = createOverlay(signal);
  const updateMarker = createMarker(overlay, open, signal);
  const updateOffer = createOffer(overlay, {
    open,
    openList: () => quietly(sendMessage('openPageRuts')),
    dismiss() {
      dismissedAt = location.href;
      draw();
    },
  });

  function draw() {
    const isOn = place !== 'off' && dismissedAt !== location.href;
    const offerSuffices = place === 'here' && ruts.length < 2;
    updateOffer(isOn && place === 'here' ? ruts : []);
    updateMarker(isOn && !offerSuffices ? reading?.pointers : undefined);
  }

  async function report() {
    place = await sendMessage('sawRuts', isTop ? [] : ruts);
    draw();
  }

  function gather() {
    const latest = mergeRuts(reading?.ruts ?? [], innerFrames.values());
    const changed = !sameRuts(latest, ruts);
    ruts = latest;
    draw();
    if (changed) quietly(report());
  }

  /** A frame that is taken out of the page cannot say so. */
  function callFramesIfChanged() {
    const present = [...document.querySelectorAll('iframe, frame')];
    const isFirstLook = !reading && present.length > 0;
    const lostOne = frameElements.some((frame) => !frame.isConnected);
    frameElements = present;
    if (lostOne) innerFrames.clear();
    if (lostOne || isFirstLook) quietly(sendMessage('callFrames'));
  }

  frameMessages.onMessage('reportAgain', ({ data: who }) => {
    if (ruts.length > 0 && (who === 'all' || !isTop)) quietly(report());
  });
  signal.addEventListener('abort', () => {
    try {
      frameMessages.removeAllListeners();
    } catch {
      // After an update the old script has no runtime left to remove them from.
    }
  });

  if (isTop) {
    frameMessages.onMessage('listRuts', () => ruts);
    frameMessages.onMessage('innerFrameSaw', ({ data }) => {
      innerFrames.set(data.frameId, data.ruts);
      gather();
      return true;
    });
  }

  watchPage((latest) => {
    if (isTop) callFramesIfChanged();
    // An inner frame's first report, even an empty one, replaces that of the page that it showed before.
    if (!isTop && !reading && latest.ruts.length === 0) quietly(report());
    reading = latest;
    gather();
  }, signal);
}
