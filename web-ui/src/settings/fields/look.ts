/** Help goes below, so that the inputs of a row line up. What cannot be changed stays legible. */
export function look(readOnly: boolean) {
  const inputWrapperOrder: ("label" | "input" | "description" | "error")[] = ["label", "input", "description", "error"];
  return { inputWrapperOrder, readOnly, variant: readOnly ? "filled" : "default" };
}
