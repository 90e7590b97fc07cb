import { BOOK_LABELS } from '../../../../../lib/domain/books.ts';
import { formatCount, formatPesos } from '../../../../../lib/domain/pesos.ts';
import type { Flag } from '../../../engine/finding.ts';
import { lackIf, NOT_APPLICABLE, resultOf } from '../../../engine/rule.ts';
import {
  compareBooks,
  describeDifference,
  type MonthComparison,
  type Side,
  vatInDoubt,
} from '../../../facts/book-comparison.ts';
import { documentFindings } from '../../../facts/documents/evidence.ts';
import { amountOf, type Hit } from '../../../facts/documents/hits.ts';
import { eachMonth, type RecordsRule } from '../../../facts/scopes.ts';

const SIDES = ['sales', 'purchases'] as const;

const COUNTED = {
  'only-register': 'solo en el registro',
  'only-book': 'solo en el libro',
  amounts: 'con otros montos',
  near: 'con un dato que parece mal digitado',
};

function findingsOf(side: Side, { period, differences }: MonthComparison): Flag[] {
  // A pair across two months is told once, in the register's.
  const own = differences.filter(({ registered }) => (registered?.sheet.period ?? period) === period);
  const hits = own
    .filter(({ kind }) => kind !== 'other-month')
    .map((difference) => ({
      ...((difference.registered ?? difference.booked) as Hit),
      amount: vatInDoubt(difference),
      difference,
    }));
  const countOf = (kind: string) => own.filter((each) => each.kind === kind).length;
  const word = () => {
    const counts = Object.entries(COUNTED).flatMap(([kind, words]) =>
      countOf(kind) > 0 ? `${formatCount(countOf(kind), 'documento')} ${words}` : [],
    );
    const moved = countOf('other-month');
    return {
      subject: side,
      message:
        `El libro de ${BOOK_LABELS[side].toLowerCase()} no coincide con el registro del SII: ${counts.join(', ')}, ` +
        `por ${formatPesos(amountOf(hits))} de IVA. Las cifras de Sereno usan el registro.` +
        (moved > 0
          ? ` Aparte, hay ${formatCount(moved, 'documento anotado', 'documentos anotados')} en otro mes.`
          : ''),
    };
  };
  return documentFindings(period, hits, word, ({ difference }) => describeDifference(difference));
}

export const bookDiffers: RecordsRule = {
  id: 'book-differs',
  title: 'Libro distinto del registro del SII',
  class: 'signal',
  area: 'declaraciones',
  description:
    'El libro del contribuyente y el registro del SII no traen los mismos documentos, o los traen con otros montos. ' +
    'Se comparan por emisor, tipo y folio, y uno anotado hasta dos meses antes o después no cuenta como diferencia.',
  forClient: 'Su contabilidad y el registro del SII no muestran los mismos documentos.',
  basis: 'DL 825 art. 59; Código Tributario art. 17',
  innocentCauses: [
    'Hay documentos en papel que no se digitaron en el registro.',
    'Una factura sigue pendiente en el SII.',
  ],
  nextStep: 'Revisa cada diferencia en «Libro y registro», y corrige el libro o completa el registro.',
  gravity: 0.1,
  check(facts) {
    const compared = SIDES.map((side) => compareBooks(side, facts.parts, facts.rut, facts.asOf));
    return eachMonth(facts, (month) => {
      const results = SIDES.flatMap((side, at) => {
        const comparison = compared[at]?.find(({ period }) => period === month.period);
        if (comparison?.flaws.length === 0) return { findings: findingsOf(side, comparison), lacks: [] };
        if (!comparison && !month.books[side].standsIn) return [];
        const input = comparison && month.books[side].whole ? 'own-book' : 'sii-register';
        return { findings: [], lacks: lackIf(true, input, month) };
      });
      if (results.length === 0) return NOT_APPLICABLE;
      return resultOf(
        results.flatMap(({ findings }) => findings),
        results.flatMap(({ lacks }) => lacks),
      );
    });
  },
};
