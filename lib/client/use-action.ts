import { useMutation } from '@tanstack/react-query';
import type { ReplyOf, RouteName } from '../contracts/routes/index.ts';
import { call } from './api.ts';
import { failureMessage } from './api-error.ts';
import { refreshed } from './query-client.ts';
import type { AnyInput, BodyOf, InputOf } from './request.ts';
import { toast } from './stores/toasts.ts';

export interface ActionOptions<Input, Result> {
  /** The toast that says it worked. */
  done?: string;
  onSuccess?(result: Result, input: Input): void;
  /** Words a failure, which shows as a toast. Null leaves showing it to the caller. */
  describeFailure?: ((error: Error) => string) | null;
}

/** Something that the user asks the server to do. It is pending until the screen shows what it changed. */
export function useAction<Input = void, Result = unknown>(
  run: (input: Input) => Promise<Result>,
  { done, onSuccess, describeFailure = failureMessage }: ActionOptions<Input, Result> = {},
) {
  return useMutation<Result, Error, Input>({
    mutationFn: (input) => run(input),
    // An input may hold a clave, which must not linger in the cache.
    gcTime: 0,
    onSuccess(result, input) {
      if (done) toast.success(done);
      onSuccess?.(result, input);
      return refreshed();
    },
    onError(error) {
      if (describeFailure) toast.error(describeFailure(error));
    },
  });
}

/** An action whose input is the body of a route. */
export const useSend = <Name extends RouteName>(
  name: Name,
  options: ActionOptions<BodyOf<Name>, ReplyOf<Name, File>> & Omit<InputOf<Name>, 'query' | 'body'>,
) =>
  useAction((body) => call(name, { params: (options as AnyInput).params, body } as AnyInput as InputOf<Name>), options);
