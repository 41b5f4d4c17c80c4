import { Anchor, Button, Code, Paper, PasswordInput, Stack, Text, Title } from "@mantine/core";
import { useQueryClient } from "@tanstack/react-query";
import { useActionState } from "react";
import { ApiError } from "../api/reply";
import { Brand } from "../ui/Brand";
import { Centered } from "../ui/Centered";
import { usePageTitle } from "../ui/usePageTitle";
import { ProviderButtons } from "./ProviderButtons";
import { setCaller, signIn } from "./session";

export function SignInPage({ ended }: { ended: boolean }) {
  usePageTitle("Sign in");
  const client = useQueryClient();

  // Not a mutation, whose cache would keep the token.
  const [refusal, submit, pending] = useActionState(async (_: string | null, form: FormData) => {
    try {
      setCaller(client, await signIn((form.get("token") as string).trim()));
      return null;
    } catch (error) {
      if (error instanceof ApiError) return error.message;
      throw error;
    }
  }, null);

  return (
    <Centered>
      <Brand />
      <Paper component="form" action={submit} withBorder p="xl">
        <Stack>
          <Title order={1}>Sign in</Title>
          {ended && (
            <Text role="status" size="sm">
              Your sign-in has ended. Sign in again to go on where you were.
            </Text>
          )}
          <ProviderButtons />
          <PasswordInput
            name="token"
            label="Token"
            size="md"
            autoComplete="current-password"
            autoFocus
            required
            withAsterisk={false}
            error={refusal}
            errorProps={{ role: "alert" }}
          />
          <Button type="submit" size="md" loading={pending}>
            Sign in
          </Button>
          <Text size="sm" c="dimmed">
            First time here? The admin token is on the server, in{" "}
            <Code display="inline-block">coffer-data/secrets/admin-token</Code>
          </Text>
        </Stack>
      </Paper>
      <Anchor href="/docs" size="sm" c="dimmed" mx="auto">
        API docs
      </Anchor>
    </Centered>
  );
}
