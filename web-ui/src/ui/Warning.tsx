import { Alert } from "@mantine/core";
import { Icon } from "./Icon";
import { UserText } from "./UserText";

export function Warning({ title, error }: { title: string; error: Error }) {
  return (
    <Alert color="red" icon={<Icon name="alert" size={20} />} title={title}>
      <UserText>{error.message}</UserText>
    </Alert>
  );
}
