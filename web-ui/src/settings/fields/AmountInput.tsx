import { NativeSelect, TextInput } from "@mantine/core";
import { look } from "./look";

// Keeps a number exact, and out of exponent notation.
const MAX_DIGITS = 15;

interface Props {
  label: string;
  description?: string;
  placeholder?: string;
  readOnly: boolean;
  /** Takes any text, not only digits. */
  free?: boolean;
  amount: string;
  unit: string;
  units: { value: string; label: string }[];
  onChange: (amount: string, unit: string) => void;
}

export function AmountInput({ amount, unit, units, free, readOnly, onChange, ...rest }: Props) {
  return (
    <TextInput
      {...rest}
      {...look(readOnly)}
      autoComplete="off"
      inputMode={free ? "text" : "numeric"}
      value={amount}
      onChange={({ target: { value } }) => {
        if (free || (/^\d*$/.test(value) && value.length <= MAX_DIGITS)) onChange(value, unit);
      }}
      rightSectionWidth={104}
      rightSection={
        <NativeSelect
          aria-label={`Unit of: ${rest.label}`}
          variant="unstyled"
          w="100%"
          disabled={readOnly}
          data={units}
          value={unit}
          onChange={({ target }) => onChange(amount, target.value)}
        />
      }
    />
  );
}
