# Scrapes one Coffer, and loads its alerts. docs/monitoring.md says how to make the token.
global:
  scrape_interval: 1m
  evaluation_interval: 1m

rule_files:
  - alerts.yml

scrape_configs:
  # The alerts and the dashboard know Coffer by this name.
  - job_name: coffer
    metrics_path: /actuator/prometheus
    authorization:
      credentials_file: coffer-token
    static_configs:
      - targets: ["127.0.0.1:8200"]
