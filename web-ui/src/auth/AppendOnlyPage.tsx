import { UploadExample } from "../jobs/UploadExample";
import { Notice } from "../ui/Notice";
import { usePageTitle } from "../ui/usePageTitle";
import { useCaller } from "./caller";
import { exampleJob } from "./scopes";

export function AppendOnlyPage() {
  usePageTitle("Append-only token");
  return (
    <Notice
      icon="lock"
      title="This token can only add backups"
      text="It cannot list or download them. To restore, sign out and use a token with the read or admin scope."
    >
      <UploadExample job={exampleJob(useCaller())} />
    </Notice>
  );
}
