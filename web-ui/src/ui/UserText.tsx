/** Text of any length and direction, kept from stretching or reordering what is around it. */
export function UserText({ children }: { children: string }) {
  return <bdi style={{ overflowWrap: "anywhere", whiteSpace: "pre-wrap" }}>{children}</bdi>;
}
