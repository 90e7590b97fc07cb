import type { Period } from '../../domain/period.ts';
import type { Rut } from '../../domain/rut.ts';
import { call } from '../api.ts';
import { failureMessage } from '../api-error.ts';
import type { ExtensionHost } from '../host.ts';
import { useAction } from '../use-action.ts';
import { useResource } from '../use-resource.ts';

export const useProposal = (id: string, period: Period) => useResource('getProposal', { params: { id, period } });

/** Through the analyst's session where it is given the extension, and else with the clave. Its error is worded for them. */
export const useFetchProposal = ({ id, rut }: { id: string; rut: Rut }, period: Period) =>
  useAction<ExtensionHost | null>(
    (extension) =>
      extension
        ? extension.syncFromSession({ id, rut, proposalOf: period }, () => {}, new AbortController().signal)
        : call('fetchProposal', { params: { id, period } }).catch((error) =>
            Promise.reject(new Error(failureMessage(error))),
          ),
    { describeFailure: null },
  );
