import { expect, test, vi } from 'vitest';
import { localBudget, withinBudget } from '../../lib/sii/limit.ts';
import { isLimitReply } from '../../lib/sii/transport.ts';

test.each([
  ['a name', '{"data":[{"detRznSoc":"ERROR 429 SPA"}],"respEstado":{"msgeRespuesta":null}}'],
  ['a letter', '{"estado":0,"glosa":"OK","data":[{"descripcion":"Ha superado el límite de ventas"}]}'],
  ['Mi SII', '<script>var DatosCntrNow = {"glosa": "ha superado el límite del régimen"}</script>'],
  ['a blocked clave', '<p>Ha superado el límite de intentos</p>'],
  ["the login form's script", '<input id="rutcntr"><script>on(429, "Error 429")</script>'],
])('the same words in %s are not the limit', (_, text) => {
  expect(isLimitReply({ status: 200, text })).toBe(false);
});

test('at the default pace, no five minutes hold over 150 calls to the RCV, and other calls never wait', async () => {
  let clock = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => clock);
  const sentAt: number[] = [];
  const instant = {
    async ask() {
      sentAt.push(clock);
      return { status: 200, text: '' };
    },
    async wait(ms: number) {
      clock += ms;
    },
  };
  const sii = withinBudget(instant, 1200, localBudget());
  for (let count = 0; count < 400; count++) await sii.ask({ name: 'authorised' });
  expect(Math.max(...sentAt.map((from) => sentAt.filter((at) => at >= from && at < from + 300_000).length))).toBe(149);
  await sii.ask({ name: 'profile' });
  expect(sentAt.at(-1)).toBe(sentAt.at(-2));
  vi.restoreAllMocks();
});
