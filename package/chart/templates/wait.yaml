{{- if .Values.wait.enabled }}
{{- $packages := list "functions.pkg.crossplane.io/function-talos-cluster" }}
{{- range $name, $_ := include "talos.providerPackages" . | fromJson }}
  {{- $packages = append $packages (print "providers.pkg.crossplane.io/" $name) }}
{{- end }}
{{- $xrds := list
  "compositeresourcedefinitions.apiextensions.crossplane.io/talosclusters.talos.fn.crossplane.io"
  "compositeresourcedefinitions.apiextensions.crossplane.io/talosteardowns.talos.fn.crossplane.io"
  "compositeresourcedefinitions.apiextensions.crossplane.io/xtalosclusters.talos.fn.crossplane.io" }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: function-talos-cluster-wait
  namespace: {{ .Release.Namespace }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: function-talos-cluster:wait
rules:
- apiGroups: [pkg.crossplane.io]
  resources: [functions, providers]
  verbs: [get, list, watch]
- apiGroups: [apiextensions.crossplane.io]
  resources: [compositeresourcedefinitions]
  verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: function-talos-cluster:wait
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "function-talos-cluster:wait"}
subjects:
- kind: ServiceAccount
  name: function-talos-cluster-wait
  namespace: {{ .Release.Namespace }}
{{- range $condition, $objects := dict "Established" $xrds "Healthy" $packages }}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: function-talos-cluster-{{ lower $condition }}
  namespace: {{ $.Release.Namespace }}
  annotations:
    helm.sh/hook: post-install,post-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 2
  ttlSecondsAfterFinished: 86400
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: function-talos-cluster-wait
      automountServiceAccountToken: true
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
      - name: kubectl
        image: {{ toJson $.Values.wait.image }}
        # Helm's own --timeout ends the wait first.
        args: {{ concat (list "wait" "--timeout=1h" (print "--for=condition=" $condition)) $objects | toJson }}
        resources:
          requests: {cpu: 10m, memory: 64Mi}
          limits: {memory: 256Mi}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
{{- end }}
{{- end }}
