import { useSearchParams, type NavigateOptions } from "react-router";

/** The address's query, and a way to change a part of it. An empty value is left out. */
export function useAddress() {
  const [params, setParams] = useSearchParams();
  const change = (values: Record<string, string | undefined>, options?: NavigateOptions) => {
    const all = Object.entries({ ...Object.fromEntries(params), ...values });
    setParams(
      all.filter((pair): pair is [string, string] => Boolean(pair[1])),
      { preventScrollReset: true, ...options },
    );
  };
  const address: Partial<Record<string, string>> = Object.fromEntries([...params].filter(([, value]) => value));
  return [address, change] as const;
}
