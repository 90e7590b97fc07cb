import { formatCount } from '../domain/pesos.ts';

/** `2 horas y 5 minutos`, rounded up to the minute. */
export function formatDuration(seconds: number): string {
  const minutes = Math.max(1, Math.ceil(seconds / 60));
  const hours = Math.floor(minutes / 60);
  return [hours > 0 && formatCount(hours, 'hora'), minutes % 60 > 0 && formatCount(minutes % 60, 'minuto')]
    .filter(Boolean)
    .join(' y ');
}
