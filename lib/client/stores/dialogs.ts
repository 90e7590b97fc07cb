import { create } from 'zustand';
import type { RutList } from '../../contracts/screening.ts';
import type { SeenRut } from '../host.ts';

type OpenDialog =
  { name: 'add-subject'; seen?: SeenRut } | { name: 'import' } | { name: 'screening'; listed?: RutList };

/** The dialogs that any screen can open. */
export const useDialogs = create<{ open: OpenDialog | null }>(() => ({ open: null }));

export const openDialog = (open: OpenDialog): void => useDialogs.setState({ open });

export const closeDialog = (): void => useDialogs.setState({ open: null });
