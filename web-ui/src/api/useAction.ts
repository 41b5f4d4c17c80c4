import { notifications } from "@mantine/notifications";
import { useMutation, useQueryClient } from "@tanstack/react-query";

interface Options<Result> {
  onSuccess?: (result: Result) => void;
  /** A short confirmation to show. */
  done?: string;
  /** The title under which a failure is shown. Without it, the caller shows `error` in place. */
  failed?: string;
}

/** A call that changes something. Whatever its outcome, all that is on the screen is loaded again. */
export function useAction<Result, Input = void>(
  call: (input: Input) => Promise<Result>,
  options: Options<Result> = {},
) {
  const client = useQueryClient();
  return useMutation({
    mutationFn: call,
    onSuccess: (result) => {
      if (options.done) notifications.show({ message: options.done, role: "status" });
      options.onSuccess?.(result);
    },
    onError: ({ message }) => {
      if (options.failed) notifications.show({ title: options.failed, message, color: "red", autoClose: false });
    },
    onSettled: () => void client.invalidateQueries(),
  });
}
