import { NativeSelect, NumberInput, PasswordInput, SimpleGrid, TextInput } from "@mantine/core";
import { secretHint, type Channel, type FieldsProps } from "./channel";

const SECURITIES = [
  { value: "starttls", label: "STARTTLS" },
  { value: "tls", label: "TLS" },
  { value: "none", label: "None" },
];

const WITHOUT_ACCOUNT = { user: undefined, password: undefined };

const USUAL_PORTS = { starttls: "587", tls: "465", none: "25" };

export function MailFields({ draft, saved, change }: FieldsProps) {
  const { host = "", security = "starttls", port, user = "", password = "", from = "", to = [] } = draft;
  return (
    <>
      <TextInput
        label="To"
        description="Up to 50 addresses, with commas between them."
        required
        defaultValue={to.join(", ")}
        onChange={({ target }) => change({ to: target.value.split(",").filter((address) => address.trim()) })}
      />
      <TextInput label="From" required value={from} onChange={({ target }) => change({ from: target.value })} />
      <TextInput
        label="Mail server"
        required
        placeholder="smtp.example.com"
        value={host}
        onChange={({ target }) => change({ host: target.value })}
      />
      <SimpleGrid cols={2}>
        <NativeSelect
          label="Encryption"
          data={SECURITIES}
          value={security}
          onChange={({ target }) =>
            change({
              security: target.value as Channel["security"],
              port: String(port) === USUAL_PORTS[security] ? undefined : port,
            })
          }
        />
        <NumberInput
          label="Port"
          hideControls
          allowDecimal={false}
          allowNegative={false}
          placeholder={USUAL_PORTS[security]}
          value={port ?? ""}
          onChange={(value) => change({ port: value === "" ? undefined : Number(value) })}
        />
        <TextInput
          label="User"
          autoComplete="off"
          value={user}
          onChange={({ target }) => change(target.value ? { user: target.value } : WITHOUT_ACCOUNT)}
        />
        <PasswordInput
          label="Password"
          placeholder={secretHint(saved && user !== "")}
          autoComplete="new-password"
          value={password}
          onChange={({ target }) => change({ password: target.value || undefined })}
        />
      </SimpleGrid>
    </>
  );
}
