import { describe, expect, it, vi } from 'vitest';
import { rutInSelection } from '@/entrypoints/background/launch-points';
import { isTrustedPage, readSeenRuts, siiFrameOf } from '@/entrypoints/background/senders';
import { contentTable, serve } from '@/entrypoints/background/tables';
import { permissionFor, readServerAddress } from '@/lib/extension/server-address';

const own = { id: 'ours', baseUrl: 'chrome-extension://ours/' };
const tab = { id: 7, windowId: 3 };
const contentScript = { id: 'ours', origin: 'https://www4.sii.cl', url: 'https://www4.sii.cl/x', tab, frameId: 0 };
const panel = { id: 'ours', url: 'chrome-extension://ours/sidepanel.html#/dashboard' };

describe('senders', () => {
  it('trusts the panel and the popup, in a tab too', () => {
    expect(isTrustedPage(panel, own)).toBe(true);
    expect(isTrustedPage({ id: 'ours', url: 'chrome-extension://ours/popup.html', tab }, own)).toBe(true);
  });

  it.each([
    contentScript,
    { ...contentScript, url: 'https://www4.sii.cl/chrome-extension://ours/sidepanel.html' },
    { ...panel, id: 'theirs' },
    { ...panel, url: 'chrome-extension://ours/other.html' },
    {},
  ])('does not trust %j', (sender) => expect(isTrustedPage(sender, own)).toBe(false));

  it.each(['https://zeusr.sii.cl', 'https://nosii.cl', 'https://sii.cl.example', 'http://www.sii.cl', 'null'])(
    'takes no content script from %s',
    (origin) => expect(siiFrameOf({ ...contentScript, origin }, own)).toBeNull(),
  );

  it('keeps only the valid RUTs and names that a content script sends', () => {
    const sent = [{ rut: '76.900.101-8', name: 7, extra: 1 }, { rut: '76900101-9' }, null, 'x'];
    expect(readSeenRuts(sent)).toEqual([{ rut: '76900101-8', name: null }]);
    expect(readSeenRuts({ length: 1 })).toEqual([]);
  });
});

describe('the table for content scripts', () => {
  function served(overrides = {}) {
    const parts = {
      openPanel: vi.fn(async () => {}),
      pageChanged: vi.fn(),
      isButtonOff: async () => false,
      passToTopFrame: async () => true,
      callFrames: async () => {},
      ...overrides,
    };
    const handlers = {};
    const messenger = { onMessage: (name, handle) => Object.assign(handlers, { [name]: handle }) };
    serve(messenger, contentTable(parts), siiFrameOf, own);
    return { parts, handlers, send: (name, data, sender: object = contentScript) => handlers[name]({ data, sender }) };
  }

  it('has these messages and no more', () => {
    expect(Object.keys(served().handlers)).toEqual(['sawRuts', 'callFrames', 'openRut', 'openPageRuts']);
  });

  it('opens the panel before any await, while the gesture lasts', () => {
    const { parts, send } = served();
    void send('openRut', { rut: '76900101-8', name: 'Aromos SpA' });
    expect(parts.openPanel).toHaveBeenCalledWith(3, { type: 'open-rut', rut: '76900101-8', name: 'Aromos SpA' });
  });

  it('opens nothing for what is not a RUT, or for another sender', async () => {
    const { parts, send } = served();
    await send('openRut', { rut: '76900101-9' });
    expect(() => send('openRut', { rut: '76900101-8' }, panel)).toThrow('Not allowed');
    expect(parts.openPanel).not.toHaveBeenCalled();
  });

  it('says only where the button goes', async () => {
    const inner = { ...contentScript, frameId: 4 };
    expect(await served().send('sawRuts', [])).toBe('here');
    expect(await served().send('sawRuts', [], inner)).toBe('top');
    expect(await served({ passToTopFrame: async () => false }).send('sawRuts', [], inner)).toBe('here');
    expect(await served({ isButtonOff: async () => true }).send('sawRuts', [])).toBe('off');
  });
});

it.each([
  [' 76.900.101\u22128 ', '76900101-8'],
  ['769001018', '76900101-8'],
  ['Folio 81-2, RUT: 76.900.100-k.', '76900100-K'],
  ['RUT 76.900.101-9', '76.900.101-9'],
  ['hola', 'hola'],
])('the selection %j opens %s', (selection, rut) => expect(rutInSelection(selection)).toBe(rut));

describe("a server's address", () => {
  it.each([
    ['https://sereno.estudio.example/login?x=1', 'https://sereno.estudio.example'],
    [' Sereno.Estudio.example:8443 ', 'https://sereno.estudio.example:8443'],
    ['localhost:9000', 'http://localhost:9000'],
  ])('%j is %s', (typed, origin) => expect(readServerAddress(typed)).toBe(origin));

  it.each(['', 'mi servidor', 'ftp://a.example', 'javascript:alert(1)', 'https://*', 'https://ana@a.example'])(
    '%j is refused',
    (typed) => expect(() => readServerAddress(typed)).toThrow('Escribe la dirección'),
  );

  it.each(['http://sereno.estudio.example', 'http://192.168.1.20:8720', 'http://localhost.example'])(
    '%j would carry claves in the clear',
    (typed) => expect(() => readServerAddress(typed)).toThrow('sin cifrar'),
  );

  it("is never the SII's", () => expect(() => readServerAddress('www.sii.cl')).toThrow('es del SII'));

  it('asks for its own host alone', () => expect(permissionFor('https://a.example:8443')).toBe('https://a.example/*'));
});
