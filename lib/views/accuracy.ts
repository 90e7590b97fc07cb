import type { Accuracy } from '../contracts/accuracy.ts';
import { formatCount, formatInteger } from '../domain/pesos.ts';
import { type Block, blocks, numberCell, paragraph, table, titled } from './model.ts';

const outOf = ({ matched, compared }: Accuracy['months']) =>
  compared > 0 ? `${formatInteger(matched)} de ${formatInteger(compared)}` : null;

export const accuracyBlocks = ({ clients, months, codes, rules }: Accuracy): Block[] =>
  blocks(
    paragraph(
      months.compared > 0
        ? `En ${formatCount(clients, 'cliente')}, el borrador habría coincidido con lo declarado en ${outOf(months)} meses. Una diferencia puede ser un error de Sereno o de la declaración.`
        : 'Aún no hay meses con sus dos registros y su F29. Los clientes de ejemplo no cuentan.',
    ),
    ...titled(
      'Por código',
      blocks(
        table('Por código', codes, [
          { title: 'Código', width: 50, cell: ({ code, label }) => `${code} ${label}` },
          { title: 'Preguntado', width: 12, numeric: true, cell: ({ asked }) => numberCell(asked || null) },
          { title: 'Igual a la propuesta', width: 14, numeric: true, cell: ({ proposal }) => outOf(proposal) },
          { title: 'Igual al F29', width: 14, numeric: true, cell: ({ filed }) => outOf(filed) },
        ]),
      ),
    ),
    ...titled(
      'Por regla',
      blocks(
        table('Por regla', rules, [
          { title: 'Regla', width: 50, cell: ({ title }) => title },
          { title: 'Hallazgos', width: 12, numeric: true, cell: ({ findings }) => numberCell(findings) },
          { title: 'Explicados', width: 12, numeric: true, cell: ({ explained }) => numberCell(explained) },
        ]),
      ),
    ),
  );
