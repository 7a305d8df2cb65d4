# The old control planes. The endpoint is their alias address, and the addons are inline manifests.
machine:
  certSANs: [10.0.64.126]
  features:
    kubernetesTalosAPIAccess:
      enabled: true
      allowedRoles: ["os:reader"]
      allowedKubernetesNamespaces: [kube-system]
cluster:
  apiServer:
    extraArgs: {enable-aggregator-routing: "true"}
  controllerManager:
    extraArgs: {cloud-provider: external}
  etcd:
    advertisedSubnets: [10.0.64.0/25]
  inlineManifests:
  - name: cilium
    contents: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: cilium-config, namespace: kube-system}
      data: {routing-mode: native, kube-proxy-replacement: "true"}
      ---
      apiVersion: apps/v1
      kind: DaemonSet
      metadata: {name: cilium, namespace: kube-system}
      spec:
        selector: {matchLabels: {k8s-app: cilium}}
        template:
          metadata: {labels: {k8s-app: cilium}}
          spec:
            tolerations: [{operator: Exists}]
            containers: [{name: agent, image: registry.invalid/cilium}]
  - name: cloud-controller
    contents: |
      apiVersion: v1
      kind: Secret
      metadata: {name: hcloud, namespace: kube-system}
      stringData: {token: EXAMPLEoldTOKEN}
      ---
      apiVersion: apps/v1
      kind: DaemonSet
      metadata: {name: hcloud-cloud-controller-manager, namespace: kube-system}
      spec:
        selector: {matchLabels: {app: hcloud-cloud-controller-manager}}
        template:
          metadata: {labels: {app: hcloud-cloud-controller-manager}}
          spec:
            nodeSelector: {node-role.kubernetes.io/control-plane: ""}
            tolerations: [{operator: Exists}]
            containers: [{name: manager, image: registry.invalid/hcloud-cloud-controller-manager}]
---
apiVersion: v1alpha1
kind: HCloudVIPConfig
name: 10.0.64.126
link: eth1
apiToken: EXAMPLEoldTOKEN
