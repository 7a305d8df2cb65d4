# No load balancer: Talos moves a private alias address and a public Floating IP
# between the control planes, without waiting for the function's next check.
apiVersion: talos.fn.crossplane.io/v1alpha1
kind: TalosCluster
metadata: {name: vip, namespace: team-a}
spec:
  talos: {version: v1.13.9}
  kubernetes: {version: v1.34.10}
  api:
    allowedCIDRs: [203.0.113.0/24]
    loadBalancer: {enabled: false}
    vip: {enabled: true, public: true}
  sites:
  - name: eu
    provider: hcloud
    credentialsRef: {name: hcloud} # the control planes get this token, to move the VIP
    images:
    - {architecture: amd64, id: "312345678"}
  controlPlane: {count: 3, machineType: cx23, zones: [fsn1, nbg1, hel1]}
  pools:
  - {name: general, count: 2, machineType: cx33, zones: [fsn1]}
