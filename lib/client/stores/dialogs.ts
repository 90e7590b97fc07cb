import { create } from 'zustand';
import type { SeenRut } from '../host.ts';
import type { ListedRut } from '../pasted-ruts.ts';

type OpenDialog =
  { name: 'add-subject'; seen?: SeenRut } | { name: 'import' } | { name: 'screening'; listed?: ListedRut[] };

/** The dialogs that any screen can open. */
export const useDialogs = create<{ open: OpenDialog | null }>(() => ({ open: null }));

export const openDialog = (open: OpenDialog): void => useDialogs.setState({ open });

export const closeDialog = (): void => useDialogs.setState({ open: null });
