import { Text, TextInput } from "@mantine/core";
import { useState } from "react";
import { useNavigate } from "react-router";
import type { Schemas } from "../api/types";
import { describePlaces } from "../tasks/Places";
import { Confirm } from "../ui/Confirm";
import { UserText } from "../ui/UserText";
import { startErase, type EraseRequest } from "./request";

const WORD = "erase";

interface Props {
  request: EraseRequest;
  erased: Schemas["Places"];
  onClose: () => void;
}

export function ConfirmErase({ request, erased, onClose }: Props) {
  const navigate = useNavigate();
  const [typed, setTyped] = useState("");
  return (
    <Confirm
      title="Erase for good?"
      verb="Erase for good"
      disabled={typed.trim().toLowerCase() !== WORD}
      call={() => startErase(request, false)}
      onSuccess={({ id }) => void navigate(`/erase?task=${id}`)}
      onClose={onClose}
    >
      <Text>
        This takes {describePlaces(erased)} out of <UserText>{request.job ?? "all jobs"}</UserText>, and any that
        backups have brought since the preview. Replicas lose them too.{" "}
        {request.exclude && "Later backups leave them out."}
      </Text>
      <Text fw={600}>It cannot be undone, and nothing goes to the trash.</Text>
      <TextInput
        label={`Type “${WORD}” to confirm`}
        data-autofocus
        autoComplete="off"
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
    </Confirm>
  );
}
