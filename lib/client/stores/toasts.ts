import { create } from 'zustand';

interface Toast {
  kind: 'success' | 'error' | 'info' | 'warning' | 'default';
  message: string;
  action?: { label: string; onClick(): void };
}

/** Toasts wait here, as the code that draws them loads after the first paint. */
export const useToasts = create<{ waiting: Toast[] }>(() => ({ waiting: [] }));

const ofKind = (kind: Toast['kind']) => (message: string, action?: Toast['action']) =>
  useToasts.setState(({ waiting }) => ({ waiting: [...waiting, { kind, message, action }] }));

export const toast = {
  success: ofKind('success'),
  error: ofKind('error'),
  info: ofKind('info'),
  warning: ofKind('warning'),
  default: ofKind('default'),
};

export function takeToasts(): Toast[] {
  const { waiting } = useToasts.getState();
  useToasts.setState({ waiting: [] });
  return waiting;
}
