# A cluster in the middle of a rollout, as it was stored. Its keys are throwaway ones.
---
apiVersion: talos.fn.crossplane.io/v1alpha1
kind: TalosCluster
metadata:
  creationTimestamp: "2027-01-01T00:00:00Z"
  name: everywhere
  namespace: team-a
  uid: xr-1
spec:
  access:
    generation: 1
  api:
    allowedCIDRs:
    - 203.0.113.0/24
    hostname: kube.example.org
  controlPlane:
    count: 3
    machineType: cx23
    site: eu
    zones:
    - fsn1
    - nbg1
    - hel1
  etcd:
    backup:
      credentialsRef:
        name: s3
      recipients:
      - age1pk2mgyx45n0zqzdwnna8g5qa5dwzcfrjfmepvzpc6kt5vlaa4e6q9udvn2
      s3:
        bucket: backups
        endpoint: https://s3.example.org
      schedule: 0 */6 * * *
    restore:
      force: false
      id: 1
      identityRef:
        name: age
      snapshot: latest
  kubernetes:
    version: v1.34.10
  patches:
  - inline: |
      apiVersion: v1alpha1
      kind: TimeSyncConfig
      ntp:
        servers: [time.cloudflare.com]
  pki:
    generation: 1
  pools:
  - count: 1
    machineType: PRO2-XS
    name: web
    repair:
      after: 10m
    site: par
    zones:
    - fr-par-1
  - configDelivery: Push
    count: 3
    machineType: e2-standard-4
    name: batch
    patches:
    - inline:
        machine:
          sysctls:
            vm.max_map_count: "262144"
    site: ew1
    taints:
    - effect: NoSchedule
      key: example.org/batch
    zones:
    - europe-west1-b
  - name: db
    servers:
    - install:
        disk:
          serial: S64GNE0R123456
        wipe: true
      name: db-one
      number: 1234568
    site: dedicated
  rollout:
    reboot:
    - id: 1
      pool: web
  sites:
  - images:
    - architecture: amd64
      id: "312345678"
    name: eu
    provider: hcloud
  - credentialsRef:
      name: robot
    name: dedicated
    provider: robot
    robot:
      vSwitch:
        site: eu
        vlan: 4050
  - images:
    - architecture: amd64
      id: 11111111-1111-1111-1111-111111111111
      zone: fr-par-1
    name: par
    provider: scaleway
  - gcp:
      project: example-project
    images:
    - architecture: amd64
      family: talos
    name: ew1
    provider: gcp
  talos:
    version: v1.13.9
---
apiVersion: v1
kind: Secret
metadata:
  name: age
  namespace: team-a
stringData:
  identity.txt: AGE-SECRET-KEY-1YSSEKDEU6LK9VSLLUW9Q7W9WKVN7PQ6EEASQ2689NZZ5EZYE8S7SN4AKPU
---
apiVersion: v1
kind: Secret
metadata:
  name: backups
  namespace: team-a
stringData:
  access_key: EXAMPLEstoreACCESS
  secret_key: EXAMPLEstoreSECRET
---
apiVersion: v1
data:
  digest: YWFjM2EwYWY3N2QyNjFkYjVjMjhjYmMwNjA4NWNkZjg=
  tls.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJrVENDQVRlZ0F3SUJBZ0lRZTlxQ0c3djhxTmQ0Ly83UXJSa1NCREFLQmdncWhrak9QUVFEQWpBVk1STXcKRVFZRFZRUUtFd3ByZFdKbGNtNWxkR1Z6TUI0WERUSTJNVEl6TVRJek5UQXdNRm9YRFRJNE1ERXdNVEF3TURBdwpNRm93TmpFWE1CVUdBMVVFQ2hNT2MzbHpkR1Z0T20xaGMzUmxjbk14R3pBWkJnTlZCQU1URW5SaGJHOXpMV05zCmRYTjBaWEk2YzNSbGNEQlpNQk1HQnlxR1NNNDlBZ0VHQ0NxR1NNNDlBd0VIQTBJQUJLMk8va3IyMHpPbTh4cnMKYTV2bG0zOVFUUUdGZ203YTNLU0s5Y0ljL2daTkxqeDM5TjBjWGhoNE10d0VTbzNEQ2ZDRnE2Wmc5dEdSQzZEMAp6akpwaFdLalNEQkdNQTRHQTFVZER3RUIvd1FFQXdJSGdEQVRCZ05WSFNVRUREQUtCZ2dyQmdFRkJRY0RBakFmCkJnTlZIU01FR0RBV2dCUnNHLzhpVkNGTDZlclovV1VHVGhZK3ZoNjg2akFLQmdncWhrak9QUVFEQWdOSUFEQkYKQWlBZEVVblNhcCtZdWFsZFNBekZNd0RFT1ZVOWVFamRwYXpiK21qZ2YyOElsd0loQU5HMGE4Y3Bvb0xBR3J4ZgpjekQrWUFjK3N1U3ZRcVRPSWh4U3NFbjJDaFZ5Ci0tLS0tRU5EIENFUlRJRklDQVRFLS0tLS0K
  tls.key: LS0tLS1CRUdJTiBFQyBQUklWQVRFIEtFWS0tLS0tCk1IY0NBUUVFSU0zNG5HY3BPSklMSzJTNXdIR2xPQzJFSGN6N0hGcVVxL1FiSTk2UG9PVHFvQW9HQ0NxR1NNNDkKQXdFSG9VUURRZ0FFclk3K1N2YlRNNmJ6R3V4cm0rV2JmMUJOQVlXQ2J0cmNwSXIxd2h6K0JrMHVQSGYwM1J4ZQpHSGd5M0FSS2pjTUo4SVdycG1EMjBaRUxvUFRPTW1tRllnPT0KLS0tLS1FTkQgRUMgUFJJVkFURSBLRVktLS0tLQo=
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: access
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: access
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-access
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-20
type: Opaque
---
apiVersion: cloudplatform.gcp.m.upbound.io/v1beta1
kind: ServiceAccount
metadata:
  annotations:
    crossplane.io/composition-resource-name: account-worker-ew1
    crossplane.io/external-name: everywhere-894e43-worker-ew1
  generation: 1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: identity
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-account-worker-ew1
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-26
spec:
  forProvider:
    displayName: Talos worker of everywhere-894e43 at ew1
    project: example-project
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    displayName: Talos worker of everywhere-894e43 at ew1
    email: everywhere-894e43-worker-ew1@example-project.iam.gserviceaccount.com
    id: projects/example-project/serviceAccounts/everywhere-894e43-worker-ew1
    member: serviceAccount:everywhere-894e43-worker-ew1@example-project.iam.gserviceaccount.com
    project: example-project
    uniqueId: "7000000000000000003"
  conditions:
  - message: ""
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 1
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: server.hetzner.m.crossplane.io/v1alpha1
kind: FloatingIP
metadata:
  annotations:
    crossplane.io/composition-resource-name: api-floating-ip
    crossplane.io/external-name: "10000001"
  generation: 8
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: api
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-api-floating-ip
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-23
spec:
  forProvider:
    homeLocation: fsn1
    labels:
      talos.fn.crossplane.io/id: everywhere-894e43
    name: everywhere-894e43-api
    serverId: 10000009
    type: ipv4
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    homeLocation: fsn1
    id: "10000001"
    ipAddress: 198.18.150.129
    labels:
      talos.fn.crossplane.io/id: everywhere-894e43
    name: everywhere-894e43-api
    serverId: 10000009
    type: ipv4
  conditions:
  - message: ""
    observedGeneration: 8
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 8
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: loadbalancer.hetzner.m.crossplane.io/v1alpha1
kind: LoadBalancer
metadata:
  annotations:
    crossplane.io/composition-resource-name: api-load-balancer
    crossplane.io/external-name: "10000002"
  generation: 1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: api
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-api-load-balancer
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-13
spec:
  forProvider:
    labels:
      talos.fn.crossplane.io/id: everywhere-894e43
    loadBalancerType: lb11
    location: fsn1
    name: everywhere-894e43-api
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    id: "10000002"
    ipv4: 198.18.150.130
    ipv6: 2001:db8:4f8:9682::1
    labels:
      talos.fn.crossplane.io/id: everywhere-894e43
    loadBalancerType: lb11
    location: fsn1
    name: everywhere-894e43-api
  conditions:
  - message: ""
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 1
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: loadbalancer.hetzner.m.crossplane.io/v1alpha1
kind: NetworkAttachment
metadata:
  annotations:
    crossplane.io/composition-resource-name: api-load-balancer-network
    crossplane.io/external-name: 10000002-10000004
    talos.fn.crossplane.io/needs: network-eu subnet-eu api-load-balancer
  generation: 1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: api
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-api-load-balancer-network
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-60
spec:
  forProvider:
    enablePublicInterface: false
    ip: 10.0.0.126
    loadBalancerId: 10000002
    networkId: 10000004
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    enablePublicInterface: false
    id: 10000002-10000004
    ip: 10.0.0.126
    loadBalancerId: 10000002
    networkId: 10000004
  conditions:
  - message: ""
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 1
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: loadbalancer.hetzner.m.crossplane.io/v1alpha1
kind: LoadBalancerService
metadata:
  annotations:
    crossplane.io/composition-resource-name: api-load-balancer-service
    crossplane.io/external-name: "10000002__6443"
    talos.fn.crossplane.io/needs: api-load-balancer-network api-load-balancer
  generation: 1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: api
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-api-load-balancer-service
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-83
spec:
  forProvider:
    destinationPort: 6443
    healthCheck:
    - http:
      - path: /readyz
        statusCodes:
        - "200"
        - "401"
        tls: true
      interval: 3
      port: 6443
      protocol: http
      retries: 2
      timeout: 2
    listenPort: 6443
    loadBalancerId: "10000002"
    protocol: tcp
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    destinationPort: 6443
    healthCheck:
    - http:
      - path: /readyz
        statusCodes:
        - "200"
        - "401"
        tls: true
      interval: 3
      port: 6443
      protocol: http
      retries: 2
      timeout: 2
    id: "10000002__6443"
    listenPort: 6443
    loadBalancerId: "10000002"
    protocol: tcp
  conditions:
  - message: ""
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 1
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: loadbalancer.hetzner.m.crossplane.io/v1alpha1
kind: LoadBalancerTarget
metadata:
  annotations:
    crossplane.io/composition-resource-name: api-load-balancer-target
    crossplane.io/external-name: lb-label-selector-tgt-talos.fn.crossplane.io/id=everywhere-894e43,talos.fn.crossplane.io/pool=control-plane-10000002
    talos.fn.crossplane.io/needs: api-load-balancer-network api-load-balancer
  generation: 1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: api
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-api-load-balancer-target
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-81
spec:
  forProvider:
    labelSelector: talos.fn.crossplane.io/id=everywhere-894e43,talos.fn.crossplane.io/pool=control-plane
    loadBalancerId: 10000002
    type: label_selector
    usePrivateIp: true
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    id: lb-label-selector-tgt-talos.fn.crossplane.io/id=everywhere-894e43,talos.fn.crossplane.io/pool=control-plane-10000002
    labelSelector: talos.fn.crossplane.io/id=everywhere-894e43,talos.fn.crossplane.io/pool=control-plane
    loadBalancerId: 10000002
    type: label_selector
    usePrivateIp: true
  conditions:
  - message: ""
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 1
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: v1
data:
  digest: ODRkZDAxNTU4YWJkZTYyOTA1NjE3N2RlZjU4OGQ1ZDQ=
  secrets.yaml.age: YWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IFgyNTUxOSBBbzJEVGFZcnNXalJDMzhoSnV3bFgzNWlqUC9HblM4aVYvaWF4d2c1aWdFClRRVGFZaVVhOUs3VWNZZC92Mi96Q0VvM1BmekhYZmZScnVJUGh6Rng2ZjgKLS0tIHRnWTVONU5mNlFjYzFkM01HeitlWXVDemVMa1dxN2tneWhFRmxmSDlnVlEKWADaxYvVbTs+lxE2gqre7vsyeYtTua8C4ilfuBO9vGADDZZe4gRJyvXXIq/fWdSSCKUEfJ5ZIQuxeCiIVFFUQi3m2ILNNPg+Wfc2bP6HRrcraF/XwtcK1x0RQgvkj7i3WQswQt6k6dwdtWbNpPNeM+p5XwJ4kAHlAuTO4nFMOo52Sip7Gyd0P8bz6epsJx27mi9Arf+z8iTUV31kiXuXfZXDXPorKjKnkLj2FFFW9Zx4F0xdNwNt/4e797t2oMW72JUHgIWLtNPuhDeXfE06D2abUUIxc9RGFHQDsVmRJf4sf4l0h3o51l9ps1vNtyFQGHm5DQPOwabjc3sGsgkKKxmJiTjPCJmrXjhCAy/duqTszHAUf4kwz6/R+n0owrUlbuTEI61eraHnMhdwGh6b/agDDMJESYto+ywWSJj2Y9UV50DGxQEgc8o7jcDFhUaM+oT4r7COte0YqWj5Gp6Rt++NPDZ6XjBzD5t6zcrhkZ/0BT+7OtCwnZF3ok6jH+ZjFBGCrxnVNfdDAiK8TLHbgaqaGaLvQREEbWiRyBXGElshC1iD5xOr8yUfhLu/B0bnOZBcxKpNHUKf2lFGE/gW7XFlfQsYxjQNt1fvXrxhzvLgJ2c3inZXr+7tAqRgc9rlmDoGQX+Jwf5GcU6g46CUgVK4WTeKOyCMJ1NeLx5lQSnu7mdqtzXpaYQ1oRnaEdmQI424ZooThd41vmhJfkqIJKGIYEcdhXC0JNYRgWHkCuzu1tQA6w2Zo/WmvRtfBNHdEIHgYk2adtV7wFz/Ne/S3aVOw8g2LBOSN8t/isG9h+LeRehzjEGEUnFeLUHzD3JnhHB3uXEFyagYVIIQsjzQ9sjhFAPw7UnuVCRFVPEbRPdkd8341Zfo7RMAULNOTljyCEM/p5IYbqfrDBItxDfFXiEbDyeYAqDZ7LFoyUIjr2x0EAfrnOg90THV64NHaa0NQ5ymiDI7OjravyxN38YdLt8fEvtemyuRJ2XTxKdldFn6hOAkOdB7RUIuWjqUo72XdwUJenjaTvgbQTksAMYBHsjO5XV49N2f6Ofi30gi07ccUXyD88nyOhoemW4kIJggexaRaB7EMitLmg57sO55MVv0HICPoY+ix3msly2r8hQF47Z5c+p9G3SAPxDY1Jfz5p/LQTHuDHt6YjyxgQIlHo9d5sy7Lc6PH/UgPlZjBRNHbNpj33nAJac9kFcmpDaMQ/K0GyAn55xZKpPzh41dJFQZL196iR6fEU9Sx/7ooSjgnPKpZLL9HOzDVH1X+NXdtY1cUEA7qsToci1yBlvUvn6/FUwawXYEFirSg936RCbhcx+9zTxuNKXs3iUyxP/DdGlzvOaTfi1fgF5rigHKth4IbeEJUKuXw4PC+Ik4TSMWHHw+2dzr3ehLYlz8QynCdkUpXk2yJIsAxh7h0GwwerVPRgHqMXCYKWi+qvzQA1+7msrS2OcSXSgoTmWZJFDXhUdzlQdmVXyer1xbCwezH3Da/UQZaU9oOk7j904Pi1HMIg1s1vs1Imh2HxXa7mp6W+LTxXDcRHrbKY0Nu8BveT2LP5clb4SOgQml0aruwF7KAgXo3uJwMRta8FZIO8sqo0kTZ7aw9ewRKoFRBZR0JpxBjdO8EkWn7ZCSN9tAO2SjerOMMLfx1Kf4+v2NG/+mBR2Mp0P2TzxC1WDuBi/QN6P72yawD93gTNnoJD070yirA9OHDB0pcv0VGO+6Y2Zj3QJM1SPVN9clV1dy79nWnKo3w3UCh9XCLVhyhoU7xAlWg4O8FJLt/kXcuuh//VhRA2rvj6nVINKHzT+CPE/JPYi3yT5xME+tu+xILu8EDxJBXFKbcZoaQ4pkK+5ZtnWpU4i9mdEd4CHrXXvtd+2s5MdzlnM0jxRo5ens9waVwnJEnEoedlLzgPK+76YC2/NQC1rdf6yZNAdMxbAhmRnww0AuV+IEOdrTSCRz0oO8FMuAbhtpLLIXMgfytyuVUlS9x3T/cc3YvjZR3GulHbE1N1CnNjbMD0yW2ZzXtRZiEp3RhlwiZpGNoej3jSSXmlip52qmjX18yrep5huUkDezaNKI6J+eQ+wntUERBTvuooHaBJn6PN9kmTSv+pGaMymRA1MF7L+ima5E870+9tM242bngcuP4leduKJ9nErDdvZIk6uCc7Y6fwUA6tG9VlyhJSmdOI6vNPGZzfpBvSwEnln7Tlsktm1KolhHCGEz7o3teYjB5ve+KnQhlXkEriO7WSna8Gxb6yOLnoQzTWEcycwFeK9DTHXKWkM0sTQdF4LjhPO4IyqIroct+hAayCtDF6xsoBSoCcgoVi4Ta2trV7uBiSll+/HCSKTdR6vhwBm5f4bVh0s8aL2IkC1c7omPrOACxcAjbzSkGwJp/5Wica34HI4JK8QoW/RGipB/FIJ8AQrah81iVp1f3uYOTb06LT5/Ssv65FtiMMJaEA6k+nZ7MzYjPOpv+WhKQ8l6Lp5ogzCmQot9eMeEJG0pqMmk0D/ujK9Hd7FguvEhe4qkAL4fCi7L1U8zgmS2sno2piai3/kzw+OvfOiqLTbefoQUjWWlzWR+bGjQ1LqO3rJCFwk0wkATs72hBWtfRwqSRBn3MWCnD904AxVw/X7VRt9ueD7rvihuqydDsO2C5OSwsy0/Bf3N8h+BkF+eVNm1L23uMJnxiQsSd/PGkLKQuxAcLM8k8cLRuYfk4gwU1em7aX2ZSE4RM3UD1PD5E8/hymPfzysywu9Mf8M8YJeaYBRwu+1I7cSUaf0wm9NVZCNBytzSaEQ/BdY4FXyKm/V6ruwGiGvZDWtcdypjgnmojmsFC99T3cFkP+/a64uITDMp0zNTyV1+4dTZkL04oPnWtdZIHbag5UJFqb52R493udSrI28wRpds0coe7TjfYUNnQ3EBbk6XOHk3Mk53O02+MauUKop0XaUyuRvM6KU+5GtGlq2YPKTXyEc6LFqXX+3AtkfVnpm9JR17ONOBx7M+USkRRuaTcoJXuqqUuqlsRRosAzloK/H7YgTboueZ1SJWC/6JSl/XGbxrOmjE6rMDinz7r8cU417jHsL4I8NI5E82e++F4JStRRwSfZDY/h7Rogwi+awGuNqohlSbNvJnSxC4Xc3Xzx3NzXJhE7wj67Wory2DANITN+n8Halnfe20HLFCSig3Q8mjtZKNWVfzCH1rn4zXMuvL0Rp+u2hK8nRe24GbAorv995iJpfxxhc6VwozbWRiH8uDdKhRtx0a4HoV0+RXHRJwHjDyK9ZmK5HwmAzKMx4BNCkXgCLKFp9WxdZS1rFwt4GQg/paph382Z0dVUKnkL4nT7ODWq7XFsTW1e4oz+2rnM+SOtbPPjW4+DxKj0uSjkWc1jvC4oLtOWDzuqzhHZhVutjL75x9GsfCfxmU+HfFDIuxRkYrnjQ82vnPkMdBv91+hRhddypM9ATVERKhklBE6f04CDfHoYWpAwObTDR6lKDL827oLLb3VkfBoM1PXyJ0BxkCUDJvJCH29NwFlrSDJpXFv4t8dG8FojPQ1GLyY5Ob6Y9zm4Q0rHrF3iGzAZ1CrZh/jrqaapzpCvtYw/inGpWdXnLAJkJXN1zHtUQc3hMqiuIBbneCnY/fPSH80/vI6LXEdkCliIHB9aN6ZpURYlYcqtcN6q03ja2qi+vPS4/vG62wiORyeDFcMIoVSiQ+3HsDXQ904QlhqBwrStQ7fP86G5/DE2RpzyFo2UJIyRgRRY5mwuIkkb/ISMZiqZ+8D2NLLnSfQhSM0kNSFxFUzB1qV+3567FbcJBs4/S1EbAo4fVwcdwLsJuFEmkeeYxVLbqhlwWk71N8wzJi2ICJHd2p6cJe1pJSjs7iCoL37SdFKb0GQbrmLpOpaohspc55+3ZYvrbty/qd1OpZo1OUcnkeLJrMWlHYGXtFYSbkDzVAQxrUTKTjOjLuxBsjA5vfukAIBCeBOYFRVcBD2k8LCxboLp23K100wJw4S2m2jg7rgrBLd1V+kwSLtc0JEIXWYx1tjyYAkYUz8qzVmZMMHVuU7cUpw4eSUvUuovLkA4yW7gAqP1Oc7NC4Ng+r8Z4ZQcxboKceR4x3dx1CArJDOtLp+Jl3wp8rTBPvt9G0lDttWpGM6PP3CG9x/UkPUUdjjRAqzMaGsdxKCmSleoihThRarLl4rrBxNMn8xj5f0sNlmre3UeRSfnRjCWPjp1jq3qDRRs0zv0hXBXWmJmmTKOXMn9O8KptQNLZMaMLCpoxXfk/VEnjUMF+sxxsiHrdVYyUr3T/4WB9xSkIDdrE7OsNHYjCjBjN/fI2xcRUTxmNbpaHfLEOZ9FOo8cfVY63NMs1b7xEYeZdAfUeuicQ1v7sfFaQf7b5WdoXJ1xS0BGXuhncrJemYoFZrD0EVoBUWGZz+pJhPBLobIOPZucKtXluL18WhHdMZSJZKTzQELOuJUbDXAN9FfRtExIV6p5CNcysKo/sEeUuGGqufTLeoYILd6CEn3lw15Y2TWDe1/8BQerY3PJgjdQ+acZvHT4DLs4/QX0OGKdsY4U9GzLfpWrjikTxVIhkC36bfNTwtFBPN2e0bP8Y7wAbp0tGiG6CW25jmFa+3sWCW7AzngcVni3EMeevGs8lhZOE9CGHO9E2R8f8pbtvL1MwjpgJMKSzxlOYqFPHB8TGOPf365ElVUk9QF+nn9wjPboKHInNw8pPygrTLMptYkDSTScn2lcupvh8fEn3Ah0beDWvaRYtJ4L3vJv7w41eWKCvd+3s4OtfG1bnTQq8YWyaLnLY7j/JGsquyUymwOINHSzQDvkjjpUCet3tWPXSEyatmkTsx6ftrgw6aoQ5zF6qP3w2S2kdp+hiAxRyCps/y/TBQEk2PwxhzcZ2y/s02xJK9vz2//4LI8RvRVGl6EaY9J68dET9SB0vHbqWzJB8Xv792svcCUwMk+NAg9HKKDJwpCNuzVK5FEVdWEL3gaHOvGKH+8KaFgNFYGtwUZVQDG8ut4eS/PIJPniZck0C6vDAW5Ij0afyd3IC69UCWsAJVmw7HuRFYHVUwD0n2bqXoCe9uQY8dbBHMsXK3invyKU8fKC6Aq6Ed+saHlyMhonQdlos4JKu+RCSdaqibARjvT5GRHeiLZH/G2ECs19Ska0F2TabGk/9dygrjFLxeqgevbOApFsVUZT61MxslkD8UpdLddZNi6aZgQZ1GaYjE7D2fp7ghuthYkb+JU7Ovnn4W/3LL4A9QDe8KhyUIv6uL4XBYU81WFje/Oa9lGpa2X7Jrbw5yemOyDstt57etsz2i0OLpn0YylHQxw33QpSqp6w+LFpywNy3qef7miS8DltgKbu5F8qOeqtetBkylieg2441VZ+W55rHXWODqaUim/2t059QR2UMVsr20hgP//ZBPAOs0f4GS73wB30hk5jEk/UxtVgrR9ZuJZvwCU19fs/6KYFLMAUtwO68WCFLOV/5e4+s2IsEVU9gQmWLVdnCgjC15mc5UT8ISyMRU3pbLfi8MiOJXHIugE3+vvFGCs4Kl0rdygxJg0ueLMfRHvO3px0mV3eN9vH/JBo0YMf2TKEXeyfCs+kf0Bn4lxqb92RGYV9tToFb5bWy7c/iVuBkniacYiFK7jqnOAWnnMO4Le7pKCDksqzsyK3FrFHFycAUWYDPvEysyIa78mLPIN/Nnps9tJD5nR6R+KWn3XFToFYfchyUSnwnMdh8gVoGmC5yo+NjK8JqjQTURWaWqe9I/DpnGPy/LhCCFW84RWkOuJUndR28Qxs0qWuvjq5JC8XVRPnw2WBwiHswtsDFRgYZ9DasbwXzlQO/umbFOCymDtP7UkLXGKxNVwmF6IiNMl3bE1tjjWzXABP7qdRs5PGmfy5CColoBCmbL7my6XssaSiHlF38ZD+MBbHRsbKoZTIw1t99oYzYdESlaWRQv+BRNjrJ6lavHD3GAleaPwp4nkE71SLY8fYqQDa4DGZ0XFd/1xS+pCvFae3+6ZKR7bnP2iOp4+lzbbKBXOPeOqdgBGm8wX6g3JGnlTkwv8Te0TDMHpuyM/d0/80ENLFdF+levlibwxbHveEZH6Ko8Z8lP2O27LuhWb9xOAgWNd6kcXrQqQ3l7CDQIGt3WLmX2PF0TOoXeBhRCKB4jil/cxpqTc7oM1o+BMos1dtY5pJegAvFzAR99maLI7BFYChr8ZgAaAxGctEvDVoUF4fLyRC0DOhshhWKwVmsMv0tcQ7iUJnCZfqH3b+H3fxtXDdndsIBCS/wVXY4SQCGW4PMkirtj8ohan6h2dwFHftlQRRbbQW/CX1bAVW9d0bzuDdVMjh2Cc4CQowvHZHEeVGZr2DLBrXc6MnQqgAtwtdLi2IW7ArPceYiYJl7yWwjm9PPt9o57kfLXp0+SjHX9/kKtddI76nkXVpB9K/bHky9cyq702B3HAwH1XN/XpnGI/+k/GQZ63vmuz7nLz/yRzvGuvLPI+rP9Jup1gFKwP9YpXyPJ57uCFpmomZZo7G/JtpprlR58xHirlJZVofHLNXmxCDlXMGRGEXOLvpcM1DqToMayiAGJzs6gWlqsPWujB9/ZtxYJocP3L4axFuOebkg+CfZczJdN7cqAqUO3COhxDhkPOregDWTorrj7OYoMkxQjDbU4IlkPA2xcJqQcReZw5miPnkecSBMtqfIFQGsGZGLELgRl/vz6X5VhIC99TeIrzcCq3ttk09oT4euSghK6PizGfE43GLTAusD7Dqn7x9+h3NXL21BaJj/TILdmOkK1I8+Ll8qPAyd3wF+aClKKooMW2aTwNaiNEKw8UxowANeUYwSpdENxqGU+M8eA8KXcdayjiQ6P+EbHbN2v3vQe2W8hafENDAI65cU85vUsAXwkNOjxMZXI1LJseAl/aweDiCPhP+UrJX4JEsgdhWrS6kc3rkvJ6qjEEh7kcHE44tYz2aKfv+mTn0X9pzUszVP/IAmkTkh6Fg7QO2zNBoZbfNTifIZ2gH815WQcK7Oha8Gt8QikgzuwdU4EdjijUga0QdAaA/bLN+/yK4lLFqaMBIFEJqklYb8ccg7iu6XO+vhGFPO6ueTHQmbaYHayN5zomKcF0JD/MQ6u52wCjuRZy90+hptRhUEyhO/F57cFP0ye9hRn7/YWOcMZTR5xbNDzzh+POvqQgNb9GbrkQ6naOB7AouFB0DDu4DxrKwSHXBsWaUDlcMI9lw8MN/uHALwZi1YwmKBDOY+aukVR9X+oAwTORv45gPBr6j4KbO1aMSnn9ah0jAPkPiIwVp+0Sv6t+7hohcUgxLwhtJasam5m0oKhxQbGKsv7QkVsGXIHT97XsVoqs2WE7SDoArZl/YZPkpPQLGkEHoOBpPoiulPeAsC1hiE1pU5phqQScz9ea+fGpfu45zZv0Z97dMiOGT/6saIn5zOKAM/UzNj8bIZ2CzSX7DXh9c9fzNA2F9K/5zrMAaE62v3NFV18362bJ+oEip3tJtJhHpENQKtvKSkmPPs8ahnx8MqZSLB8bwyNFCRYBX1qEWhuMcOZwoiQ2sGTvurFnGHoV9TCQkA/bqRPXI+WBkYcff0bFS8VDPbPQC3njB7YfMS6r76pPuI08X6qqdGgVaNfi4VmcPJsYZet1yWq/LFIzyusaVTfI5rKQV8Q4v5DS1Ggrnu8DlyANnxa8RtJOfMYsAjONzajgLMIHib38aalHhFEi3PUsp4Vlltkynd5z5sqQFLwHUTYBNFaRsnN9kZwP955hzi8Wl58ZObjS9dT9q9Vhqp0uT7XqEHz6kLJfGtwWm8H3skd+k9gASfWiN2RGGs7pKu/wvIB8E2s1hF+UCneLMvL8xK4XiBITViTa2sSO8b+ZN1I3qT1MPv22c8GquWCN3ZuE1Q5U31YdAzX4RqtLIMAoqLctU9BLvfuZECJc03+zno372XpkHlQXo2S0/sfX+mNBDqB7dg4j4FiDYtn+gEuLSsHp5R4zkvycEf9KOnUbMtJKQoe2fWtItcxcrIqBqt+jDicqP5u9DrIrPsqr3X+Ua2LS5U3O68f20i/U8z3QgfuQBisma/9YUPIzFX4Vg+IAtYHNtRsBRsdsBKu8/sjj1R4WHyvy3Bt9R66i49ixy6nUXvZF2IxHJzM5xXh71nIOpBYqTW85VIpvsJKipRwgKejL3zsfQbq5JncC8GWgoYsk/5lyPR6/sckA3qa+eG1Y/12G44uBj+Z4TFdHGj+odtEbhkHJeY2mKzHR4pfod/5qIoHGI78HSUpD+6JZCz+1Mr7r7yPqSf7oYvAN/W2h5uXq9P6mfcf1SSbaS53YaCdmq0QL7QR6/KK3R9MeRPU40YR0w2yIk5G7sqh1P+fBdwNmE82k8o/VqpWBESg4ne0b0xZu+m49jzg4J54fMgTqIc4PgxW43tfz/q2nk5NMT/I9p1aweRxDxn39LZSOldZ7wfw843vVXCGIQ3Af2XBuhVpg2emgejnHLJ1AI32AM2ORwikEzzjWDZ8lU4+yExItCfdtwJFe3ksrs8TCF20S8O/O5Zx3vjNagqdnvN4xhhg/hdMPYaPPIGGRdqTDH1LaDJiZBkQ2Kb2+Vy9/T9qlZ5kG1OckeevOPGVkFnRx0P5kf01y/bQdWNN4Lr3HlDkI408p2V9JiEmCN8dDRQry6d/oJ66kVYe9xOLeOasG+c3OZWOueiXE4lP2aj0cWO+wOfNldr+BVnFh747pfipNfEtJ93QEYG1EzC/GwlSEmf6FRYFF9H2XnY1p4zf7OJiiZXCmfvZE/CTu9kKJR8+nHLdHZnl4dzpjA4s4V51dB1XOXxOZ+gq2evKGZVh+vbOhry8GzoFMsKH1MU58w//K800F/Fp3x+tkXllPDp9VDti0v0tYcLxiBxPpPTVbcHMc5otTCLo2nmWUAishNc55/dJ2hjTg430yWbHqztW3l3PCbH2Jz9cvDeH1RxqbltX6If8H9kPj1G7n7kzz1Bq3oEoTf+CPSeGfgTQUyAtVIfEnTXLqn8pcmFwbEbzmufyWVLNUgZ+4iidIAQm4wB+Rmq/Gpnq1Z3WvBvmLp8+krUf5Bvsd0yNjmp23h9A/x8UobppABktmWY5my3k+IDsSTqCmX1U5cA/nM6tfa6yf6ij/Km1cDB91PiUtfA8x7ZvBBTKy+QCWwlNZBk3kAMp3zKd9r1xdN/AttRb2PuyPI+VqXfhi5BpsIInycFVXlka515uFFdoMZYdeUqI1AG3tizktIZCozr4KboAtddYEmCQ2A0qMYqRE20LozsBuS4ERYolrNpqF1xV+7ypXIuf1t4w0QjVuXbJrQOGB+u1VKcjGx14faUMIjpc+rbtahGiiM5W/LsOxfSowTQHuqTjbH8Wl1o9aq2qwOIBGzPzAelV4bin2ewbwbX7FFc/j2Ok0frNKkgqRuVmY4lEZtD9z7a4HhmFV585gOXUaLPpJT54NYjN3XwAcLQ+sXa8MlOlu2PaoT1ZNBsSF3Cqo3czjc9XYwlZTBsRucRQkOS5pnlh0w9kjjV2gYAc4OHzqdq3OERSGb12+JCA3SBlSOtjabYSktN+jR5EVvQLqK3paIjf2rXOb+Y0+0T4LU40buLePUGFbiB9PrejZUNhNzSprv5wikLuKJyDpRW6QLLoPfXw6CZCQHzATFvNGp3NTh8LqpoTgVZQ9MmxzfpKqX4DD21WZ/X9wzRTXHKooiUB/yhfREQ9dYt3YqqGfwh7vZOSpP/fQvAGgxLqSTHbq2vFPGWkF4pHpXZgbnJPb3YxnwgdWo2KaOLz+bau1TtOFDdsaruAp+d+N7iEuSmcyP4Z583qYx6v81aw56ZjSifuFeGJbg5/lE3ok+RrkCqhsW8EESTeTiGlUSpg5hAs2Ll04HMrFjtl4m00mR7NCcLuwmT3fz3exH0colTO1QxJwS0mcEnKylDECE52IjSI8rFhdn5P9HkD3o07Veb/a4oyiW+rzxRX6QxiVlTMTMPVEGaNxw9rZtOh3kXLB8fSkT8QLYw/+ti3ya8ZX1F14kUkRc7f9q+ezgDo3Mjj40s4u5s3CkOSAYZOn/VbF+2YGymZNY2Au6SJNF5FtIFfv3KHwAKpPyXMNVsJrizAaNslS++1/9n2TdiJPvT3suqykepCCxQgjfYU03+NGIJ2IlNhmNM/fG58fhTwkQJkTwHmPX36VNU5qxlORWQL44LTWh8vHsrebTabFY2asTbgn+h5rYFr/bfjg76DRQz1PYCJQ5QO3WspTfUfCH6eTt6LdNy6M4TX+pnpXhqF2iyjV0+9dwjgGYj+14p2esi326iKbx9mPI+TXPdE6rgaOTAdTevRpU6DIi9Yk/J0e8/9r8OYdVNgneZgulIvhOmW4tNmsWlhH9TkbTy0h0RB0E93Z6l+FQT3hkRMUXdo9ED6fesVDQdgx/lPlIagCHhvihm2BQMBgTPnE/6WP76ZhEtXI4m1Fuwi5J6tBynKof4rn2zX3t/ZGHsHBue2N0i1NwjlO9146udyjMifWwM0BwOch+SlzZct/AR5Kr3V/3KufM16mvEVOCosyH64tIEfa6c17FrelUctqXlyRt1rIrbY+7SE9ZYlPwBBUUE8dtuFspelo8el45jpXl19M5U5Cbnxrne3DEXbLkcoOYl80x/Wi0/eEfhoezCB/HBUdz0IGxoOqszw1eeuiGWl2cnHkRqusyFkaV3XzokREijnAU1gMP3JwGfBu4fXsG2LsYnqK4nDj72q+KHQs8AOxfuFWfQnE3yKbjlfkpTchXUgvs/6eB0YptqiVohB/Ob5ynBpVxKrTKMp0sszsNDTvzFY1l1O782MhncqujhdV3CsBmqzQ9QfVgsJs0WfkHPW/h7KZu52H2+wUDidIH0AoFpCRukJF7ZmqPuLGEW2hxCnxwwHN6NoD6vKwvU/v7vPD0U2hcBFfsAAqtopmV+p9KPcn2A+ye0x++uZUiayiqHChg/VmTRF1gvhU68oUvYnKpUZlD9FeeYW2EFzVXt6zhti1hEBAQkZcmbmg1SjxRBkdTcUYOnyrniU4zTByqDyttuIsntYr404sfaPKeLS/q4pz42o7L9EtWEoxZ/cng6oXYxSGOvvf8xPQCTJlAVLkWAnKZNUSHrZqctxro1nS9WJcEL1ft5JYcc9k6ELICH0gEFejn8WIgcKjdzhM6KOrag/tpxTLXCRfe0nAOlcPUxZ56ww5Kul7cputeSAVcdhoiIcsuKrUoAY50tNkWboWxg6ZtijHHAvJfDiVpCsYYImNR2yMoO3JcktTFd3vwM8DiL41fhqSmaGaqGWw5VW8RRxs15pFmIvbUN3z8c82V73Fcfwi44JMslEvQa5ycDIu+Leq4f0I3RtqbS9pKRV6a7sFgyf3Wk5DijVLyK2j55yXFvAO1TaPStVNMdZKCxApM6PA314C2TfL/dSOjq/Fo3iDhug/f9ptUEDSZEgTmAGlz3qHrQYxda1V8zU1RTh3MIMiE2yaOPZ7kWQ3Jc20Wk6CWDrbatbVrSryiKQri+Z8Fdu1o9nqSkruczbe0xo+X12rbBbiXU/9kWtcRoLjjfeSatsewmjzPgGFbJNqgLrLJ/fZlWca3CPLfv+MWnOrxwGxECmCPsXkrZW4zEnU8mT75juAbaHmkyGjZ8tVag45db18/faqgWECqu1sx1kBzjGeNOSdaN9ggWdooJEAlQZj9GJGMD/SU5y3b28SgjPinIFp02G4rNe8rckT+21fMHbnoYrpdy0Kf5YW2KZ2tOG6oCTpUAtaN4ZmJbqG4vvDdpMoUWhCd6PYWEQ+Wwz4wW/tyh1ZDB5qBoIpC4311tKPdiHhobgiV8r0+lK2lEq7Q+4sO3G+pKKC9udaGxnc9mxFksJX4lscgkI090JMjYEldpE/7+uDAwX4Ss3HSX97NjVoen24A==
  talosconfig: Y29udGV4dDogZXZlcnl3aGVyZQpjb250ZXh0czoKICAgIGV2ZXJ5d2hlcmU6CiAgICAgICAgZW5kcG9pbnRzOiBbXQogICAgICAgIGNhOiBMUzB0TFMxQ1JVZEpUaUJEUlZKVVNVWkpRMEZVUlMwdExTMHRDazFKU1VKUWFrTkNPR0ZCUkVGblJVTkJhRUp6ZW1OT1VHVmFVakZRYlhadGEwVmpkVEp2Y2tOTlFWVkhRWGwwYkdORVFWRk5VVFIzUkVGWlJGWlJVVXNLUlhkV01GbFhlSFpqZWtGbFJuY3dlVTVxUlhsTmVrVjVUWHBWZDAxRVFtRkdkekI2VG1wRmVVMXFaM2xOZWxWM1RVUkNZVTFDUVhoRWFrRk5RbWRPVmdwQ1FXOVVRbGhTYUdKSE9YcE5RMjkzUWxGWlJFc3lWbmRCZVVWQmFIVnVkVXR3TUZkTmJtSldlV3gzWWxwMU5FaHFTREJvUTNZeFYwMURjMnBOYXl0ckNuWlhNVlExVFN0cVdWUkNaazFCTkVkQk1WVmtSSGRGUWk5M1VVVkJkMGxEYUVSQlpFSm5UbFpJVTFWRlJtcEJWVUpuWjNKQ1owVkdRbEZqUkVGUldVa0tTM2RaUWtKUlZVaEJkMGwzUkhkWlJGWlNNRlJCVVVndlFrRlZkMEYzUlVJdmVrRmtRbWRPVmtoUk5FVkdaMUZWYjNrd2FYWm1SM1JyVkRremRrSmtNd3BNUzJoeGFITlVRVzFUV1hkQ1VWbEVTekpXZDBFd1JVRllPR2hWU1d4UGFWQkJiR0ZIWVVSaGEyZEdTRUkwUW5CR1ExcGtaazFtV2podGVUaExVV1JXQ2xaSEwySkdkbVVyWVVSNVZsWkllbFZKZUhGek5sSkxUMk12Tm5wS05WSkZPRU5sY1hoMGJtSndTVkV3UVVFOVBRb3RMUzB0TFVWT1JDQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENnPT0KICAgICAgICBjcnQ6IExTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUpNZWtOQ05IRkJSRUZuUlVOQmFFVkJOMUlyVlhJME0xWXpVRTV6YzJSclFWRlpOVzFNYWtGR1FtZE5jbHBZUVhkRlJFVlBUVUYzUjBFeFZVVUtRMmhOUm1SSFJuTmlNMDEzU0doalRrMXFXWGhOYWsxNFRXcE5NVTFFUVhkWGFHTk9UV3BuZDAxVVFYaE5SRUYzVFVSQmQxZHFRVnBOVW1OM1JsRlpSQXBXVVZGTFJYYzFkbU42Y0d4a1IwNXJUMjFLYUZreWRERmpSRUZ4VFVGVlIwRjVkR3hqUVUxb1FVVkJZakJUUVVKc1dtRXdRVTRyYlRWT2JYUjZMMHhEQ2tsSFdqQnFkMUpyWjJsUVRtTnliMHRQWlVReWJ6Qm5kMUpxUVU5Q1owNVdTRkU0UWtGbU9FVkNRVTFEUWpSQmQwVjNXVVJXVWpCc1FrRjNkME5uV1VrS1MzZFpRa0pSVlVoQmQwbDNTSGRaUkZaU01HcENRbWQzUm05QlZXOTVNR2wyWmtkMGExUTVNM1pDWkROTVMyaHhhSE5VUVcxVFdYZENVVmxFU3pKV2R3cEJNRVZCWm10dFJrVkRTelZ0VG1aTVpVaEJZMUl2VFZSUVEyVldXbkZqTWt4WWFVazBWMHR2TTFCc1p6aHJPR3hIY0RsMFVrTlRRMGhuZUVWVmJscEJDakpPZVdoSE1XazNWMDF6ZW5KdlYwbFFla0Y0YVRkclVrUkJQVDBLTFMwdExTMUZUa1FnUTBWU1ZFbEdTVU5CVkVVdExTMHRMUW89CiAgICAgICAga2V5OiBMUzB0TFMxQ1JVZEpUaUJGUkRJMU5URTVJRkJTU1ZaQlZFVWdTMFZaTFMwdExTMEtUVU0wUTBGUlFYZENVVmxFU3pKV2QwSkRTVVZKUzBKM1F6SkdSSFUxVmxWUE0ycFFiR3RSYlhodldIazFOa0puV1ZoRGNVRnZkVlpDZWxGbVkyWnhlQW90TFMwdExVVk9SQ0JGUkRJMU5URTVJRkJTU1ZaQlZFVWdTMFZaTFMwdExTMEsK
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: backup
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: backup
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-backup
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-17
type: Opaque
---
apiVersion: compute.gcp.m.upbound.io/v1beta1
kind: Instance
metadata:
  annotations:
    crossplane.io/composition-resource-name: server-batch-1
    crossplane.io/external-name: everywhere-894e43-batch-1
    talos.fn.crossplane.io/needs: subnetwork-ew1 firewall-site.ew1.internal account-worker-ew1
    talos.fn.crossplane.io/node-record: '{"format":1,"pool":"batch","site":"ew1","n":1,"ip":"10.1.16.2","shape":{"zone":"europe-west1-b","type":"e2-standard-4","arch":"amd64","diskGB":30,"diskType":"pd-ssd","ipv4":true,"delivery":"Push"},"server":"7000000000000000004","phase":60,"applied":{"config":"327cfd8723e913d4","talos":"v1.13.9","kubelet":"v1.34.10","mesh":true,"fixed":"s:d8d8b2 e:0eaeb6","authorities":{"n":1,"pass":100},"front":"d38f72"}}'
  generation: 2
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: server
    talos.fn.crossplane.io/id: everywhere-894e43
    talos.fn.crossplane.io/node: everywhere-894e43-batch-1
    talos.fn.crossplane.io/pool: batch
    talos.fn.crossplane.io/role: worker
  name: everywhere-894e43-batch-1
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-63
spec:
  forProvider:
    labels:
      talos-cluster: everywhere-894e43
      talos-pool: batch
      talos-site: ew1
    project: example-project
    tags:
    - everywhere-894e43-pool-batch
    - everywhere-894e43-site-ew1
    zone: europe-west1-b
  initProvider:
    attachedDisk:
    - source: placeholder-never-attached
    bootDisk:
      initializeParams:
        image: projects/example-project/global/images/family/talos
        labels:
          talos-cluster: everywhere-894e43
          talos-pool: batch
          talos-site: ew1
        size: 30
        type: pd-ssd
    machineType: e2-standard-4
    networkInterface:
    - accessConfig:
      - networkTier: PREMIUM
      networkIp: 10.1.16.2
      subnetwork: projects/example-project/regions/europe-west1/subnetworks/everywhere-894e43-ew1
    scheduling:
      automaticRestart: true
      onHostMaintenance: MIGRATE
    serviceAccount:
      email: everywhere-894e43-worker-ew1@example-project.iam.gserviceaccount.com
      scopes:
      - cloud-platform
    shieldedInstanceConfig:
      enableIntegrityMonitoring: true
      enableSecureBoot: false
      enableVtpm: true
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    bootDisk:
      initializeParams:
        image: projects/example-project/global/images/family/talos
        labels:
          talos-cluster: everywhere-894e43
          talos-pool: batch
          talos-site: ew1
        size: 30
        type: pd-ssd
    currentStatus: RUNNING
    id: projects/example-project/zones/europe-west1-b/instances/everywhere-894e43-batch-1
    instanceId: "7000000000000000004"
    labels:
      talos-cluster: everywhere-894e43
      talos-pool: batch
      talos-site: ew1
    machineType: e2-standard-4
    networkInterface:
    - accessConfig:
      - natIp: 198.19.0.1
        networkTier: PREMIUM
      network: https://www.googleapis.com/compute/v1/projects/example-project/global/networks/everywhere-894e43-ew1
      networkIp: 10.1.16.2
      stackType: IPV4_ONLY
      subnetwork: https://www.googleapis.com/compute/v1/projects/example-project/regions/europe-west1/subnetworks/everywhere-894e43-ew1
    project: example-project
    scheduling:
      automaticRestart: true
      onHostMaintenance: MIGRATE
    selfLink: https://www.googleapis.com/compute/v1/projects/example-project/zones/europe-west1-b/instances/everywhere-894e43-batch-1
    serviceAccount:
      email: everywhere-894e43-worker-ew1@example-project.iam.gserviceaccount.com
      scopes:
      - cloud-platform
    shieldedInstanceConfig:
      enableIntegrityMonitoring: true
      enableSecureBoot: false
      enableVtpm: true
    tags:
    - everywhere-894e43-pool-batch
    - everywhere-894e43-site-ew1
    zone: europe-west1-b
  conditions:
  - message: ""
    observedGeneration: 2
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 2
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: compute.gcp.m.upbound.io/v1beta1
kind: Instance
metadata:
  annotations:
    crossplane.io/composition-resource-name: server-batch-2
    crossplane.io/external-name: everywhere-894e43-batch-2
    talos.fn.crossplane.io/needs: subnetwork-ew1 firewall-site.ew1.internal account-worker-ew1
    talos.fn.crossplane.io/node-record: '{"format":1,"pool":"batch","site":"ew1","n":2,"ip":"10.1.16.3","slot":1,"shape":{"zone":"europe-west1-b","type":"e2-standard-4","arch":"amd64","diskGB":30,"diskType":"pd-ssd","ipv4":true,"delivery":"Push"},"server":"7000000000000000005","phase":60,"applied":{"config":"327cfd8723e913d4","talos":"v1.13.9","kubelet":"v1.34.10","mesh":true,"fixed":"s:d8d8b2 e:0eaeb6","authorities":{"n":1,"pass":100},"front":"d38f72"}}'
  generation: 2
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: server
    talos.fn.crossplane.io/id: everywhere-894e43
    talos.fn.crossplane.io/node: everywhere-894e43-batch-2
    talos.fn.crossplane.io/pool: batch
    talos.fn.crossplane.io/role: worker
  name: everywhere-894e43-batch-2
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-58
spec:
  forProvider:
    labels:
      talos-cluster: everywhere-894e43
      talos-pool: batch
      talos-site: ew1
    project: example-project
    tags:
    - everywhere-894e43-pool-batch
    - everywhere-894e43-site-ew1
    zone: europe-west1-b
  initProvider:
    attachedDisk:
    - source: placeholder-never-attached
    bootDisk:
      initializeParams:
        image: projects/example-project/global/images/family/talos
        labels:
          talos-cluster: everywhere-894e43
          talos-pool: batch
          talos-site: ew1
        size: 30
        type: pd-ssd
    machineType: e2-standard-4
    networkInterface:
    - accessConfig:
      - networkTier: PREMIUM
      networkIp: 10.1.16.3
      subnetwork: projects/example-project/regions/europe-west1/subnetworks/everywhere-894e43-ew1
    scheduling:
      automaticRestart: true
      onHostMaintenance: MIGRATE
    serviceAccount:
      email: everywhere-894e43-worker-ew1@example-project.iam.gserviceaccount.com
      scopes:
      - cloud-platform
    shieldedInstanceConfig:
      enableIntegrityMonitoring: true
      enableSecureBoot: false
      enableVtpm: true
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    bootDisk:
      initializeParams:
        image: projects/example-project/global/images/family/talos
        labels:
          talos-cluster: everywhere-894e43
          talos-pool: batch
          talos-site: ew1
        size: 30
        type: pd-ssd
    currentStatus: RUNNING
    id: projects/example-project/zones/europe-west1-b/instances/everywhere-894e43-batch-2
    instanceId: "7000000000000000005"
    labels:
      talos-cluster: everywhere-894e43
      talos-pool: batch
      talos-site: ew1
    machineType: e2-standard-4
    networkInterface:
    - accessConfig:
      - natIp: 198.19.0.2
        networkTier: PREMIUM
      network: https://www.googleapis.com/compute/v1/projects/example-project/global/networks/everywhere-894e43-ew1
      networkIp: 10.1.16.3
      stackType: IPV4_ONLY
      subnetwork: https://www.googleapis.com/compute/v1/projects/example-project/regions/europe-west1/subnetworks/everywhere-894e43-ew1
    project: example-project
    scheduling:
      automaticRestart: true
      onHostMaintenance: MIGRATE
    selfLink: https://www.googleapis.com/compute/v1/projects/example-project/zones/europe-west1-b/instances/everywhere-894e43-batch-2
    serviceAccount:
      email: everywhere-894e43-worker-ew1@example-project.iam.gserviceaccount.com
      scopes:
      - cloud-platform
    shieldedInstanceConfig:
      enableIntegrityMonitoring: true
      enableSecureBoot: false
      enableVtpm: true
    tags:
    - everywhere-894e43-pool-batch
    - everywhere-894e43-site-ew1
    zone: europe-west1-b
  conditions:
  - message: ""
    observedGeneration: 2
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 2
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: compute.gcp.m.upbound.io/v1beta1
kind: Instance
metadata:
  annotations:
    crossplane.io/composition-resource-name: server-batch-3
    crossplane.io/external-name: everywhere-894e43-batch-3
    talos.fn.crossplane.io/needs: subnetwork-ew1 firewall-site.ew1.internal account-worker-ew1
    talos.fn.crossplane.io/node-record: '{"format":1,"pool":"batch","site":"ew1","n":3,"ip":"10.1.16.4","slot":2,"shape":{"zone":"europe-west1-b","type":"e2-standard-4","arch":"amd64","diskGB":30,"diskType":"pd-ssd","ipv4":true,"delivery":"Push"},"server":"7000000000000000006","phase":40}'
  generation: 2
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: server
    talos.fn.crossplane.io/id: everywhere-894e43
    talos.fn.crossplane.io/node: everywhere-894e43-batch-3
    talos.fn.crossplane.io/pool: batch
    talos.fn.crossplane.io/role: worker
  name: everywhere-894e43-batch-3
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-845
spec:
  forProvider:
    labels:
      talos-cluster: everywhere-894e43
      talos-pool: batch
      talos-site: ew1
    project: example-project
    tags:
    - everywhere-894e43-pool-batch
    - everywhere-894e43-site-ew1
    zone: europe-west1-b
  initProvider:
    attachedDisk:
    - source: placeholder-never-attached
    bootDisk:
      initializeParams:
        image: projects/example-project/global/images/family/talos
        labels:
          talos-cluster: everywhere-894e43
          talos-pool: batch
          talos-site: ew1
        size: 30
        type: pd-ssd
    machineType: e2-standard-4
    networkInterface:
    - accessConfig:
      - networkTier: PREMIUM
      networkIp: 10.1.16.4
      subnetwork: projects/example-project/regions/europe-west1/subnetworks/everywhere-894e43-ew1
    scheduling:
      automaticRestart: true
      onHostMaintenance: MIGRATE
    serviceAccount:
      email: everywhere-894e43-worker-ew1@example-project.iam.gserviceaccount.com
      scopes:
      - cloud-platform
    shieldedInstanceConfig:
      enableIntegrityMonitoring: true
      enableSecureBoot: false
      enableVtpm: true
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    bootDisk:
      initializeParams:
        image: projects/example-project/global/images/family/talos
        labels:
          talos-cluster: everywhere-894e43
          talos-pool: batch
          talos-site: ew1
        size: 30
        type: pd-ssd
    currentStatus: RUNNING
    id: projects/example-project/zones/europe-west1-b/instances/everywhere-894e43-batch-3
    instanceId: "7000000000000000006"
    labels:
      talos-cluster: everywhere-894e43
      talos-pool: batch
      talos-site: ew1
    machineType: e2-standard-4
    networkInterface:
    - accessConfig:
      - natIp: 198.19.0.3
        networkTier: PREMIUM
      network: https://www.googleapis.com/compute/v1/projects/example-project/global/networks/everywhere-894e43-ew1
      networkIp: 10.1.16.4
      stackType: IPV4_ONLY
      subnetwork: https://www.googleapis.com/compute/v1/projects/example-project/regions/europe-west1/subnetworks/everywhere-894e43-ew1
    project: example-project
    scheduling:
      automaticRestart: true
      onHostMaintenance: MIGRATE
    selfLink: https://www.googleapis.com/compute/v1/projects/example-project/zones/europe-west1-b/instances/everywhere-894e43-batch-3
    serviceAccount:
      email: everywhere-894e43-worker-ew1@example-project.iam.gserviceaccount.com
      scopes:
      - cloud-platform
    shieldedInstanceConfig:
      enableIntegrityMonitoring: true
      enableSecureBoot: false
      enableVtpm: true
    tags:
    - everywhere-894e43-pool-batch
    - everywhere-894e43-site-ew1
    zone: europe-west1-b
  conditions:
  - message: ""
    observedGeneration: 2
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 2
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: v1
data:
  config.yaml: dmVyc2lvbjogdjFhbHBoYTEKZGVidWc6IGZhbHNlCnBlcnNpc3Q6IHRydWUKbWFjaGluZToKICAgIHR5cGU6IHdvcmtlcgogICAgdG9rZW46IHl0MnZyNS5ja2R2YW54aXdyc2h2YWNkCiAgICBjYToKICAgICAgICBjcnQ6IExTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUpRYWtOQ09HRkJSRUZuUlVOQmFFSnplbU5PVUdWYVVqRlFiWFp0YTBWamRUSnZja05OUVZWSFFYbDBiR05FUVZGTlVUUjNSRUZaUkZaUlVVc0tSWGRXTUZsWGVIWmpla0ZsUm5jd2VVNXFSWGxOZWtWNVRYcFZkMDFFUW1GR2R6QjZUbXBGZVUxcVozbE5lbFYzVFVSQ1lVMUNRWGhFYWtGTlFtZE9WZ3BDUVc5VVFsaFNhR0pIT1hwTlEyOTNRbEZaUkVzeVZuZEJlVVZCYUhWdWRVdHdNRmROYm1KV2VXeDNZbHAxTkVocVNEQm9RM1l4VjAxRGMycE5heXRyQ25aWE1WUTFUU3RxV1ZSQ1prMUJORWRCTVZWa1JIZEZRaTkzVVVWQmQwbERhRVJCWkVKblRsWklVMVZGUm1wQlZVSm5aM0pDWjBWR1FsRmpSRUZSV1VrS1MzZFpRa0pSVlVoQmQwbDNSSGRaUkZaU01GUkJVVWd2UWtGVmQwRjNSVUl2ZWtGa1FtZE9Wa2hSTkVWR1oxRlZiM2t3YVhabVIzUnJWRGt6ZGtKa013cE1TMmh4YUhOVVFXMVRXWGRDVVZsRVN6SldkMEV3UlVGWU9HaFZTV3hQYVZCQmJHRkhZVVJoYTJkR1NFSTBRbkJHUTFwa1prMW1Xamh0ZVRoTFVXUldDbFpITDJKR2RtVXJZVVI1VmxaSWVsVkplSEZ6TmxKTFQyTXZObnBLTlZKRk9FTmxjWGgwYm1Kd1NWRXdRVUU5UFFvdExTMHRMVVZPUkNCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2c9PQogICAgICAgIGtleTogIiIKICAgIGNlcnRTQU5zOiBbXQogICAga3ViZWxldDoKICAgICAgICBpbWFnZTogZ2hjci5pby9zaWRlcm9sYWJzL2t1YmVsZXQ6djEuMzQuMTAKICAgICAgICBleHRyYUNvbmZpZzoKICAgICAgICAgICAgcmVnaXN0ZXJXaXRoVGFpbnRzOgogICAgICAgICAgICAgICAgLSBlZmZlY3Q6IE5vU2NoZWR1bGUKICAgICAgICAgICAgICAgICAga2V5OiBleGFtcGxlLm9yZy9iYXRjaAogICAgICAgIGRlZmF1bHRSdW50aW1lU2VjY29tcFByb2ZpbGVFbmFibGVkOiB0cnVlCiAgICAgICAgbm9kZUlQOgogICAgICAgICAgICB2YWxpZFN1Ym5ldHM6CiAgICAgICAgICAgICAgICAtIDEwLjEuMTYuMC8yMAogICAgICAgIGRpc2FibGVNYW5pZmVzdHNEaXJlY3Rvcnk6IHRydWUKICAgIGluc3RhbGw6CiAgICAgICAgaW1hZ2U6IGZhY3RvcnkudGFsb3MuZGV2L2djcC1pbnN0YWxsZXIvMzc2NTY3OTg4YWQzNzAxMzhhZDhiMjY5ODIxMjM2N2I4ZWRjYjY5YjVmZDY4YzgwYmUxZjJlYzdkNjAzYjRiYTp2MS4xMy45CiAgICAgICAgd2lwZTogZmFsc2UKICAgICAgICBncnViVXNlVUtJQ21kbGluZTogdHJ1ZQogICAgc3lzY3RsczoKICAgICAgICB2bS5tYXhfbWFwX2NvdW50OiAiMjYyMTQ0IgogICAgZmVhdHVyZXM6CiAgICAgICAgZGlza1F1b3RhU3VwcG9ydDogdHJ1ZQogICAgICAgIGt1YmVQcmlzbToKICAgICAgICAgICAgZW5hYmxlZDogdHJ1ZQogICAgICAgICAgICBwb3J0OiA3NDQ1CiAgICAgICAgaG9zdEROUzoKICAgICAgICAgICAgZW5hYmxlZDogdHJ1ZQogICAgICAgICAgICBmb3J3YXJkS3ViZUROU1RvSG9zdDogdHJ1ZQogICAgbm9kZUxhYmVsczoKICAgICAgICBub2RlLmt1YmVybmV0ZXMuaW8vaW5zdGFuY2UtdHlwZTogZTItc3RhbmRhcmQtNAogICAgICAgIHRhbG9zLmZuLmNyb3NzcGxhbmUuaW8vcG9vbDogYmF0Y2gKICAgICAgICB0YWxvcy5mbi5jcm9zc3BsYW5lLmlvL3Byb3ZpZGVyOiBnY3AKICAgICAgICB0YWxvcy5mbi5jcm9zc3BsYW5lLmlvL3NpdGU6IGV3MQogICAgICAgIHRvcG9sb2d5Lmt1YmVybmV0ZXMuaW8vcmVnaW9uOiBldXJvcGUtd2VzdDEKICAgICAgICB0b3BvbG9neS5rdWJlcm5ldGVzLmlvL3pvbmU6IGV1cm9wZS13ZXN0MS1iCmNsdXN0ZXI6CiAgICBpZDogY3pONzJSTzR4cm5GUUpNRTFfblVxUkpQck1RclN5X2VycVVhdDc5T0Nzaz0KICAgIHNlY3JldDogclJRUHh4NW9ZNE1zWjFpMjY4RGk5RHFlSENycVZ5a05zbm1XV29KdjZDYz0KICAgIGNvbnRyb2xQbGFuZToKICAgICAgICBlbmRwb2ludDogaHR0cHM6Ly9hcGkuZXZlcnl3aGVyZS04OTRlNDMuaW50ZXJuYWw6NjQ0MwogICAgY2x1c3Rlck5hbWU6IGV2ZXJ5d2hlcmUKICAgIG5ldHdvcms6CiAgICAgICAgZG5zRG9tYWluOiBjbHVzdGVyLmxvY2FsCiAgICAgICAgcG9kU3VibmV0czoKICAgICAgICAgICAgLSAxMC4yNDQuMC4wLzE0CiAgICAgICAgc2VydmljZVN1Ym5ldHM6CiAgICAgICAgICAgIC0gMTAuOTYuMC4wLzEyCiAgICB0b2tlbjogc2Q1M3dnLng3YzJ4c2c0MTFxYjl4N2EKICAgIGNhOgogICAgICAgIGNydDogTFMwdExTMUNSVWRKVGlCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2sxSlNVSnBWRU5EUVZSRFowRjNTVUpCWjBsU1FVdEpkMlZsTm5KTVJVSkZhME5WU0d0a2NpOUhaREIzUTJkWlNVdHZXa2w2YWpCRlFYZEpkMFpVUlZRS1RVSkZSMEV4VlVWRGFFMUxZVE5XYVZwWVNuVmFXRkpzWTNwQlpVWjNNSGxPYWtWNVRYcEZlVTE2VlhkTlJFSmhSbmN3ZWs1cVJYbE5hbWQ1VFhwVmR3cE5SRUpoVFVKVmVFVjZRVkpDWjA1V1FrRnZWRU50ZERGWmJWWjVZbTFXTUZwWVRYZFhWRUZVUW1kamNXaHJhazlRVVVsQ1FtZG5jV2hyYWs5UVVVMUNDa0ozVGtOQlFWUlNjMGhVVkRGcVZ6TlhjM1pDYXk5aFJWVkhlVGxxYlc0elQyRlRRVlJLYnpWQlIweHJjSGd3U1dSb01scG9ReTlKWVZJcmRrRkJiazRLVDBnNE1VVkNVVUpaV1V4eksxRnFVM0ZMY25RNVMxTlpUbXRuTlc4eVJYZFlla0ZQUW1kT1ZraFJPRUpCWmpoRlFrRk5RMEZ2VVhkSVVWbEVWbEl3YkFwQ1FsbDNSa0ZaU1V0M1dVSkNVVlZJUVhkRlIwTkRjMGRCVVZWR1FuZE5RMDFCT0VkQk1WVmtSWGRGUWk5M1VVWk5RVTFDUVdZNGQwaFJXVVJXVWpCUENrSkNXVVZHUjNkaUwzbEtWVWxWZG5BMmRHNDVXbEZhVDBacU5pdEljbnB4VFVGdlIwTkRjVWRUVFRRNVFrRk5RMEV3WTBGTlJWRkRTVVEwYlVSMlRqVUtRVk5OVkVreGJrcG9jMHBPWWxreVUwZG9RbHBvU2pnNWJqTklSMnRRU25FMmF6Y3pRV2xCVldkV1VrOVFZM2QxWVVSU2VXdzVNemRRY0hCNU1sTmtOQXA0YWxwelYzaDROWHBuWkVwa01EaE5kWGM5UFFvdExTMHRMVVZPUkNCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2c9PQogICAgICAgIGtleTogIiIKICAgIGRpc2NvdmVyeToKICAgICAgICBlbmFibGVkOiB0cnVlCiAgICAgICAgcmVnaXN0cmllczoKICAgICAgICAgICAga3ViZXJuZXRlczoKICAgICAgICAgICAgICAgIGRpc2FibGVkOiB0cnVlCiAgICAgICAgICAgIHNlcnZpY2U6IHt9Ci0tLQphcGlWZXJzaW9uOiB2MWFscGhhMQpraW5kOiBIb3N0bmFtZUNvbmZpZwphdXRvOiBzdGFibGUKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IERIQ1B2NENvbmZpZwpuYW1lOiBldGgwCmlnbm9yZUhvc3RuYW1lOiB0cnVlCi0tLQphcGlWZXJzaW9uOiB2MWFscGhhMQpraW5kOiBTdGF0aWNIb3N0Q29uZmlnCm5hbWU6IDEwLjAuMC4yCmhvc3RuYW1lczoKICAgIC0gYXBpLmV2ZXJ5d2hlcmUtODk0ZTQzLmludGVybmFsCi0tLQphcGlWZXJzaW9uOiB2MWFscGhhMQpraW5kOiBTdGF0aWNIb3N0Q29uZmlnCm5hbWU6IDEwLjAuMC4zCmhvc3RuYW1lczoKICAgIC0gYXBpLmV2ZXJ5d2hlcmUtODk0ZTQzLmludGVybmFsCi0tLQphcGlWZXJzaW9uOiB2MWFscGhhMQpraW5kOiBTdGF0aWNIb3N0Q29uZmlnCm5hbWU6IDEwLjAuMC40Cmhvc3RuYW1lczoKICAgIC0gYXBpLmV2ZXJ5d2hlcmUtODk0ZTQzLmludGVybmFsCi0tLQphcGlWZXJzaW9uOiB2MWFscGhhMQpraW5kOiBLdWJlU3BhbkNvbmZpZwplbmFibGVkOiB0cnVlCm10dTogMTMyMAotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogVm9sdW1lQ29uZmlnCm5hbWU6IFNUQVRFCmVuY3J5cHRpb246CiAgICBwcm92aWRlcjogbHVrczIKICAgIGtleXM6CiAgICAgICAgLSBzbG90OiAwCiAgICAgICAgICBub2RlSUQ6IHt9Ci0tLQphcGlWZXJzaW9uOiB2MWFscGhhMQpraW5kOiBWb2x1bWVDb25maWcKbmFtZTogRVBIRU1FUkFMCmVuY3J5cHRpb246CiAgICBwcm92aWRlcjogbHVrczIKICAgIGtleXM6CiAgICAgICAgLSBzbG90OiAwCiAgICAgICAgICBub2RlSUQ6IHt9Ci0tLQphcGlWZXJzaW9uOiB2MWFscGhhMQpraW5kOiBUaW1lU3luY0NvbmZpZwpudHA6CiAgICBzZXJ2ZXJzOgogICAgICAgIC0gdGltZS5jbG91ZGZsYXJlLmNvbQo=
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: config-batch-europe-west1-b
    talos.fn.crossplane.io/inputs-digest: 72zivdoXTCHVhqS9nwSqz8RnPZ9RdhEgsX2qk12POm0M_Y4pjPBTRw_ytZhwKPVsyEFhbIXCT9opTg2uQlp5wRHyFsmI2WpP63B0yq8AyP1BqvgSPwra7E7qxF1idhvP09YIHMk5bYORIyfj0Fyktg
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: machine-config
    talos.fn.crossplane.io/id: everywhere-894e43
    talos.fn.crossplane.io/pool: batch
    talos.fn.crossplane.io/role: worker
  name: everywhere-894e43-config-batch-europe-west1-b
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-117
type: Opaque
---
apiVersion: v1
data:
  config.yaml: dmVyc2lvbjogdjFhbHBoYTEKZGVidWc6IGZhbHNlCnBlcnNpc3Q6IHRydWUKbWFjaGluZToKICAgIHR5cGU6IGNvbnRyb2xwbGFuZQogICAgdG9rZW46IHl0MnZyNS5ja2R2YW54aXdyc2h2YWNkCiAgICBjYToKICAgICAgICBjcnQ6IExTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUpRYWtOQ09HRkJSRUZuUlVOQmFFSnplbU5PVUdWYVVqRlFiWFp0YTBWamRUSnZja05OUVZWSFFYbDBiR05FUVZGTlVUUjNSRUZaUkZaUlVVc0tSWGRXTUZsWGVIWmpla0ZsUm5jd2VVNXFSWGxOZWtWNVRYcFZkMDFFUW1GR2R6QjZUbXBGZVUxcVozbE5lbFYzVFVSQ1lVMUNRWGhFYWtGTlFtZE9WZ3BDUVc5VVFsaFNhR0pIT1hwTlEyOTNRbEZaUkVzeVZuZEJlVVZCYUhWdWRVdHdNRmROYm1KV2VXeDNZbHAxTkVocVNEQm9RM1l4VjAxRGMycE5heXRyQ25aWE1WUTFUU3RxV1ZSQ1prMUJORWRCTVZWa1JIZEZRaTkzVVVWQmQwbERhRVJCWkVKblRsWklVMVZGUm1wQlZVSm5aM0pDWjBWR1FsRmpSRUZSV1VrS1MzZFpRa0pSVlVoQmQwbDNSSGRaUkZaU01GUkJVVWd2UWtGVmQwRjNSVUl2ZWtGa1FtZE9Wa2hSTkVWR1oxRlZiM2t3YVhabVIzUnJWRGt6ZGtKa013cE1TMmh4YUhOVVFXMVRXWGRDVVZsRVN6SldkMEV3UlVGWU9HaFZTV3hQYVZCQmJHRkhZVVJoYTJkR1NFSTBRbkJHUTFwa1prMW1Xamh0ZVRoTFVXUldDbFpITDJKR2RtVXJZVVI1VmxaSWVsVkplSEZ6TmxKTFQyTXZObnBLTlZKRk9FTmxjWGgwYm1Kd1NWRXdRVUU5UFFvdExTMHRMVVZPUkNCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2c9PQogICAgICAgIGtleTogTFMwdExTMUNSVWRKVGlCRlJESTFOVEU1SUZCU1NWWkJWRVVnUzBWWkxTMHRMUzBLVFVNMFEwRlJRWGRDVVZsRVN6SldkMEpEU1VWSlJtSXZlQzluV1VaSFRHVk5UMGczVmtaUGNreDRkMlJpUWxaT1dUWTNTV1JSZWxOQk5URmlhMmRoYWdvdExTMHRMVVZPUkNCRlJESTFOVEU1SUZCU1NWWkJWRVVnUzBWWkxTMHRMUzBLCiAgICBjZXJ0U0FOczoKICAgICAgICAtIGFwaS5ldmVyeXdoZXJlLTg5NGU0My5pbnRlcm5hbAogICAgICAgIC0ga3ViZS5leGFtcGxlLm9yZwogICAga3ViZWxldDoKICAgICAgICBpbWFnZTogZ2hjci5pby9zaWRlcm9sYWJzL2t1YmVsZXQ6djEuMzQuMTAKICAgICAgICBkZWZhdWx0UnVudGltZVNlY2NvbXBQcm9maWxlRW5hYmxlZDogdHJ1ZQogICAgICAgIG5vZGVJUDoKICAgICAgICAgICAgdmFsaWRTdWJuZXRzOgogICAgICAgICAgICAgICAgLSAxMC4wLjAuMi8zMgogICAgICAgIGRpc2FibGVNYW5pZmVzdHNEaXJlY3Rvcnk6IHRydWUKICAgIGluc3RhbGw6CiAgICAgICAgaW1hZ2U6IGZhY3RvcnkudGFsb3MuZGV2L2hjbG91ZC1pbnN0YWxsZXIvMzc2NTY3OTg4YWQzNzAxMzhhZDhiMjY5ODIxMjM2N2I4ZWRjYjY5YjVmZDY4YzgwYmUxZjJlYzdkNjAzYjRiYTp2MS4xMy45CiAgICAgICAgd2lwZTogZmFsc2UKICAgICAgICBncnViVXNlVUtJQ21kbGluZTogdHJ1ZQogICAgZmVhdHVyZXM6CiAgICAgICAgZGlza1F1b3RhU3VwcG9ydDogdHJ1ZQogICAgICAgIGt1YmVQcmlzbToKICAgICAgICAgICAgZW5hYmxlZDogdHJ1ZQogICAgICAgICAgICBwb3J0OiA3NDQ1CiAgICAgICAgaG9zdEROUzoKICAgICAgICAgICAgZW5hYmxlZDogdHJ1ZQogICAgICAgICAgICBmb3J3YXJkS3ViZUROU1RvSG9zdDogdHJ1ZQogICAgbm9kZUxhYmVsczoKICAgICAgICBpbnN0YW5jZS5oZXR6bmVyLmNsb3VkL3Byb3ZpZGVkLWJ5OiBjbG91ZAogICAgICAgIG5vZGUua3ViZXJuZXRlcy5pby9leGNsdWRlLWZyb20tZXh0ZXJuYWwtbG9hZC1iYWxhbmNlcnM6ICIiCiAgICAgICAgbm9kZS5rdWJlcm5ldGVzLmlvL2luc3RhbmNlLXR5cGU6IGN4MjMKICAgICAgICB0YWxvcy5mbi5jcm9zc3BsYW5lLmlvL3Bvb2w6IGNvbnRyb2wtcGxhbmUKICAgICAgICB0YWxvcy5mbi5jcm9zc3BsYW5lLmlvL3Byb3ZpZGVyOiBoY2xvdWQKICAgICAgICB0b3BvbG9neS5rdWJlcm5ldGVzLmlvL3JlZ2lvbjogZnNuMQogICAgICAgIHRvcG9sb2d5Lmt1YmVybmV0ZXMuaW8vem9uZTogZnNuMQpjbHVzdGVyOgogICAgaWQ6IGN6TjcyUk80eHJuRlFKTUUxX25VcVJKUHJNUXJTeV9lcnFVYXQ3OU9Dc2s9CiAgICBzZWNyZXQ6IHJSUVB4eDVvWTRNc1oxaTI2OERpOURxZUhDcnFWeWtOc25tV1dvSnY2Q2M9CiAgICBjb250cm9sUGxhbmU6CiAgICAgICAgZW5kcG9pbnQ6IGh0dHBzOi8vYXBpLmV2ZXJ5d2hlcmUtODk0ZTQzLmludGVybmFsOjY0NDMKICAgIGNsdXN0ZXJOYW1lOiBldmVyeXdoZXJlCiAgICBuZXR3b3JrOgogICAgICAgIGNuaToKICAgICAgICAgICAgbmFtZTogZmxhbm5lbAogICAgICAgICAgICBmbGFubmVsOgogICAgICAgICAgICAgICAgZXh0cmFBcmdzOgogICAgICAgICAgICAgICAgICAgIC0gLS1pZmFjZS1yZWdleD1eKDEwXC4wXC4oMFwuKFxkfDFcZHwyXGR8M1xkfDRcZHw1XGR8NlxkfDdcZHw4XGR8OVxkfDEwXGR8MTFcZHwxMlswMTIzNDc4OV18MTNcZHwxNFxkfDE1XGR8MTZcZHwxN1xkfDE4XGR8MTlcZHwyMFxkfDIxXGR8MjJcZHwyM1xkfDI0XGR8MjVbMDEyMzQ1XSl8KFsxMjM0NTY3ODldfDFcZHwyXGR8M1xkfDRcZHw1XGR8NlxkfDdcZHw4XGR8OVxkfDEwXGR8MTFcZHwxMlxkfDEzXGR8MTRcZHwxNVxkfDE2XGR8MTdcZHwxOFxkfDE5XGR8MjBcZHwyMVxkfDIyXGR8MjNcZHwyNFxkfDI1WzAxMjM0NV0pXC5cZCspfDEwXC4xXC4oMzFcLihcZHwxXGR8MlxkfDNcZHw0XGR8NVxkfDZcZHw3XGR8OFxkfDlcZHwxMFxkfDExXGR8MTJcZHwxM1xkfDE0XGR8MTVcZHwxNlxkfDE3XGR8MThcZHwxOVxkfDIwXGR8MjFcZHwyMlxkfDIzXGR8MjRcZHwyNVswMTI0NV0pfCgxWzY3ODldfDJcZHwzMClcLlxkKyl8MTBcLjFcLlswMTIzXVwuXGQrKSQKICAgICAgICBkbnNEb21haW46IGNsdXN0ZXIubG9jYWwKICAgICAgICBwb2RTdWJuZXRzOgogICAgICAgICAgICAtIDEwLjI0NC4wLjAvMTQKICAgICAgICBzZXJ2aWNlU3VibmV0czoKICAgICAgICAgICAgLSAxMC45Ni4wLjAvMTIKICAgIHRva2VuOiBzZDUzd2cueDdjMnhzZzQxMXFiOXg3YQogICAgc2VjcmV0Ym94RW5jcnlwdGlvblNlY3JldDogajZteVZodmpCY01Eb3BqYU9zQTh1ei9YV203N1VjWkVpWCtGaDJWeWFQUT0KICAgIGNhOgogICAgICAgIGNydDogTFMwdExTMUNSVWRKVGlCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2sxSlNVSnBWRU5EUVZSRFowRjNTVUpCWjBsU1FVdEpkMlZsTm5KTVJVSkZhME5WU0d0a2NpOUhaREIzUTJkWlNVdHZXa2w2YWpCRlFYZEpkMFpVUlZRS1RVSkZSMEV4VlVWRGFFMUxZVE5XYVZwWVNuVmFXRkpzWTNwQlpVWjNNSGxPYWtWNVRYcEZlVTE2VlhkTlJFSmhSbmN3ZWs1cVJYbE5hbWQ1VFhwVmR3cE5SRUpoVFVKVmVFVjZRVkpDWjA1V1FrRnZWRU50ZERGWmJWWjVZbTFXTUZwWVRYZFhWRUZVUW1kamNXaHJhazlRVVVsQ1FtZG5jV2hyYWs5UVVVMUNDa0ozVGtOQlFWUlNjMGhVVkRGcVZ6TlhjM1pDYXk5aFJWVkhlVGxxYlc0elQyRlRRVlJLYnpWQlIweHJjSGd3U1dSb01scG9ReTlKWVZJcmRrRkJiazRLVDBnNE1VVkNVVUpaV1V4eksxRnFVM0ZMY25RNVMxTlpUbXRuTlc4eVJYZFlla0ZQUW1kT1ZraFJPRUpCWmpoRlFrRk5RMEZ2VVhkSVVWbEVWbEl3YkFwQ1FsbDNSa0ZaU1V0M1dVSkNVVlZJUVhkRlIwTkRjMGRCVVZWR1FuZE5RMDFCT0VkQk1WVmtSWGRGUWk5M1VVWk5RVTFDUVdZNGQwaFJXVVJXVWpCUENrSkNXVVZHUjNkaUwzbEtWVWxWZG5BMmRHNDVXbEZhVDBacU5pdEljbnB4VFVGdlIwTkRjVWRUVFRRNVFrRk5RMEV3WTBGTlJWRkRTVVEwYlVSMlRqVUtRVk5OVkVreGJrcG9jMHBPWWxreVUwZG9RbHBvU2pnNWJqTklSMnRRU25FMmF6Y3pRV2xCVldkV1VrOVFZM2QxWVVSU2VXdzVNemRRY0hCNU1sTmtOQXA0YWxwelYzaDROWHBuWkVwa01EaE5kWGM5UFFvdExTMHRMVVZPUkNCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2c9PQogICAgICAgIGtleTogTFMwdExTMUNSVWRKVGlCRlF5QlFVa2xXUVZSRklFdEZXUzB0TFMwdENrMUlZME5CVVVWRlNVNUpLM1p3UkRCbVVrUTFNREpZVUhaNFRtSkRSRkJqYnpGM1EzWXdSMUZPU2l0Uk1EUjZNSHBvY2tWdlFXOUhRME54UjFOTk5Ea0tRWGRGU0c5VlVVUlJaMEZGTUdKQ01EQTVXVEYwTVhKTWQxcFFNbWhHUW5OMldUVndPWHB0YTJkRmVXRlBVVUpwTlV0alpFTklXV1J0V1ZGMmVVZHJaZ3B5ZDBGS2VsUm9MMDVTUVZWQlYwZEROMUJyU1RCeGFYRTNabE5yYlVSYVNVOVJQVDBLTFMwdExTMUZUa1FnUlVNZ1VGSkpWa0ZVUlNCTFJWa3RMUzB0TFFvPQogICAgYWdncmVnYXRvckNBOgogICAgICAgIGNydDogTFMwdExTMUNSVWRKVGlCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2sxSlNVSllla05EUVZGaFowRjNTVUpCWjBsU1FVeEhhRmxqYTFWalFXdEljVUp3WkVvcmFrTnhiVWwzUTJkWlNVdHZXa2w2YWpCRlFYZEpkMEZFUVdVS1JuY3dlVTVxUlhsTmFsVjVUVlJKTkUxNlJtRkdkekI2VG1wRmVVMXFTWGxOVkVrMFRYcEdZVTFCUVhkWFZFRlVRbWRqY1docmFrOVFVVWxDUW1kbmNRcG9hMnBQVUZGTlFrSjNUa05CUVZKVE5EVXhiWGRvVVRNeFpIWlliRGhZTm5Cc2FrVXZNbEJHVGxOTGVteDBUbmxFY25keWNGUjJTRFJwUzNNMldpODNDbFZ2T0dab05EZEVNWEp4Ym1WWFdqSjBXamRwVjFBNVV6aFVSbE5wWlRsa1EzZDBOVzh5UlhkWWVrRlBRbWRPVmtoUk9FSkJaamhGUWtGTlEwRnZVWGNLU0ZGWlJGWlNNR3hDUWxsM1JrRlpTVXQzV1VKQ1VWVklRWGRGUjBORGMwZEJVVlZHUW5kTlEwMUJPRWRCTVZWa1JYZEZRaTkzVVVaTlFVMUNRV1k0ZHdwSVVWbEVWbEl3VDBKQ1dVVkdRVkZPZEdGWk1FdFZLMnd4YUdKeWNtSXdaRmM0VDJsck9TdHBUVUZ2UjBORGNVZFRUVFE1UWtGTlEwRXdZMEZOUlZGRENrbElObFV5WVVweGJUUXJZbUZEYzJFMk1uUlFNVTVUV0ZkQ2NtTmhka0Z4TkZaTmRGSnhablpsTlZaMlFXbEJUeTlUV0ZNMUx5dERPVVJrU0hjMVFqRUtaVE54TjJacmFqTTVXVGRxU2pGNWVWVkxXRFpqYVV4aWRHYzlQUW90TFMwdExVVk9SQ0JEUlZKVVNVWkpRMEZVUlMwdExTMHRDZz09CiAgICAgICAga2V5OiBMUzB0TFMxQ1JVZEpUaUJGUXlCUVVrbFdRVlJGSUV0RldTMHRMUzB0Q2sxSVkwTkJVVVZGU1VKS2JXMWphV3hoUWtSTWFuVkRaVkppV1doSE5YRmtaM0JNZFRJNE5YcHlLek13WWxaeGRDOWtiMmh2UVc5SFEwTnhSMU5OTkRrS1FYZEZTRzlWVVVSUlowRkZWWFZQWkZwelNWVk9PVmhpTVRWbVJpdHhXbGw0VURscWVGUlZhWE0xWWxSalp6WTRTelpWTjNnclNXbHlUMjFtS3pGTFVBcElOR1ZQZHpsaE5uQXpiRzFrY2xkbE5HeHFMMVYyUlhoVmIyNTJXRkZ6VEdWUlBUMEtMUzB0TFMxRlRrUWdSVU1nVUZKSlZrRlVSU0JMUlZrdExTMHRMUW89CiAgICBzZXJ2aWNlQWNjb3VudDoKICAgICAgICBrZXk6IExTMHRMUzFDUlVkSlRpQlNVMEVnVUZKSlZrRlVSU0JMUlZrdExTMHRMUXBOU1VsS1MxRkpRa0ZCUzBOQlowVkJlREE0YkZZd2JqaGlPVEZhU205a1IyVTNOSFkzVmpCWlJscG5PRlJ1Ums4eUwxTkpVM2RPYURWMFdWUkZSR1ExQ201SlJXWjNkSEJpWlM4d1ptTjFNSGxTUjNrNFRFMVVPWEpzTldwSFZsZExObkpFVEZFM2MxZElUWFZJUzFFNFpXZzVUVGRUUVhSMVkzRkhWRmRKYkhVS1lXRkRaMEppTlhoUmRUVTFNemR2VnpaM2VUZExOQzh4U25adlZYUldNVVZyUlVaaWVXTk5iMnQ0ZDFKamVXSlpVR2RQY1daNlUzWkJMM05PZG01V1RBcEllV05OZW1JNWVrcDJNbmt5YjFsWWVURkVXako1V0VGYVpFUmhXVE5qWkN0a1UybGFaaTlsY2pkTEwzbzJkeTh2VkdWWlVWRnFRVzVEWjFsbk4xaERDazFXZWtGMU4ySm9kVVV3Y1ZVNGRuZGFLM05ZYlZKNFpFeGxXa1pIYjJjMmVsRkVkbkEyVDBZMlNtTnhUMUJITVVacU0wMXNRbU56WmpadVFXaFhWVklLTUZsS1pWZHFVVUZZU1U4eVFXYzFjMmhpUm5NNVpFSllRVEl6ZUVkbmVqSnRaVEZSYldaWldXb3haazByZVhwWWEwbENXRTFLVVRselFVMTZNMDFNT0FwbE5rcGhNRnBHY0hOaU9FOHZZV0Z0YlZkTmIySkJiVWt2T0ZOQ1JrVktlRVpUVW1kVGVHNXNTRlJPYVVNdmR6VktkVUkxYm1VeU9VbFJhVlJTVjBKTUNtSjJaRXRETW5odlNYUnlNbWxwZVhKRlJERlJMMEZTT0RGSWJtWTVlVFZ2WVhkdFdrc3haM05yYlVaWGJWaDNhak42ZWs1bkx5ODVVRmxLYzJNM04xTUtOa3d5YmxNNFEyTlZVVzB5U0ZreFYwcDVNRzlSYWpKeGVIRnNOVWM1YlZWU2JrUXZhWFZQY0RKbmNTc3JVR0phVTFJclEyZEZXazFhYmpoeWNXOUpiZ3BDVkVkc1RUVjBVaXQwSzBrMGNFUXpabk12ZVZkMFZpOXRhblJoVTBKdFNYTk1XRnB0WkdWMVFrbEllVE5UVVZCbGIyNHplVWR4Y0ZreldVNTJOMk15Q2xBdk5UTTBkVVpaTldKRE9DOXdiM0YzVWtaak9GUlBOV0prVlZCV2RtSm1iVE5rVW5GMGVUUlZURzAzSzBWdlZHTTFUMFo0VTFVdlFWbGpRMEYzUlVFS1FWRkxRMEZuUVVOTGVsYzRlamRZWkU5S01uUmphbXRpVWtNeGJEVTVVa2tyYVdoQlNDOTFSVEYxTWtGTVNuVkpjMHRqVjNaUVIwUnBOWE5FZFhGWGVBbzJiemd5VFZCRVlrWjFXVm96T0VjclYzUnlaSGg1VEU5SlpGVTBLMkl6YjJKaWVFSnZPVmw0VG01aGJHbFBaMGROY25adWRYSjFkbk0zVWxST2VIRTNDbEpGY2tkRmFUUktSalZ3Wm1jMGVuZG9SRmhoUkVsVmVXVnNPRVpWZDJkTWRHeFVSR0pCVVRObkwyUkZkRVIyUm0xSVdFVnllRkphUXpWUE9IRlhjbmtLZVhNdmQydE5OR1pOVjJGaVRYSjFkVmd2VEdJeVVsTk5kR0pHV0RKSlRUUmFhbTFNYVZCcVowa3ZSMWRsYlN0bFNIUkhWRXcxTXk5dmJEUjBXVFZyTVFwM05rVjVVMFI1ZHpWTmRUUlljekpCVFd4NWVYUnNjMU5DU2xWd1ZVSTBNMDEwZFdWTlRHNHJiR292WVdkVlJqWjBTRUl5U2pkWGRXWTJjR2x0WjIxM0NraEtielV5VkdRMWNYRjBlV3MxY25oRmVUZHVOSE0yUkVGMGN6VkdaVlpYTVc1Q01teEdhWE5VVW1oQ1RTOWFWR2RNYm1aSWJXbFhMMHg1TW1ab1ptd0tUV3hLYkdaalZUbEhiMDlyZVdaUlNEQlZSM0pOVEZSeU9GaDVhR2RZVUM5WWQzWm5NV2cyVW5jeFNUTkJSRkJMVTJsUFoyRTVTalZvYzBFMGNtOXVjd3BSZFVoR1JGVTBiRWxhU25vNVEybHhNRlZTV0dKc04wNHJibFEzVlZCM1JWUTRRVWN4VGpCSFYzaEZNMDEwUkZoRGRIcHBMMGRVVVhvd2FtVk1NSFV4Q2lzMlZrOHliMGx6TlRWRE9EUjVXalp4T0ZKWU9WUnlRMUJ6UWpCUVltZHpObUYzZFROclZYVlhLMlVyTUc5VGRVRjBSalJOYkhSeVJXRldlRzVQZFhRS2VIRlNWMGRYTlhKWlV6ZFJjbE5yTTNoWVRrZ3ZOVE5sYVRSUVUyNUtiM3BpVkRkd01YWk1VWEJCTlRod2IwcEdSR3hDUVdacFF6a3ZhMnQ2VDFaWU5nbzBXSGRzY1c1T09HcGpaRkk1T1VOcWMyaG5hRFZpYkdNMk5qTTJWVTRyYUROa0wwWm1Samd6TkhSYU0yVTVZelJCVVV0RFFWRkZRVE0xWVdwdGJtWmhDbkZFU0VsbFQyWldia0l6T1ZrM1JFa3ljR1JZWmtWNlkwcFhUR2RxZVU1R2MweHlSVTlXT0ZOaGVWRXhSRzFMUTFCbE1GaGxUa3RKTDNSTmJHbE5NVUVLZWxWVVRGWTJUR2N2TjJWaGNFTTVkMnhEVEZnMVZ6UlJOVUZaVEVWcE5IUk1TR1ZRVEZkMlNuSktUSGR1V0hvM1FUSnpURkZWWjNkdlZ6VmhXRloyTlFvMWFtVkhVVWRGY1VSRlUwUlNhbVY2YWpOcU5VSkRaamRMUVUxSFJqRlVlRTh6UzNReFRtdHNjak4zWmpONmFYVjNiRlZGY2tSd1pUSnVkM0pqVFZZeUNsaEJWekF4V25wV1JYVjVaVUV6YUhCUWJuTlBObXM0V0dSS2MxbFlZVEl6VjJsT1QyaHZTSHBsU3poTlEweDBOMUIwV0hwRE1HbFFVeTlOYmxVcllta0tWbU5WYkZkeVVXVlJZWFl3VkZoMFR6Qnpka1I2VWpKVGNFbGtTVVpKWmxWd1RsSm1VSE40ZG1aeU1qWlFlREpRVldjMFpEWnFUalpuZFV4bk5WUlFSZ3BIV0dodEwxSlVRa3B1VVdGRWQwdERRVkZGUVRWRVQwRTRiMGQyVFRZNWJFa3hZVWd3U0RrMmQyaG9NMllyU21sUVNWWnhTMGxETW1rME0xZFJibkpPQ2tNdmNsVjJUalZ3YjJzelRHRTVkM0U1V25Gb0sxSm5PRlZVVjI5QlZHZFlhM1ZZYm1wS2QwUXlibWx1TTJZeWF5OVRSV0VyYkVodmFGZE5UblpxZFc0S2RXc3dVRXByUlRkWWVWcDBVSFZsTVRWTmNrNDFPREpOWVVOd1VEUmhja2xKWld0VWJGQkNSQ3MxTWpaYVJtZzJhak5YVDJaSE5XWlNPRTFzTUd4aU13cG1WVWxIY0ZwaVVtVkpNMkowUzBZdlRFNVBkaXRVZG5Gd0wwTjZXRmh0TWxoRVpqUjJlamRHZVhGbWNXcHhOa2MzUWs1TmFVbElVV05aU1ZaRGIzQkNDbkZSS3pobU9VOHhVRmQzUjBWblkxZ3haMWsxS3paVGVrZ3dTVTVPZFVFMVUwUkdZMFI0T0VkMmJsbHRlbkZQYzBsaFVuZEtaRXRSVVRSbWRVb3lTMm9LUVcxbFUySllkWE5EYkVKWk1IUlFVM1I1WlVkSFRHeG5WVXRzTUd0M1ZVTkJUMFZCZEVwa05VTlJTME5CVVVWQmJGZFphblJoUW0xak9FdHZSVTV1WndwaGRYWkVSalo2VmpKUVNVNVlRbkJFWXpWMlNreDJka1J2YkRVMWNGWm5OR2d5ZW5aSmMybENMMGd3UkVaU1IyZDRjREI0TVVkS1NqZGFPRTVRUjJGNUNtSXdkM2QzV1hGT1lpODJSVkZ0U3pCWFNtdE9Tbkl6UTBrMVpGVkVWMkZpYjBoMWFUSmhhbU5XVTBabGNVOVdhVEJWZEdGcFJURm5RWGQxVVRSck0wc0taV1EwUWpGYVdqaHVaRFpaYW1OV2JGWm5kMGhOZFc1dlRYVXZhVFZZYldaaE9ETkdkMnBOZFRKME1WTlFVRGRZZVV0bU1XOTFibVYwTkdnNGJEaDFkUXAxU0VaM0swTkxjVTlFZVdvM056Wm1hbkZRWm5WVFJFNW9hVnBZV0hoMFVVazFSR0oxY1RSRWIxTXpNbk01UW5SS04wOHlNRXRLVkVaRWNXbFNhVkpoQ200d2ExWXJablowTlVnMlVrOHJjVXA0VUZFNFNISlFVVk0zT0RSVlZUZHlTbFZaUkZGQk9IaGhRVkJWZVRGNFVXWlZjVFpQV1hwS1NUaGlTRVZyTm1VS04xZElaekIzUzBOQlVVSXhibTlLUVM5RmVrVmtRWFpMUTJkcFdXczBkeTlVU1UxVVdFTnFUVVIxZG01cmJXZEZVMEZtSzFobVRXWXdTbTlxSzNaTmVBcFlOakpSYlROMFl5dGxWM2RWVTJsT2NIWXhRVWMxZDNrM0sweElNalJaTURkbGJVRkNkMDF4U1ZFd1duQnRkMVpxUkdWRFRFcGtTRGd2TTNnNWNqbFhDbFJMVlZWUWFsQklhVU40VnpWUFFWRjBTRnBXTVRCUGRVUnpZekJDYURkVlMzSnFkV3BhWjIxS2VUVlpkbW8zU0RaNlMzTldibnBpYURsUFRFNDVRV2dLZEdWU1prWnljRWszV21OUEwwTXpNMlkxTTBSbFZEbG5RM014WjB4VlpXWkxObk1yTDFnck0xbEVPR0pSVDFkcFF6WXdlWE5KTkd4VFIwbGpPVWsyS3dvMlRsYzRTbmRJU0VrMVFuaFFjbEJCVldKbmFqVTNRU3R2U1hCV2JFOVdVamtyTkV0d1pIWk1kakJwTm1obGQzSnJiakZUZFZsc1VtSlFZbEpFVjFKbkNrMUpaVWh4ZG5jMWQwNXdhVVptU1hCM1VqSXZlRlkwUWlzdllqQklabkZhUVc5SlFrRlJRMWhuVlZWemJuZzJNamQzVDNaTGIwZDFTMU5wZDB4M1pqUUtUR2xHY0VGelEyTkRlV0pwVkVaYWVrMTRLemRuYTJ0WGVYWklVVGxRWVhkdFduaDJNQzlOWlU5MFR6VmhTbVJOWVM5VmRIVlBXVlpLUW5kMVJFMWxad292UjBsMWQxSjVkRFpsVWpOYVVHdHlWekJZVEU1RllVWklTbGhhYjNOTmQyUjFRMmRXY25SblIzVkNNVmxGUm5Cb1VFdGtlbTlhVmtaNmREbDVkbVJVQ2pseE0zZ3dNR2tyY2xscE9FeGlaR3RJZFZSVU5uQlBVRmgwVGxCSlFVWk5Na3gxVkdScE5sTklVa3h2ZDJaSGExbFRObXdyWkZwbE5ISjNRVTV6Y3pZS01IWlJVMVZ3Y1dob00ybGFZakpISzFSemJ6WXlkMnBhV0dSbmFqZDBWelY1YUVOU1ZVRldlRk54UW5kS2VHTlNOR1IwVVRWV2MxcHhlRlEwTTNoNlVRcElaR1JQWlc1T1IyTXdWRzV4VEhod2JWTjBXVU14VVRCdFdtODFSWFpaY0ZORmVIWklTRFJsV2taMU0yTnlWR3hFTWxJNWJGZExORXBJYmpJS0xTMHRMUzFGVGtRZ1VsTkJJRkJTU1ZaQlZFVWdTMFZaTFMwdExTMEsKICAgIGFwaVNlcnZlcjoKICAgICAgICBpbWFnZTogcmVnaXN0cnkuazhzLmlvL2t1YmUtYXBpc2VydmVyOnYxLjM0LjEwCiAgICAgICAgY2VydFNBTnM6CiAgICAgICAgICAgIC0gYXBpLmV2ZXJ5d2hlcmUtODk0ZTQzLmludGVybmFsCiAgICAgICAgICAgIC0ga3ViZS5leGFtcGxlLm9yZwogICAgICAgICAgICAtIDEwLjAuMC4xMjYKICAgICAgICAgICAgLSAxOTguMTguMTUwLjEyOQogICAgICAgIGFkbWlzc2lvbkNvbnRyb2w6CiAgICAgICAgICAgIC0gbmFtZTogUG9kU2VjdXJpdHkKICAgICAgICAgICAgICBjb25maWd1cmF0aW9uOgogICAgICAgICAgICAgICAgYXBpVmVyc2lvbjogcG9kLXNlY3VyaXR5LmFkbWlzc2lvbi5jb25maWcuazhzLmlvL3YxYWxwaGExCiAgICAgICAgICAgICAgICBkZWZhdWx0czoKICAgICAgICAgICAgICAgICAgICBhdWRpdDogcmVzdHJpY3RlZAogICAgICAgICAgICAgICAgICAgIGF1ZGl0LXZlcnNpb246IGxhdGVzdAogICAgICAgICAgICAgICAgICAgIGVuZm9yY2U6IGJhc2VsaW5lCiAgICAgICAgICAgICAgICAgICAgZW5mb3JjZS12ZXJzaW9uOiBsYXRlc3QKICAgICAgICAgICAgICAgICAgICB3YXJuOiByZXN0cmljdGVkCiAgICAgICAgICAgICAgICAgICAgd2Fybi12ZXJzaW9uOiBsYXRlc3QKICAgICAgICAgICAgICAgIGV4ZW1wdGlvbnM6CiAgICAgICAgICAgICAgICAgICAgbmFtZXNwYWNlczoKICAgICAgICAgICAgICAgICAgICAgICAgLSBrdWJlLXN5c3RlbQogICAgICAgICAgICAgICAgICAgIHJ1bnRpbWVDbGFzc2VzOiBbXQogICAgICAgICAgICAgICAgICAgIHVzZXJuYW1lczogW10KICAgICAgICAgICAgICAgIGtpbmQ6IFBvZFNlY3VyaXR5Q29uZmlndXJhdGlvbgogICAgICAgIGF1ZGl0UG9saWN5OgogICAgICAgICAgICBhcGlWZXJzaW9uOiBhdWRpdC5rOHMuaW8vdjEKICAgICAgICAgICAga2luZDogUG9saWN5CiAgICAgICAgICAgIHJ1bGVzOgogICAgICAgICAgICAgICAgLSBsZXZlbDogTWV0YWRhdGEKICAgIGNvbnRyb2xsZXJNYW5hZ2VyOgogICAgICAgIGltYWdlOiByZWdpc3RyeS5rOHMuaW8va3ViZS1jb250cm9sbGVyLW1hbmFnZXI6djEuMzQuMTAKICAgIHByb3h5OgogICAgICAgIGltYWdlOiByZWdpc3RyeS5rOHMuaW8va3ViZS1wcm94eTp2MS4zNC4xMAogICAgc2NoZWR1bGVyOgogICAgICAgIGltYWdlOiByZWdpc3RyeS5rOHMuaW8va3ViZS1zY2hlZHVsZXI6djEuMzQuMTAKICAgIGRpc2NvdmVyeToKICAgICAgICBlbmFibGVkOiB0cnVlCiAgICAgICAgcmVnaXN0cmllczoKICAgICAgICAgICAga3ViZXJuZXRlczoKICAgICAgICAgICAgICAgIGRpc2FibGVkOiB0cnVlCiAgICAgICAgICAgIHNlcnZpY2U6IHt9CiAgICBldGNkOgogICAgICAgIGNhOgogICAgICAgICAgICBjcnQ6IExTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUptZWtORFFWTlRaMEYzU1VKQlowbFNRVXQ2UkZKamJ6RktiMVY0TlRKM1QyUkxWMk5EWVRoM1EyZFpTVXR2V2tsNmFqQkZRWGRKZDBSNlJVNEtUVUZ6UjBFeFZVVkRhRTFGV2xoU2FscEVRV1ZHZHpCNVRtcEZlVTFxVlhsTlZFazBUWHBHWVVaM01IcE9ha1Y1VFdwSmVVMVVTVFJOZWtaaFRVRTRlQXBFVkVGTVFtZE9Wa0pCYjFSQ1IxWXdXVEpSZDFkVVFWUkNaMk54YUd0cVQxQlJTVUpDWjJkeGFHdHFUMUJSVFVKQ2QwNURRVUZTYWs1VlRIbGxNaXMxQ2tVck5EQk1iRFIzTVdrNFprTjJXWFVyYzJoMGNIbEdORkZ4Y2pOcWIzVTJRVVoxYjJsMWFuRkpRMUVyVkZOUFpqQnVhREY1YlhKUE0wTTJLM056YVZJS1kySnljU3RZYmxGR1F6TkhiekpGZDFoNlFVOUNaMDVXU0ZFNFFrRm1PRVZDUVUxRFFXOVJkMGhSV1VSV1VqQnNRa0paZDBaQldVbExkMWxDUWxGVlNBcEJkMFZIUTBOelIwRlJWVVpDZDAxRFRVRTRSMEV4VldSRmQwVkNMM2RSUmsxQlRVSkJaamgzU0ZGWlJGWlNNRTlDUWxsRlJrbGpkVVpEVEVKVlFrRllDbkpLUkZkM2NrbDNabWxpZUc5VmFVMU5RVzlIUTBOeFIxTk5ORGxDUVUxRFFUQnJRVTFGV1VOSlVVUkxjVkp6ZFZwbVEyMWxhbUUxUTFvNFZtUndjMnNLYXpGWVQzSjVkbXN4WVVoRFNXTkJlbVZIWVhaUlowbG9RVTlvTnpocWVrVnFSbE5XUkRaNFdUSlBTMkp0UkVKV2FHcDVMM0p0VjJzNVZuSTBkRGt6TUFvMWFVSXdDaTB0TFMwdFJVNUVJRU5GVWxSSlJrbERRVlJGTFMwdExTMEsKICAgICAgICAgICAga2V5OiBMUzB0TFMxQ1JVZEpUaUJGUXlCUVVrbFdRVlJGSUV0RldTMHRMUzB0Q2sxSVkwTkJVVVZGU1VWRlYyNWxPVVpxYVZkYVVuY3ZXblJuWmt0U2RHZ3pVazl2VlNzNFJqWk5XVWd6V2xVcmVYWlBUbVJ2UVc5SFEwTnhSMU5OTkRrS1FYZEZTRzlWVVVSUlowRkZXWHBXUXpodWRIWjFVbEIxVGtNMVpVMU9XWFpJZDNJeVRIWnlTV0poWTJobFJVdHhPVFEyVEhWblFtSnhTWEp2Tm1sQmF3cFFhekJxYmpsS05HUmpjSEY2ZEhkMWRuSk1TV3RZUnpZMmRtdzFNRUpSZEhoblBUMEtMUzB0TFMxRlRrUWdSVU1nVUZKSlZrRlVSU0JMUlZrdExTMHRMUW89CiAgICAgICAgYWR2ZXJ0aXNlZFN1Ym5ldHM6CiAgICAgICAgICAgIC0gMTAuMC4wLjIvMzIKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IEhvc3RuYW1lQ29uZmlnCmhvc3RuYW1lOiBldmVyeXdoZXJlLTg5NGU0My1jb250cm9sLXBsYW5lLTEKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IExpbmtDb25maWcKbmFtZTogZXRoMAp1cDogdHJ1ZQpyb3V0ZXM6CiAgICAtIGRlc3RpbmF0aW9uOiAxNjkuMjU0LjE2OS4yNTQvMzIKICAgICAgZ2F0ZXdheTogMTcyLjMxLjEuMQogICAgICBtZXRyaWM6IDUxMgotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogREhDUHY0Q29uZmlnCm5hbWU6IGV0aDAKaWdub3JlSG9zdG5hbWU6IHRydWUKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IExpbmtDb25maWcKbmFtZTogZXRoMQp1cDogdHJ1ZQptdHU6IDE0MDAKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IERIQ1B2NENvbmZpZwpuYW1lOiBldGgxCmlnbm9yZUhvc3RuYW1lOiB0cnVlCi0tLQphcGlWZXJzaW9uOiB2MWFscGhhMQpraW5kOiBMaW5rQ29uZmlnCm5hbWU6IGxvCmFkZHJlc3NlczoKICAgIC0gYWRkcmVzczogMTk4LjE4LjE1MC4xMjkvMzIKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IFN0YXRpY0hvc3RDb25maWcKbmFtZTogMTAuMC4wLjEyNgpob3N0bmFtZXM6CiAgICAtIGFwaS5ldmVyeXdoZXJlLTg5NGU0My5pbnRlcm5hbAotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogS3ViZVNwYW5Db25maWcKZW5hYmxlZDogdHJ1ZQptdHU6IDEzMjAKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IFZvbHVtZUNvbmZpZwpuYW1lOiBTVEFURQplbmNyeXB0aW9uOgogICAgcHJvdmlkZXI6IGx1a3MyCiAgICBrZXlzOgogICAgICAgIC0gc2xvdDogMAogICAgICAgICAgbm9kZUlEOiB7fQotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogVm9sdW1lQ29uZmlnCm5hbWU6IEVQSEVNRVJBTAplbmNyeXB0aW9uOgogICAgcHJvdmlkZXI6IGx1a3MyCiAgICBrZXlzOgogICAgICAgIC0gc2xvdDogMAogICAgICAgICAgbm9kZUlEOiB7fQotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogVGltZVN5bmNDb25maWcKbnRwOgogICAgc2VydmVyczoKICAgICAgICAtIHRpbWUuY2xvdWRmbGFyZS5jb20K
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: config-control-plane-1
    talos.fn.crossplane.io/inputs-digest: jvs7dfnwZFrKtpXxatlBNm9T5ifLD2Ztn7Nu1fWVQLEGON-ucJ4Fblj78nIVwUOUhxDPnmd-0KL5Qu9R8f-8fWmNJCdb1kg9stvssB13iRiwAX2mCrqfNFyT1abnnx9QnkNaX1I-71RdEINXG-RyWn4aZRL_93lG2Q1v2C5h6Q2-KDUgpNgH0fs2IkhQukYA.B7kLxal6nN3VUP_00jX5cA
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: machine-config
    talos.fn.crossplane.io/id: everywhere-894e43
    talos.fn.crossplane.io/node: everywhere-894e43-control-plane-1
    talos.fn.crossplane.io/pool: control-plane
    talos.fn.crossplane.io/role: controlplane
  name: everywhere-894e43-config-control-plane-1
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-110
type: Opaque
---
apiVersion: v1
data:
  config.yaml: dmVyc2lvbjogdjFhbHBoYTEKZGVidWc6IGZhbHNlCnBlcnNpc3Q6IHRydWUKbWFjaGluZToKICAgIHR5cGU6IGNvbnRyb2xwbGFuZQogICAgdG9rZW46IHl0MnZyNS5ja2R2YW54aXdyc2h2YWNkCiAgICBjYToKICAgICAgICBjcnQ6IExTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUpRYWtOQ09HRkJSRUZuUlVOQmFFSnplbU5PVUdWYVVqRlFiWFp0YTBWamRUSnZja05OUVZWSFFYbDBiR05FUVZGTlVUUjNSRUZaUkZaUlVVc0tSWGRXTUZsWGVIWmpla0ZsUm5jd2VVNXFSWGxOZWtWNVRYcFZkMDFFUW1GR2R6QjZUbXBGZVUxcVozbE5lbFYzVFVSQ1lVMUNRWGhFYWtGTlFtZE9WZ3BDUVc5VVFsaFNhR0pIT1hwTlEyOTNRbEZaUkVzeVZuZEJlVVZCYUhWdWRVdHdNRmROYm1KV2VXeDNZbHAxTkVocVNEQm9RM1l4VjAxRGMycE5heXRyQ25aWE1WUTFUU3RxV1ZSQ1prMUJORWRCTVZWa1JIZEZRaTkzVVVWQmQwbERhRVJCWkVKblRsWklVMVZGUm1wQlZVSm5aM0pDWjBWR1FsRmpSRUZSV1VrS1MzZFpRa0pSVlVoQmQwbDNSSGRaUkZaU01GUkJVVWd2UWtGVmQwRjNSVUl2ZWtGa1FtZE9Wa2hSTkVWR1oxRlZiM2t3YVhabVIzUnJWRGt6ZGtKa013cE1TMmh4YUhOVVFXMVRXWGRDVVZsRVN6SldkMEV3UlVGWU9HaFZTV3hQYVZCQmJHRkhZVVJoYTJkR1NFSTBRbkJHUTFwa1prMW1Xamh0ZVRoTFVXUldDbFpITDJKR2RtVXJZVVI1VmxaSWVsVkplSEZ6TmxKTFQyTXZObnBLTlZKRk9FTmxjWGgwYm1Kd1NWRXdRVUU5UFFvdExTMHRMVVZPUkNCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2c9PQogICAgICAgIGtleTogTFMwdExTMUNSVWRKVGlCRlJESTFOVEU1SUZCU1NWWkJWRVVnUzBWWkxTMHRMUzBLVFVNMFEwRlJRWGRDVVZsRVN6SldkMEpEU1VWSlJtSXZlQzluV1VaSFRHVk5UMGczVmtaUGNreDRkMlJpUWxaT1dUWTNTV1JSZWxOQk5URmlhMmRoYWdvdExTMHRMVVZPUkNCRlJESTFOVEU1SUZCU1NWWkJWRVVnUzBWWkxTMHRMUzBLCiAgICBjZXJ0U0FOczoKICAgICAgICAtIGFwaS5ldmVyeXdoZXJlLTg5NGU0My5pbnRlcm5hbAogICAgICAgIC0ga3ViZS5leGFtcGxlLm9yZwogICAga3ViZWxldDoKICAgICAgICBpbWFnZTogZ2hjci5pby9zaWRlcm9sYWJzL2t1YmVsZXQ6djEuMzQuMTAKICAgICAgICBkZWZhdWx0UnVudGltZVNlY2NvbXBQcm9maWxlRW5hYmxlZDogdHJ1ZQogICAgICAgIG5vZGVJUDoKICAgICAgICAgICAgdmFsaWRTdWJuZXRzOgogICAgICAgICAgICAgICAgLSAxMC4wLjAuMy8zMgogICAgICAgIGRpc2FibGVNYW5pZmVzdHNEaXJlY3Rvcnk6IHRydWUKICAgIGluc3RhbGw6CiAgICAgICAgaW1hZ2U6IGZhY3RvcnkudGFsb3MuZGV2L2hjbG91ZC1pbnN0YWxsZXIvMzc2NTY3OTg4YWQzNzAxMzhhZDhiMjY5ODIxMjM2N2I4ZWRjYjY5YjVmZDY4YzgwYmUxZjJlYzdkNjAzYjRiYTp2MS4xMy45CiAgICAgICAgd2lwZTogZmFsc2UKICAgICAgICBncnViVXNlVUtJQ21kbGluZTogdHJ1ZQogICAgZmVhdHVyZXM6CiAgICAgICAgZGlza1F1b3RhU3VwcG9ydDogdHJ1ZQogICAgICAgIGt1YmVQcmlzbToKICAgICAgICAgICAgZW5hYmxlZDogdHJ1ZQogICAgICAgICAgICBwb3J0OiA3NDQ1CiAgICAgICAgaG9zdEROUzoKICAgICAgICAgICAgZW5hYmxlZDogdHJ1ZQogICAgICAgICAgICBmb3J3YXJkS3ViZUROU1RvSG9zdDogdHJ1ZQogICAgbm9kZUxhYmVsczoKICAgICAgICBpbnN0YW5jZS5oZXR6bmVyLmNsb3VkL3Byb3ZpZGVkLWJ5OiBjbG91ZAogICAgICAgIG5vZGUua3ViZXJuZXRlcy5pby9leGNsdWRlLWZyb20tZXh0ZXJuYWwtbG9hZC1iYWxhbmNlcnM6ICIiCiAgICAgICAgbm9kZS5rdWJlcm5ldGVzLmlvL2luc3RhbmNlLXR5cGU6IGN4MjMKICAgICAgICB0YWxvcy5mbi5jcm9zc3BsYW5lLmlvL3Bvb2w6IGNvbnRyb2wtcGxhbmUKICAgICAgICB0YWxvcy5mbi5jcm9zc3BsYW5lLmlvL3Byb3ZpZGVyOiBoY2xvdWQKICAgICAgICB0b3BvbG9neS5rdWJlcm5ldGVzLmlvL3JlZ2lvbjogbmJnMQogICAgICAgIHRvcG9sb2d5Lmt1YmVybmV0ZXMuaW8vem9uZTogbmJnMQpjbHVzdGVyOgogICAgaWQ6IGN6TjcyUk80eHJuRlFKTUUxX25VcVJKUHJNUXJTeV9lcnFVYXQ3OU9Dc2s9CiAgICBzZWNyZXQ6IHJSUVB4eDVvWTRNc1oxaTI2OERpOURxZUhDcnFWeWtOc25tV1dvSnY2Q2M9CiAgICBjb250cm9sUGxhbmU6CiAgICAgICAgZW5kcG9pbnQ6IGh0dHBzOi8vYXBpLmV2ZXJ5d2hlcmUtODk0ZTQzLmludGVybmFsOjY0NDMKICAgIGNsdXN0ZXJOYW1lOiBldmVyeXdoZXJlCiAgICBuZXR3b3JrOgogICAgICAgIGNuaToKICAgICAgICAgICAgbmFtZTogZmxhbm5lbAogICAgICAgICAgICBmbGFubmVsOgogICAgICAgICAgICAgICAgZXh0cmFBcmdzOgogICAgICAgICAgICAgICAgICAgIC0gLS1pZmFjZS1yZWdleD1eKDEwXC4wXC4oMFwuKFxkfDFcZHwyXGR8M1xkfDRcZHw1XGR8NlxkfDdcZHw4XGR8OVxkfDEwXGR8MTFcZHwxMlswMTIzNDc4OV18MTNcZHwxNFxkfDE1XGR8MTZcZHwxN1xkfDE4XGR8MTlcZHwyMFxkfDIxXGR8MjJcZHwyM1xkfDI0XGR8MjVbMDEyMzQ1XSl8KFsxMjM0NTY3ODldfDFcZHwyXGR8M1xkfDRcZHw1XGR8NlxkfDdcZHw4XGR8OVxkfDEwXGR8MTFcZHwxMlxkfDEzXGR8MTRcZHwxNVxkfDE2XGR8MTdcZHwxOFxkfDE5XGR8MjBcZHwyMVxkfDIyXGR8MjNcZHwyNFxkfDI1WzAxMjM0NV0pXC5cZCspfDEwXC4xXC4oMzFcLihcZHwxXGR8MlxkfDNcZHw0XGR8NVxkfDZcZHw3XGR8OFxkfDlcZHwxMFxkfDExXGR8MTJcZHwxM1xkfDE0XGR8MTVcZHwxNlxkfDE3XGR8MThcZHwxOVxkfDIwXGR8MjFcZHwyMlxkfDIzXGR8MjRcZHwyNVswMTI0NV0pfCgxWzY3ODldfDJcZHwzMClcLlxkKyl8MTBcLjFcLlswMTIzXVwuXGQrKSQKICAgICAgICBkbnNEb21haW46IGNsdXN0ZXIubG9jYWwKICAgICAgICBwb2RTdWJuZXRzOgogICAgICAgICAgICAtIDEwLjI0NC4wLjAvMTQKICAgICAgICBzZXJ2aWNlU3VibmV0czoKICAgICAgICAgICAgLSAxMC45Ni4wLjAvMTIKICAgIHRva2VuOiBzZDUzd2cueDdjMnhzZzQxMXFiOXg3YQogICAgc2VjcmV0Ym94RW5jcnlwdGlvblNlY3JldDogajZteVZodmpCY01Eb3BqYU9zQTh1ei9YV203N1VjWkVpWCtGaDJWeWFQUT0KICAgIGNhOgogICAgICAgIGNydDogTFMwdExTMUNSVWRKVGlCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2sxSlNVSnBWRU5EUVZSRFowRjNTVUpCWjBsU1FVdEpkMlZsTm5KTVJVSkZhME5WU0d0a2NpOUhaREIzUTJkWlNVdHZXa2w2YWpCRlFYZEpkMFpVUlZRS1RVSkZSMEV4VlVWRGFFMUxZVE5XYVZwWVNuVmFXRkpzWTNwQlpVWjNNSGxPYWtWNVRYcEZlVTE2VlhkTlJFSmhSbmN3ZWs1cVJYbE5hbWQ1VFhwVmR3cE5SRUpoVFVKVmVFVjZRVkpDWjA1V1FrRnZWRU50ZERGWmJWWjVZbTFXTUZwWVRYZFhWRUZVUW1kamNXaHJhazlRVVVsQ1FtZG5jV2hyYWs5UVVVMUNDa0ozVGtOQlFWUlNjMGhVVkRGcVZ6TlhjM1pDYXk5aFJWVkhlVGxxYlc0elQyRlRRVlJLYnpWQlIweHJjSGd3U1dSb01scG9ReTlKWVZJcmRrRkJiazRLVDBnNE1VVkNVVUpaV1V4eksxRnFVM0ZMY25RNVMxTlpUbXRuTlc4eVJYZFlla0ZQUW1kT1ZraFJPRUpCWmpoRlFrRk5RMEZ2VVhkSVVWbEVWbEl3YkFwQ1FsbDNSa0ZaU1V0M1dVSkNVVlZJUVhkRlIwTkRjMGRCVVZWR1FuZE5RMDFCT0VkQk1WVmtSWGRGUWk5M1VVWk5RVTFDUVdZNGQwaFJXVVJXVWpCUENrSkNXVVZHUjNkaUwzbEtWVWxWZG5BMmRHNDVXbEZhVDBacU5pdEljbnB4VFVGdlIwTkRjVWRUVFRRNVFrRk5RMEV3WTBGTlJWRkRTVVEwYlVSMlRqVUtRVk5OVkVreGJrcG9jMHBPWWxreVUwZG9RbHBvU2pnNWJqTklSMnRRU25FMmF6Y3pRV2xCVldkV1VrOVFZM2QxWVVSU2VXdzVNemRRY0hCNU1sTmtOQXA0YWxwelYzaDROWHBuWkVwa01EaE5kWGM5UFFvdExTMHRMVVZPUkNCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2c9PQogICAgICAgIGtleTogTFMwdExTMUNSVWRKVGlCRlF5QlFVa2xXUVZSRklFdEZXUzB0TFMwdENrMUlZME5CVVVWRlNVNUpLM1p3UkRCbVVrUTFNREpZVUhaNFRtSkRSRkJqYnpGM1EzWXdSMUZPU2l0Uk1EUjZNSHBvY2tWdlFXOUhRME54UjFOTk5Ea0tRWGRGU0c5VlVVUlJaMEZGTUdKQ01EQTVXVEYwTVhKTWQxcFFNbWhHUW5OMldUVndPWHB0YTJkRmVXRlBVVUpwTlV0alpFTklXV1J0V1ZGMmVVZHJaZ3B5ZDBGS2VsUm9MMDVTUVZWQlYwZEROMUJyU1RCeGFYRTNabE5yYlVSYVNVOVJQVDBLTFMwdExTMUZUa1FnUlVNZ1VGSkpWa0ZVUlNCTFJWa3RMUzB0TFFvPQogICAgYWdncmVnYXRvckNBOgogICAgICAgIGNydDogTFMwdExTMUNSVWRKVGlCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2sxSlNVSllla05EUVZGaFowRjNTVUpCWjBsU1FVeEhhRmxqYTFWalFXdEljVUp3WkVvcmFrTnhiVWwzUTJkWlNVdHZXa2w2YWpCRlFYZEpkMEZFUVdVS1JuY3dlVTVxUlhsTmFsVjVUVlJKTkUxNlJtRkdkekI2VG1wRmVVMXFTWGxOVkVrMFRYcEdZVTFCUVhkWFZFRlVRbWRqY1docmFrOVFVVWxDUW1kbmNRcG9hMnBQVUZGTlFrSjNUa05CUVZKVE5EVXhiWGRvVVRNeFpIWlliRGhZTm5Cc2FrVXZNbEJHVGxOTGVteDBUbmxFY25keWNGUjJTRFJwUzNNMldpODNDbFZ2T0dab05EZEVNWEp4Ym1WWFdqSjBXamRwVjFBNVV6aFVSbE5wWlRsa1EzZDBOVzh5UlhkWWVrRlBRbWRPVmtoUk9FSkJaamhGUWtGTlEwRnZVWGNLU0ZGWlJGWlNNR3hDUWxsM1JrRlpTVXQzV1VKQ1VWVklRWGRGUjBORGMwZEJVVlZHUW5kTlEwMUJPRWRCTVZWa1JYZEZRaTkzVVVaTlFVMUNRV1k0ZHdwSVVWbEVWbEl3VDBKQ1dVVkdRVkZPZEdGWk1FdFZLMnd4YUdKeWNtSXdaRmM0VDJsck9TdHBUVUZ2UjBORGNVZFRUVFE1UWtGTlEwRXdZMEZOUlZGRENrbElObFV5WVVweGJUUXJZbUZEYzJFMk1uUlFNVTVUV0ZkQ2NtTmhka0Z4TkZaTmRGSnhablpsTlZaMlFXbEJUeTlUV0ZNMUx5dERPVVJrU0hjMVFqRUtaVE54TjJacmFqTTVXVGRxU2pGNWVWVkxXRFpqYVV4aWRHYzlQUW90TFMwdExVVk9SQ0JEUlZKVVNVWkpRMEZVUlMwdExTMHRDZz09CiAgICAgICAga2V5OiBMUzB0TFMxQ1JVZEpUaUJGUXlCUVVrbFdRVlJGSUV0RldTMHRMUzB0Q2sxSVkwTkJVVVZGU1VKS2JXMWphV3hoUWtSTWFuVkRaVkppV1doSE5YRmtaM0JNZFRJNE5YcHlLek13WWxaeGRDOWtiMmh2UVc5SFEwTnhSMU5OTkRrS1FYZEZTRzlWVVVSUlowRkZWWFZQWkZwelNWVk9PVmhpTVRWbVJpdHhXbGw0VURscWVGUlZhWE0xWWxSalp6WTRTelpWTjNnclNXbHlUMjFtS3pGTFVBcElOR1ZQZHpsaE5uQXpiRzFrY2xkbE5HeHFMMVYyUlhoVmIyNTJXRkZ6VEdWUlBUMEtMUzB0TFMxRlRrUWdSVU1nVUZKSlZrRlVSU0JMUlZrdExTMHRMUW89CiAgICBzZXJ2aWNlQWNjb3VudDoKICAgICAgICBrZXk6IExTMHRMUzFDUlVkSlRpQlNVMEVnVUZKSlZrRlVSU0JMUlZrdExTMHRMUXBOU1VsS1MxRkpRa0ZCUzBOQlowVkJlREE0YkZZd2JqaGlPVEZhU205a1IyVTNOSFkzVmpCWlJscG5PRlJ1Ums4eUwxTkpVM2RPYURWMFdWUkZSR1ExQ201SlJXWjNkSEJpWlM4d1ptTjFNSGxTUjNrNFRFMVVPWEpzTldwSFZsZExObkpFVEZFM2MxZElUWFZJUzFFNFpXZzVUVGRUUVhSMVkzRkhWRmRKYkhVS1lXRkRaMEppTlhoUmRUVTFNemR2VnpaM2VUZExOQzh4U25adlZYUldNVVZyUlVaaWVXTk5iMnQ0ZDFKamVXSlpVR2RQY1daNlUzWkJMM05PZG01V1RBcEllV05OZW1JNWVrcDJNbmt5YjFsWWVURkVXako1V0VGYVpFUmhXVE5qWkN0a1UybGFaaTlsY2pkTEwzbzJkeTh2VkdWWlVWRnFRVzVEWjFsbk4xaERDazFXZWtGMU4ySm9kVVV3Y1ZVNGRuZGFLM05ZYlZKNFpFeGxXa1pIYjJjMmVsRkVkbkEyVDBZMlNtTnhUMUJITVVacU0wMXNRbU56WmpadVFXaFhWVklLTUZsS1pWZHFVVUZZU1U4eVFXYzFjMmhpUm5NNVpFSllRVEl6ZUVkbmVqSnRaVEZSYldaWldXb3haazByZVhwWWEwbENXRTFLVVRselFVMTZNMDFNT0FwbE5rcGhNRnBHY0hOaU9FOHZZV0Z0YlZkTmIySkJiVWt2T0ZOQ1JrVktlRVpUVW1kVGVHNXNTRlJPYVVNdmR6VktkVUkxYm1VeU9VbFJhVlJTVjBKTUNtSjJaRXRETW5odlNYUnlNbWxwZVhKRlJERlJMMEZTT0RGSWJtWTVlVFZ2WVhkdFdrc3haM05yYlVaWGJWaDNhak42ZWs1bkx5ODVVRmxLYzJNM04xTUtOa3d5YmxNNFEyTlZVVzB5U0ZreFYwcDVNRzlSYWpKeGVIRnNOVWM1YlZWU2JrUXZhWFZQY0RKbmNTc3JVR0phVTFJclEyZEZXazFhYmpoeWNXOUpiZ3BDVkVkc1RUVjBVaXQwSzBrMGNFUXpabk12ZVZkMFZpOXRhblJoVTBKdFNYTk1XRnB0WkdWMVFrbEllVE5UVVZCbGIyNHplVWR4Y0ZreldVNTJOMk15Q2xBdk5UTTBkVVpaTldKRE9DOXdiM0YzVWtaak9GUlBOV0prVlZCV2RtSm1iVE5rVW5GMGVUUlZURzAzSzBWdlZHTTFUMFo0VTFVdlFWbGpRMEYzUlVFS1FWRkxRMEZuUVVOTGVsYzRlamRZWkU5S01uUmphbXRpVWtNeGJEVTVVa2tyYVdoQlNDOTFSVEYxTWtGTVNuVkpjMHRqVjNaUVIwUnBOWE5FZFhGWGVBbzJiemd5VFZCRVlrWjFXVm96T0VjclYzUnlaSGg1VEU5SlpGVTBLMkl6YjJKaWVFSnZPVmw0VG01aGJHbFBaMGROY25adWRYSjFkbk0zVWxST2VIRTNDbEpGY2tkRmFUUktSalZ3Wm1jMGVuZG9SRmhoUkVsVmVXVnNPRVpWZDJkTWRHeFVSR0pCVVRObkwyUkZkRVIyUm0xSVdFVnllRkphUXpWUE9IRlhjbmtLZVhNdmQydE5OR1pOVjJGaVRYSjFkVmd2VEdJeVVsTk5kR0pHV0RKSlRUUmFhbTFNYVZCcVowa3ZSMWRsYlN0bFNIUkhWRXcxTXk5dmJEUjBXVFZyTVFwM05rVjVVMFI1ZHpWTmRUUlljekpCVFd4NWVYUnNjMU5DU2xWd1ZVSTBNMDEwZFdWTlRHNHJiR292WVdkVlJqWjBTRUl5U2pkWGRXWTJjR2x0WjIxM0NraEtielV5VkdRMWNYRjBlV3MxY25oRmVUZHVOSE0yUkVGMGN6VkdaVlpYTVc1Q01teEdhWE5VVW1oQ1RTOWFWR2RNYm1aSWJXbFhMMHg1TW1ab1ptd0tUV3hLYkdaalZUbEhiMDlyZVdaUlNEQlZSM0pOVEZSeU9GaDVhR2RZVUM5WWQzWm5NV2cyVW5jeFNUTkJSRkJMVTJsUFoyRTVTalZvYzBFMGNtOXVjd3BSZFVoR1JGVTBiRWxhU25vNVEybHhNRlZTV0dKc04wNHJibFEzVlZCM1JWUTRRVWN4VGpCSFYzaEZNMDEwUkZoRGRIcHBMMGRVVVhvd2FtVk1NSFV4Q2lzMlZrOHliMGx6TlRWRE9EUjVXalp4T0ZKWU9WUnlRMUJ6UWpCUVltZHpObUYzZFROclZYVlhLMlVyTUc5VGRVRjBSalJOYkhSeVJXRldlRzVQZFhRS2VIRlNWMGRYTlhKWlV6ZFJjbE5yTTNoWVRrZ3ZOVE5sYVRSUVUyNUtiM3BpVkRkd01YWk1VWEJCTlRod2IwcEdSR3hDUVdacFF6a3ZhMnQ2VDFaWU5nbzBXSGRzY1c1T09HcGpaRkk1T1VOcWMyaG5hRFZpYkdNMk5qTTJWVTRyYUROa0wwWm1Samd6TkhSYU0yVTVZelJCVVV0RFFWRkZRVE0xWVdwdGJtWmhDbkZFU0VsbFQyWldia0l6T1ZrM1JFa3ljR1JZWmtWNlkwcFhUR2RxZVU1R2MweHlSVTlXT0ZOaGVWRXhSRzFMUTFCbE1GaGxUa3RKTDNSTmJHbE5NVUVLZWxWVVRGWTJUR2N2TjJWaGNFTTVkMnhEVEZnMVZ6UlJOVUZaVEVWcE5IUk1TR1ZRVEZkMlNuSktUSGR1V0hvM1FUSnpURkZWWjNkdlZ6VmhXRloyTlFvMWFtVkhVVWRGY1VSRlUwUlNhbVY2YWpOcU5VSkRaamRMUVUxSFJqRlVlRTh6UzNReFRtdHNjak4zWmpONmFYVjNiRlZGY2tSd1pUSnVkM0pqVFZZeUNsaEJWekF4V25wV1JYVjVaVUV6YUhCUWJuTlBObXM0V0dSS2MxbFlZVEl6VjJsT1QyaHZTSHBsU3poTlEweDBOMUIwV0hwRE1HbFFVeTlOYmxVcllta0tWbU5WYkZkeVVXVlJZWFl3VkZoMFR6Qnpka1I2VWpKVGNFbGtTVVpKWmxWd1RsSm1VSE40ZG1aeU1qWlFlREpRVldjMFpEWnFUalpuZFV4bk5WUlFSZ3BIV0dodEwxSlVRa3B1VVdGRWQwdERRVkZGUVRWRVQwRTRiMGQyVFRZNWJFa3hZVWd3U0RrMmQyaG9NMllyU21sUVNWWnhTMGxETW1rME0xZFJibkpPQ2tNdmNsVjJUalZ3YjJzelRHRTVkM0U1V25Gb0sxSm5PRlZVVjI5QlZHZFlhM1ZZYm1wS2QwUXlibWx1TTJZeWF5OVRSV0VyYkVodmFGZE5UblpxZFc0S2RXc3dVRXByUlRkWWVWcDBVSFZsTVRWTmNrNDFPREpOWVVOd1VEUmhja2xKWld0VWJGQkNSQ3MxTWpaYVJtZzJhak5YVDJaSE5XWlNPRTFzTUd4aU13cG1WVWxIY0ZwaVVtVkpNMkowUzBZdlRFNVBkaXRVZG5Gd0wwTjZXRmh0TWxoRVpqUjJlamRHZVhGbWNXcHhOa2MzUWs1TmFVbElVV05aU1ZaRGIzQkNDbkZSS3pobU9VOHhVRmQzUjBWblkxZ3haMWsxS3paVGVrZ3dTVTVPZFVFMVUwUkdZMFI0T0VkMmJsbHRlbkZQYzBsaFVuZEtaRXRSVVRSbWRVb3lTMm9LUVcxbFUySllkWE5EYkVKWk1IUlFVM1I1WlVkSFRHeG5WVXRzTUd0M1ZVTkJUMFZCZEVwa05VTlJTME5CVVVWQmJGZFphblJoUW0xak9FdHZSVTV1WndwaGRYWkVSalo2VmpKUVNVNVlRbkJFWXpWMlNreDJka1J2YkRVMWNGWm5OR2d5ZW5aSmMybENMMGd3UkVaU1IyZDRjREI0TVVkS1NqZGFPRTVRUjJGNUNtSXdkM2QzV1hGT1lpODJSVkZ0U3pCWFNtdE9Tbkl6UTBrMVpGVkVWMkZpYjBoMWFUSmhhbU5XVTBabGNVOVdhVEJWZEdGcFJURm5RWGQxVVRSck0wc0taV1EwUWpGYVdqaHVaRFpaYW1OV2JGWm5kMGhOZFc1dlRYVXZhVFZZYldaaE9ETkdkMnBOZFRKME1WTlFVRGRZZVV0bU1XOTFibVYwTkdnNGJEaDFkUXAxU0VaM0swTkxjVTlFZVdvM056Wm1hbkZRWm5WVFJFNW9hVnBZV0hoMFVVazFSR0oxY1RSRWIxTXpNbk01UW5SS04wOHlNRXRLVkVaRWNXbFNhVkpoQ200d2ExWXJablowTlVnMlVrOHJjVXA0VUZFNFNISlFVVk0zT0RSVlZUZHlTbFZaUkZGQk9IaGhRVkJWZVRGNFVXWlZjVFpQV1hwS1NUaGlTRVZyTm1VS04xZElaekIzUzBOQlVVSXhibTlLUVM5RmVrVmtRWFpMUTJkcFdXczBkeTlVU1UxVVdFTnFUVVIxZG01cmJXZEZVMEZtSzFobVRXWXdTbTlxSzNaTmVBcFlOakpSYlROMFl5dGxWM2RWVTJsT2NIWXhRVWMxZDNrM0sweElNalJaTURkbGJVRkNkMDF4U1ZFd1duQnRkMVpxUkdWRFRFcGtTRGd2TTNnNWNqbFhDbFJMVlZWUWFsQklhVU40VnpWUFFWRjBTRnBXTVRCUGRVUnpZekJDYURkVlMzSnFkV3BhWjIxS2VUVlpkbW8zU0RaNlMzTldibnBpYURsUFRFNDVRV2dLZEdWU1prWnljRWszV21OUEwwTXpNMlkxTTBSbFZEbG5RM014WjB4VlpXWkxObk1yTDFnck0xbEVPR0pSVDFkcFF6WXdlWE5KTkd4VFIwbGpPVWsyS3dvMlRsYzRTbmRJU0VrMVFuaFFjbEJCVldKbmFqVTNRU3R2U1hCV2JFOVdVamtyTkV0d1pIWk1kakJwTm1obGQzSnJiakZUZFZsc1VtSlFZbEpFVjFKbkNrMUpaVWh4ZG5jMWQwNXdhVVptU1hCM1VqSXZlRlkwUWlzdllqQklabkZhUVc5SlFrRlJRMWhuVlZWemJuZzJNamQzVDNaTGIwZDFTMU5wZDB4M1pqUUtUR2xHY0VGelEyTkRlV0pwVkVaYWVrMTRLemRuYTJ0WGVYWklVVGxRWVhkdFduaDJNQzlOWlU5MFR6VmhTbVJOWVM5VmRIVlBXVlpLUW5kMVJFMWxad292UjBsMWQxSjVkRFpsVWpOYVVHdHlWekJZVEU1RllVWklTbGhhYjNOTmQyUjFRMmRXY25SblIzVkNNVmxGUm5Cb1VFdGtlbTlhVmtaNmREbDVkbVJVQ2pseE0zZ3dNR2tyY2xscE9FeGlaR3RJZFZSVU5uQlBVRmgwVGxCSlFVWk5Na3gxVkdScE5sTklVa3h2ZDJaSGExbFRObXdyWkZwbE5ISjNRVTV6Y3pZS01IWlJVMVZ3Y1dob00ybGFZakpISzFSemJ6WXlkMnBhV0dSbmFqZDBWelY1YUVOU1ZVRldlRk54UW5kS2VHTlNOR1IwVVRWV2MxcHhlRlEwTTNoNlVRcElaR1JQWlc1T1IyTXdWRzV4VEhod2JWTjBXVU14VVRCdFdtODFSWFpaY0ZORmVIWklTRFJsV2taMU0yTnlWR3hFTWxJNWJGZExORXBJYmpJS0xTMHRMUzFGVGtRZ1VsTkJJRkJTU1ZaQlZFVWdTMFZaTFMwdExTMEsKICAgIGFwaVNlcnZlcjoKICAgICAgICBpbWFnZTogcmVnaXN0cnkuazhzLmlvL2t1YmUtYXBpc2VydmVyOnYxLjM0LjEwCiAgICAgICAgY2VydFNBTnM6CiAgICAgICAgICAgIC0gYXBpLmV2ZXJ5d2hlcmUtODk0ZTQzLmludGVybmFsCiAgICAgICAgICAgIC0ga3ViZS5leGFtcGxlLm9yZwogICAgICAgICAgICAtIDEwLjAuMC4xMjYKICAgICAgICAgICAgLSAxOTguMTguMTUwLjEyOQogICAgICAgIGFkbWlzc2lvbkNvbnRyb2w6CiAgICAgICAgICAgIC0gbmFtZTogUG9kU2VjdXJpdHkKICAgICAgICAgICAgICBjb25maWd1cmF0aW9uOgogICAgICAgICAgICAgICAgYXBpVmVyc2lvbjogcG9kLXNlY3VyaXR5LmFkbWlzc2lvbi5jb25maWcuazhzLmlvL3YxYWxwaGExCiAgICAgICAgICAgICAgICBkZWZhdWx0czoKICAgICAgICAgICAgICAgICAgICBhdWRpdDogcmVzdHJpY3RlZAogICAgICAgICAgICAgICAgICAgIGF1ZGl0LXZlcnNpb246IGxhdGVzdAogICAgICAgICAgICAgICAgICAgIGVuZm9yY2U6IGJhc2VsaW5lCiAgICAgICAgICAgICAgICAgICAgZW5mb3JjZS12ZXJzaW9uOiBsYXRlc3QKICAgICAgICAgICAgICAgICAgICB3YXJuOiByZXN0cmljdGVkCiAgICAgICAgICAgICAgICAgICAgd2Fybi12ZXJzaW9uOiBsYXRlc3QKICAgICAgICAgICAgICAgIGV4ZW1wdGlvbnM6CiAgICAgICAgICAgICAgICAgICAgbmFtZXNwYWNlczoKICAgICAgICAgICAgICAgICAgICAgICAgLSBrdWJlLXN5c3RlbQogICAgICAgICAgICAgICAgICAgIHJ1bnRpbWVDbGFzc2VzOiBbXQogICAgICAgICAgICAgICAgICAgIHVzZXJuYW1lczogW10KICAgICAgICAgICAgICAgIGtpbmQ6IFBvZFNlY3VyaXR5Q29uZmlndXJhdGlvbgogICAgICAgIGF1ZGl0UG9saWN5OgogICAgICAgICAgICBhcGlWZXJzaW9uOiBhdWRpdC5rOHMuaW8vdjEKICAgICAgICAgICAga2luZDogUG9saWN5CiAgICAgICAgICAgIHJ1bGVzOgogICAgICAgICAgICAgICAgLSBsZXZlbDogTWV0YWRhdGEKICAgIGNvbnRyb2xsZXJNYW5hZ2VyOgogICAgICAgIGltYWdlOiByZWdpc3RyeS5rOHMuaW8va3ViZS1jb250cm9sbGVyLW1hbmFnZXI6djEuMzQuMTAKICAgIHByb3h5OgogICAgICAgIGltYWdlOiByZWdpc3RyeS5rOHMuaW8va3ViZS1wcm94eTp2MS4zNC4xMAogICAgc2NoZWR1bGVyOgogICAgICAgIGltYWdlOiByZWdpc3RyeS5rOHMuaW8va3ViZS1zY2hlZHVsZXI6djEuMzQuMTAKICAgIGRpc2NvdmVyeToKICAgICAgICBlbmFibGVkOiB0cnVlCiAgICAgICAgcmVnaXN0cmllczoKICAgICAgICAgICAga3ViZXJuZXRlczoKICAgICAgICAgICAgICAgIGRpc2FibGVkOiB0cnVlCiAgICAgICAgICAgIHNlcnZpY2U6IHt9CiAgICBldGNkOgogICAgICAgIGNhOgogICAgICAgICAgICBjcnQ6IExTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUptZWtORFFWTlRaMEYzU1VKQlowbFNRVXQ2UkZKamJ6RktiMVY0TlRKM1QyUkxWMk5EWVRoM1EyZFpTVXR2V2tsNmFqQkZRWGRKZDBSNlJVNEtUVUZ6UjBFeFZVVkRhRTFGV2xoU2FscEVRV1ZHZHpCNVRtcEZlVTFxVlhsTlZFazBUWHBHWVVaM01IcE9ha1Y1VFdwSmVVMVVTVFJOZWtaaFRVRTRlQXBFVkVGTVFtZE9Wa0pCYjFSQ1IxWXdXVEpSZDFkVVFWUkNaMk54YUd0cVQxQlJTVUpDWjJkeGFHdHFUMUJSVFVKQ2QwNURRVUZTYWs1VlRIbGxNaXMxQ2tVck5EQk1iRFIzTVdrNFprTjJXWFVyYzJoMGNIbEdORkZ4Y2pOcWIzVTJRVVoxYjJsMWFuRkpRMUVyVkZOUFpqQnVhREY1YlhKUE0wTTJLM056YVZJS1kySnljU3RZYmxGR1F6TkhiekpGZDFoNlFVOUNaMDVXU0ZFNFFrRm1PRVZDUVUxRFFXOVJkMGhSV1VSV1VqQnNRa0paZDBaQldVbExkMWxDUWxGVlNBcEJkMFZIUTBOelIwRlJWVVpDZDAxRFRVRTRSMEV4VldSRmQwVkNMM2RSUmsxQlRVSkJaamgzU0ZGWlJGWlNNRTlDUWxsRlJrbGpkVVpEVEVKVlFrRllDbkpLUkZkM2NrbDNabWxpZUc5VmFVMU5RVzlIUTBOeFIxTk5ORGxDUVUxRFFUQnJRVTFGV1VOSlVVUkxjVkp6ZFZwbVEyMWxhbUUxUTFvNFZtUndjMnNLYXpGWVQzSjVkbXN4WVVoRFNXTkJlbVZIWVhaUlowbG9RVTlvTnpocWVrVnFSbE5XUkRaNFdUSlBTMkp0UkVKV2FHcDVMM0p0VjJzNVZuSTBkRGt6TUFvMWFVSXdDaTB0TFMwdFJVNUVJRU5GVWxSSlJrbERRVlJGTFMwdExTMEsKICAgICAgICAgICAga2V5OiBMUzB0TFMxQ1JVZEpUaUJGUXlCUVVrbFdRVlJGSUV0RldTMHRMUzB0Q2sxSVkwTkJVVVZGU1VWRlYyNWxPVVpxYVZkYVVuY3ZXblJuWmt0U2RHZ3pVazl2VlNzNFJqWk5XVWd6V2xVcmVYWlBUbVJ2UVc5SFEwTnhSMU5OTkRrS1FYZEZTRzlWVVVSUlowRkZXWHBXUXpodWRIWjFVbEIxVGtNMVpVMU9XWFpJZDNJeVRIWnlTV0poWTJobFJVdHhPVFEyVEhWblFtSnhTWEp2Tm1sQmF3cFFhekJxYmpsS05HUmpjSEY2ZEhkMWRuSk1TV3RZUnpZMmRtdzFNRUpSZEhoblBUMEtMUzB0TFMxRlRrUWdSVU1nVUZKSlZrRlVSU0JMUlZrdExTMHRMUW89CiAgICAgICAgYWR2ZXJ0aXNlZFN1Ym5ldHM6CiAgICAgICAgICAgIC0gMTAuMC4wLjMvMzIKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IEhvc3RuYW1lQ29uZmlnCmhvc3RuYW1lOiBldmVyeXdoZXJlLTg5NGU0My1jb250cm9sLXBsYW5lLTIKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IExpbmtDb25maWcKbmFtZTogZXRoMAp1cDogdHJ1ZQpyb3V0ZXM6CiAgICAtIGRlc3RpbmF0aW9uOiAxNjkuMjU0LjE2OS4yNTQvMzIKICAgICAgZ2F0ZXdheTogMTcyLjMxLjEuMQogICAgICBtZXRyaWM6IDUxMgotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogREhDUHY0Q29uZmlnCm5hbWU6IGV0aDAKaWdub3JlSG9zdG5hbWU6IHRydWUKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IExpbmtDb25maWcKbmFtZTogZXRoMQp1cDogdHJ1ZQptdHU6IDE0MDAKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IERIQ1B2NENvbmZpZwpuYW1lOiBldGgxCmlnbm9yZUhvc3RuYW1lOiB0cnVlCi0tLQphcGlWZXJzaW9uOiB2MWFscGhhMQpraW5kOiBMaW5rQ29uZmlnCm5hbWU6IGxvCmFkZHJlc3NlczoKICAgIC0gYWRkcmVzczogMTk4LjE4LjE1MC4xMjkvMzIKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IFN0YXRpY0hvc3RDb25maWcKbmFtZTogMTAuMC4wLjEyNgpob3N0bmFtZXM6CiAgICAtIGFwaS5ldmVyeXdoZXJlLTg5NGU0My5pbnRlcm5hbAotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogS3ViZVNwYW5Db25maWcKZW5hYmxlZDogdHJ1ZQptdHU6IDEzMjAKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IFZvbHVtZUNvbmZpZwpuYW1lOiBTVEFURQplbmNyeXB0aW9uOgogICAgcHJvdmlkZXI6IGx1a3MyCiAgICBrZXlzOgogICAgICAgIC0gc2xvdDogMAogICAgICAgICAgbm9kZUlEOiB7fQotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogVm9sdW1lQ29uZmlnCm5hbWU6IEVQSEVNRVJBTAplbmNyeXB0aW9uOgogICAgcHJvdmlkZXI6IGx1a3MyCiAgICBrZXlzOgogICAgICAgIC0gc2xvdDogMAogICAgICAgICAgbm9kZUlEOiB7fQotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogVGltZVN5bmNDb25maWcKbnRwOgogICAgc2VydmVyczoKICAgICAgICAtIHRpbWUuY2xvdWRmbGFyZS5jb20K
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: config-control-plane-2
    talos.fn.crossplane.io/inputs-digest: JyGBBtApeM4NjpTIHexIiVEEHIKCVL9OiTxFFmN-Upc00rj_sFRV1mMrMKjPflDW2y63kgnZsJbZipbWHiLZows_38dHe_4LVpc1xHWjQ5ERe5G9l20h3PbWczWcSjXw9Te8x0rt6NC7pIOh1bL4Duj6p9Y5EKgdbG_vPrvIgpTZymNCQvD5t17jzGH6YHOz.B7kLxal6nN3VUP_00jX5cA
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: machine-config
    talos.fn.crossplane.io/id: everywhere-894e43
    talos.fn.crossplane.io/node: everywhere-894e43-control-plane-2
    talos.fn.crossplane.io/pool: control-plane
    talos.fn.crossplane.io/role: controlplane
  name: everywhere-894e43-config-control-plane-2
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-115
type: Opaque
---
apiVersion: v1
data:
  config.yaml: dmVyc2lvbjogdjFhbHBoYTEKZGVidWc6IGZhbHNlCnBlcnNpc3Q6IHRydWUKbWFjaGluZToKICAgIHR5cGU6IGNvbnRyb2xwbGFuZQogICAgdG9rZW46IHl0MnZyNS5ja2R2YW54aXdyc2h2YWNkCiAgICBjYToKICAgICAgICBjcnQ6IExTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUpRYWtOQ09HRkJSRUZuUlVOQmFFSnplbU5PVUdWYVVqRlFiWFp0YTBWamRUSnZja05OUVZWSFFYbDBiR05FUVZGTlVUUjNSRUZaUkZaUlVVc0tSWGRXTUZsWGVIWmpla0ZsUm5jd2VVNXFSWGxOZWtWNVRYcFZkMDFFUW1GR2R6QjZUbXBGZVUxcVozbE5lbFYzVFVSQ1lVMUNRWGhFYWtGTlFtZE9WZ3BDUVc5VVFsaFNhR0pIT1hwTlEyOTNRbEZaUkVzeVZuZEJlVVZCYUhWdWRVdHdNRmROYm1KV2VXeDNZbHAxTkVocVNEQm9RM1l4VjAxRGMycE5heXRyQ25aWE1WUTFUU3RxV1ZSQ1prMUJORWRCTVZWa1JIZEZRaTkzVVVWQmQwbERhRVJCWkVKblRsWklVMVZGUm1wQlZVSm5aM0pDWjBWR1FsRmpSRUZSV1VrS1MzZFpRa0pSVlVoQmQwbDNSSGRaUkZaU01GUkJVVWd2UWtGVmQwRjNSVUl2ZWtGa1FtZE9Wa2hSTkVWR1oxRlZiM2t3YVhabVIzUnJWRGt6ZGtKa013cE1TMmh4YUhOVVFXMVRXWGRDVVZsRVN6SldkMEV3UlVGWU9HaFZTV3hQYVZCQmJHRkhZVVJoYTJkR1NFSTBRbkJHUTFwa1prMW1Xamh0ZVRoTFVXUldDbFpITDJKR2RtVXJZVVI1VmxaSWVsVkplSEZ6TmxKTFQyTXZObnBLTlZKRk9FTmxjWGgwYm1Kd1NWRXdRVUU5UFFvdExTMHRMVVZPUkNCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2c9PQogICAgICAgIGtleTogTFMwdExTMUNSVWRKVGlCRlJESTFOVEU1SUZCU1NWWkJWRVVnUzBWWkxTMHRMUzBLVFVNMFEwRlJRWGRDVVZsRVN6SldkMEpEU1VWSlJtSXZlQzluV1VaSFRHVk5UMGczVmtaUGNreDRkMlJpUWxaT1dUWTNTV1JSZWxOQk5URmlhMmRoYWdvdExTMHRMVVZPUkNCRlJESTFOVEU1SUZCU1NWWkJWRVVnUzBWWkxTMHRMUzBLCiAgICBjZXJ0U0FOczoKICAgICAgICAtIGFwaS5ldmVyeXdoZXJlLTg5NGU0My5pbnRlcm5hbAogICAgICAgIC0ga3ViZS5leGFtcGxlLm9yZwogICAga3ViZWxldDoKICAgICAgICBpbWFnZTogZ2hjci5pby9zaWRlcm9sYWJzL2t1YmVsZXQ6djEuMzQuMTAKICAgICAgICBkZWZhdWx0UnVudGltZVNlY2NvbXBQcm9maWxlRW5hYmxlZDogdHJ1ZQogICAgICAgIG5vZGVJUDoKICAgICAgICAgICAgdmFsaWRTdWJuZXRzOgogICAgICAgICAgICAgICAgLSAxMC4wLjAuNC8zMgogICAgICAgIGRpc2FibGVNYW5pZmVzdHNEaXJlY3Rvcnk6IHRydWUKICAgIGluc3RhbGw6CiAgICAgICAgaW1hZ2U6IGZhY3RvcnkudGFsb3MuZGV2L2hjbG91ZC1pbnN0YWxsZXIvMzc2NTY3OTg4YWQzNzAxMzhhZDhiMjY5ODIxMjM2N2I4ZWRjYjY5YjVmZDY4YzgwYmUxZjJlYzdkNjAzYjRiYTp2MS4xMy45CiAgICAgICAgd2lwZTogZmFsc2UKICAgICAgICBncnViVXNlVUtJQ21kbGluZTogdHJ1ZQogICAgZmVhdHVyZXM6CiAgICAgICAgZGlza1F1b3RhU3VwcG9ydDogdHJ1ZQogICAgICAgIGt1YmVQcmlzbToKICAgICAgICAgICAgZW5hYmxlZDogdHJ1ZQogICAgICAgICAgICBwb3J0OiA3NDQ1CiAgICAgICAgaG9zdEROUzoKICAgICAgICAgICAgZW5hYmxlZDogdHJ1ZQogICAgICAgICAgICBmb3J3YXJkS3ViZUROU1RvSG9zdDogdHJ1ZQogICAgbm9kZUxhYmVsczoKICAgICAgICBpbnN0YW5jZS5oZXR6bmVyLmNsb3VkL3Byb3ZpZGVkLWJ5OiBjbG91ZAogICAgICAgIG5vZGUua3ViZXJuZXRlcy5pby9leGNsdWRlLWZyb20tZXh0ZXJuYWwtbG9hZC1iYWxhbmNlcnM6ICIiCiAgICAgICAgbm9kZS5rdWJlcm5ldGVzLmlvL2luc3RhbmNlLXR5cGU6IGN4MjMKICAgICAgICB0YWxvcy5mbi5jcm9zc3BsYW5lLmlvL3Bvb2w6IGNvbnRyb2wtcGxhbmUKICAgICAgICB0YWxvcy5mbi5jcm9zc3BsYW5lLmlvL3Byb3ZpZGVyOiBoY2xvdWQKICAgICAgICB0b3BvbG9neS5rdWJlcm5ldGVzLmlvL3JlZ2lvbjogaGVsMQogICAgICAgIHRvcG9sb2d5Lmt1YmVybmV0ZXMuaW8vem9uZTogaGVsMQpjbHVzdGVyOgogICAgaWQ6IGN6TjcyUk80eHJuRlFKTUUxX25VcVJKUHJNUXJTeV9lcnFVYXQ3OU9Dc2s9CiAgICBzZWNyZXQ6IHJSUVB4eDVvWTRNc1oxaTI2OERpOURxZUhDcnFWeWtOc25tV1dvSnY2Q2M9CiAgICBjb250cm9sUGxhbmU6CiAgICAgICAgZW5kcG9pbnQ6IGh0dHBzOi8vYXBpLmV2ZXJ5d2hlcmUtODk0ZTQzLmludGVybmFsOjY0NDMKICAgIGNsdXN0ZXJOYW1lOiBldmVyeXdoZXJlCiAgICBuZXR3b3JrOgogICAgICAgIGNuaToKICAgICAgICAgICAgbmFtZTogZmxhbm5lbAogICAgICAgICAgICBmbGFubmVsOgogICAgICAgICAgICAgICAgZXh0cmFBcmdzOgogICAgICAgICAgICAgICAgICAgIC0gLS1pZmFjZS1yZWdleD1eKDEwXC4wXC4oMFwuKFxkfDFcZHwyXGR8M1xkfDRcZHw1XGR8NlxkfDdcZHw4XGR8OVxkfDEwXGR8MTFcZHwxMlswMTIzNDc4OV18MTNcZHwxNFxkfDE1XGR8MTZcZHwxN1xkfDE4XGR8MTlcZHwyMFxkfDIxXGR8MjJcZHwyM1xkfDI0XGR8MjVbMDEyMzQ1XSl8KFsxMjM0NTY3ODldfDFcZHwyXGR8M1xkfDRcZHw1XGR8NlxkfDdcZHw4XGR8OVxkfDEwXGR8MTFcZHwxMlxkfDEzXGR8MTRcZHwxNVxkfDE2XGR8MTdcZHwxOFxkfDE5XGR8MjBcZHwyMVxkfDIyXGR8MjNcZHwyNFxkfDI1WzAxMjM0NV0pXC5cZCspfDEwXC4xXC4oMzFcLihcZHwxXGR8MlxkfDNcZHw0XGR8NVxkfDZcZHw3XGR8OFxkfDlcZHwxMFxkfDExXGR8MTJcZHwxM1xkfDE0XGR8MTVcZHwxNlxkfDE3XGR8MThcZHwxOVxkfDIwXGR8MjFcZHwyMlxkfDIzXGR8MjRcZHwyNVswMTI0NV0pfCgxWzY3ODldfDJcZHwzMClcLlxkKyl8MTBcLjFcLlswMTIzXVwuXGQrKSQKICAgICAgICBkbnNEb21haW46IGNsdXN0ZXIubG9jYWwKICAgICAgICBwb2RTdWJuZXRzOgogICAgICAgICAgICAtIDEwLjI0NC4wLjAvMTQKICAgICAgICBzZXJ2aWNlU3VibmV0czoKICAgICAgICAgICAgLSAxMC45Ni4wLjAvMTIKICAgIHRva2VuOiBzZDUzd2cueDdjMnhzZzQxMXFiOXg3YQogICAgc2VjcmV0Ym94RW5jcnlwdGlvblNlY3JldDogajZteVZodmpCY01Eb3BqYU9zQTh1ei9YV203N1VjWkVpWCtGaDJWeWFQUT0KICAgIGNhOgogICAgICAgIGNydDogTFMwdExTMUNSVWRKVGlCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2sxSlNVSnBWRU5EUVZSRFowRjNTVUpCWjBsU1FVdEpkMlZsTm5KTVJVSkZhME5WU0d0a2NpOUhaREIzUTJkWlNVdHZXa2w2YWpCRlFYZEpkMFpVUlZRS1RVSkZSMEV4VlVWRGFFMUxZVE5XYVZwWVNuVmFXRkpzWTNwQlpVWjNNSGxPYWtWNVRYcEZlVTE2VlhkTlJFSmhSbmN3ZWs1cVJYbE5hbWQ1VFhwVmR3cE5SRUpoVFVKVmVFVjZRVkpDWjA1V1FrRnZWRU50ZERGWmJWWjVZbTFXTUZwWVRYZFhWRUZVUW1kamNXaHJhazlRVVVsQ1FtZG5jV2hyYWs5UVVVMUNDa0ozVGtOQlFWUlNjMGhVVkRGcVZ6TlhjM1pDYXk5aFJWVkhlVGxxYlc0elQyRlRRVlJLYnpWQlIweHJjSGd3U1dSb01scG9ReTlKWVZJcmRrRkJiazRLVDBnNE1VVkNVVUpaV1V4eksxRnFVM0ZMY25RNVMxTlpUbXRuTlc4eVJYZFlla0ZQUW1kT1ZraFJPRUpCWmpoRlFrRk5RMEZ2VVhkSVVWbEVWbEl3YkFwQ1FsbDNSa0ZaU1V0M1dVSkNVVlZJUVhkRlIwTkRjMGRCVVZWR1FuZE5RMDFCT0VkQk1WVmtSWGRGUWk5M1VVWk5RVTFDUVdZNGQwaFJXVVJXVWpCUENrSkNXVVZHUjNkaUwzbEtWVWxWZG5BMmRHNDVXbEZhVDBacU5pdEljbnB4VFVGdlIwTkRjVWRUVFRRNVFrRk5RMEV3WTBGTlJWRkRTVVEwYlVSMlRqVUtRVk5OVkVreGJrcG9jMHBPWWxreVUwZG9RbHBvU2pnNWJqTklSMnRRU25FMmF6Y3pRV2xCVldkV1VrOVFZM2QxWVVSU2VXdzVNemRRY0hCNU1sTmtOQXA0YWxwelYzaDROWHBuWkVwa01EaE5kWGM5UFFvdExTMHRMVVZPUkNCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2c9PQogICAgICAgIGtleTogTFMwdExTMUNSVWRKVGlCRlF5QlFVa2xXUVZSRklFdEZXUzB0TFMwdENrMUlZME5CVVVWRlNVNUpLM1p3UkRCbVVrUTFNREpZVUhaNFRtSkRSRkJqYnpGM1EzWXdSMUZPU2l0Uk1EUjZNSHBvY2tWdlFXOUhRME54UjFOTk5Ea0tRWGRGU0c5VlVVUlJaMEZGTUdKQ01EQTVXVEYwTVhKTWQxcFFNbWhHUW5OMldUVndPWHB0YTJkRmVXRlBVVUpwTlV0alpFTklXV1J0V1ZGMmVVZHJaZ3B5ZDBGS2VsUm9MMDVTUVZWQlYwZEROMUJyU1RCeGFYRTNabE5yYlVSYVNVOVJQVDBLTFMwdExTMUZUa1FnUlVNZ1VGSkpWa0ZVUlNCTFJWa3RMUzB0TFFvPQogICAgYWdncmVnYXRvckNBOgogICAgICAgIGNydDogTFMwdExTMUNSVWRKVGlCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2sxSlNVSllla05EUVZGaFowRjNTVUpCWjBsU1FVeEhhRmxqYTFWalFXdEljVUp3WkVvcmFrTnhiVWwzUTJkWlNVdHZXa2w2YWpCRlFYZEpkMEZFUVdVS1JuY3dlVTVxUlhsTmFsVjVUVlJKTkUxNlJtRkdkekI2VG1wRmVVMXFTWGxOVkVrMFRYcEdZVTFCUVhkWFZFRlVRbWRqY1docmFrOVFVVWxDUW1kbmNRcG9hMnBQVUZGTlFrSjNUa05CUVZKVE5EVXhiWGRvVVRNeFpIWlliRGhZTm5Cc2FrVXZNbEJHVGxOTGVteDBUbmxFY25keWNGUjJTRFJwUzNNMldpODNDbFZ2T0dab05EZEVNWEp4Ym1WWFdqSjBXamRwVjFBNVV6aFVSbE5wWlRsa1EzZDBOVzh5UlhkWWVrRlBRbWRPVmtoUk9FSkJaamhGUWtGTlEwRnZVWGNLU0ZGWlJGWlNNR3hDUWxsM1JrRlpTVXQzV1VKQ1VWVklRWGRGUjBORGMwZEJVVlZHUW5kTlEwMUJPRWRCTVZWa1JYZEZRaTkzVVVaTlFVMUNRV1k0ZHdwSVVWbEVWbEl3VDBKQ1dVVkdRVkZPZEdGWk1FdFZLMnd4YUdKeWNtSXdaRmM0VDJsck9TdHBUVUZ2UjBORGNVZFRUVFE1UWtGTlEwRXdZMEZOUlZGRENrbElObFV5WVVweGJUUXJZbUZEYzJFMk1uUlFNVTVUV0ZkQ2NtTmhka0Z4TkZaTmRGSnhablpsTlZaMlFXbEJUeTlUV0ZNMUx5dERPVVJrU0hjMVFqRUtaVE54TjJacmFqTTVXVGRxU2pGNWVWVkxXRFpqYVV4aWRHYzlQUW90TFMwdExVVk9SQ0JEUlZKVVNVWkpRMEZVUlMwdExTMHRDZz09CiAgICAgICAga2V5OiBMUzB0TFMxQ1JVZEpUaUJGUXlCUVVrbFdRVlJGSUV0RldTMHRMUzB0Q2sxSVkwTkJVVVZGU1VKS2JXMWphV3hoUWtSTWFuVkRaVkppV1doSE5YRmtaM0JNZFRJNE5YcHlLek13WWxaeGRDOWtiMmh2UVc5SFEwTnhSMU5OTkRrS1FYZEZTRzlWVVVSUlowRkZWWFZQWkZwelNWVk9PVmhpTVRWbVJpdHhXbGw0VURscWVGUlZhWE0xWWxSalp6WTRTelpWTjNnclNXbHlUMjFtS3pGTFVBcElOR1ZQZHpsaE5uQXpiRzFrY2xkbE5HeHFMMVYyUlhoVmIyNTJXRkZ6VEdWUlBUMEtMUzB0TFMxRlRrUWdSVU1nVUZKSlZrRlVSU0JMUlZrdExTMHRMUW89CiAgICBzZXJ2aWNlQWNjb3VudDoKICAgICAgICBrZXk6IExTMHRMUzFDUlVkSlRpQlNVMEVnVUZKSlZrRlVSU0JMUlZrdExTMHRMUXBOU1VsS1MxRkpRa0ZCUzBOQlowVkJlREE0YkZZd2JqaGlPVEZhU205a1IyVTNOSFkzVmpCWlJscG5PRlJ1Ums4eUwxTkpVM2RPYURWMFdWUkZSR1ExQ201SlJXWjNkSEJpWlM4d1ptTjFNSGxTUjNrNFRFMVVPWEpzTldwSFZsZExObkpFVEZFM2MxZElUWFZJUzFFNFpXZzVUVGRUUVhSMVkzRkhWRmRKYkhVS1lXRkRaMEppTlhoUmRUVTFNemR2VnpaM2VUZExOQzh4U25adlZYUldNVVZyUlVaaWVXTk5iMnQ0ZDFKamVXSlpVR2RQY1daNlUzWkJMM05PZG01V1RBcEllV05OZW1JNWVrcDJNbmt5YjFsWWVURkVXako1V0VGYVpFUmhXVE5qWkN0a1UybGFaaTlsY2pkTEwzbzJkeTh2VkdWWlVWRnFRVzVEWjFsbk4xaERDazFXZWtGMU4ySm9kVVV3Y1ZVNGRuZGFLM05ZYlZKNFpFeGxXa1pIYjJjMmVsRkVkbkEyVDBZMlNtTnhUMUJITVVacU0wMXNRbU56WmpadVFXaFhWVklLTUZsS1pWZHFVVUZZU1U4eVFXYzFjMmhpUm5NNVpFSllRVEl6ZUVkbmVqSnRaVEZSYldaWldXb3haazByZVhwWWEwbENXRTFLVVRselFVMTZNMDFNT0FwbE5rcGhNRnBHY0hOaU9FOHZZV0Z0YlZkTmIySkJiVWt2T0ZOQ1JrVktlRVpUVW1kVGVHNXNTRlJPYVVNdmR6VktkVUkxYm1VeU9VbFJhVlJTVjBKTUNtSjJaRXRETW5odlNYUnlNbWxwZVhKRlJERlJMMEZTT0RGSWJtWTVlVFZ2WVhkdFdrc3haM05yYlVaWGJWaDNhak42ZWs1bkx5ODVVRmxLYzJNM04xTUtOa3d5YmxNNFEyTlZVVzB5U0ZreFYwcDVNRzlSYWpKeGVIRnNOVWM1YlZWU2JrUXZhWFZQY0RKbmNTc3JVR0phVTFJclEyZEZXazFhYmpoeWNXOUpiZ3BDVkVkc1RUVjBVaXQwSzBrMGNFUXpabk12ZVZkMFZpOXRhblJoVTBKdFNYTk1XRnB0WkdWMVFrbEllVE5UVVZCbGIyNHplVWR4Y0ZreldVNTJOMk15Q2xBdk5UTTBkVVpaTldKRE9DOXdiM0YzVWtaak9GUlBOV0prVlZCV2RtSm1iVE5rVW5GMGVUUlZURzAzSzBWdlZHTTFUMFo0VTFVdlFWbGpRMEYzUlVFS1FWRkxRMEZuUVVOTGVsYzRlamRZWkU5S01uUmphbXRpVWtNeGJEVTVVa2tyYVdoQlNDOTFSVEYxTWtGTVNuVkpjMHRqVjNaUVIwUnBOWE5FZFhGWGVBbzJiemd5VFZCRVlrWjFXVm96T0VjclYzUnlaSGg1VEU5SlpGVTBLMkl6YjJKaWVFSnZPVmw0VG01aGJHbFBaMGROY25adWRYSjFkbk0zVWxST2VIRTNDbEpGY2tkRmFUUktSalZ3Wm1jMGVuZG9SRmhoUkVsVmVXVnNPRVpWZDJkTWRHeFVSR0pCVVRObkwyUkZkRVIyUm0xSVdFVnllRkphUXpWUE9IRlhjbmtLZVhNdmQydE5OR1pOVjJGaVRYSjFkVmd2VEdJeVVsTk5kR0pHV0RKSlRUUmFhbTFNYVZCcVowa3ZSMWRsYlN0bFNIUkhWRXcxTXk5dmJEUjBXVFZyTVFwM05rVjVVMFI1ZHpWTmRUUlljekpCVFd4NWVYUnNjMU5DU2xWd1ZVSTBNMDEwZFdWTlRHNHJiR292WVdkVlJqWjBTRUl5U2pkWGRXWTJjR2x0WjIxM0NraEtielV5VkdRMWNYRjBlV3MxY25oRmVUZHVOSE0yUkVGMGN6VkdaVlpYTVc1Q01teEdhWE5VVW1oQ1RTOWFWR2RNYm1aSWJXbFhMMHg1TW1ab1ptd0tUV3hLYkdaalZUbEhiMDlyZVdaUlNEQlZSM0pOVEZSeU9GaDVhR2RZVUM5WWQzWm5NV2cyVW5jeFNUTkJSRkJMVTJsUFoyRTVTalZvYzBFMGNtOXVjd3BSZFVoR1JGVTBiRWxhU25vNVEybHhNRlZTV0dKc04wNHJibFEzVlZCM1JWUTRRVWN4VGpCSFYzaEZNMDEwUkZoRGRIcHBMMGRVVVhvd2FtVk1NSFV4Q2lzMlZrOHliMGx6TlRWRE9EUjVXalp4T0ZKWU9WUnlRMUJ6UWpCUVltZHpObUYzZFROclZYVlhLMlVyTUc5VGRVRjBSalJOYkhSeVJXRldlRzVQZFhRS2VIRlNWMGRYTlhKWlV6ZFJjbE5yTTNoWVRrZ3ZOVE5sYVRSUVUyNUtiM3BpVkRkd01YWk1VWEJCTlRod2IwcEdSR3hDUVdacFF6a3ZhMnQ2VDFaWU5nbzBXSGRzY1c1T09HcGpaRkk1T1VOcWMyaG5hRFZpYkdNMk5qTTJWVTRyYUROa0wwWm1Samd6TkhSYU0yVTVZelJCVVV0RFFWRkZRVE0xWVdwdGJtWmhDbkZFU0VsbFQyWldia0l6T1ZrM1JFa3ljR1JZWmtWNlkwcFhUR2RxZVU1R2MweHlSVTlXT0ZOaGVWRXhSRzFMUTFCbE1GaGxUa3RKTDNSTmJHbE5NVUVLZWxWVVRGWTJUR2N2TjJWaGNFTTVkMnhEVEZnMVZ6UlJOVUZaVEVWcE5IUk1TR1ZRVEZkMlNuSktUSGR1V0hvM1FUSnpURkZWWjNkdlZ6VmhXRloyTlFvMWFtVkhVVWRGY1VSRlUwUlNhbVY2YWpOcU5VSkRaamRMUVUxSFJqRlVlRTh6UzNReFRtdHNjak4zWmpONmFYVjNiRlZGY2tSd1pUSnVkM0pqVFZZeUNsaEJWekF4V25wV1JYVjVaVUV6YUhCUWJuTlBObXM0V0dSS2MxbFlZVEl6VjJsT1QyaHZTSHBsU3poTlEweDBOMUIwV0hwRE1HbFFVeTlOYmxVcllta0tWbU5WYkZkeVVXVlJZWFl3VkZoMFR6Qnpka1I2VWpKVGNFbGtTVVpKWmxWd1RsSm1VSE40ZG1aeU1qWlFlREpRVldjMFpEWnFUalpuZFV4bk5WUlFSZ3BIV0dodEwxSlVRa3B1VVdGRWQwdERRVkZGUVRWRVQwRTRiMGQyVFRZNWJFa3hZVWd3U0RrMmQyaG9NMllyU21sUVNWWnhTMGxETW1rME0xZFJibkpPQ2tNdmNsVjJUalZ3YjJzelRHRTVkM0U1V25Gb0sxSm5PRlZVVjI5QlZHZFlhM1ZZYm1wS2QwUXlibWx1TTJZeWF5OVRSV0VyYkVodmFGZE5UblpxZFc0S2RXc3dVRXByUlRkWWVWcDBVSFZsTVRWTmNrNDFPREpOWVVOd1VEUmhja2xKWld0VWJGQkNSQ3MxTWpaYVJtZzJhak5YVDJaSE5XWlNPRTFzTUd4aU13cG1WVWxIY0ZwaVVtVkpNMkowUzBZdlRFNVBkaXRVZG5Gd0wwTjZXRmh0TWxoRVpqUjJlamRHZVhGbWNXcHhOa2MzUWs1TmFVbElVV05aU1ZaRGIzQkNDbkZSS3pobU9VOHhVRmQzUjBWblkxZ3haMWsxS3paVGVrZ3dTVTVPZFVFMVUwUkdZMFI0T0VkMmJsbHRlbkZQYzBsaFVuZEtaRXRSVVRSbWRVb3lTMm9LUVcxbFUySllkWE5EYkVKWk1IUlFVM1I1WlVkSFRHeG5WVXRzTUd0M1ZVTkJUMFZCZEVwa05VTlJTME5CVVVWQmJGZFphblJoUW0xak9FdHZSVTV1WndwaGRYWkVSalo2VmpKUVNVNVlRbkJFWXpWMlNreDJka1J2YkRVMWNGWm5OR2d5ZW5aSmMybENMMGd3UkVaU1IyZDRjREI0TVVkS1NqZGFPRTVRUjJGNUNtSXdkM2QzV1hGT1lpODJSVkZ0U3pCWFNtdE9Tbkl6UTBrMVpGVkVWMkZpYjBoMWFUSmhhbU5XVTBabGNVOVdhVEJWZEdGcFJURm5RWGQxVVRSck0wc0taV1EwUWpGYVdqaHVaRFpaYW1OV2JGWm5kMGhOZFc1dlRYVXZhVFZZYldaaE9ETkdkMnBOZFRKME1WTlFVRGRZZVV0bU1XOTFibVYwTkdnNGJEaDFkUXAxU0VaM0swTkxjVTlFZVdvM056Wm1hbkZRWm5WVFJFNW9hVnBZV0hoMFVVazFSR0oxY1RSRWIxTXpNbk01UW5SS04wOHlNRXRLVkVaRWNXbFNhVkpoQ200d2ExWXJablowTlVnMlVrOHJjVXA0VUZFNFNISlFVVk0zT0RSVlZUZHlTbFZaUkZGQk9IaGhRVkJWZVRGNFVXWlZjVFpQV1hwS1NUaGlTRVZyTm1VS04xZElaekIzUzBOQlVVSXhibTlLUVM5RmVrVmtRWFpMUTJkcFdXczBkeTlVU1UxVVdFTnFUVVIxZG01cmJXZEZVMEZtSzFobVRXWXdTbTlxSzNaTmVBcFlOakpSYlROMFl5dGxWM2RWVTJsT2NIWXhRVWMxZDNrM0sweElNalJaTURkbGJVRkNkMDF4U1ZFd1duQnRkMVpxUkdWRFRFcGtTRGd2TTNnNWNqbFhDbFJMVlZWUWFsQklhVU40VnpWUFFWRjBTRnBXTVRCUGRVUnpZekJDYURkVlMzSnFkV3BhWjIxS2VUVlpkbW8zU0RaNlMzTldibnBpYURsUFRFNDVRV2dLZEdWU1prWnljRWszV21OUEwwTXpNMlkxTTBSbFZEbG5RM014WjB4VlpXWkxObk1yTDFnck0xbEVPR0pSVDFkcFF6WXdlWE5KTkd4VFIwbGpPVWsyS3dvMlRsYzRTbmRJU0VrMVFuaFFjbEJCVldKbmFqVTNRU3R2U1hCV2JFOVdVamtyTkV0d1pIWk1kakJwTm1obGQzSnJiakZUZFZsc1VtSlFZbEpFVjFKbkNrMUpaVWh4ZG5jMWQwNXdhVVptU1hCM1VqSXZlRlkwUWlzdllqQklabkZhUVc5SlFrRlJRMWhuVlZWemJuZzJNamQzVDNaTGIwZDFTMU5wZDB4M1pqUUtUR2xHY0VGelEyTkRlV0pwVkVaYWVrMTRLemRuYTJ0WGVYWklVVGxRWVhkdFduaDJNQzlOWlU5MFR6VmhTbVJOWVM5VmRIVlBXVlpLUW5kMVJFMWxad292UjBsMWQxSjVkRFpsVWpOYVVHdHlWekJZVEU1RllVWklTbGhhYjNOTmQyUjFRMmRXY25SblIzVkNNVmxGUm5Cb1VFdGtlbTlhVmtaNmREbDVkbVJVQ2pseE0zZ3dNR2tyY2xscE9FeGlaR3RJZFZSVU5uQlBVRmgwVGxCSlFVWk5Na3gxVkdScE5sTklVa3h2ZDJaSGExbFRObXdyWkZwbE5ISjNRVTV6Y3pZS01IWlJVMVZ3Y1dob00ybGFZakpISzFSemJ6WXlkMnBhV0dSbmFqZDBWelY1YUVOU1ZVRldlRk54UW5kS2VHTlNOR1IwVVRWV2MxcHhlRlEwTTNoNlVRcElaR1JQWlc1T1IyTXdWRzV4VEhod2JWTjBXVU14VVRCdFdtODFSWFpaY0ZORmVIWklTRFJsV2taMU0yTnlWR3hFTWxJNWJGZExORXBJYmpJS0xTMHRMUzFGVGtRZ1VsTkJJRkJTU1ZaQlZFVWdTMFZaTFMwdExTMEsKICAgIGFwaVNlcnZlcjoKICAgICAgICBpbWFnZTogcmVnaXN0cnkuazhzLmlvL2t1YmUtYXBpc2VydmVyOnYxLjM0LjEwCiAgICAgICAgY2VydFNBTnM6CiAgICAgICAgICAgIC0gYXBpLmV2ZXJ5d2hlcmUtODk0ZTQzLmludGVybmFsCiAgICAgICAgICAgIC0ga3ViZS5leGFtcGxlLm9yZwogICAgICAgICAgICAtIDEwLjAuMC4xMjYKICAgICAgICAgICAgLSAxOTguMTguMTUwLjEyOQogICAgICAgIGFkbWlzc2lvbkNvbnRyb2w6CiAgICAgICAgICAgIC0gbmFtZTogUG9kU2VjdXJpdHkKICAgICAgICAgICAgICBjb25maWd1cmF0aW9uOgogICAgICAgICAgICAgICAgYXBpVmVyc2lvbjogcG9kLXNlY3VyaXR5LmFkbWlzc2lvbi5jb25maWcuazhzLmlvL3YxYWxwaGExCiAgICAgICAgICAgICAgICBkZWZhdWx0czoKICAgICAgICAgICAgICAgICAgICBhdWRpdDogcmVzdHJpY3RlZAogICAgICAgICAgICAgICAgICAgIGF1ZGl0LXZlcnNpb246IGxhdGVzdAogICAgICAgICAgICAgICAgICAgIGVuZm9yY2U6IGJhc2VsaW5lCiAgICAgICAgICAgICAgICAgICAgZW5mb3JjZS12ZXJzaW9uOiBsYXRlc3QKICAgICAgICAgICAgICAgICAgICB3YXJuOiByZXN0cmljdGVkCiAgICAgICAgICAgICAgICAgICAgd2Fybi12ZXJzaW9uOiBsYXRlc3QKICAgICAgICAgICAgICAgIGV4ZW1wdGlvbnM6CiAgICAgICAgICAgICAgICAgICAgbmFtZXNwYWNlczoKICAgICAgICAgICAgICAgICAgICAgICAgLSBrdWJlLXN5c3RlbQogICAgICAgICAgICAgICAgICAgIHJ1bnRpbWVDbGFzc2VzOiBbXQogICAgICAgICAgICAgICAgICAgIHVzZXJuYW1lczogW10KICAgICAgICAgICAgICAgIGtpbmQ6IFBvZFNlY3VyaXR5Q29uZmlndXJhdGlvbgogICAgICAgIGF1ZGl0UG9saWN5OgogICAgICAgICAgICBhcGlWZXJzaW9uOiBhdWRpdC5rOHMuaW8vdjEKICAgICAgICAgICAga2luZDogUG9saWN5CiAgICAgICAgICAgIHJ1bGVzOgogICAgICAgICAgICAgICAgLSBsZXZlbDogTWV0YWRhdGEKICAgIGNvbnRyb2xsZXJNYW5hZ2VyOgogICAgICAgIGltYWdlOiByZWdpc3RyeS5rOHMuaW8va3ViZS1jb250cm9sbGVyLW1hbmFnZXI6djEuMzQuMTAKICAgIHByb3h5OgogICAgICAgIGltYWdlOiByZWdpc3RyeS5rOHMuaW8va3ViZS1wcm94eTp2MS4zNC4xMAogICAgc2NoZWR1bGVyOgogICAgICAgIGltYWdlOiByZWdpc3RyeS5rOHMuaW8va3ViZS1zY2hlZHVsZXI6djEuMzQuMTAKICAgIGRpc2NvdmVyeToKICAgICAgICBlbmFibGVkOiB0cnVlCiAgICAgICAgcmVnaXN0cmllczoKICAgICAgICAgICAga3ViZXJuZXRlczoKICAgICAgICAgICAgICAgIGRpc2FibGVkOiB0cnVlCiAgICAgICAgICAgIHNlcnZpY2U6IHt9CiAgICBldGNkOgogICAgICAgIGNhOgogICAgICAgICAgICBjcnQ6IExTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUptZWtORFFWTlRaMEYzU1VKQlowbFNRVXQ2UkZKamJ6RktiMVY0TlRKM1QyUkxWMk5EWVRoM1EyZFpTVXR2V2tsNmFqQkZRWGRKZDBSNlJVNEtUVUZ6UjBFeFZVVkRhRTFGV2xoU2FscEVRV1ZHZHpCNVRtcEZlVTFxVlhsTlZFazBUWHBHWVVaM01IcE9ha1Y1VFdwSmVVMVVTVFJOZWtaaFRVRTRlQXBFVkVGTVFtZE9Wa0pCYjFSQ1IxWXdXVEpSZDFkVVFWUkNaMk54YUd0cVQxQlJTVUpDWjJkeGFHdHFUMUJSVFVKQ2QwNURRVUZTYWs1VlRIbGxNaXMxQ2tVck5EQk1iRFIzTVdrNFprTjJXWFVyYzJoMGNIbEdORkZ4Y2pOcWIzVTJRVVoxYjJsMWFuRkpRMUVyVkZOUFpqQnVhREY1YlhKUE0wTTJLM056YVZJS1kySnljU3RZYmxGR1F6TkhiekpGZDFoNlFVOUNaMDVXU0ZFNFFrRm1PRVZDUVUxRFFXOVJkMGhSV1VSV1VqQnNRa0paZDBaQldVbExkMWxDUWxGVlNBcEJkMFZIUTBOelIwRlJWVVpDZDAxRFRVRTRSMEV4VldSRmQwVkNMM2RSUmsxQlRVSkJaamgzU0ZGWlJGWlNNRTlDUWxsRlJrbGpkVVpEVEVKVlFrRllDbkpLUkZkM2NrbDNabWxpZUc5VmFVMU5RVzlIUTBOeFIxTk5ORGxDUVUxRFFUQnJRVTFGV1VOSlVVUkxjVkp6ZFZwbVEyMWxhbUUxUTFvNFZtUndjMnNLYXpGWVQzSjVkbXN4WVVoRFNXTkJlbVZIWVhaUlowbG9RVTlvTnpocWVrVnFSbE5XUkRaNFdUSlBTMkp0UkVKV2FHcDVMM0p0VjJzNVZuSTBkRGt6TUFvMWFVSXdDaTB0TFMwdFJVNUVJRU5GVWxSSlJrbERRVlJGTFMwdExTMEsKICAgICAgICAgICAga2V5OiBMUzB0TFMxQ1JVZEpUaUJGUXlCUVVrbFdRVlJGSUV0RldTMHRMUzB0Q2sxSVkwTkJVVVZGU1VWRlYyNWxPVVpxYVZkYVVuY3ZXblJuWmt0U2RHZ3pVazl2VlNzNFJqWk5XVWd6V2xVcmVYWlBUbVJ2UVc5SFEwTnhSMU5OTkRrS1FYZEZTRzlWVVVSUlowRkZXWHBXUXpodWRIWjFVbEIxVGtNMVpVMU9XWFpJZDNJeVRIWnlTV0poWTJobFJVdHhPVFEyVEhWblFtSnhTWEp2Tm1sQmF3cFFhekJxYmpsS05HUmpjSEY2ZEhkMWRuSk1TV3RZUnpZMmRtdzFNRUpSZEhoblBUMEtMUzB0TFMxRlRrUWdSVU1nVUZKSlZrRlVSU0JMUlZrdExTMHRMUW89CiAgICAgICAgYWR2ZXJ0aXNlZFN1Ym5ldHM6CiAgICAgICAgICAgIC0gMTAuMC4wLjQvMzIKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IEhvc3RuYW1lQ29uZmlnCmhvc3RuYW1lOiBldmVyeXdoZXJlLTg5NGU0My1jb250cm9sLXBsYW5lLTMKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IExpbmtDb25maWcKbmFtZTogZXRoMAp1cDogdHJ1ZQpyb3V0ZXM6CiAgICAtIGRlc3RpbmF0aW9uOiAxNjkuMjU0LjE2OS4yNTQvMzIKICAgICAgZ2F0ZXdheTogMTcyLjMxLjEuMQogICAgICBtZXRyaWM6IDUxMgotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogREhDUHY0Q29uZmlnCm5hbWU6IGV0aDAKaWdub3JlSG9zdG5hbWU6IHRydWUKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IExpbmtDb25maWcKbmFtZTogZXRoMQp1cDogdHJ1ZQptdHU6IDE0MDAKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IERIQ1B2NENvbmZpZwpuYW1lOiBldGgxCmlnbm9yZUhvc3RuYW1lOiB0cnVlCi0tLQphcGlWZXJzaW9uOiB2MWFscGhhMQpraW5kOiBMaW5rQ29uZmlnCm5hbWU6IGxvCmFkZHJlc3NlczoKICAgIC0gYWRkcmVzczogMTk4LjE4LjE1MC4xMjkvMzIKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IFN0YXRpY0hvc3RDb25maWcKbmFtZTogMTAuMC4wLjEyNgpob3N0bmFtZXM6CiAgICAtIGFwaS5ldmVyeXdoZXJlLTg5NGU0My5pbnRlcm5hbAotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogS3ViZVNwYW5Db25maWcKZW5hYmxlZDogdHJ1ZQptdHU6IDEzMjAKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IFZvbHVtZUNvbmZpZwpuYW1lOiBTVEFURQplbmNyeXB0aW9uOgogICAgcHJvdmlkZXI6IGx1a3MyCiAgICBrZXlzOgogICAgICAgIC0gc2xvdDogMAogICAgICAgICAgbm9kZUlEOiB7fQotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogVm9sdW1lQ29uZmlnCm5hbWU6IEVQSEVNRVJBTAplbmNyeXB0aW9uOgogICAgcHJvdmlkZXI6IGx1a3MyCiAgICBrZXlzOgogICAgICAgIC0gc2xvdDogMAogICAgICAgICAgbm9kZUlEOiB7fQotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogVGltZVN5bmNDb25maWcKbnRwOgogICAgc2VydmVyczoKICAgICAgICAtIHRpbWUuY2xvdWRmbGFyZS5jb20K
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: config-control-plane-3
    talos.fn.crossplane.io/inputs-digest: 7I_trabK4MHKsdHHR33_T6Mjp2fyeG-daVvNW4DtpzsfaWpUE59x2iUGw4Rg5kAeqI88H7vbhdN2YkAPt9kAu-YdR50pGlzD4j1yQN9OmKRz6k3BvDK9AyjSWOtsR5TOx2WGGcMvGmh55eMO6l1hHJi1IAPNMHax6_5JQVJW9sigHdbxN5mOI8jXi3_BwKS_.B7kLxal6nN3VUP_00jX5cA
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: machine-config
    talos.fn.crossplane.io/id: everywhere-894e43
    talos.fn.crossplane.io/node: everywhere-894e43-control-plane-3
    talos.fn.crossplane.io/pool: control-plane
    talos.fn.crossplane.io/role: controlplane
  name: everywhere-894e43-config-control-plane-3
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-112
type: Opaque
---
apiVersion: v1
data:
  config.yaml: dmVyc2lvbjogdjFhbHBoYTEKZGVidWc6IGZhbHNlCnBlcnNpc3Q6IHRydWUKbWFjaGluZToKICAgIHR5cGU6IHdvcmtlcgogICAgdG9rZW46IHl0MnZyNS5ja2R2YW54aXdyc2h2YWNkCiAgICBjYToKICAgICAgICBjcnQ6IExTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUpRYWtOQ09HRkJSRUZuUlVOQmFFSnplbU5PVUdWYVVqRlFiWFp0YTBWamRUSnZja05OUVZWSFFYbDBiR05FUVZGTlVUUjNSRUZaUkZaUlVVc0tSWGRXTUZsWGVIWmpla0ZsUm5jd2VVNXFSWGxOZWtWNVRYcFZkMDFFUW1GR2R6QjZUbXBGZVUxcVozbE5lbFYzVFVSQ1lVMUNRWGhFYWtGTlFtZE9WZ3BDUVc5VVFsaFNhR0pIT1hwTlEyOTNRbEZaUkVzeVZuZEJlVVZCYUhWdWRVdHdNRmROYm1KV2VXeDNZbHAxTkVocVNEQm9RM1l4VjAxRGMycE5heXRyQ25aWE1WUTFUU3RxV1ZSQ1prMUJORWRCTVZWa1JIZEZRaTkzVVVWQmQwbERhRVJCWkVKblRsWklVMVZGUm1wQlZVSm5aM0pDWjBWR1FsRmpSRUZSV1VrS1MzZFpRa0pSVlVoQmQwbDNSSGRaUkZaU01GUkJVVWd2UWtGVmQwRjNSVUl2ZWtGa1FtZE9Wa2hSTkVWR1oxRlZiM2t3YVhabVIzUnJWRGt6ZGtKa013cE1TMmh4YUhOVVFXMVRXWGRDVVZsRVN6SldkMEV3UlVGWU9HaFZTV3hQYVZCQmJHRkhZVVJoYTJkR1NFSTBRbkJHUTFwa1prMW1Xamh0ZVRoTFVXUldDbFpITDJKR2RtVXJZVVI1VmxaSWVsVkplSEZ6TmxKTFQyTXZObnBLTlZKRk9FTmxjWGgwYm1Kd1NWRXdRVUU5UFFvdExTMHRMVVZPUkNCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2c9PQogICAgICAgIGtleTogIiIKICAgIGNlcnRTQU5zOiBbXQogICAga3ViZWxldDoKICAgICAgICBpbWFnZTogZ2hjci5pby9zaWRlcm9sYWJzL2t1YmVsZXQ6djEuMzQuMTAKICAgICAgICBleHRyYUFyZ3M6CiAgICAgICAgICAgIHByb3ZpZGVyLWlkOiBocm9ib3Q6Ly8xMjM0NTY4CiAgICAgICAgZXh0cmFDb25maWc6CiAgICAgICAgICAgIGt1YmVSZXNlcnZlZDoKICAgICAgICAgICAgICAgIGNwdTogMTAwbQogICAgICAgICAgICAgICAgZXBoZW1lcmFsLXN0b3JhZ2U6IDFHaQogICAgICAgICAgICAgICAgbWVtb3J5OiAzNTBNaQogICAgICAgICAgICBzeXN0ZW1SZXNlcnZlZDoKICAgICAgICAgICAgICAgIGNwdTogMTAwbQogICAgICAgICAgICAgICAgZXBoZW1lcmFsLXN0b3JhZ2U6IDFHaQogICAgICAgICAgICAgICAgbWVtb3J5OiAzODRNaQogICAgICAgICAgICAgICAgcGlkOiAiMTAwIgogICAgICAgIGRlZmF1bHRSdW50aW1lU2VjY29tcFByb2ZpbGVFbmFibGVkOiB0cnVlCiAgICAgICAgbm9kZUlQOgogICAgICAgICAgICB2YWxpZFN1Ym5ldHM6CiAgICAgICAgICAgICAgICAtIDEwLjAuMS4wLzI0CiAgICAgICAgZGlzYWJsZU1hbmlmZXN0c0RpcmVjdG9yeTogdHJ1ZQogICAgaW5zdGFsbDoKICAgICAgICBkaXNrOiAvZGV2L2Rpc2svYnktaWQvbm9uZS1zZWxlY3RlZAogICAgICAgIGltYWdlOiBmYWN0b3J5LnRhbG9zLmRldi9tZXRhbC1pbnN0YWxsZXIvMzc2NTY3OTg4YWQzNzAxMzhhZDhiMjY5ODIxMjM2N2I4ZWRjYjY5YjVmZDY4YzgwYmUxZjJlYzdkNjAzYjRiYTp2MS4xMy45CiAgICAgICAgd2lwZTogZmFsc2UKICAgICAgICBncnViVXNlVUtJQ21kbGluZTogdHJ1ZQogICAgZmVhdHVyZXM6CiAgICAgICAgZGlza1F1b3RhU3VwcG9ydDogdHJ1ZQogICAgICAgIGt1YmVQcmlzbToKICAgICAgICAgICAgZW5hYmxlZDogdHJ1ZQogICAgICAgICAgICBwb3J0OiA3NDQ1CiAgICAgICAgaG9zdEROUzoKICAgICAgICAgICAgZW5hYmxlZDogdHJ1ZQogICAgICAgICAgICBmb3J3YXJkS3ViZUROU1RvSG9zdDogdHJ1ZQogICAgbm9kZUxhYmVsczoKICAgICAgICBpbnN0YW5jZS5oZXR6bmVyLmNsb3VkL3Byb3ZpZGVkLWJ5OiByb2JvdAogICAgICAgIG5vZGUua3ViZXJuZXRlcy5pby9pbnN0YW5jZS10eXBlOiBBWDQyCiAgICAgICAgbm9kZWlkOiAiMTIzNDU2OCIKICAgICAgICB0YWxvcy5mbi5jcm9zc3BsYW5lLmlvL3Bvb2w6IGRiCiAgICAgICAgdGFsb3MuZm4uY3Jvc3NwbGFuZS5pby9wcm92aWRlcjogcm9ib3QKICAgICAgICB0b3BvbG9neS5rdWJlcm5ldGVzLmlvL3JlZ2lvbjogZnNuMQogICAgICAgIHRvcG9sb2d5Lmt1YmVybmV0ZXMuaW8vem9uZTogZnNuMS1kYzE0CmNsdXN0ZXI6CiAgICBpZDogY3pONzJSTzR4cm5GUUpNRTFfblVxUkpQck1RclN5X2VycVVhdDc5T0Nzaz0KICAgIHNlY3JldDogclJRUHh4NW9ZNE1zWjFpMjY4RGk5RHFlSENycVZ5a05zbm1XV29KdjZDYz0KICAgIGNvbnRyb2xQbGFuZToKICAgICAgICBlbmRwb2ludDogaHR0cHM6Ly9hcGkuZXZlcnl3aGVyZS04OTRlNDMuaW50ZXJuYWw6NjQ0MwogICAgY2x1c3Rlck5hbWU6IGV2ZXJ5d2hlcmUKICAgIG5ldHdvcms6CiAgICAgICAgZG5zRG9tYWluOiBjbHVzdGVyLmxvY2FsCiAgICAgICAgcG9kU3VibmV0czoKICAgICAgICAgICAgLSAxMC4yNDQuMC4wLzE0CiAgICAgICAgc2VydmljZVN1Ym5ldHM6CiAgICAgICAgICAgIC0gMTAuOTYuMC4wLzEyCiAgICB0b2tlbjogc2Q1M3dnLng3YzJ4c2c0MTFxYjl4N2EKICAgIGNhOgogICAgICAgIGNydDogTFMwdExTMUNSVWRKVGlCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2sxSlNVSnBWRU5EUVZSRFowRjNTVUpCWjBsU1FVdEpkMlZsTm5KTVJVSkZhME5WU0d0a2NpOUhaREIzUTJkWlNVdHZXa2w2YWpCRlFYZEpkMFpVUlZRS1RVSkZSMEV4VlVWRGFFMUxZVE5XYVZwWVNuVmFXRkpzWTNwQlpVWjNNSGxPYWtWNVRYcEZlVTE2VlhkTlJFSmhSbmN3ZWs1cVJYbE5hbWQ1VFhwVmR3cE5SRUpoVFVKVmVFVjZRVkpDWjA1V1FrRnZWRU50ZERGWmJWWjVZbTFXTUZwWVRYZFhWRUZVUW1kamNXaHJhazlRVVVsQ1FtZG5jV2hyYWs5UVVVMUNDa0ozVGtOQlFWUlNjMGhVVkRGcVZ6TlhjM1pDYXk5aFJWVkhlVGxxYlc0elQyRlRRVlJLYnpWQlIweHJjSGd3U1dSb01scG9ReTlKWVZJcmRrRkJiazRLVDBnNE1VVkNVVUpaV1V4eksxRnFVM0ZMY25RNVMxTlpUbXRuTlc4eVJYZFlla0ZQUW1kT1ZraFJPRUpCWmpoRlFrRk5RMEZ2VVhkSVVWbEVWbEl3YkFwQ1FsbDNSa0ZaU1V0M1dVSkNVVlZJUVhkRlIwTkRjMGRCVVZWR1FuZE5RMDFCT0VkQk1WVmtSWGRGUWk5M1VVWk5RVTFDUVdZNGQwaFJXVVJXVWpCUENrSkNXVVZHUjNkaUwzbEtWVWxWZG5BMmRHNDVXbEZhVDBacU5pdEljbnB4VFVGdlIwTkRjVWRUVFRRNVFrRk5RMEV3WTBGTlJWRkRTVVEwYlVSMlRqVUtRVk5OVkVreGJrcG9jMHBPWWxreVUwZG9RbHBvU2pnNWJqTklSMnRRU25FMmF6Y3pRV2xCVldkV1VrOVFZM2QxWVVSU2VXdzVNemRRY0hCNU1sTmtOQXA0YWxwelYzaDROWHBuWkVwa01EaE5kWGM5UFFvdExTMHRMVVZPUkNCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2c9PQogICAgICAgIGtleTogIiIKICAgIGRpc2NvdmVyeToKICAgICAgICBlbmFibGVkOiB0cnVlCiAgICAgICAgcmVnaXN0cmllczoKICAgICAgICAgICAga3ViZXJuZXRlczoKICAgICAgICAgICAgICAgIGRpc2FibGVkOiB0cnVlCiAgICAgICAgICAgIHNlcnZpY2U6IHt9Ci0tLQphcGlWZXJzaW9uOiB2MWFscGhhMQpraW5kOiBIb3N0bmFtZUNvbmZpZwpob3N0bmFtZTogZGItb25lCi0tLQphcGlWZXJzaW9uOiB2MWFscGhhMQpraW5kOiBMaW5rQWxpYXNDb25maWcKbmFtZTogdXBsaW5rCnNlbGVjdG9yOgogICAgbWF0Y2g6IGxpbmsubGlua19zdGF0ZSAmJiAhKGxpbmsuZHJpdmVyIGluIFsiY2RjX2V0aGVyIiwgInJuZGlzX2hvc3QiXSkKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IExpbmtDb25maWcKbmFtZTogdXBsaW5rCnVwOiB0cnVlCmFkZHJlc3NlczoKICAgIC0gYWRkcmVzczogMTk4LjUxLjEwMC43OC8yNgpyb3V0ZXM6CiAgICAtIGdhdGV3YXk6IDE5OC41MS4xMDAuNjUKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IFZMQU5Db25maWcKbmFtZTogdmxhbjQwNTAKdmxhbklEOiA0MDUwCnBhcmVudDogdXBsaW5rCnVwOiB0cnVlCm10dTogMTQwMAphZGRyZXNzZXM6CiAgICAtIGFkZHJlc3M6IDEwLjAuMS4yLzI0CnJvdXRlczoKICAgIC0gZGVzdGluYXRpb246IDEwLjAuMC4wLzE2CiAgICAgIGdhdGV3YXk6IDEwLjAuMS4xCiAgICAgIG1ldHJpYzogNTEyCi0tLQphcGlWZXJzaW9uOiB2MWFscGhhMQpraW5kOiBSZXNvbHZlckNvbmZpZwpuYW1lc2VydmVyczoKICAgIC0gYWRkcmVzczogMTg1LjEyLjY0LjEKICAgIC0gYWRkcmVzczogMTg1LjEyLjY0LjIKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IFN0YXRpY0hvc3RDb25maWcKbmFtZTogMTAuMC4wLjEyNgpob3N0bmFtZXM6CiAgICAtIGFwaS5ldmVyeXdoZXJlLTg5NGU0My5pbnRlcm5hbAotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogS3ViZVNwYW5Db25maWcKZW5hYmxlZDogdHJ1ZQptdHU6IDEzMjAKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IFZvbHVtZUNvbmZpZwpuYW1lOiBTVEFURQplbmNyeXB0aW9uOgogICAgcHJvdmlkZXI6IGx1a3MyCiAgICBrZXlzOgogICAgICAgIC0gc2xvdDogMAogICAgICAgICAgbm9kZUlEOiB7fQotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogVm9sdW1lQ29uZmlnCm5hbWU6IEVQSEVNRVJBTAplbmNyeXB0aW9uOgogICAgcHJvdmlkZXI6IGx1a3MyCiAgICBrZXlzOgogICAgICAgIC0gc2xvdDogMAogICAgICAgICAgbm9kZUlEOiB7fQotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogVGltZVN5bmNDb25maWcKbnRwOgogICAgc2VydmVyczoKICAgICAgICAtIHRpbWUuY2xvdWRmbGFyZS5jb20K
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: config-db-1234568
    talos.fn.crossplane.io/inputs-digest: XEmK-fyru_XJFBjbBfdW3Th7pWuCUqKGTSmangtLyfuHWHbDHrQWK_9EKTqD2ogCdsB9p9pn76aw2oZBkapCvjA1yWkF1rW-S3wGjaoNnbZR7-qrEmbH6MjMQ0JKQ7vMekL_63P405D58bNhIYE8lQ
    talos.fn.crossplane.io/node-record: '{"format":1,"pool":"db","site":"dedicated","n":1234568,"ip":"10.0.1.2","shape":{"arch":"amd64","ipv4":true,"delivery":"Push"},"server":"1234568","phase":60,"applied":{"config":"34fce6b502d70d61","talos":"v1.13.9","kubelet":"v1.34.10","mesh":true,"fixed":"s:d8d8b2 e:0eaeb6","authorities":{"n":1,"pass":100},"front":"6ce901"}}'
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: machine-config
    talos.fn.crossplane.io/id: everywhere-894e43
    talos.fn.crossplane.io/node: db-one
    talos.fn.crossplane.io/pool: db
    talos.fn.crossplane.io/role: worker
  name: everywhere-894e43-config-db-1234568
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-132
type: Opaque
---
apiVersion: v1
data:
  config.yaml: dmVyc2lvbjogdjFhbHBoYTEKZGVidWc6IGZhbHNlCnBlcnNpc3Q6IHRydWUKbWFjaGluZToKICAgIHR5cGU6IHdvcmtlcgogICAgdG9rZW46IHl0MnZyNS5ja2R2YW54aXdyc2h2YWNkCiAgICBjYToKICAgICAgICBjcnQ6IExTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUpRYWtOQ09HRkJSRUZuUlVOQmFFSnplbU5PVUdWYVVqRlFiWFp0YTBWamRUSnZja05OUVZWSFFYbDBiR05FUVZGTlVUUjNSRUZaUkZaUlVVc0tSWGRXTUZsWGVIWmpla0ZsUm5jd2VVNXFSWGxOZWtWNVRYcFZkMDFFUW1GR2R6QjZUbXBGZVUxcVozbE5lbFYzVFVSQ1lVMUNRWGhFYWtGTlFtZE9WZ3BDUVc5VVFsaFNhR0pIT1hwTlEyOTNRbEZaUkVzeVZuZEJlVVZCYUhWdWRVdHdNRmROYm1KV2VXeDNZbHAxTkVocVNEQm9RM1l4VjAxRGMycE5heXRyQ25aWE1WUTFUU3RxV1ZSQ1prMUJORWRCTVZWa1JIZEZRaTkzVVVWQmQwbERhRVJCWkVKblRsWklVMVZGUm1wQlZVSm5aM0pDWjBWR1FsRmpSRUZSV1VrS1MzZFpRa0pSVlVoQmQwbDNSSGRaUkZaU01GUkJVVWd2UWtGVmQwRjNSVUl2ZWtGa1FtZE9Wa2hSTkVWR1oxRlZiM2t3YVhabVIzUnJWRGt6ZGtKa013cE1TMmh4YUhOVVFXMVRXWGRDVVZsRVN6SldkMEV3UlVGWU9HaFZTV3hQYVZCQmJHRkhZVVJoYTJkR1NFSTBRbkJHUTFwa1prMW1Xamh0ZVRoTFVXUldDbFpITDJKR2RtVXJZVVI1VmxaSWVsVkplSEZ6TmxKTFQyTXZObnBLTlZKRk9FTmxjWGgwYm1Kd1NWRXdRVUU5UFFvdExTMHRMVVZPUkNCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2c9PQogICAgICAgIGtleTogIiIKICAgIGNlcnRTQU5zOiBbXQogICAga3ViZWxldDoKICAgICAgICBpbWFnZTogZ2hjci5pby9zaWRlcm9sYWJzL2t1YmVsZXQ6djEuMzQuMTAKICAgICAgICBkZWZhdWx0UnVudGltZVNlY2NvbXBQcm9maWxlRW5hYmxlZDogdHJ1ZQogICAgICAgIG5vZGVJUDoKICAgICAgICAgICAgdmFsaWRTdWJuZXRzOgogICAgICAgICAgICAgICAgLSAxMC4xLjAuMC8yMgogICAgICAgIGRpc2FibGVNYW5pZmVzdHNEaXJlY3Rvcnk6IHRydWUKICAgIGluc3RhbGw6CiAgICAgICAgaW1hZ2U6IGZhY3RvcnkudGFsb3MuZGV2L3NjYWxld2F5LWluc3RhbGxlci8zNzY1Njc5ODhhZDM3MDEzOGFkOGIyNjk4MjEyMzY3YjhlZGNiNjliNWZkNjhjODBiZTFmMmVjN2Q2MDNiNGJhOnYxLjEzLjkKICAgICAgICB3aXBlOiBmYWxzZQogICAgICAgIGdydWJVc2VVS0lDbWRsaW5lOiB0cnVlCiAgICBmZWF0dXJlczoKICAgICAgICBkaXNrUXVvdGFTdXBwb3J0OiB0cnVlCiAgICAgICAga3ViZVByaXNtOgogICAgICAgICAgICBlbmFibGVkOiB0cnVlCiAgICAgICAgICAgIHBvcnQ6IDc0NDUKICAgICAgICBob3N0RE5TOgogICAgICAgICAgICBlbmFibGVkOiB0cnVlCiAgICAgICAgICAgIGZvcndhcmRLdWJlRE5TVG9Ib3N0OiB0cnVlCiAgICBub2RlTGFiZWxzOgogICAgICAgIG5vZGUua3ViZXJuZXRlcy5pby9pbnN0YW5jZS10eXBlOiBQUk8yLVhTCiAgICAgICAgdGFsb3MuZm4uY3Jvc3NwbGFuZS5pby9wb29sOiB3ZWIKICAgICAgICB0YWxvcy5mbi5jcm9zc3BsYW5lLmlvL3Byb3ZpZGVyOiBzY2FsZXdheQogICAgICAgIHRvcG9sb2d5Lmt1YmVybmV0ZXMuaW8vcmVnaW9uOiBmci1wYXIKICAgICAgICB0b3BvbG9neS5rdWJlcm5ldGVzLmlvL3pvbmU6IGZyLXBhci0xCmNsdXN0ZXI6CiAgICBpZDogY3pONzJSTzR4cm5GUUpNRTFfblVxUkpQck1RclN5X2VycVVhdDc5T0Nzaz0KICAgIHNlY3JldDogclJRUHh4NW9ZNE1zWjFpMjY4RGk5RHFlSENycVZ5a05zbm1XV29KdjZDYz0KICAgIGNvbnRyb2xQbGFuZToKICAgICAgICBlbmRwb2ludDogaHR0cHM6Ly9hcGkuZXZlcnl3aGVyZS04OTRlNDMuaW50ZXJuYWw6NjQ0MwogICAgY2x1c3Rlck5hbWU6IGV2ZXJ5d2hlcmUKICAgIG5ldHdvcms6CiAgICAgICAgZG5zRG9tYWluOiBjbHVzdGVyLmxvY2FsCiAgICAgICAgcG9kU3VibmV0czoKICAgICAgICAgICAgLSAxMC4yNDQuMC4wLzE0CiAgICAgICAgc2VydmljZVN1Ym5ldHM6CiAgICAgICAgICAgIC0gMTAuOTYuMC4wLzEyCiAgICB0b2tlbjogc2Q1M3dnLng3YzJ4c2c0MTFxYjl4N2EKICAgIGNhOgogICAgICAgIGNydDogTFMwdExTMUNSVWRKVGlCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2sxSlNVSnBWRU5EUVZSRFowRjNTVUpCWjBsU1FVdEpkMlZsTm5KTVJVSkZhME5WU0d0a2NpOUhaREIzUTJkWlNVdHZXa2w2YWpCRlFYZEpkMFpVUlZRS1RVSkZSMEV4VlVWRGFFMUxZVE5XYVZwWVNuVmFXRkpzWTNwQlpVWjNNSGxPYWtWNVRYcEZlVTE2VlhkTlJFSmhSbmN3ZWs1cVJYbE5hbWQ1VFhwVmR3cE5SRUpoVFVKVmVFVjZRVkpDWjA1V1FrRnZWRU50ZERGWmJWWjVZbTFXTUZwWVRYZFhWRUZVUW1kamNXaHJhazlRVVVsQ1FtZG5jV2hyYWs5UVVVMUNDa0ozVGtOQlFWUlNjMGhVVkRGcVZ6TlhjM1pDYXk5aFJWVkhlVGxxYlc0elQyRlRRVlJLYnpWQlIweHJjSGd3U1dSb01scG9ReTlKWVZJcmRrRkJiazRLVDBnNE1VVkNVVUpaV1V4eksxRnFVM0ZMY25RNVMxTlpUbXRuTlc4eVJYZFlla0ZQUW1kT1ZraFJPRUpCWmpoRlFrRk5RMEZ2VVhkSVVWbEVWbEl3YkFwQ1FsbDNSa0ZaU1V0M1dVSkNVVlZJUVhkRlIwTkRjMGRCVVZWR1FuZE5RMDFCT0VkQk1WVmtSWGRGUWk5M1VVWk5RVTFDUVdZNGQwaFJXVVJXVWpCUENrSkNXVVZHUjNkaUwzbEtWVWxWZG5BMmRHNDVXbEZhVDBacU5pdEljbnB4VFVGdlIwTkRjVWRUVFRRNVFrRk5RMEV3WTBGTlJWRkRTVVEwYlVSMlRqVUtRVk5OVkVreGJrcG9jMHBPWWxreVUwZG9RbHBvU2pnNWJqTklSMnRRU25FMmF6Y3pRV2xCVldkV1VrOVFZM2QxWVVSU2VXdzVNemRRY0hCNU1sTmtOQXA0YWxwelYzaDROWHBuWkVwa01EaE5kWGM5UFFvdExTMHRMVVZPUkNCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2c9PQogICAgICAgIGtleTogIiIKICAgIGRpc2NvdmVyeToKICAgICAgICBlbmFibGVkOiB0cnVlCiAgICAgICAgcmVnaXN0cmllczoKICAgICAgICAgICAga3ViZXJuZXRlczoKICAgICAgICAgICAgICAgIGRpc2FibGVkOiB0cnVlCiAgICAgICAgICAgIHNlcnZpY2U6IHt9Ci0tLQphcGlWZXJzaW9uOiB2MWFscGhhMQpraW5kOiBIb3N0bmFtZUNvbmZpZwphdXRvOiBzdGFibGUKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IERIQ1B2NENvbmZpZwpuYW1lOiBldGgwCmlnbm9yZUhvc3RuYW1lOiB0cnVlCi0tLQphcGlWZXJzaW9uOiB2MWFscGhhMQpraW5kOiBESENQdjRDb25maWcKbmFtZTogZXRoMQpyb3V0ZU1ldHJpYzogMjA0OAppZ25vcmVIb3N0bmFtZTogdHJ1ZQotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogTGlua0NvbmZpZwpuYW1lOiBldGgxCm10dTogMTUwMAotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogU3RhdGljSG9zdENvbmZpZwpuYW1lOiAxMC4wLjAuMgpob3N0bmFtZXM6CiAgICAtIGFwaS5ldmVyeXdoZXJlLTg5NGU0My5pbnRlcm5hbAotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogU3RhdGljSG9zdENvbmZpZwpuYW1lOiAxMC4wLjAuMwpob3N0bmFtZXM6CiAgICAtIGFwaS5ldmVyeXdoZXJlLTg5NGU0My5pbnRlcm5hbAotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogU3RhdGljSG9zdENvbmZpZwpuYW1lOiAxMC4wLjAuNApob3N0bmFtZXM6CiAgICAtIGFwaS5ldmVyeXdoZXJlLTg5NGU0My5pbnRlcm5hbAotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogS3ViZVNwYW5Db25maWcKZW5hYmxlZDogdHJ1ZQptdHU6IDEzMjAKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IFZvbHVtZUNvbmZpZwpuYW1lOiBTVEFURQplbmNyeXB0aW9uOgogICAgcHJvdmlkZXI6IGx1a3MyCiAgICBrZXlzOgogICAgICAgIC0gc2xvdDogMAogICAgICAgICAgbm9kZUlEOiB7fQotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogVm9sdW1lQ29uZmlnCm5hbWU6IEVQSEVNRVJBTAplbmNyeXB0aW9uOgogICAgcHJvdmlkZXI6IGx1a3MyCiAgICBrZXlzOgogICAgICAgIC0gc2xvdDogMAogICAgICAgICAgbm9kZUlEOiB7fQotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogVGltZVN5bmNDb25maWcKbnRwOgogICAgc2VydmVyczoKICAgICAgICAtIHRpbWUuY2xvdWRmbGFyZS5jb20K
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: config-web-fr-par-1
    talos.fn.crossplane.io/inputs-digest: 1TZzPdlhPTMXpemY9CIoxiQf1Bn45X-KdmZyF2JKkBHwgg0q4k9x021Z511CUT7vnjkIsLLE2zJ1Nca6n0FrbLSpbZsco9nOSDo9ImsM9saQS3eutO46tYMTKbxHGs224I3lFQhxr8K5N8jKj7045A
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: machine-config
    talos.fn.crossplane.io/id: everywhere-894e43
    talos.fn.crossplane.io/pool: web
    talos.fn.crossplane.io/role: worker
  name: everywhere-894e43-config-web-fr-par-1
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-109
type: Opaque
---
apiVersion: server.hetzner.m.crossplane.io/v1alpha1
kind: Server
metadata:
  annotations:
    crossplane.io/composition-resource-name: server-control-plane-1
    crossplane.io/external-name: "10000009"
    talos.fn.crossplane.io/accepted-input: 5e58452d99f9562933a29c47b42a7029
    talos.fn.crossplane.io/needs: subnet-eu firewall-control-plane placement-control-plane-1
    talos.fn.crossplane.io/node-record: '{"format":1,"pool":"control-plane","site":"eu","n":1,"ip":"10.0.0.2","shape":{"zone":"fsn1","type":"cx23","arch":"amd64","ipv4":true,"delivery":"Push"},"server":"10000009","phase":60,"applied":{"config":"d709237e4128022d","talos":"v1.13.9","kubelet":"v1.34.10","components":"v1.34.10","mesh":true,"fixed":"s:d8d8b2 e:0eaeb6 n:b406fb","authorities":{"n":1,"pass":90},"front":"438b7e"}}'
  generation: 1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: server
    talos.fn.crossplane.io/id: everywhere-894e43
    talos.fn.crossplane.io/node: everywhere-894e43-control-plane-1
    talos.fn.crossplane.io/pool: control-plane
    talos.fn.crossplane.io/role: controlplane
  name: everywhere-894e43-control-plane-1
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-59
spec:
  forProvider:
    firewallIds:
    - 10000003
    image: "312345678"
    labels:
      talos.fn.crossplane.io/id: everywhere-894e43
      talos.fn.crossplane.io/pool: control-plane
    location: fsn1
    name: everywhere-894e43-control-plane-1
    network:
    - ip: 10.0.0.2
      networkId: 10000004
    placementGroupId: 10000005
    publicNet:
    - ipv4Enabled: true
      ipv6Enabled: false
    serverType: cx23
    sshKeys:
    - "10000006"
  managementPolicies:
  - Observe
  - Create
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    firewallIds:
    - 10000003
    id: "10000009"
    image: "312345678"
    ipv4Address: 198.18.150.137
    ipv6Address: ""
    labels:
      talos.fn.crossplane.io/id: everywhere-894e43
      talos.fn.crossplane.io/pool: control-plane
    location: fsn1
    name: everywhere-894e43-control-plane-1
    network:
    - ip: 10.0.0.2
      networkId: 10000004
    placementGroupId: 10000005
    serverType: cx23
    sshKeys:
    - "10000006"
    status: running
    userData: 2jmj7l5rSw0yVb/vlWAYkK/YBwk=
  conditions:
  - message: ""
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 1
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: server.hetzner.m.crossplane.io/v1alpha1
kind: Server
metadata:
  annotations:
    crossplane.io/composition-resource-name: server-control-plane-2
    crossplane.io/external-name: "10000010"
    talos.fn.crossplane.io/accepted-input: 5e58452d99f9562933a29c47b42a7029
    talos.fn.crossplane.io/needs: subnet-eu firewall-control-plane placement-control-plane-1
    talos.fn.crossplane.io/node-record: '{"format":1,"pool":"control-plane","site":"eu","n":2,"ip":"10.0.0.3","slot":1,"shape":{"zone":"nbg1","type":"cx23","arch":"amd64","ipv4":true,"delivery":"Push"},"server":"10000010","phase":60,"applied":{"config":"cadb1deba57e106d","talos":"v1.13.9","kubelet":"v1.34.10","components":"v1.34.10","mesh":true,"fixed":"s:d8d8b2 e:0eaeb6 n:b406fb","authorities":{"n":1,"pass":90},"front":"438b7e"}}'
  generation: 1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: server
    talos.fn.crossplane.io/id: everywhere-894e43
    talos.fn.crossplane.io/node: everywhere-894e43-control-plane-2
    talos.fn.crossplane.io/pool: control-plane
    talos.fn.crossplane.io/role: controlplane
  name: everywhere-894e43-control-plane-2
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-65
spec:
  forProvider:
    firewallIds:
    - 10000003
    image: "312345678"
    labels:
      talos.fn.crossplane.io/id: everywhere-894e43
      talos.fn.crossplane.io/pool: control-plane
    location: nbg1
    name: everywhere-894e43-control-plane-2
    network:
    - ip: 10.0.0.3
      networkId: 10000004
    placementGroupId: 10000005
    publicNet:
    - ipv4Enabled: true
      ipv6Enabled: false
    serverType: cx23
    sshKeys:
    - "10000006"
  managementPolicies:
  - Observe
  - Create
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    firewallIds:
    - 10000003
    id: "10000010"
    image: "312345678"
    ipv4Address: 198.18.150.138
    ipv6Address: ""
    labels:
      talos.fn.crossplane.io/id: everywhere-894e43
      talos.fn.crossplane.io/pool: control-plane
    location: nbg1
    name: everywhere-894e43-control-plane-2
    network:
    - ip: 10.0.0.3
      networkId: 10000004
    placementGroupId: 10000005
    serverType: cx23
    sshKeys:
    - "10000006"
    status: running
    userData: 2jmj7l5rSw0yVb/vlWAYkK/YBwk=
  conditions:
  - message: ""
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 1
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: server.hetzner.m.crossplane.io/v1alpha1
kind: Server
metadata:
  annotations:
    crossplane.io/composition-resource-name: server-control-plane-3
    crossplane.io/external-name: "10000011"
    talos.fn.crossplane.io/accepted-input: 5e58452d99f9562933a29c47b42a7029
    talos.fn.crossplane.io/needs: subnet-eu firewall-control-plane placement-control-plane-1
    talos.fn.crossplane.io/node-record: '{"format":1,"pool":"control-plane","site":"eu","n":3,"ip":"10.0.0.4","slot":2,"shape":{"zone":"hel1","type":"cx23","arch":"amd64","ipv4":true,"delivery":"Push"},"server":"10000011","phase":60,"applied":{"config":"eace109424810af0","talos":"v1.13.9","kubelet":"v1.34.10","components":"v1.34.10","mesh":true,"fixed":"s:d8d8b2 e:0eaeb6 n:b406fb","authorities":{"n":1,"pass":90},"front":"438b7e"}}'
  generation: 1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: server
    talos.fn.crossplane.io/id: everywhere-894e43
    talos.fn.crossplane.io/node: everywhere-894e43-control-plane-3
    talos.fn.crossplane.io/pool: control-plane
    talos.fn.crossplane.io/role: controlplane
  name: everywhere-894e43-control-plane-3
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-57
spec:
  forProvider:
    firewallIds:
    - 10000003
    image: "312345678"
    labels:
      talos.fn.crossplane.io/id: everywhere-894e43
      talos.fn.crossplane.io/pool: control-plane
    location: hel1
    name: everywhere-894e43-control-plane-3
    network:
    - ip: 10.0.0.4
      networkId: 10000004
    placementGroupId: 10000005
    publicNet:
    - ipv4Enabled: true
      ipv6Enabled: false
    serverType: cx23
    sshKeys:
    - "10000006"
  managementPolicies:
  - Observe
  - Create
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    firewallIds:
    - 10000003
    id: "10000011"
    image: "312345678"
    ipv4Address: 198.18.150.139
    ipv6Address: ""
    labels:
      talos.fn.crossplane.io/id: everywhere-894e43
      talos.fn.crossplane.io/pool: control-plane
    location: hel1
    name: everywhere-894e43-control-plane-3
    network:
    - ip: 10.0.0.4
      networkId: 10000004
    placementGroupId: 10000005
    serverType: cx23
    sshKeys:
    - "10000006"
    status: running
    userData: 2jmj7l5rSw0yVb/vlWAYkK/YBwk=
  conditions:
  - message: ""
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 1
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: network.hetzner.m.crossplane.io/v1alpha1
kind: Firewall
metadata:
  annotations:
    crossplane.io/composition-resource-name: firewall-control-plane
    crossplane.io/external-name: "10000003"
  generation: 1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: firewall
    talos.fn.crossplane.io/id: everywhere-894e43
    talos.fn.crossplane.io/pool: control-plane
    talos.fn.crossplane.io/role: controlplane
  name: everywhere-894e43-firewall-control-plane
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-24
spec:
  forProvider:
    labels:
      talos.fn.crossplane.io/id: everywhere-894e43
      talos.fn.crossplane.io/pool: control-plane
    name: everywhere-894e43-control-plane
    rule:
    - description: kubernetes-api
      direction: in
      port: "6443"
      protocol: tcp
      sourceIps:
      - 203.0.113.0/24
    - description: talos-api
      direction: in
      port: "50000"
      protocol: tcp
      sourceIps:
      - 203.0.113.0/24
    - description: kubespan
      direction: in
      port: "51820"
      protocol: udp
      sourceIps:
      - 0.0.0.0/0
      - ::/0
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    id: "10000003"
    labels:
      talos.fn.crossplane.io/id: everywhere-894e43
      talos.fn.crossplane.io/pool: control-plane
    name: everywhere-894e43-control-plane
    rule:
    - description: kubernetes-api
      direction: in
      port: "6443"
      protocol: tcp
      sourceIps:
      - 203.0.113.0/24
    - description: talos-api
      direction: in
      port: "50000"
      protocol: tcp
      sourceIps:
      - 203.0.113.0/24
    - description: kubespan
      direction: in
      port: "51820"
      protocol: udp
      sourceIps:
      - 0.0.0.0/0
      - ::/0
  conditions:
  - message: ""
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 1
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: compute.gcp.m.upbound.io/v1beta1
kind: Firewall
metadata:
  annotations:
    crossplane.io/composition-resource-name: firewall-pool.batch.talos-api
    crossplane.io/external-name: everywhere-894e43-batch-talos-api-4506
    talos.fn.crossplane.io/needs: network-ew1
  generation: 1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: firewall
    talos.fn.crossplane.io/id: everywhere-894e43
    talos.fn.crossplane.io/pool: batch
    talos.fn.crossplane.io/role: worker
  name: everywhere-894e43-firewall-pool.batch.talos-api
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-50
spec:
  forProvider:
    allow:
    - ports:
      - "50000"
      protocol: tcp
    direction: INGRESS
    network: projects/example-project/global/networks/everywhere-894e43-ew1
    project: example-project
    sourceRanges:
    - 203.0.113.0/24
    targetTags:
    - everywhere-894e43-pool-batch
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    allow:
    - ports:
      - "50000"
      protocol: tcp
    direction: INGRESS
    id: projects/example-project/global/firewalls/everywhere-894e43-batch-talos-api-4506
    network: https://www.googleapis.com/compute/v1/projects/example-project/global/networks/everywhere-894e43-ew1
    project: example-project
    selfLink: https://www.googleapis.com/compute/v1/projects/example-project/global/firewalls/everywhere-894e43-batch-talos-api-4506
    sourceRanges:
    - 203.0.113.0/24
    targetTags:
    - everywhere-894e43-pool-batch
  conditions:
  - message: ""
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 1
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: compute.gcp.m.upbound.io/v1beta1
kind: Firewall
metadata:
  annotations:
    crossplane.io/composition-resource-name: firewall-site.ew1.internal
    crossplane.io/external-name: everywhere-894e43-ew1-internal-b44e
    talos.fn.crossplane.io/needs: network-ew1
  generation: 1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: firewall
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-firewall-site.ew1.internal
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-47
spec:
  forProvider:
    allow:
    - protocol: all
    direction: INGRESS
    network: projects/example-project/global/networks/everywhere-894e43-ew1
    project: example-project
    sourceTags:
    - everywhere-894e43-site-ew1
    targetTags:
    - everywhere-894e43-site-ew1
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    allow:
    - protocol: all
    direction: INGRESS
    id: projects/example-project/global/firewalls/everywhere-894e43-ew1-internal-b44e
    network: https://www.googleapis.com/compute/v1/projects/example-project/global/networks/everywhere-894e43-ew1
    project: example-project
    selfLink: https://www.googleapis.com/compute/v1/projects/example-project/global/firewalls/everywhere-894e43-ew1-internal-b44e
    sourceTags:
    - everywhere-894e43-site-ew1
    targetTags:
    - everywhere-894e43-site-ew1
  conditions:
  - message: ""
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 1
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: compute.gcp.m.upbound.io/v1beta1
kind: Firewall
metadata:
  annotations:
    crossplane.io/composition-resource-name: firewall-site.ew1.kubespan
    crossplane.io/external-name: everywhere-894e43-ew1-kubespan-1c7f
    talos.fn.crossplane.io/needs: network-ew1
  generation: 1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: firewall
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-firewall-site.ew1.kubespan
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-42
spec:
  forProvider:
    allow:
    - ports:
      - "51820"
      protocol: udp
    direction: INGRESS
    network: projects/example-project/global/networks/everywhere-894e43-ew1
    project: example-project
    sourceRanges:
    - 0.0.0.0/0
    targetTags:
    - everywhere-894e43-site-ew1
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    allow:
    - ports:
      - "51820"
      protocol: udp
    direction: INGRESS
    id: projects/example-project/global/firewalls/everywhere-894e43-ew1-kubespan-1c7f
    network: https://www.googleapis.com/compute/v1/projects/example-project/global/networks/everywhere-894e43-ew1
    project: example-project
    selfLink: https://www.googleapis.com/compute/v1/projects/example-project/global/firewalls/everywhere-894e43-ew1-kubespan-1c7f
    sourceRanges:
    - 0.0.0.0/0
    targetTags:
    - everywhere-894e43-site-ew1
  conditions:
  - message: ""
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 1
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: v1
data:
  authorization: QmFzaWMgSTNkeksyVjRZVzF3YkdVNlJWaEJUVkJNUlhKdlltOTBVRUZUVTFkUFVrUT0=
  candidate: QmFzaWMgSTNkeksyVjRZVzF3YkdVNlJWaEJUVkJNUlhKdlltOTBVRUZUVTFkUFVrUT0=
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: http-auth-dedicated
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: credentials
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-http-auth-dedicated
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-10
---
apiVersion: http.m.crossplane.io/v1alpha2
kind: ProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: http-dedicated
    talos.fn.crossplane.io/needs: http-auth-dedicated usage-http-dedicated-http-auth-dedicated
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: credentials
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-http-dedicated
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-46
spec:
  credentials:
    secretRef:
      key: authorization
      name: everywhere-894e43-http-auth-dedicated
      namespace: team-a
    source: Secret
---
apiVersion: instance.scaleway.m.upbound.io/v1alpha1
kind: IP
metadata:
  annotations:
    crossplane.io/composition-resource-name: ipv4-web-1
    crossplane.io/external-name: fr-par-1/5ca1e000-0000-4000-8000-000000000018
    talos.fn.crossplane.io/needs: network-par
  generation: 1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: address
    talos.fn.crossplane.io/id: everywhere-894e43
    talos.fn.crossplane.io/node: everywhere-894e43-web-1
    talos.fn.crossplane.io/pool: web
    talos.fn.crossplane.io/role: worker
  name: everywhere-894e43-ipv4-web-1
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-62
spec:
  forProvider:
    tags:
    - talos-cluster=everywhere-894e43
    type: routed_ipv4
    zone: fr-par-1
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    address: 198.19.128.1
    id: fr-par-1/5ca1e000-0000-4000-8000-000000000018
    prefix: 198.19.128.1/32
    tags:
    - talos-cluster=everywhere-894e43
    type: routed_ipv4
    zone: fr-par-1
  conditions:
  - message: ""
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 1
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: instance.scaleway.m.upbound.io/v1alpha1
kind: IP
metadata:
  annotations:
    crossplane.io/composition-resource-name: ipv4-web-2
    crossplane.io/external-name: fr-par-1/5ca1e000-0000-4000-8000-000000000019
    talos.fn.crossplane.io/needs: network-par
  generation: 1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: address
    talos.fn.crossplane.io/id: everywhere-894e43
    talos.fn.crossplane.io/node: everywhere-894e43-web-2
    talos.fn.crossplane.io/pool: web
    talos.fn.crossplane.io/role: worker
  name: everywhere-894e43-ipv4-web-2
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-61
spec:
  forProvider:
    tags:
    - talos-cluster=everywhere-894e43
    type: routed_ipv4
    zone: fr-par-1
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    address: 198.19.128.2
    id: fr-par-1/5ca1e000-0000-4000-8000-000000000019
    prefix: 198.19.128.2/32
    tags:
    - talos-cluster=everywhere-894e43
    type: routed_ipv4
    zone: fr-par-1
  conditions:
  - message: ""
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 1
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: network.hetzner.m.crossplane.io/v1alpha1
kind: Network
metadata:
  annotations:
    crossplane.io/composition-resource-name: network-eu
    crossplane.io/external-name: "10000004"
  generation: 1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: network
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-network-eu
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-21
spec:
  forProvider:
    exposeRoutesToVswitch: true
    ipRange: 10.0.0.0/16
    labels:
      talos.fn.crossplane.io/id: everywhere-894e43
    name: everywhere-894e43-eu
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    exposeRoutesToVswitch: true
    id: "10000004"
    ipRange: 10.0.0.0/16
    labels:
      talos.fn.crossplane.io/id: everywhere-894e43
    name: everywhere-894e43-eu
  conditions:
  - message: ""
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 1
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: compute.gcp.m.upbound.io/v1beta1
kind: Network
metadata:
  annotations:
    crossplane.io/composition-resource-name: network-ew1
    crossplane.io/external-name: everywhere-894e43-ew1
  generation: 1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: network
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-network-ew1
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-25
spec:
  forProvider:
    autoCreateSubnetworks: false
    mtu: 1460
    project: example-project
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    autoCreateSubnetworks: false
    id: projects/example-project/global/networks/everywhere-894e43-ew1
    mtu: 1460
    project: example-project
    selfLink: https://www.googleapis.com/compute/v1/projects/example-project/global/networks/everywhere-894e43-ew1
  conditions:
  - message: ""
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 1
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: vpc.scaleway.m.upbound.io/v1alpha1
kind: PrivateNetwork
metadata:
  annotations:
    crossplane.io/composition-resource-name: network-par
    crossplane.io/external-name: fr-par/5ca1e000-0000-4000-8000-000000000017
    talos.fn.crossplane.io/needs: vpc-par
  generation: 1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: network
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-network-par
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-48
spec:
  forProvider:
    ipv4Subnet:
    - subnet: 10.1.0.0/22
    name: everywhere-894e43-par
    region: fr-par
    tags:
    - talos-cluster=everywhere-894e43
    vpcId: fr-par/5ca1e000-0000-4000-8000-000000000016
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    id: fr-par/5ca1e000-0000-4000-8000-000000000017
    ipv4Subnet:
    - subnet: 10.1.0.0/22
    name: everywhere-894e43-par
    region: fr-par
    tags:
    - talos-cluster=everywhere-894e43
    vpcId: fr-par/5ca1e000-0000-4000-8000-000000000016
  conditions:
  - message: ""
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 1
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: v1
data:
  first-secrets.yaml: IyBUaHJvd2F3YXkga2V5cyBmb3IgdGVzdHMuIE5vIGNsdXN0ZXIgaGFzIHRoZW0uCmNsdXN0ZXI6CiAgICBpZDogY3pONzJSTzR4cm5GUUpNRTFfblVxUkpQck1RclN5X2VycVVhdDc5T0Nzaz0KICAgIHNlY3JldDogclJRUHh4NW9ZNE1zWjFpMjY4RGk5RHFlSENycVZ5a05zbm1XV29KdjZDYz0Kc2VjcmV0czoKICAgIGJvb3RzdHJhcHRva2VuOiBzZDUzd2cueDdjMnhzZzQxMXFiOXg3YQogICAgc2VjcmV0Ym94ZW5jcnlwdGlvbnNlY3JldDogajZteVZodmpCY01Eb3BqYU9zQTh1ei9YV203N1VjWkVpWCtGaDJWeWFQUT0KdHJ1c3RkaW5mbzoKICAgIHRva2VuOiB5dDJ2cjUuY2tkdmFueGl3cnNodmFjZApjZXJ0czoKICAgIGV0Y2Q6CiAgICAgICAgY3J0OiBMUzB0TFMxQ1JVZEpUaUJEUlZKVVNVWkpRMEZVUlMwdExTMHRDazFKU1VKbWVrTkRRVk5UWjBGM1NVSkJaMGxTUVV0NlJGSmpiekZLYjFWNE5USjNUMlJMVjJORFlUaDNRMmRaU1V0dldrbDZhakJGUVhkSmQwUjZSVTRLVFVGelIwRXhWVVZEYUUxRldsaFNhbHBFUVdWR2R6QjVUbXBGZVUxcVZYbE5WRWswVFhwR1lVWjNNSHBPYWtWNVRXcEplVTFVU1RSTmVrWmhUVUU0ZUFwRVZFRk1RbWRPVmtKQmIxUkNSMVl3V1RKUmQxZFVRVlJDWjJOeGFHdHFUMUJSU1VKQ1oyZHhhR3RxVDFCUlRVSkNkMDVEUVVGU2FrNVZUSGxsTWlzMUNrVXJOREJNYkRSM01XazRaa04yV1hVcmMyaDBjSGxHTkZGeGNqTnFiM1UyUVVaMWIybDFhbkZKUTFFclZGTlBaakJ1YURGNWJYSlBNME0ySzNOemFWSUtZMkp5Y1N0WWJsRkdRek5IYnpKRmQxaDZRVTlDWjA1V1NGRTRRa0ZtT0VWQ1FVMURRVzlSZDBoUldVUldVakJzUWtKWmQwWkJXVWxMZDFsQ1FsRlZTQXBCZDBWSFEwTnpSMEZSVlVaQ2QwMURUVUU0UjBFeFZXUkZkMFZDTDNkUlJrMUJUVUpCWmpoM1NGRlpSRlpTTUU5Q1FsbEZSa2xqZFVaRFRFSlZRa0ZZQ25KS1JGZDNja2wzWm1saWVHOVZhVTFOUVc5SFEwTnhSMU5OTkRsQ1FVMURRVEJyUVUxRldVTkpVVVJMY1ZKemRWcG1RMjFsYW1FMVExbzRWbVJ3YzJzS2F6RllUM0o1ZG1zeFlVaERTV05CZW1WSFlYWlJaMGxvUVU5b056aHFla1ZxUmxOV1JEWjRXVEpQUzJKdFJFSldhR3A1TDNKdFYyczVWbkkwZERrek1BbzFhVUl3Q2kwdExTMHRSVTVFSUVORlVsUkpSa2xEUVZSRkxTMHRMUzBLCiAgICAgICAga2V5OiBMUzB0TFMxQ1JVZEpUaUJGUXlCUVVrbFdRVlJGSUV0RldTMHRMUzB0Q2sxSVkwTkJVVVZGU1VWRlYyNWxPVVpxYVZkYVVuY3ZXblJuWmt0U2RHZ3pVazl2VlNzNFJqWk5XVWd6V2xVcmVYWlBUbVJ2UVc5SFEwTnhSMU5OTkRrS1FYZEZTRzlWVVVSUlowRkZXWHBXUXpodWRIWjFVbEIxVGtNMVpVMU9XWFpJZDNJeVRIWnlTV0poWTJobFJVdHhPVFEyVEhWblFtSnhTWEp2Tm1sQmF3cFFhekJxYmpsS05HUmpjSEY2ZEhkMWRuSk1TV3RZUnpZMmRtdzFNRUpSZEhoblBUMEtMUzB0TFMxRlRrUWdSVU1nVUZKSlZrRlVSU0JMUlZrdExTMHRMUW89CiAgICBrOHM6CiAgICAgICAgY3J0OiBMUzB0TFMxQ1JVZEpUaUJEUlZKVVNVWkpRMEZVUlMwdExTMHRDazFKU1VKcFZFTkRRVk1yWjBGM1NVSkJaMGxSWm5OS1ZqZHpOR1J3WjBsWGNHaENSMEZwVmpORFZFRkxRbWRuY1docmFrOVFVVkZFUVdwQlZrMVNUWGNLUlZGWlJGWlJVVXRGZDNCeVpGZEtiR050Tld4a1IxWjZUVUkwV0VSVVNUSk5WRWw1VGxSSmVFMXFaM3BOVm05WVJGUk5NazFVU1hsTmFrbDRUV3BuZWdwTlZtOTNSbFJGVkUxQ1JVZEJNVlZGUTJoTlMyRXpWbWxhV0VwMVdsaFNiR042UWxwTlFrMUhRbmx4UjFOTk5EbEJaMFZIUTBOeFIxTk5ORGxCZDBWSUNrRXdTVUZDVFVoMk5HazJLMGtyY2sxWWJuTkNUR3cwVFZNdmJUVlRSRU01ZEZVME9EbFdPV1EzY2toV1pEZ3hkVmN4TWtaeUwwWnFVME5EUzJ0RmQza0tRMWRDY0RsMllUSkVUVTl5T1c4M1ZVcGFaRUZoTW5sWU5YbHBhbGxVUW1aTlFUUkhRVEZWWkVSM1JVSXZkMUZGUVhkSlEyaEVRV1JDWjA1V1NGTlZSUXBHYWtGVlFtZG5ja0puUlVaQ1VXTkVRVkZaU1V0M1dVSkNVVlZJUVhkSmQwUjNXVVJXVWpCVVFWRklMMEpCVlhkQmQwVkNMM3BCWkVKblRsWklVVFJGQ2tablVWVTRTblpNVUVaaFZsUmthMGhOVkRaRllUTm1TVzB3U0RoUWVsbDNRMmRaU1V0dldrbDZhakJGUVhkSlJGTkJRWGRTVVVsblpGVkljMFE0UkZjS1lucHhjMGR3TkVKV1NGYzFWblIxYkdONlV6ZFNZbGR5VW5aV09HNUhSR05GWm1kRFNWRkVZWGd4WTBaUmMzcEJUMlZRS3pkNE1tUlRTRkJDTmpOTFlncFNiRWhvU1ZWcmF5OWtRbEIxV1V4alNsRTlQUW90TFMwdExVVk9SQ0JEUlZKVVNVWkpRMEZVUlMwdExTMHRDZz09CiAgICAgICAga2V5OiBMUzB0TFMxQ1JVZEpUaUJGUXlCUVVrbFdRVlJGSUV0RldTMHRMUzB0Q2sxSVkwTkJVVVZGU1V4V00wOU9ORnBaV0hWdWVpOWFlV3RhU1dGaGRtaGplbVphZFROcU0xRmtUR1ZZVmt0NGNsbDJjRGR2UVc5SFEwTnhSMU5OTkRrS1FYZEZTRzlWVVVSUlowRkZkMlV2YVV4eU5HbzJjM2hsWlhkRmRWaG5lRXdyWW14SlRVd3lNVlJxZWpGWU1UTjFjMlJXTTNwWE5XSllXVmQyT0ZkT1NRcEpTWEZSVkVSSlNsbEhiakk1Y2xsTmR6WjJNbXAwVVd4c01FSnlZa3BtYmt0QlBUMEtMUzB0TFMxRlRrUWdSVU1nVUZKSlZrRlVSU0JMUlZrdExTMHRMUW89CiAgICBrOHNhZ2dyZWdhdG9yOgogICAgICAgIGNydDogTFMwdExTMUNSVWRKVGlCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2sxSlNVSllla05EUVZGaFowRjNTVUpCWjBsU1FVeEhhRmxqYTFWalFXdEljVUp3WkVvcmFrTnhiVWwzUTJkWlNVdHZXa2w2YWpCRlFYZEpkMEZFUVdVS1JuY3dlVTVxUlhsTmFsVjVUVlJKTkUxNlJtRkdkekI2VG1wRmVVMXFTWGxOVkVrMFRYcEdZVTFCUVhkWFZFRlVRbWRqY1docmFrOVFVVWxDUW1kbmNRcG9hMnBQVUZGTlFrSjNUa05CUVZKVE5EVXhiWGRvVVRNeFpIWlliRGhZTm5Cc2FrVXZNbEJHVGxOTGVteDBUbmxFY25keWNGUjJTRFJwUzNNMldpODNDbFZ2T0dab05EZEVNWEp4Ym1WWFdqSjBXamRwVjFBNVV6aFVSbE5wWlRsa1EzZDBOVzh5UlhkWWVrRlBRbWRPVmtoUk9FSkJaamhGUWtGTlEwRnZVWGNLU0ZGWlJGWlNNR3hDUWxsM1JrRlpTVXQzV1VKQ1VWVklRWGRGUjBORGMwZEJVVlZHUW5kTlEwMUJPRWRCTVZWa1JYZEZRaTkzVVVaTlFVMUNRV1k0ZHdwSVVWbEVWbEl3VDBKQ1dVVkdRVkZPZEdGWk1FdFZLMnd4YUdKeWNtSXdaRmM0VDJsck9TdHBUVUZ2UjBORGNVZFRUVFE1UWtGTlEwRXdZMEZOUlZGRENrbElObFV5WVVweGJUUXJZbUZEYzJFMk1uUlFNVTVUV0ZkQ2NtTmhka0Z4TkZaTmRGSnhablpsTlZaMlFXbEJUeTlUV0ZNMUx5dERPVVJrU0hjMVFqRUtaVE54TjJacmFqTTVXVGRxU2pGNWVWVkxXRFpqYVV4aWRHYzlQUW90TFMwdExVVk9SQ0JEUlZKVVNVWkpRMEZVUlMwdExTMHRDZz09CiAgICAgICAga2V5OiBMUzB0TFMxQ1JVZEpUaUJGUXlCUVVrbFdRVlJGSUV0RldTMHRMUzB0Q2sxSVkwTkJVVVZGU1VKS2JXMWphV3hoUWtSTWFuVkRaVkppV1doSE5YRmtaM0JNZFRJNE5YcHlLek13WWxaeGRDOWtiMmh2UVc5SFEwTnhSMU5OTkRrS1FYZEZTRzlWVVVSUlowRkZWWFZQWkZwelNWVk9PVmhpTVRWbVJpdHhXbGw0VURscWVGUlZhWE0xWWxSalp6WTRTelpWTjNnclNXbHlUMjFtS3pGTFVBcElOR1ZQZHpsaE5uQXpiRzFrY2xkbE5HeHFMMVYyUlhoVmIyNTJXRkZ6VEdWUlBUMEtMUzB0TFMxRlRrUWdSVU1nVUZKSlZrRlVSU0JMUlZrdExTMHRMUW89CiAgICBrOHNzZXJ2aWNlYWNjb3VudDoKICAgICAgICBrZXk6IExTMHRMUzFDUlVkSlRpQlNVMEVnVUZKSlZrRlVSU0JMUlZrdExTMHRMUXBOU1VsS1MxRkpRa0ZCUzBOQlowVkJlREE0YkZZd2JqaGlPVEZhU205a1IyVTNOSFkzVmpCWlJscG5PRlJ1Ums4eUwxTkpVM2RPYURWMFdWUkZSR1ExQ201SlJXWjNkSEJpWlM4d1ptTjFNSGxTUjNrNFRFMVVPWEpzTldwSFZsZExObkpFVEZFM2MxZElUWFZJUzFFNFpXZzVUVGRUUVhSMVkzRkhWRmRKYkhVS1lXRkRaMEppTlhoUmRUVTFNemR2VnpaM2VUZExOQzh4U25adlZYUldNVVZyUlVaaWVXTk5iMnQ0ZDFKamVXSlpVR2RQY1daNlUzWkJMM05PZG01V1RBcEllV05OZW1JNWVrcDJNbmt5YjFsWWVURkVXako1V0VGYVpFUmhXVE5qWkN0a1UybGFaaTlsY2pkTEwzbzJkeTh2VkdWWlVWRnFRVzVEWjFsbk4xaERDazFXZWtGMU4ySm9kVVV3Y1ZVNGRuZGFLM05ZYlZKNFpFeGxXa1pIYjJjMmVsRkVkbkEyVDBZMlNtTnhUMUJITVVacU0wMXNRbU56WmpadVFXaFhWVklLTUZsS1pWZHFVVUZZU1U4eVFXYzFjMmhpUm5NNVpFSllRVEl6ZUVkbmVqSnRaVEZSYldaWldXb3haazByZVhwWWEwbENXRTFLVVRselFVMTZNMDFNT0FwbE5rcGhNRnBHY0hOaU9FOHZZV0Z0YlZkTmIySkJiVWt2T0ZOQ1JrVktlRVpUVW1kVGVHNXNTRlJPYVVNdmR6VktkVUkxYm1VeU9VbFJhVlJTVjBKTUNtSjJaRXRETW5odlNYUnlNbWxwZVhKRlJERlJMMEZTT0RGSWJtWTVlVFZ2WVhkdFdrc3haM05yYlVaWGJWaDNhak42ZWs1bkx5ODVVRmxLYzJNM04xTUtOa3d5YmxNNFEyTlZVVzB5U0ZreFYwcDVNRzlSYWpKeGVIRnNOVWM1YlZWU2JrUXZhWFZQY0RKbmNTc3JVR0phVTFJclEyZEZXazFhYmpoeWNXOUpiZ3BDVkVkc1RUVjBVaXQwSzBrMGNFUXpabk12ZVZkMFZpOXRhblJoVTBKdFNYTk1XRnB0WkdWMVFrbEllVE5UVVZCbGIyNHplVWR4Y0ZreldVNTJOMk15Q2xBdk5UTTBkVVpaTldKRE9DOXdiM0YzVWtaak9GUlBOV0prVlZCV2RtSm1iVE5rVW5GMGVUUlZURzAzSzBWdlZHTTFUMFo0VTFVdlFWbGpRMEYzUlVFS1FWRkxRMEZuUVVOTGVsYzRlamRZWkU5S01uUmphbXRpVWtNeGJEVTVVa2tyYVdoQlNDOTFSVEYxTWtGTVNuVkpjMHRqVjNaUVIwUnBOWE5FZFhGWGVBbzJiemd5VFZCRVlrWjFXVm96T0VjclYzUnlaSGg1VEU5SlpGVTBLMkl6YjJKaWVFSnZPVmw0VG01aGJHbFBaMGROY25adWRYSjFkbk0zVWxST2VIRTNDbEpGY2tkRmFUUktSalZ3Wm1jMGVuZG9SRmhoUkVsVmVXVnNPRVpWZDJkTWRHeFVSR0pCVVRObkwyUkZkRVIyUm0xSVdFVnllRkphUXpWUE9IRlhjbmtLZVhNdmQydE5OR1pOVjJGaVRYSjFkVmd2VEdJeVVsTk5kR0pHV0RKSlRUUmFhbTFNYVZCcVowa3ZSMWRsYlN0bFNIUkhWRXcxTXk5dmJEUjBXVFZyTVFwM05rVjVVMFI1ZHpWTmRUUlljekpCVFd4NWVYUnNjMU5DU2xWd1ZVSTBNMDEwZFdWTlRHNHJiR292WVdkVlJqWjBTRUl5U2pkWGRXWTJjR2x0WjIxM0NraEtielV5VkdRMWNYRjBlV3MxY25oRmVUZHVOSE0yUkVGMGN6VkdaVlpYTVc1Q01teEdhWE5VVW1oQ1RTOWFWR2RNYm1aSWJXbFhMMHg1TW1ab1ptd0tUV3hLYkdaalZUbEhiMDlyZVdaUlNEQlZSM0pOVEZSeU9GaDVhR2RZVUM5WWQzWm5NV2cyVW5jeFNUTkJSRkJMVTJsUFoyRTVTalZvYzBFMGNtOXVjd3BSZFVoR1JGVTBiRWxhU25vNVEybHhNRlZTV0dKc04wNHJibFEzVlZCM1JWUTRRVWN4VGpCSFYzaEZNMDEwUkZoRGRIcHBMMGRVVVhvd2FtVk1NSFV4Q2lzMlZrOHliMGx6TlRWRE9EUjVXalp4T0ZKWU9WUnlRMUJ6UWpCUVltZHpObUYzZFROclZYVlhLMlVyTUc5VGRVRjBSalJOYkhSeVJXRldlRzVQZFhRS2VIRlNWMGRYTlhKWlV6ZFJjbE5yTTNoWVRrZ3ZOVE5sYVRSUVUyNUtiM3BpVkRkd01YWk1VWEJCTlRod2IwcEdSR3hDUVdacFF6a3ZhMnQ2VDFaWU5nbzBXSGRzY1c1T09HcGpaRkk1T1VOcWMyaG5hRFZpYkdNMk5qTTJWVTRyYUROa0wwWm1Samd6TkhSYU0yVTVZelJCVVV0RFFWRkZRVE0xWVdwdGJtWmhDbkZFU0VsbFQyWldia0l6T1ZrM1JFa3ljR1JZWmtWNlkwcFhUR2RxZVU1R2MweHlSVTlXT0ZOaGVWRXhSRzFMUTFCbE1GaGxUa3RKTDNSTmJHbE5NVUVLZWxWVVRGWTJUR2N2TjJWaGNFTTVkMnhEVEZnMVZ6UlJOVUZaVEVWcE5IUk1TR1ZRVEZkMlNuSktUSGR1V0hvM1FUSnpURkZWWjNkdlZ6VmhXRloyTlFvMWFtVkhVVWRGY1VSRlUwUlNhbVY2YWpOcU5VSkRaamRMUVUxSFJqRlVlRTh6UzNReFRtdHNjak4zWmpONmFYVjNiRlZGY2tSd1pUSnVkM0pqVFZZeUNsaEJWekF4V25wV1JYVjVaVUV6YUhCUWJuTlBObXM0V0dSS2MxbFlZVEl6VjJsT1QyaHZTSHBsU3poTlEweDBOMUIwV0hwRE1HbFFVeTlOYmxVcllta0tWbU5WYkZkeVVXVlJZWFl3VkZoMFR6Qnpka1I2VWpKVGNFbGtTVVpKWmxWd1RsSm1VSE40ZG1aeU1qWlFlREpRVldjMFpEWnFUalpuZFV4bk5WUlFSZ3BIV0dodEwxSlVRa3B1VVdGRWQwdERRVkZGUVRWRVQwRTRiMGQyVFRZNWJFa3hZVWd3U0RrMmQyaG9NMllyU21sUVNWWnhTMGxETW1rME0xZFJibkpPQ2tNdmNsVjJUalZ3YjJzelRHRTVkM0U1V25Gb0sxSm5PRlZVVjI5QlZHZFlhM1ZZYm1wS2QwUXlibWx1TTJZeWF5OVRSV0VyYkVodmFGZE5UblpxZFc0S2RXc3dVRXByUlRkWWVWcDBVSFZsTVRWTmNrNDFPREpOWVVOd1VEUmhja2xKWld0VWJGQkNSQ3MxTWpaYVJtZzJhak5YVDJaSE5XWlNPRTFzTUd4aU13cG1WVWxIY0ZwaVVtVkpNMkowUzBZdlRFNVBkaXRVZG5Gd0wwTjZXRmh0TWxoRVpqUjJlamRHZVhGbWNXcHhOa2MzUWs1TmFVbElVV05aU1ZaRGIzQkNDbkZSS3pobU9VOHhVRmQzUjBWblkxZ3haMWsxS3paVGVrZ3dTVTVPZFVFMVUwUkdZMFI0T0VkMmJsbHRlbkZQYzBsaFVuZEtaRXRSVVRSbWRVb3lTMm9LUVcxbFUySllkWE5EYkVKWk1IUlFVM1I1WlVkSFRHeG5WVXRzTUd0M1ZVTkJUMFZCZEVwa05VTlJTME5CVVVWQmJGZFphblJoUW0xak9FdHZSVTV1WndwaGRYWkVSalo2VmpKUVNVNVlRbkJFWXpWMlNreDJka1J2YkRVMWNGWm5OR2d5ZW5aSmMybENMMGd3UkVaU1IyZDRjREI0TVVkS1NqZGFPRTVRUjJGNUNtSXdkM2QzV1hGT1lpODJSVkZ0U3pCWFNtdE9Tbkl6UTBrMVpGVkVWMkZpYjBoMWFUSmhhbU5XVTBabGNVOVdhVEJWZEdGcFJURm5RWGQxVVRSck0wc0taV1EwUWpGYVdqaHVaRFpaYW1OV2JGWm5kMGhOZFc1dlRYVXZhVFZZYldaaE9ETkdkMnBOZFRKME1WTlFVRGRZZVV0bU1XOTFibVYwTkdnNGJEaDFkUXAxU0VaM0swTkxjVTlFZVdvM056Wm1hbkZRWm5WVFJFNW9hVnBZV0hoMFVVazFSR0oxY1RSRWIxTXpNbk01UW5SS04wOHlNRXRLVkVaRWNXbFNhVkpoQ200d2ExWXJablowTlVnMlVrOHJjVXA0VUZFNFNISlFVVk0zT0RSVlZUZHlTbFZaUkZGQk9IaGhRVkJWZVRGNFVXWlZjVFpQV1hwS1NUaGlTRVZyTm1VS04xZElaekIzUzBOQlVVSXhibTlLUVM5RmVrVmtRWFpMUTJkcFdXczBkeTlVU1UxVVdFTnFUVVIxZG01cmJXZEZVMEZtSzFobVRXWXdTbTlxSzNaTmVBcFlOakpSYlROMFl5dGxWM2RWVTJsT2NIWXhRVWMxZDNrM0sweElNalJaTURkbGJVRkNkMDF4U1ZFd1duQnRkMVpxUkdWRFRFcGtTRGd2TTNnNWNqbFhDbFJMVlZWUWFsQklhVU40VnpWUFFWRjBTRnBXTVRCUGRVUnpZekJDYURkVlMzSnFkV3BhWjIxS2VUVlpkbW8zU0RaNlMzTldibnBpYURsUFRFNDVRV2dLZEdWU1prWnljRWszV21OUEwwTXpNMlkxTTBSbFZEbG5RM014WjB4VlpXWkxObk1yTDFnck0xbEVPR0pSVDFkcFF6WXdlWE5KTkd4VFIwbGpPVWsyS3dvMlRsYzRTbmRJU0VrMVFuaFFjbEJCVldKbmFqVTNRU3R2U1hCV2JFOVdVamtyTkV0d1pIWk1kakJwTm1obGQzSnJiakZUZFZsc1VtSlFZbEpFVjFKbkNrMUpaVWh4ZG5jMWQwNXdhVVptU1hCM1VqSXZlRlkwUWlzdllqQklabkZhUVc5SlFrRlJRMWhuVlZWemJuZzJNamQzVDNaTGIwZDFTMU5wZDB4M1pqUUtUR2xHY0VGelEyTkRlV0pwVkVaYWVrMTRLemRuYTJ0WGVYWklVVGxRWVhkdFduaDJNQzlOWlU5MFR6VmhTbVJOWVM5VmRIVlBXVlpLUW5kMVJFMWxad292UjBsMWQxSjVkRFpsVWpOYVVHdHlWekJZVEU1RllVWklTbGhhYjNOTmQyUjFRMmRXY25SblIzVkNNVmxGUm5Cb1VFdGtlbTlhVmtaNmREbDVkbVJVQ2pseE0zZ3dNR2tyY2xscE9FeGlaR3RJZFZSVU5uQlBVRmgwVGxCSlFVWk5Na3gxVkdScE5sTklVa3h2ZDJaSGExbFRObXdyWkZwbE5ISjNRVTV6Y3pZS01IWlJVMVZ3Y1dob00ybGFZakpISzFSemJ6WXlkMnBhV0dSbmFqZDBWelY1YUVOU1ZVRldlRk54UW5kS2VHTlNOR1IwVVRWV2MxcHhlRlEwTTNoNlVRcElaR1JQWlc1T1IyTXdWRzV4VEhod2JWTjBXVU14VVRCdFdtODFSWFpaY0ZORmVIWklTRFJsV2taMU0yTnlWR3hFTWxJNWJGZExORXBJYmpJS0xTMHRMUzFGVGtRZ1VsTkJJRkJTU1ZaQlZFVWdTMFZaTFMwdExTMEsKICAgIG9zOgogICAgICAgIGNydDogTFMwdExTMUNSVWRKVGlCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2sxSlNVSlFha05DT0dGQlJFRm5SVU5CYUVKVFJVVTROMlYwYmpKU1QzQXdZM0JXV0dwTE4yaE5RVlZIUVhsMGJHTkVRVkZOVVRSM1JFRlpSRlpSVVVzS1JYZFdNRmxYZUhaamVrRmxSbmN3ZVU1cVJYbE5hbFY1VFZSSk5FMTZSbUZHZHpCNlRtcEZlVTFxU1hsTlZFazBUWHBHWVUxQ1FYaEVha0ZOUW1kT1ZncENRVzlVUWxoU2FHSkhPWHBOUTI5M1FsRlpSRXN5Vm5kQmVVVkJZMGQ0YmpKV1N6aGxVMDVuYmtZcllqaFNORWRaTlRSRWJIWkpWSEprTDFJMVQzRkhDazQzUkdWbmJUSnFXVlJDWmsxQk5FZEJNVlZrUkhkRlFpOTNVVVZCZDBsRGFFUkJaRUpuVGxaSVUxVkZSbXBCVlVKblozSkNaMFZHUWxGalJFRlJXVWtLUzNkWlFrSlJWVWhCZDBsM1JIZFpSRlpTTUZSQlVVZ3ZRa0ZWZDBGM1JVSXZla0ZrUW1kT1ZraFJORVZHWjFGVlJFaHFORE40ZUhOWlYzZHBTRWxXYWdwMldFbDVZMlZRTkhaemMzZENVVmxFU3pKV2QwRXdSVUYyYlhRelpYaFZjelZoV2pRNVdURlpVVFY2VTAxclVIcE1TRkU1VTBsaGFpdE1NSGRLT1ZaSkNrcExaazVrSzNGWlluQnBTM3BQVlZvMVVWaDNia3hJVGxWeGFYQmlXVUYxTlZCcVRXVkZTbWxyVW01a1ExRTlQUW90TFMwdExVVk9SQ0JEUlZKVVNVWkpRMEZVUlMwdExTMHRDZz09CiAgICAgICAga2V5OiBMUzB0TFMxQ1JVZEpUaUJGUkRJMU5URTVJRkJTU1ZaQlZFVWdTMFZaTFMwdExTMEtUVU0wUTBGUlFYZENVVmxFU3pKV2QwSkRTVVZKU0hnclUxTTNOWEoxY1ZsUVZuTklNWEZ4YkhOV1lWQjNPRXR6WlRVMUx6QnJhMUZ6TkUxRk5uSnhWZ290TFMwdExVVk9SQ0JGUkRJMU5URTVJRkJTU1ZaQlZFVWdTMFZaTFMwdExTMEsK
  secrets.yaml: Y2x1c3RlcjoKICAgIGlkOiBjek43MlJPNHhybkZRSk1FMV9uVXFSSlByTVFyU3lfZXJxVWF0NzlPQ3NrPQogICAgc2VjcmV0OiByUlFQeHg1b1k0TXNaMWkyNjhEaTlEcWVIQ3JxVnlrTnNubVdXb0p2NkNjPQpzZWNyZXRzOgogICAgYm9vdHN0cmFwdG9rZW46IHNkNTN3Zy54N2MyeHNnNDExcWI5eDdhCiAgICBzZWNyZXRib3hlbmNyeXB0aW9uc2VjcmV0OiBqNm15Vmh2akJjTURvcGphT3NBOHV6L1hXbTc3VWNaRWlYK0ZoMlZ5YVBRPQp0cnVzdGRpbmZvOgogICAgdG9rZW46IHl0MnZyNS5ja2R2YW54aXdyc2h2YWNkCmNlcnRzOgogICAgZXRjZDoKICAgICAgICBjcnQ6IExTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUptZWtORFFWTlRaMEYzU1VKQlowbFNRVXQ2UkZKamJ6RktiMVY0TlRKM1QyUkxWMk5EWVRoM1EyZFpTVXR2V2tsNmFqQkZRWGRKZDBSNlJVNEtUVUZ6UjBFeFZVVkRhRTFGV2xoU2FscEVRV1ZHZHpCNVRtcEZlVTFxVlhsTlZFazBUWHBHWVVaM01IcE9ha1Y1VFdwSmVVMVVTVFJOZWtaaFRVRTRlQXBFVkVGTVFtZE9Wa0pCYjFSQ1IxWXdXVEpSZDFkVVFWUkNaMk54YUd0cVQxQlJTVUpDWjJkeGFHdHFUMUJSVFVKQ2QwNURRVUZTYWs1VlRIbGxNaXMxQ2tVck5EQk1iRFIzTVdrNFprTjJXWFVyYzJoMGNIbEdORkZ4Y2pOcWIzVTJRVVoxYjJsMWFuRkpRMUVyVkZOUFpqQnVhREY1YlhKUE0wTTJLM056YVZJS1kySnljU3RZYmxGR1F6TkhiekpGZDFoNlFVOUNaMDVXU0ZFNFFrRm1PRVZDUVUxRFFXOVJkMGhSV1VSV1VqQnNRa0paZDBaQldVbExkMWxDUWxGVlNBcEJkMFZIUTBOelIwRlJWVVpDZDAxRFRVRTRSMEV4VldSRmQwVkNMM2RSUmsxQlRVSkJaamgzU0ZGWlJGWlNNRTlDUWxsRlJrbGpkVVpEVEVKVlFrRllDbkpLUkZkM2NrbDNabWxpZUc5VmFVMU5RVzlIUTBOeFIxTk5ORGxDUVUxRFFUQnJRVTFGV1VOSlVVUkxjVkp6ZFZwbVEyMWxhbUUxUTFvNFZtUndjMnNLYXpGWVQzSjVkbXN4WVVoRFNXTkJlbVZIWVhaUlowbG9RVTlvTnpocWVrVnFSbE5XUkRaNFdUSlBTMkp0UkVKV2FHcDVMM0p0VjJzNVZuSTBkRGt6TUFvMWFVSXdDaTB0TFMwdFJVNUVJRU5GVWxSSlJrbERRVlJGTFMwdExTMEsKICAgICAgICBrZXk6IExTMHRMUzFDUlVkSlRpQkZReUJRVWtsV1FWUkZJRXRGV1MwdExTMHRDazFJWTBOQlVVVkZTVVZGVjI1bE9VWnFhVmRhVW5jdlduUm5aa3RTZEdnelVrOXZWU3M0UmpaTldVZ3pXbFVyZVhaUFRtUnZRVzlIUTBOeFIxTk5ORGtLUVhkRlNHOVZVVVJSWjBGRldYcFdRemh1ZEhaMVVsQjFUa00xWlUxT1dYWklkM0l5VEhaeVNXSmhZMmhsUlV0eE9UUTJUSFZuUW1KeFNYSnZObWxCYXdwUWF6QnFiamxLTkdSamNIRjZkSGQxZG5KTVNXdFlSelkyZG13MU1FSlJkSGhuUFQwS0xTMHRMUzFGVGtRZ1JVTWdVRkpKVmtGVVJTQkxSVmt0TFMwdExRbz0KICAgIGs4czoKICAgICAgICBjcnQ6IExTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUpwVkVORFFWUkRaMEYzU1VKQlowbFNRVXRKZDJWbE5uSk1SVUpGYTBOVlNHdGtjaTlIWkRCM1EyZFpTVXR2V2tsNmFqQkZRWGRKZDBaVVJWUUtUVUpGUjBFeFZVVkRhRTFMWVROV2FWcFlTblZhV0ZKc1kzcEJaVVozTUhsT2FrVjVUWHBGZVUxNlZYZE5SRUpoUm5jd2VrNXFSWGxOYW1kNVRYcFZkd3BOUkVKaFRVSlZlRVY2UVZKQ1owNVdRa0Z2VkVOdGRERlpiVlo1WW0xV01GcFlUWGRYVkVGVVFtZGpjV2hyYWs5UVVVbENRbWRuY1docmFrOVFVVTFDQ2tKM1RrTkJRVlJTYzBoVVZERnFWek5YYzNaQ2F5OWhSVlZIZVRscWJXNHpUMkZUUVZSS2J6VkJSMHhyY0hnd1NXUm9NbHBvUXk5SllWSXJka0ZCYms0S1QwZzRNVVZDVVVKWldVeHpLMUZxVTNGTGNuUTVTMU5aVG10bk5XOHlSWGRZZWtGUFFtZE9Wa2hST0VKQlpqaEZRa0ZOUTBGdlVYZElVVmxFVmxJd2JBcENRbGwzUmtGWlNVdDNXVUpDVVZWSVFYZEZSME5EYzBkQlVWVkdRbmROUTAxQk9FZEJNVlZrUlhkRlFpOTNVVVpOUVUxQ1FXWTRkMGhSV1VSV1VqQlBDa0pDV1VWR1IzZGlMM2xLVlVsVmRuQTJkRzQ1V2xGYVQwWnFOaXRJY25weFRVRnZSME5EY1VkVFRUUTVRa0ZOUTBFd1kwRk5SVkZEU1VRMGJVUjJUalVLUVZOTlZFa3hia3BvYzBwT1lsa3lVMGRvUWxwb1NqZzViak5JUjJ0UVNuRTJhemN6UVdsQlZXZFdVazlRWTNkMVlVUlNlV3c1TXpkUWNIQjVNbE5rTkFwNGFscHpWM2g0TlhwblpFcGtNRGhOZFhjOVBRb3RMUzB0TFVWT1JDQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENnPT0KICAgICAgICBrZXk6IExTMHRMUzFDUlVkSlRpQkZReUJRVWtsV1FWUkZJRXRGV1MwdExTMHRDazFJWTBOQlVVVkZTVTVKSzNad1JEQm1Va1ExTURKWVVIWjRUbUpEUkZCamJ6RjNRM1l3UjFGT1NpdFJNRFI2TUhwb2NrVnZRVzlIUTBOeFIxTk5ORGtLUVhkRlNHOVZVVVJSWjBGRk1HSkNNREE1V1RGME1YSk1kMXBRTW1oR1FuTjJXVFZ3T1hwdGEyZEZlV0ZQVVVKcE5VdGpaRU5JV1dSdFdWRjJlVWRyWmdweWQwRktlbFJvTDA1U1FWVkJWMGRETjFCclNUQnhhWEUzWmxOcmJVUmFTVTlSUFQwS0xTMHRMUzFGVGtRZ1JVTWdVRkpKVmtGVVJTQkxSVmt0TFMwdExRbz0KICAgIGs4c2FnZ3JlZ2F0b3I6CiAgICAgICAgY3J0OiBMUzB0TFMxQ1JVZEpUaUJEUlZKVVNVWkpRMEZVUlMwdExTMHRDazFKU1VKWWVrTkRRVkZoWjBGM1NVSkJaMGxTUVV4SGFGbGphMVZqUVd0SWNVSndaRW9yYWtOeGJVbDNRMmRaU1V0dldrbDZhakJGUVhkSmQwRkVRV1VLUm5jd2VVNXFSWGxOYWxWNVRWUkpORTE2Um1GR2R6QjZUbXBGZVUxcVNYbE5WRWswVFhwR1lVMUJRWGRYVkVGVVFtZGpjV2hyYWs5UVVVbENRbWRuY1Fwb2EycFBVRkZOUWtKM1RrTkJRVkpUTkRVeGJYZG9VVE14WkhaWWJEaFlObkJzYWtVdk1sQkdUbE5MZW14MFRubEVjbmR5Y0ZSMlNEUnBTM00yV2k4M0NsVnZPR1pvTkRkRU1YSnhibVZYV2pKMFdqZHBWMUE1VXpoVVJsTnBaVGxrUTNkME5XOHlSWGRZZWtGUFFtZE9Wa2hST0VKQlpqaEZRa0ZOUTBGdlVYY0tTRkZaUkZaU01HeENRbGwzUmtGWlNVdDNXVUpDVVZWSVFYZEZSME5EYzBkQlVWVkdRbmROUTAxQk9FZEJNVlZrUlhkRlFpOTNVVVpOUVUxQ1FXWTRkd3BJVVZsRVZsSXdUMEpDV1VWR1FWRk9kR0ZaTUV0Vksyd3hhR0p5Y21Jd1pGYzRUMmxyT1N0cFRVRnZSME5EY1VkVFRUUTVRa0ZOUTBFd1kwRk5SVkZEQ2tsSU5sVXlZVXB4YlRRclltRkRjMkUyTW5SUU1VNVRXRmRDY21OaGRrRnhORlpOZEZKeFpuWmxOVloyUVdsQlR5OVRXRk0xTHl0RE9VUmtTSGMxUWpFS1pUTnhOMlpyYWpNNVdUZHFTakY1ZVZWTFdEWmphVXhpZEdjOVBRb3RMUzB0TFVWT1JDQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENnPT0KICAgICAgICBrZXk6IExTMHRMUzFDUlVkSlRpQkZReUJRVWtsV1FWUkZJRXRGV1MwdExTMHRDazFJWTBOQlVVVkZTVUpLYlcxamFXeGhRa1JNYW5WRFpWSmlXV2hITlhGa1ozQk1kVEk0TlhweUt6TXdZbFp4ZEM5a2IyaHZRVzlIUTBOeFIxTk5ORGtLUVhkRlNHOVZVVVJSWjBGRlZYVlBaRnB6U1ZWT09WaGlNVFZtUml0eFdsbDRVRGxxZUZSVmFYTTFZbFJqWnpZNFN6WlZOM2dyU1dseVQyMW1LekZMVUFwSU5HVlBkemxoTm5BemJHMWtjbGRsTkd4cUwxVjJSWGhWYjI1MldGRnpUR1ZSUFQwS0xTMHRMUzFGVGtRZ1JVTWdVRkpKVmtGVVJTQkxSVmt0TFMwdExRbz0KICAgIGs4c3NlcnZpY2VhY2NvdW50OgogICAgICAgIGtleTogTFMwdExTMUNSVWRKVGlCU1UwRWdVRkpKVmtGVVJTQkxSVmt0TFMwdExRcE5TVWxLUzFGSlFrRkJTME5CWjBWQmVEQTRiRll3YmpoaU9URmFTbTlrUjJVM05IWTNWakJaUmxwbk9GUnVSazh5TDFOSlUzZE9hRFYwV1ZSRlJHUTFDbTVKUldaM2RIQmlaUzh3Wm1OMU1IbFNSM2s0VEUxVU9YSnNOV3BIVmxkTE5uSkVURkUzYzFkSVRYVklTMUU0WldnNVRUZFRRWFIxWTNGSFZGZEpiSFVLWVdGRFowSmlOWGhSZFRVMU16ZHZWelozZVRkTE5DOHhTblp2VlhSV01VVnJSVVppZVdOTmIydDRkMUpqZVdKWlVHZFBjV1o2VTNaQkwzTk9kbTVXVEFwSWVXTk5lbUk1ZWtwMk1ua3liMWxZZVRGRVdqSjVXRUZhWkVSaFdUTmpaQ3RrVTJsYVppOWxjamRMTDNvMmR5OHZWR1ZaVVZGcVFXNURaMWxuTjFoRENrMVdla0YxTjJKb2RVVXdjVlU0ZG5kYUszTlliVko0WkV4bFdrWkhiMmMyZWxGRWRuQTJUMFkyU21OeFQxQkhNVVpxTTAxc1FtTnpaalp1UVdoWFZWSUtNRmxLWlZkcVVVRllTVTh5UVdjMWMyaGlSbk01WkVKWVFUSXplRWRuZWpKdFpURlJiV1paV1dveFprMHJlWHBZYTBsQ1dFMUtVVGx6UVUxNk0wMU1PQXBsTmtwaE1GcEdjSE5pT0U4dllXRnRiVmROYjJKQmJVa3ZPRk5DUmtWS2VFWlRVbWRUZUc1c1NGUk9hVU12ZHpWS2RVSTFibVV5T1VsUmFWUlNWMEpNQ21KMlpFdERNbmh2U1hSeU1tbHBlWEpGUkRGUkwwRlNPREZJYm1ZNWVUVnZZWGR0V2tzeFozTnJiVVpYYlZoM2FqTjZlazVuTHk4NVVGbEtjMk0zTjFNS05rd3libE00UTJOVlVXMHlTRmt4VjBwNU1HOVJhakp4ZUhGc05VYzViVlZTYmtRdmFYVlBjREpuY1NzclVHSmFVMUlyUTJkRldrMWFiamh5Y1c5SmJncENWRWRzVFRWMFVpdDBLMGswY0VRelpuTXZlVmQwVmk5dGFuUmhVMEp0U1hOTVdGcHRaR1YxUWtsSWVUTlRVVkJsYjI0emVVZHhjRmt6V1U1Mk4yTXlDbEF2TlRNMGRVWlpOV0pET0M5d2IzRjNVa1pqT0ZSUE5XSmtWVkJXZG1KbWJUTmtVbkYwZVRSVlRHMDNLMFZ2VkdNMVQwWjRVMVV2UVZsalEwRjNSVUVLUVZGTFEwRm5RVU5MZWxjNGVqZFlaRTlLTW5SamFtdGlVa014YkRVNVVra3JhV2hCU0M5MVJURjFNa0ZNU25WSmMwdGpWM1pRUjBScE5YTkVkWEZYZUFvMmJ6Z3lUVkJFWWtaMVdWb3pPRWNyVjNSeVpIaDVURTlKWkZVMEsySXpiMkppZUVKdk9WbDRUbTVoYkdsUFowZE5jblp1ZFhKMWRuTTNVbFJPZUhFM0NsSkZja2RGYVRSS1JqVndabWMwZW5kb1JGaGhSRWxWZVdWc09FWlZkMmRNZEd4VVJHSkJVVE5uTDJSRmRFUjJSbTFJV0VWeWVGSmFRelZQT0hGWGNua0tlWE12ZDJ0Tk5HWk5WMkZpVFhKMWRWZ3ZUR0l5VWxOTmRHSkdXREpKVFRSYWFtMU1hVkJxWjBrdlIxZGxiU3RsU0hSSFZFdzFNeTl2YkRSMFdUVnJNUXAzTmtWNVUwUjVkelZOZFRSWWN6SkJUV3g1ZVhSc2MxTkNTbFZ3VlVJME0wMTBkV1ZOVEc0cmJHb3ZZV2RWUmpaMFNFSXlTamRYZFdZMmNHbHRaMjEzQ2toS2J6VXlWR1ExY1hGMGVXczFjbmhGZVRkdU5ITTJSRUYwY3pWR1pWWlhNVzVDTW14R2FYTlVVbWhDVFM5YVZHZE1ibVpJYldsWEwweDVNbVpvWm13S1RXeEtiR1pqVlRsSGIwOXJlV1pSU0RCVlIzSk5URlJ5T0ZoNWFHZFlVQzlZZDNabk1XZzJVbmN4U1ROQlJGQkxVMmxQWjJFNVNqVm9jMEUwY205dWN3cFJkVWhHUkZVMGJFbGFTbm81UTJseE1GVlNXR0pzTjA0cmJsUTNWVkIzUlZRNFFVY3hUakJIVjNoRk0wMTBSRmhEZEhwcEwwZFVVWG93YW1WTU1IVXhDaXMyVms4eWIwbHpOVFZET0RSNVdqWnhPRkpZT1ZSeVExQnpRakJRWW1kek5tRjNkVE5yVlhWWEsyVXJNRzlUZFVGMFJqUk5iSFJ5UldGV2VHNVBkWFFLZUhGU1YwZFhOWEpaVXpkUmNsTnJNM2hZVGtndk5UTmxhVFJRVTI1S2IzcGlWRGR3TVhaTVVYQkJOVGh3YjBwR1JHeENRV1pwUXprdmEydDZUMVpZTmdvMFdIZHNjVzVPT0dwalpGSTVPVU5xYzJobmFEVmliR00yTmpNMlZVNHJhRE5rTDBabVJqZ3pOSFJhTTJVNVl6UkJVVXREUVZGRlFUTTFZV3B0Ym1aaENuRkVTRWxsVDJaV2JrSXpPVmszUkVreWNHUllaa1Y2WTBwWFRHZHFlVTVHYzB4eVJVOVdPRk5oZVZFeFJHMUxRMUJsTUZobFRrdEpMM1JOYkdsTk1VRUtlbFZVVEZZMlRHY3ZOMlZoY0VNNWQyeERURmcxVnpSUk5VRlpURVZwTkhSTVNHVlFURmQyU25KS1RIZHVXSG8zUVRKelRGRlZaM2R2VnpWaFdGWjJOUW8xYW1WSFVVZEZjVVJGVTBSU2FtVjZhak5xTlVKRFpqZExRVTFIUmpGVWVFOHpTM1F4VG10c2NqTjNaak42YVhWM2JGVkZja1J3WlRKdWQzSmpUVll5Q2xoQlZ6QXhXbnBXUlhWNVpVRXphSEJRYm5OUE5tczRXR1JLYzFsWVlUSXpWMmxPVDJodlNIcGxTemhOUTB4ME4xQjBXSHBETUdsUVV5OU5ibFVyWW1rS1ZtTlZiRmR5VVdWUllYWXdWRmgwVHpCemRrUjZVakpUY0Vsa1NVWkpabFZ3VGxKbVVITjRkbVp5TWpaUWVESlFWV2MwWkRacVRqWm5kVXhuTlZSUVJncEhXR2h0TDFKVVFrcHVVV0ZFZDB0RFFWRkZRVFZFVDBFNGIwZDJUVFk1YkVreFlVZ3dTRGsyZDJob00yWXJTbWxRU1ZaeFMwbERNbWswTTFkUmJuSk9Da012Y2xWMlRqVndiMnN6VEdFNWQzRTVXbkZvSzFKbk9GVlVWMjlCVkdkWWEzVllibXBLZDBReWJtbHVNMll5YXk5VFJXRXJiRWh2YUZkTlRuWnFkVzRLZFdzd1VFcHJSVGRZZVZwMFVIVmxNVFZOY2s0MU9ESk5ZVU53VURSaGNrbEpaV3RVYkZCQ1JDczFNalphUm1nMmFqTlhUMlpITldaU09FMXNNR3hpTXdwbVZVbEhjRnBpVW1WSk0ySjBTMFl2VEU1UGRpdFVkbkZ3TDBONldGaHRNbGhFWmpSMmVqZEdlWEZtY1dweE5rYzNRazVOYVVsSVVXTlpTVlpEYjNCQ0NuRlJLemhtT1U4eFVGZDNSMFZuWTFneFoxazFLelpUZWtnd1NVNU9kVUUxVTBSR1kwUjRPRWQyYmxsdGVuRlBjMGxoVW5kS1pFdFJVVFJtZFVveVMyb0tRVzFsVTJKWWRYTkRiRUpaTUhSUVUzUjVaVWRIVEd4blZVdHNNR3QzVlVOQlQwVkJkRXBrTlVOUlMwTkJVVVZCYkZkWmFuUmhRbTFqT0V0dlJVNXVad3BoZFhaRVJqWjZWakpRU1U1WVFuQkVZelYyU2t4MmRrUnZiRFUxY0Zabk5HZ3llblpKYzJsQ0wwZ3dSRVpTUjJkNGNEQjRNVWRLU2pkYU9FNVFSMkY1Q21Jd2QzZDNXWEZPWWk4MlJWRnRTekJYU210T1NuSXpRMGsxWkZWRVYyRmliMGgxYVRKaGFtTldVMFpsY1U5V2FUQlZkR0ZwUlRGblFYZDFVVFJyTTBzS1pXUTBRakZhV2podVpEWlphbU5XYkZabmQwaE5kVzV2VFhVdmFUVlliV1poT0ROR2QycE5kVEowTVZOUVVEZFllVXRtTVc5MWJtVjBOR2c0YkRoMWRRcDFTRVozSzBOTGNVOUVlV28zTnpabWFuRlFablZUUkU1b2FWcFlXSGgwVVVrMVJHSjFjVFJFYjFNek1uTTVRblJLTjA4eU1FdEtWRVpFY1dsU2FWSmhDbTR3YTFZclpuWjBOVWcyVWs4cmNVcDRVRkU0U0hKUVVWTTNPRFJWVlRkeVNsVlpSRkZCT0hoaFFWQlZlVEY0VVdaVmNUWlBXWHBLU1RoaVNFVnJObVVLTjFkSVp6QjNTME5CVVVJeGJtOUtRUzlGZWtWa1FYWkxRMmRwV1dzMGR5OVVTVTFVV0VOcVRVUjFkbTVyYldkRlUwRm1LMWhtVFdZd1NtOXFLM1pOZUFwWU5qSlJiVE4wWXl0bFYzZFZVMmxPY0hZeFFVYzFkM2szSzB4SU1qUlpNRGRsYlVGQ2QwMXhTVkV3V25CdGQxWnFSR1ZEVEVwa1NEZ3ZNM2c1Y2psWENsUkxWVlZRYWxCSWFVTjRWelZQUVZGMFNGcFdNVEJQZFVSell6QkNhRGRWUzNKcWRXcGFaMjFLZVRWWmRtbzNTRFo2UzNOV2JucGlhRGxQVEU0NVFXZ0tkR1ZTWmtaeWNFazNXbU5QTDBNek0yWTFNMFJsVkRsblEzTXhaMHhWWldaTE5uTXJMMWdyTTFsRU9HSlJUMWRwUXpZd2VYTkpOR3hUUjBsak9VazJLd28yVGxjNFNuZElTRWsxUW5oUWNsQkJWV0puYWpVM1FTdHZTWEJXYkU5V1Vqa3JORXR3WkhaTWRqQnBObWhsZDNKcmJqRlRkVmxzVW1KUVlsSkVWMUpuQ2sxSlpVaHhkbmMxZDA1d2FVWm1TWEIzVWpJdmVGWTBRaXN2WWpCSVpuRmFRVzlKUWtGUlExaG5WVlZ6Ym5nMk1qZDNUM1pMYjBkMVMxTnBkMHgzWmpRS1RHbEdjRUZ6UTJORGVXSnBWRVphZWsxNEt6ZG5hMnRYZVhaSVVUbFFZWGR0V25oMk1DOU5aVTkwVHpWaFNtUk5ZUzlWZEhWUFdWWktRbmQxUkUxbFp3b3ZSMGwxZDFKNWREWmxVak5hVUd0eVZ6QllURTVGWVVaSVNsaGFiM05OZDJSMVEyZFdjblJuUjNWQ01WbEZSbkJvVUV0a2VtOWFWa1o2ZERsNWRtUlVDamx4TTNnd01Ha3JjbGxwT0V4aVpHdElkVlJVTm5CUFVGaDBUbEJKUVVaTk1reDFWR1JwTmxOSVVreHZkMlpIYTFsVE5td3JaRnBsTkhKM1FVNXpjellLTUhaUlUxVndjV2hvTTJsYVlqSkhLMVJ6YnpZeWQycGFXR1JuYWpkMFZ6VjVhRU5TVlVGV2VGTnhRbmRLZUdOU05HUjBVVFZXYzFweGVGUTBNM2g2VVFwSVpHUlBaVzVPUjJNd1ZHNXhUSGh3YlZOMFdVTXhVVEJ0V204MVJYWlpjRk5GZUhaSVNEUmxXa1oxTTJOeVZHeEVNbEk1YkZkTE5FcEliaklLTFMwdExTMUZUa1FnVWxOQklGQlNTVlpCVkVVZ1MwVlpMUzB0TFMwSwogICAgb3M6CiAgICAgICAgY3J0OiBMUzB0TFMxQ1JVZEpUaUJEUlZKVVNVWkpRMEZVUlMwdExTMHRDazFKU1VKUWFrTkNPR0ZCUkVGblJVTkJhRUp6ZW1OT1VHVmFVakZRYlhadGEwVmpkVEp2Y2tOTlFWVkhRWGwwYkdORVFWRk5VVFIzUkVGWlJGWlJVVXNLUlhkV01GbFhlSFpqZWtGbFJuY3dlVTVxUlhsTmVrVjVUWHBWZDAxRVFtRkdkekI2VG1wRmVVMXFaM2xOZWxWM1RVUkNZVTFDUVhoRWFrRk5RbWRPVmdwQ1FXOVVRbGhTYUdKSE9YcE5RMjkzUWxGWlJFc3lWbmRCZVVWQmFIVnVkVXR3TUZkTmJtSldlV3gzWWxwMU5FaHFTREJvUTNZeFYwMURjMnBOYXl0ckNuWlhNVlExVFN0cVdWUkNaazFCTkVkQk1WVmtSSGRGUWk5M1VVVkJkMGxEYUVSQlpFSm5UbFpJVTFWRlJtcEJWVUpuWjNKQ1owVkdRbEZqUkVGUldVa0tTM2RaUWtKUlZVaEJkMGwzUkhkWlJGWlNNRlJCVVVndlFrRlZkMEYzUlVJdmVrRmtRbWRPVmtoUk5FVkdaMUZWYjNrd2FYWm1SM1JyVkRremRrSmtNd3BNUzJoeGFITlVRVzFUV1hkQ1VWbEVTekpXZDBFd1JVRllPR2hWU1d4UGFWQkJiR0ZIWVVSaGEyZEdTRUkwUW5CR1ExcGtaazFtV2podGVUaExVV1JXQ2xaSEwySkdkbVVyWVVSNVZsWkllbFZKZUhGek5sSkxUMk12Tm5wS05WSkZPRU5sY1hoMGJtSndTVkV3UVVFOVBRb3RMUzB0TFVWT1JDQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENnPT0KICAgICAgICBrZXk6IExTMHRMUzFDUlVkSlRpQkZSREkxTlRFNUlGQlNTVlpCVkVVZ1MwVlpMUzB0TFMwS1RVTTBRMEZSUVhkQ1VWbEVTekpXZDBKRFNVVkpSbUl2ZUM5bldVWkhUR1ZOVDBnM1ZrWlBja3g0ZDJSaVFsWk9XVFkzU1dSUmVsTkJOVEZpYTJkaGFnb3RMUzB0TFVWT1JDQkZSREkxTlRFNUlGQlNTVlpCVkVVZ1MwVlpMUzB0TFMwSwo=
immutable: true
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: pki-1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: pki
    talos.fn.crossplane.io/id: everywhere-894e43
    talos.fn.crossplane.io/keys: 7853e42346fb0c17
  name: everywhere-894e43-pki-1
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-310
type: Opaque
---
apiVersion: server.hetzner.m.crossplane.io/v1alpha1
kind: PlacementGroup
metadata:
  annotations:
    crossplane.io/composition-resource-name: placement-control-plane-1
    crossplane.io/external-name: "10000005"
  generation: 1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: placement
    talos.fn.crossplane.io/id: everywhere-894e43
    talos.fn.crossplane.io/pool: control-plane
    talos.fn.crossplane.io/role: controlplane
  name: everywhere-894e43-placement-control-plane-1
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-11
spec:
  forProvider:
    labels:
      talos.fn.crossplane.io/id: everywhere-894e43
      talos.fn.crossplane.io/pool: control-plane
    name: everywhere-894e43-control-plane-1
    type: spread
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    id: "10000005"
    labels:
      talos.fn.crossplane.io/id: everywhere-894e43
      talos.fn.crossplane.io/pool: control-plane
    name: everywhere-894e43-control-plane-1
    type: spread
  conditions:
  - message: ""
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 1
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: instance.scaleway.m.upbound.io/v1alpha1
kind: PlacementGroup
metadata:
  annotations:
    crossplane.io/composition-resource-name: placementgroup-web-fr-par-1-0
    crossplane.io/external-name: fr-par-1/5ca1e000-0000-4000-8000-000000000014
  generation: 1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: placement
    talos.fn.crossplane.io/id: everywhere-894e43
    talos.fn.crossplane.io/pool: web
    talos.fn.crossplane.io/role: worker
  name: everywhere-894e43-placementgroup-web-fr-par-1-0
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-28
spec:
  forProvider:
    name: everywhere-894e43-web-0
    policyMode: enforced
    policyType: max_availability
    tags:
    - talos-cluster=everywhere-894e43
    zone: fr-par-1
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    id: fr-par-1/5ca1e000-0000-4000-8000-000000000014
    name: everywhere-894e43-web-0
    policyMode: enforced
    policyType: max_availability
    tags:
    - talos-cluster=everywhere-894e43
    zone: fr-par-1
  conditions:
  - message: ""
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 1
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: protect-cluster
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: usage
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-protect-cluster
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-22
spec:
  of:
    apiVersion: talos.fn.crossplane.io/v1alpha1
    kind: TalosCluster
    resourceRef:
      name: everywhere
  reason: spec.deletionProtection is on; to delete the cluster with its servers and keys, set that to false, wait a moment, and delete again
status:
  atProvider:
    state: deployed
  conditions:
  - status: "True"
    type: Ready
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: protect-pki
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: usage
    talos.fn.crossplane.io/deletion-protection: "true"
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-protect-pki
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-9
spec:
  of:
    apiVersion: v1
    kind: Secret
    resourceRef:
      name: everywhere-pki
  reason: spec.deletionProtection is on; to delete the cluster with its servers and keys, set that to false, wait a moment, and delete again
status:
  atProvider:
    state: deployed
  conditions:
  - status: "True"
    type: Ready
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: protect-pki-1
    talos.fn.crossplane.io/needs: pki-1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: usage
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-protect-pki-1
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-311
spec:
  of:
    apiVersion: v1
    kind: Secret
    resourceRef:
      name: everywhere-894e43-pki-1
  reason: spec.deletionProtection is on; to delete the cluster with its servers and keys, set that to false, wait a moment, and delete again
status:
  atProvider:
    state: deployed
  conditions:
  - status: "True"
    type: Ready
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: protect-server-control-plane-1
    talos.fn.crossplane.io/needs: server-control-plane-1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: usage
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-protect-server-control-plane-1
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-92
spec:
  of:
    apiVersion: server.hetzner.m.crossplane.io/v1alpha1
    kind: Server
    resourceRef:
      name: everywhere-894e43-control-plane-1
  reason: spec.deletionProtection is on; to delete the cluster with its servers and keys, set that to false, wait a moment, and delete again
status:
  atProvider:
    state: deployed
  conditions:
  - status: "True"
    type: Ready
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: protect-server-control-plane-2
    talos.fn.crossplane.io/needs: server-control-plane-2
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: usage
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-protect-server-control-plane-2
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-85
spec:
  of:
    apiVersion: server.hetzner.m.crossplane.io/v1alpha1
    kind: Server
    resourceRef:
      name: everywhere-894e43-control-plane-2
  reason: spec.deletionProtection is on; to delete the cluster with its servers and keys, set that to false, wait a moment, and delete again
status:
  atProvider:
    state: deployed
  conditions:
  - status: "True"
    type: Ready
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: protect-server-control-plane-3
    talos.fn.crossplane.io/needs: server-control-plane-3
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: usage
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-protect-server-control-plane-3
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-77
spec:
  of:
    apiVersion: server.hetzner.m.crossplane.io/v1alpha1
    kind: Server
    resourceRef:
      name: everywhere-894e43-control-plane-3
  reason: spec.deletionProtection is on; to delete the cluster with its servers and keys, set that to false, wait a moment, and delete again
status:
  atProvider:
    state: deployed
  conditions:
  - status: "True"
    type: Ready
---
apiVersion: http.m.crossplane.io/v1alpha2
kind: Request
metadata:
  annotations:
    crossplane.io/composition-resource-name: robot-firewall-db-1234568
    talos.fn.crossplane.io/needs: http-auth-dedicated http-dedicated robot-server-db-1234568-cfa2 robot-login-dedicated-1c9f8773-0742
  generation: 2
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: firewall
    talos.fn.crossplane.io/id: everywhere-894e43
    talos.fn.crossplane.io/node: db-one
    talos.fn.crossplane.io/pool: db
    talos.fn.crossplane.io/role: worker
  name: everywhere-894e43-robot-firewall-db-1234568
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-116
spec:
  forProvider:
    expectedResponseCheck:
      logic: "true"
      type: CUSTOM
    isRemovedCheck:
      logic: 'if .response.statusCode >= 500 then error("Hetzner answers \(.response.statusCode)") end | def plain: map(with_entries(select(.key != "name" and (.value // "") != "") | .value |= (tostring | rtrimstr("/32")))); .payload.body.want as $w | .response | .statusCode == 200 and (.body.firewall | if .status == "in process" then error("Robot is still changing the firewall") else .status != "active" or .filter_ipv6 != true or (.rules.input // [] | plain) != $w.input or (.rules.output // [] | plain) != $w.output end)'
      type: CUSTOM
    mappings:
    - action: OBSERVE
      method: GET
      url: .payload.baseUrl
    - action: CREATE
      body: .payload.body.create
      headers:
        Content-Type:
        - application/x-www-form-urlencoded
      method: POST
      url: .payload.baseUrl
    payload:
      baseUrl: https://robot-ws.your-server.de/firewall/1234568
      body: '{"create":"filter_ipv6=true&rules%5Binput%5D%5B0%5D%5Baction%5D=accept&rules%5Binput%5D%5B0%5D%5Bip_version%5D=ipv4&rules%5Binput%5D%5B0%5D%5Bname%5D=talos+input+1&rules%5Binput%5D%5B0%5D%5Bsrc_ip%5D=10.0.0.0%2F16&rules%5Binput%5D%5B1%5D%5Baction%5D=accept&rules%5Binput%5D%5B1%5D%5Bip_version%5D=ipv4&rules%5Binput%5D%5B1%5D%5Bname%5D=talos+input+2&rules%5Binput%5D%5B1%5D%5Bprotocol%5D=icmp&rules%5Binput%5D%5B2%5D%5Baction%5D=accept&rules%5Binput%5D%5B2%5D%5Bip_version%5D=ipv4&rules%5Binput%5D%5B2%5D%5Bname%5D=talos+input+3&rules%5Binput%5D%5B2%5D%5Bprotocol%5D=tcp&rules%5Binput%5D%5B2%5D%5Btcp_flags%5D=ack&rules%5Binput%5D%5B3%5D%5Baction%5D=accept&rules%5Binput%5D%5B3%5D%5Bdst_port%5D=32768-65535&rules%5Binput%5D%5B3%5D%5Bip_version%5D=ipv4&rules%5Binput%5D%5B3%5D%5Bname%5D=talos+input+4&rules%5Binput%5D%5B3%5D%5Bprotocol%5D=udp&rules%5Binput%5D%5B4%5D%5Baction%5D=accept&rules%5Binput%5D%5B4%5D%5Bdst_port%5D=50000&rules%5Binput%5D%5B4%5D%5Bip_version%5D=ipv4&rules%5Binput%5D%5B4%5D%5Bname%5D=talos+input+5&rules%5Binput%5D%5B4%5D%5Bprotocol%5D=tcp&rules%5Binput%5D%5B4%5D%5Bsrc_ip%5D=203.0.113.0%2F24&rules%5Boutput%5D%5B0%5D%5Baction%5D=accept&rules%5Boutput%5D%5B0%5D%5Bname%5D=talos+output+1&status=active&whitelist_hos=true","want":{"input":[{"ip_version":"ipv4","src_ip":"10.0.0.0/16","action":"accept"},{"ip_version":"ipv4","protocol":"icmp","action":"accept"},{"ip_version":"ipv4","protocol":"tcp","tcp_flags":"ack","action":"accept"},{"ip_version":"ipv4","protocol":"udp","dst_port":"32768-65535","action":"accept"},{"ip_version":"ipv4","protocol":"tcp","src_ip":"203.0.113.0/24","dst_port":"50000","action":"accept"}],"output":[{"action":"accept"}]}}'
  managementPolicies:
  - Observe
  - Create
  providerConfigRef:
    kind: ProviderConfig
    name: everywhere-894e43-http-dedicated
status:
  cache:
    response:
      body: '{"firewall":{"server_ip":"198.51.100.78","server_ipv6_net":"2001:db8:10:21::","server_number":1234568,"status":"active","filter_ipv6":true,"whitelist_hos":true,"port":"main","rules":{"input":[{"name":"talos input 1","ip_version":"ipv4","src_ip":"10.0.0.0/16","action":"accept"},{"name":"talos input 2","ip_version":"ipv4","protocol":"icmp","action":"accept"},{"name":"talos input 3","ip_version":"ipv4","protocol":"tcp","tcp_flags":"ack","action":"accept"},{"name":"talos input 4","ip_version":"ipv4","dst_port":"32768-65535","protocol":"udp","action":"accept"},{"name":"talos input 5","ip_version":"ipv4","src_ip":"203.0.113.0/24","dst_port":"50000","protocol":"tcp","action":"accept"}],"output":[{"name":"talos output 1","action":"accept"}]}}}'
      statusCode: 200
  conditions:
  - message: ""
    observedGeneration: 2
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 2
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  failed: 0
  requestDetails:
    body: ""
    method: GET
    url: https://robot-ws.your-server.de/firewall/1234568
  response:
    body: '{"firewall":{"server_ip":"198.51.100.78","server_ipv6_net":"2001:db8:10:21::","server_number":1234568,"status":"active","filter_ipv6":true,"whitelist_hos":true,"port":"main","rules":{"input":[{"name":"talos input 1","ip_version":"ipv4","src_ip":"10.0.0.0/16","action":"accept"},{"name":"talos input 2","ip_version":"ipv4","protocol":"icmp","action":"accept"},{"name":"talos input 3","ip_version":"ipv4","protocol":"tcp","tcp_flags":"ack","action":"accept"},{"name":"talos input 4","ip_version":"ipv4","dst_port":"32768-65535","protocol":"udp","action":"accept"},{"name":"talos input 5","ip_version":"ipv4","src_ip":"203.0.113.0/24","dst_port":"50000","protocol":"tcp","action":"accept"}],"output":[{"name":"talos output 1","action":"accept"}]}}}'
    statusCode: 200
---
apiVersion: http.m.crossplane.io/v1alpha2
kind: DisposableRequest
metadata:
  annotations:
    crossplane.io/composition-resource-name: robot-ip-db-1234568-5076
    talos.fn.crossplane.io/needs: http-auth-dedicated http-dedicated robot-server-db-1234568-cfa2 robot-login-dedicated-1c9f8773-0742
  generation: 1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: lookup
    talos.fn.crossplane.io/id: everywhere-894e43
    talos.fn.crossplane.io/node: db-one
    talos.fn.crossplane.io/pool: db
    talos.fn.crossplane.io/role: worker
  name: everywhere-894e43-robot-ip-db-1234568-5076
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-114
spec:
  forProvider:
    allowedStatusCodes:
    - 400
    - 401
    - 404
    - 422
    method: GET
    rollbackRetriesLimit: 2147483647
    url: https://robot-ws.your-server.de/ip/198.51.100.78
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    kind: ProviderConfig
    name: everywhere-894e43-http-dedicated
status:
  conditions:
  - message: ""
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 1
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  failed: 0
  lastReconcileTime: "2027-01-01T00:00:00Z"
  requestDetails:
    body: ""
    method: GET
    url: https://robot-ws.your-server.de/ip/198.51.100.78
  response:
    body: '{"ip":{"ip":"198.51.100.78","gateway":"198.51.100.65","mask":26,"broadcast":"198.51.100.127","server_ip":"198.51.100.78","server_number":1234568}}'
    statusCode: 200
  synced: true
---
apiVersion: http.m.crossplane.io/v1alpha2
kind: DisposableRequest
metadata:
  annotations:
    crossplane.io/composition-resource-name: robot-login-dedicated-1c9f8773-0742
    talos.fn.crossplane.io/needs: http-auth-dedicated http-dedicated
  generation: 1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: lookup
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-robot-login-dedicated-1c9f8773-0742
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-64
spec:
  forProvider:
    allowedStatusCodes:
    - 400
    - 401
    - 404
    - 422
    headers:
      Authorization:
      - '{{ everywhere-894e43-http-auth-dedicated:team-a:candidate }}'
    method: GET
    rollbackRetriesLimit: 2147483647
    url: https://robot-ws.your-server.de/vswitch
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    kind: ProviderConfig
    name: everywhere-894e43-http-dedicated
status:
  conditions:
  - message: ""
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 1
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  failed: 0
  lastReconcileTime: "2027-01-01T00:00:00Z"
  requestDetails:
    body: ""
    headers:
      Authorization:
      - '{{ everywhere-894e43-http-auth-dedicated:team-a:candidate }}'
    method: GET
    url: https://robot-ws.your-server.de/vswitch
  response:
    body: '[]'
    statusCode: 200
  synced: true
---
apiVersion: http.m.crossplane.io/v1alpha2
kind: Request
metadata:
  annotations:
    crossplane.io/composition-resource-name: robot-member-db-1234568
    talos.fn.crossplane.io/needs: http-auth-dedicated http-dedicated vswitch-dedicated robot-server-db-1234568-cfa2 robot-login-dedicated-1c9f8773-0742 usage-robot-member-db-1234568-http-dedicated
  generation: 1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: network
    talos.fn.crossplane.io/id: everywhere-894e43
    talos.fn.crossplane.io/node: db-one
    talos.fn.crossplane.io/pool: db
    talos.fn.crossplane.io/role: worker
  name: everywhere-894e43-robot-member-db-1234568
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-126
spec:
  forProvider:
    expectedResponseCheck:
      logic: "true"
      type: CUSTOM
    isRemovedCheck:
      logic: if .response.statusCode >= 500 then error("Hetzner answers \(.response.statusCode)") end | .payload.body.want as $n | .response | if .statusCode != 200 then .statusCode == 404 elif .body.cancelled then true elif any(.body.server[]; .status == "in process") then error("Robot is still changing the vSwitch") else all(.body.server[]; .server_number != $n) end
      type: CUSTOM
    mappings:
    - action: OBSERVE
      method: GET
      url: .payload.baseUrl
    - action: CREATE
      body: .payload.body.create
      headers:
        Content-Type:
        - application/x-www-form-urlencoded
      method: POST
      url: .payload.baseUrl + .payload.body.suffix
    - action: REMOVE
      body: .payload.body.remove
      headers:
        Content-Type:
        - application/x-www-form-urlencoded
      method: DELETE
      url: .payload.baseUrl + .payload.body.suffix
    payload:
      baseUrl: https://robot-ws.your-server.de/vswitch/4321
      body: '{"create":"server%5B%5D=1234568","remove":"server%5B%5D=1234568","suffix":"/server","want":1234568}'
  managementPolicies:
  - Observe
  - Create
  - Delete
  providerConfigRef:
    kind: ProviderConfig
    name: everywhere-894e43-http-dedicated
status:
  cache:
    response:
      body: '{"id":4321,"name":"everywhere-894e43-dedicated","vlan":4050,"cancelled":false,"server":[{"server_ip":"198.51.100.78","server_ipv6_net":"2001:db8:10:21::","server_number":1234568,"status":"ready"}],"subnet":[],"cloud_network":[{"id":10000004,"ip":"10.0.1.0","mask":24,"gateway":"10.0.1.1"}]}'
      statusCode: 200
  conditions:
  - message: ""
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 1
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  failed: 0
  requestDetails:
    body: ""
    method: GET
    url: https://robot-ws.your-server.de/vswitch/4321
  response:
    body: '{"id":4321,"name":"everywhere-894e43-dedicated","vlan":4050,"cancelled":false,"server":[{"server_ip":"198.51.100.78","server_ipv6_net":"2001:db8:10:21::","server_number":1234568,"status":"ready"}],"subnet":[],"cloud_network":[{"id":10000004,"ip":"10.0.1.0","mask":24,"gateway":"10.0.1.1"}]}'
    statusCode: 200
---
apiVersion: http.m.crossplane.io/v1alpha2
kind: DisposableRequest
metadata:
  annotations:
    crossplane.io/composition-resource-name: robot-server-db-1234568-cfa2
    talos.fn.crossplane.io/needs: http-auth-dedicated http-dedicated robot-login-dedicated-1c9f8773-0742
  generation: 1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: lookup
    talos.fn.crossplane.io/id: everywhere-894e43
    talos.fn.crossplane.io/node: db-one
    talos.fn.crossplane.io/pool: db
    talos.fn.crossplane.io/role: worker
  name: everywhere-894e43-robot-server-db-1234568-cfa2
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-93
spec:
  forProvider:
    allowedStatusCodes:
    - 400
    - 401
    - 404
    - 422
    method: GET
    rollbackRetriesLimit: 2147483647
    url: https://robot-ws.your-server.de/server/1234568
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    kind: ProviderConfig
    name: everywhere-894e43-http-dedicated
status:
  conditions:
  - message: ""
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 1
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  failed: 0
  lastReconcileTime: "2027-01-01T00:00:00Z"
  requestDetails:
    body: ""
    method: GET
    url: https://robot-ws.your-server.de/server/1234568
  response:
    body: '{"server":{"server_ip":"198.51.100.78","server_ipv6_net":"2001:db8:10:21::","server_number":1234568,"server_name":"","product":"AX42","dc":"FSN1-DC14","status":"ready","cancelled":false,"ip":["198.51.100.78"],"subnet":[{"ip":"2001:db8:10:21::","mask":"64"}],"reset":true,"rescue":true}}'
    statusCode: 200
  synced: true
---
apiVersion: http.m.crossplane.io/v1alpha2
kind: Request
metadata:
  annotations:
    crossplane.io/composition-resource-name: robot-vswitch-state-dedicated
    talos.fn.crossplane.io/needs: http-auth-dedicated http-dedicated vswitch-dedicated robot-login-dedicated-1c9f8773-0742
  generation: 1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: lookup
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-robot-vswitch-state-dedicated
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-127
spec:
  forProvider:
    expectedResponseCheck:
      logic: "true"
      type: CUSTOM
    isRemovedCheck:
      logic: if .response.statusCode >= 500 then error("Hetzner answers \(.response.statusCode)") end | false
      type: CUSTOM
    mappings:
    - action: OBSERVE
      method: GET
      url: .payload.baseUrl
    payload:
      baseUrl: https://robot-ws.your-server.de/vswitch/4321
      body: '{}'
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ProviderConfig
    name: everywhere-894e43-http-dedicated
status:
  cache:
    response:
      body: '{"id":4321,"name":"everywhere-894e43-dedicated","vlan":4050,"cancelled":false,"server":[{"server_ip":"198.51.100.78","server_ipv6_net":"2001:db8:10:21::","server_number":1234568,"status":"ready"}],"subnet":[],"cloud_network":[{"id":10000004,"ip":"10.0.1.0","mask":24,"gateway":"10.0.1.1"}]}'
      statusCode: 200
  conditions:
  - message: ""
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 1
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  failed: 0
  requestDetails:
    body: ""
    method: GET
    url: https://robot-ws.your-server.de/vswitch/4321
  response:
    body: '{"id":4321,"name":"everywhere-894e43-dedicated","vlan":4050,"cancelled":false,"server":[{"server_ip":"198.51.100.78","server_ipv6_net":"2001:db8:10:21::","server_number":1234568,"status":"ready"}],"subnet":[],"cloud_network":[{"id":10000004,"ip":"10.0.1.0","mask":24,"gateway":"10.0.1.1"}]}'
    statusCode: 200
---
apiVersion: instance.scaleway.m.upbound.io/v1alpha1
kind: SecurityGroup
metadata:
  annotations:
    crossplane.io/composition-resource-name: securitygroup-web-fr-par-1
    crossplane.io/external-name: fr-par-1/5ca1e000-0000-4000-8000-000000000015
  generation: 1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: firewall
    talos.fn.crossplane.io/id: everywhere-894e43
    talos.fn.crossplane.io/pool: web
    talos.fn.crossplane.io/role: worker
  name: everywhere-894e43-securitygroup-web-fr-par-1
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-16
spec:
  forProvider:
    inboundDefaultPolicy: drop
    inboundRule:
    - action: accept
      ipRange: 203.0.113.0/24
      port: 50000
      protocol: TCP
    - action: accept
      ipRange: 0.0.0.0/0
      port: 51820
      protocol: UDP
    - action: accept
      ipRange: ::/0
      port: 51820
      protocol: UDP
    name: everywhere-894e43-web
    outboundDefaultPolicy: accept
    stateful: true
    tags:
    - talos-cluster=everywhere-894e43
    zone: fr-par-1
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    id: fr-par-1/5ca1e000-0000-4000-8000-000000000015
    inboundDefaultPolicy: drop
    inboundRule:
    - action: accept
      ipRange: 203.0.113.0/24
      port: 50000
      protocol: TCP
    - action: accept
      ipRange: 0.0.0.0/0
      port: 51820
      protocol: UDP
    - action: accept
      ipRange: ::/0
      port: 51820
      protocol: UDP
    name: everywhere-894e43-web
    outboundDefaultPolicy: accept
    stateful: true
    tags:
    - talos-cluster=everywhere-894e43
    zone: fr-par-1
  conditions:
  - message: ""
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 1
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: v1
data:
  seal: ZGY5ZWYzMzUyYTc3NzgzYTgwMTBjMjcxZmY3ZTg4MWQ=
  spec.json.gz: H4sIAAAAAAAA/4yUQW/bOBCF/4oxx0JWLEv2trq2i8VeukVSLBZogmJMjiTWFMmQlB0n0H9fDCU3TpAClQFLlqmZ99584hM01vcYoS4yCI4E1E+AQlAIfNWSIY9RWQN1MWaATqUFWtsjyY9/f7oOUH+D9arMV3lRlPnqal3BXQadDdFgT1DDfthRTg/YO0259S2MGQhrorf6i0ZDXFDYwUSoywx6FJ0y9PXk+FnxsC4hg6Ai/6IBMni0hlLTJpgCMjC7lk8d6QLuxgwoCskldyj2g0vFPUkyUaEO19TwnVlZKFmLJ6GcIhNTVWypcPt1354eqo1ZPd4/yqMx+L7d3ONGHh9F4380PbnDoxPbfdwcNGJF2/sPgzyYNVsPZWo/iD1FqGcdATIgI51V7BO6GF2or65C+TqZIDqSg2Z5q8W7q+3iHX8mnSFan+JqrBcEdYM6UAZKpumpZDKeXnrEllJZgy50lntrjBQijGOWRuMNRUrDPpAPadJwKPKyyosVP+kwii4l/gTKaGVSVaf+nVbXi0OB2nVY3Jq9MrJefFU93ZyM+GhNo9pbY6Krb81iEchzh3rxLaqecqHtIBuNnnJh+7tbA+NdBm6v3uLOWasnCTMpxWtSvlz/s17+d8NATMaPtAMOzaHyidkmkocailWfApmQcuhfMOWXDv0ykcS92MEn0upA/sRNhtBB9ktaab0MEY1EL5fVs5IdJwhvJ/l0LsGX4RRE1NMs+rzHh+89uu9zN1hv10VVwTiOHNT5lTgy/BHVhO8TUNOQ4OWf7c0ZpQz2xPIvULuaRHGln+Zp8NbR8kghFsvdFMFsQXKW8wBn/SGi1ixVqrBP6skr1FDDzbb66/Ofq+tiXVabLYd9VJxP9AON2XPJpTWszQz9jiczLX9/YU6SVAIjyaTTW63tELmVp51lllnIBD8DMg99vJvHOyvtsZ0v0YtORRJx8AniXm55TFwCyqn9H+9Tr1lj2nCctwclEztdghYSG7/aVLzd2QgXPn+aeFFqWpbNZ574zVHxSDjJi+3uoNFAXa02q3Hkvr9pp5iP5Rtf52MGH+pn7C+8T2/GheIgUNMRT8l+K9LW6rz9MeE2s7U83xmz35DaYK80kxlR2/Ai+cT1RXduyP9PK1/vVkWZf0g7mjIuITKO/wcAAP//ziezpdoGAAA=
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: spec-be9cba1ee3
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: spec
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-spec-be9cba1ee3
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-841
type: Opaque
---
apiVersion: server.hetzner.m.crossplane.io/v1alpha1
kind: SSHKey
metadata:
  annotations:
    crossplane.io/composition-resource-name: ssh-key-eu
    crossplane.io/external-name: "10000006"
  generation: 1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: identity
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-ssh-key-eu
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-19
spec:
  forProvider:
    labels:
      talos.fn.crossplane.io/id: everywhere-894e43
    name: everywhere-894e43-eu
    publicKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIFFnOHpOcen2ueqSF9BihhBgK9776YMFwv8/9zDFlQOo
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    id: "10000006"
    labels:
      talos.fn.crossplane.io/id: everywhere-894e43
    name: everywhere-894e43-eu
    publicKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIFFnOHpOcen2ueqSF9BihhBgK9776YMFwv8/9zDFlQOo
  conditions:
  - message: ""
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 1
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    crossplane.io/composition-resource-name: step-configure-664da5a78a
    talos.fn.crossplane.io/step-record: '{"name":"step-configure-664da5a78a","kind":"configure","serial":73,"key":"16b401f6","targets":[{"node":"everywhere-894e43-batch-3","server":"7000000000000000006","applied":{"config":"327cfd8723e913d4","talos":"v1.13.9","kubelet":"v1.34.10","mesh":true,"fixed":"s:d8d8b2 e:0eaeb6","authorities":{"n":1,"pass":100},"front":"d38f72"}}]}'
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: step
    talos.fn.crossplane.io/id: everywhere-894e43
    talos.fn.crossplane.io/node: everywhere-894e43-batch-3
    talos.fn.crossplane.io/pool: batch
    talos.fn.crossplane.io/role: worker
    talos.fn.crossplane.io/step: configure
  name: everywhere-894e43-step-configure-664da5a78a
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-856
spec:
  activeDeadlineSeconds: 1500
  backoffLimit: 3
  podFailurePolicy:
    rules:
    - action: Ignore
      onPodConditions:
      - status: "True"
        type: DisruptionTarget
    - action: FailJob
      onExitCodes:
        operator: NotIn
        values:
        - 1
        - 2
        - 137
        - 143
  selector:
    matchLabels:
      batch.kubernetes.io/controller-uid: uid-856
  template:
    metadata:
      labels:
        batch.kubernetes.io/controller-uid: uid-856
        talos.fn.crossplane.io/cluster: everywhere
        talos.fn.crossplane.io/component: step
        talos.fn.crossplane.io/node: everywhere-894e43-batch-3
        talos.fn.crossplane.io/pool: batch
        talos.fn.crossplane.io/role: worker
        talos.fn.crossplane.io/step: configure
    spec:
      automountServiceAccountToken: true
      containers:
      - args:
        - step
        - configure
        - --task
        - /var/run/task/task.json
        image: example.org/function-talos-cluster:test
        name: step
        resources:
          limits:
            memory: 512Mi
          requests:
            cpu: 50m
            memory: 64Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /var/run/task
          name: task
          readOnly: true
      enableServiceLinks: false
      restartPolicy: Never
      securityContext:
        runAsGroup: 65532
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: everywhere-894e43-step-reports
      volumes:
      - name: task
        secret:
          secretName: everywhere-894e43-step-configure-664da5a78a
---
apiVersion: v1
data:
  task.json: eyJmb3JtYXQiOjEsImtpbmQiOiJjb25maWd1cmUiLCJ0aW1lb3V0Ijo2MDAwMDAwMDAwMDAsIm5vZGVzIjpbeyJuYW1lIjoiZXZlcnl3aGVyZS04OTRlNDMtYmF0Y2gtMyIsInNlcnZlcklEIjoiNzAwMDAwMDAwMDAwMDAwMDAwNiIsImFkZHJlc3MiOiIxMC4xLjE2LjQiLCJlbmRwb2ludCI6IjE5OC4xOS4wLjMiLCJzdGF0ZSI6eyJyZXZpc2lvbiI6IjMyN2NmZDg3MjNlOTEzZDQiLCJ0YWxvcyI6InYxLjEzLjkiLCJzY2hlbWF0aWMiOiIzNzY1Njc5ODhhZDM3MDEzOGFkOGIyNjk4MjEyMzY3YjhlZGNiNjliNWZkNjhjODBiZTFmMmVjN2Q2MDNiNGJhIiwiaW5zdGFsbGVyIjoiZmFjdG9yeS50YWxvcy5kZXYvZ2NwLWluc3RhbGxlci8zNzY1Njc5ODhhZDM3MDEzOGFkOGIyNjk4MjEyMzY3YjhlZGNiNjliNWZkNjhjODBiZTFmMmVjN2Q2MDNiNGJhOnYxLjEzLjkiLCJrdWJlbGV0IjoidjEuMzQuMTAifX1dLCJjb250cm9sUGxhbmVzIjpbeyJuYW1lIjoiZXZlcnl3aGVyZS04OTRlNDMtY29udHJvbC1wbGFuZS0xIiwiY29udHJvbFBsYW5lIjp0cnVlLCJzZXJ2ZXJJRCI6IjEwMDAwMDA5IiwiYWRkcmVzcyI6IjEwLjAuMC4yIiwiZW5kcG9pbnQiOiIxOTguMTguMTUwLjEzNyIsImNvbmZpZ3VyZWQiOnRydWV9LHsibmFtZSI6ImV2ZXJ5d2hlcmUtODk0ZTQzLWNvbnRyb2wtcGxhbmUtMiIsImNvbnRyb2xQbGFuZSI6dHJ1ZSwic2VydmVySUQiOiIxMDAwMDAxMCIsImFkZHJlc3MiOiIxMC4wLjAuMyIsImVuZHBvaW50IjoiMTk4LjE4LjE1MC4xMzgiLCJjb25maWd1cmVkIjp0cnVlfSx7Im5hbWUiOiJldmVyeXdoZXJlLTg5NGU0My1jb250cm9sLXBsYW5lLTMiLCJjb250cm9sUGxhbmUiOnRydWUsInNlcnZlcklEIjoiMTAwMDAwMTEiLCJhZGRyZXNzIjoiMTAuMC4wLjQiLCJlbmRwb2ludCI6IjE5OC4xOC4xNTAuMTM5IiwiY29uZmlndXJlZCI6dHJ1ZX1dLCJjb25maWdzIjp7IjMyN2NmZDg3MjNlOTEzZDQiOiJkbVZ5YzJsdmJqb2dkakZoYkhCb1lURUtaR1ZpZFdjNklHWmhiSE5sQ25CbGNuTnBjM1E2SUhSeWRXVUtiV0ZqYUdsdVpUb0tJQ0FnSUhSNWNHVTZJSGR2Y210bGNnb2dJQ0FnZEc5clpXNDZJSGwwTW5aeU5TNWphMlIyWVc1NGFYZHljMmgyWVdOa0NpQWdJQ0JqWVRvS0lDQWdJQ0FnSUNCamNuUTZJRXhUTUhSTVV6RkRVbFZrU2xScFFrUlNWa3BWVTFWYVNsRXdSbFZTVXpCMFRGTXdkRU5yTVVwVFZVcFJZV3RPUTA5SFJrSlNSVVp1VWxWT1FtRkZTbnBsYlU1UFZVZFdZVlZxUmxGaVdGcDBZVEJXYW1SVVNuWmphMDVPVVZaV1NGRlliREJpUjA1RlVWWkdUbFZVVWpOU1JVWmFVa1phVWxWVmMwdFNXR1JYVFVac1dHVklXbXBsYTBac1VtNWpkMlZWTlhGU1dHeE9aV3RXTlZSWWNGWmtNREZGVVcxR1IyUjZRalpVYlhCR1pWVXhjVm96YkU1bGJGWXpWRlZTUTFsVk1VTlJXR2hGWVd0R1RsRnRaRTlXWjNCRFVWYzVWVkZzYUZOaFIwcElUMWh3VGxFeU9UTlJiRVphVWtWemVWWnVaRUpsVlZaQ1lVaFdkV1JWZEhkTlJtUk9ZbTFLVjJWWGVETlpiSEF4VGtWb2NWTkVRbTlSTTFsNFZqQXhSR015Y0U1aGVYUnlRMjVhV0UxV1VURlVVM1J4VjFaU1ExcHJNVUpPUldSQ1RWWldhMUpJWkVaUmFUa3pWVlZXUW1Rd2JFUmhSVkpDV2tWS2JsUnNXa2xWTVZaR1VtMXdRbFpWU201YU0wcERXakJXUjFGc1JtcFNSVVpTVjFWclMxTXpaRnBSYTBwU1ZsVm9RbVF3YkROU1NHUmFVa1phVTAxR1VrSlZWV2QyVVd0R1ZtUXdSak5TVlVsMlpXdEdhMUZ0WkU5V2EyaFNUa1ZXUjFveFJsWmlNMnQzWVZoYWJWSXpVbkpXUkd0NlpHdEthMDEzY0UxVE1taDRZVWhPVlZGWE1WUlhXR1JEVlZac1JWTjZTbGRrTUVWM1VsVkdXVTlIYUZaVFYzaFFZVlpDUW1KSFJraFpWVkpvWVRKa1IxTkZTVEJSYmtKSFVURndhMXByTVcxWGFtaDBaVlJvVEZWWFVsZERiRnBJVERKS1IyUnRWWEpaVlZJMVZteGFTV1ZzVmtwbFNFWjZUbXhLVEZReVRYWk9ibkJMVGxaS1JrOUZUbXhqV0dnd1ltMUtkMU5XUlhkUlZVVTVVRkZ2ZEV4VE1IUk1WVlpQVWtOQ1JGSldTbFZUVlZwS1VUQkdWVkpUTUhSTVV6QjBRMmM5UFFvZ0lDQWdJQ0FnSUd0bGVUb2dJaUlLSUNBZ0lHTmxjblJUUVU1ek9pQmJYUW9nSUNBZ2EzVmlaV3hsZERvS0lDQWdJQ0FnSUNCcGJXRm5aVG9nWjJoamNpNXBieTl6YVdSbGNtOXNZV0p6TDJ0MVltVnNaWFE2ZGpFdU16UXVNVEFLSUNBZ0lDQWdJQ0JsZUhSeVlVTnZibVpwWnpvS0lDQWdJQ0FnSUNBZ0lDQWdjbVZuYVhOMFpYSlhhWFJvVkdGcGJuUnpPZ29nSUNBZ0lDQWdJQ0FnSUNBZ0lDQWdMU0JsWm1abFkzUTZJRTV2VTJOb1pXUjFiR1VLSUNBZ0lDQWdJQ0FnSUNBZ0lDQWdJQ0FnYTJWNU9pQmxlR0Z0Y0d4bExtOXlaeTlpWVhSamFBb2dJQ0FnSUNBZ0lHUmxabUYxYkhSU2RXNTBhVzFsVTJWalkyOXRjRkJ5YjJacGJHVkZibUZpYkdWa09pQjBjblZsQ2lBZ0lDQWdJQ0FnYm05a1pVbFFPZ29nSUNBZ0lDQWdJQ0FnSUNCMllXeHBaRk4xWW01bGRITTZDaUFnSUNBZ0lDQWdJQ0FnSUNBZ0lDQXRJREV3TGpFdU1UWXVNQzh5TUFvZ0lDQWdJQ0FnSUdScGMyRmliR1ZOWVc1cFptVnpkSE5FYVhKbFkzUnZjbms2SUhSeWRXVUtJQ0FnSUdsdWMzUmhiR3c2Q2lBZ0lDQWdJQ0FnYVcxaFoyVTZJR1poWTNSdmNua3VkR0ZzYjNNdVpHVjJMMmRqY0MxcGJuTjBZV3hzWlhJdk16YzJOVFkzT1RnNFlXUXpOekF4TXpoaFpEaGlNalk1T0RJeE1qTTJOMkk0WldSallqWTVZalZtWkRZNFl6Z3dZbVV4WmpKbFl6ZGtOakF6WWpSaVlUcDJNUzR4TXk0NUNpQWdJQ0FnSUNBZ2QybHdaVG9nWm1Gc2MyVUtJQ0FnSUNBZ0lDQm5jblZpVlhObFZVdEpRMjFrYkdsdVpUb2dkSEoxWlFvZ0lDQWdjM2x6WTNSc2N6b0tJQ0FnSUNBZ0lDQjJiUzV0WVhoZmJXRndYMk52ZFc1ME9pQWlNall5TVRRMElnb2dJQ0FnWm1WaGRIVnlaWE02Q2lBZ0lDQWdJQ0FnWkdsemExRjFiM1JoVTNWd2NHOXlkRG9nZEhKMVpRb2dJQ0FnSUNBZ0lHdDFZbVZRY21semJUb0tJQ0FnSUNBZ0lDQWdJQ0FnWlc1aFlteGxaRG9nZEhKMVpRb2dJQ0FnSUNBZ0lDQWdJQ0J3YjNKME9pQTNORFExQ2lBZ0lDQWdJQ0FnYUc5emRFUk9Vem9LSUNBZ0lDQWdJQ0FnSUNBZ1pXNWhZbXhsWkRvZ2RISjFaUW9nSUNBZ0lDQWdJQ0FnSUNCbWIzSjNZWEprUzNWaVpVUk9VMVJ2U0c5emREb2dkSEoxWlFvZ0lDQWdibTlrWlV4aFltVnNjem9LSUNBZ0lDQWdJQ0J1YjJSbExtdDFZbVZ5Ym1WMFpYTXVhVzh2YVc1emRHRnVZMlV0ZEhsd1pUb2daVEl0YzNSaGJtUmhjbVF0TkFvZ0lDQWdJQ0FnSUhSaGJHOXpMbVp1TG1OeWIzTnpjR3hoYm1VdWFXOHZjRzl2YkRvZ1ltRjBZMmdLSUNBZ0lDQWdJQ0IwWVd4dmN5NW1iaTVqY205emMzQnNZVzVsTG1sdkwzQnliM1pwWkdWeU9pQm5ZM0FLSUNBZ0lDQWdJQ0IwWVd4dmN5NW1iaTVqY205emMzQnNZVzVsTG1sdkwzTnBkR1U2SUdWM01Rb2dJQ0FnSUNBZ0lIUnZjRzlzYjJkNUxtdDFZbVZ5Ym1WMFpYTXVhVzh2Y21WbmFXOXVPaUJsZFhKdmNHVXRkMlZ6ZERFS0lDQWdJQ0FnSUNCMGIzQnZiRzluZVM1cmRXSmxjbTVsZEdWekxtbHZMM3B2Ym1VNklHVjFjbTl3WlMxM1pYTjBNUzFpQ21Oc2RYTjBaWEk2Q2lBZ0lDQnBaRG9nWTNwT056SlNUelI0Y201R1VVcE5SVEZmYmxWeFVrcFFjazFSY2xONVgyVnljVlZoZERjNVQwTnphejBLSUNBZ0lITmxZM0psZERvZ2NsSlJVSGg0Tlc5Wk5FMXpXakZwTWpZNFJHazVSSEZsU0VOeWNWWjVhMDV6Ym0xWFYyOUtkalpEWXowS0lDQWdJR052Ym5SeWIyeFFiR0Z1WlRvS0lDQWdJQ0FnSUNCbGJtUndiMmx1ZERvZ2FIUjBjSE02THk5aGNHa3VaWFpsY25sM2FHVnlaUzA0T1RSbE5ETXVhVzUwWlhKdVlXdzZOalEwTXdvZ0lDQWdZMngxYzNSbGNrNWhiV1U2SUdWMlpYSjVkMmhsY21VS0lDQWdJRzVsZEhkdmNtczZDaUFnSUNBZ0lDQWdaRzV6Ukc5dFlXbHVPaUJqYkhWemRHVnlMbXh2WTJGc0NpQWdJQ0FnSUNBZ2NHOWtVM1ZpYm1WMGN6b0tJQ0FnSUNBZ0lDQWdJQ0FnTFNBeE1DNHlORFF1TUM0d0x6RTBDaUFnSUNBZ0lDQWdjMlZ5ZG1salpWTjFZbTVsZEhNNkNpQWdJQ0FnSUNBZ0lDQWdJQzBnTVRBdU9UWXVNQzR3THpFeUNpQWdJQ0IwYjJ0bGJqb2djMlExTTNkbkxuZzNZeko0YzJjME1URnhZamw0TjJFS0lDQWdJR05oT2dvZ0lDQWdJQ0FnSUdOeWREb2dURk13ZEV4VE1VTlNWV1JLVkdsQ1JGSldTbFZUVlZwS1VUQkdWVkpUTUhSTVV6QjBRMnN4U2xOVlNuQldSVTVFVVZaU1JGb3dSak5UVlVwQ1dqQnNVMUZWZEVwa01sWnNUbTVLVFZKVlNrWmhNRTVXVTBkMGEyTnBPVWhhUkVJelVUSmtXbE5WZEhaWGEydzJZV3BDUmxGWVpFcGtNRnBWVWxaUlMxUlZTa1pTTUVWNFZsVldSR0ZGTVV4WlZFNVhZVlp3V1ZOdVZtRlhSa3B6V1ROd1FscFZXak5OU0d4UFlXdFdOVlJZY0VabFZURTJWbGhrVGxKRlNtaFNibU4zWldzMWNWSlliRTVoYldRMVZGaHdWbVIzY0U1U1JVcG9WRlZLVm1WRlZqWlJWa3BEV2pBMVYxRnJSblpXUlU1MFpFUkdXbUpXV2pWWmJURlhUVVp3V1ZSWVpGaFdSVVpWVVcxa2FtTlhhSEpoYXpsUlZWVnNRMUZ0Wkc1alYyaHlZV3M1VVZWVk1VTkRhMG96Vkd0T1FsRldVbE5qTUdoVlZrUkdjVlo2VGxoak0xcERZWGs1YUZKV1ZraGxWR3h4WWxjMGVsUXlSbFJSVmxKTFlucFdRbEl3ZUhKalNHZDNVMWRTYjAxc2NHOVJlVGxLV1ZaSmNtUnJSa0ppYXpSTFZEQm5ORTFWVmtOVlZVcGFWMVY0ZWtzeFJuRlZNMFpNWTI1Uk5WTXhUbHBVYlhSdVRsYzRlVkpZWkZsbGEwWlFVVzFrVDFacmFGSlBSVXBDV21wb1JsRnJSazVSTUVaMlZWaGtTVlZXYkVWV2JFbDNZa0Z3UTFGc2JETlNhMFphVTFWME0xZFZTa05WVmxaSlVWaGtSbEl3VGtSak1HUkNWVlpXUjFGdVpFNVJNREZDVDBWa1FrMVdWbXRTV0dSR1VXazVNMVZWV2s1UlZURkRVVmRaTkdRd2FGSlhWVkpYVldwQ1VFTnJTa05YVlZaSFVqTmthVXd6YkV0V1ZXeFdaRzVCTW1SSE5EVlhiRVpoVkRCYWNVNXBkRWxqYm5CNFZGVkdkbEl3VGtSalZXUlVWRlJSTlZGclJrNVJNRVYzV1RCR1RsSldSa1JUVlZFd1lsVlNNbFJxVlV0UlZrNU9Wa1ZyZUdKcmNHOWpNSEJQV1d4cmVWVXdaRzlSYkhCdlUycG5OV0pxVGtsU01uUlJVMjVGTW1GNlkzcFJWMnhDVmxka1YxVnJPVkZaTTJReFdWVlNVMlZYZHpWTmVtUlJZMGhDTlUxc1RtdE9RWEEwWVd4d2VsWXphRFJPV0hCdVdrVndhMDFFYUU1a1dHTTVVRkZ2ZEV4VE1IUk1WVlpQVWtOQ1JGSldTbFZUVlZwS1VUQkdWVkpUTUhSTVV6QjBRMmM5UFFvZ0lDQWdJQ0FnSUd0bGVUb2dJaUlLSUNBZ0lHUnBjMk52ZG1WeWVUb0tJQ0FnSUNBZ0lDQmxibUZpYkdWa09pQjBjblZsQ2lBZ0lDQWdJQ0FnY21WbmFYTjBjbWxsY3pvS0lDQWdJQ0FnSUNBZ0lDQWdhM1ZpWlhKdVpYUmxjem9LSUNBZ0lDQWdJQ0FnSUNBZ0lDQWdJR1JwYzJGaWJHVmtPaUIwY25WbENpQWdJQ0FnSUNBZ0lDQWdJSE5sY25acFkyVTZJSHQ5Q2kwdExRcGhjR2xXWlhKemFXOXVPaUIyTVdGc2NHaGhNUXByYVc1a09pQkliM04wYm1GdFpVTnZibVpwWndwaGRYUnZPaUJ6ZEdGaWJHVUtMUzB0Q21Gd2FWWmxjbk5wYjI0NklIWXhZV3h3YUdFeENtdHBibVE2SUVSSVExQjJORU52Ym1acFp3cHVZVzFsT2lCbGRHZ3dDbWxuYm05eVpVaHZjM1J1WVcxbE9pQjBjblZsQ2kwdExRcGhjR2xXWlhKemFXOXVPaUIyTVdGc2NHaGhNUXByYVc1a09pQlRkR0YwYVdOSWIzTjBRMjl1Wm1sbkNtNWhiV1U2SURFd0xqQXVNQzR5Q21odmMzUnVZVzFsY3pvS0lDQWdJQzBnWVhCcExtVjJaWEo1ZDJobGNtVXRPRGswWlRRekxtbHVkR1Z5Ym1Gc0NpMHRMUXBoY0dsV1pYSnphVzl1T2lCMk1XRnNjR2hoTVFwcmFXNWtPaUJUZEdGMGFXTkliM04wUTI5dVptbG5DbTVoYldVNklERXdMakF1TUM0ekNtaHZjM1J1WVcxbGN6b0tJQ0FnSUMwZ1lYQnBMbVYyWlhKNWQyaGxjbVV0T0RrMFpUUXpMbWx1ZEdWeWJtRnNDaTB0TFFwaGNHbFdaWEp6YVc5dU9pQjJNV0ZzY0doaE1RcHJhVzVrT2lCVGRHRjBhV05JYjNOMFEyOXVabWxuQ201aGJXVTZJREV3TGpBdU1DNDBDbWh2YzNSdVlXMWxjem9LSUNBZ0lDMGdZWEJwTG1WMlpYSjVkMmhsY21VdE9EazBaVFF6TG1sdWRHVnlibUZzQ2kwdExRcGhjR2xXWlhKemFXOXVPaUIyTVdGc2NHaGhNUXByYVc1a09pQkxkV0psVTNCaGJrTnZibVpwWndwbGJtRmliR1ZrT2lCMGNuVmxDbTEwZFRvZ01UTXlNQW90TFMwS1lYQnBWbVZ5YzJsdmJqb2dkakZoYkhCb1lURUthMmx1WkRvZ1ZtOXNkVzFsUTI5dVptbG5DbTVoYldVNklGTlVRVlJGQ21WdVkzSjVjSFJwYjI0NkNpQWdJQ0J3Y205MmFXUmxjam9nYkhWcmN6SUtJQ0FnSUd0bGVYTTZDaUFnSUNBZ0lDQWdMU0J6Ykc5ME9pQXdDaUFnSUNBZ0lDQWdJQ0J1YjJSbFNVUTZJSHQ5Q2kwdExRcGhjR2xXWlhKemFXOXVPaUIyTVdGc2NHaGhNUXByYVc1a09pQldiMngxYldWRGIyNW1hV2NLYm1GdFpUb2dSVkJJUlUxRlVrRk1DbVZ1WTNKNWNIUnBiMjQ2Q2lBZ0lDQndjbTkyYVdSbGNqb2diSFZyY3pJS0lDQWdJR3RsZVhNNkNpQWdJQ0FnSUNBZ0xTQnpiRzkwT2lBd0NpQWdJQ0FnSUNBZ0lDQnViMlJsU1VRNklIdDlDaTB0TFFwaGNHbFdaWEp6YVc5dU9pQjJNV0ZzY0doaE1RcHJhVzVrT2lCVWFXMWxVM2x1WTBOdmJtWnBad3B1ZEhBNkNpQWdJQ0J6WlhKMlpYSnpPZ29nSUNBZ0lDQWdJQzBnZEdsdFpTNWpiRzkxWkdac1lYSmxMbU52YlFvPSJ9LCJib290c3RyYXBwZWQiOnRydWUsImFjY2VzcyI6eyJ0YWxvcyI6eyJjYSI6IkxTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUpRYWtOQ09HRkJSRUZuUlVOQmFFSnplbU5PVUdWYVVqRlFiWFp0YTBWamRUSnZja05OUVZWSFFYbDBiR05FUVZGTlVUUjNSRUZaUkZaUlVVc0tSWGRXTUZsWGVIWmpla0ZsUm5jd2VVNXFSWGxOZWtWNVRYcFZkMDFFUW1GR2R6QjZUbXBGZVUxcVozbE5lbFYzVFVSQ1lVMUNRWGhFYWtGTlFtZE9WZ3BDUVc5VVFsaFNhR0pIT1hwTlEyOTNRbEZaUkVzeVZuZEJlVVZCYUhWdWRVdHdNRmROYm1KV2VXeDNZbHAxTkVocVNEQm9RM1l4VjAxRGMycE5heXRyQ25aWE1WUTFUU3RxV1ZSQ1prMUJORWRCTVZWa1JIZEZRaTkzVVVWQmQwbERhRVJCWkVKblRsWklVMVZGUm1wQlZVSm5aM0pDWjBWR1FsRmpSRUZSV1VrS1MzZFpRa0pSVlVoQmQwbDNSSGRaUkZaU01GUkJVVWd2UWtGVmQwRjNSVUl2ZWtGa1FtZE9Wa2hSTkVWR1oxRlZiM2t3YVhabVIzUnJWRGt6ZGtKa013cE1TMmh4YUhOVVFXMVRXWGRDVVZsRVN6SldkMEV3UlVGWU9HaFZTV3hQYVZCQmJHRkhZVVJoYTJkR1NFSTBRbkJHUTFwa1prMW1Xamh0ZVRoTFVXUldDbFpITDJKR2RtVXJZVVI1VmxaSWVsVkplSEZ6TmxKTFQyTXZObnBLTlZKRk9FTmxjWGgwYm1Kd1NWRXdRVUU5UFFvdExTMHRMVVZPUkNCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2c9PSIsImNlcnQiOiJMUzB0TFMxQ1JVZEpUaUJEUlZKVVNVWkpRMEZVUlMwdExTMHRDazFKU1VKTFJFTkNNalpCUkVGblJVTkJhRUpaY1UxM1dpdGtNVlZoTjBoU1dteERZV0pFWkZaTlFWVkhRWGwwYkdORVFWRk5VVFIzUkVGWlJGWlJVVXNLUlhkV01GbFhlSFpqZWtGbFJuY3dlVTVxUlhsTmVrVjVUWHBWZDAxRVFtRkdkekI1VDBSQmVFMUVSWGROUkVGM1RVUkNZVTFDVFhoRlZFRlFRbWRPVmdwQ1FXOVVRMGM1ZWs5dFJtdGlWMngxVFVOdmQwSlJXVVJMTWxaM1FYbEZRV2RIYVhkRmRGUjZhbkJsTlRObE5YUnVUbVpaZGk5b1dteExXWGxMWlRoU0NrdHJaMlJEU1ZFMWVuRjFhbE5FUWtkTlFUUkhRVEZWWkVSM1JVSXZkMUZGUVhkSlNHZEVRVlJDWjA1V1NGTlZSVVJFUVV0Q1oyZHlRbWRGUmtKUlkwUUtRV3BCWmtKblRsWklVMDFGUjBSQlYyZENVMnBNVTBzNU9HRXlVbEF6WlRoR00yTnpjVWR4UjNoTlExcEtha0ZHUW1kTmNscFlRVVJSVVVRM1FrRkxiUXBNV1hndllrRmtjazVIWlc5V1pYVktjR1pDY21kU2RuSllNVWRxVjBocFZVeHBlblUwYkhkR1ZVSnhTVVJYTmtRNVFXUk9SMU54U0ZGT2JYTldkRzR2Q25WS1VteG1VbmxVWjJSNFYyZHhPRWNLTFMwdExTMUZUa1FnUTBWU1ZFbEdTVU5CVkVVdExTMHRMUW89Iiwia2V5IjoiTFMwdExTMUNSVWRKVGlCRlJESTFOVEU1SUZCU1NWWkJWRVVnUzBWWkxTMHRMUzBLVFVNMFEwRlJRWGRDVVZsRVN6SldkMEpEU1VWSlQyaFVaSEJsUTB0c0wwYzRjWGxTYjNwTFdYTm9SbE5NVEhBd2RtcFJUVGRZWjNwSmJuTjBkbUZZUkFvdExTMHRMVVZPUkNCRlJESTFOVEU1SUZCU1NWWkJWRVVnUzBWWkxTMHRMUzBLIn0sImt1YmVybmV0ZXMiOnsiY2EiOiJMUzB0TFMxQ1JVZEpUaUJEUlZKVVNVWkpRMEZVUlMwdExTMHRDazFKU1VKcFZFTkRRVlJEWjBGM1NVSkJaMGxTUVV0SmQyVmxObkpNUlVKRmEwTlZTR3RrY2k5SFpEQjNRMmRaU1V0dldrbDZhakJGUVhkSmQwWlVSVlFLVFVKRlIwRXhWVVZEYUUxTFlUTldhVnBZU25WYVdGSnNZM3BCWlVaM01IbE9ha1Y1VFhwRmVVMTZWWGROUkVKaFJuY3dlazVxUlhsTmFtZDVUWHBWZHdwTlJFSmhUVUpWZUVWNlFWSkNaMDVXUWtGdlZFTnRkREZaYlZaNVltMVdNRnBZVFhkWFZFRlVRbWRqY1docmFrOVFVVWxDUW1kbmNXaHJhazlRVVUxQ0NrSjNUa05CUVZSU2MwaFVWREZxVnpOWGMzWkNheTloUlZWSGVUbHFiVzR6VDJGVFFWUktielZCUjB4cmNIZ3dTV1JvTWxwb1F5OUpZVklyZGtGQmJrNEtUMGc0TVVWQ1VVSlpXVXh6SzFGcVUzRkxjblE1UzFOWlRtdG5OVzh5UlhkWWVrRlBRbWRPVmtoUk9FSkJaamhGUWtGTlEwRnZVWGRJVVZsRVZsSXdiQXBDUWxsM1JrRlpTVXQzV1VKQ1VWVklRWGRGUjBORGMwZEJVVlZHUW5kTlEwMUJPRWRCTVZWa1JYZEZRaTkzVVVaTlFVMUNRV1k0ZDBoUldVUldVakJQQ2tKQ1dVVkdSM2RpTDNsS1ZVbFZkbkEyZEc0NVdsRmFUMFpxTml0SWNucHhUVUZ2UjBORGNVZFRUVFE1UWtGTlEwRXdZMEZOUlZGRFNVUTBiVVIyVGpVS1FWTk5WRWt4Ymtwb2MwcE9ZbGt5VTBkb1FscG9Tamc1YmpOSVIydFFTbkUyYXpjelFXbEJWV2RXVWs5UVkzZDFZVVJTZVd3NU16ZFFjSEI1TWxOa05BcDRhbHB6VjNoNE5YcG5aRXBrTURoTmRYYzlQUW90TFMwdExVVk9SQ0JEUlZKVVNVWkpRMEZVUlMwdExTMHRDZz09IiwiY2VydCI6IkxTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUpyVkVORFFWUmxaMEYzU1VKQlowbFJaVGx4UTBjM2RqaHhUbVEwTHk4M1VYSlNhMU5DUkVGTFFtZG5jV2hyYWs5UVVWRkVRV3BCVmsxU1RYY0tSVkZaUkZaUlVVdEZkM0J5WkZkS2JHTnROV3hrUjFaNlRVSTBXRVJVU1RKTlZFbDZUVlJKZWs1VVFYZE5SbTlZUkZSSk5FMUVSWGROVkVGM1RVUkJkd3BOUm05M1RtcEZXRTFDVlVkQk1WVkZRMmhOVDJNemJIcGtSMVowVDIweGFHTXpVbXhqYmsxNFIzcEJXa0puVGxaQ1FVMVVSVzVTYUdKSE9YcE1WMDV6Q21SWVRqQmFXRWsyWXpOU2JHTkVRbHBOUWsxSFFubHhSMU5OTkRsQlowVkhRME54UjFOTk5EbEJkMFZJUVRCSlFVSkxNazh2YTNJeU1IcFBiVGg0Y25NS1lUVjJiRzB6T1ZGVVVVZEdaMjAzWVROTFUwczVZMGxqTDJkYVRreHFlRE01VGpCaldHaG9ORTEwZDBWVGJ6TkVRMlpEUm5FMldtYzVkRWRTUXpaRU1BcDZha3B3YUZkTGFsTkVRa2ROUVRSSFFURlZaRVIzUlVJdmQxRkZRWGRKU0dkRVFWUkNaMDVXU0ZOVlJVUkVRVXRDWjJkeVFtZEZSa0pSWTBSQmFrRm1Da0puVGxaSVUwMUZSMFJCVjJkQ1VuTkhMemhwVmtOR1REWmxjbG92VjFWSFZHaFpLM1pvTmpnMmFrRkxRbWRuY1docmFrOVFVVkZFUVdkT1NVRkVRa1lLUVdsQlpFVlZibE5oY0N0WmRXRnNaRk5CZWtaTmQwUkZUMVpWT1dWRmFtUndZWHBpSzIxcVoyWXlPRWxzZDBsb1FVNUhNR0U0WTNCdmIweEJSM0o0WmdwamVrUXJXVUZqSzNOMVUzWlJjVlJQU1doNFUzTkZiakpEYUZaNUNpMHRMUzB0UlU1RUlFTkZVbFJKUmtsRFFWUkZMUzB0TFMwSyIsImtleSI6IkxTMHRMUzFDUlVkSlRpQkZReUJRVWtsV1FWUkZJRXRGV1MwdExTMHRDazFJWTBOQlVVVkZTVTB6Tkc1SFkzQlBTa2xNU3pKVE5YZElSMnhQUXpKRlNHTjZOMGhHY1ZWeEwxRmlTVGsyVUc5UFZIRnZRVzlIUTBOeFIxTk5ORGtLUVhkRlNHOVZVVVJSWjBGRmNsazNLMU4yWWxSTk5tSjZSM1Y0Y20wclYySm1NVUpPUVZsWFEySjBjbU53U1hJeGQyaDZLMEpyTUhWUVNHWXdNMUo0WlFwSFNHZDVNMEZTUzJwalRVbzRTVmR5Y0cxRU1qQmFSVXh2VUZSUFRXMXRSbGxuUFQwS0xTMHRMUzFGVGtRZ1JVTWdVRkpKVmtGVVJTQkxSVmt0TFMwdExRbz0ifSwic2VydmVyTmFtZSI6ImFwaS5ldmVyeXdoZXJlLTg5NGU0My5pbnRlcm5hbCJ9LCJyZXBvcnRpbmciOnsibmFtZXNwYWNlIjoidGVhbS1hIiwic2VjcmV0IjoiZXZlcnl3aGVyZS04OTRlNDMtc3RlcC1yZXBvcnRzIiwia2V5IjoiY29uZmlndXJlIiwic3RlcCI6InN0ZXAtY29uZmlndXJlLTY2NGRhNWE3OGEifX0=
immutable: true
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: step-configure-664da5a78a-task
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: step
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-step-configure-664da5a78a
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-850
type: Opaque
---
apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    crossplane.io/composition-resource-name: step-remove-8dd4a8cf3e
    talos.fn.crossplane.io/step-record: '{"name":"step-remove-8dd4a8cf3e","kind":"remove","serial":72,"key":"c087510a","targets":[{"node":"everywhere-894e43-web-2","server":"fr-par-1/5ca1e000-0000-4000-8000-00000000001b"}]}'
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: step
    talos.fn.crossplane.io/id: everywhere-894e43
    talos.fn.crossplane.io/node: everywhere-894e43-web-2
    talos.fn.crossplane.io/pool: web
    talos.fn.crossplane.io/role: worker
    talos.fn.crossplane.io/step: remove
  name: everywhere-894e43-step-remove-8dd4a8cf3e
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-844
spec:
  activeDeadlineSeconds: 2100
  backoffLimit: 3
  podFailurePolicy:
    rules:
    - action: Ignore
      onPodConditions:
      - status: "True"
        type: DisruptionTarget
    - action: FailJob
      onExitCodes:
        operator: NotIn
        values:
        - 1
        - 2
        - 137
        - 143
  selector:
    matchLabels:
      batch.kubernetes.io/controller-uid: uid-844
  suspend: true
  template:
    metadata:
      labels:
        batch.kubernetes.io/controller-uid: uid-844
        talos.fn.crossplane.io/cluster: everywhere
        talos.fn.crossplane.io/component: step
        talos.fn.crossplane.io/node: everywhere-894e43-web-2
        talos.fn.crossplane.io/pool: web
        talos.fn.crossplane.io/role: worker
        talos.fn.crossplane.io/step: remove
    spec:
      automountServiceAccountToken: true
      containers:
      - args:
        - step
        - remove
        - --task
        - /var/run/task/task.json
        image: example.org/function-talos-cluster:test
        name: step
        resources:
          limits:
            memory: 512Mi
          requests:
            cpu: 50m
            memory: 64Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /var/run/task
          name: task
          readOnly: true
      enableServiceLinks: false
      restartPolicy: Never
      securityContext:
        runAsGroup: 65532
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: everywhere-894e43-step-reports
      volumes:
      - name: task
        secret:
          secretName: everywhere-894e43-step-remove-8dd4a8cf3e
status:
  conditions:
  - message: Container step for pod team-a/everywhere-894e43-step-remove-8dd4a8cf3e-x failed with exit code 15 matching FailJob rule at index 1
    status: "True"
    type: Failed
---
apiVersion: v1
data:
  task.json: eyJmb3JtYXQiOjEsImtpbmQiOiJyZW1vdmUiLCJ0aW1lb3V0IjoxMjAwMDAwMDAwMDAwLCJub2RlcyI6W3sibmFtZSI6ImV2ZXJ5d2hlcmUtODk0ZTQzLXdlYi0yIiwic2VydmVySUQiOiJmci1wYXItMS81Y2ExZTAwMC0wMDAwLTQwMDAtODAwMC0wMDAwMDAwMDAwMWIiLCJhZGRyZXNzIjoiMTAuMS4zLjI1MiIsImNvbmZpZ3VyZWQiOnRydWV9XSwiY29udHJvbFBsYW5lcyI6W3sibmFtZSI6ImV2ZXJ5d2hlcmUtODk0ZTQzLWNvbnRyb2wtcGxhbmUtMSIsImNvbnRyb2xQbGFuZSI6dHJ1ZSwic2VydmVySUQiOiIxMDAwMDAwOSIsImFkZHJlc3MiOiIxMC4wLjAuMiIsImVuZHBvaW50IjoiMTk4LjE4LjE1MC4xMzciLCJjb25maWd1cmVkIjp0cnVlfSx7Im5hbWUiOiJldmVyeXdoZXJlLTg5NGU0My1jb250cm9sLXBsYW5lLTIiLCJjb250cm9sUGxhbmUiOnRydWUsInNlcnZlcklEIjoiMTAwMDAwMTAiLCJhZGRyZXNzIjoiMTAuMC4wLjMiLCJlbmRwb2ludCI6IjE5OC4xOC4xNTAuMTM4IiwiY29uZmlndXJlZCI6dHJ1ZX0seyJuYW1lIjoiZXZlcnl3aGVyZS04OTRlNDMtY29udHJvbC1wbGFuZS0zIiwiY29udHJvbFBsYW5lIjp0cnVlLCJzZXJ2ZXJJRCI6IjEwMDAwMDExIiwiYWRkcmVzcyI6IjEwLjAuMC40IiwiZW5kcG9pbnQiOiIxOTguMTguMTUwLjEzOSIsImNvbmZpZ3VyZWQiOnRydWV9XSwiYm9vdHN0cmFwcGVkIjp0cnVlLCJkaXNydXB0aW9uIjp7ImRyYWluVGltZW91dCI6NjAwMDAwMDAwMDAwLCJwZWVycyI6WyJldmVyeXdoZXJlLTg5NGU0My13ZWItMSJdLCJtYXhVbmF2YWlsYWJsZSI6MX0sImFjY2VzcyI6eyJ0YWxvcyI6eyJjYSI6IkxTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUpRYWtOQ09HRkJSRUZuUlVOQmFFSnplbU5PVUdWYVVqRlFiWFp0YTBWamRUSnZja05OUVZWSFFYbDBiR05FUVZGTlVUUjNSRUZaUkZaUlVVc0tSWGRXTUZsWGVIWmpla0ZsUm5jd2VVNXFSWGxOZWtWNVRYcFZkMDFFUW1GR2R6QjZUbXBGZVUxcVozbE5lbFYzVFVSQ1lVMUNRWGhFYWtGTlFtZE9WZ3BDUVc5VVFsaFNhR0pIT1hwTlEyOTNRbEZaUkVzeVZuZEJlVVZCYUhWdWRVdHdNRmROYm1KV2VXeDNZbHAxTkVocVNEQm9RM1l4VjAxRGMycE5heXRyQ25aWE1WUTFUU3RxV1ZSQ1prMUJORWRCTVZWa1JIZEZRaTkzVVVWQmQwbERhRVJCWkVKblRsWklVMVZGUm1wQlZVSm5aM0pDWjBWR1FsRmpSRUZSV1VrS1MzZFpRa0pSVlVoQmQwbDNSSGRaUkZaU01GUkJVVWd2UWtGVmQwRjNSVUl2ZWtGa1FtZE9Wa2hSTkVWR1oxRlZiM2t3YVhabVIzUnJWRGt6ZGtKa013cE1TMmh4YUhOVVFXMVRXWGRDVVZsRVN6SldkMEV3UlVGWU9HaFZTV3hQYVZCQmJHRkhZVVJoYTJkR1NFSTBRbkJHUTFwa1prMW1Xamh0ZVRoTFVXUldDbFpITDJKR2RtVXJZVVI1VmxaSWVsVkplSEZ6TmxKTFQyTXZObnBLTlZKRk9FTmxjWGgwYm1Kd1NWRXdRVUU5UFFvdExTMHRMVVZPUkNCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2c9PSIsImNlcnQiOiJMUzB0TFMxQ1JVZEpUaUJEUlZKVVNVWkpRMEZVUlMwdExTMHRDazFKU1VKTFJFTkNNalpCUkVGblJVTkJhRUpaY1UxM1dpdGtNVlZoTjBoU1dteERZV0pFWkZaTlFWVkhRWGwwYkdORVFWRk5VVFIzUkVGWlJGWlJVVXNLUlhkV01GbFhlSFpqZWtGbFJuY3dlVTVxUlhsTmVrVjVUWHBWZDAxRVFtRkdkekI1VDBSQmVFMUVSWGROUkVGM1RVUkNZVTFDVFhoRlZFRlFRbWRPVmdwQ1FXOVVRMGM1ZWs5dFJtdGlWMngxVFVOdmQwSlJXVVJMTWxaM1FYbEZRV2RIYVhkRmRGUjZhbkJsTlRObE5YUnVUbVpaZGk5b1dteExXWGxMWlRoU0NrdHJaMlJEU1ZFMWVuRjFhbE5FUWtkTlFUUkhRVEZWWkVSM1JVSXZkMUZGUVhkSlNHZEVRVlJDWjA1V1NGTlZSVVJFUVV0Q1oyZHlRbWRGUmtKUlkwUUtRV3BCWmtKblRsWklVMDFGUjBSQlYyZENVMnBNVTBzNU9HRXlVbEF6WlRoR00yTnpjVWR4UjNoTlExcEtha0ZHUW1kTmNscFlRVVJSVVVRM1FrRkxiUXBNV1hndllrRmtjazVIWlc5V1pYVktjR1pDY21kU2RuSllNVWRxVjBocFZVeHBlblUwYkhkR1ZVSnhTVVJYTmtRNVFXUk9SMU54U0ZGT2JYTldkRzR2Q25WS1VteG1VbmxVWjJSNFYyZHhPRWNLTFMwdExTMUZUa1FnUTBWU1ZFbEdTVU5CVkVVdExTMHRMUW89Iiwia2V5IjoiTFMwdExTMUNSVWRKVGlCRlJESTFOVEU1SUZCU1NWWkJWRVVnUzBWWkxTMHRMUzBLVFVNMFEwRlJRWGRDVVZsRVN6SldkMEpEU1VWSlQyaFVaSEJsUTB0c0wwYzRjWGxTYjNwTFdYTm9SbE5NVEhBd2RtcFJUVGRZWjNwSmJuTjBkbUZZUkFvdExTMHRMVVZPUkNCRlJESTFOVEU1SUZCU1NWWkJWRVVnUzBWWkxTMHRMUzBLIn0sImt1YmVybmV0ZXMiOnsiY2EiOiJMUzB0TFMxQ1JVZEpUaUJEUlZKVVNVWkpRMEZVUlMwdExTMHRDazFKU1VKcFZFTkRRVlJEWjBGM1NVSkJaMGxTUVV0SmQyVmxObkpNUlVKRmEwTlZTR3RrY2k5SFpEQjNRMmRaU1V0dldrbDZhakJGUVhkSmQwWlVSVlFLVFVKRlIwRXhWVVZEYUUxTFlUTldhVnBZU25WYVdGSnNZM3BCWlVaM01IbE9ha1Y1VFhwRmVVMTZWWGROUkVKaFJuY3dlazVxUlhsTmFtZDVUWHBWZHdwTlJFSmhUVUpWZUVWNlFWSkNaMDVXUWtGdlZFTnRkREZaYlZaNVltMVdNRnBZVFhkWFZFRlVRbWRqY1docmFrOVFVVWxDUW1kbmNXaHJhazlRVVUxQ0NrSjNUa05CUVZSU2MwaFVWREZxVnpOWGMzWkNheTloUlZWSGVUbHFiVzR6VDJGVFFWUktielZCUjB4cmNIZ3dTV1JvTWxwb1F5OUpZVklyZGtGQmJrNEtUMGc0TVVWQ1VVSlpXVXh6SzFGcVUzRkxjblE1UzFOWlRtdG5OVzh5UlhkWWVrRlBRbWRPVmtoUk9FSkJaamhGUWtGTlEwRnZVWGRJVVZsRVZsSXdiQXBDUWxsM1JrRlpTVXQzV1VKQ1VWVklRWGRGUjBORGMwZEJVVlZHUW5kTlEwMUJPRWRCTVZWa1JYZEZRaTkzVVVaTlFVMUNRV1k0ZDBoUldVUldVakJQQ2tKQ1dVVkdSM2RpTDNsS1ZVbFZkbkEyZEc0NVdsRmFUMFpxTml0SWNucHhUVUZ2UjBORGNVZFRUVFE1UWtGTlEwRXdZMEZOUlZGRFNVUTBiVVIyVGpVS1FWTk5WRWt4Ymtwb2MwcE9ZbGt5VTBkb1FscG9Tamc1YmpOSVIydFFTbkUyYXpjelFXbEJWV2RXVWs5UVkzZDFZVVJTZVd3NU16ZFFjSEI1TWxOa05BcDRhbHB6VjNoNE5YcG5aRXBrTURoTmRYYzlQUW90TFMwdExVVk9SQ0JEUlZKVVNVWkpRMEZVUlMwdExTMHRDZz09IiwiY2VydCI6IkxTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUpyVkVORFFWUmxaMEYzU1VKQlowbFJaVGx4UTBjM2RqaHhUbVEwTHk4M1VYSlNhMU5DUkVGTFFtZG5jV2hyYWs5UVVWRkVRV3BCVmsxU1RYY0tSVkZaUkZaUlVVdEZkM0J5WkZkS2JHTnROV3hrUjFaNlRVSTBXRVJVU1RKTlZFbDZUVlJKZWs1VVFYZE5SbTlZUkZSSk5FMUVSWGROVkVGM1RVUkJkd3BOUm05M1RtcEZXRTFDVlVkQk1WVkZRMmhOVDJNemJIcGtSMVowVDIweGFHTXpVbXhqYmsxNFIzcEJXa0puVGxaQ1FVMVVSVzVTYUdKSE9YcE1WMDV6Q21SWVRqQmFXRWsyWXpOU2JHTkVRbHBOUWsxSFFubHhSMU5OTkRsQlowVkhRME54UjFOTk5EbEJkMFZJUVRCSlFVSkxNazh2YTNJeU1IcFBiVGg0Y25NS1lUVjJiRzB6T1ZGVVVVZEdaMjAzWVROTFUwczVZMGxqTDJkYVRreHFlRE01VGpCaldHaG9ORTEwZDBWVGJ6TkVRMlpEUm5FMldtYzVkRWRTUXpaRU1BcDZha3B3YUZkTGFsTkVRa2ROUVRSSFFURlZaRVIzUlVJdmQxRkZRWGRKU0dkRVFWUkNaMDVXU0ZOVlJVUkVRVXRDWjJkeVFtZEZSa0pSWTBSQmFrRm1Da0puVGxaSVUwMUZSMFJCVjJkQ1VuTkhMemhwVmtOR1REWmxjbG92VjFWSFZHaFpLM1pvTmpnMmFrRkxRbWRuY1docmFrOVFVVkZFUVdkT1NVRkVRa1lLUVdsQlpFVlZibE5oY0N0WmRXRnNaRk5CZWtaTmQwUkZUMVpWT1dWRmFtUndZWHBpSzIxcVoyWXlPRWxzZDBsb1FVNUhNR0U0WTNCdmIweEJSM0o0WmdwamVrUXJXVUZqSzNOMVUzWlJjVlJQU1doNFUzTkZiakpEYUZaNUNpMHRMUzB0UlU1RUlFTkZVbFJKUmtsRFFWUkZMUzB0TFMwSyIsImtleSI6IkxTMHRMUzFDUlVkSlRpQkZReUJRVWtsV1FWUkZJRXRGV1MwdExTMHRDazFJWTBOQlVVVkZTVTB6Tkc1SFkzQlBTa2xNU3pKVE5YZElSMnhQUXpKRlNHTjZOMGhHY1ZWeEwxRmlTVGsyVUc5UFZIRnZRVzlIUTBOeFIxTk5ORGtLUVhkRlNHOVZVVVJSWjBGRmNsazNLMU4yWWxSTk5tSjZSM1Y0Y20wclYySm1NVUpPUVZsWFEySjBjbU53U1hJeGQyaDZLMEpyTUhWUVNHWXdNMUo0WlFwSFNHZDVNMEZTUzJwalRVbzRTVmR5Y0cxRU1qQmFSVXh2VUZSUFRXMXRSbGxuUFQwS0xTMHRMUzFGVGtRZ1JVTWdVRkpKVmtGVVJTQkxSVmt0TFMwdExRbz0ifSwic2VydmVyTmFtZSI6ImFwaS5ldmVyeXdoZXJlLTg5NGU0My5pbnRlcm5hbCJ9LCJyZXBvcnRpbmciOnsibmFtZXNwYWNlIjoidGVhbS1hIiwic2VjcmV0IjoiZXZlcnl3aGVyZS04OTRlNDMtc3RlcC1yZXBvcnRzIiwia2V5IjoicmVtb3ZlLTgiLCJzdGVwIjoic3RlcC1yZW1vdmUtOGRkNGE4Y2YzZSJ9fQ==
immutable: true
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: step-remove-8dd4a8cf3e-task
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: step
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-step-remove-8dd4a8cf3e
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-842
type: Opaque
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    crossplane.io/composition-resource-name: reports-role
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: report
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-step-reports
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-18
rules:
- apiGroups:
  - ""
  resourceNames:
  - everywhere-894e43-step-reports
  resources:
  - secrets
  verbs:
  - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    crossplane.io/composition-resource-name: reports-binding
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: report
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-step-reports
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-43
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: everywhere-894e43-step-reports
subjects:
- kind: ServiceAccount
  name: everywhere-894e43-step-reports
  namespace: team-a
---
apiVersion: v1
data:
  backup: eyJzdGVwIjoic3RlcC1iYWNrdXAtMDVkN2JmYmE5MiIsImNvZGUiOjAsImJhY2t1cCI6ImV2ZXJ5d2hlcmUtODk0ZTQzXzQ0LnppcC5hZ2UifQ==
  check: eyJzdGVwIjoic3RlcC1jaGVjay0zMTM5NDI4ZWQ4IiwiY29kZSI6MCwibm9kZXMiOlt7Im5hbWUiOiJkYi1vbmUiLCJvdXRjb21lIjoiSGVhbHRoeSIsInRhbG9zIjoidjEuMTMuOSIsImt1YmVsZXQiOiJ2MS4zNC4xMCJ9LHsibmFtZSI6ImV2ZXJ5d2hlcmUtODk0ZTQzLWJhdGNoLTEiLCJvdXRjb21lIjoiSGVhbHRoeSIsInRhbG9zIjoidjEuMTMuOSIsImt1YmVsZXQiOiJ2MS4zNC4xMCJ9LHsibmFtZSI6ImV2ZXJ5d2hlcmUtODk0ZTQzLWJhdGNoLTIiLCJvdXRjb21lIjoiSGVhbHRoeSIsInRhbG9zIjoidjEuMTMuOSIsImt1YmVsZXQiOiJ2MS4zNC4xMCJ9LHsibmFtZSI6ImV2ZXJ5d2hlcmUtODk0ZTQzLWNvbnRyb2wtcGxhbmUtMSIsIm91dGNvbWUiOiJIZWFsdGh5IiwidGFsb3MiOiJ2MS4xMy45Iiwia3ViZWxldCI6InYxLjM0LjEwIn0seyJuYW1lIjoiZXZlcnl3aGVyZS04OTRlNDMtY29udHJvbC1wbGFuZS0yIiwib3V0Y29tZSI6IkhlYWx0aHkiLCJ0YWxvcyI6InYxLjEzLjkiLCJrdWJlbGV0IjoidjEuMzQuMTAifSx7Im5hbWUiOiJldmVyeXdoZXJlLTg5NGU0My1jb250cm9sLXBsYW5lLTMiLCJvdXRjb21lIjoiSGVhbHRoeSIsInRhbG9zIjoidjEuMTMuOSIsImt1YmVsZXQiOiJ2MS4zNC4xMCJ9LHsibmFtZSI6ImV2ZXJ5d2hlcmUtODk0ZTQzLXdlYi0xIiwib3V0Y29tZSI6IkhlYWx0aHkiLCJ0YWxvcyI6InYxLjEzLjkiLCJrdWJlbGV0IjoidjEuMzQuMTAifSx7Im5hbWUiOiJldmVyeXdoZXJlLTg5NGU0My13ZWItMiIsIm91dGNvbWUiOiJIZWFsdGh5IiwidGFsb3MiOiJ2MS4xMy45Iiwia3ViZWxldCI6InYxLjM0LjEwIn1dLCJldGNkIjpbeyJuYW1lIjoiZXZlcnl3aGVyZS04OTRlNDMtY29udHJvbC1wbGFuZS0xIiwic2l6ZSI6MjA5NzE1MjAsImluVXNlIjoxMDQ4NTc2MH0seyJuYW1lIjoiZXZlcnl3aGVyZS04OTRlNDMtY29udHJvbC1wbGFuZS0yIiwic2l6ZSI6MjA5NzE1MjAsImluVXNlIjoxMDQ4NTc2MH0seyJuYW1lIjoiZXZlcnl3aGVyZS04OTRlNDMtY29udHJvbC1wbGFuZS0zIiwic2l6ZSI6MjA5NzE1MjAsImluVXNlIjoxMDQ4NTc2MH1dfQ==
  join: eyJzdGVwIjoic3RlcC1jaGVjay05YzU3NjhmMjRmIiwiY29kZSI6MCwibm9kZXMiOlt7Im5hbWUiOiJldmVyeXdoZXJlLTg5NGU0My1iYXRjaC0xIiwib3V0Y29tZSI6IkhlYWx0aHkiLCJ0YWxvcyI6InYxLjEzLjkiLCJrdWJlbGV0IjoidjEuMzQuMTAifSx7Im5hbWUiOiJldmVyeXdoZXJlLTg5NGU0My1iYXRjaC0yIiwib3V0Y29tZSI6IkhlYWx0aHkiLCJ0YWxvcyI6InYxLjEzLjkiLCJrdWJlbGV0IjoidjEuMzQuMTAifSx7Im5hbWUiOiJkYi1vbmUiLCJvdXRjb21lIjoiSGVhbHRoeSIsInRhbG9zIjoidjEuMTMuOSIsImt1YmVsZXQiOiJ2MS4zNC4xMCJ9LHsibmFtZSI6ImV2ZXJ5d2hlcmUtODk0ZTQzLXdlYi0xIiwib3V0Y29tZSI6IkhlYWx0aHkiLCJ0YWxvcyI6InYxLjEzLjkiLCJrdWJlbGV0IjoidjEuMzQuMTAifSx7Im5hbWUiOiJldmVyeXdoZXJlLTg5NGU0My13ZWItMiIsIm91dGNvbWUiOiJIZWFsdGh5IiwidGFsb3MiOiJ2MS4xMy45Iiwia3ViZWxldCI6InYxLjM0LjEwIn1dLCJldGNkIjpbeyJuYW1lIjoiZXZlcnl3aGVyZS04OTRlNDMtY29udHJvbC1wbGFuZS0xIiwic2l6ZSI6MjA5NzE1MjAsImluVXNlIjoxMDQ4NTc2MH0seyJuYW1lIjoiZXZlcnl3aGVyZS04OTRlNDMtY29udHJvbC1wbGFuZS0yIiwic2l6ZSI6MjA5NzE1MjAsImluVXNlIjoxMDQ4NTc2MH0seyJuYW1lIjoiZXZlcnl3aGVyZS04OTRlNDMtY29udHJvbC1wbGFuZS0zIiwic2l6ZSI6MjA5NzE1MjAsImluVXNlIjoxMDQ4NTc2MH1dfQ==
  remove-7: eyJzdGVwIjoic3RlcC1yZW1vdmUtMjkyYTA4Yzg3ZSIsImNvZGUiOjE1LCJjYXVzZSI6ImNhbm5vdCBldmljdCBwb2QgZGVmYXVsdC9kYi0wIn0=
  remove-8: eyJzdGVwIjoic3RlcC1yZW1vdmUtOGRkNGE4Y2YzZSIsImNvZGUiOjE1LCJjYXVzZSI6ImNhbm5vdCBldmljdCBwb2QgZGVmYXVsdC9kYi0wIn0=
  restore: eyJzdGVwIjoic3RlcC1yZXN0b3JlLWIzZTI5ZWY3MTIiLCJjb2RlIjowLCJiYWNrdXAiOiJldmVyeXdoZXJlLTg5NGU0M182LnppcC5hZ2UifQ==
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: reports
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: report
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-step-reports
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-14
type: Opaque
---
apiVersion: v1
automountServiceAccountToken: false
kind: ServiceAccount
metadata:
  annotations:
    crossplane.io/composition-resource-name: reports-account
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: report
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-step-reports
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-8
---
apiVersion: network.hetzner.m.crossplane.io/v1alpha1
kind: Subnet
metadata:
  annotations:
    crossplane.io/composition-resource-name: subnet-dedicated
    crossplane.io/external-name: 10000004-10.0.1.0/24
    talos.fn.crossplane.io/needs: network-eu vswitch-dedicated usage-subnet-dedicated-vswitch-dedicated
  generation: 1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: network
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-subnet-dedicated
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-130
spec:
  forProvider:
    ipRange: 10.0.1.0/24
    networkId: 10000004
    networkZone: eu-central
    type: vswitch
    vswitchId: 4321
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    id: 10000004-10.0.1.0/24
    ipRange: 10.0.1.0/24
    networkId: 10000004
    networkZone: eu-central
    type: vswitch
    vswitchId: 4321
  conditions:
  - message: ""
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 1
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: network.hetzner.m.crossplane.io/v1alpha1
kind: Subnet
metadata:
  annotations:
    crossplane.io/composition-resource-name: subnet-eu
    crossplane.io/external-name: 10000004-10.0.0.0/25
    talos.fn.crossplane.io/needs: network-eu
  generation: 1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: network
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-subnet-eu
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-44
spec:
  forProvider:
    ipRange: 10.0.0.0/25
    networkId: 10000004
    networkZone: eu-central
    type: cloud
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    id: 10000004-10.0.0.0/25
    ipRange: 10.0.0.0/25
    networkId: 10000004
    networkZone: eu-central
    type: cloud
  conditions:
  - message: ""
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 1
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: compute.gcp.m.upbound.io/v1beta1
kind: Subnetwork
metadata:
  annotations:
    crossplane.io/composition-resource-name: subnetwork-ew1
    crossplane.io/external-name: everywhere-894e43-ew1
    talos.fn.crossplane.io/needs: network-ew1
  generation: 1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: network
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-subnetwork-ew1
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-45
spec:
  forProvider:
    privateIpGoogleAccess: true
    project: example-project
    region: europe-west1
  initProvider:
    ipCidrRange: 10.1.16.0/20
    network: projects/example-project/global/networks/everywhere-894e43-ew1
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    gatewayAddress: 10.1.16.1
    id: projects/example-project/regions/europe-west1/subnetworks/everywhere-894e43-ew1
    ipCidrRange: 10.1.16.0/20
    network: https://www.googleapis.com/compute/v1/projects/example-project/global/networks/everywhere-894e43-ew1
    privateIpGoogleAccess: true
    project: example-project
    region: europe-west1
    selfLink: https://www.googleapis.com/compute/v1/projects/example-project/regions/europe-west1/subnetworks/everywhere-894e43-ew1
  conditions:
  - message: ""
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 1
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-http-dedicated-http-auth-dedicated
    talos.fn.crossplane.io/needs: http-auth-dedicated
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: usage
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-usage-http-dedicated-http-auth-dedicated
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-66
spec:
  by:
    apiVersion: http.m.crossplane.io/v1alpha2
    kind: ProviderConfig
    resourceRef:
      name: everywhere-894e43-http-dedicated
  of:
    apiVersion: v1
    kind: Secret
    resourceRef:
      name: everywhere-894e43-http-auth-dedicated
  replayDeletion: true
status:
  atProvider:
    state: deployed
  conditions:
  - status: "True"
    type: Ready
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-robot-member-db-1234568-http-dedicated
    talos.fn.crossplane.io/needs: http-dedicated
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: usage
    talos.fn.crossplane.io/id: everywhere-894e43
    talos.fn.crossplane.io/node: db-one
  name: everywhere-894e43-usage-robot-member-db-1234568-http-dedicated
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-141
spec:
  by:
    apiVersion: http.m.crossplane.io/v1alpha2
    kind: Request
    resourceRef:
      name: everywhere-894e43-robot-member-db-1234568
  of:
    apiVersion: http.m.crossplane.io/v1alpha2
    kind: ProviderConfig
    resourceRef:
      name: everywhere-894e43-http-dedicated
  replayDeletion: true
status:
  atProvider:
    state: deployed
  conditions:
  - status: "True"
    type: Ready
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-subnet-dedicated-vswitch-dedicated
    talos.fn.crossplane.io/needs: vswitch-dedicated
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: usage
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-usage-subnet-dedicated-vswitch-dedicated
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-142
spec:
  by:
    apiVersion: network.hetzner.m.crossplane.io/v1alpha1
    kind: Subnet
    resourceRef:
      name: everywhere-894e43-subnet-dedicated
  of:
    apiVersion: http.m.crossplane.io/v1alpha2
    kind: Request
    resourceRef:
      name: everywhere-894e43-vswitch-dedicated
  replayDeletion: true
status:
  atProvider:
    state: deployed
  conditions:
  - status: "True"
    type: Ready
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-vswitch-dedicated-http-dedicated
    talos.fn.crossplane.io/needs: http-dedicated
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: usage
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-usage-vswitch-dedicated-http-dedicated
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-111
spec:
  by:
    apiVersion: http.m.crossplane.io/v1alpha2
    kind: Request
    resourceRef:
      name: everywhere-894e43-vswitch-dedicated
  of:
    apiVersion: http.m.crossplane.io/v1alpha2
    kind: ProviderConfig
    resourceRef:
      name: everywhere-894e43-http-dedicated
  replayDeletion: true
status:
  atProvider:
    state: deployed
  conditions:
  - status: "True"
    type: Ready
---
apiVersion: vpc.scaleway.m.upbound.io/v1alpha1
kind: VPC
metadata:
  annotations:
    crossplane.io/composition-resource-name: vpc-par
    crossplane.io/external-name: fr-par/5ca1e000-0000-4000-8000-000000000016
  generation: 1
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: network
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-vpc-par
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-27
spec:
  forProvider:
    name: everywhere-894e43-par
    region: fr-par
    tags:
    - talos-cluster=everywhere-894e43
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    id: fr-par/5ca1e000-0000-4000-8000-000000000016
    name: everywhere-894e43-par
    region: fr-par
    tags:
    - talos-cluster=everywhere-894e43
  conditions:
  - message: ""
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 1
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: http.m.crossplane.io/v1alpha2
kind: Request
metadata:
  annotations:
    crossplane.io/composition-resource-name: vswitch-dedicated
    talos.fn.crossplane.io/needs: http-auth-dedicated http-dedicated robot-login-dedicated-1c9f8773-0742 usage-vswitch-dedicated-http-dedicated
  generation: 2
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: network
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-vswitch-dedicated
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-88
spec:
  forProvider:
    expectedResponseCheck:
      logic: "true"
      type: CUSTOM
    isRemovedCheck:
      logic: if .response.statusCode >= 500 then error("Hetzner answers \(.response.statusCode)") end | .response.statusCode == 404 or (.response.statusCode == 200 and .response.body.cancelled == true)
      type: CUSTOM
    mappings:
    - action: OBSERVE
      method: GET
      url: .payload.baseUrl
    - action: REMOVE
      body: .payload.body.remove
      headers:
        Content-Type:
        - application/x-www-form-urlencoded
      method: DELETE
      url: .payload.baseUrl
    payload:
      baseUrl: https://robot-ws.your-server.de/vswitch/4321
      body: '{"remove":"cancellation_date=now","want":{"id":4321,"name":"everywhere-894e43-dedicated","vlan":4050}}'
  managementPolicies:
  - Observe
  - Delete
  providerConfigRef:
    kind: ProviderConfig
    name: everywhere-894e43-http-dedicated
status:
  cache:
    response:
      body: '{"id":4321,"name":"everywhere-894e43-dedicated","vlan":4050,"cancelled":false,"server":[{"server_ip":"198.51.100.78","server_ipv6_net":"2001:db8:10:21::","server_number":1234568,"status":"ready"}],"subnet":[],"cloud_network":[{"id":10000004,"ip":"10.0.1.0","mask":24,"gateway":"10.0.1.1"}]}'
      statusCode: 200
  conditions:
  - message: ""
    observedGeneration: 2
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 2
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  failed: 0
  requestDetails:
    body: ""
    method: GET
    url: https://robot-ws.your-server.de/vswitch/4321
  response:
    body: '{"id":4321,"name":"everywhere-894e43-dedicated","vlan":4050,"cancelled":false,"server":[{"server_ip":"198.51.100.78","server_ipv6_net":"2001:db8:10:21::","server_number":1234568,"status":"ready"}],"subnet":[],"cloud_network":[{"id":10000004,"ip":"10.0.1.0","mask":24,"gateway":"10.0.1.1"}]}'
    statusCode: 200
---
apiVersion: instance.scaleway.m.upbound.io/v1alpha1
kind: Server
metadata:
  annotations:
    crossplane.io/composition-resource-name: server-web-1
    crossplane.io/external-name: fr-par-1/5ca1e000-0000-4000-8000-00000000001a
    talos.fn.crossplane.io/needs: network-par securitygroup-web-fr-par-1 ipv4-web-1 placementgroup-web-fr-par-1-0
    talos.fn.crossplane.io/node-record: '{"format":1,"pool":"web","site":"par","n":1,"ip":"10.1.3.253","shape":{"zone":"fr-par-1","type":"PRO2-XS","arch":"amd64","diskGB":20,"diskType":"sbs_volume","ipv4":true,"delivery":"Push"},"server":"fr-par-1/5ca1e000-0000-4000-8000-00000000001a","phase":60,"applied":{"config":"5b46e69742c99f4c","talos":"v1.13.9","kubelet":"v1.34.10","mesh":true,"fixed":"s:d8d8b2 e:0eaeb6","authorities":{"n":1,"pass":100},"front":"d38f72"}}'
  generation: 2
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: server
    talos.fn.crossplane.io/id: everywhere-894e43
    talos.fn.crossplane.io/node: everywhere-894e43-web-1
    talos.fn.crossplane.io/pool: web
    talos.fn.crossplane.io/role: worker
  name: everywhere-894e43-web-1
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-82
spec:
  forProvider:
    ipIds:
    - fr-par-1/5ca1e000-0000-4000-8000-000000000018
    name: everywhere-894e43-web-1
    privateNetwork:
    - pnId: fr-par/5ca1e000-0000-4000-8000-000000000017
    securityGroupId: fr-par-1/5ca1e000-0000-4000-8000-000000000015
    tags:
    - talos-cluster=everywhere-894e43
    zone: fr-par-1
  initProvider:
    additionalVolumeIds:
    - 00000000-0000-0000-0000-000000000000
    image: fr-par-1/11111111-1111-1111-1111-111111111111
    placementGroupId: fr-par-1/5ca1e000-0000-4000-8000-000000000014
    rootVolume:
    - sizeInGb: 20
      volumeType: sbs_volume
    type: PRO2-XS
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    id: fr-par-1/5ca1e000-0000-4000-8000-00000000001a
    image: fr-par-1/11111111-1111-1111-1111-111111111111
    ipIds:
    - fr-par-1/5ca1e000-0000-4000-8000-000000000018
    name: everywhere-894e43-web-1
    placementGroupId: fr-par-1/5ca1e000-0000-4000-8000-000000000014
    privateIps:
    - address: fd5c:a1e0::103fd
    - address: 10.1.3.253
    privateNetwork:
    - pnId: fr-par/5ca1e000-0000-4000-8000-000000000017
    publicIps:
    - address: 198.19.128.1
      dynamic: false
      family: inet
      id: fr-par-1/5ca1e000-0000-4000-8000-000000000018
    rootVolume:
    - sizeInGb: 20
      volumeType: sbs_volume
    securityGroupId: fr-par-1/5ca1e000-0000-4000-8000-000000000015
    state: started
    tags:
    - talos-cluster=everywhere-894e43
    type: PRO2-XS
    zone: fr-par-1
  conditions:
  - message: ""
    observedGeneration: 2
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 2
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: instance.scaleway.m.upbound.io/v1alpha1
kind: Server
metadata:
  annotations:
    crossplane.io/composition-resource-name: server-web-2
    crossplane.io/external-name: fr-par-1/5ca1e000-0000-4000-8000-00000000001b
    talos.fn.crossplane.io/needs: network-par securitygroup-web-fr-par-1 ipv4-web-2 placementgroup-web-fr-par-1-0
    talos.fn.crossplane.io/node-record: '{"format":1,"pool":"web","site":"par","n":2,"ip":"10.1.3.252","slot":1,"shape":{"zone":"fr-par-1","type":"PRO2-XS","arch":"amd64","diskGB":20,"diskType":"sbs_volume","ipv4":true,"delivery":"Push"},"server":"fr-par-1/5ca1e000-0000-4000-8000-00000000001b","phase":60,"applied":{"config":"5b46e69742c99f4c","talos":"v1.13.9","kubelet":"v1.34.10","mesh":true,"fixed":"s:d8d8b2 e:0eaeb6","authorities":{"n":1,"pass":100},"front":"d38f72"}}'
  generation: 2
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: server
    talos.fn.crossplane.io/id: everywhere-894e43
    talos.fn.crossplane.io/node: everywhere-894e43-web-2
    talos.fn.crossplane.io/pool: web
    talos.fn.crossplane.io/role: worker
  name: everywhere-894e43-web-2
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-91
spec:
  forProvider:
    ipIds:
    - fr-par-1/5ca1e000-0000-4000-8000-000000000019
    name: everywhere-894e43-web-2
    privateNetwork:
    - pnId: fr-par/5ca1e000-0000-4000-8000-000000000017
    securityGroupId: fr-par-1/5ca1e000-0000-4000-8000-000000000015
    tags:
    - talos-cluster=everywhere-894e43
    zone: fr-par-1
  initProvider:
    additionalVolumeIds:
    - 00000000-0000-0000-0000-000000000000
    image: fr-par-1/11111111-1111-1111-1111-111111111111
    placementGroupId: fr-par-1/5ca1e000-0000-4000-8000-000000000014
    rootVolume:
    - sizeInGb: 20
      volumeType: sbs_volume
    type: PRO2-XS
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    id: fr-par-1/5ca1e000-0000-4000-8000-00000000001b
    image: fr-par-1/11111111-1111-1111-1111-111111111111
    ipIds:
    - fr-par-1/5ca1e000-0000-4000-8000-000000000019
    name: everywhere-894e43-web-2
    placementGroupId: fr-par-1/5ca1e000-0000-4000-8000-000000000014
    privateIps:
    - address: fd5c:a1e0::103fc
    - address: 10.1.3.252
    privateNetwork:
    - pnId: fr-par/5ca1e000-0000-4000-8000-000000000017
    publicIps:
    - address: 198.19.128.2
      dynamic: false
      family: inet
      id: fr-par-1/5ca1e000-0000-4000-8000-000000000019
    rootVolume:
    - sizeInGb: 20
      volumeType: sbs_volume
    securityGroupId: fr-par-1/5ca1e000-0000-4000-8000-000000000015
    state: started
    tags:
    - talos-cluster=everywhere-894e43
    type: PRO2-XS
    zone: fr-par-1
  conditions:
  - message: ""
    observedGeneration: 2
    reason: Available
    status: "True"
    type: Ready
  - message: ""
    observedGeneration: 2
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: v1
data:
  kubeconfig: YXBpVmVyc2lvbjogdjEKa2luZDogQ29uZmlnCmNsdXN0ZXJzOgogICAgLSBuYW1lOiBldmVyeXdoZXJlCiAgICAgIGNsdXN0ZXI6CiAgICAgICAgc2VydmVyOiBodHRwczovL2t1YmUuZXhhbXBsZS5vcmc6NjQ0MwogICAgICAgIGNlcnRpZmljYXRlLWF1dGhvcml0eS1kYXRhOiBMUzB0TFMxQ1JVZEpUaUJEUlZKVVNVWkpRMEZVUlMwdExTMHRDazFKU1VKcFZFTkRRVlJEWjBGM1NVSkJaMGxTUVV0SmQyVmxObkpNUlVKRmEwTlZTR3RrY2k5SFpEQjNRMmRaU1V0dldrbDZhakJGUVhkSmQwWlVSVlFLVFVKRlIwRXhWVVZEYUUxTFlUTldhVnBZU25WYVdGSnNZM3BCWlVaM01IbE9ha1Y1VFhwRmVVMTZWWGROUkVKaFJuY3dlazVxUlhsTmFtZDVUWHBWZHdwTlJFSmhUVUpWZUVWNlFWSkNaMDVXUWtGdlZFTnRkREZaYlZaNVltMVdNRnBZVFhkWFZFRlVRbWRqY1docmFrOVFVVWxDUW1kbmNXaHJhazlRVVUxQ0NrSjNUa05CUVZSU2MwaFVWREZxVnpOWGMzWkNheTloUlZWSGVUbHFiVzR6VDJGVFFWUktielZCUjB4cmNIZ3dTV1JvTWxwb1F5OUpZVklyZGtGQmJrNEtUMGc0TVVWQ1VVSlpXVXh6SzFGcVUzRkxjblE1UzFOWlRtdG5OVzh5UlhkWWVrRlBRbWRPVmtoUk9FSkJaamhGUWtGTlEwRnZVWGRJVVZsRVZsSXdiQXBDUWxsM1JrRlpTVXQzV1VKQ1VWVklRWGRGUjBORGMwZEJVVlZHUW5kTlEwMUJPRWRCTVZWa1JYZEZRaTkzVVVaTlFVMUNRV1k0ZDBoUldVUldVakJQQ2tKQ1dVVkdSM2RpTDNsS1ZVbFZkbkEyZEc0NVdsRmFUMFpxTml0SWNucHhUVUZ2UjBORGNVZFRUVFE1UWtGTlEwRXdZMEZOUlZGRFNVUTBiVVIyVGpVS1FWTk5WRWt4Ymtwb2MwcE9ZbGt5VTBkb1FscG9Tamc1YmpOSVIydFFTbkUyYXpjelFXbEJWV2RXVWs5UVkzZDFZVVJTZVd3NU16ZFFjSEI1TWxOa05BcDRhbHB6VjNoNE5YcG5aRXBrTURoTmRYYzlQUW90TFMwdExVVk9SQ0JEUlZKVVNVWkpRMEZVUlMwdExTMHRDZz09CnVzZXJzOgogICAgLSBuYW1lOiBhZG1pbkBldmVyeXdoZXJlCiAgICAgIHVzZXI6CiAgICAgICAgY2xpZW50LWNlcnRpZmljYXRlLWRhdGE6IExTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUp0YWtORFFWVkRaMEYzU1VKQlowbFJTVXhXVmpNMFNVOXhaSGcxVVUxclFsRXhlVzlZYWtGTFFtZG5jV2hyYWs5UVVWRkVRV3BCVmsxU1RYY0tSVkZaUkZaUlVVdEZkM0J5WkZkS2JHTnROV3hrUjFaNlRVSTBXRVJVU1RKTlZFbDZUVlJKZWs1VVFYZE5SbTlZUkZSSk5FMUVSWGROVkVGM1RVUkJkd3BOUm05M1VIcEZaazFDTUVkQk1WVkZRMmhOVjJSSFJuTmlNMDEwV1RKNE1XTXpVbXhqYW5Cb1drY3hjR0p1VFRaTlZFVmpUVUp2UjBFeFZVVkJlRTFVQ21SSFJuTmlNMDEwV1RKNE1XTXpVbXhqYW5Cb1drY3hjR0pxUWxwTlFrMUhRbmx4UjFOTk5EbEJaMFZIUTBOeFIxTk5ORGxCZDBWSVFUQkpRVUpHVlVJS01UaGpaQ3NyUmxSbVRUZFpZa1ZqT0doV1RIWkhWVUYwV21FdlEzUk9kbmxqU2xkelJFaHBZMjR3WVdaeFoxUlVha2xJVEdZMVkyRm1MMWQwWm5GblVRcExlbWhuTURoek9XWlRZazlrVFRsNmJ6WmhhbE5FUWtkTlFUUkhRVEZWWkVSM1JVSXZkMUZGUVhkSlNHZEVRVlJDWjA1V1NGTlZSVVJFUVV0Q1oyZHlDa0puUlVaQ1VXTkVRV3BCWmtKblRsWklVMDFGUjBSQlYyZENVbk5ITHpocFZrTkdURFpsY2xvdlYxVkhWR2haSzNab05qZzJha0ZMUW1kbmNXaHJhazhLVUZGUlJFRm5Ua2xCUkVKR1FXbEJTbkJ4Um0xdVkySkpOemxzUmpGU01GWjBSVFV6Y1dKdldtazJZbEpFUVdGRE5UbHlXWEpHTUVGdFFVbG9RVWwzY1FwT1lVUllORlZzVUdOTFQxWkhUUzlyUTFOS00ybGhObE5vTDBZMGRuTm5TR05CTUVzMlVUUnFDaTB0TFMwdFJVNUVJRU5GVWxSSlJrbERRVlJGTFMwdExTMEsKICAgICAgICBjbGllbnQta2V5LWRhdGE6IExTMHRMUzFDUlVkSlRpQkZReUJRVWtsV1FWUkZJRXRGV1MwdExTMHRDazFJWTBOQlVVVkZTVTlaV2xGb1kwVnlNSGhUVVdrdmVHeDZhbWxyZFZWVlRFaHBOak5DUVdWS1dtWlNaSE5sWVhOWk1UQnZRVzlIUTBOeFIxTk5ORGtLUVhkRlNHOVZVVVJSWjBGRlZsRklXSGg0TXpjMFZrNDRlblJvYzFKNmVVWlZkVGhhVVVNeGJISTRTekF5TDBwM2JHRjNUV1ZLZVdaU2NDdHhRazVQVFFwblkzUXZiSGh3THpsaE1TdHhRa0Z5VDBkRVZIbDZNVGxLY3pVd2VqTlBhbkJuUFQwS0xTMHRMUzFGVGtRZ1JVTWdVRkpKVmtGVVJTQkxSVmt0TFMwdExRbz0KY29udGV4dHM6CiAgICAtIG5hbWU6IGFkbWluQGV2ZXJ5d2hlcmUKICAgICAgY29udGV4dDoKICAgICAgICBjbHVzdGVyOiBldmVyeXdoZXJlCiAgICAgICAgdXNlcjogYWRtaW5AZXZlcnl3aGVyZQpjdXJyZW50LWNvbnRleHQ6IGFkbWluQGV2ZXJ5d2hlcmUK
  value: YXBpVmVyc2lvbjogdjEKa2luZDogQ29uZmlnCmNsdXN0ZXJzOgogICAgLSBuYW1lOiBldmVyeXdoZXJlCiAgICAgIGNsdXN0ZXI6CiAgICAgICAgc2VydmVyOiBodHRwczovL2t1YmUuZXhhbXBsZS5vcmc6NjQ0MwogICAgICAgIGNlcnRpZmljYXRlLWF1dGhvcml0eS1kYXRhOiBMUzB0TFMxQ1JVZEpUaUJEUlZKVVNVWkpRMEZVUlMwdExTMHRDazFKU1VKcFZFTkRRVlJEWjBGM1NVSkJaMGxTUVV0SmQyVmxObkpNUlVKRmEwTlZTR3RrY2k5SFpEQjNRMmRaU1V0dldrbDZhakJGUVhkSmQwWlVSVlFLVFVKRlIwRXhWVVZEYUUxTFlUTldhVnBZU25WYVdGSnNZM3BCWlVaM01IbE9ha1Y1VFhwRmVVMTZWWGROUkVKaFJuY3dlazVxUlhsTmFtZDVUWHBWZHdwTlJFSmhUVUpWZUVWNlFWSkNaMDVXUWtGdlZFTnRkREZaYlZaNVltMVdNRnBZVFhkWFZFRlVRbWRqY1docmFrOVFVVWxDUW1kbmNXaHJhazlRVVUxQ0NrSjNUa05CUVZSU2MwaFVWREZxVnpOWGMzWkNheTloUlZWSGVUbHFiVzR6VDJGVFFWUktielZCUjB4cmNIZ3dTV1JvTWxwb1F5OUpZVklyZGtGQmJrNEtUMGc0TVVWQ1VVSlpXVXh6SzFGcVUzRkxjblE1UzFOWlRtdG5OVzh5UlhkWWVrRlBRbWRPVmtoUk9FSkJaamhGUWtGTlEwRnZVWGRJVVZsRVZsSXdiQXBDUWxsM1JrRlpTVXQzV1VKQ1VWVklRWGRGUjBORGMwZEJVVlZHUW5kTlEwMUJPRWRCTVZWa1JYZEZRaTkzVVVaTlFVMUNRV1k0ZDBoUldVUldVakJQQ2tKQ1dVVkdSM2RpTDNsS1ZVbFZkbkEyZEc0NVdsRmFUMFpxTml0SWNucHhUVUZ2UjBORGNVZFRUVFE1UWtGTlEwRXdZMEZOUlZGRFNVUTBiVVIyVGpVS1FWTk5WRWt4Ymtwb2MwcE9ZbGt5VTBkb1FscG9Tamc1YmpOSVIydFFTbkUyYXpjelFXbEJWV2RXVWs5UVkzZDFZVVJTZVd3NU16ZFFjSEI1TWxOa05BcDRhbHB6VjNoNE5YcG5aRXBrTURoTmRYYzlQUW90TFMwdExVVk9SQ0JEUlZKVVNVWkpRMEZVUlMwdExTMHRDZz09CnVzZXJzOgogICAgLSBuYW1lOiBhZG1pbkBldmVyeXdoZXJlCiAgICAgIHVzZXI6CiAgICAgICAgY2xpZW50LWNlcnRpZmljYXRlLWRhdGE6IExTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUp0YWtORFFWVkRaMEYzU1VKQlowbFJTVXhXVmpNMFNVOXhaSGcxVVUxclFsRXhlVzlZYWtGTFFtZG5jV2hyYWs5UVVWRkVRV3BCVmsxU1RYY0tSVkZaUkZaUlVVdEZkM0J5WkZkS2JHTnROV3hrUjFaNlRVSTBXRVJVU1RKTlZFbDZUVlJKZWs1VVFYZE5SbTlZUkZSSk5FMUVSWGROVkVGM1RVUkJkd3BOUm05M1VIcEZaazFDTUVkQk1WVkZRMmhOVjJSSFJuTmlNMDEwV1RKNE1XTXpVbXhqYW5Cb1drY3hjR0p1VFRaTlZFVmpUVUp2UjBFeFZVVkJlRTFVQ21SSFJuTmlNMDEwV1RKNE1XTXpVbXhqYW5Cb1drY3hjR0pxUWxwTlFrMUhRbmx4UjFOTk5EbEJaMFZIUTBOeFIxTk5ORGxCZDBWSVFUQkpRVUpHVlVJS01UaGpaQ3NyUmxSbVRUZFpZa1ZqT0doV1RIWkhWVUYwV21FdlEzUk9kbmxqU2xkelJFaHBZMjR3WVdaeFoxUlVha2xJVEdZMVkyRm1MMWQwWm5GblVRcExlbWhuTURoek9XWlRZazlrVFRsNmJ6WmhhbE5FUWtkTlFUUkhRVEZWWkVSM1JVSXZkMUZGUVhkSlNHZEVRVlJDWjA1V1NGTlZSVVJFUVV0Q1oyZHlDa0puUlVaQ1VXTkVRV3BCWmtKblRsWklVMDFGUjBSQlYyZENVbk5ITHpocFZrTkdURFpsY2xvdlYxVkhWR2haSzNab05qZzJha0ZMUW1kbmNXaHJhazhLVUZGUlJFRm5Ua2xCUkVKR1FXbEJTbkJ4Um0xdVkySkpOemxzUmpGU01GWjBSVFV6Y1dKdldtazJZbEpFUVdGRE5UbHlXWEpHTUVGdFFVbG9RVWwzY1FwT1lVUllORlZzVUdOTFQxWkhUUzlyUTFOS00ybGhObE5vTDBZMGRuTm5TR05CTUVzMlVUUnFDaTB0TFMwdFJVNUVJRU5GVWxSSlJrbERRVlJGTFMwdExTMEsKICAgICAgICBjbGllbnQta2V5LWRhdGE6IExTMHRMUzFDUlVkSlRpQkZReUJRVWtsV1FWUkZJRXRGV1MwdExTMHRDazFJWTBOQlVVVkZTVTlaV2xGb1kwVnlNSGhUVVdrdmVHeDZhbWxyZFZWVlRFaHBOak5DUVdWS1dtWlNaSE5sWVhOWk1UQnZRVzlIUTBOeFIxTk5ORGtLUVhkRlNHOVZVVVJSWjBGRlZsRklXSGg0TXpjMFZrNDRlblJvYzFKNmVVWlZkVGhhVVVNeGJISTRTekF5TDBwM2JHRjNUV1ZLZVdaU2NDdHhRazVQVFFwblkzUXZiSGh3THpsaE1TdHhRa0Z5VDBkRVZIbDZNVGxLY3pVd2VqTlBhbkJuUFQwS0xTMHRMUzFGVGtRZ1JVTWdVRkpKVmtGVVJTQkxSVmt0TFMwdExRbz0KY29udGV4dHM6CiAgICAtIG5hbWU6IGFkbWluQGV2ZXJ5d2hlcmUKICAgICAgY29udGV4dDoKICAgICAgICBjbHVzdGVyOiBldmVyeXdoZXJlCiAgICAgICAgdXNlcjogYWRtaW5AZXZlcnl3aGVyZQpjdXJyZW50LWNvbnRleHQ6IGFkbWluQGV2ZXJ5d2hlcmUK
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: kubeconfig
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: kubeconfig
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-kubeconfig
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-196
type: Opaque
---
apiVersion: v1
data:
  secrets.yaml: IyBUaHJvd2F3YXkga2V5cyBmb3IgdGVzdHMuIE5vIGNsdXN0ZXIgaGFzIHRoZW0uCmNsdXN0ZXI6CiAgICBpZDogY3pONzJSTzR4cm5GUUpNRTFfblVxUkpQck1RclN5X2VycVVhdDc5T0Nzaz0KICAgIHNlY3JldDogclJRUHh4NW9ZNE1zWjFpMjY4RGk5RHFlSENycVZ5a05zbm1XV29KdjZDYz0Kc2VjcmV0czoKICAgIGJvb3RzdHJhcHRva2VuOiBzZDUzd2cueDdjMnhzZzQxMXFiOXg3YQogICAgc2VjcmV0Ym94ZW5jcnlwdGlvbnNlY3JldDogajZteVZodmpCY01Eb3BqYU9zQTh1ei9YV203N1VjWkVpWCtGaDJWeWFQUT0KdHJ1c3RkaW5mbzoKICAgIHRva2VuOiB5dDJ2cjUuY2tkdmFueGl3cnNodmFjZApjZXJ0czoKICAgIGV0Y2Q6CiAgICAgICAgY3J0OiBMUzB0TFMxQ1JVZEpUaUJEUlZKVVNVWkpRMEZVUlMwdExTMHRDazFKU1VKbWVrTkRRVk5UWjBGM1NVSkJaMGxTUVV0NlJGSmpiekZLYjFWNE5USjNUMlJMVjJORFlUaDNRMmRaU1V0dldrbDZhakJGUVhkSmQwUjZSVTRLVFVGelIwRXhWVVZEYUUxRldsaFNhbHBFUVdWR2R6QjVUbXBGZVUxcVZYbE5WRWswVFhwR1lVWjNNSHBPYWtWNVRXcEplVTFVU1RSTmVrWmhUVUU0ZUFwRVZFRk1RbWRPVmtKQmIxUkNSMVl3V1RKUmQxZFVRVlJDWjJOeGFHdHFUMUJSU1VKQ1oyZHhhR3RxVDFCUlRVSkNkMDVEUVVGU2FrNVZUSGxsTWlzMUNrVXJOREJNYkRSM01XazRaa04yV1hVcmMyaDBjSGxHTkZGeGNqTnFiM1UyUVVaMWIybDFhbkZKUTFFclZGTlBaakJ1YURGNWJYSlBNME0ySzNOemFWSUtZMkp5Y1N0WWJsRkdRek5IYnpKRmQxaDZRVTlDWjA1V1NGRTRRa0ZtT0VWQ1FVMURRVzlSZDBoUldVUldVakJzUWtKWmQwWkJXVWxMZDFsQ1FsRlZTQXBCZDBWSFEwTnpSMEZSVlVaQ2QwMURUVUU0UjBFeFZXUkZkMFZDTDNkUlJrMUJUVUpCWmpoM1NGRlpSRlpTTUU5Q1FsbEZSa2xqZFVaRFRFSlZRa0ZZQ25KS1JGZDNja2wzWm1saWVHOVZhVTFOUVc5SFEwTnhSMU5OTkRsQ1FVMURRVEJyUVUxRldVTkpVVVJMY1ZKemRWcG1RMjFsYW1FMVExbzRWbVJ3YzJzS2F6RllUM0o1ZG1zeFlVaERTV05CZW1WSFlYWlJaMGxvUVU5b056aHFla1ZxUmxOV1JEWjRXVEpQUzJKdFJFSldhR3A1TDNKdFYyczVWbkkwZERrek1BbzFhVUl3Q2kwdExTMHRSVTVFSUVORlVsUkpSa2xEUVZSRkxTMHRMUzBLCiAgICAgICAga2V5OiBMUzB0TFMxQ1JVZEpUaUJGUXlCUVVrbFdRVlJGSUV0RldTMHRMUzB0Q2sxSVkwTkJVVVZGU1VWRlYyNWxPVVpxYVZkYVVuY3ZXblJuWmt0U2RHZ3pVazl2VlNzNFJqWk5XVWd6V2xVcmVYWlBUbVJ2UVc5SFEwTnhSMU5OTkRrS1FYZEZTRzlWVVVSUlowRkZXWHBXUXpodWRIWjFVbEIxVGtNMVpVMU9XWFpJZDNJeVRIWnlTV0poWTJobFJVdHhPVFEyVEhWblFtSnhTWEp2Tm1sQmF3cFFhekJxYmpsS05HUmpjSEY2ZEhkMWRuSk1TV3RZUnpZMmRtdzFNRUpSZEhoblBUMEtMUzB0TFMxRlRrUWdSVU1nVUZKSlZrRlVSU0JMUlZrdExTMHRMUW89CiAgICBrOHM6CiAgICAgICAgY3J0OiBMUzB0TFMxQ1JVZEpUaUJEUlZKVVNVWkpRMEZVUlMwdExTMHRDazFKU1VKcFZFTkRRVk1yWjBGM1NVSkJaMGxSWm5OS1ZqZHpOR1J3WjBsWGNHaENSMEZwVmpORFZFRkxRbWRuY1docmFrOVFVVkZFUVdwQlZrMVNUWGNLUlZGWlJGWlJVVXRGZDNCeVpGZEtiR050Tld4a1IxWjZUVUkwV0VSVVNUSk5WRWw1VGxSSmVFMXFaM3BOVm05WVJGUk5NazFVU1hsTmFrbDRUV3BuZWdwTlZtOTNSbFJGVkUxQ1JVZEJNVlZGUTJoTlMyRXpWbWxhV0VwMVdsaFNiR042UWxwTlFrMUhRbmx4UjFOTk5EbEJaMFZIUTBOeFIxTk5ORGxCZDBWSUNrRXdTVUZDVFVoMk5HazJLMGtyY2sxWWJuTkNUR3cwVFZNdmJUVlRSRU01ZEZVME9EbFdPV1EzY2toV1pEZ3hkVmN4TWtaeUwwWnFVME5EUzJ0RmQza0tRMWRDY0RsMllUSkVUVTl5T1c4M1ZVcGFaRUZoTW5sWU5YbHBhbGxVUW1aTlFUUkhRVEZWWkVSM1JVSXZkMUZGUVhkSlEyaEVRV1JDWjA1V1NGTlZSUXBHYWtGVlFtZG5ja0puUlVaQ1VXTkVRVkZaU1V0M1dVSkNVVlZJUVhkSmQwUjNXVVJXVWpCVVFWRklMMEpCVlhkQmQwVkNMM3BCWkVKblRsWklVVFJGQ2tablVWVTRTblpNVUVaaFZsUmthMGhOVkRaRllUTm1TVzB3U0RoUWVsbDNRMmRaU1V0dldrbDZhakJGUVhkSlJGTkJRWGRTVVVsblpGVkljMFE0UkZjS1lucHhjMGR3TkVKV1NGYzFWblIxYkdONlV6ZFNZbGR5VW5aV09HNUhSR05GWm1kRFNWRkVZWGd4WTBaUmMzcEJUMlZRS3pkNE1tUlRTRkJDTmpOTFlncFNiRWhvU1ZWcmF5OWtRbEIxV1V4alNsRTlQUW90TFMwdExVVk9SQ0JEUlZKVVNVWkpRMEZVUlMwdExTMHRDZz09CiAgICAgICAga2V5OiBMUzB0TFMxQ1JVZEpUaUJGUXlCUVVrbFdRVlJGSUV0RldTMHRMUzB0Q2sxSVkwTkJVVVZGU1V4V00wOU9ORnBaV0hWdWVpOWFlV3RhU1dGaGRtaGplbVphZFROcU0xRmtUR1ZZVmt0NGNsbDJjRGR2UVc5SFEwTnhSMU5OTkRrS1FYZEZTRzlWVVVSUlowRkZkMlV2YVV4eU5HbzJjM2hsWlhkRmRWaG5lRXdyWW14SlRVd3lNVlJxZWpGWU1UTjFjMlJXTTNwWE5XSllXVmQyT0ZkT1NRcEpTWEZSVkVSSlNsbEhiakk1Y2xsTmR6WjJNbXAwVVd4c01FSnlZa3BtYmt0QlBUMEtMUzB0TFMxRlRrUWdSVU1nVUZKSlZrRlVSU0JMUlZrdExTMHRMUW89CiAgICBrOHNhZ2dyZWdhdG9yOgogICAgICAgIGNydDogTFMwdExTMUNSVWRKVGlCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2sxSlNVSllla05EUVZGaFowRjNTVUpCWjBsU1FVeEhhRmxqYTFWalFXdEljVUp3WkVvcmFrTnhiVWwzUTJkWlNVdHZXa2w2YWpCRlFYZEpkMEZFUVdVS1JuY3dlVTVxUlhsTmFsVjVUVlJKTkUxNlJtRkdkekI2VG1wRmVVMXFTWGxOVkVrMFRYcEdZVTFCUVhkWFZFRlVRbWRqY1docmFrOVFVVWxDUW1kbmNRcG9hMnBQVUZGTlFrSjNUa05CUVZKVE5EVXhiWGRvVVRNeFpIWlliRGhZTm5Cc2FrVXZNbEJHVGxOTGVteDBUbmxFY25keWNGUjJTRFJwUzNNMldpODNDbFZ2T0dab05EZEVNWEp4Ym1WWFdqSjBXamRwVjFBNVV6aFVSbE5wWlRsa1EzZDBOVzh5UlhkWWVrRlBRbWRPVmtoUk9FSkJaamhGUWtGTlEwRnZVWGNLU0ZGWlJGWlNNR3hDUWxsM1JrRlpTVXQzV1VKQ1VWVklRWGRGUjBORGMwZEJVVlZHUW5kTlEwMUJPRWRCTVZWa1JYZEZRaTkzVVVaTlFVMUNRV1k0ZHdwSVVWbEVWbEl3VDBKQ1dVVkdRVkZPZEdGWk1FdFZLMnd4YUdKeWNtSXdaRmM0VDJsck9TdHBUVUZ2UjBORGNVZFRUVFE1UWtGTlEwRXdZMEZOUlZGRENrbElObFV5WVVweGJUUXJZbUZEYzJFMk1uUlFNVTVUV0ZkQ2NtTmhka0Z4TkZaTmRGSnhablpsTlZaMlFXbEJUeTlUV0ZNMUx5dERPVVJrU0hjMVFqRUtaVE54TjJacmFqTTVXVGRxU2pGNWVWVkxXRFpqYVV4aWRHYzlQUW90TFMwdExVVk9SQ0JEUlZKVVNVWkpRMEZVUlMwdExTMHRDZz09CiAgICAgICAga2V5OiBMUzB0TFMxQ1JVZEpUaUJGUXlCUVVrbFdRVlJGSUV0RldTMHRMUzB0Q2sxSVkwTkJVVVZGU1VKS2JXMWphV3hoUWtSTWFuVkRaVkppV1doSE5YRmtaM0JNZFRJNE5YcHlLek13WWxaeGRDOWtiMmh2UVc5SFEwTnhSMU5OTkRrS1FYZEZTRzlWVVVSUlowRkZWWFZQWkZwelNWVk9PVmhpTVRWbVJpdHhXbGw0VURscWVGUlZhWE0xWWxSalp6WTRTelpWTjNnclNXbHlUMjFtS3pGTFVBcElOR1ZQZHpsaE5uQXpiRzFrY2xkbE5HeHFMMVYyUlhoVmIyNTJXRkZ6VEdWUlBUMEtMUzB0TFMxRlRrUWdSVU1nVUZKSlZrRlVSU0JMUlZrdExTMHRMUW89CiAgICBrOHNzZXJ2aWNlYWNjb3VudDoKICAgICAgICBrZXk6IExTMHRMUzFDUlVkSlRpQlNVMEVnVUZKSlZrRlVSU0JMUlZrdExTMHRMUXBOU1VsS1MxRkpRa0ZCUzBOQlowVkJlREE0YkZZd2JqaGlPVEZhU205a1IyVTNOSFkzVmpCWlJscG5PRlJ1Ums4eUwxTkpVM2RPYURWMFdWUkZSR1ExQ201SlJXWjNkSEJpWlM4d1ptTjFNSGxTUjNrNFRFMVVPWEpzTldwSFZsZExObkpFVEZFM2MxZElUWFZJUzFFNFpXZzVUVGRUUVhSMVkzRkhWRmRKYkhVS1lXRkRaMEppTlhoUmRUVTFNemR2VnpaM2VUZExOQzh4U25adlZYUldNVVZyUlVaaWVXTk5iMnQ0ZDFKamVXSlpVR2RQY1daNlUzWkJMM05PZG01V1RBcEllV05OZW1JNWVrcDJNbmt5YjFsWWVURkVXako1V0VGYVpFUmhXVE5qWkN0a1UybGFaaTlsY2pkTEwzbzJkeTh2VkdWWlVWRnFRVzVEWjFsbk4xaERDazFXZWtGMU4ySm9kVVV3Y1ZVNGRuZGFLM05ZYlZKNFpFeGxXa1pIYjJjMmVsRkVkbkEyVDBZMlNtTnhUMUJITVVacU0wMXNRbU56WmpadVFXaFhWVklLTUZsS1pWZHFVVUZZU1U4eVFXYzFjMmhpUm5NNVpFSllRVEl6ZUVkbmVqSnRaVEZSYldaWldXb3haazByZVhwWWEwbENXRTFLVVRselFVMTZNMDFNT0FwbE5rcGhNRnBHY0hOaU9FOHZZV0Z0YlZkTmIySkJiVWt2T0ZOQ1JrVktlRVpUVW1kVGVHNXNTRlJPYVVNdmR6VktkVUkxYm1VeU9VbFJhVlJTVjBKTUNtSjJaRXRETW5odlNYUnlNbWxwZVhKRlJERlJMMEZTT0RGSWJtWTVlVFZ2WVhkdFdrc3haM05yYlVaWGJWaDNhak42ZWs1bkx5ODVVRmxLYzJNM04xTUtOa3d5YmxNNFEyTlZVVzB5U0ZreFYwcDVNRzlSYWpKeGVIRnNOVWM1YlZWU2JrUXZhWFZQY0RKbmNTc3JVR0phVTFJclEyZEZXazFhYmpoeWNXOUpiZ3BDVkVkc1RUVjBVaXQwSzBrMGNFUXpabk12ZVZkMFZpOXRhblJoVTBKdFNYTk1XRnB0WkdWMVFrbEllVE5UVVZCbGIyNHplVWR4Y0ZreldVNTJOMk15Q2xBdk5UTTBkVVpaTldKRE9DOXdiM0YzVWtaak9GUlBOV0prVlZCV2RtSm1iVE5rVW5GMGVUUlZURzAzSzBWdlZHTTFUMFo0VTFVdlFWbGpRMEYzUlVFS1FWRkxRMEZuUVVOTGVsYzRlamRZWkU5S01uUmphbXRpVWtNeGJEVTVVa2tyYVdoQlNDOTFSVEYxTWtGTVNuVkpjMHRqVjNaUVIwUnBOWE5FZFhGWGVBbzJiemd5VFZCRVlrWjFXVm96T0VjclYzUnlaSGg1VEU5SlpGVTBLMkl6YjJKaWVFSnZPVmw0VG01aGJHbFBaMGROY25adWRYSjFkbk0zVWxST2VIRTNDbEpGY2tkRmFUUktSalZ3Wm1jMGVuZG9SRmhoUkVsVmVXVnNPRVpWZDJkTWRHeFVSR0pCVVRObkwyUkZkRVIyUm0xSVdFVnllRkphUXpWUE9IRlhjbmtLZVhNdmQydE5OR1pOVjJGaVRYSjFkVmd2VEdJeVVsTk5kR0pHV0RKSlRUUmFhbTFNYVZCcVowa3ZSMWRsYlN0bFNIUkhWRXcxTXk5dmJEUjBXVFZyTVFwM05rVjVVMFI1ZHpWTmRUUlljekpCVFd4NWVYUnNjMU5DU2xWd1ZVSTBNMDEwZFdWTlRHNHJiR292WVdkVlJqWjBTRUl5U2pkWGRXWTJjR2x0WjIxM0NraEtielV5VkdRMWNYRjBlV3MxY25oRmVUZHVOSE0yUkVGMGN6VkdaVlpYTVc1Q01teEdhWE5VVW1oQ1RTOWFWR2RNYm1aSWJXbFhMMHg1TW1ab1ptd0tUV3hLYkdaalZUbEhiMDlyZVdaUlNEQlZSM0pOVEZSeU9GaDVhR2RZVUM5WWQzWm5NV2cyVW5jeFNUTkJSRkJMVTJsUFoyRTVTalZvYzBFMGNtOXVjd3BSZFVoR1JGVTBiRWxhU25vNVEybHhNRlZTV0dKc04wNHJibFEzVlZCM1JWUTRRVWN4VGpCSFYzaEZNMDEwUkZoRGRIcHBMMGRVVVhvd2FtVk1NSFV4Q2lzMlZrOHliMGx6TlRWRE9EUjVXalp4T0ZKWU9WUnlRMUJ6UWpCUVltZHpObUYzZFROclZYVlhLMlVyTUc5VGRVRjBSalJOYkhSeVJXRldlRzVQZFhRS2VIRlNWMGRYTlhKWlV6ZFJjbE5yTTNoWVRrZ3ZOVE5sYVRSUVUyNUtiM3BpVkRkd01YWk1VWEJCTlRod2IwcEdSR3hDUVdacFF6a3ZhMnQ2VDFaWU5nbzBXSGRzY1c1T09HcGpaRkk1T1VOcWMyaG5hRFZpYkdNMk5qTTJWVTRyYUROa0wwWm1Samd6TkhSYU0yVTVZelJCVVV0RFFWRkZRVE0xWVdwdGJtWmhDbkZFU0VsbFQyWldia0l6T1ZrM1JFa3ljR1JZWmtWNlkwcFhUR2RxZVU1R2MweHlSVTlXT0ZOaGVWRXhSRzFMUTFCbE1GaGxUa3RKTDNSTmJHbE5NVUVLZWxWVVRGWTJUR2N2TjJWaGNFTTVkMnhEVEZnMVZ6UlJOVUZaVEVWcE5IUk1TR1ZRVEZkMlNuSktUSGR1V0hvM1FUSnpURkZWWjNkdlZ6VmhXRloyTlFvMWFtVkhVVWRGY1VSRlUwUlNhbVY2YWpOcU5VSkRaamRMUVUxSFJqRlVlRTh6UzNReFRtdHNjak4zWmpONmFYVjNiRlZGY2tSd1pUSnVkM0pqVFZZeUNsaEJWekF4V25wV1JYVjVaVUV6YUhCUWJuTlBObXM0V0dSS2MxbFlZVEl6VjJsT1QyaHZTSHBsU3poTlEweDBOMUIwV0hwRE1HbFFVeTlOYmxVcllta0tWbU5WYkZkeVVXVlJZWFl3VkZoMFR6Qnpka1I2VWpKVGNFbGtTVVpKWmxWd1RsSm1VSE40ZG1aeU1qWlFlREpRVldjMFpEWnFUalpuZFV4bk5WUlFSZ3BIV0dodEwxSlVRa3B1VVdGRWQwdERRVkZGUVRWRVQwRTRiMGQyVFRZNWJFa3hZVWd3U0RrMmQyaG9NMllyU21sUVNWWnhTMGxETW1rME0xZFJibkpPQ2tNdmNsVjJUalZ3YjJzelRHRTVkM0U1V25Gb0sxSm5PRlZVVjI5QlZHZFlhM1ZZYm1wS2QwUXlibWx1TTJZeWF5OVRSV0VyYkVodmFGZE5UblpxZFc0S2RXc3dVRXByUlRkWWVWcDBVSFZsTVRWTmNrNDFPREpOWVVOd1VEUmhja2xKWld0VWJGQkNSQ3MxTWpaYVJtZzJhak5YVDJaSE5XWlNPRTFzTUd4aU13cG1WVWxIY0ZwaVVtVkpNMkowUzBZdlRFNVBkaXRVZG5Gd0wwTjZXRmh0TWxoRVpqUjJlamRHZVhGbWNXcHhOa2MzUWs1TmFVbElVV05aU1ZaRGIzQkNDbkZSS3pobU9VOHhVRmQzUjBWblkxZ3haMWsxS3paVGVrZ3dTVTVPZFVFMVUwUkdZMFI0T0VkMmJsbHRlbkZQYzBsaFVuZEtaRXRSVVRSbWRVb3lTMm9LUVcxbFUySllkWE5EYkVKWk1IUlFVM1I1WlVkSFRHeG5WVXRzTUd0M1ZVTkJUMFZCZEVwa05VTlJTME5CVVVWQmJGZFphblJoUW0xak9FdHZSVTV1WndwaGRYWkVSalo2VmpKUVNVNVlRbkJFWXpWMlNreDJka1J2YkRVMWNGWm5OR2d5ZW5aSmMybENMMGd3UkVaU1IyZDRjREI0TVVkS1NqZGFPRTVRUjJGNUNtSXdkM2QzV1hGT1lpODJSVkZ0U3pCWFNtdE9Tbkl6UTBrMVpGVkVWMkZpYjBoMWFUSmhhbU5XVTBabGNVOVdhVEJWZEdGcFJURm5RWGQxVVRSck0wc0taV1EwUWpGYVdqaHVaRFpaYW1OV2JGWm5kMGhOZFc1dlRYVXZhVFZZYldaaE9ETkdkMnBOZFRKME1WTlFVRGRZZVV0bU1XOTFibVYwTkdnNGJEaDFkUXAxU0VaM0swTkxjVTlFZVdvM056Wm1hbkZRWm5WVFJFNW9hVnBZV0hoMFVVazFSR0oxY1RSRWIxTXpNbk01UW5SS04wOHlNRXRLVkVaRWNXbFNhVkpoQ200d2ExWXJablowTlVnMlVrOHJjVXA0VUZFNFNISlFVVk0zT0RSVlZUZHlTbFZaUkZGQk9IaGhRVkJWZVRGNFVXWlZjVFpQV1hwS1NUaGlTRVZyTm1VS04xZElaekIzUzBOQlVVSXhibTlLUVM5RmVrVmtRWFpMUTJkcFdXczBkeTlVU1UxVVdFTnFUVVIxZG01cmJXZEZVMEZtSzFobVRXWXdTbTlxSzNaTmVBcFlOakpSYlROMFl5dGxWM2RWVTJsT2NIWXhRVWMxZDNrM0sweElNalJaTURkbGJVRkNkMDF4U1ZFd1duQnRkMVpxUkdWRFRFcGtTRGd2TTNnNWNqbFhDbFJMVlZWUWFsQklhVU40VnpWUFFWRjBTRnBXTVRCUGRVUnpZekJDYURkVlMzSnFkV3BhWjIxS2VUVlpkbW8zU0RaNlMzTldibnBpYURsUFRFNDVRV2dLZEdWU1prWnljRWszV21OUEwwTXpNMlkxTTBSbFZEbG5RM014WjB4VlpXWkxObk1yTDFnck0xbEVPR0pSVDFkcFF6WXdlWE5KTkd4VFIwbGpPVWsyS3dvMlRsYzRTbmRJU0VrMVFuaFFjbEJCVldKbmFqVTNRU3R2U1hCV2JFOVdVamtyTkV0d1pIWk1kakJwTm1obGQzSnJiakZUZFZsc1VtSlFZbEpFVjFKbkNrMUpaVWh4ZG5jMWQwNXdhVVptU1hCM1VqSXZlRlkwUWlzdllqQklabkZhUVc5SlFrRlJRMWhuVlZWemJuZzJNamQzVDNaTGIwZDFTMU5wZDB4M1pqUUtUR2xHY0VGelEyTkRlV0pwVkVaYWVrMTRLemRuYTJ0WGVYWklVVGxRWVhkdFduaDJNQzlOWlU5MFR6VmhTbVJOWVM5VmRIVlBXVlpLUW5kMVJFMWxad292UjBsMWQxSjVkRFpsVWpOYVVHdHlWekJZVEU1RllVWklTbGhhYjNOTmQyUjFRMmRXY25SblIzVkNNVmxGUm5Cb1VFdGtlbTlhVmtaNmREbDVkbVJVQ2pseE0zZ3dNR2tyY2xscE9FeGlaR3RJZFZSVU5uQlBVRmgwVGxCSlFVWk5Na3gxVkdScE5sTklVa3h2ZDJaSGExbFRObXdyWkZwbE5ISjNRVTV6Y3pZS01IWlJVMVZ3Y1dob00ybGFZakpISzFSemJ6WXlkMnBhV0dSbmFqZDBWelY1YUVOU1ZVRldlRk54UW5kS2VHTlNOR1IwVVRWV2MxcHhlRlEwTTNoNlVRcElaR1JQWlc1T1IyTXdWRzV4VEhod2JWTjBXVU14VVRCdFdtODFSWFpaY0ZORmVIWklTRFJsV2taMU0yTnlWR3hFTWxJNWJGZExORXBJYmpJS0xTMHRMUzFGVGtRZ1VsTkJJRkJTU1ZaQlZFVWdTMFZaTFMwdExTMEsKICAgIG9zOgogICAgICAgIGNydDogTFMwdExTMUNSVWRKVGlCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2sxSlNVSlFha05DT0dGQlJFRm5SVU5CYUVKVFJVVTROMlYwYmpKU1QzQXdZM0JXV0dwTE4yaE5RVlZIUVhsMGJHTkVRVkZOVVRSM1JFRlpSRlpSVVVzS1JYZFdNRmxYZUhaamVrRmxSbmN3ZVU1cVJYbE5hbFY1VFZSSk5FMTZSbUZHZHpCNlRtcEZlVTFxU1hsTlZFazBUWHBHWVUxQ1FYaEVha0ZOUW1kT1ZncENRVzlVUWxoU2FHSkhPWHBOUTI5M1FsRlpSRXN5Vm5kQmVVVkJZMGQ0YmpKV1N6aGxVMDVuYmtZcllqaFNORWRaTlRSRWJIWkpWSEprTDFJMVQzRkhDazQzUkdWbmJUSnFXVlJDWmsxQk5FZEJNVlZrUkhkRlFpOTNVVVZCZDBsRGFFUkJaRUpuVGxaSVUxVkZSbXBCVlVKblozSkNaMFZHUWxGalJFRlJXVWtLUzNkWlFrSlJWVWhCZDBsM1JIZFpSRlpTTUZSQlVVZ3ZRa0ZWZDBGM1JVSXZla0ZrUW1kT1ZraFJORVZHWjFGVlJFaHFORE40ZUhOWlYzZHBTRWxXYWdwMldFbDVZMlZRTkhaemMzZENVVmxFU3pKV2QwRXdSVUYyYlhRelpYaFZjelZoV2pRNVdURlpVVFY2VTAxclVIcE1TRkU1VTBsaGFpdE1NSGRLT1ZaSkNrcExaazVrSzNGWlluQnBTM3BQVlZvMVVWaDNia3hJVGxWeGFYQmlXVUYxTlZCcVRXVkZTbWxyVW01a1ExRTlQUW90TFMwdExVVk9SQ0JEUlZKVVNVWkpRMEZVUlMwdExTMHRDZz09CiAgICAgICAga2V5OiBMUzB0TFMxQ1JVZEpUaUJGUkRJMU5URTVJRkJTU1ZaQlZFVWdTMFZaTFMwdExTMEtUVU0wUTBGUlFYZENVVmxFU3pKV2QwSkRTVVZKU0hnclUxTTNOWEoxY1ZsUVZuTklNWEZ4YkhOV1lWQjNPRXR6WlRVMUx6QnJhMUZ6TkUxRk5uSnhWZ290TFMwdExVVk9SQ0JGUkRJMU5URTVJRkJTU1ZaQlZFVWdTMFZaTFMwdExTMEsK
immutable: true
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: pki
    talos.fn.crossplane.io/cluster-record: '{"format":2,"contract":"v1.13","keys":"52e8479bd38ce0d6","fixed":{"addons.cni.type":"Flannel","api.internalHostname":"api.everywhere-894e43.internal","kubernetes.dnsDomain":"cluster.local","kubernetes.podCIDRs":"10.244.0.0/14","kubernetes.serviceCIDRs":"10.96.0.0/12","talos.diskEncryption":"true"},"sites":{"dedicated":{"cidr":"10.0.1.0/24","fixed":{"network.existing":"","provider":"robot","robot.vSwitch.site":"eu","robot.vSwitch.vlan":"4050"}},"eu":{"cidr":"10.0.0.0/16","fixed":{"hcloud.loadBalancer.location":"","hcloud.networkZone":"eu-central","network.existing":"","provider":"hcloud"},"providerConfigs":["ClusterProviderConfig/default"],"images":[{"source":"72dd58","talos":"v1.13"}]},"ew1":{"cidr":"10.1.16.0/20","fixed":{"gcp.mtu":"1460","gcp.networkTier":"PREMIUM","gcp.project":"example-project","gcp.region":"europe-west1","gcp.subnetwork":"","network.existing":"","provider":"gcp"},"providerConfigs":["ClusterProviderConfig/default"],"images":[{"source":"c7605c","talos":"v1.13"}]},"par":{"cidr":"10.1.0.0/22","fixed":{"network.existing":"","provider":"scaleway","scaleway.zone":"fr-par-1"},"providerConfigs":["ClusterProviderConfig/default"],"images":[{"source":"fb1ff8","talos":"v1.13"}]}},"pools":{"batch":{"site":"ew1","last":3,"nodes":[{"n":1,"zone":"europe-west1-b","ip":"10.1.16.2","phase":60,"rebooted":2},{"n":2,"zone":"europe-west1-b","ip":"10.1.16.3","slot":1,"phase":60,"rebooted":2},{"n":3,"zone":"europe-west1-b","ip":"10.1.16.4","slot":2,"phase":40,"rebooted":2}]},"control-plane":{"site":"eu","last":3,"nodes":[{"n":1,"zone":"fsn1","ip":"10.0.0.2","phase":60,"rebooted":2},{"n":2,"zone":"nbg1","ip":"10.0.0.3","slot":1,"phase":60,"rebooted":2},{"n":3,"zone":"hel1","ip":"10.0.0.4","slot":2,"phase":60,"rebooted":2}]},"db":{"site":"dedicated","nodes":[{"n":1234568,"name":"db-one","ip":"10.0.1.2","phase":60,"rebooted":2}]},"web":{"site":"par","last":2,"nodes":[{"n":1,"zone":"fr-par-1","ip":"10.1.3.253","phase":60,"rebooted":2},{"n":2,"zone":"fr-par-1","ip":"10.1.3.252","slot":1,"phase":60,"rebooted":2}]}},"installed":{"1234568":"25ea4860"},"installedAs":{"1234568":"db-one"},"founder":"everywhere-894e43-control-plane-1","bootstrapped":true,"ready":true,"kubelet":"v1.34.10","assets":{"api.floatingIP":false,"etcd":true,"pool batch":true,"pool db":true,"pool web":true},"kinds":["batch/v1/Job","cloudplatform.gcp.m.upbound.io/v1beta1/ServiceAccount","compute.gcp.m.upbound.io/v1beta1/Firewall","compute.gcp.m.upbound.io/v1beta1/Instance","compute.gcp.m.upbound.io/v1beta1/Network","compute.gcp.m.upbound.io/v1beta1/Subnetwork","http.m.crossplane.io/v1alpha2/DisposableRequest","http.m.crossplane.io/v1alpha2/ProviderConfig","http.m.crossplane.io/v1alpha2/Request","instance.scaleway.m.upbound.io/v1alpha1/IP","instance.scaleway.m.upbound.io/v1alpha1/PlacementGroup","instance.scaleway.m.upbound.io/v1alpha1/SecurityGroup","instance.scaleway.m.upbound.io/v1alpha1/Server","loadbalancer.hetzner.m.crossplane.io/v1alpha1/LoadBalancer","loadbalancer.hetzner.m.crossplane.io/v1alpha1/LoadBalancerService","loadbalancer.hetzner.m.crossplane.io/v1alpha1/LoadBalancerTarget","loadbalancer.hetzner.m.crossplane.io/v1alpha1/NetworkAttachment","network.hetzner.m.crossplane.io/v1alpha1/Firewall","network.hetzner.m.crossplane.io/v1alpha1/Network","network.hetzner.m.crossplane.io/v1alpha1/Subnet","protection.crossplane.io/v1beta1/Usage","rbac.authorization.k8s.io/v1/Role","rbac.authorization.k8s.io/v1/RoleBinding","server.hetzner.m.crossplane.io/v1alpha1/FloatingIP","server.hetzner.m.crossplane.io/v1alpha1/PlacementGroup","server.hetzner.m.crossplane.io/v1alpha1/SSHKey","server.hetzner.m.crossplane.io/v1alpha1/Server","v1/Secret","v1/ServiceAccount","vpc.scaleway.m.upbound.io/v1alpha1/PrivateNetwork","vpc.scaleway.m.upbound.io/v1alpha1/VPC"],"instance":"cb7d18","restores":[{"token":"6b86b273ff34","backup":"everywhere-894e43_6.zip.age"}],"reboots":[{"key":"3a30214359e3","serial":1,"done":true},{"key":"7853e42346fb0c17","serial":2,"done":true}],"rebootSerial":2,"access":{"kubeconfigs":{"newest":1,"inUse":1},"bound":"046a0fb2d573","rotation":{"to":{"n":1,"keys":"7853e42346fb0c17"},"pass":110,"toGeneration":1}},"accepted":{"digest":"be9cba1ee327b6d624bbbe782b1a63b2","input":"5e58452d99f9562933a29c47b42a7029"},"progress":{"serial":73,"steps":[{"name":"step-remove-8dd4a8cf3e","kind":"remove","serial":72,"key":"c087510a","targets":[{"node":"everywhere-894e43-web-2","server":"fr-par-1/5ca1e000-0000-4000-8000-00000000001b"}],"failed":"2027-01-01T00:00:00Z","code":15},{"name":"step-configure-664da5a78a","kind":"configure","serial":73,"key":"16b401f6","targets":[{"node":"everywhere-894e43-batch-3","server":"7000000000000000006","applied":{"config":"327cfd8723e913d4","talos":"v1.13.9","kubelet":"v1.34.10","mesh":true,"fixed":"s:d8d8b2 e:0eaeb6","authorities":{"n":1,"pass":100},"front":"d38f72"}}]}],"synced":{"objects":"5d1faa1e5728","taints":"58d426facb0f","manifests":"1b2f08e5ee47","components":"v1.34.10"},"health":{"round":"2bb4d268","at":"2027-01-01T00:00:00Z"},"demand":{"batch":{"count":3,"missing":1},"control-plane":{"count":3},"db":{"count":1},"web":{"count":1}},"backup":{"at":"2027-01-01T00:00:00Z","name":"everywhere-894e43_44.zip.age","to":"68b91f0ce61d"},"etcd":{"members":3,"size":20971520,"inUse":10485760}}}'
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: pki
    talos.fn.crossplane.io/id: everywhere-894e43
    talos.fn.crossplane.io/keys: 52e8479bd38ce0d6
  name: everywhere-pki
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-7
type: Opaque
---
apiVersion: v1
data:
  talosconfig: Y29udGV4dDogZXZlcnl3aGVyZQpjb250ZXh0czoKICAgIGV2ZXJ5d2hlcmU6CiAgICAgICAgZW5kcG9pbnRzOgogICAgICAgICAgICAtIDE5OC4xOC4xNTAuMTM3CiAgICAgICAgICAgIC0gMTk4LjE4LjE1MC4xMzgKICAgICAgICAgICAgLSAxOTguMTguMTUwLjEzOQogICAgICAgIGNhOiBMUzB0TFMxQ1JVZEpUaUJEUlZKVVNVWkpRMEZVUlMwdExTMHRDazFKU1VKUWFrTkNPR0ZCUkVGblJVTkJhRUp6ZW1OT1VHVmFVakZRYlhadGEwVmpkVEp2Y2tOTlFWVkhRWGwwYkdORVFWRk5VVFIzUkVGWlJGWlJVVXNLUlhkV01GbFhlSFpqZWtGbFJuY3dlVTVxUlhsTmVrVjVUWHBWZDAxRVFtRkdkekI2VG1wRmVVMXFaM2xOZWxWM1RVUkNZVTFDUVhoRWFrRk5RbWRPVmdwQ1FXOVVRbGhTYUdKSE9YcE5RMjkzUWxGWlJFc3lWbmRCZVVWQmFIVnVkVXR3TUZkTmJtSldlV3gzWWxwMU5FaHFTREJvUTNZeFYwMURjMnBOYXl0ckNuWlhNVlExVFN0cVdWUkNaazFCTkVkQk1WVmtSSGRGUWk5M1VVVkJkMGxEYUVSQlpFSm5UbFpJVTFWRlJtcEJWVUpuWjNKQ1owVkdRbEZqUkVGUldVa0tTM2RaUWtKUlZVaEJkMGwzUkhkWlJGWlNNRlJCVVVndlFrRlZkMEYzUlVJdmVrRmtRbWRPVmtoUk5FVkdaMUZWYjNrd2FYWm1SM1JyVkRremRrSmtNd3BNUzJoeGFITlVRVzFUV1hkQ1VWbEVTekpXZDBFd1JVRllPR2hWU1d4UGFWQkJiR0ZIWVVSaGEyZEdTRUkwUW5CR1ExcGtaazFtV2podGVUaExVV1JXQ2xaSEwySkdkbVVyWVVSNVZsWkllbFZKZUhGek5sSkxUMk12Tm5wS05WSkZPRU5sY1hoMGJtSndTVkV3UVVFOVBRb3RMUzB0TFVWT1JDQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENnPT0KICAgICAgICBjcnQ6IExTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUpMUkVOQ01qWkJSRUZuUlVOQmFFSlpjVTEzV2l0a01WVmhOMGhTV214RFlXSkVaRlpOUVZWSFFYbDBiR05FUVZGTlVUUjNSRUZaUkZaUlVVc0tSWGRXTUZsWGVIWmpla0ZsUm5jd2VVNXFSWGxOZWtWNVRYcFZkMDFFUW1GR2R6QjVUMFJCZUUxRVJYZE5SRUYzVFVSQ1lVMUNUWGhGVkVGUVFtZE9WZ3BDUVc5VVEwYzVlazl0Um10aVYyeDFUVU52ZDBKUldVUkxNbFozUVhsRlFXZEhhWGRGZEZSNmFuQmxOVE5sTlhSdVRtWlpkaTlvV214TFdYbExaVGhTQ2t0cloyUkRTVkUxZW5GMWFsTkVRa2ROUVRSSFFURlZaRVIzUlVJdmQxRkZRWGRKU0dkRVFWUkNaMDVXU0ZOVlJVUkVRVXRDWjJkeVFtZEZSa0pSWTBRS1FXcEJaa0puVGxaSVUwMUZSMFJCVjJkQ1UycE1VMHM1T0dFeVVsQXpaVGhHTTJOemNVZHhSM2hOUTFwS2FrRkdRbWROY2xwWVFVUlJVVVEzUWtGTGJRcE1XWGd2WWtGa2NrNUhaVzlXWlhWS2NHWkNjbWRTZG5KWU1VZHFWMGhwVlV4cGVuVTBiSGRHVlVKeFNVUlhOa1E1UVdST1IxTnhTRkZPYlhOV2RHNHZDblZLVW14bVVubFVaMlI0VjJkeE9FY0tMUzB0TFMxRlRrUWdRMFZTVkVsR1NVTkJWRVV0TFMwdExRbz0KICAgICAgICBrZXk6IExTMHRMUzFDUlVkSlRpQkZSREkxTlRFNUlGQlNTVlpCVkVVZ1MwVlpMUzB0TFMwS1RVTTBRMEZSUVhkQ1VWbEVTekpXZDBKRFNVVkpUMmhVWkhCbFEwdHNMMGM0Y1hsU2IzcExXWE5vUmxOTVRIQXdkbXBSVFRkWVozcEpibk4wZG1GWVJBb3RMUzB0TFVWT1JDQkZSREkxTlRFNUlGQlNTVlpCVkVVZ1MwVlpMUzB0TFMwSwo=
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: talosconfig
    talos.fn.crossplane.io/cluster-record: '{"format":2,"contract":"v1.13","keys":"52e8479bd38ce0d6","fixed":{"addons.cni.type":"Flannel","api.internalHostname":"api.everywhere-894e43.internal","kubernetes.dnsDomain":"cluster.local","kubernetes.podCIDRs":"10.244.0.0/14","kubernetes.serviceCIDRs":"10.96.0.0/12","talos.diskEncryption":"true"},"sites":{"dedicated":{"cidr":"10.0.1.0/24","fixed":{"network.existing":"","provider":"robot","robot.vSwitch.site":"eu","robot.vSwitch.vlan":"4050"}},"eu":{"cidr":"10.0.0.0/16","fixed":{"hcloud.loadBalancer.location":"","hcloud.networkZone":"eu-central","network.existing":"","provider":"hcloud"},"providerConfigs":["ClusterProviderConfig/default"],"images":[{"source":"72dd58","talos":"v1.13"}]},"ew1":{"cidr":"10.1.16.0/20","fixed":{"gcp.mtu":"1460","gcp.networkTier":"PREMIUM","gcp.project":"example-project","gcp.region":"europe-west1","gcp.subnetwork":"","network.existing":"","provider":"gcp"},"providerConfigs":["ClusterProviderConfig/default"],"images":[{"source":"c7605c","talos":"v1.13"}]},"par":{"cidr":"10.1.0.0/22","fixed":{"network.existing":"","provider":"scaleway","scaleway.zone":"fr-par-1"},"providerConfigs":["ClusterProviderConfig/default"],"images":[{"source":"fb1ff8","talos":"v1.13"}]}},"pools":{"batch":{"site":"ew1","last":3},"control-plane":{"site":"eu","last":3},"db":{"site":"dedicated"},"web":{"site":"par","last":2}},"installed":{"1234568":"25ea4860"},"installedAs":{"1234568":"db-one"},"founder":"everywhere-894e43-control-plane-1","bootstrapped":true,"ready":true,"kubelet":"v1.34.10","assets":{"api.floatingIP":false,"etcd":true,"pool batch":true,"pool db":true,"pool web":true},"kinds":["batch/v1/Job","cloudplatform.gcp.m.upbound.io/v1beta1/ServiceAccount","compute.gcp.m.upbound.io/v1beta1/Firewall","compute.gcp.m.upbound.io/v1beta1/Instance","compute.gcp.m.upbound.io/v1beta1/Network","compute.gcp.m.upbound.io/v1beta1/Subnetwork","http.m.crossplane.io/v1alpha2/DisposableRequest","http.m.crossplane.io/v1alpha2/ProviderConfig","http.m.crossplane.io/v1alpha2/Request","instance.scaleway.m.upbound.io/v1alpha1/IP","instance.scaleway.m.upbound.io/v1alpha1/PlacementGroup","instance.scaleway.m.upbound.io/v1alpha1/SecurityGroup","instance.scaleway.m.upbound.io/v1alpha1/Server","loadbalancer.hetzner.m.crossplane.io/v1alpha1/LoadBalancer","loadbalancer.hetzner.m.crossplane.io/v1alpha1/LoadBalancerService","loadbalancer.hetzner.m.crossplane.io/v1alpha1/LoadBalancerTarget","loadbalancer.hetzner.m.crossplane.io/v1alpha1/NetworkAttachment","network.hetzner.m.crossplane.io/v1alpha1/Firewall","network.hetzner.m.crossplane.io/v1alpha1/Network","network.hetzner.m.crossplane.io/v1alpha1/Subnet","protection.crossplane.io/v1beta1/Usage","rbac.authorization.k8s.io/v1/Role","rbac.authorization.k8s.io/v1/RoleBinding","server.hetzner.m.crossplane.io/v1alpha1/FloatingIP","server.hetzner.m.crossplane.io/v1alpha1/PlacementGroup","server.hetzner.m.crossplane.io/v1alpha1/SSHKey","server.hetzner.m.crossplane.io/v1alpha1/Server","v1/Secret","v1/ServiceAccount","vpc.scaleway.m.upbound.io/v1alpha1/PrivateNetwork","vpc.scaleway.m.upbound.io/v1alpha1/VPC"],"instance":"cb7d18","restores":[{"token":"6b86b273ff34","backup":"everywhere-894e43_6.zip.age"}],"reboots":[{"key":"3a30214359e3","serial":1,"done":true},{"key":"7853e42346fb0c17","serial":2,"done":true}],"rebootSerial":2,"access":{"kubeconfigs":{"newest":1,"inUse":1},"bound":"046a0fb2d573","rotation":{"to":{"n":1,"keys":"7853e42346fb0c17"},"pass":110,"toGeneration":1}}}'
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: talosconfig
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-talosconfig
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-89
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  name: hcloud
  namespace: team-a
stringData:
  token: EXAMPLEhcloudTOKEN0000000000000000000000000000000000000000000000
---
apiVersion: v1
kind: Secret
metadata:
  name: registry
  namespace: team-a
stringData:
  patch.yaml: |
    apiVersion: v1alpha1
    kind: RegistryAuthConfig
    name: registry.example.org
    username: puller
    password: EXAMPLEregistryPASSWORD
---
apiVersion: v1
kind: Secret
metadata:
  name: robot
  namespace: team-a
stringData:
  password: EXAMPLErobotPASSWORD
  user: '#ws+example'
---
apiVersion: v1
kind: Secret
metadata:
  name: s3
  namespace: team-a
stringData:
  access_key: EXAMPLEaccessKEY
  secret_key: EXAMPLEsecretKEY
---
apiVersion: v1
kind: Secret
metadata:
  name: scaleway
  namespace: team-a
stringData:
  access_key: SCWEXAMPLE0000000000
  project_id: 33333333-3333-3333-3333-333333333333
  secret_key: 22222222-2222-2222-2222-222222222222
