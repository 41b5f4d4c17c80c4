import { FindingList } from "../overview/FindingList";
import { useStatus } from "../overview/status";
import { Loaded } from "../ui/Loaded";
import { Section } from "../ui/Section";
import { Tag } from "../ui/Tag";

export function Health() {
  return (
    <Loaded query={useStatus()} noun="status">
      {(status) => {
        const findings = status.findings.filter(({ job, code }) => job === undefined || code === "snapshot-damaged");
        const allWell = (
          <Tag tone="good" icon="check">
            No trouble is known
          </Tag>
        );
        return (
          <Section title="Health" actions={findings.length === 0 && allWell}>
            {findings.length > 0 && <FindingList findings={findings} />}
          </Section>
        );
      }}
    </Loaded>
  );
}
