apiVersion: talos.fn.crossplane.io/v1alpha1
kind: TalosCluster
metadata: {name: refused}
spec:
  talos: {version: v1.13.9}
  kubernetes: {version: v1.34.10}
  api: {allowedCIDRs: [203.0.113.7/24]}
  sites:
  - {name: eu, provider: hcloud, images: [{id: 312345678}]}
  controlPlane: {count: 2, machineType: cx23, zones: [fsn1]}
  pools:
  - {name: general, count: "3", machineType: cx33, zones: [fsn1], nodelabels: {team: a}}
  patches:
  - inline: {cluster: {network: {dnsDomain: example.local}}}
