import { formatPesos } from '../../../../lib/domain/pesos.ts';
import type { Amounts } from '../kind.ts';

export const noAmounts = (): Amounts => ({ exempt: 0, net: 0, vat: 0, total: 0 });

export const amountsText = ({ exempt, net, vat, total }: Amounts): string =>
  `exento ${formatPesos(exempt)}, neto ${formatPesos(net)}, IVA ${formatPesos(vat)}, total ${formatPesos(total)}`;
