import { useEffect } from 'react';
import { Toaster as Sonner, toast as show } from 'sonner';
import { useTheme } from '@/lib/client/stores/theme';
import { takeToasts, useToasts } from '@/lib/client/stores/toasts';

const DURATION_MS = 3000;

export default function Toaster() {
  const theme = useTheme((state) => state.theme);
  const waiting = useToasts((state) => state.waiting);
  useEffect(() => {
    if (waiting.length === 0) return;
    for (const { kind, message, action } of takeToasts()) (kind === 'default' ? show : show[kind])(message, { action });
  }, [waiting]);
  return (
    <Sonner
      theme={theme}
      position="bottom-right"
      duration={DURATION_MS}
      containerAriaLabel="Avisos"
      className="pointer-events-auto font-sans!"
      toastOptions={{
        classNames: {
          toast: 'border-border! bg-card! text-foreground!',
          actionButton: 'bg-primary! text-primary-foreground!',
          success: '[&_[data-icon]]:text-success',
          warning: '[&_[data-icon]]:text-warning',
          error: '[&_[data-icon]]:text-destructive',
          info: '[&_[data-icon]]:text-primary',
        },
      }}
    />
  );
}
