{{- /*
Refuses an installation or an upgrade that would harm the clusters that run. It renders nothing.
Without a connection to the cluster, as in `helm template`, lookup finds nothing and all passes.
*/ -}}

{{- range list "files/definition.yaml" "files/definition-claim.yaml" -}}
  {{- $xrd := $.Files.Get . | fromYaml -}}
  {{- range lookup $xrd.apiVersion $xrd.kind "" $xrd.metadata.name | dig "metadata" "ownerReferences" list -}}
    {{- fail (printf "the XRD %s belongs to the %s %s, which would undo the chart's changes. Do not simply delete that: every cluster would be deleted with it. Follow \"Moving to the chart\" in docs/install.md" $xrd.metadata.name .kind .name) -}}
  {{- end -}}
  {{- $value := include "talos.defaultCompositionValue" $xrd -}}
  {{- $hasDefault := or (get $.Values $value) (lookup $xrd.apiVersion $xrd.kind "" $xrd.metadata.name | dig "spec" "defaultCompositionRef" "") -}}
  {{- range lookup "apiextensions.crossplane.io/v1" "Composition" "" "" | dig "items" list -}}
    {{- $type := .spec.compositeTypeRef -}}
    {{- if and (not $hasDefault) (ne .metadata.name $xrd.metadata.name) (eq $type.kind $xrd.spec.names.kind) (hasPrefix (print $xrd.spec.group "/") $type.apiVersion) -}}
      {{- fail (printf "the Composition %s is for %s too, and a new cluster that names none would get it or the chart's at random. Set %s to %s or to %s" .metadata.name $type.kind $value .metadata.name $xrd.metadata.name) -}}
    {{- end -}}
  {{- end -}}
{{- end -}}

{{- $installed := lookup "pkg.crossplane.io/v1" "Provider" "" "" | dig "items" list -}}
{{- range $name, $package := include "talos.providerPackages" . | fromJson -}}
  {{- $key := index (splitList "-" $name) 1 -}}
  {{- range $installed -}}
    {{- $isOurs := eq (dig "metadata" "labels" "app.kubernetes.io/part-of" "" .) "function-talos-cluster" -}}
    {{- if and (eq .metadata.name $name) (not $isOurs) (ne .spec.package $package) (not (hasKey $.Values.packages $name)) -}}
      {{- fail (printf "the Provider %s has the package %s, which the chart would replace with %s. Set packages.%s to the one that you want, or providers.%s.enabled to false" $name .spec.package $package $name $key) -}}
    {{- end -}}
    {{- if and (ne .metadata.name $name) (eq (include "talos.repository" .spec.package) (include "talos.repository" $package)) -}}
      {{- fail (printf "%s is installed already, as the Provider %s, and two copies would compete for its CRDs. To keep yours, set providers.%s.enabled to false and give it the settings and the admission policies in package/install/provider-%s.yaml" $name .metadata.name $key $key) -}}
    {{- end -}}
  {{- end -}}
{{- end -}}

{{- $recorded := lookup "pkg.crossplane.io/v1" "Function" "" "function-talos-cluster" | dig "metadata" "annotations" "talos.fn.crossplane.io/chart-values" "{}" -}}
{{- $missing := include "talos.missingPaths" (list "" (fromJson $recorded) .Values) -}}

{{- $inputsInForce := list -}}
{{- range list "files/composition.yaml" "files/composition-claim.yaml" -}}
  {{- $composition := $.Files.Get . | fromYaml -}}
  {{- $value := include "talos.inputValue" (list $ $composition) -}}
  {{- $function := include "talos.environmentFunction" $ -}}
  {{- if and (get $.Values $value | default dict).environmentKey (lookup "v1" "Namespace" "" "kube-system") (not (lookup "pkg.crossplane.io/v1" "Function" "" $function)) -}}
    {{- fail (printf "%s.environmentKey needs the Function %s, without which every cluster's pipeline would stop. Install function-environment-configs first. If it has another name, set environmentFunction" $value $function) -}}
  {{- end -}}
  {{- range lookup $composition.apiVersion $composition.kind "" $composition.metadata.name | dig "spec" "pipeline" list -}}
    {{- if eq .step (include "talos.environmentStepName" .) -}}
      {{- if ne (toJson .input) (toJson (include "talos.environmentStep" (list $ $composition) | fromYaml).input) -}}
        {{- fail (printf "the step %s of the Composition %s is not as the chart writes it, so the chart could give clusters other EnvironmentConfigs. Copy the Composition to another name, point your clusters and the value defaultComposition or defaultClaimComposition at the copy, and delete this one" .step $composition.metadata.name) -}}
      {{- end -}}
      {{- continue -}}
    {{- end -}}
    {{- if ne .step (first $composition.spec.pipeline).step -}}
      {{- fail (printf "the Composition %s has the step %s, which is not the chart's. Removing a step deletes what it composes. Copy the Composition to another name, point your clusters and the value defaultComposition or defaultClaimComposition at the copy, and delete this one" $composition.metadata.name .step) -}}
    {{- end -}}
    {{- $inForce := omit (.input | default dict) "apiVersion" "kind" "metadata" -}}
    {{- $inputsInForce = append $inputsInForce $inForce -}}
    {{- $missing = print $missing (include "talos.missingPaths" (list (print $value ".") $inForce (get $.Values $value))) -}}
  {{- end -}}
{{- end -}}

{{- $sharesInput := not (or (hasKey .Values "claimInput") (has "claimInput" .Values.removedValues)) -}}
{{- if and $sharesInput (gt (len (uniq $inputsInForce)) 1) -}}
  {{- fail "the two Compositions have different Inputs, and would both get the value input, which changes the clusters of one. Put that of TalosCluster in input, and that of the claims in claimInput. To give both the same on purpose, list claimInput in removedValues" -}}
{{- end -}}

{{- range include "talos.paths" (list "" .Values) | splitList "\n" | compact -}}
  {{- if has . $.Values.removedValues -}}
    {{- fail (printf "%s is in removedValues, and is still set. To remove it, add --set %s=null. To keep it, take it out of removedValues" . .) -}}
  {{- end -}}
{{- end -}}

{{- $forgotten := list -}}
{{- range splitList "\n" $missing | compact | uniq -}}
  {{- if not (has . $.Values.removedValues) }}{{ $forgotten = append $forgotten . }}{{ end -}}
{{- end -}}
{{- with $forgotten -}}
  {{- fail (printf "these values are in force, and would be removed: %s. Pass them again, for example with --reset-then-reuse-values. To remove them on purpose, list them in removedValues" (join ", " .)) -}}
{{- end -}}
