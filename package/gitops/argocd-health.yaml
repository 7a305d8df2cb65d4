# Argo CD's health check for TalosCluster and TalosClusterClaim. It is a patch for the ConfigMap argocd-cm:
#   kubectl -n argocd patch configmap argocd-cm --patch-file argocd-health.yaml
apiVersion: v1
kind: ConfigMap
metadata: {name: argocd-cm}
data:
  resource.customizations.health.talos.fn.crossplane.io_TalosCluster: &script |
    -- Reasons that need somebody's attention, and those of a change that waits as it was asked to.
    local failing = {
      AddonFailed = true, DeletionBlocked = true, FatalError = true, InvalidSpec = true, MissingSecret = true, ProviderError = true,
      AutoscalerFailed = true, DoesNotFit = true, MissingAutoscalingKinds = true,
      MissingProvider = true, MissingProviderConfig = true, MissingProviderCredentials = true, ProviderNotRunning = true,
      ReleaseBlocked = true,
      Refused = true, RolloutStopped = true, StepFailed = true, Stopped = true, Unhealthy = true, UnsuitableImage = true,
    }
    local held = { Paused = true, ReplacementNeeded = true, WaitingForWindow = true }

    local status = obj.status or {}
    local conditions = {}
    for _, condition in ipairs(status.conditions or {}) do
      conditions[condition.type] = condition
    end
    local function get(name)
      return conditions[name] or { type = name, reason = "Waiting" }
    end
    local function verdict(health, condition)
      return { status = health, message = condition.message or (condition.type .. ": " .. condition.reason) }
    end

    -- A claim's conditions get its new generation before the function has run, so it has claimGeneration
    -- too. That field stays behind while the function fails, which must not hide the failure.
    local generation, synced = obj.metadata.generation, get("Synced")
    local claimIsBehind = (status.claimGeneration or generation) ~= generation and get("ClusterHealthy").reason ~= "FatalError"
    if synced.observedGeneration == generation and synced.reason == "ReconcilePaused" then
      return verdict("Suspended", synced)
    end
    if synced.observedGeneration ~= generation or (claimIsBehind and synced.status == "True") then
      return { status = "Progressing", message = "Waiting for Crossplane to reconcile the spec" }
    end
    if synced.status ~= "True" then
      return verdict("Degraded", synced)
    end

    -- Nothing checks a released cluster, so only the release itself counts.
    local released = get("Released")
    if released.status == "True" then
      return verdict("Suspended", released)
    end
    if released.reason == "Releasing" or released.reason == "Resuming" then
      return verdict("Progressing", released)
    end

    -- A failed backup is left to the alerts: the cluster itself is fine.
    for _, name in ipairs({ "ClusterUpToDate", "InfrastructureReady", "Bootstrapped", "ClusterHealthy", "Restored", "Released" }) do
      if failing[get(name).reason] then
        return verdict("Degraded", get(name))
      end
    end
    if get("ClusterHealthy").status == "Unknown" then
      return verdict("Unknown", get("ClusterHealthy"))
    end
    for _, name in ipairs({ "InfrastructureReady", "Bootstrapped", "ClusterHealthy", "Ready" }) do
      if get(name).status ~= "True" then
        return verdict("Progressing", get(name))
      end
    end

    local upToDate = get("ClusterUpToDate")
    if held[upToDate.reason] then
      return verdict("Suspended", upToDate)
    end
    if upToDate.status ~= "True" then
      return verdict("Progressing", upToDate)
    end
    return { status = "Healthy", message = "Ready nodes: " .. (status.readyNodes or "?") }
  resource.customizations.health.talos.fn.crossplane.io_TalosClusterClaim: *script
