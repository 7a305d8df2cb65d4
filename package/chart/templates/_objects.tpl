{{- /* The namespace of Crossplane's pods. */ -}}
{{- define "talos.crossplaneNamespace" -}}
{{- .Values.crossplaneNamespace | default "crossplane-system" -}}
{{- end -}}

{{- /* The keys of the providers to install, separated by spaces. */ -}}
{{- define "talos.providers" -}}
{{- $enabled := dict -}}
{{- range $name, $provider := .Values.providers -}}
  {{- $_ := set $enabled $name $provider.enabled -}}
{{- end -}}
{{- if not (hasKey $enabled "http") -}}
  {{- $_ := set $enabled "http" (or $enabled.hetzner $enabled.scaleway) -}}
{{- end -}}
{{- range $name, $on := $enabled }}{{ if $on }} {{ $name }}{{ end }}{{ end -}}
{{- end -}}

{{- /* The Provider objects to install, as a JSON object that gives each one's default package by its name. */ -}}
{{- define "talos.providerPackages" -}}
{{- $packages := dict -}}
{{- range include "talos.providers" . | splitList " " | compact -}}
  {{- range splitList "\n---\n" ($.Files.Get (printf "files/providers/%s.yaml" .)) -}}
    {{- $object := fromYaml . -}}
    {{- if eq $object.kind "Provider" }}{{ $_ := set $packages $object.metadata.name $object.spec.package }}{{ end -}}
  {{- end -}}
{{- end -}}
{{- toJson $packages -}}
{{- end -}}

{{- /* A package reference without its registry and its version. */ -}}
{{- define "talos.repository" -}}
{{- regexReplaceAll "^[^/]*/|[:@][^/]*$" . "" -}}
{{- end -}}

{{- /*
A YAML stream of the objects in a file, with the values applied. Takes the root context and the file's path.

A running cluster stands on every one of them: deleting an XRD deletes its clusters, and deleting a
Provider deletes its CRDs. So Helm, Argo CD and Flux are each told never to delete one.
*/ -}}
{{- define "talos.objects" -}}
{{- $root := index . 0 -}}
{{- range splitList "\n---\n" ($root.Files.Get (index . 1)) -}}
  {{- $object := fromYaml . -}}
  {{- $_ := merge $object.metadata (dict
    "labels" (dict "app.kubernetes.io/part-of" "function-talos-cluster")
    "annotations" (dict
      "helm.sh/resource-policy" "keep"
      "argocd.argoproj.io/sync-options" "Prune=false,Delete=false"
      "kustomize.toolkit.fluxcd.io/prune" "disabled")) -}}
  {{- if has $object.kind (list "Function" "Provider") -}}
    {{- include "talos.setPackage" (list $root $object) -}}
  {{- else if eq $object.kind "PersistentVolumeClaim" -}}
    {{- include "talos.setVolume" (list $root $object) -}}
  {{- else if hasPrefix "talosteardowns." $object.metadata.name -}}
    {{- /* Its XRD and its Composition take no values. */ -}}
  {{- else if eq $object.kind "CompositeResourceDefinition" -}}
    {{- with get $root.Values (include "talos.defaultCompositionValue" $object) -}}
      {{- $_ := set $object.spec "defaultCompositionRef" (dict "name" .) -}}
    {{- end -}}
  {{- else if eq $object.kind "Composition" -}}
    {{- include "talos.setComposition" (list $root $object) -}}
  {{- end -}}
  {{- if eq $object.kind "Function" -}}
    {{- $_ := set $object.metadata.annotations "talos.fn.crossplane.io/chart-values" (include "talos.recordedValues" $root) -}}
  {{- end }}
---
{{- /* Helm removes the text "<no value>" from its output. JSON escapes it, so a user's Input stays whole. */}}
{{ if eq $object.kind "Composition" }}{{ toPrettyJson $object }}{{ else }}{{ toYaml $object }}{{ end }}
{{- end -}}
{{- end -}}

{{- define "talos.setPackage" -}}
{{- $root := index . 0 -}}
{{- $object := index . 1 -}}
{{- $name := $object.metadata.name -}}
{{- /* `make package` adds the file with the function's reference. */ -}}
{{- $default := $object.spec.package | default ($root.Files.Get "function-package" | trim) -}}
{{- $message := printf "this chart is from a checkout, and does not know where you pushed the function. Set packages.%s, or install the chart that `make push` publishes" $name -}}
{{- $_ := set $object.spec "package" (get $root.Values.packages $name | default $default | required $message) -}}
{{- with $root.Values.packagePullSecrets -}}
  {{- $_ := set $object.spec "packagePullSecrets" . -}}
{{- end -}}
{{- end -}}

{{- define "talos.setVolume" -}}
{{- $root := index . 0 -}}
{{- $object := index . 1 -}}
{{- $_ := set $object.metadata "namespace" (include "talos.crossplaneNamespace" $root) -}}
{{- with $root.Values.storageClassName -}}
  {{- $_ := set $object.spec "storageClassName" . -}}
{{- end -}}
{{- end -}}

{{- /* The name of the value that has an XRD's default Composition. Takes the XRD. */ -}}
{{- define "talos.defaultCompositionValue" -}}
{{- ternary "defaultClaimComposition" "defaultComposition" (hasKey .spec "claimNames") -}}
{{- end -}}

{{- /* The name of the value that has a Composition's Input. Takes the root context and the Composition. */ -}}
{{- define "talos.inputValue" -}}
{{- $forClaims := eq (index . 1).spec.compositeTypeRef.kind "XTalosCluster" -}}
{{- ternary "claimInput" "input" (and $forClaims (hasKey (index . 0).Values "claimInput")) -}}
{{- end -}}

{{- define "talos.setComposition" -}}
{{- $root := index . 0 -}}
{{- $object := index . 1 -}}
{{- with get $root.Values (include "talos.inputValue" .) -}}
  {{- $input := omit . "apiVersion" "kind" -}}
  {{- $_ := set $input "apiVersion" "talos.fn.crossplane.io/v1beta1" -}}
  {{- $_ := set $input "kind" "Input" -}}
  {{- $_ := set (first $object.spec.pipeline) "input" $input -}}
  {{- if $input.environmentKey -}}
    {{- $step := include "talos.environmentStep" (list $root $object) | fromYaml -}}
    {{- $_ := set $object.spec "pipeline" (prepend $object.spec.pipeline $step) -}}
  {{- end -}}
{{- end -}}
{{- if $object.spec.writeConnectionSecretsToNamespace -}}
  {{- $_ := set $object.spec "writeConnectionSecretsToNamespace" (include "talos.crossplaneNamespace" $root) -}}
{{- end -}}
{{- end -}}
