import type { ClientMessage } from '../../../lib/contracts/closing.ts';
import { SAMPLE_LABEL } from '../../../lib/views/model.ts';

/** Who writes to whom, and about which taxpayer. */
export interface Parties {
  taxpayer: string;
  sample: boolean;
  contactName: string | null;
  contactEmail: string | null;
  contactPhone: string | null;
  sender: string;
  firmName: string | null;
}

export interface Wording {
  subject: string;
  paragraphs: (string | false | null | undefined)[];
}

export function letter(parties: Parties, { subject, paragraphs }: Wording): ClientMessage {
  const { taxpayer, sample, contactName, sender, firmName } = parties;
  const whole = [
    sample && `(${SAMPLE_LABEL})`,
    contactName ? `Hola, ${contactName}:` : 'Hola:',
    ...paragraphs,
    ['Saludos,', sender, firmName].filter(Boolean).join('\n'),
  ];
  return {
    subject: `${taxpayer}: ${subject}`,
    text: whole.filter(Boolean).join('\n\n'),
    email: parties.contactEmail,
    phone: parties.contactPhone,
  };
}
