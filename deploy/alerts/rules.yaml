# Prometheus alerting rules. The operator serves the metric on its health port.
groups:
  - name: usher
    rules:
      - alert: UsherTransfersPaused
        expr: max by (namespace, group) (usher_transfers_paused) == 1
        labels:
          severity: critical
        annotations:
          summary: Transfers of {{ $labels.namespace }}/{{ $labels.group }} are paused
          description: >-
            Three players in a row did not come back from a transfer. Check the front end and the
            authentication service, then run `usher rollout resume {{ $labels.group }}`.
