import { formatRut } from '../../lib/domain/rut.ts';
import { DEFAULT_CLOCK } from '../support/clock.ts';
import { monthsAgo, Simulator, TODAY } from './index.ts';

const simulator = await new Simulator().listen(Number(process.argv[2] ?? 9000));
const clave = 'prueba123';

const taxpayers = {
  'nothing wrong, 36 months': simulator.add({ seed: 1, months: 36, documentsPerMonth: 24 }, { clave }),
  'sales left out, a missing return, an annotation, an unpaid retention, a citación': simulator.add(
    { seed: 2, months: 14, faults: { 'sales-left-out': [monthsAgo(6)], 'return-missing': [monthsAgo(3)] } },
    {
      clave,
      annotations: [{ code: 4310, date: `${monthsAgo(1)}-05`, html: '<b>No declarante</b> de F29' }],
      fees: { [monthsAgo(7)]: [{ withheld: 152_500 }] },
      notices: [{ id: 1, title: 'Citación por diferencias de IVA', date: `${monthsAgo(0)}-01` }],
    },
  ),
  'large months, by the deferred route': simulator.add({ seed: 3, months: 3, documentsPerMonth: 3000 }, { clave }),
};

const settings = Object.entries({ SERENO_SOURCES: simulator.origin, SERENO_SII_PACE_MS: 50, ...DEFAULT_CLOCK }).map(
  ([name, value]) => (process.platform === 'win32' ? `$env:${name}='${value}';` : `${name}=${value}`),
);

console.log(`The SII simulator is on ${simulator.origin}. Its records end on ${TODAY}. Start Sereno against it, on that day:

  ${settings.join(' ')} npm start

Invented taxpayers, each with the clave ${clave}:
`);
for (const [about, { rut, name }] of Object.entries(taxpayers)) console.log(`  ${formatRut(rut)}  ${name}: ${about}`);
console.log(`
Switches (tests/sii-simulator/model.ts lists them; {} puts all back):

  curl ${simulator.origin}/switches -d '{"loginCode": 27}'`);
