# promtool test rules alerts.test.yml
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: a job that stops is overdue, and one that goes on is not
    interval: 1m
    input_series:
      - series: coffer_job_deadline_timestamp_seconds{backup_job="stopped"}
        values: 600x20
      - series: coffer_job_deadline_timestamp_seconds{backup_job="steady"}
        values: 600+60x20
    alert_rule_test:
      - { eval_time: 10m, alertname: CofferBackupOverdue, exp_alerts: [] }
      - eval_time: 12m
        alertname: CofferBackupOverdue
        exp_alerts:
          - exp_labels: { severity: critical, backup_job: stopped }
            exp_annotations: { summary: The backup of stopped is overdue by 2m 0s. }

  - name: a deadline that passes between two scrapes is not judged yet
    interval: 4m
    input_series:
      - series: coffer_job_deadline_timestamp_seconds{backup_job="db"}
        values: 300 300 900
    alert_rule_test:
      - { eval_time: 7m, alertname: CofferBackupOverdue, exp_alerts: [] }

  - name: a failure counts unless a retry mends it
    interval: 1m
    input_series:
      - series: coffer_job_last_result{backup_job="broken", result="failed"}
        values: 1x20
      - series: coffer_job_last_result{backup_job="retried", result="failed"}
        values: 1x3 0x17
      - series: coffer_job_last_result{backup_job="retried", result="succeeded"}
        values: 0x3 1x17
    alert_rule_test:
      - { eval_time: 2m, alertname: CofferBackupFailed, exp_alerts: [] }
      - eval_time: 20m
        alertname: CofferBackupFailed
        exp_alerts:
          - exp_labels: { severity: critical, backup_job: broken, result: failed }
            exp_annotations: { summary: The last backup of broken failed. }

  - name: each finding raises one alert
    interval: 1m
    input_series:
      - { series: 'coffer_job_shrunk{backup_job="db"}', values: 1x20 }
      - { series: 'coffer_job_shrunk{backup_job="web"}', values: 0x20 }
      - { series: 'coffer_job_last_drill_ok{backup_job="db"}', values: 0x20 }
      - { series: 'coffer_job_last_drill_ok{backup_job="web"}', values: 1x20 }
      - { series: 'coffer_findings{backup_job="db", code="shrunk", severity="error"}', values: 1x20 }
      - { series: 'coffer_findings{backup_job="web", code="partial", severity="warning"}', values: 1x20 }
      - { series: 'coffer_findings{code="damage", severity="error"}', values: 1x20 }
    alert_rule_test:
      - eval_time: 20m
        alertname: CofferBackupShrunk
        exp_alerts:
          - exp_labels: { severity: critical, backup_job: db }
            exp_annotations: { summary: The latest snapshot of db is much smaller than usual. }
      - eval_time: 20m
        alertname: CofferDrillFailed
        exp_alerts:
          - exp_labels: { severity: critical, backup_job: db }
            exp_annotations: { summary: The last restore drill of db failed. }
      - eval_time: 20m
        alertname: CofferJobNeedsAttention
        exp_alerts:
          - exp_labels: { severity: warning, backup_job: web, code: partial }
            exp_annotations: { summary: The status of web has the finding partial. }
      - eval_time: 20m
        alertname: CofferServerError
        exp_alerts:
          - exp_labels: { severity: critical, code: damage }
            exp_annotations: { summary: Coffer's status has the error damage. }

  - name: an audit log that cannot be saved counts on a server that may write
    interval: 1m
    input_series:
      - { series: 'coffer_audit_backlog_entries{instance="full"}', values: 3x20 }
      - { series: 'coffer_audit_backlog_entries{instance="busy"}', values: 1x9 0 1x9 }
      - { series: 'coffer_audit_backlog_entries{instance="reader"}', values: 3x20 }
      - { series: 'coffer_read_only{instance="full"}', values: 0x20 }
      - { series: 'coffer_read_only{instance="reader"}', values: 1x20 }
    alert_rule_test:
      - eval_time: 20m
        alertname: CofferAuditLogStuck
        exp_alerts:
          - exp_labels: { severity: warning, instance: full }
            exp_annotations:
              summary: "Entries of the audit log that wait for the store: 3. A restart would lose them."

  - name: a dropped entry counts for an hour
    interval: 1m
    input_series:
      - { series: 'coffer_audit_dropped_total{reason="backlog-full"}', values: 0x4 2x70 }
      - { series: 'coffer_audit_dropped_total{reason="too-many"}', values: 7x75 }
    alert_rule_test:
      - eval_time: 10m
        alertname: CofferAuditEntriesDropped
        exp_alerts:
          - exp_labels: { severity: warning, reason: backlog-full }
            exp_annotations: { summary: "The audit log has left entries out: backlog-full." }
      - { eval_time: 70m, alertname: CofferAuditEntriesDropped, exp_alerts: [] }

  - name: a restart raises nothing, and an outage does
    interval: 1m
    input_series:
      - { series: 'up{job="coffer"}', values: 1 0 0 1 0x10 }
    alert_rule_test:
      - { eval_time: 2m, alertname: CofferDown, exp_alerts: [] }
      - eval_time: 10m
        alertname: CofferDown
        exp_alerts: &down
          - exp_labels: { severity: critical, job: coffer }
            exp_annotations: { summary: "Coffer cannot be scraped, so nobody would notice a missing backup." }

  - name: a target that was never set up is down too
    interval: 1m
    input_series: []
    alert_rule_test:
      - { eval_time: 10m, alertname: CofferDown, exp_alerts: *down }

  - name: a cluster may change its leader, but not be without one for long
    interval: 1m
    input_series:
      - { series: 'coffer_cluster_leader{instance="a"}', values: 1 0x20 }
      - { series: 'coffer_cluster_leader{instance="b"}', values: 0 0 1x6 0x12 }
    alert_rule_test:
      - { eval_time: 8m, alertname: CofferClusterWithoutLeader, exp_alerts: [] }
      - eval_time: 16m
        alertname: CofferClusterWithoutLeader
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: "No node of the cluster leads, so nothing that is scheduled runs. Check etcd." }
