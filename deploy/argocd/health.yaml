# Teaches Argo CD the health of Usher's kinds:
#   kubectl -n argocd patch configmap argocd-cm --patch-file deploy/argocd/health.yaml
data:
  resource.customizations.health.usher.cloud_Network: &by-conditions |
    local status = obj.status or {}
    if (status.observedGeneration or -1) < (obj.metadata.generation or 0) then
      return { status = "Progressing", message = "waiting for the operator" }
    end

    local function condition(type, wanted)
      for _, candidate in ipairs(status.conditions or {}) do
        if candidate.type == type and candidate.status == wanted then return candidate end
      end
    end

    local fault = condition("Stalled", "True") or condition("Provisioned", "False")
    if fault then return { status = "Degraded", message = fault.message } end

    local roll = condition("Progressing", "True") or condition("ChangingOver", "True") or {}
    if roll.reason == "Paused" then return { status = "Suspended", message = roll.message } end

    -- Reconciling ends once only players keep old pods alive, so no sync waits for them.
    if condition("Reconciling", "True") or not condition("Ready", "True") then
      return { status = "Progressing", message = roll.message or "not Ready yet" }
    end
    return { status = "Healthy", message = roll.message or "Ready" }
  resource.customizations.health.usher.cloud_ProxyGroup: *by-conditions
  resource.customizations.health.usher.cloud_ServerGroup: *by-conditions
  resource.customizations.health.usher.cloud_Server: |
    local status = obj.status or {}
    local message = status.phase or "Pending"
    for _, condition in ipairs(status.conditions or {}) do
      if condition.type == "Ready" and (condition.message or "") ~= "" then
        message = condition.message
      end
    end

    -- A Retiring server may keep its players for hours, and nothing is wrong with it.
    local byPhase = { Ready = "Healthy", Retiring = "Healthy", Sleeping = "Suspended", Failed = "Degraded" }
    return { status = byPhase[status.phase or "Pending"] or "Progressing", message = message }
  resource.customizations.health.usher.cloud_Allocation: |
    local status = obj.status or {}
    local state = status.state or "Pending"

    -- A match that has ended is no fault.
    local byState = { Allocated = "Healthy", Ended = "Healthy", Unavailable = "Degraded" }
    return { status = byState[state] or "Progressing", message = status.message or state }
