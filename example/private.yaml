# No node and no load balancer has a public address. The nodes go out through Cloud NAT,
# and the management cluster reaches them over a VPC that it shares with them.
apiVersion: talos.fn.crossplane.io/v1alpha1
kind: TalosCluster
metadata: {name: private, namespace: team-a}
spec:
  talos: {version: v1.13.9}
  kubernetes: {version: v1.34.10}
  api:
    # The firewall filters private traffic too. These are the management cluster's nodes and pods.
    allowedCIDRs: [10.128.0.0/16]
    loadBalancer: {enabled: true, public: false}
  sites:
  - name: ew4
    provider: gcp
    network:
      existing: projects/example-project/global/networks/shared
      cidr: 10.20.0.0/22
      reachable: true
    gcp: {project: example-project}
    images:
    - {architecture: amd64, family: talos}
  controlPlane:
    count: 3
    machineType: e2-standard-2
    zones: [europe-west4-a, europe-west4-b, europe-west4-c]
    publicIP: {ipv4: false}
  pools:
  - name: general
    count: 2
    machineType: n2-standard-4
    zones: [europe-west4-a, europe-west4-b]
    publicIP: {ipv4: false}
  addons:
    cloudController: {enabled: true}
    csi: {enabled: true}
