import { useSearchParams } from "react-router";

/** A parameter of the address, and a function that sets or removes it. */
export function useFilter(name: string) {
  const [params, setParams] = useSearchParams();
  const set = (value: string | null) => {
    const next = new URLSearchParams(params);
    if (value) next.set(name, value);
    else next.delete(name);
    setParams(next, { preventScrollReset: true });
  };
  return [params.get(name) || undefined, set] as const;
}
