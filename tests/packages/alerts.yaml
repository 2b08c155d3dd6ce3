# For promtool. The instance `ill` is past every threshold, and `well` is short of each.
rule_files: [../../deploy/prometheus/alerts.yaml]
tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="affectd", instance="ill"}', values: 0x30}
      - {series: 'up{job="affectd", instance="well"}', values: 1x30}
      - {series: 'process_start_time_seconds{job="affectd", instance="ill"}', values: 0+60x30}
      - {series: 'process_start_time_seconds{job="affectd", instance="well"}', values: 0x20 1260x9}
      - {series: 'affect_refusing{job="affectd", instance="ill"}', values: 1x30}
      - {series: 'affect_refusing{job="affectd", instance="well"}', values: 0x30}
      - {series: 'process_resident_memory_bytes{job="affectd", instance="ill"}', values: 95x30}
      - {series: 'process_resident_memory_bytes{job="affectd", instance="well"}', values: 85x30}
      - {series: 'affect_memory_limit_bytes{job="affectd", instance="ill"}', values: 100x30}
      - {series: 'affect_memory_limit_bytes{job="affectd", instance="well"}', values: 100x30}
      - {series: 'affect_disk_free_bytes{job="affectd", instance="ill"}', values: 2e9x30}
      - {series: 'affect_disk_free_bytes{job="affectd", instance="well"}', values: 3e9x30}
      - {series: 'affect_state_bytes{job="affectd", instance="ill"}', values: 1e9x30}
      - {series: 'affect_state_bytes{job="affectd", instance="well"}', values: 1e9x30}
      - {series: 'affect_journal_bytes{job="affectd", instance="ill"}', values: 1e6x30}
      - {series: 'affect_journal_bytes{job="affectd", instance="well"}', values: 1e6x30}
      - {series: 'affect_wal_bytes{job="affectd", instance="ill"}', values: 4e9x30}
      - {series: 'affect_wal_bytes{job="affectd", instance="well"}', values: 2e9x30}
      - {series: 'affect_congested{job="affectd", instance="ill"}', values: 1x30}
      - {series: 'affect_congested{job="affectd", instance="well"}', values: 0x27 1 0 0}
      - {series: 'affect_commit_seconds_bucket{job="affectd", instance="ill", le="0.1"}', values: 0+950x30}
      - {series: 'affect_commit_seconds_bucket{job="affectd", instance="well", le="0.1"}', values: 0+999x30}
      - {series: 'affect_commit_seconds_bucket{job="affectd", instance="ill", le="0.25"}', values: 0+1000x30}
      - {series: 'affect_commit_seconds_bucket{job="affectd", instance="well", le="0.25"}', values: 0+1000x30}
      - {series: 'affect_commit_seconds_bucket{job="affectd", instance="ill", le="+Inf"}', values: 0+1000x30}
      - {series: 'affect_commit_seconds_bucket{job="affectd", instance="well", le="+Inf"}', values: 0+1000x30}
      - {series: 'affect_turn_seconds_sum{job="affectd", instance="ill"}', values: 0+54x30}
      - {series: 'affect_turn_seconds_sum{job="affectd", instance="well"}', values: 0+42x30}
      - {series: 'affect_connections{job="affectd", instance="ill"}', values: 95x30}
      - {series: 'affect_connections{job="affectd", instance="well"}', values: 85x30}
      - {series: 'affect_connections_limit{job="affectd", instance="ill"}', values: 100x30}
      - {series: 'affect_connections_limit{job="affectd", instance="well"}', values: 100x30}
      - {series: 'affect_events_total{job="affectd", instance="ill"}', values: 0+900x30}
      - {series: 'affect_events_total{job="affectd", instance="well"}', values: 0+990x30}
      - {series: 'affect_events_refused_total{job="affectd", instance="ill"}', values: 0+100x30}
      - {series: 'affect_events_refused_total{job="affectd", instance="well"}', values: 0+10x30}
    promql_expr_test:
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples:
          - {labels: '{alertname="AffectDown", instance="ill"}', value: 1}
          - {labels: '{alertname="AffectRestarting", instance="ill"}', value: 1}
          - {labels: '{alertname="AffectRefusing", instance="ill"}', value: 1}
          - {labels: '{alertname="AffectMemoryHigh", instance="ill"}', value: 1}
          - {labels: '{alertname="AffectDiskLow", instance="ill"}', value: 1}
          - {labels: '{alertname="AffectLogsLarge", instance="ill"}', value: 1}
          - {labels: '{alertname="AffectCongested", instance="ill"}', value: 1}
          - {labels: '{alertname="AffectCommitsSlow", instance="ill"}', value: 1}
          - {labels: '{alertname="AffectLoopBusy", instance="ill"}', value: 1}
          - {labels: '{alertname="AffectConnectionsHigh", instance="ill"}', value: 1}
          - {labels: '{alertname="AffectEventsRefused", instance="ill"}', value: 1}
      # At first, only what has no reason to wait.
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 0m
        exp_samples:
          - {labels: '{alertname="AffectRefusing"}', value: 1}
    alert_rule_test:
      - alertname: AffectDown
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: critical, job: affectd, instance: ill}
            exp_annotations: {summary: "ill does not answer, or refuses the scraper's token."}
