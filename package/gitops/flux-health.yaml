# A Flux Kustomization that applies a cluster, and is ready when the cluster is.
# Change the names and the path, or paste wait, timeout and healthCheckExprs into your own.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: demo-cluster, namespace: team-a}
spec:
  sourceRef: {kind: GitRepository, name: clusters}
  path: ./demo/cluster
  interval: 10m
  retryInterval: 1m
  # Removing the file from Git must not delete the servers.
  prune: false
  wait: true
  timeout: 30m
  healthCheckExprs:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    kind: TalosCluster
    # The status is not for this spec yet. A claim's conditions get its new generation before the function has run,
    # so it has claimGeneration too. That field stays behind while the function fails, which must not hide the failure.
    inProgress: &inProgress >-
      has(metadata.deletionTimestamp) ||
      !status.?conditions.orValue([]).exists(c, c.type == 'Synced' && c.reason != 'ReconcilePaused' && c.?observedGeneration.orValue(0) == metadata.generation) ||
      (status.?claimGeneration.orValue(metadata.generation) != metadata.generation &&
      !status.conditions.exists(c, c.reason in ['FatalError', 'ReconcileError']))
    # A failed backup is left to the alerts: the cluster itself is fine.
    failed: &failed >-
      status.conditions.exists(c, c.type == 'Synced' && c.status != 'True') ||
      status.conditions.exists(c, c.type != 'BackedUp' && c.reason in [
      'AddonFailed', 'DeletionBlocked', 'FatalError', 'InvalidSpec', 'MissingSecret', 'ProviderError',
      'AutoscalerFailed', 'DoesNotFit', 'MissingAutoscalingKinds',
      'MissingProvider', 'MissingProviderConfig', 'MissingProviderCredentials', 'ProviderNotRunning',
      'ReleaseBlocked',
      'Refused', 'RolloutStopped', 'StepFailed', 'Stopped', 'Unhealthy', 'UnsuitableImage'])
    # A change that waits as it was asked to does not hold up what depends on the cluster. Nor does a release.
    current: &current >-
      status.conditions.exists(c, c.type == 'Released' && c.status == 'True') ||
      ['InfrastructureReady', 'Bootstrapped', 'ClusterHealthy', 'Ready'].all(name, status.conditions.exists(c, c.type == name && c.status == 'True')) &&
      status.conditions.exists(c, c.type == 'ClusterUpToDate' && (c.status == 'True' || c.reason in ['Paused', 'ReplacementNeeded', 'WaitingForWindow']))
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    kind: TalosClusterClaim
    inProgress: *inProgress
    failed: *failed
    current: *current
