# Each team has its own cloud project, and its own office.
apiVersion: apiextensions.crossplane.io/v1beta1
kind: EnvironmentConfig
metadata:
  name: team-a
  labels: {talos.fn.crossplane.io/namespace: team-a}
data:
  talosCluster:
    api: {allowedCIDRs: [198.51.100.0/28]}
    sites:
    - name: eu
      provider: hcloud
      providerConfigRef: {name: project-a}
      images: [{id: "312345678"}]
---
apiVersion: apiextensions.crossplane.io/v1beta1
kind: EnvironmentConfig
metadata:
  name: team-b
  labels: {talos.fn.crossplane.io/namespace: team-b}
data:
  talosCluster:
    api: {allowedCIDRs: [198.51.100.16/28]}
    sites:
    - name: eu
      provider: hcloud
      providerConfigRef: {name: project-b}
      images: [{id: "387654321"}]
