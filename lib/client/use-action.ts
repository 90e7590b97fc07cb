import { useMutation } from '@tanstack/react-query';
import { failureMessage } from './api-error.ts';
import { refreshed } from './query-client.ts';
import { toast } from './stores/toasts.ts';

interface ActionOptions<Input, Result> {
  onSuccess?(result: Result, input: Input): void;
  /** Words a failure, which shows as a toast. Null leaves showing it to the caller. */
  describeFailure?: ((error: Error) => string) | null;
}

/** Something that the user asks the server to do. It is pending until the screen shows what it changed. */
export function useAction<Input = void, Result = unknown>(
  run: (input: Input) => Promise<Result>,
  { onSuccess, describeFailure = failureMessage }: ActionOptions<Input, Result> = {},
) {
  return useMutation<Result, Error, Input>({
    mutationFn: (input) => run(input),
    // An input may hold a clave, which must not linger in the cache.
    gcTime: 0,
    onSuccess(result, input) {
      onSuccess?.(result, input);
      return refreshed();
    },
    onError(error) {
      if (describeFailure) toast.error(describeFailure(error));
    },
  });
}
