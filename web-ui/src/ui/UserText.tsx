import { pieces } from "../text/names";

const LAYOUT = /^[\n\r\t]$/;

/**
 * Text of any length and direction, kept from stretching or reordering what is around it. Control characters and
 * bytes that are not UTF-8 show as escapes; in a `name`, line feeds and tabs do too.
 */
export function UserText({ children, name }: { children: string; name?: boolean }) {
  return (
    <bdi style={{ overflowWrap: "anywhere", whiteSpaceCollapse: "preserve", textWrapMode: name ? undefined : "wrap" }}>
      {pieces(children).map(({ text, escape }, at) =>
        escape && (name || !LAYOUT.test(text)) ? (
          <span key={at} style={{ color: "var(--coffer-caution)" }}>
            {escape}
          </span>
        ) : (
          text
        ),
      )}
    </bdi>
  );
}
