import { toast } from './stores/toasts.ts';

/** Says whether it worked. With no `confirmation`, showing that it did is left to the caller. */
export async function copyText(text: string, confirmation?: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    if (confirmation) toast.default(confirmation);
    return true;
  } catch {
    toast.warning('El navegador no dejó copiarlo. Selecciónalo y cópialo tú.');
    return false;
  }
}
