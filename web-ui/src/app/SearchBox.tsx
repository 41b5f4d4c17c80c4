import { Kbd, TextInput } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { useRef, useState } from "react";
import { useNavigate } from "react-router";
import { Icon } from "../ui/Icon";
import { links } from "./links";

export function SearchBox() {
  const navigate = useNavigate();
  const input = useRef<HTMLInputElement>(null);
  const [name, setName] = useState("");
  useHotkeys([["/", () => input.current?.focus()]]);
  return (
    <form
      role="search"
      aria-label="All backups"
      style={{ flex: 1, maxWidth: 460 }}
      onSubmit={(event) => {
        event.preventDefault();
        setName("");
        void navigate(links.search({ name: name.trim() }));
      }}
    >
      <TextInput
        ref={input}
        type="search"
        aria-label="Search files"
        placeholder="Search files"
        variant="filled"
        maxLength={1000}
        value={name}
        onChange={(event) => setName(event.currentTarget.value)}
        leftSection={<Icon name="search" />}
        rightSection={
          name ? undefined : (
            <Kbd size="xs" visibleFrom="md" aria-hidden>
              /
            </Kbd>
          )
        }
        rightSectionPointerEvents="none"
      />
    </form>
  );
}
