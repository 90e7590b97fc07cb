const CHILE = '56';

/** `+56912345678`, or null. A number with no country code is Chilean, and those have nine digits. */
export function readPhone(text: string): string | null {
  const [, prefix, digits] = /^(\+|00)?(\d+)$/.exec(text.replace(/[\s().\p{Pd}\p{Cf}]/gu, '')) ?? [];
  if (!digits) return null;
  const whole = !prefix && digits.length === 9 ? CHILE + digits : digits;
  const valid = whole.startsWith(CHILE) ? /^56[2-9]\d{8}$/.test(whole) : prefix && /^[1-9]\d{7,14}$/.test(whole);
  return valid ? `+${whole}` : null;
}

/** `+56 9 1234 5678`. A foreign number is left as it is. */
export const formatPhone = (phone: string): string => phone.replace(/^(\+56)(\d)(\d{4})(\d{4})$/, '$1 $2 $3 $4');

// Half of a surrogate pair would make `encodeURIComponent` throw.
const encoded = (text: string): string => encodeURIComponent(text.replace(/\p{Cs}/gu, ''));

/** RFC 6068, which wants CRLF between lines. */
export const mailLink = (email: string | null, subject: string, text: string): string =>
  `mailto:${encoded(email ?? '').replace('%40', '@')}?subject=${encoded(subject)}&body=${encoded(text.replace(/\r?\n/g, '\r\n'))}`;

/** With no number, WhatsApp asks whom to send it to. */
export const whatsAppLink = (phone: string | null, text: string): string =>
  `https://wa.me/${phone?.replace(/\D/g, '') ?? ''}?text=${encoded(text)}`;
