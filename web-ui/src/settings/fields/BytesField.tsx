import { useState } from "react";
import { formatBytes } from "../../text/bytes";
import { useSetting, type FieldProps } from "../form";
import { AmountInput } from "./AmountInput";

const UNITS = Object.entries({ TB: 1e12, GB: 1e9, MB: 1e6, kB: 1e3, bytes: 1 });

export function BytesField({ path, empty, ...rest }: FieldProps) {
  const { value, inherited, set, readOnly } = useSetting<number>(path);
  const [chosen, setChosen] = useState(1e9);
  const unit = [chosen, ...UNITS.map(([, size]) => size)].find((size) => (value ?? 0) % size === 0) ?? 1;
  return (
    <AmountInput
      {...rest}
      readOnly={readOnly}
      placeholder={inherited === undefined ? empty : formatBytes(inherited)}
      amount={value === undefined ? "" : String(value / unit)}
      unit={String(unit)}
      units={UNITS.map(([label, size]) => ({ label, value: String(size) }))}
      onChange={(amount, size) => {
        const bytes = Number(amount) * Number(size);
        if (!Number.isSafeInteger(bytes)) return;
        setChosen(Number(size));
        set(amount ? bytes : undefined);
      }}
    />
  );
}
