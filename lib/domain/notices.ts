import { type CalendarDate, daysBetween, formatDate } from './calendar-date.ts';

/** The acts of the SII that start a term to answer. */
export const ACT_KINDS = ['citacion', 'liquidacion', 'resolucion', 'giro'] as const;

/** `formal` and `letter` are whatever else stands in the SII's two lists. */
export const NOTICE_KINDS = [...ACT_KINDS, 'formal', 'letter'] as const;

export type ActKind = (typeof ACT_KINDS)[number];
export type NoticeKind = (typeof NOTICE_KINDS)[number];

export const NOTICE_LABELS: Record<NoticeKind, string> = {
  citacion: 'Citación',
  liquidacion: 'Liquidación',
  resolucion: 'Resolución',
  giro: 'Giro',
  formal: 'Notificación',
  letter: 'Carta o correo',
};

const CLAIM_TERM =
  '90 días hábiles, de lunes a sábado, para reclamar (Código Tributario, art. 124). La reposición administrativa tiene un plazo menor.';

export const NOTICE_TERMS: Record<NoticeKind, string> = {
  citacion: 'Un mes para responder, prorrogable una vez hasta por otro (Código Tributario, art. 63).',
  liquidacion: CLAIM_TERM,
  resolucion: CLAIM_TERM,
  giro: `${CLAIM_TERM} La fecha de pago es la que indica el giro.`,
  formal: 'Sereno no la abre. Léela en Mi SII y, si fija un plazo, anótalo.',
  letter: 'Sereno no la abre. Léela en Mi SII y, si fija un plazo, anótalo.',
};

/** A row of one of the SII's lists, in its own words. */
export interface SiiNotice {
  id: string;
  date: CalendarDate;
  title: string;
  type: string | null;
  period: string | null;
}

/** With this many days left, or fewer, a notice is urgent: a citación is, from its first day. */
export const URGENT_NOTICE_DAYS = 35;

/** `vence hoy`, `venció el 03-12-2026`. */
export function describeDueDate(dueOn: CalendarDate, today: CalendarDate): string {
  const days = daysBetween(today, dueOn);
  return days === 0 ? 'vence hoy' : `${days < 0 ? 'venció' : 'vence'} el ${formatDate(dueOn)}`;
}

/** `Citación del 01-12-2026: el plazo vence el 04-01-2027`. */
export const describeNotice = (
  { kind, date, dueOn }: { kind: NoticeKind; date: CalendarDate; dueOn: CalendarDate | null },
  today: CalendarDate,
): string =>
  `${NOTICE_LABELS[kind]} del ${formatDate(date)}: ${dueOn ? `el plazo ${describeDueDate(dueOn, today)}` : 'léela en Mi SII'}`;
