import { Group, NativeSelect, TextInput } from "@mantine/core";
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
      styles={{ wrapper: { flex: 1 } }}
      inputContainer={(input) => (
        <Group gap={6} wrap="nowrap" align="start">
          {input}
          <NativeSelect
            aria-label={`Unit of: ${rest.label}`}
            disabled={readOnly}
            data={units}
            value={unit}
            onChange={({ target }) => onChange(amount, target.value)}
          />
        </Group>
      )}
    />
  );
}
