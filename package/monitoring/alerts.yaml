# Alerts over the metrics of kube-state-metrics.yaml. Without the Prometheus Operator, what is under spec is a rule file.
#
# Each expression drops all labels but the cluster's, so that neither a new reason nor a
# new pod of kube-state-metrics starts an alert's wait again.
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {name: talos-clusters, namespace: monitoring}
spec:
  groups:
  - name: talos-clusters
    rules:
    - alert: TalosClusterDown
      expr: |
        max by (namespace, name) (talos_cluster_condition{type="Ready"}) == 0
        and on (namespace, name) talos_cluster_condition{type="ClusterHealthy", reason="Unhealthy"}
      for: 10m
      labels: {severity: critical}
      annotations:
        summary: The Talos cluster {{ $labels.namespace }}/{{ $labels.name }} is unhealthy and cannot be used.
        description: Its condition ClusterHealthy says what the last check has found.
    - alert: TalosClusterNotReady
      # This starts from every object, because one that Crossplane has never reconciled has no conditions.
      expr: |
        count by (namespace, name) (talos_cluster_created_timestamp_seconds)
        unless on (namespace, name) talos_cluster_condition{type=~"Ready|Released"} == 1
      for: 1h
      labels: {severity: warning}
      annotations:
        summary: The Talos cluster {{ $labels.namespace }}/{{ $labels.name }} has not been ready for an hour.
        description: Its false conditions say what it waits for.
    - alert: TalosClusterUnhealthy
      expr: |
        max by (namespace, name) (talos_cluster_condition{type="ClusterHealthy", reason!~"Waiting|Joining|FatalError|Released"}) == 0
      for: 15m
      labels: {severity: warning}
      annotations:
        summary: The Talos cluster {{ $labels.namespace }}/{{ $labels.name }} has an unhealthy node, or cannot be checked.
        description: Its condition ClusterHealthy names the nodes, and says what to do.
    - alert: TalosClusterNotReconciled
      # A claim does not have its composite's Synced, so the reasons tell that the function has stopped.
      expr: |
        count by (namespace, name) (
          talos_cluster_condition{type="Synced", reason!="ReconcilePaused"} == 0
          or talos_cluster_condition{reason=~"FatalError|InvalidSpec|Stopped"}
        )
      for: 15m
      labels: {severity: warning}
      annotations:
        summary: The spec of the Talos cluster {{ $labels.namespace }}/{{ $labels.name }} is refused, or Crossplane cannot reconcile it.
        description: Its conditions ClusterUpToDate and Synced have the error.
    - alert: TalosClusterRolloutStuck
      # A rollout of any length is fine while it gets through a node every two hours.
      expr: |
        count by (namespace, name) (
          talos_cluster_condition{type="ClusterUpToDate", reason!~"Paused|WaitingForWindow|ReplacementNeeded|FatalError|InvalidSpec|Stopped|Released"} == 0
          or talos_cluster_condition{type="InfrastructureReady", reason!~"FatalError|Released"} == 0
          or talos_cluster_condition{type="Released", reason=~"Releasing|ReleaseBlocked|Resuming"}
          or talos_cluster_condition{type="ClusterHealthy", reason="Joining"}
        )
        unless on (namespace, name) changes(talos_cluster_pending_nodes[10m]) > 0
      for: 2h
      labels: {severity: warning}
      annotations:
        summary: A change to the Talos cluster {{ $labels.namespace }}/{{ $labels.name }} has made no progress for two hours.
        description: Its conditions ClusterUpToDate, InfrastructureReady, ClusterHealthy and Released say what it waits for.
    - alert: TalosClusterBackupOverdue
      # The first backup is due once the cluster runs, so this also covers one that has never succeeded.
      expr: |
        time() - max by (namespace, name) (talos_cluster_next_backup_timestamp_seconds) > 3600
      for: 15m
      labels: {severity: warning}
      annotations:
        summary: A backup of the Talos cluster {{ $labels.namespace }}/{{ $labels.name }} is {{ $value | humanizeDuration }} overdue.
        description: Its condition BackedUp says why.
    - alert: TalosClusterClientCertificateExpiring
      expr: |
        min by (namespace, name, certificate) (talos_cluster_certificate_expiry_timestamp_seconds{certificate!="ca"}) - time() < 60 * 86400
      for: 15m
      labels: {severity: warning}
      annotations:
        summary: The {{ $labels.certificate }} of the Talos cluster {{ $labels.namespace }}/{{ $labels.name }} expires within 60 days.
        description: The function renews it four months ahead, so see why Crossplane does not reconcile the cluster. That of a released cluster is yours to renew.
    - alert: TalosClusterAuthorityExpiring
      expr: |
        min by (namespace, name) (talos_cluster_certificate_expiry_timestamp_seconds{certificate="ca"}) - time() < 180 * 86400
      for: 15m
      labels: {severity: warning}
      annotations:
        summary: A certificate authority of the Talos cluster {{ $labels.namespace }}/{{ $labels.name }} expires within 180 days.
        description: Its status.warnings say whether to raise spec.pki.generation, or to move to a new cluster.
