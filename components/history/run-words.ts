import type { Pipeline } from '@/lib/contracts/pipeline';
import { formatDate } from '@/lib/domain/calendar-date';

export const describeCutOff = ({ asOf, whatIf }: Pipeline): string =>
  `${whatIf ? 'simulación' : 'corte'} al ${formatDate(asOf)}`;

export const describeAuthor = ({ trigger, automatic, createdBy }: Pipeline): string =>
  trigger === 'schedule' ? 'Monitoreo' : automatic ? `${createdBy}, tras un cambio` : createdBy;
