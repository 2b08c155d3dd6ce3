# Alert rules for a scrape job named affectd. docs/reference/operating/deploy.md shows the job.
groups:
  - name: affectd
    rules:
      - alert: AffectDown
        expr: up{job="affectd"} == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} does not answer, or refuses the scraper's token."

      - alert: AffectRestarting
        expr: changes(process_start_time_seconds{job="affectd"}[15m]) >= 3
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} keeps restarting. Its log says why."

      - alert: AffectRefusing
        expr: affect_refusing == 1
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} refuses commands. `affect status` says if disk or memory is short."

      - alert: AffectMemoryHigh
        expr: process_resident_memory_bytes / affect_memory_limit_bytes > 0.9
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is near max-memory, where it refuses commands."

      # Twice the room that the daemon keeps for a checkpoint, and 256 MiB.
      - alert: AffectDiskLow
        expr: affect_disk_free_bytes < 2 * (affect_state_bytes + 2 * affect_journal_bytes) + 2^28
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} will soon lack the disk for a checkpoint."

      - alert: AffectLogsLarge
        expr: affect_wal_bytes > 2 * affect_state_bytes + 2^30
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "The write-ahead logs of {{ $labels.instance }} are large. Look for a long SQL read."

      - alert: AffectCongested
        expr: avg_over_time(affect_congested[5m]) > 0.5
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} slows its clients, because the disk is behind."

      - alert: AffectCommitsSlow
        expr: histogram_quantile(0.99, rate(affect_commit_seconds_bucket[5m])) > 0.1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Over 1% of the commits of {{ $labels.instance }} take more than 100 ms."

      - alert: AffectLoopBusy
        expr: rate(affect_turn_seconds_sum[5m]) > 0.8
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The loop of {{ $labels.instance }} works over 80% of the time."

      - alert: AffectConnectionsHigh
        expr: affect_connections / affect_connections_limit > 0.9
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is near max-connections."

      - alert: AffectEventsRefused
        expr: rate(affect_events_refused_total[5m]) > 0.05 * (rate(affect_events_total[5m]) + rate(affect_events_refused_total[5m]))
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} refuses over 5% of events. Does the game match its world file?"
