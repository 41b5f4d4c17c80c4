groups:
  - name: coffer-jobs
    rules:
      # Compares with the time of the scrape, so a backup that came after the scrape but in time raises nothing.
      - alert: CofferBackupOverdue
        expr: timestamp(coffer_job_deadline_timestamp_seconds) - coffer_job_deadline_timestamp_seconds > 0
        labels: { severity: critical }
        annotations:
          summary: "The backup of {{ $labels.backup_job }} is overdue by {{ $value | humanizeDuration }}."

      # The wait leaves time for a retry.
      - alert: CofferBackupFailed
        expr: coffer_job_last_result{result="failed"} == 1
        for: 15m
        labels: { severity: critical }
        annotations:
          summary: "The last backup of {{ $labels.backup_job }} failed."

      - alert: CofferBackupShrunk
        expr: coffer_job_shrunk == 1
        labels: { severity: critical }
        annotations:
          summary: "The latest snapshot of {{ $labels.backup_job }} is much smaller than usual."

      - alert: CofferDrillFailed
        expr: coffer_job_last_drill_ok == 0
        labels: { severity: critical }
        annotations:
          summary: "The last restore drill of {{ $labels.backup_job }} failed."

      - alert: CofferJobNeedsAttention
        expr: coffer_findings{backup_job!="", code!~"overdue|failed|shrunk|drill-failed"} > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "The status of {{ $labels.backup_job }} has the finding {{ $labels.code }}."

  - name: coffer-server
    rules:
      - alert: CofferDown
        expr: up{job="coffer"} == 0 or absent(up{job="coffer"})
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Coffer cannot be scraped, so nobody would notice a missing backup.

      - alert: CofferClusterWithoutLeader
        expr: max(coffer_cluster_leader) == 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: No node of the cluster leads, so nothing that is scheduled runs. Check etcd.

      - alert: CofferServerError
        expr: coffer_findings{backup_job="", severity="error"} > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "Coffer's status has the error {{ $labels.code }}."

      # A read-only server never saves its entries.
      - alert: CofferAuditLogStuck
        expr: coffer_audit_backlog_entries > 0 unless coffer_read_only == 1
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "Entries of the audit log that wait for the store: {{ $value }}. A restart would lose them."

      - alert: CofferAuditEntriesDropped
        expr: increase(coffer_audit_dropped_total[1h]) > 0
        labels: { severity: warning }
        annotations:
          summary: "The audit log has left entries out: {{ $labels.reason }}."
