import { NativeSelect, TextInput } from "@mantine/core";
import { useState } from "react";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import { Confirm } from "../ui/Confirm";
import { TYPE_NAMES, type Channel } from "./channel";
import { MailFields } from "./MailFields";
import { WebFields } from "./WebFields";

const TYPES = Object.entries(TYPE_NAMES).map(([value, label]) => ({ value, label }));

interface Props {
  /** Absent for a new one. */
  channel?: Channel;
  /** Saving under one of these names would replace another channel. */
  taken: (string | undefined)[];
  onClose: () => void;
}

export function ChannelDialog({ channel, taken, onClose }: Props) {
  const [name, setName] = useState(channel?.name ?? "");
  const [draft, setDraft] = useState<Channel>(channel ?? { type: "smtp" });
  const isTaken = taken.includes(name.trim());
  const Fields = draft.type === "smtp" ? MailFields : WebFields;
  return (
    <Confirm
      title={channel ? "Edit the channel" : "New channel"}
      verb="Save"
      harmless
      disabled={isTaken}
      call={() => bodyOf(api.PUT("/channels/{channel}", { params: { path: { channel: name.trim() } }, body: draft }))}
      done="The channel is saved."
      onClose={onClose}
    >
      <TextInput
        label="Name"
        description="Letters, digits and . _ - only. Jobs choose channels by it."
        required
        pattern="\s*[A-Za-z0-9][\w.\-]{0,99}\s*"
        data-autofocus={!channel || undefined}
        disabled={Boolean(channel)}
        error={isTaken && "A channel has this name already."}
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
      <NativeSelect
        label="Type"
        data={TYPES}
        value={draft.type}
        onChange={({ target }) =>
          setDraft(target.value === channel?.type ? channel : { type: target.value as Channel["type"] })
        }
      />
      <Fields
        key={draft.type}
        draft={draft}
        saved={draft.type === channel?.type}
        change={(fields) => setDraft({ ...draft, ...fields })}
      />
    </Confirm>
  );
}
