import { useState } from "react";
import { useSetting, type FieldProps } from "../form";
import { describePeriod, joinPeriod, splitPeriod, UNITS, type Unit } from "../periods";
import { AmountInput } from "./AmountInput";

/** In place of a unit, for a period that is not one number of one. */
const AS_TEXT = "ISO 8601";
const FIXED_UNITS: readonly Unit[] = ["day", "hour", "minute", "second"];

/** Only the ages of retention follow the `calendar`, and so may be weeks, months or years. */
export function PeriodField({ path, empty, calendar, ...rest }: FieldProps & { calendar?: boolean }) {
  const { value, inherited, set, readOnly } = useSetting<string>(path);
  const [chosen, setChosen] = useState<string>();
  const units = calendar ? UNITS : FIXED_UNITS;
  const usual = splitPeriod(inherited ?? "", units);
  const part = chosen === AS_TEXT ? undefined : splitPeriod(value ?? "", units);
  const unit = value ? (part?.unit ?? AS_TEXT) : (chosen ?? usual?.unit ?? (calendar ? "day" : "hour"));

  const change = (amount: string, next: string) => {
    setChosen(next);
    const counted = units.find((known) => known === next);
    if (counted) set(/^\d+$/.test(amount) ? joinPeriod({ amount: Number(amount), unit: counted }) : undefined);
    else if (unit === AS_TEXT) set(amount || undefined);
  };

  return (
    <AmountInput
      {...rest}
      readOnly={readOnly}
      free={unit === AS_TEXT}
      placeholder={usual?.unit === unit ? String(usual.amount) : inherited ? describePeriod(inherited) : empty}
      amount={String(part?.amount ?? value ?? "")}
      unit={unit}
      units={[...units.map((value) => ({ value, label: `${value}s` })), { value: AS_TEXT, label: AS_TEXT }]}
      onChange={change}
    />
  );
}
