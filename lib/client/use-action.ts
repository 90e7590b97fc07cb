import { useMutation } from '@tanstack/react-query';
import { failureMessage } from './api-error.ts';
import { refreshData } from './query-client.ts';
import { type Affected, reevaluate } from './reevaluate.ts';
import { toast } from './stores/toasts.ts';

interface ActionOptions<Input, Result> {
  onSuccess?(result: Result, input: Input): void;
  /** The clients whose assessments it may outdate. */
  reevaluates?(input: Input): Affected;
  /** Words a failure, which shows as a toast. Null leaves showing it to the caller. */
  describeFailure?: ((error: Error) => string) | null;
}

/** Something that the user asks the server to do. What is on screen is fetched again afterwards. */
export function useAction<Input = void, Result = unknown>(
  run: (input: Input) => Promise<Result>,
  { onSuccess, reevaluates, describeFailure = failureMessage }: ActionOptions<Input, Result> = {},
) {
  return useMutation<Result, Error, Input>({
    mutationFn: (input) => run(input),
    // An input may hold a clave, which must not linger in the cache.
    gcTime: 0,
    async onSuccess(result, input) {
      onSuccess?.(result, input);
      if (reevaluates) await reevaluate(reevaluates(input));
      return refreshData();
    },
    onError(error) {
      if (describeFailure) toast.error(describeFailure(error));
    },
  });
}
