import { useQuery, useQueryClient } from "@tanstack/react-query";
import { Loaded } from "../../ui/Loaded";
import { RARELY_CHANGES } from "../freshness";
import { diffLines } from "./diffLines";
import classes from "./Lines.module.css";
import { Remark } from "./Remark";
import { isSmallFile, MAX_TEXT_KIB, textQuery, type StoredFile } from "./text";

const MAX_LINES = 2000;

interface Props {
  before: StoredFile;
  after: StoredFile;
}

export function TextDiff({ before, after }: Props) {
  if (isSmallFile(before.entry) && isSmallFile(after.entry)) return <SmallDiff before={before} after={after} />;
  return <Remark>Only files of up to {MAX_TEXT_KIB} KiB are compared here. Download both to compare them.</Remark>;
}

function SmallDiff({ before, after }: Props) {
  const client = useQueryClient();
  const diff = useQuery({
    queryKey: [...textQuery(after).queryKey, "since", before.snapshot.id],
    queryFn: async () => {
      const [old, now] = await Promise.all([client.query(textQuery(before)), client.query(textQuery(after))]);
      return old === null || now === null ? "binary" : diffLines(old, now);
    },
    ...RARELY_CHANGES,
  });
  return (
    <Loaded query={diff} noun="two versions">
      {(lines) => {
        if (lines === "binary") return <Remark>A binary file cannot be compared as text.</Remark>;
        if (lines === null) return <Remark>These differ too much to be compared here. Download both.</Remark>;
        if (lines.length === 0) return <Remark>Read as UTF-8, their text is the same.</Remark>;
        return (
          <>
            {lines.length > MAX_LINES && <Remark>Only the first {MAX_LINES.toLocaleString()} lines are shown.</Remark>}
            <pre className={classes.lines} tabIndex={0} role="group" aria-label="Changed lines">
              {lines.slice(0, MAX_LINES).map((line, at) => {
                const Line = line.startsWith("+") ? "ins" : line.startsWith("-") ? "del" : "span";
                return (
                  <Line key={at} data-mark={line[0]}>
                    {line}
                  </Line>
                );
              })}
            </pre>
          </>
        );
      }}
    </Loaded>
  );
}
