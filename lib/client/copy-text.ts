import { toast } from './stores/toasts.ts';

export async function copyText(text: string, confirmation: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast.default(confirmation);
  } catch {
    toast.warning('El navegador no dejó copiarlo. Selecciónalo y cópialo tú.');
  }
}
