import { useQuery } from "@tanstack/react-query";
import { Loaded } from "../../ui/Loaded";
import classes from "./Lines.module.css";
import { Remark } from "./Remark";
import { isSmallFile, MAX_TEXT_KIB, textQuery, type StoredFile } from "./text";

export function Preview(file: StoredFile) {
  return (
    <Loaded query={useQuery(textQuery(file))} noun="preview">
      {(text) => {
        if (text === null) return <Remark>This file is binary. Download it to open it.</Remark>;
        if (text === "") return <Remark>This file is empty.</Remark>;
        return (
          <>
            {!isSmallFile(file.entry) && <Remark>Only the first {MAX_TEXT_KIB} KiB are shown.</Remark>}
            <pre className={classes.lines} tabIndex={0} role="group" aria-label="The file's text">
              <span>{text}</span>
            </pre>
          </>
        );
      }}
    </Loaded>
  );
}
