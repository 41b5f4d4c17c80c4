import { Button, Group } from "@mantine/core";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import { API_ROOT } from "../api/urls";
import { usePages } from "../api/usePages";
import { JobSelect } from "../tasks/JobSelect";
import { useFilter } from "../tasks/useFilter";
import { Icon } from "../ui/Icon";
import { Notice } from "../ui/Notice";
import { Page } from "../ui/Page";
import { PagedList } from "../ui/PagedList";
import { AuditTable } from "./AuditTable";
import { TimeInput } from "./TimeInput";

const FILTER_WIDTH = { base: "100%", xs: 240 };

export function AuditPage() {
  const [job, setJob] = useFilter("job");
  const [since, setSince] = useFilter("since");
  const [until, setUntil] = useFilter("until");
  const filter = { job, since, until };
  const given = Object.entries(filter).filter((pair): pair is [string, string] => pair[1] !== undefined);
  const pages = usePages(["audit", filter], (page, signal) =>
    bodyOf(api.GET("/audit", { params: { query: { ...page, ...filter } }, signal })),
  );
  const exports = ["csv", "json"].map((format) => (
    <Button
      key={format}
      component="a"
      href={`${API_ROOT}/audit/export?${new URLSearchParams([...given, ["format", format]]).toString()}`}
      download
      variant="default"
      leftSection={<Icon name="download" />}
    >
      Export {format.toUpperCase()}
    </Button>
  ));
  const empty = (
    <Notice
      icon="search"
      title={given.length > 0 ? "No entries fit" : "No entries yet"}
      text="Downloads, changes, deletions and sign-ins are listed here. Uploads and listings are not."
    />
  );
  return (
    <Page title="Audit log" lead="Who downloaded, changed or deleted what, newest first." actions={exports}>
      <Group gap="sm">
        <JobSelect anyName value={job} onChange={setJob} w={FILTER_WIDTH} />
        <TimeInput label="From" value={since} onChange={setSince} w={FILTER_WIDTH} />
        <TimeInput label="Before" value={until} onChange={setUntil} w={FILTER_WIDTH} />
      </Group>
      <PagedList pages={pages} noun="entries" empty={empty}>
        {(entries) => <AuditTable entries={entries} />}
      </PagedList>
    </Page>
  );
}
