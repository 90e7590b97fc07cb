import { faCommentDots, faCopy, faEnvelope } from '@fortawesome/free-solid-svg-icons';
import { useState } from 'react';
import { Button, buttonVariants } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Icon } from '@/components/ui/icon';
import { Textarea } from '@/components/ui/input';
import { copyText } from '@/lib/client/copy-text';
import type { Resource } from '@/lib/client/use-resource';
import type { ClientMessage as Message } from '@/lib/contracts/closing';
import { formatPhone, mailLink, whatsAppLink } from '@/lib/domain/contact';
import { Loaded } from './loaded';

const LINK = buttonVariants({ variant: 'outline', size: 'sm' });

function Editor({ message: { subject, email, phone, ...message } }: { message: Message }) {
  const [text, setText] = useState(message.text);
  const recipients = [email, phone && formatPhone(phone)].filter(Boolean).join(' · ');
  return (
    <div className="grid grid-cols-1 gap-2">
      <Field
        label="Mensaje para el cliente"
        hint={`${recipients ? `Para ${recipients}` : 'Este cliente no tiene correo ni teléfono'}. Lo envías tú: Sereno no envía nada.`}
      >
        {(control) => <Textarea {...control} rows={13} value={text} onChange={({ target }) => setText(target.value)} />}
      </Field>
      <div className="flex flex-wrap gap-1.5">
        <Button variant="outline" size="sm" icon={faCopy} onClick={() => copyText(text, 'Mensaje copiado.')}>
          Copiar
        </Button>
        <a className={LINK} href={mailLink(email, subject, text)} target="_blank" rel="noreferrer">
          <Icon icon={faEnvelope} /> Correo
        </a>
        <a className={LINK} href={whatsAppLink(phone, text)} target="_blank" rel="noreferrer">
          <Icon icon={faCommentDots} /> WhatsApp
        </a>
      </div>
    </div>
  );
}

/** Edits last until the message itself changes, so that an old amount is never sent. */
export function ClientMessage({ resource }: { resource: Resource<Message> }) {
  return (
    <Loaded resource={resource} what="el mensaje">
      {(message) => <Editor key={message.text} message={message} />}
    </Loaded>
  );
}
