{{- /* The name of the Function that fills the pipeline's environment. The chart does not install it. */ -}}
{{- define "talos.environmentFunction" -}}
{{- .Values.environmentFunction | default "function-environment-configs" -}}
{{- end -}}

{{- define "talos.environmentStepName" -}}talos-cluster-environment{{- end -}}

{{- /*
The step that selects the EnvironmentConfig of a cluster's namespace, which a tenant cannot set. Takes the root
context and the Composition. In the mode Single, no match or a second one would stop the whole pipeline.
*/ -}}
{{- define "talos.environmentStep" -}}
step: {{ include "talos.environmentStepName" . }}
functionRef:
  name: {{ include "talos.environmentFunction" (index . 0) | toJson }}
input:
  apiVersion: environmentconfigs.fn.crossplane.io/v1beta1
  kind: Input
  spec:
    environmentConfigs:
    - type: Selector
      selector:
        mode: Multiple
        maxMatch: 1
        sortByFieldPath: metadata.creationTimestamp
        matchLabels:
        - key: talos.fn.crossplane.io/namespace
          type: FromCompositeFieldPath
          valueFromFieldPath: {{ ternary "spec.claimRef.namespace" "metadata.namespace" (eq (index . 1).spec.compositeTypeRef.kind "XTalosCluster") }}
{{- end -}}
