# For docker-compose.yml, where a service's name resolves to all of its replicas.
global:
  scrape_interval: 15s
rule_files:
  - alerts.yml
scrape_configs:
  - job_name: foldsmith
    metrics_path: /q/metrics
    dns_sd_configs:
      - names: [orchestrator, proposer, syntax-checker, verifier, profitability, instantiator]
        type: A
        port: 8080
    relabel_configs:
      - source_labels: [__meta_dns_name]
        target_label: service
