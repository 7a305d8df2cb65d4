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
  kubernetes:
    version: v1.34.10
  patches:
  - inline: |
      apiVersion: v1alpha1
      kind: TimeSyncConfig
      ntp:
        servers: [time.cloudflare.com]
  pools:
  - count: 1
    machineType: PRO2-XS
    name: web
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
apiVersion: cloudplatform.gcp.m.upbound.io/v1beta1
kind: ServiceAccount
metadata:
  annotations:
    crossplane.io/composition-resource-name: account-worker-ew1
    crossplane.io/external-name: everywhere-894e43-worker-ew1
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
  uid: uid-13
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
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
---
apiVersion: loadbalancer.hetzner.m.crossplane.io/v1alpha1
kind: LoadBalancer
metadata:
  annotations:
    crossplane.io/composition-resource-name: api-load-balancer
    crossplane.io/external-name: "10000001"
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
  uid: uid-10
spec:
  forProvider:
    labels:
      talos.fn.crossplane.io/id: everywhere-894e43
    loadBalancerType: lb11
    name: everywhere-894e43-api
  initProvider:
    location: fsn1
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
    id: "10000001"
    ipv4: 198.18.150.129
    ipv6: 2001:db8:4f8:9681::1
    labels:
      talos.fn.crossplane.io/id: everywhere-894e43
    loadBalancerType: lb11
    location: fsn1
    name: everywhere-894e43-api
  conditions:
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
---
apiVersion: loadbalancer.hetzner.m.crossplane.io/v1alpha1
kind: NetworkAttachment
metadata:
  annotations:
    crossplane.io/composition-resource-name: api-load-balancer-network
    crossplane.io/external-name: 10000001-10000003
    talos.fn.crossplane.io/needs: network-eu subnet-eu api-load-balancer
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
  uid: uid-44
spec:
  forProvider:
    enablePublicInterface: true
    ip: 10.0.0.126
    loadBalancerId: 10000001
    networkId: 10000003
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
    enablePublicInterface: true
    id: 10000001-10000003
    ip: 10.0.0.126
    loadBalancerId: 10000001
    networkId: 10000003
  conditions:
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
---
apiVersion: loadbalancer.hetzner.m.crossplane.io/v1alpha1
kind: LoadBalancerService
metadata:
  annotations:
    crossplane.io/composition-resource-name: api-load-balancer-service
    crossplane.io/external-name: "10000001__6443"
    talos.fn.crossplane.io/needs: api-load-balancer-network api-load-balancer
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
  uid: uid-59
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
    loadBalancerId: "10000001"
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
    id: "10000001__6443"
    listenPort: 6443
    loadBalancerId: "10000001"
    protocol: tcp
  conditions:
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
---
apiVersion: loadbalancer.hetzner.m.crossplane.io/v1alpha1
kind: LoadBalancerTarget
metadata:
  annotations:
    crossplane.io/composition-resource-name: api-load-balancer-target
    crossplane.io/external-name: lb-label-selector-tgt-talos.fn.crossplane.io/id=everywhere-894e43,talos.fn.crossplane.io/pool=control-plane-10000001
    talos.fn.crossplane.io/needs: api-load-balancer-network api-load-balancer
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
  uid: uid-61
spec:
  forProvider:
    labelSelector: talos.fn.crossplane.io/id=everywhere-894e43,talos.fn.crossplane.io/pool=control-plane
    loadBalancerId: 10000001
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
    id: lb-label-selector-tgt-talos.fn.crossplane.io/id=everywhere-894e43,talos.fn.crossplane.io/pool=control-plane-10000001
    labelSelector: talos.fn.crossplane.io/id=everywhere-894e43,talos.fn.crossplane.io/pool=control-plane
    loadBalancerId: 10000001
    type: label_selector
    usePrivateIp: true
  conditions:
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
---
apiVersion: compute.gcp.m.upbound.io/v1beta1
kind: Instance
metadata:
  annotations:
    crossplane.io/composition-resource-name: server-batch-1
    crossplane.io/external-name: everywhere-894e43-batch-1
    talos.fn.crossplane.io/needs: subnetwork-ew1 firewall-site.ew1.internal account-worker-ew1
    talos.fn.crossplane.io/node-record: '{"format":1,"pool":"batch","site":"ew1","n":1,"ip":"10.1.16.2","shape":{"zone":"europe-west1-b","type":"e2-standard-4","arch":"amd64","diskGB":30,"diskType":"pd-ssd","ipv4":true,"delivery":"UserData"},"server":"7000000000000000004","phase":60,"applied":{"config":"d04752e3f7d4c0aa","talos":"v1.13.9","kubelet":"v1.34.10","mesh":true,"front":"d38f72"}}'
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
  uid: uid-70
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
    metadata:
      user-data: |
        apiVersion: v1alpha1
        kind: HostnameConfig
        auto: stable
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
    metadata:
      user-data: |
        version: v1alpha1
        debug: false
        persist: true
        machine:
            type: worker
            token: yt2vr5.ckdvanxiwrshvacd
            ca:
                crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJQakNCOGFBREFnRUNBaEJTRUU4N2V0bjJST3AwY3BWWGpLN2hNQVVHQXl0bGNEQVFNUTR3REFZRFZRUUsKRXdWMFlXeHZjekFlRncweU5qRXlNalV5TVRJNE16RmFGdzB6TmpFeU1qSXlNVEk0TXpGYU1CQXhEakFNQmdOVgpCQW9UQlhSaGJHOXpNQ293QlFZREsyVndBeUVBY0d4bjJWSzhlU05nbkYrYjhSNEdZNTREbHZJVHJkL1I1T3FHCk43RGVnbTJqWVRCZk1BNEdBMVVkRHdFQi93UUVBd0lDaERBZEJnTlZIU1VFRmpBVUJnZ3JCZ0VGQlFjREFRWUkKS3dZQkJRVUhBd0l3RHdZRFZSMFRBUUgvQkFVd0F3RUIvekFkQmdOVkhRNEVGZ1FVREhqNDN4eHNZV3dpSElWagp2WEl5Y2VQNHZzc3dCUVlESzJWd0EwRUF2bXQzZXhVczVhWjQ5WTFZUTV6U01rUHpMSFE5U0lhaitMMHdKOVZJCkpLZk5kK3FZYnBpS3pPVVo1UVh3bkxITlVxaXBiWUF1NVBqTWVFSmlrUm5kQ1E9PQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
                key: ""
            certSANs: []
            kubelet:
                image: ghcr.io/siderolabs/kubelet:v1.34.10
                extraConfig:
                    registerWithTaints:
                        - effect: NoSchedule
                          key: example.org/batch
                defaultRuntimeSeccompProfileEnabled: true
                nodeIP:
                    validSubnets:
                        - 10.1.16.0/20
                disableManifestsDirectory: true
            install:
                image: factory.talos.dev/gcp-installer/376567988ad370138ad8b2698212367b8edcb69b5fd68c80be1f2ec7d603b4ba:v1.13.9
                wipe: false
                grubUseUKICmdline: true
            sysctls:
                vm.max_map_count: "262144"
            features:
                diskQuotaSupport: true
                kubePrism:
                    enabled: true
                    port: 7445
                hostDNS:
                    enabled: true
                    forwardKubeDNSToHost: true
            nodeLabels:
                node.kubernetes.io/instance-type: e2-standard-4
                talos.fn.crossplane.io/pool: batch
                talos.fn.crossplane.io/provider: gcp
                talos.fn.crossplane.io/site: ew1
                topology.kubernetes.io/region: europe-west1
                topology.kubernetes.io/zone: europe-west1-b
        cluster:
            id: czN72RO4xrnFQJME1_nUqRJPrMQrSy_erqUat79OCsk=
            secret: rRQPxx5oY4MsZ1i268Di9DqeHCrqVykNsnmWWoJv6Cc=
            controlPlane:
                endpoint: https://api.everywhere-894e43.internal:6443
            clusterName: everywhere
            network:
                dnsDomain: cluster.local
                podSubnets:
                    - 10.244.0.0/14
                serviceSubnets:
                    - 10.96.0.0/12
            token: sd53wg.x7c2xsg411qb9x7a
            ca:
                crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJpVENDQVMrZ0F3SUJBZ0lRZnNKVjdzNGRwZ0lXcGhCR0FpVjNDVEFLQmdncWhrak9QUVFEQWpBVk1STXcKRVFZRFZRUUtFd3ByZFdKbGNtNWxkR1Z6TUI0WERUSTJNVEl5TlRJeE1qZ3pNVm9YRFRNMk1USXlNakl4TWpnegpNVm93RlRFVE1CRUdBMVVFQ2hNS2EzVmlaWEp1WlhSbGN6QlpNQk1HQnlxR1NNNDlBZ0VHQ0NxR1NNNDlBd0VICkEwSUFCTUh2NGk2K0krck1YbnNCTGw0TVMvbTVTREM5dFU0ODlWOWQ3ckhWZDgxdVcxMkZyL0ZqU0NDS2tFd3kKQ1dCcDl2YTJETU9yOW83VUpaZEFhMnlYNXlpallUQmZNQTRHQTFVZER3RUIvd1FFQXdJQ2hEQWRCZ05WSFNVRQpGakFVQmdnckJnRUZCUWNEQVFZSUt3WUJCUVVIQXdJd0R3WURWUjBUQVFIL0JBVXdBd0VCL3pBZEJnTlZIUTRFCkZnUVU4SnZMUEZhVlRka0hNVDZFYTNmSW0wSDhQell3Q2dZSUtvWkl6ajBFQXdJRFNBQXdSUUlnZFVIc0Q4RFcKYnpxc0dwNEJWSFc1VnR1bGN6UzdSYldyUnZWOG5HRGNFZmdDSVFEYXgxY0ZRc3pBT2VQKzd4MmRTSFBCNjNLYgpSbEhoSVVray9kQlB1WUxjSlE9PQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
                key: ""
            discovery:
                enabled: true
                registries:
                    kubernetes:
                        disabled: true
                    service: {}
        ---
        apiVersion: v1alpha1
        kind: HostnameConfig
        auto: stable
        ---
        apiVersion: v1alpha1
        kind: DHCPv4Config
        name: eth0
        ignoreHostname: true
        ---
        apiVersion: v1alpha1
        kind: StaticHostConfig
        name: 10.0.0.2
        hostnames:
            - api.everywhere-894e43.internal
        ---
        apiVersion: v1alpha1
        kind: StaticHostConfig
        name: 10.0.0.3
        hostnames:
            - api.everywhere-894e43.internal
        ---
        apiVersion: v1alpha1
        kind: StaticHostConfig
        name: 10.0.0.4
        hostnames:
            - api.everywhere-894e43.internal
        ---
        apiVersion: v1alpha1
        kind: KubeSpanConfig
        enabled: true
        mtu: 1320
        ---
        apiVersion: v1alpha1
        kind: VolumeConfig
        name: STATE
        encryption:
            provider: luks2
            keys:
                - slot: 0
                  nodeID: {}
        ---
        apiVersion: v1alpha1
        kind: VolumeConfig
        name: EPHEMERAL
        encryption:
            provider: luks2
            keys:
                - slot: 0
                  nodeID: {}
        ---
        apiVersion: v1alpha1
        kind: TimeSyncConfig
        ntp:
            servers:
                - time.cloudflare.com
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
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
---
apiVersion: compute.gcp.m.upbound.io/v1beta1
kind: Instance
metadata:
  annotations:
    crossplane.io/composition-resource-name: server-batch-2
    crossplane.io/external-name: everywhere-894e43-batch-2
    talos.fn.crossplane.io/needs: subnetwork-ew1 firewall-site.ew1.internal account-worker-ew1
    talos.fn.crossplane.io/node-record: '{"format":1,"pool":"batch","site":"ew1","n":2,"ip":"10.1.16.3","slot":1,"shape":{"zone":"europe-west1-b","type":"e2-standard-4","arch":"amd64","diskGB":30,"diskType":"pd-ssd","ipv4":true,"delivery":"UserData"},"server":"7000000000000000005","phase":60,"applied":{"config":"d04752e3f7d4c0aa","talos":"v1.13.9","kubelet":"v1.34.10","mesh":true,"front":"d38f72"}}'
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
  uid: uid-67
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
    metadata:
      user-data: |
        apiVersion: v1alpha1
        kind: HostnameConfig
        auto: stable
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
    metadata:
      user-data: |
        version: v1alpha1
        debug: false
        persist: true
        machine:
            type: worker
            token: yt2vr5.ckdvanxiwrshvacd
            ca:
                crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJQakNCOGFBREFnRUNBaEJTRUU4N2V0bjJST3AwY3BWWGpLN2hNQVVHQXl0bGNEQVFNUTR3REFZRFZRUUsKRXdWMFlXeHZjekFlRncweU5qRXlNalV5TVRJNE16RmFGdzB6TmpFeU1qSXlNVEk0TXpGYU1CQXhEakFNQmdOVgpCQW9UQlhSaGJHOXpNQ293QlFZREsyVndBeUVBY0d4bjJWSzhlU05nbkYrYjhSNEdZNTREbHZJVHJkL1I1T3FHCk43RGVnbTJqWVRCZk1BNEdBMVVkRHdFQi93UUVBd0lDaERBZEJnTlZIU1VFRmpBVUJnZ3JCZ0VGQlFjREFRWUkKS3dZQkJRVUhBd0l3RHdZRFZSMFRBUUgvQkFVd0F3RUIvekFkQmdOVkhRNEVGZ1FVREhqNDN4eHNZV3dpSElWagp2WEl5Y2VQNHZzc3dCUVlESzJWd0EwRUF2bXQzZXhVczVhWjQ5WTFZUTV6U01rUHpMSFE5U0lhaitMMHdKOVZJCkpLZk5kK3FZYnBpS3pPVVo1UVh3bkxITlVxaXBiWUF1NVBqTWVFSmlrUm5kQ1E9PQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
                key: ""
            certSANs: []
            kubelet:
                image: ghcr.io/siderolabs/kubelet:v1.34.10
                extraConfig:
                    registerWithTaints:
                        - effect: NoSchedule
                          key: example.org/batch
                defaultRuntimeSeccompProfileEnabled: true
                nodeIP:
                    validSubnets:
                        - 10.1.16.0/20
                disableManifestsDirectory: true
            install:
                image: factory.talos.dev/gcp-installer/376567988ad370138ad8b2698212367b8edcb69b5fd68c80be1f2ec7d603b4ba:v1.13.9
                wipe: false
                grubUseUKICmdline: true
            sysctls:
                vm.max_map_count: "262144"
            features:
                diskQuotaSupport: true
                kubePrism:
                    enabled: true
                    port: 7445
                hostDNS:
                    enabled: true
                    forwardKubeDNSToHost: true
            nodeLabels:
                node.kubernetes.io/instance-type: e2-standard-4
                talos.fn.crossplane.io/pool: batch
                talos.fn.crossplane.io/provider: gcp
                talos.fn.crossplane.io/site: ew1
                topology.kubernetes.io/region: europe-west1
                topology.kubernetes.io/zone: europe-west1-b
        cluster:
            id: czN72RO4xrnFQJME1_nUqRJPrMQrSy_erqUat79OCsk=
            secret: rRQPxx5oY4MsZ1i268Di9DqeHCrqVykNsnmWWoJv6Cc=
            controlPlane:
                endpoint: https://api.everywhere-894e43.internal:6443
            clusterName: everywhere
            network:
                dnsDomain: cluster.local
                podSubnets:
                    - 10.244.0.0/14
                serviceSubnets:
                    - 10.96.0.0/12
            token: sd53wg.x7c2xsg411qb9x7a
            ca:
                crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJpVENDQVMrZ0F3SUJBZ0lRZnNKVjdzNGRwZ0lXcGhCR0FpVjNDVEFLQmdncWhrak9QUVFEQWpBVk1STXcKRVFZRFZRUUtFd3ByZFdKbGNtNWxkR1Z6TUI0WERUSTJNVEl5TlRJeE1qZ3pNVm9YRFRNMk1USXlNakl4TWpnegpNVm93RlRFVE1CRUdBMVVFQ2hNS2EzVmlaWEp1WlhSbGN6QlpNQk1HQnlxR1NNNDlBZ0VHQ0NxR1NNNDlBd0VICkEwSUFCTUh2NGk2K0krck1YbnNCTGw0TVMvbTVTREM5dFU0ODlWOWQ3ckhWZDgxdVcxMkZyL0ZqU0NDS2tFd3kKQ1dCcDl2YTJETU9yOW83VUpaZEFhMnlYNXlpallUQmZNQTRHQTFVZER3RUIvd1FFQXdJQ2hEQWRCZ05WSFNVRQpGakFVQmdnckJnRUZCUWNEQVFZSUt3WUJCUVVIQXdJd0R3WURWUjBUQVFIL0JBVXdBd0VCL3pBZEJnTlZIUTRFCkZnUVU4SnZMUEZhVlRka0hNVDZFYTNmSW0wSDhQell3Q2dZSUtvWkl6ajBFQXdJRFNBQXdSUUlnZFVIc0Q4RFcKYnpxc0dwNEJWSFc1VnR1bGN6UzdSYldyUnZWOG5HRGNFZmdDSVFEYXgxY0ZRc3pBT2VQKzd4MmRTSFBCNjNLYgpSbEhoSVVray9kQlB1WUxjSlE9PQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
                key: ""
            discovery:
                enabled: true
                registries:
                    kubernetes:
                        disabled: true
                    service: {}
        ---
        apiVersion: v1alpha1
        kind: HostnameConfig
        auto: stable
        ---
        apiVersion: v1alpha1
        kind: DHCPv4Config
        name: eth0
        ignoreHostname: true
        ---
        apiVersion: v1alpha1
        kind: StaticHostConfig
        name: 10.0.0.2
        hostnames:
            - api.everywhere-894e43.internal
        ---
        apiVersion: v1alpha1
        kind: StaticHostConfig
        name: 10.0.0.3
        hostnames:
            - api.everywhere-894e43.internal
        ---
        apiVersion: v1alpha1
        kind: StaticHostConfig
        name: 10.0.0.4
        hostnames:
            - api.everywhere-894e43.internal
        ---
        apiVersion: v1alpha1
        kind: KubeSpanConfig
        enabled: true
        mtu: 1320
        ---
        apiVersion: v1alpha1
        kind: VolumeConfig
        name: STATE
        encryption:
            provider: luks2
            keys:
                - slot: 0
                  nodeID: {}
        ---
        apiVersion: v1alpha1
        kind: VolumeConfig
        name: EPHEMERAL
        encryption:
            provider: luks2
            keys:
                - slot: 0
                  nodeID: {}
        ---
        apiVersion: v1alpha1
        kind: TimeSyncConfig
        ntp:
            servers:
                - time.cloudflare.com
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
  - status: "True"
    type: Ready
  - status: "True"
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
  uid: uid-205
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
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
---
apiVersion: v1
data:
  config.yaml: dmVyc2lvbjogdjFhbHBoYTEKZGVidWc6IGZhbHNlCnBlcnNpc3Q6IHRydWUKbWFjaGluZToKICAgIHR5cGU6IHdvcmtlcgogICAgdG9rZW46IHl0MnZyNS5ja2R2YW54aXdyc2h2YWNkCiAgICBjYToKICAgICAgICBjcnQ6IExTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUpRYWtOQ09HRkJSRUZuUlVOQmFFSlRSVVU0TjJWMGJqSlNUM0F3WTNCV1dHcExOMmhOUVZWSFFYbDBiR05FUVZGTlVUUjNSRUZaUkZaUlVVc0tSWGRXTUZsWGVIWmpla0ZsUm5jd2VVNXFSWGxOYWxWNVRWUkpORTE2Um1GR2R6QjZUbXBGZVUxcVNYbE5WRWswVFhwR1lVMUNRWGhFYWtGTlFtZE9WZ3BDUVc5VVFsaFNhR0pIT1hwTlEyOTNRbEZaUkVzeVZuZEJlVVZCWTBkNGJqSldTemhsVTA1bmJrWXJZamhTTkVkWk5UUkViSFpKVkhKa0wxSTFUM0ZIQ2s0M1JHVm5iVEpxV1ZSQ1prMUJORWRCTVZWa1JIZEZRaTkzVVVWQmQwbERhRVJCWkVKblRsWklVMVZGUm1wQlZVSm5aM0pDWjBWR1FsRmpSRUZSV1VrS1MzZFpRa0pSVlVoQmQwbDNSSGRaUkZaU01GUkJVVWd2UWtGVmQwRjNSVUl2ZWtGa1FtZE9Wa2hSTkVWR1oxRlZSRWhxTkRONGVITlpWM2RwU0VsV2FncDJXRWw1WTJWUU5IWnpjM2RDVVZsRVN6SldkMEV3UlVGMmJYUXpaWGhWY3pWaFdqUTVXVEZaVVRWNlUwMXJVSHBNU0ZFNVUwbGhhaXRNTUhkS09WWkpDa3BMWms1a0szRlpZbkJwUzNwUFZWbzFVVmgzYmt4SVRsVnhhWEJpV1VGMU5WQnFUV1ZGU21sclVtNWtRMUU5UFFvdExTMHRMVVZPUkNCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2c9PQogICAgICAgIGtleTogIiIKICAgIGNlcnRTQU5zOiBbXQogICAga3ViZWxldDoKICAgICAgICBpbWFnZTogZ2hjci5pby9zaWRlcm9sYWJzL2t1YmVsZXQ6djEuMzQuMTAKICAgICAgICBleHRyYUNvbmZpZzoKICAgICAgICAgICAgcmVnaXN0ZXJXaXRoVGFpbnRzOgogICAgICAgICAgICAgICAgLSBlZmZlY3Q6IE5vU2NoZWR1bGUKICAgICAgICAgICAgICAgICAga2V5OiBleGFtcGxlLm9yZy9iYXRjaAogICAgICAgIGRlZmF1bHRSdW50aW1lU2VjY29tcFByb2ZpbGVFbmFibGVkOiB0cnVlCiAgICAgICAgbm9kZUlQOgogICAgICAgICAgICB2YWxpZFN1Ym5ldHM6CiAgICAgICAgICAgICAgICAtIDEwLjEuMTYuMC8yMAogICAgICAgIGRpc2FibGVNYW5pZmVzdHNEaXJlY3Rvcnk6IHRydWUKICAgIGluc3RhbGw6CiAgICAgICAgaW1hZ2U6IGZhY3RvcnkudGFsb3MuZGV2L2djcC1pbnN0YWxsZXIvMzc2NTY3OTg4YWQzNzAxMzhhZDhiMjY5ODIxMjM2N2I4ZWRjYjY5YjVmZDY4YzgwYmUxZjJlYzdkNjAzYjRiYTp2MS4xMy45CiAgICAgICAgd2lwZTogZmFsc2UKICAgICAgICBncnViVXNlVUtJQ21kbGluZTogdHJ1ZQogICAgc3lzY3RsczoKICAgICAgICB2bS5tYXhfbWFwX2NvdW50OiAiMjYyMTQ0IgogICAgZmVhdHVyZXM6CiAgICAgICAgZGlza1F1b3RhU3VwcG9ydDogdHJ1ZQogICAgICAgIGt1YmVQcmlzbToKICAgICAgICAgICAgZW5hYmxlZDogdHJ1ZQogICAgICAgICAgICBwb3J0OiA3NDQ1CiAgICAgICAgaG9zdEROUzoKICAgICAgICAgICAgZW5hYmxlZDogdHJ1ZQogICAgICAgICAgICBmb3J3YXJkS3ViZUROU1RvSG9zdDogdHJ1ZQogICAgbm9kZUxhYmVsczoKICAgICAgICBub2RlLmt1YmVybmV0ZXMuaW8vaW5zdGFuY2UtdHlwZTogZTItc3RhbmRhcmQtNAogICAgICAgIHRhbG9zLmZuLmNyb3NzcGxhbmUuaW8vcG9vbDogYmF0Y2gKICAgICAgICB0YWxvcy5mbi5jcm9zc3BsYW5lLmlvL3Byb3ZpZGVyOiBnY3AKICAgICAgICB0YWxvcy5mbi5jcm9zc3BsYW5lLmlvL3NpdGU6IGV3MQogICAgICAgIHRvcG9sb2d5Lmt1YmVybmV0ZXMuaW8vcmVnaW9uOiBldXJvcGUtd2VzdDEKICAgICAgICB0b3BvbG9neS5rdWJlcm5ldGVzLmlvL3pvbmU6IGV1cm9wZS13ZXN0MS1iCmNsdXN0ZXI6CiAgICBpZDogY3pONzJSTzR4cm5GUUpNRTFfblVxUkpQck1RclN5X2VycVVhdDc5T0Nzaz0KICAgIHNlY3JldDogclJRUHh4NW9ZNE1zWjFpMjY4RGk5RHFlSENycVZ5a05zbm1XV29KdjZDYz0KICAgIGNvbnRyb2xQbGFuZToKICAgICAgICBlbmRwb2ludDogaHR0cHM6Ly9hcGkuZXZlcnl3aGVyZS04OTRlNDMuaW50ZXJuYWw6NjQ0MwogICAgY2x1c3Rlck5hbWU6IGV2ZXJ5d2hlcmUKICAgIG5ldHdvcms6CiAgICAgICAgZG5zRG9tYWluOiBjbHVzdGVyLmxvY2FsCiAgICAgICAgcG9kU3VibmV0czoKICAgICAgICAgICAgLSAxMC4yNDQuMC4wLzE0CiAgICAgICAgc2VydmljZVN1Ym5ldHM6CiAgICAgICAgICAgIC0gMTAuOTYuMC4wLzEyCiAgICB0b2tlbjogc2Q1M3dnLng3YzJ4c2c0MTFxYjl4N2EKICAgIGNhOgogICAgICAgIGNydDogTFMwdExTMUNSVWRKVGlCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2sxSlNVSnBWRU5EUVZNclowRjNTVUpCWjBsUlpuTktWamR6TkdSd1owbFhjR2hDUjBGcFZqTkRWRUZMUW1kbmNXaHJhazlRVVZGRVFXcEJWazFTVFhjS1JWRlpSRlpSVVV0RmQzQnlaRmRLYkdOdE5XeGtSMVo2VFVJMFdFUlVTVEpOVkVsNVRsUkplRTFxWjNwTlZtOVlSRlJOTWsxVVNYbE5ha2w0VFdwbmVncE5WbTkzUmxSRlZFMUNSVWRCTVZWRlEyaE5TMkV6Vm1sYVdFcDFXbGhTYkdONlFscE5RazFIUW5seFIxTk5ORGxCWjBWSFEwTnhSMU5OTkRsQmQwVklDa0V3U1VGQ1RVaDJOR2sySzBrcmNrMVlibk5DVEd3MFRWTXZiVFZUUkVNNWRGVTBPRGxXT1dRM2NraFdaRGd4ZFZjeE1rWnlMMFpxVTBORFMydEZkM2tLUTFkQ2NEbDJZVEpFVFU5eU9XODNWVXBhWkVGaE1ubFlOWGxwYWxsVVFtWk5RVFJIUVRGVlpFUjNSVUl2ZDFGRlFYZEpRMmhFUVdSQ1owNVdTRk5WUlFwR2FrRlZRbWRuY2tKblJVWkNVV05FUVZGWlNVdDNXVUpDVVZWSVFYZEpkMFIzV1VSV1VqQlVRVkZJTDBKQlZYZEJkMFZDTDNwQlpFSm5UbFpJVVRSRkNrWm5VVlU0U25aTVVFWmhWbFJrYTBoTlZEWkZZVE5tU1cwd1NEaFFlbGwzUTJkWlNVdHZXa2w2YWpCRlFYZEpSRk5CUVhkU1VVbG5aRlZJYzBRNFJGY0tZbnB4YzBkd05FSldTRmMxVm5SMWJHTjZVemRTWWxkeVVuWldPRzVIUkdORlptZERTVkZFWVhneFkwWlJjM3BCVDJWUUt6ZDRNbVJUU0ZCQ05qTkxZZ3BTYkVob1NWVnJheTlrUWxCMVdVeGpTbEU5UFFvdExTMHRMVVZPUkNCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2c9PQogICAgICAgIGtleTogIiIKICAgIGRpc2NvdmVyeToKICAgICAgICBlbmFibGVkOiB0cnVlCiAgICAgICAgcmVnaXN0cmllczoKICAgICAgICAgICAga3ViZXJuZXRlczoKICAgICAgICAgICAgICAgIGRpc2FibGVkOiB0cnVlCiAgICAgICAgICAgIHNlcnZpY2U6IHt9Ci0tLQphcGlWZXJzaW9uOiB2MWFscGhhMQpraW5kOiBIb3N0bmFtZUNvbmZpZwphdXRvOiBzdGFibGUKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IERIQ1B2NENvbmZpZwpuYW1lOiBldGgwCmlnbm9yZUhvc3RuYW1lOiB0cnVlCi0tLQphcGlWZXJzaW9uOiB2MWFscGhhMQpraW5kOiBTdGF0aWNIb3N0Q29uZmlnCm5hbWU6IDEwLjAuMC4yCmhvc3RuYW1lczoKICAgIC0gYXBpLmV2ZXJ5d2hlcmUtODk0ZTQzLmludGVybmFsCi0tLQphcGlWZXJzaW9uOiB2MWFscGhhMQpraW5kOiBTdGF0aWNIb3N0Q29uZmlnCm5hbWU6IDEwLjAuMC4zCmhvc3RuYW1lczoKICAgIC0gYXBpLmV2ZXJ5d2hlcmUtODk0ZTQzLmludGVybmFsCi0tLQphcGlWZXJzaW9uOiB2MWFscGhhMQpraW5kOiBTdGF0aWNIb3N0Q29uZmlnCm5hbWU6IDEwLjAuMC40Cmhvc3RuYW1lczoKICAgIC0gYXBpLmV2ZXJ5d2hlcmUtODk0ZTQzLmludGVybmFsCi0tLQphcGlWZXJzaW9uOiB2MWFscGhhMQpraW5kOiBLdWJlU3BhbkNvbmZpZwplbmFibGVkOiB0cnVlCm10dTogMTMyMAotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogVm9sdW1lQ29uZmlnCm5hbWU6IFNUQVRFCmVuY3J5cHRpb246CiAgICBwcm92aWRlcjogbHVrczIKICAgIGtleXM6CiAgICAgICAgLSBzbG90OiAwCiAgICAgICAgICBub2RlSUQ6IHt9Ci0tLQphcGlWZXJzaW9uOiB2MWFscGhhMQpraW5kOiBWb2x1bWVDb25maWcKbmFtZTogRVBIRU1FUkFMCmVuY3J5cHRpb246CiAgICBwcm92aWRlcjogbHVrczIKICAgIGtleXM6CiAgICAgICAgLSBzbG90OiAwCiAgICAgICAgICBub2RlSUQ6IHt9Ci0tLQphcGlWZXJzaW9uOiB2MWFscGhhMQpraW5kOiBUaW1lU3luY0NvbmZpZwpudHA6CiAgICBzZXJ2ZXJzOgogICAgICAgIC0gdGltZS5jbG91ZGZsYXJlLmNvbQo=
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: config-batch-europe-west1-b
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
  uid: uid-76
type: Opaque
---
apiVersion: v1
data:
  config.yaml: dmVyc2lvbjogdjFhbHBoYTEKZGVidWc6IGZhbHNlCnBlcnNpc3Q6IHRydWUKbWFjaGluZToKICAgIHR5cGU6IGNvbnRyb2xwbGFuZQogICAgdG9rZW46IHl0MnZyNS5ja2R2YW54aXdyc2h2YWNkCiAgICBjYToKICAgICAgICBjcnQ6IExTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUpRYWtOQ09HRkJSRUZuUlVOQmFFSlRSVVU0TjJWMGJqSlNUM0F3WTNCV1dHcExOMmhOUVZWSFFYbDBiR05FUVZGTlVUUjNSRUZaUkZaUlVVc0tSWGRXTUZsWGVIWmpla0ZsUm5jd2VVNXFSWGxOYWxWNVRWUkpORTE2Um1GR2R6QjZUbXBGZVUxcVNYbE5WRWswVFhwR1lVMUNRWGhFYWtGTlFtZE9WZ3BDUVc5VVFsaFNhR0pIT1hwTlEyOTNRbEZaUkVzeVZuZEJlVVZCWTBkNGJqSldTemhsVTA1bmJrWXJZamhTTkVkWk5UUkViSFpKVkhKa0wxSTFUM0ZIQ2s0M1JHVm5iVEpxV1ZSQ1prMUJORWRCTVZWa1JIZEZRaTkzVVVWQmQwbERhRVJCWkVKblRsWklVMVZGUm1wQlZVSm5aM0pDWjBWR1FsRmpSRUZSV1VrS1MzZFpRa0pSVlVoQmQwbDNSSGRaUkZaU01GUkJVVWd2UWtGVmQwRjNSVUl2ZWtGa1FtZE9Wa2hSTkVWR1oxRlZSRWhxTkRONGVITlpWM2RwU0VsV2FncDJXRWw1WTJWUU5IWnpjM2RDVVZsRVN6SldkMEV3UlVGMmJYUXpaWGhWY3pWaFdqUTVXVEZaVVRWNlUwMXJVSHBNU0ZFNVUwbGhhaXRNTUhkS09WWkpDa3BMWms1a0szRlpZbkJwUzNwUFZWbzFVVmgzYmt4SVRsVnhhWEJpV1VGMU5WQnFUV1ZGU21sclVtNWtRMUU5UFFvdExTMHRMVVZPUkNCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2c9PQogICAgICAgIGtleTogTFMwdExTMUNSVWRKVGlCRlJESTFOVEU1SUZCU1NWWkJWRVVnUzBWWkxTMHRMUzBLVFVNMFEwRlJRWGRDVVZsRVN6SldkMEpEU1VWSlNIZ3JVMU0zTlhKMWNWbFFWbk5JTVhGeGJITldZVkIzT0V0elpUVTFMekJyYTFGek5FMUZObkp4VmdvdExTMHRMVVZPUkNCRlJESTFOVEU1SUZCU1NWWkJWRVVnUzBWWkxTMHRMUzBLCiAgICBjZXJ0U0FOczoKICAgICAgICAtIGFwaS5ldmVyeXdoZXJlLTg5NGU0My5pbnRlcm5hbAogICAgICAgIC0ga3ViZS5leGFtcGxlLm9yZwogICAga3ViZWxldDoKICAgICAgICBpbWFnZTogZ2hjci5pby9zaWRlcm9sYWJzL2t1YmVsZXQ6djEuMzQuMTAKICAgICAgICBkZWZhdWx0UnVudGltZVNlY2NvbXBQcm9maWxlRW5hYmxlZDogdHJ1ZQogICAgICAgIG5vZGVJUDoKICAgICAgICAgICAgdmFsaWRTdWJuZXRzOgogICAgICAgICAgICAgICAgLSAxMC4wLjAuMi8zMgogICAgICAgIGRpc2FibGVNYW5pZmVzdHNEaXJlY3Rvcnk6IHRydWUKICAgIGluc3RhbGw6CiAgICAgICAgaW1hZ2U6IGZhY3RvcnkudGFsb3MuZGV2L2hjbG91ZC1pbnN0YWxsZXIvMzc2NTY3OTg4YWQzNzAxMzhhZDhiMjY5ODIxMjM2N2I4ZWRjYjY5YjVmZDY4YzgwYmUxZjJlYzdkNjAzYjRiYTp2MS4xMy45CiAgICAgICAgd2lwZTogZmFsc2UKICAgICAgICBncnViVXNlVUtJQ21kbGluZTogdHJ1ZQogICAgZmVhdHVyZXM6CiAgICAgICAgZGlza1F1b3RhU3VwcG9ydDogdHJ1ZQogICAgICAgIGt1YmVQcmlzbToKICAgICAgICAgICAgZW5hYmxlZDogdHJ1ZQogICAgICAgICAgICBwb3J0OiA3NDQ1CiAgICAgICAgaG9zdEROUzoKICAgICAgICAgICAgZW5hYmxlZDogdHJ1ZQogICAgICAgICAgICBmb3J3YXJkS3ViZUROU1RvSG9zdDogdHJ1ZQogICAgbm9kZUxhYmVsczoKICAgICAgICBpbnN0YW5jZS5oZXR6bmVyLmNsb3VkL3Byb3ZpZGVkLWJ5OiBjbG91ZAogICAgICAgIG5vZGUua3ViZXJuZXRlcy5pby9leGNsdWRlLWZyb20tZXh0ZXJuYWwtbG9hZC1iYWxhbmNlcnM6ICIiCiAgICAgICAgbm9kZS5rdWJlcm5ldGVzLmlvL2luc3RhbmNlLXR5cGU6IGN4MjMKICAgICAgICB0YWxvcy5mbi5jcm9zc3BsYW5lLmlvL3Bvb2w6IGNvbnRyb2wtcGxhbmUKICAgICAgICB0YWxvcy5mbi5jcm9zc3BsYW5lLmlvL3Byb3ZpZGVyOiBoY2xvdWQKICAgICAgICB0b3BvbG9neS5rdWJlcm5ldGVzLmlvL3JlZ2lvbjogZnNuMQogICAgICAgIHRvcG9sb2d5Lmt1YmVybmV0ZXMuaW8vem9uZTogZnNuMQpjbHVzdGVyOgogICAgaWQ6IGN6TjcyUk80eHJuRlFKTUUxX25VcVJKUHJNUXJTeV9lcnFVYXQ3OU9Dc2s9CiAgICBzZWNyZXQ6IHJSUVB4eDVvWTRNc1oxaTI2OERpOURxZUhDcnFWeWtOc25tV1dvSnY2Q2M9CiAgICBjb250cm9sUGxhbmU6CiAgICAgICAgZW5kcG9pbnQ6IGh0dHBzOi8vYXBpLmV2ZXJ5d2hlcmUtODk0ZTQzLmludGVybmFsOjY0NDMKICAgIGNsdXN0ZXJOYW1lOiBldmVyeXdoZXJlCiAgICBuZXR3b3JrOgogICAgICAgIGNuaToKICAgICAgICAgICAgbmFtZTogZmxhbm5lbAogICAgICAgICAgICBmbGFubmVsOgogICAgICAgICAgICAgICAgZXh0cmFBcmdzOgogICAgICAgICAgICAgICAgICAgIC0gLS1pZmFjZS1yZWdleD1eKDEwXC4wXC4oMFwuKFxkfDFcZHwyXGR8M1xkfDRcZHw1XGR8NlxkfDdcZHw4XGR8OVxkfDEwXGR8MTFcZHwxMlswMTIzNDc4OV18MTNcZHwxNFxkfDE1XGR8MTZcZHwxN1xkfDE4XGR8MTlcZHwyMFxkfDIxXGR8MjJcZHwyM1xkfDI0XGR8MjVbMDEyMzQ1XSl8KFsxMjM0NTY3ODldfDFcZHwyXGR8M1xkfDRcZHw1XGR8NlxkfDdcZHw4XGR8OVxkfDEwXGR8MTFcZHwxMlxkfDEzXGR8MTRcZHwxNVxkfDE2XGR8MTdcZHwxOFxkfDE5XGR8MjBcZHwyMVxkfDIyXGR8MjNcZHwyNFxkfDI1WzAxMjM0NV0pXC5cZCspfDEwXC4xXC4oMzFcLihcZHwxXGR8MlxkfDNcZHw0XGR8NVxkfDZcZHw3XGR8OFxkfDlcZHwxMFxkfDExXGR8MTJcZHwxM1xkfDE0XGR8MTVcZHwxNlxkfDE3XGR8MThcZHwxOVxkfDIwXGR8MjFcZHwyMlxkfDIzXGR8MjRcZHwyNVswMTI0NV0pfCgxWzY3ODldfDJcZHwzMClcLlxkKyl8MTBcLjFcLlswMTIzXVwuXGQrKSQKICAgICAgICBkbnNEb21haW46IGNsdXN0ZXIubG9jYWwKICAgICAgICBwb2RTdWJuZXRzOgogICAgICAgICAgICAtIDEwLjI0NC4wLjAvMTQKICAgICAgICBzZXJ2aWNlU3VibmV0czoKICAgICAgICAgICAgLSAxMC45Ni4wLjAvMTIKICAgIHRva2VuOiBzZDUzd2cueDdjMnhzZzQxMXFiOXg3YQogICAgc2VjcmV0Ym94RW5jcnlwdGlvblNlY3JldDogajZteVZodmpCY01Eb3BqYU9zQTh1ei9YV203N1VjWkVpWCtGaDJWeWFQUT0KICAgIGNhOgogICAgICAgIGNydDogTFMwdExTMUNSVWRKVGlCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2sxSlNVSnBWRU5EUVZNclowRjNTVUpCWjBsUlpuTktWamR6TkdSd1owbFhjR2hDUjBGcFZqTkRWRUZMUW1kbmNXaHJhazlRVVZGRVFXcEJWazFTVFhjS1JWRlpSRlpSVVV0RmQzQnlaRmRLYkdOdE5XeGtSMVo2VFVJMFdFUlVTVEpOVkVsNVRsUkplRTFxWjNwTlZtOVlSRlJOTWsxVVNYbE5ha2w0VFdwbmVncE5WbTkzUmxSRlZFMUNSVWRCTVZWRlEyaE5TMkV6Vm1sYVdFcDFXbGhTYkdONlFscE5RazFIUW5seFIxTk5ORGxCWjBWSFEwTnhSMU5OTkRsQmQwVklDa0V3U1VGQ1RVaDJOR2sySzBrcmNrMVlibk5DVEd3MFRWTXZiVFZUUkVNNWRGVTBPRGxXT1dRM2NraFdaRGd4ZFZjeE1rWnlMMFpxVTBORFMydEZkM2tLUTFkQ2NEbDJZVEpFVFU5eU9XODNWVXBhWkVGaE1ubFlOWGxwYWxsVVFtWk5RVFJIUVRGVlpFUjNSVUl2ZDFGRlFYZEpRMmhFUVdSQ1owNVdTRk5WUlFwR2FrRlZRbWRuY2tKblJVWkNVV05FUVZGWlNVdDNXVUpDVVZWSVFYZEpkMFIzV1VSV1VqQlVRVkZJTDBKQlZYZEJkMFZDTDNwQlpFSm5UbFpJVVRSRkNrWm5VVlU0U25aTVVFWmhWbFJrYTBoTlZEWkZZVE5tU1cwd1NEaFFlbGwzUTJkWlNVdHZXa2w2YWpCRlFYZEpSRk5CUVhkU1VVbG5aRlZJYzBRNFJGY0tZbnB4YzBkd05FSldTRmMxVm5SMWJHTjZVemRTWWxkeVVuWldPRzVIUkdORlptZERTVkZFWVhneFkwWlJjM3BCVDJWUUt6ZDRNbVJUU0ZCQ05qTkxZZ3BTYkVob1NWVnJheTlrUWxCMVdVeGpTbEU5UFFvdExTMHRMVVZPUkNCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2c9PQogICAgICAgIGtleTogTFMwdExTMUNSVWRKVGlCRlF5QlFVa2xXUVZSRklFdEZXUzB0TFMwdENrMUlZME5CVVVWRlNVeFdNMDlPTkZwWldIVnVlaTlhZVd0YVNXRmhkbWhqZW1aYWRUTnFNMUZrVEdWWVZrdDRjbGwyY0RkdlFXOUhRME54UjFOTk5Ea0tRWGRGU0c5VlVVUlJaMEZGZDJVdmFVeHlOR28yYzNobFpYZEZkVmhuZUV3cllteEpUVXd5TVZScWVqRllNVE4xYzJSV00zcFhOV0pZV1ZkMk9GZE9TUXBKU1hGUlZFUkpTbGxIYmpJNWNsbE5keloyTW1wMFVXeHNNRUp5WWtwbWJrdEJQVDBLTFMwdExTMUZUa1FnUlVNZ1VGSkpWa0ZVUlNCTFJWa3RMUzB0TFFvPQogICAgYWdncmVnYXRvckNBOgogICAgICAgIGNydDogTFMwdExTMUNSVWRKVGlCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2sxSlNVSllla05EUVZGaFowRjNTVUpCWjBsU1FVeEhhRmxqYTFWalFXdEljVUp3WkVvcmFrTnhiVWwzUTJkWlNVdHZXa2w2YWpCRlFYZEpkMEZFUVdVS1JuY3dlVTVxUlhsTmFsVjVUVlJKTkUxNlJtRkdkekI2VG1wRmVVMXFTWGxOVkVrMFRYcEdZVTFCUVhkWFZFRlVRbWRqY1docmFrOVFVVWxDUW1kbmNRcG9hMnBQVUZGTlFrSjNUa05CUVZKVE5EVXhiWGRvVVRNeFpIWlliRGhZTm5Cc2FrVXZNbEJHVGxOTGVteDBUbmxFY25keWNGUjJTRFJwUzNNMldpODNDbFZ2T0dab05EZEVNWEp4Ym1WWFdqSjBXamRwVjFBNVV6aFVSbE5wWlRsa1EzZDBOVzh5UlhkWWVrRlBRbWRPVmtoUk9FSkJaamhGUWtGTlEwRnZVWGNLU0ZGWlJGWlNNR3hDUWxsM1JrRlpTVXQzV1VKQ1VWVklRWGRGUjBORGMwZEJVVlZHUW5kTlEwMUJPRWRCTVZWa1JYZEZRaTkzVVVaTlFVMUNRV1k0ZHdwSVVWbEVWbEl3VDBKQ1dVVkdRVkZPZEdGWk1FdFZLMnd4YUdKeWNtSXdaRmM0VDJsck9TdHBUVUZ2UjBORGNVZFRUVFE1UWtGTlEwRXdZMEZOUlZGRENrbElObFV5WVVweGJUUXJZbUZEYzJFMk1uUlFNVTVUV0ZkQ2NtTmhka0Z4TkZaTmRGSnhablpsTlZaMlFXbEJUeTlUV0ZNMUx5dERPVVJrU0hjMVFqRUtaVE54TjJacmFqTTVXVGRxU2pGNWVWVkxXRFpqYVV4aWRHYzlQUW90TFMwdExVVk9SQ0JEUlZKVVNVWkpRMEZVUlMwdExTMHRDZz09CiAgICAgICAga2V5OiBMUzB0TFMxQ1JVZEpUaUJGUXlCUVVrbFdRVlJGSUV0RldTMHRMUzB0Q2sxSVkwTkJVVVZGU1VKS2JXMWphV3hoUWtSTWFuVkRaVkppV1doSE5YRmtaM0JNZFRJNE5YcHlLek13WWxaeGRDOWtiMmh2UVc5SFEwTnhSMU5OTkRrS1FYZEZTRzlWVVVSUlowRkZWWFZQWkZwelNWVk9PVmhpTVRWbVJpdHhXbGw0VURscWVGUlZhWE0xWWxSalp6WTRTelpWTjNnclNXbHlUMjFtS3pGTFVBcElOR1ZQZHpsaE5uQXpiRzFrY2xkbE5HeHFMMVYyUlhoVmIyNTJXRkZ6VEdWUlBUMEtMUzB0TFMxRlRrUWdSVU1nVUZKSlZrRlVSU0JMUlZrdExTMHRMUW89CiAgICBzZXJ2aWNlQWNjb3VudDoKICAgICAgICBrZXk6IExTMHRMUzFDUlVkSlRpQlNVMEVnVUZKSlZrRlVSU0JMUlZrdExTMHRMUXBOU1VsS1MxRkpRa0ZCUzBOQlowVkJlREE0YkZZd2JqaGlPVEZhU205a1IyVTNOSFkzVmpCWlJscG5PRlJ1Ums4eUwxTkpVM2RPYURWMFdWUkZSR1ExQ201SlJXWjNkSEJpWlM4d1ptTjFNSGxTUjNrNFRFMVVPWEpzTldwSFZsZExObkpFVEZFM2MxZElUWFZJUzFFNFpXZzVUVGRUUVhSMVkzRkhWRmRKYkhVS1lXRkRaMEppTlhoUmRUVTFNemR2VnpaM2VUZExOQzh4U25adlZYUldNVVZyUlVaaWVXTk5iMnQ0ZDFKamVXSlpVR2RQY1daNlUzWkJMM05PZG01V1RBcEllV05OZW1JNWVrcDJNbmt5YjFsWWVURkVXako1V0VGYVpFUmhXVE5qWkN0a1UybGFaaTlsY2pkTEwzbzJkeTh2VkdWWlVWRnFRVzVEWjFsbk4xaERDazFXZWtGMU4ySm9kVVV3Y1ZVNGRuZGFLM05ZYlZKNFpFeGxXa1pIYjJjMmVsRkVkbkEyVDBZMlNtTnhUMUJITVVacU0wMXNRbU56WmpadVFXaFhWVklLTUZsS1pWZHFVVUZZU1U4eVFXYzFjMmhpUm5NNVpFSllRVEl6ZUVkbmVqSnRaVEZSYldaWldXb3haazByZVhwWWEwbENXRTFLVVRselFVMTZNMDFNT0FwbE5rcGhNRnBHY0hOaU9FOHZZV0Z0YlZkTmIySkJiVWt2T0ZOQ1JrVktlRVpUVW1kVGVHNXNTRlJPYVVNdmR6VktkVUkxYm1VeU9VbFJhVlJTVjBKTUNtSjJaRXRETW5odlNYUnlNbWxwZVhKRlJERlJMMEZTT0RGSWJtWTVlVFZ2WVhkdFdrc3haM05yYlVaWGJWaDNhak42ZWs1bkx5ODVVRmxLYzJNM04xTUtOa3d5YmxNNFEyTlZVVzB5U0ZreFYwcDVNRzlSYWpKeGVIRnNOVWM1YlZWU2JrUXZhWFZQY0RKbmNTc3JVR0phVTFJclEyZEZXazFhYmpoeWNXOUpiZ3BDVkVkc1RUVjBVaXQwSzBrMGNFUXpabk12ZVZkMFZpOXRhblJoVTBKdFNYTk1XRnB0WkdWMVFrbEllVE5UVVZCbGIyNHplVWR4Y0ZreldVNTJOMk15Q2xBdk5UTTBkVVpaTldKRE9DOXdiM0YzVWtaak9GUlBOV0prVlZCV2RtSm1iVE5rVW5GMGVUUlZURzAzSzBWdlZHTTFUMFo0VTFVdlFWbGpRMEYzUlVFS1FWRkxRMEZuUVVOTGVsYzRlamRZWkU5S01uUmphbXRpVWtNeGJEVTVVa2tyYVdoQlNDOTFSVEYxTWtGTVNuVkpjMHRqVjNaUVIwUnBOWE5FZFhGWGVBbzJiemd5VFZCRVlrWjFXVm96T0VjclYzUnlaSGg1VEU5SlpGVTBLMkl6YjJKaWVFSnZPVmw0VG01aGJHbFBaMGROY25adWRYSjFkbk0zVWxST2VIRTNDbEpGY2tkRmFUUktSalZ3Wm1jMGVuZG9SRmhoUkVsVmVXVnNPRVpWZDJkTWRHeFVSR0pCVVRObkwyUkZkRVIyUm0xSVdFVnllRkphUXpWUE9IRlhjbmtLZVhNdmQydE5OR1pOVjJGaVRYSjFkVmd2VEdJeVVsTk5kR0pHV0RKSlRUUmFhbTFNYVZCcVowa3ZSMWRsYlN0bFNIUkhWRXcxTXk5dmJEUjBXVFZyTVFwM05rVjVVMFI1ZHpWTmRUUlljekpCVFd4NWVYUnNjMU5DU2xWd1ZVSTBNMDEwZFdWTlRHNHJiR292WVdkVlJqWjBTRUl5U2pkWGRXWTJjR2x0WjIxM0NraEtielV5VkdRMWNYRjBlV3MxY25oRmVUZHVOSE0yUkVGMGN6VkdaVlpYTVc1Q01teEdhWE5VVW1oQ1RTOWFWR2RNYm1aSWJXbFhMMHg1TW1ab1ptd0tUV3hLYkdaalZUbEhiMDlyZVdaUlNEQlZSM0pOVEZSeU9GaDVhR2RZVUM5WWQzWm5NV2cyVW5jeFNUTkJSRkJMVTJsUFoyRTVTalZvYzBFMGNtOXVjd3BSZFVoR1JGVTBiRWxhU25vNVEybHhNRlZTV0dKc04wNHJibFEzVlZCM1JWUTRRVWN4VGpCSFYzaEZNMDEwUkZoRGRIcHBMMGRVVVhvd2FtVk1NSFV4Q2lzMlZrOHliMGx6TlRWRE9EUjVXalp4T0ZKWU9WUnlRMUJ6UWpCUVltZHpObUYzZFROclZYVlhLMlVyTUc5VGRVRjBSalJOYkhSeVJXRldlRzVQZFhRS2VIRlNWMGRYTlhKWlV6ZFJjbE5yTTNoWVRrZ3ZOVE5sYVRSUVUyNUtiM3BpVkRkd01YWk1VWEJCTlRod2IwcEdSR3hDUVdacFF6a3ZhMnQ2VDFaWU5nbzBXSGRzY1c1T09HcGpaRkk1T1VOcWMyaG5hRFZpYkdNMk5qTTJWVTRyYUROa0wwWm1Samd6TkhSYU0yVTVZelJCVVV0RFFWRkZRVE0xWVdwdGJtWmhDbkZFU0VsbFQyWldia0l6T1ZrM1JFa3ljR1JZWmtWNlkwcFhUR2RxZVU1R2MweHlSVTlXT0ZOaGVWRXhSRzFMUTFCbE1GaGxUa3RKTDNSTmJHbE5NVUVLZWxWVVRGWTJUR2N2TjJWaGNFTTVkMnhEVEZnMVZ6UlJOVUZaVEVWcE5IUk1TR1ZRVEZkMlNuSktUSGR1V0hvM1FUSnpURkZWWjNkdlZ6VmhXRloyTlFvMWFtVkhVVWRGY1VSRlUwUlNhbVY2YWpOcU5VSkRaamRMUVUxSFJqRlVlRTh6UzNReFRtdHNjak4zWmpONmFYVjNiRlZGY2tSd1pUSnVkM0pqVFZZeUNsaEJWekF4V25wV1JYVjVaVUV6YUhCUWJuTlBObXM0V0dSS2MxbFlZVEl6VjJsT1QyaHZTSHBsU3poTlEweDBOMUIwV0hwRE1HbFFVeTlOYmxVcllta0tWbU5WYkZkeVVXVlJZWFl3VkZoMFR6Qnpka1I2VWpKVGNFbGtTVVpKWmxWd1RsSm1VSE40ZG1aeU1qWlFlREpRVldjMFpEWnFUalpuZFV4bk5WUlFSZ3BIV0dodEwxSlVRa3B1VVdGRWQwdERRVkZGUVRWRVQwRTRiMGQyVFRZNWJFa3hZVWd3U0RrMmQyaG9NMllyU21sUVNWWnhTMGxETW1rME0xZFJibkpPQ2tNdmNsVjJUalZ3YjJzelRHRTVkM0U1V25Gb0sxSm5PRlZVVjI5QlZHZFlhM1ZZYm1wS2QwUXlibWx1TTJZeWF5OVRSV0VyYkVodmFGZE5UblpxZFc0S2RXc3dVRXByUlRkWWVWcDBVSFZsTVRWTmNrNDFPREpOWVVOd1VEUmhja2xKWld0VWJGQkNSQ3MxTWpaYVJtZzJhak5YVDJaSE5XWlNPRTFzTUd4aU13cG1WVWxIY0ZwaVVtVkpNMkowUzBZdlRFNVBkaXRVZG5Gd0wwTjZXRmh0TWxoRVpqUjJlamRHZVhGbWNXcHhOa2MzUWs1TmFVbElVV05aU1ZaRGIzQkNDbkZSS3pobU9VOHhVRmQzUjBWblkxZ3haMWsxS3paVGVrZ3dTVTVPZFVFMVUwUkdZMFI0T0VkMmJsbHRlbkZQYzBsaFVuZEtaRXRSVVRSbWRVb3lTMm9LUVcxbFUySllkWE5EYkVKWk1IUlFVM1I1WlVkSFRHeG5WVXRzTUd0M1ZVTkJUMFZCZEVwa05VTlJTME5CVVVWQmJGZFphblJoUW0xak9FdHZSVTV1WndwaGRYWkVSalo2VmpKUVNVNVlRbkJFWXpWMlNreDJka1J2YkRVMWNGWm5OR2d5ZW5aSmMybENMMGd3UkVaU1IyZDRjREI0TVVkS1NqZGFPRTVRUjJGNUNtSXdkM2QzV1hGT1lpODJSVkZ0U3pCWFNtdE9Tbkl6UTBrMVpGVkVWMkZpYjBoMWFUSmhhbU5XVTBabGNVOVdhVEJWZEdGcFJURm5RWGQxVVRSck0wc0taV1EwUWpGYVdqaHVaRFpaYW1OV2JGWm5kMGhOZFc1dlRYVXZhVFZZYldaaE9ETkdkMnBOZFRKME1WTlFVRGRZZVV0bU1XOTFibVYwTkdnNGJEaDFkUXAxU0VaM0swTkxjVTlFZVdvM056Wm1hbkZRWm5WVFJFNW9hVnBZV0hoMFVVazFSR0oxY1RSRWIxTXpNbk01UW5SS04wOHlNRXRLVkVaRWNXbFNhVkpoQ200d2ExWXJablowTlVnMlVrOHJjVXA0VUZFNFNISlFVVk0zT0RSVlZUZHlTbFZaUkZGQk9IaGhRVkJWZVRGNFVXWlZjVFpQV1hwS1NUaGlTRVZyTm1VS04xZElaekIzUzBOQlVVSXhibTlLUVM5RmVrVmtRWFpMUTJkcFdXczBkeTlVU1UxVVdFTnFUVVIxZG01cmJXZEZVMEZtSzFobVRXWXdTbTlxSzNaTmVBcFlOakpSYlROMFl5dGxWM2RWVTJsT2NIWXhRVWMxZDNrM0sweElNalJaTURkbGJVRkNkMDF4U1ZFd1duQnRkMVpxUkdWRFRFcGtTRGd2TTNnNWNqbFhDbFJMVlZWUWFsQklhVU40VnpWUFFWRjBTRnBXTVRCUGRVUnpZekJDYURkVlMzSnFkV3BhWjIxS2VUVlpkbW8zU0RaNlMzTldibnBpYURsUFRFNDVRV2dLZEdWU1prWnljRWszV21OUEwwTXpNMlkxTTBSbFZEbG5RM014WjB4VlpXWkxObk1yTDFnck0xbEVPR0pSVDFkcFF6WXdlWE5KTkd4VFIwbGpPVWsyS3dvMlRsYzRTbmRJU0VrMVFuaFFjbEJCVldKbmFqVTNRU3R2U1hCV2JFOVdVamtyTkV0d1pIWk1kakJwTm1obGQzSnJiakZUZFZsc1VtSlFZbEpFVjFKbkNrMUpaVWh4ZG5jMWQwNXdhVVptU1hCM1VqSXZlRlkwUWlzdllqQklabkZhUVc5SlFrRlJRMWhuVlZWemJuZzJNamQzVDNaTGIwZDFTMU5wZDB4M1pqUUtUR2xHY0VGelEyTkRlV0pwVkVaYWVrMTRLemRuYTJ0WGVYWklVVGxRWVhkdFduaDJNQzlOWlU5MFR6VmhTbVJOWVM5VmRIVlBXVlpLUW5kMVJFMWxad292UjBsMWQxSjVkRFpsVWpOYVVHdHlWekJZVEU1RllVWklTbGhhYjNOTmQyUjFRMmRXY25SblIzVkNNVmxGUm5Cb1VFdGtlbTlhVmtaNmREbDVkbVJVQ2pseE0zZ3dNR2tyY2xscE9FeGlaR3RJZFZSVU5uQlBVRmgwVGxCSlFVWk5Na3gxVkdScE5sTklVa3h2ZDJaSGExbFRObXdyWkZwbE5ISjNRVTV6Y3pZS01IWlJVMVZ3Y1dob00ybGFZakpISzFSemJ6WXlkMnBhV0dSbmFqZDBWelY1YUVOU1ZVRldlRk54UW5kS2VHTlNOR1IwVVRWV2MxcHhlRlEwTTNoNlVRcElaR1JQWlc1T1IyTXdWRzV4VEhod2JWTjBXVU14VVRCdFdtODFSWFpaY0ZORmVIWklTRFJsV2taMU0yTnlWR3hFTWxJNWJGZExORXBJYmpJS0xTMHRMUzFGVGtRZ1VsTkJJRkJTU1ZaQlZFVWdTMFZaTFMwdExTMEsKICAgIGFwaVNlcnZlcjoKICAgICAgICBpbWFnZTogcmVnaXN0cnkuazhzLmlvL2t1YmUtYXBpc2VydmVyOnYxLjM0LjEwCiAgICAgICAgY2VydFNBTnM6CiAgICAgICAgICAgIC0gYXBpLmV2ZXJ5d2hlcmUtODk0ZTQzLmludGVybmFsCiAgICAgICAgICAgIC0ga3ViZS5leGFtcGxlLm9yZwogICAgICAgICAgICAtIDEwLjAuMC4xMjYKICAgICAgICAgICAgLSAxOTguMTguMTUwLjEyOQogICAgICAgICAgICAtIDIwMDE6ZGI4OjRmODo5NjgxOjoxCiAgICAgICAgYWRtaXNzaW9uQ29udHJvbDoKICAgICAgICAgICAgLSBuYW1lOiBQb2RTZWN1cml0eQogICAgICAgICAgICAgIGNvbmZpZ3VyYXRpb246CiAgICAgICAgICAgICAgICBhcGlWZXJzaW9uOiBwb2Qtc2VjdXJpdHkuYWRtaXNzaW9uLmNvbmZpZy5rOHMuaW8vdjFhbHBoYTEKICAgICAgICAgICAgICAgIGRlZmF1bHRzOgogICAgICAgICAgICAgICAgICAgIGF1ZGl0OiByZXN0cmljdGVkCiAgICAgICAgICAgICAgICAgICAgYXVkaXQtdmVyc2lvbjogbGF0ZXN0CiAgICAgICAgICAgICAgICAgICAgZW5mb3JjZTogYmFzZWxpbmUKICAgICAgICAgICAgICAgICAgICBlbmZvcmNlLXZlcnNpb246IGxhdGVzdAogICAgICAgICAgICAgICAgICAgIHdhcm46IHJlc3RyaWN0ZWQKICAgICAgICAgICAgICAgICAgICB3YXJuLXZlcnNpb246IGxhdGVzdAogICAgICAgICAgICAgICAgZXhlbXB0aW9uczoKICAgICAgICAgICAgICAgICAgICBuYW1lc3BhY2VzOgogICAgICAgICAgICAgICAgICAgICAgICAtIGt1YmUtc3lzdGVtCiAgICAgICAgICAgICAgICAgICAgcnVudGltZUNsYXNzZXM6IFtdCiAgICAgICAgICAgICAgICAgICAgdXNlcm5hbWVzOiBbXQogICAgICAgICAgICAgICAga2luZDogUG9kU2VjdXJpdHlDb25maWd1cmF0aW9uCiAgICAgICAgYXVkaXRQb2xpY3k6CiAgICAgICAgICAgIGFwaVZlcnNpb246IGF1ZGl0Lms4cy5pby92MQogICAgICAgICAgICBraW5kOiBQb2xpY3kKICAgICAgICAgICAgcnVsZXM6CiAgICAgICAgICAgICAgICAtIGxldmVsOiBNZXRhZGF0YQogICAgY29udHJvbGxlck1hbmFnZXI6CiAgICAgICAgaW1hZ2U6IHJlZ2lzdHJ5Lms4cy5pby9rdWJlLWNvbnRyb2xsZXItbWFuYWdlcjp2MS4zNC4xMAogICAgcHJveHk6CiAgICAgICAgaW1hZ2U6IHJlZ2lzdHJ5Lms4cy5pby9rdWJlLXByb3h5OnYxLjM0LjEwCiAgICBzY2hlZHVsZXI6CiAgICAgICAgaW1hZ2U6IHJlZ2lzdHJ5Lms4cy5pby9rdWJlLXNjaGVkdWxlcjp2MS4zNC4xMAogICAgZGlzY292ZXJ5OgogICAgICAgIGVuYWJsZWQ6IHRydWUKICAgICAgICByZWdpc3RyaWVzOgogICAgICAgICAgICBrdWJlcm5ldGVzOgogICAgICAgICAgICAgICAgZGlzYWJsZWQ6IHRydWUKICAgICAgICAgICAgc2VydmljZToge30KICAgIGV0Y2Q6CiAgICAgICAgY2E6CiAgICAgICAgICAgIGNydDogTFMwdExTMUNSVWRKVGlCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2sxSlNVSm1la05EUVZOVFowRjNTVUpCWjBsU1FVdDZSRkpqYnpGS2IxVjROVEozVDJSTFYyTkRZVGgzUTJkWlNVdHZXa2w2YWpCRlFYZEpkMFI2UlU0S1RVRnpSMEV4VlVWRGFFMUZXbGhTYWxwRVFXVkdkekI1VG1wRmVVMXFWWGxOVkVrMFRYcEdZVVozTUhwT2FrVjVUV3BKZVUxVVNUUk5la1poVFVFNGVBcEVWRUZNUW1kT1ZrSkJiMVJDUjFZd1dUSlJkMWRVUVZSQ1oyTnhhR3RxVDFCUlNVSkNaMmR4YUd0cVQxQlJUVUpDZDA1RFFVRlNhazVWVEhsbE1pczFDa1VyTkRCTWJEUjNNV2s0WmtOMldYVXJjMmgwY0hsR05GRnhjak5xYjNVMlFVWjFiMmwxYW5GSlExRXJWRk5QWmpCdWFERjViWEpQTTBNMkszTnphVklLWTJKeWNTdFlibEZHUXpOSGJ6SkZkMWg2UVU5Q1owNVdTRkU0UWtGbU9FVkNRVTFEUVc5UmQwaFJXVVJXVWpCc1FrSlpkMFpCV1VsTGQxbENRbEZWU0FwQmQwVkhRME56UjBGUlZVWkNkMDFEVFVFNFIwRXhWV1JGZDBWQ0wzZFJSazFCVFVKQlpqaDNTRkZaUkZaU01FOUNRbGxGUmtsamRVWkRURUpWUWtGWUNuSktSRmQzY2tsM1ptbGllRzlWYVUxTlFXOUhRME54UjFOTk5EbENRVTFEUVRCclFVMUZXVU5KVVVSTGNWSnpkVnBtUTIxbGFtRTFRMW80Vm1Sd2Myc0thekZZVDNKNWRtc3hZVWhEU1dOQmVtVkhZWFpSWjBsb1FVOW9OemhxZWtWcVJsTldSRFo0V1RKUFMySnRSRUpXYUdwNUwzSnRWMnM1Vm5JMGREa3pNQW8xYVVJd0NpMHRMUzB0UlU1RUlFTkZVbFJKUmtsRFFWUkZMUzB0TFMwSwogICAgICAgICAgICBrZXk6IExTMHRMUzFDUlVkSlRpQkZReUJRVWtsV1FWUkZJRXRGV1MwdExTMHRDazFJWTBOQlVVVkZTVVZGVjI1bE9VWnFhVmRhVW5jdlduUm5aa3RTZEdnelVrOXZWU3M0UmpaTldVZ3pXbFVyZVhaUFRtUnZRVzlIUTBOeFIxTk5ORGtLUVhkRlNHOVZVVVJSWjBGRldYcFdRemh1ZEhaMVVsQjFUa00xWlUxT1dYWklkM0l5VEhaeVNXSmhZMmhsUlV0eE9UUTJUSFZuUW1KeFNYSnZObWxCYXdwUWF6QnFiamxLTkdSamNIRjZkSGQxZG5KTVNXdFlSelkyZG13MU1FSlJkSGhuUFQwS0xTMHRMUzFGVGtRZ1JVTWdVRkpKVmtGVVJTQkxSVmt0TFMwdExRbz0KICAgICAgICBhZHZlcnRpc2VkU3VibmV0czoKICAgICAgICAgICAgLSAxMC4wLjAuMi8zMgotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogSG9zdG5hbWVDb25maWcKaG9zdG5hbWU6IGV2ZXJ5d2hlcmUtODk0ZTQzLWNvbnRyb2wtcGxhbmUtMQotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogTGlua0NvbmZpZwpuYW1lOiBldGgwCnVwOiB0cnVlCnJvdXRlczoKICAgIC0gZGVzdGluYXRpb246IDE2OS4yNTQuMTY5LjI1NC8zMgogICAgICBnYXRld2F5OiAxNzIuMzEuMS4xCiAgICAgIG1ldHJpYzogNTEyCi0tLQphcGlWZXJzaW9uOiB2MWFscGhhMQpraW5kOiBESENQdjRDb25maWcKbmFtZTogZXRoMAppZ25vcmVIb3N0bmFtZTogdHJ1ZQotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogTGlua0NvbmZpZwpuYW1lOiBldGgxCnVwOiB0cnVlCm10dTogMTQwMAotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogREhDUHY0Q29uZmlnCm5hbWU6IGV0aDEKaWdub3JlSG9zdG5hbWU6IHRydWUKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IFN0YXRpY0hvc3RDb25maWcKbmFtZTogMTAuMC4wLjEyNgpob3N0bmFtZXM6CiAgICAtIGFwaS5ldmVyeXdoZXJlLTg5NGU0My5pbnRlcm5hbAotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogS3ViZVNwYW5Db25maWcKZW5hYmxlZDogdHJ1ZQptdHU6IDEzMjAKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IFZvbHVtZUNvbmZpZwpuYW1lOiBTVEFURQplbmNyeXB0aW9uOgogICAgcHJvdmlkZXI6IGx1a3MyCiAgICBrZXlzOgogICAgICAgIC0gc2xvdDogMAogICAgICAgICAgbm9kZUlEOiB7fQotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogVm9sdW1lQ29uZmlnCm5hbWU6IEVQSEVNRVJBTAplbmNyeXB0aW9uOgogICAgcHJvdmlkZXI6IGx1a3MyCiAgICBrZXlzOgogICAgICAgIC0gc2xvdDogMAogICAgICAgICAgbm9kZUlEOiB7fQotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogVGltZVN5bmNDb25maWcKbnRwOgogICAgc2VydmVyczoKICAgICAgICAtIHRpbWUuY2xvdWRmbGFyZS5jb20K
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: config-control-plane-1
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
  uid: uid-74
type: Opaque
---
apiVersion: v1
data:
  config.yaml: dmVyc2lvbjogdjFhbHBoYTEKZGVidWc6IGZhbHNlCnBlcnNpc3Q6IHRydWUKbWFjaGluZToKICAgIHR5cGU6IGNvbnRyb2xwbGFuZQogICAgdG9rZW46IHl0MnZyNS5ja2R2YW54aXdyc2h2YWNkCiAgICBjYToKICAgICAgICBjcnQ6IExTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUpRYWtOQ09HRkJSRUZuUlVOQmFFSlRSVVU0TjJWMGJqSlNUM0F3WTNCV1dHcExOMmhOUVZWSFFYbDBiR05FUVZGTlVUUjNSRUZaUkZaUlVVc0tSWGRXTUZsWGVIWmpla0ZsUm5jd2VVNXFSWGxOYWxWNVRWUkpORTE2Um1GR2R6QjZUbXBGZVUxcVNYbE5WRWswVFhwR1lVMUNRWGhFYWtGTlFtZE9WZ3BDUVc5VVFsaFNhR0pIT1hwTlEyOTNRbEZaUkVzeVZuZEJlVVZCWTBkNGJqSldTemhsVTA1bmJrWXJZamhTTkVkWk5UUkViSFpKVkhKa0wxSTFUM0ZIQ2s0M1JHVm5iVEpxV1ZSQ1prMUJORWRCTVZWa1JIZEZRaTkzVVVWQmQwbERhRVJCWkVKblRsWklVMVZGUm1wQlZVSm5aM0pDWjBWR1FsRmpSRUZSV1VrS1MzZFpRa0pSVlVoQmQwbDNSSGRaUkZaU01GUkJVVWd2UWtGVmQwRjNSVUl2ZWtGa1FtZE9Wa2hSTkVWR1oxRlZSRWhxTkRONGVITlpWM2RwU0VsV2FncDJXRWw1WTJWUU5IWnpjM2RDVVZsRVN6SldkMEV3UlVGMmJYUXpaWGhWY3pWaFdqUTVXVEZaVVRWNlUwMXJVSHBNU0ZFNVUwbGhhaXRNTUhkS09WWkpDa3BMWms1a0szRlpZbkJwUzNwUFZWbzFVVmgzYmt4SVRsVnhhWEJpV1VGMU5WQnFUV1ZGU21sclVtNWtRMUU5UFFvdExTMHRMVVZPUkNCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2c9PQogICAgICAgIGtleTogTFMwdExTMUNSVWRKVGlCRlJESTFOVEU1SUZCU1NWWkJWRVVnUzBWWkxTMHRMUzBLVFVNMFEwRlJRWGRDVVZsRVN6SldkMEpEU1VWSlNIZ3JVMU0zTlhKMWNWbFFWbk5JTVhGeGJITldZVkIzT0V0elpUVTFMekJyYTFGek5FMUZObkp4VmdvdExTMHRMVVZPUkNCRlJESTFOVEU1SUZCU1NWWkJWRVVnUzBWWkxTMHRMUzBLCiAgICBjZXJ0U0FOczoKICAgICAgICAtIGFwaS5ldmVyeXdoZXJlLTg5NGU0My5pbnRlcm5hbAogICAgICAgIC0ga3ViZS5leGFtcGxlLm9yZwogICAga3ViZWxldDoKICAgICAgICBpbWFnZTogZ2hjci5pby9zaWRlcm9sYWJzL2t1YmVsZXQ6djEuMzQuMTAKICAgICAgICBkZWZhdWx0UnVudGltZVNlY2NvbXBQcm9maWxlRW5hYmxlZDogdHJ1ZQogICAgICAgIG5vZGVJUDoKICAgICAgICAgICAgdmFsaWRTdWJuZXRzOgogICAgICAgICAgICAgICAgLSAxMC4wLjAuMy8zMgogICAgICAgIGRpc2FibGVNYW5pZmVzdHNEaXJlY3Rvcnk6IHRydWUKICAgIGluc3RhbGw6CiAgICAgICAgaW1hZ2U6IGZhY3RvcnkudGFsb3MuZGV2L2hjbG91ZC1pbnN0YWxsZXIvMzc2NTY3OTg4YWQzNzAxMzhhZDhiMjY5ODIxMjM2N2I4ZWRjYjY5YjVmZDY4YzgwYmUxZjJlYzdkNjAzYjRiYTp2MS4xMy45CiAgICAgICAgd2lwZTogZmFsc2UKICAgICAgICBncnViVXNlVUtJQ21kbGluZTogdHJ1ZQogICAgZmVhdHVyZXM6CiAgICAgICAgZGlza1F1b3RhU3VwcG9ydDogdHJ1ZQogICAgICAgIGt1YmVQcmlzbToKICAgICAgICAgICAgZW5hYmxlZDogdHJ1ZQogICAgICAgICAgICBwb3J0OiA3NDQ1CiAgICAgICAgaG9zdEROUzoKICAgICAgICAgICAgZW5hYmxlZDogdHJ1ZQogICAgICAgICAgICBmb3J3YXJkS3ViZUROU1RvSG9zdDogdHJ1ZQogICAgbm9kZUxhYmVsczoKICAgICAgICBpbnN0YW5jZS5oZXR6bmVyLmNsb3VkL3Byb3ZpZGVkLWJ5OiBjbG91ZAogICAgICAgIG5vZGUua3ViZXJuZXRlcy5pby9leGNsdWRlLWZyb20tZXh0ZXJuYWwtbG9hZC1iYWxhbmNlcnM6ICIiCiAgICAgICAgbm9kZS5rdWJlcm5ldGVzLmlvL2luc3RhbmNlLXR5cGU6IGN4MjMKICAgICAgICB0YWxvcy5mbi5jcm9zc3BsYW5lLmlvL3Bvb2w6IGNvbnRyb2wtcGxhbmUKICAgICAgICB0YWxvcy5mbi5jcm9zc3BsYW5lLmlvL3Byb3ZpZGVyOiBoY2xvdWQKICAgICAgICB0b3BvbG9neS5rdWJlcm5ldGVzLmlvL3JlZ2lvbjogbmJnMQogICAgICAgIHRvcG9sb2d5Lmt1YmVybmV0ZXMuaW8vem9uZTogbmJnMQpjbHVzdGVyOgogICAgaWQ6IGN6TjcyUk80eHJuRlFKTUUxX25VcVJKUHJNUXJTeV9lcnFVYXQ3OU9Dc2s9CiAgICBzZWNyZXQ6IHJSUVB4eDVvWTRNc1oxaTI2OERpOURxZUhDcnFWeWtOc25tV1dvSnY2Q2M9CiAgICBjb250cm9sUGxhbmU6CiAgICAgICAgZW5kcG9pbnQ6IGh0dHBzOi8vYXBpLmV2ZXJ5d2hlcmUtODk0ZTQzLmludGVybmFsOjY0NDMKICAgIGNsdXN0ZXJOYW1lOiBldmVyeXdoZXJlCiAgICBuZXR3b3JrOgogICAgICAgIGNuaToKICAgICAgICAgICAgbmFtZTogZmxhbm5lbAogICAgICAgICAgICBmbGFubmVsOgogICAgICAgICAgICAgICAgZXh0cmFBcmdzOgogICAgICAgICAgICAgICAgICAgIC0gLS1pZmFjZS1yZWdleD1eKDEwXC4wXC4oMFwuKFxkfDFcZHwyXGR8M1xkfDRcZHw1XGR8NlxkfDdcZHw4XGR8OVxkfDEwXGR8MTFcZHwxMlswMTIzNDc4OV18MTNcZHwxNFxkfDE1XGR8MTZcZHwxN1xkfDE4XGR8MTlcZHwyMFxkfDIxXGR8MjJcZHwyM1xkfDI0XGR8MjVbMDEyMzQ1XSl8KFsxMjM0NTY3ODldfDFcZHwyXGR8M1xkfDRcZHw1XGR8NlxkfDdcZHw4XGR8OVxkfDEwXGR8MTFcZHwxMlxkfDEzXGR8MTRcZHwxNVxkfDE2XGR8MTdcZHwxOFxkfDE5XGR8MjBcZHwyMVxkfDIyXGR8MjNcZHwyNFxkfDI1WzAxMjM0NV0pXC5cZCspfDEwXC4xXC4oMzFcLihcZHwxXGR8MlxkfDNcZHw0XGR8NVxkfDZcZHw3XGR8OFxkfDlcZHwxMFxkfDExXGR8MTJcZHwxM1xkfDE0XGR8MTVcZHwxNlxkfDE3XGR8MThcZHwxOVxkfDIwXGR8MjFcZHwyMlxkfDIzXGR8MjRcZHwyNVswMTI0NV0pfCgxWzY3ODldfDJcZHwzMClcLlxkKyl8MTBcLjFcLlswMTIzXVwuXGQrKSQKICAgICAgICBkbnNEb21haW46IGNsdXN0ZXIubG9jYWwKICAgICAgICBwb2RTdWJuZXRzOgogICAgICAgICAgICAtIDEwLjI0NC4wLjAvMTQKICAgICAgICBzZXJ2aWNlU3VibmV0czoKICAgICAgICAgICAgLSAxMC45Ni4wLjAvMTIKICAgIHRva2VuOiBzZDUzd2cueDdjMnhzZzQxMXFiOXg3YQogICAgc2VjcmV0Ym94RW5jcnlwdGlvblNlY3JldDogajZteVZodmpCY01Eb3BqYU9zQTh1ei9YV203N1VjWkVpWCtGaDJWeWFQUT0KICAgIGNhOgogICAgICAgIGNydDogTFMwdExTMUNSVWRKVGlCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2sxSlNVSnBWRU5EUVZNclowRjNTVUpCWjBsUlpuTktWamR6TkdSd1owbFhjR2hDUjBGcFZqTkRWRUZMUW1kbmNXaHJhazlRVVZGRVFXcEJWazFTVFhjS1JWRlpSRlpSVVV0RmQzQnlaRmRLYkdOdE5XeGtSMVo2VFVJMFdFUlVTVEpOVkVsNVRsUkplRTFxWjNwTlZtOVlSRlJOTWsxVVNYbE5ha2w0VFdwbmVncE5WbTkzUmxSRlZFMUNSVWRCTVZWRlEyaE5TMkV6Vm1sYVdFcDFXbGhTYkdONlFscE5RazFIUW5seFIxTk5ORGxCWjBWSFEwTnhSMU5OTkRsQmQwVklDa0V3U1VGQ1RVaDJOR2sySzBrcmNrMVlibk5DVEd3MFRWTXZiVFZUUkVNNWRGVTBPRGxXT1dRM2NraFdaRGd4ZFZjeE1rWnlMMFpxVTBORFMydEZkM2tLUTFkQ2NEbDJZVEpFVFU5eU9XODNWVXBhWkVGaE1ubFlOWGxwYWxsVVFtWk5RVFJIUVRGVlpFUjNSVUl2ZDFGRlFYZEpRMmhFUVdSQ1owNVdTRk5WUlFwR2FrRlZRbWRuY2tKblJVWkNVV05FUVZGWlNVdDNXVUpDVVZWSVFYZEpkMFIzV1VSV1VqQlVRVkZJTDBKQlZYZEJkMFZDTDNwQlpFSm5UbFpJVVRSRkNrWm5VVlU0U25aTVVFWmhWbFJrYTBoTlZEWkZZVE5tU1cwd1NEaFFlbGwzUTJkWlNVdHZXa2w2YWpCRlFYZEpSRk5CUVhkU1VVbG5aRlZJYzBRNFJGY0tZbnB4YzBkd05FSldTRmMxVm5SMWJHTjZVemRTWWxkeVVuWldPRzVIUkdORlptZERTVkZFWVhneFkwWlJjM3BCVDJWUUt6ZDRNbVJUU0ZCQ05qTkxZZ3BTYkVob1NWVnJheTlrUWxCMVdVeGpTbEU5UFFvdExTMHRMVVZPUkNCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2c9PQogICAgICAgIGtleTogTFMwdExTMUNSVWRKVGlCRlF5QlFVa2xXUVZSRklFdEZXUzB0TFMwdENrMUlZME5CVVVWRlNVeFdNMDlPTkZwWldIVnVlaTlhZVd0YVNXRmhkbWhqZW1aYWRUTnFNMUZrVEdWWVZrdDRjbGwyY0RkdlFXOUhRME54UjFOTk5Ea0tRWGRGU0c5VlVVUlJaMEZGZDJVdmFVeHlOR28yYzNobFpYZEZkVmhuZUV3cllteEpUVXd5TVZScWVqRllNVE4xYzJSV00zcFhOV0pZV1ZkMk9GZE9TUXBKU1hGUlZFUkpTbGxIYmpJNWNsbE5keloyTW1wMFVXeHNNRUp5WWtwbWJrdEJQVDBLTFMwdExTMUZUa1FnUlVNZ1VGSkpWa0ZVUlNCTFJWa3RMUzB0TFFvPQogICAgYWdncmVnYXRvckNBOgogICAgICAgIGNydDogTFMwdExTMUNSVWRKVGlCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2sxSlNVSllla05EUVZGaFowRjNTVUpCWjBsU1FVeEhhRmxqYTFWalFXdEljVUp3WkVvcmFrTnhiVWwzUTJkWlNVdHZXa2w2YWpCRlFYZEpkMEZFUVdVS1JuY3dlVTVxUlhsTmFsVjVUVlJKTkUxNlJtRkdkekI2VG1wRmVVMXFTWGxOVkVrMFRYcEdZVTFCUVhkWFZFRlVRbWRqY1docmFrOVFVVWxDUW1kbmNRcG9hMnBQVUZGTlFrSjNUa05CUVZKVE5EVXhiWGRvVVRNeFpIWlliRGhZTm5Cc2FrVXZNbEJHVGxOTGVteDBUbmxFY25keWNGUjJTRFJwUzNNMldpODNDbFZ2T0dab05EZEVNWEp4Ym1WWFdqSjBXamRwVjFBNVV6aFVSbE5wWlRsa1EzZDBOVzh5UlhkWWVrRlBRbWRPVmtoUk9FSkJaamhGUWtGTlEwRnZVWGNLU0ZGWlJGWlNNR3hDUWxsM1JrRlpTVXQzV1VKQ1VWVklRWGRGUjBORGMwZEJVVlZHUW5kTlEwMUJPRWRCTVZWa1JYZEZRaTkzVVVaTlFVMUNRV1k0ZHdwSVVWbEVWbEl3VDBKQ1dVVkdRVkZPZEdGWk1FdFZLMnd4YUdKeWNtSXdaRmM0VDJsck9TdHBUVUZ2UjBORGNVZFRUVFE1UWtGTlEwRXdZMEZOUlZGRENrbElObFV5WVVweGJUUXJZbUZEYzJFMk1uUlFNVTVUV0ZkQ2NtTmhka0Z4TkZaTmRGSnhablpsTlZaMlFXbEJUeTlUV0ZNMUx5dERPVVJrU0hjMVFqRUtaVE54TjJacmFqTTVXVGRxU2pGNWVWVkxXRFpqYVV4aWRHYzlQUW90TFMwdExVVk9SQ0JEUlZKVVNVWkpRMEZVUlMwdExTMHRDZz09CiAgICAgICAga2V5OiBMUzB0TFMxQ1JVZEpUaUJGUXlCUVVrbFdRVlJGSUV0RldTMHRMUzB0Q2sxSVkwTkJVVVZGU1VKS2JXMWphV3hoUWtSTWFuVkRaVkppV1doSE5YRmtaM0JNZFRJNE5YcHlLek13WWxaeGRDOWtiMmh2UVc5SFEwTnhSMU5OTkRrS1FYZEZTRzlWVVVSUlowRkZWWFZQWkZwelNWVk9PVmhpTVRWbVJpdHhXbGw0VURscWVGUlZhWE0xWWxSalp6WTRTelpWTjNnclNXbHlUMjFtS3pGTFVBcElOR1ZQZHpsaE5uQXpiRzFrY2xkbE5HeHFMMVYyUlhoVmIyNTJXRkZ6VEdWUlBUMEtMUzB0TFMxRlRrUWdSVU1nVUZKSlZrRlVSU0JMUlZrdExTMHRMUW89CiAgICBzZXJ2aWNlQWNjb3VudDoKICAgICAgICBrZXk6IExTMHRMUzFDUlVkSlRpQlNVMEVnVUZKSlZrRlVSU0JMUlZrdExTMHRMUXBOU1VsS1MxRkpRa0ZCUzBOQlowVkJlREE0YkZZd2JqaGlPVEZhU205a1IyVTNOSFkzVmpCWlJscG5PRlJ1Ums4eUwxTkpVM2RPYURWMFdWUkZSR1ExQ201SlJXWjNkSEJpWlM4d1ptTjFNSGxTUjNrNFRFMVVPWEpzTldwSFZsZExObkpFVEZFM2MxZElUWFZJUzFFNFpXZzVUVGRUUVhSMVkzRkhWRmRKYkhVS1lXRkRaMEppTlhoUmRUVTFNemR2VnpaM2VUZExOQzh4U25adlZYUldNVVZyUlVaaWVXTk5iMnQ0ZDFKamVXSlpVR2RQY1daNlUzWkJMM05PZG01V1RBcEllV05OZW1JNWVrcDJNbmt5YjFsWWVURkVXako1V0VGYVpFUmhXVE5qWkN0a1UybGFaaTlsY2pkTEwzbzJkeTh2VkdWWlVWRnFRVzVEWjFsbk4xaERDazFXZWtGMU4ySm9kVVV3Y1ZVNGRuZGFLM05ZYlZKNFpFeGxXa1pIYjJjMmVsRkVkbkEyVDBZMlNtTnhUMUJITVVacU0wMXNRbU56WmpadVFXaFhWVklLTUZsS1pWZHFVVUZZU1U4eVFXYzFjMmhpUm5NNVpFSllRVEl6ZUVkbmVqSnRaVEZSYldaWldXb3haazByZVhwWWEwbENXRTFLVVRselFVMTZNMDFNT0FwbE5rcGhNRnBHY0hOaU9FOHZZV0Z0YlZkTmIySkJiVWt2T0ZOQ1JrVktlRVpUVW1kVGVHNXNTRlJPYVVNdmR6VktkVUkxYm1VeU9VbFJhVlJTVjBKTUNtSjJaRXRETW5odlNYUnlNbWxwZVhKRlJERlJMMEZTT0RGSWJtWTVlVFZ2WVhkdFdrc3haM05yYlVaWGJWaDNhak42ZWs1bkx5ODVVRmxLYzJNM04xTUtOa3d5YmxNNFEyTlZVVzB5U0ZreFYwcDVNRzlSYWpKeGVIRnNOVWM1YlZWU2JrUXZhWFZQY0RKbmNTc3JVR0phVTFJclEyZEZXazFhYmpoeWNXOUpiZ3BDVkVkc1RUVjBVaXQwSzBrMGNFUXpabk12ZVZkMFZpOXRhblJoVTBKdFNYTk1XRnB0WkdWMVFrbEllVE5UVVZCbGIyNHplVWR4Y0ZreldVNTJOMk15Q2xBdk5UTTBkVVpaTldKRE9DOXdiM0YzVWtaak9GUlBOV0prVlZCV2RtSm1iVE5rVW5GMGVUUlZURzAzSzBWdlZHTTFUMFo0VTFVdlFWbGpRMEYzUlVFS1FWRkxRMEZuUVVOTGVsYzRlamRZWkU5S01uUmphbXRpVWtNeGJEVTVVa2tyYVdoQlNDOTFSVEYxTWtGTVNuVkpjMHRqVjNaUVIwUnBOWE5FZFhGWGVBbzJiemd5VFZCRVlrWjFXVm96T0VjclYzUnlaSGg1VEU5SlpGVTBLMkl6YjJKaWVFSnZPVmw0VG01aGJHbFBaMGROY25adWRYSjFkbk0zVWxST2VIRTNDbEpGY2tkRmFUUktSalZ3Wm1jMGVuZG9SRmhoUkVsVmVXVnNPRVpWZDJkTWRHeFVSR0pCVVRObkwyUkZkRVIyUm0xSVdFVnllRkphUXpWUE9IRlhjbmtLZVhNdmQydE5OR1pOVjJGaVRYSjFkVmd2VEdJeVVsTk5kR0pHV0RKSlRUUmFhbTFNYVZCcVowa3ZSMWRsYlN0bFNIUkhWRXcxTXk5dmJEUjBXVFZyTVFwM05rVjVVMFI1ZHpWTmRUUlljekpCVFd4NWVYUnNjMU5DU2xWd1ZVSTBNMDEwZFdWTlRHNHJiR292WVdkVlJqWjBTRUl5U2pkWGRXWTJjR2x0WjIxM0NraEtielV5VkdRMWNYRjBlV3MxY25oRmVUZHVOSE0yUkVGMGN6VkdaVlpYTVc1Q01teEdhWE5VVW1oQ1RTOWFWR2RNYm1aSWJXbFhMMHg1TW1ab1ptd0tUV3hLYkdaalZUbEhiMDlyZVdaUlNEQlZSM0pOVEZSeU9GaDVhR2RZVUM5WWQzWm5NV2cyVW5jeFNUTkJSRkJMVTJsUFoyRTVTalZvYzBFMGNtOXVjd3BSZFVoR1JGVTBiRWxhU25vNVEybHhNRlZTV0dKc04wNHJibFEzVlZCM1JWUTRRVWN4VGpCSFYzaEZNMDEwUkZoRGRIcHBMMGRVVVhvd2FtVk1NSFV4Q2lzMlZrOHliMGx6TlRWRE9EUjVXalp4T0ZKWU9WUnlRMUJ6UWpCUVltZHpObUYzZFROclZYVlhLMlVyTUc5VGRVRjBSalJOYkhSeVJXRldlRzVQZFhRS2VIRlNWMGRYTlhKWlV6ZFJjbE5yTTNoWVRrZ3ZOVE5sYVRSUVUyNUtiM3BpVkRkd01YWk1VWEJCTlRod2IwcEdSR3hDUVdacFF6a3ZhMnQ2VDFaWU5nbzBXSGRzY1c1T09HcGpaRkk1T1VOcWMyaG5hRFZpYkdNMk5qTTJWVTRyYUROa0wwWm1Samd6TkhSYU0yVTVZelJCVVV0RFFWRkZRVE0xWVdwdGJtWmhDbkZFU0VsbFQyWldia0l6T1ZrM1JFa3ljR1JZWmtWNlkwcFhUR2RxZVU1R2MweHlSVTlXT0ZOaGVWRXhSRzFMUTFCbE1GaGxUa3RKTDNSTmJHbE5NVUVLZWxWVVRGWTJUR2N2TjJWaGNFTTVkMnhEVEZnMVZ6UlJOVUZaVEVWcE5IUk1TR1ZRVEZkMlNuSktUSGR1V0hvM1FUSnpURkZWWjNkdlZ6VmhXRloyTlFvMWFtVkhVVWRGY1VSRlUwUlNhbVY2YWpOcU5VSkRaamRMUVUxSFJqRlVlRTh6UzNReFRtdHNjak4zWmpONmFYVjNiRlZGY2tSd1pUSnVkM0pqVFZZeUNsaEJWekF4V25wV1JYVjVaVUV6YUhCUWJuTlBObXM0V0dSS2MxbFlZVEl6VjJsT1QyaHZTSHBsU3poTlEweDBOMUIwV0hwRE1HbFFVeTlOYmxVcllta0tWbU5WYkZkeVVXVlJZWFl3VkZoMFR6Qnpka1I2VWpKVGNFbGtTVVpKWmxWd1RsSm1VSE40ZG1aeU1qWlFlREpRVldjMFpEWnFUalpuZFV4bk5WUlFSZ3BIV0dodEwxSlVRa3B1VVdGRWQwdERRVkZGUVRWRVQwRTRiMGQyVFRZNWJFa3hZVWd3U0RrMmQyaG9NMllyU21sUVNWWnhTMGxETW1rME0xZFJibkpPQ2tNdmNsVjJUalZ3YjJzelRHRTVkM0U1V25Gb0sxSm5PRlZVVjI5QlZHZFlhM1ZZYm1wS2QwUXlibWx1TTJZeWF5OVRSV0VyYkVodmFGZE5UblpxZFc0S2RXc3dVRXByUlRkWWVWcDBVSFZsTVRWTmNrNDFPREpOWVVOd1VEUmhja2xKWld0VWJGQkNSQ3MxTWpaYVJtZzJhak5YVDJaSE5XWlNPRTFzTUd4aU13cG1WVWxIY0ZwaVVtVkpNMkowUzBZdlRFNVBkaXRVZG5Gd0wwTjZXRmh0TWxoRVpqUjJlamRHZVhGbWNXcHhOa2MzUWs1TmFVbElVV05aU1ZaRGIzQkNDbkZSS3pobU9VOHhVRmQzUjBWblkxZ3haMWsxS3paVGVrZ3dTVTVPZFVFMVUwUkdZMFI0T0VkMmJsbHRlbkZQYzBsaFVuZEtaRXRSVVRSbWRVb3lTMm9LUVcxbFUySllkWE5EYkVKWk1IUlFVM1I1WlVkSFRHeG5WVXRzTUd0M1ZVTkJUMFZCZEVwa05VTlJTME5CVVVWQmJGZFphblJoUW0xak9FdHZSVTV1WndwaGRYWkVSalo2VmpKUVNVNVlRbkJFWXpWMlNreDJka1J2YkRVMWNGWm5OR2d5ZW5aSmMybENMMGd3UkVaU1IyZDRjREI0TVVkS1NqZGFPRTVRUjJGNUNtSXdkM2QzV1hGT1lpODJSVkZ0U3pCWFNtdE9Tbkl6UTBrMVpGVkVWMkZpYjBoMWFUSmhhbU5XVTBabGNVOVdhVEJWZEdGcFJURm5RWGQxVVRSck0wc0taV1EwUWpGYVdqaHVaRFpaYW1OV2JGWm5kMGhOZFc1dlRYVXZhVFZZYldaaE9ETkdkMnBOZFRKME1WTlFVRGRZZVV0bU1XOTFibVYwTkdnNGJEaDFkUXAxU0VaM0swTkxjVTlFZVdvM056Wm1hbkZRWm5WVFJFNW9hVnBZV0hoMFVVazFSR0oxY1RSRWIxTXpNbk01UW5SS04wOHlNRXRLVkVaRWNXbFNhVkpoQ200d2ExWXJablowTlVnMlVrOHJjVXA0VUZFNFNISlFVVk0zT0RSVlZUZHlTbFZaUkZGQk9IaGhRVkJWZVRGNFVXWlZjVFpQV1hwS1NUaGlTRVZyTm1VS04xZElaekIzUzBOQlVVSXhibTlLUVM5RmVrVmtRWFpMUTJkcFdXczBkeTlVU1UxVVdFTnFUVVIxZG01cmJXZEZVMEZtSzFobVRXWXdTbTlxSzNaTmVBcFlOakpSYlROMFl5dGxWM2RWVTJsT2NIWXhRVWMxZDNrM0sweElNalJaTURkbGJVRkNkMDF4U1ZFd1duQnRkMVpxUkdWRFRFcGtTRGd2TTNnNWNqbFhDbFJMVlZWUWFsQklhVU40VnpWUFFWRjBTRnBXTVRCUGRVUnpZekJDYURkVlMzSnFkV3BhWjIxS2VUVlpkbW8zU0RaNlMzTldibnBpYURsUFRFNDVRV2dLZEdWU1prWnljRWszV21OUEwwTXpNMlkxTTBSbFZEbG5RM014WjB4VlpXWkxObk1yTDFnck0xbEVPR0pSVDFkcFF6WXdlWE5KTkd4VFIwbGpPVWsyS3dvMlRsYzRTbmRJU0VrMVFuaFFjbEJCVldKbmFqVTNRU3R2U1hCV2JFOVdVamtyTkV0d1pIWk1kakJwTm1obGQzSnJiakZUZFZsc1VtSlFZbEpFVjFKbkNrMUpaVWh4ZG5jMWQwNXdhVVptU1hCM1VqSXZlRlkwUWlzdllqQklabkZhUVc5SlFrRlJRMWhuVlZWemJuZzJNamQzVDNaTGIwZDFTMU5wZDB4M1pqUUtUR2xHY0VGelEyTkRlV0pwVkVaYWVrMTRLemRuYTJ0WGVYWklVVGxRWVhkdFduaDJNQzlOWlU5MFR6VmhTbVJOWVM5VmRIVlBXVlpLUW5kMVJFMWxad292UjBsMWQxSjVkRFpsVWpOYVVHdHlWekJZVEU1RllVWklTbGhhYjNOTmQyUjFRMmRXY25SblIzVkNNVmxGUm5Cb1VFdGtlbTlhVmtaNmREbDVkbVJVQ2pseE0zZ3dNR2tyY2xscE9FeGlaR3RJZFZSVU5uQlBVRmgwVGxCSlFVWk5Na3gxVkdScE5sTklVa3h2ZDJaSGExbFRObXdyWkZwbE5ISjNRVTV6Y3pZS01IWlJVMVZ3Y1dob00ybGFZakpISzFSemJ6WXlkMnBhV0dSbmFqZDBWelY1YUVOU1ZVRldlRk54UW5kS2VHTlNOR1IwVVRWV2MxcHhlRlEwTTNoNlVRcElaR1JQWlc1T1IyTXdWRzV4VEhod2JWTjBXVU14VVRCdFdtODFSWFpaY0ZORmVIWklTRFJsV2taMU0yTnlWR3hFTWxJNWJGZExORXBJYmpJS0xTMHRMUzFGVGtRZ1VsTkJJRkJTU1ZaQlZFVWdTMFZaTFMwdExTMEsKICAgIGFwaVNlcnZlcjoKICAgICAgICBpbWFnZTogcmVnaXN0cnkuazhzLmlvL2t1YmUtYXBpc2VydmVyOnYxLjM0LjEwCiAgICAgICAgY2VydFNBTnM6CiAgICAgICAgICAgIC0gYXBpLmV2ZXJ5d2hlcmUtODk0ZTQzLmludGVybmFsCiAgICAgICAgICAgIC0ga3ViZS5leGFtcGxlLm9yZwogICAgICAgICAgICAtIDEwLjAuMC4xMjYKICAgICAgICAgICAgLSAxOTguMTguMTUwLjEyOQogICAgICAgICAgICAtIDIwMDE6ZGI4OjRmODo5NjgxOjoxCiAgICAgICAgYWRtaXNzaW9uQ29udHJvbDoKICAgICAgICAgICAgLSBuYW1lOiBQb2RTZWN1cml0eQogICAgICAgICAgICAgIGNvbmZpZ3VyYXRpb246CiAgICAgICAgICAgICAgICBhcGlWZXJzaW9uOiBwb2Qtc2VjdXJpdHkuYWRtaXNzaW9uLmNvbmZpZy5rOHMuaW8vdjFhbHBoYTEKICAgICAgICAgICAgICAgIGRlZmF1bHRzOgogICAgICAgICAgICAgICAgICAgIGF1ZGl0OiByZXN0cmljdGVkCiAgICAgICAgICAgICAgICAgICAgYXVkaXQtdmVyc2lvbjogbGF0ZXN0CiAgICAgICAgICAgICAgICAgICAgZW5mb3JjZTogYmFzZWxpbmUKICAgICAgICAgICAgICAgICAgICBlbmZvcmNlLXZlcnNpb246IGxhdGVzdAogICAgICAgICAgICAgICAgICAgIHdhcm46IHJlc3RyaWN0ZWQKICAgICAgICAgICAgICAgICAgICB3YXJuLXZlcnNpb246IGxhdGVzdAogICAgICAgICAgICAgICAgZXhlbXB0aW9uczoKICAgICAgICAgICAgICAgICAgICBuYW1lc3BhY2VzOgogICAgICAgICAgICAgICAgICAgICAgICAtIGt1YmUtc3lzdGVtCiAgICAgICAgICAgICAgICAgICAgcnVudGltZUNsYXNzZXM6IFtdCiAgICAgICAgICAgICAgICAgICAgdXNlcm5hbWVzOiBbXQogICAgICAgICAgICAgICAga2luZDogUG9kU2VjdXJpdHlDb25maWd1cmF0aW9uCiAgICAgICAgYXVkaXRQb2xpY3k6CiAgICAgICAgICAgIGFwaVZlcnNpb246IGF1ZGl0Lms4cy5pby92MQogICAgICAgICAgICBraW5kOiBQb2xpY3kKICAgICAgICAgICAgcnVsZXM6CiAgICAgICAgICAgICAgICAtIGxldmVsOiBNZXRhZGF0YQogICAgY29udHJvbGxlck1hbmFnZXI6CiAgICAgICAgaW1hZ2U6IHJlZ2lzdHJ5Lms4cy5pby9rdWJlLWNvbnRyb2xsZXItbWFuYWdlcjp2MS4zNC4xMAogICAgcHJveHk6CiAgICAgICAgaW1hZ2U6IHJlZ2lzdHJ5Lms4cy5pby9rdWJlLXByb3h5OnYxLjM0LjEwCiAgICBzY2hlZHVsZXI6CiAgICAgICAgaW1hZ2U6IHJlZ2lzdHJ5Lms4cy5pby9rdWJlLXNjaGVkdWxlcjp2MS4zNC4xMAogICAgZGlzY292ZXJ5OgogICAgICAgIGVuYWJsZWQ6IHRydWUKICAgICAgICByZWdpc3RyaWVzOgogICAgICAgICAgICBrdWJlcm5ldGVzOgogICAgICAgICAgICAgICAgZGlzYWJsZWQ6IHRydWUKICAgICAgICAgICAgc2VydmljZToge30KICAgIGV0Y2Q6CiAgICAgICAgY2E6CiAgICAgICAgICAgIGNydDogTFMwdExTMUNSVWRKVGlCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2sxSlNVSm1la05EUVZOVFowRjNTVUpCWjBsU1FVdDZSRkpqYnpGS2IxVjROVEozVDJSTFYyTkRZVGgzUTJkWlNVdHZXa2w2YWpCRlFYZEpkMFI2UlU0S1RVRnpSMEV4VlVWRGFFMUZXbGhTYWxwRVFXVkdkekI1VG1wRmVVMXFWWGxOVkVrMFRYcEdZVVozTUhwT2FrVjVUV3BKZVUxVVNUUk5la1poVFVFNGVBcEVWRUZNUW1kT1ZrSkJiMVJDUjFZd1dUSlJkMWRVUVZSQ1oyTnhhR3RxVDFCUlNVSkNaMmR4YUd0cVQxQlJUVUpDZDA1RFFVRlNhazVWVEhsbE1pczFDa1VyTkRCTWJEUjNNV2s0WmtOMldYVXJjMmgwY0hsR05GRnhjak5xYjNVMlFVWjFiMmwxYW5GSlExRXJWRk5QWmpCdWFERjViWEpQTTBNMkszTnphVklLWTJKeWNTdFlibEZHUXpOSGJ6SkZkMWg2UVU5Q1owNVdTRkU0UWtGbU9FVkNRVTFEUVc5UmQwaFJXVVJXVWpCc1FrSlpkMFpCV1VsTGQxbENRbEZWU0FwQmQwVkhRME56UjBGUlZVWkNkMDFEVFVFNFIwRXhWV1JGZDBWQ0wzZFJSazFCVFVKQlpqaDNTRkZaUkZaU01FOUNRbGxGUmtsamRVWkRURUpWUWtGWUNuSktSRmQzY2tsM1ptbGllRzlWYVUxTlFXOUhRME54UjFOTk5EbENRVTFEUVRCclFVMUZXVU5KVVVSTGNWSnpkVnBtUTIxbGFtRTFRMW80Vm1Sd2Myc0thekZZVDNKNWRtc3hZVWhEU1dOQmVtVkhZWFpSWjBsb1FVOW9OemhxZWtWcVJsTldSRFo0V1RKUFMySnRSRUpXYUdwNUwzSnRWMnM1Vm5JMGREa3pNQW8xYVVJd0NpMHRMUzB0UlU1RUlFTkZVbFJKUmtsRFFWUkZMUzB0TFMwSwogICAgICAgICAgICBrZXk6IExTMHRMUzFDUlVkSlRpQkZReUJRVWtsV1FWUkZJRXRGV1MwdExTMHRDazFJWTBOQlVVVkZTVVZGVjI1bE9VWnFhVmRhVW5jdlduUm5aa3RTZEdnelVrOXZWU3M0UmpaTldVZ3pXbFVyZVhaUFRtUnZRVzlIUTBOeFIxTk5ORGtLUVhkRlNHOVZVVVJSWjBGRldYcFdRemh1ZEhaMVVsQjFUa00xWlUxT1dYWklkM0l5VEhaeVNXSmhZMmhsUlV0eE9UUTJUSFZuUW1KeFNYSnZObWxCYXdwUWF6QnFiamxLTkdSamNIRjZkSGQxZG5KTVNXdFlSelkyZG13MU1FSlJkSGhuUFQwS0xTMHRMUzFGVGtRZ1JVTWdVRkpKVmtGVVJTQkxSVmt0TFMwdExRbz0KICAgICAgICBhZHZlcnRpc2VkU3VibmV0czoKICAgICAgICAgICAgLSAxMC4wLjAuMy8zMgotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogSG9zdG5hbWVDb25maWcKaG9zdG5hbWU6IGV2ZXJ5d2hlcmUtODk0ZTQzLWNvbnRyb2wtcGxhbmUtMgotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogTGlua0NvbmZpZwpuYW1lOiBldGgwCnVwOiB0cnVlCnJvdXRlczoKICAgIC0gZGVzdGluYXRpb246IDE2OS4yNTQuMTY5LjI1NC8zMgogICAgICBnYXRld2F5OiAxNzIuMzEuMS4xCiAgICAgIG1ldHJpYzogNTEyCi0tLQphcGlWZXJzaW9uOiB2MWFscGhhMQpraW5kOiBESENQdjRDb25maWcKbmFtZTogZXRoMAppZ25vcmVIb3N0bmFtZTogdHJ1ZQotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogTGlua0NvbmZpZwpuYW1lOiBldGgxCnVwOiB0cnVlCm10dTogMTQwMAotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogREhDUHY0Q29uZmlnCm5hbWU6IGV0aDEKaWdub3JlSG9zdG5hbWU6IHRydWUKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IFN0YXRpY0hvc3RDb25maWcKbmFtZTogMTAuMC4wLjEyNgpob3N0bmFtZXM6CiAgICAtIGFwaS5ldmVyeXdoZXJlLTg5NGU0My5pbnRlcm5hbAotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogS3ViZVNwYW5Db25maWcKZW5hYmxlZDogdHJ1ZQptdHU6IDEzMjAKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IFZvbHVtZUNvbmZpZwpuYW1lOiBTVEFURQplbmNyeXB0aW9uOgogICAgcHJvdmlkZXI6IGx1a3MyCiAgICBrZXlzOgogICAgICAgIC0gc2xvdDogMAogICAgICAgICAgbm9kZUlEOiB7fQotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogVm9sdW1lQ29uZmlnCm5hbWU6IEVQSEVNRVJBTAplbmNyeXB0aW9uOgogICAgcHJvdmlkZXI6IGx1a3MyCiAgICBrZXlzOgogICAgICAgIC0gc2xvdDogMAogICAgICAgICAgbm9kZUlEOiB7fQotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogVGltZVN5bmNDb25maWcKbnRwOgogICAgc2VydmVyczoKICAgICAgICAtIHRpbWUuY2xvdWRmbGFyZS5jb20K
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: config-control-plane-2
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
  uid: uid-79
type: Opaque
---
apiVersion: v1
data:
  config.yaml: dmVyc2lvbjogdjFhbHBoYTEKZGVidWc6IGZhbHNlCnBlcnNpc3Q6IHRydWUKbWFjaGluZToKICAgIHR5cGU6IGNvbnRyb2xwbGFuZQogICAgdG9rZW46IHl0MnZyNS5ja2R2YW54aXdyc2h2YWNkCiAgICBjYToKICAgICAgICBjcnQ6IExTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUpRYWtOQ09HRkJSRUZuUlVOQmFFSlRSVVU0TjJWMGJqSlNUM0F3WTNCV1dHcExOMmhOUVZWSFFYbDBiR05FUVZGTlVUUjNSRUZaUkZaUlVVc0tSWGRXTUZsWGVIWmpla0ZsUm5jd2VVNXFSWGxOYWxWNVRWUkpORTE2Um1GR2R6QjZUbXBGZVUxcVNYbE5WRWswVFhwR1lVMUNRWGhFYWtGTlFtZE9WZ3BDUVc5VVFsaFNhR0pIT1hwTlEyOTNRbEZaUkVzeVZuZEJlVVZCWTBkNGJqSldTemhsVTA1bmJrWXJZamhTTkVkWk5UUkViSFpKVkhKa0wxSTFUM0ZIQ2s0M1JHVm5iVEpxV1ZSQ1prMUJORWRCTVZWa1JIZEZRaTkzVVVWQmQwbERhRVJCWkVKblRsWklVMVZGUm1wQlZVSm5aM0pDWjBWR1FsRmpSRUZSV1VrS1MzZFpRa0pSVlVoQmQwbDNSSGRaUkZaU01GUkJVVWd2UWtGVmQwRjNSVUl2ZWtGa1FtZE9Wa2hSTkVWR1oxRlZSRWhxTkRONGVITlpWM2RwU0VsV2FncDJXRWw1WTJWUU5IWnpjM2RDVVZsRVN6SldkMEV3UlVGMmJYUXpaWGhWY3pWaFdqUTVXVEZaVVRWNlUwMXJVSHBNU0ZFNVUwbGhhaXRNTUhkS09WWkpDa3BMWms1a0szRlpZbkJwUzNwUFZWbzFVVmgzYmt4SVRsVnhhWEJpV1VGMU5WQnFUV1ZGU21sclVtNWtRMUU5UFFvdExTMHRMVVZPUkNCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2c9PQogICAgICAgIGtleTogTFMwdExTMUNSVWRKVGlCRlJESTFOVEU1SUZCU1NWWkJWRVVnUzBWWkxTMHRMUzBLVFVNMFEwRlJRWGRDVVZsRVN6SldkMEpEU1VWSlNIZ3JVMU0zTlhKMWNWbFFWbk5JTVhGeGJITldZVkIzT0V0elpUVTFMekJyYTFGek5FMUZObkp4VmdvdExTMHRMVVZPUkNCRlJESTFOVEU1SUZCU1NWWkJWRVVnUzBWWkxTMHRMUzBLCiAgICBjZXJ0U0FOczoKICAgICAgICAtIGFwaS5ldmVyeXdoZXJlLTg5NGU0My5pbnRlcm5hbAogICAgICAgIC0ga3ViZS5leGFtcGxlLm9yZwogICAga3ViZWxldDoKICAgICAgICBpbWFnZTogZ2hjci5pby9zaWRlcm9sYWJzL2t1YmVsZXQ6djEuMzQuMTAKICAgICAgICBkZWZhdWx0UnVudGltZVNlY2NvbXBQcm9maWxlRW5hYmxlZDogdHJ1ZQogICAgICAgIG5vZGVJUDoKICAgICAgICAgICAgdmFsaWRTdWJuZXRzOgogICAgICAgICAgICAgICAgLSAxMC4wLjAuNC8zMgogICAgICAgIGRpc2FibGVNYW5pZmVzdHNEaXJlY3Rvcnk6IHRydWUKICAgIGluc3RhbGw6CiAgICAgICAgaW1hZ2U6IGZhY3RvcnkudGFsb3MuZGV2L2hjbG91ZC1pbnN0YWxsZXIvMzc2NTY3OTg4YWQzNzAxMzhhZDhiMjY5ODIxMjM2N2I4ZWRjYjY5YjVmZDY4YzgwYmUxZjJlYzdkNjAzYjRiYTp2MS4xMy45CiAgICAgICAgd2lwZTogZmFsc2UKICAgICAgICBncnViVXNlVUtJQ21kbGluZTogdHJ1ZQogICAgZmVhdHVyZXM6CiAgICAgICAgZGlza1F1b3RhU3VwcG9ydDogdHJ1ZQogICAgICAgIGt1YmVQcmlzbToKICAgICAgICAgICAgZW5hYmxlZDogdHJ1ZQogICAgICAgICAgICBwb3J0OiA3NDQ1CiAgICAgICAgaG9zdEROUzoKICAgICAgICAgICAgZW5hYmxlZDogdHJ1ZQogICAgICAgICAgICBmb3J3YXJkS3ViZUROU1RvSG9zdDogdHJ1ZQogICAgbm9kZUxhYmVsczoKICAgICAgICBpbnN0YW5jZS5oZXR6bmVyLmNsb3VkL3Byb3ZpZGVkLWJ5OiBjbG91ZAogICAgICAgIG5vZGUua3ViZXJuZXRlcy5pby9leGNsdWRlLWZyb20tZXh0ZXJuYWwtbG9hZC1iYWxhbmNlcnM6ICIiCiAgICAgICAgbm9kZS5rdWJlcm5ldGVzLmlvL2luc3RhbmNlLXR5cGU6IGN4MjMKICAgICAgICB0YWxvcy5mbi5jcm9zc3BsYW5lLmlvL3Bvb2w6IGNvbnRyb2wtcGxhbmUKICAgICAgICB0YWxvcy5mbi5jcm9zc3BsYW5lLmlvL3Byb3ZpZGVyOiBoY2xvdWQKICAgICAgICB0b3BvbG9neS5rdWJlcm5ldGVzLmlvL3JlZ2lvbjogaGVsMQogICAgICAgIHRvcG9sb2d5Lmt1YmVybmV0ZXMuaW8vem9uZTogaGVsMQpjbHVzdGVyOgogICAgaWQ6IGN6TjcyUk80eHJuRlFKTUUxX25VcVJKUHJNUXJTeV9lcnFVYXQ3OU9Dc2s9CiAgICBzZWNyZXQ6IHJSUVB4eDVvWTRNc1oxaTI2OERpOURxZUhDcnFWeWtOc25tV1dvSnY2Q2M9CiAgICBjb250cm9sUGxhbmU6CiAgICAgICAgZW5kcG9pbnQ6IGh0dHBzOi8vYXBpLmV2ZXJ5d2hlcmUtODk0ZTQzLmludGVybmFsOjY0NDMKICAgIGNsdXN0ZXJOYW1lOiBldmVyeXdoZXJlCiAgICBuZXR3b3JrOgogICAgICAgIGNuaToKICAgICAgICAgICAgbmFtZTogZmxhbm5lbAogICAgICAgICAgICBmbGFubmVsOgogICAgICAgICAgICAgICAgZXh0cmFBcmdzOgogICAgICAgICAgICAgICAgICAgIC0gLS1pZmFjZS1yZWdleD1eKDEwXC4wXC4oMFwuKFxkfDFcZHwyXGR8M1xkfDRcZHw1XGR8NlxkfDdcZHw4XGR8OVxkfDEwXGR8MTFcZHwxMlswMTIzNDc4OV18MTNcZHwxNFxkfDE1XGR8MTZcZHwxN1xkfDE4XGR8MTlcZHwyMFxkfDIxXGR8MjJcZHwyM1xkfDI0XGR8MjVbMDEyMzQ1XSl8KFsxMjM0NTY3ODldfDFcZHwyXGR8M1xkfDRcZHw1XGR8NlxkfDdcZHw4XGR8OVxkfDEwXGR8MTFcZHwxMlxkfDEzXGR8MTRcZHwxNVxkfDE2XGR8MTdcZHwxOFxkfDE5XGR8MjBcZHwyMVxkfDIyXGR8MjNcZHwyNFxkfDI1WzAxMjM0NV0pXC5cZCspfDEwXC4xXC4oMzFcLihcZHwxXGR8MlxkfDNcZHw0XGR8NVxkfDZcZHw3XGR8OFxkfDlcZHwxMFxkfDExXGR8MTJcZHwxM1xkfDE0XGR8MTVcZHwxNlxkfDE3XGR8MThcZHwxOVxkfDIwXGR8MjFcZHwyMlxkfDIzXGR8MjRcZHwyNVswMTI0NV0pfCgxWzY3ODldfDJcZHwzMClcLlxkKyl8MTBcLjFcLlswMTIzXVwuXGQrKSQKICAgICAgICBkbnNEb21haW46IGNsdXN0ZXIubG9jYWwKICAgICAgICBwb2RTdWJuZXRzOgogICAgICAgICAgICAtIDEwLjI0NC4wLjAvMTQKICAgICAgICBzZXJ2aWNlU3VibmV0czoKICAgICAgICAgICAgLSAxMC45Ni4wLjAvMTIKICAgIHRva2VuOiBzZDUzd2cueDdjMnhzZzQxMXFiOXg3YQogICAgc2VjcmV0Ym94RW5jcnlwdGlvblNlY3JldDogajZteVZodmpCY01Eb3BqYU9zQTh1ei9YV203N1VjWkVpWCtGaDJWeWFQUT0KICAgIGNhOgogICAgICAgIGNydDogTFMwdExTMUNSVWRKVGlCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2sxSlNVSnBWRU5EUVZNclowRjNTVUpCWjBsUlpuTktWamR6TkdSd1owbFhjR2hDUjBGcFZqTkRWRUZMUW1kbmNXaHJhazlRVVZGRVFXcEJWazFTVFhjS1JWRlpSRlpSVVV0RmQzQnlaRmRLYkdOdE5XeGtSMVo2VFVJMFdFUlVTVEpOVkVsNVRsUkplRTFxWjNwTlZtOVlSRlJOTWsxVVNYbE5ha2w0VFdwbmVncE5WbTkzUmxSRlZFMUNSVWRCTVZWRlEyaE5TMkV6Vm1sYVdFcDFXbGhTYkdONlFscE5RazFIUW5seFIxTk5ORGxCWjBWSFEwTnhSMU5OTkRsQmQwVklDa0V3U1VGQ1RVaDJOR2sySzBrcmNrMVlibk5DVEd3MFRWTXZiVFZUUkVNNWRGVTBPRGxXT1dRM2NraFdaRGd4ZFZjeE1rWnlMMFpxVTBORFMydEZkM2tLUTFkQ2NEbDJZVEpFVFU5eU9XODNWVXBhWkVGaE1ubFlOWGxwYWxsVVFtWk5RVFJIUVRGVlpFUjNSVUl2ZDFGRlFYZEpRMmhFUVdSQ1owNVdTRk5WUlFwR2FrRlZRbWRuY2tKblJVWkNVV05FUVZGWlNVdDNXVUpDVVZWSVFYZEpkMFIzV1VSV1VqQlVRVkZJTDBKQlZYZEJkMFZDTDNwQlpFSm5UbFpJVVRSRkNrWm5VVlU0U25aTVVFWmhWbFJrYTBoTlZEWkZZVE5tU1cwd1NEaFFlbGwzUTJkWlNVdHZXa2w2YWpCRlFYZEpSRk5CUVhkU1VVbG5aRlZJYzBRNFJGY0tZbnB4YzBkd05FSldTRmMxVm5SMWJHTjZVemRTWWxkeVVuWldPRzVIUkdORlptZERTVkZFWVhneFkwWlJjM3BCVDJWUUt6ZDRNbVJUU0ZCQ05qTkxZZ3BTYkVob1NWVnJheTlrUWxCMVdVeGpTbEU5UFFvdExTMHRMVVZPUkNCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2c9PQogICAgICAgIGtleTogTFMwdExTMUNSVWRKVGlCRlF5QlFVa2xXUVZSRklFdEZXUzB0TFMwdENrMUlZME5CVVVWRlNVeFdNMDlPTkZwWldIVnVlaTlhZVd0YVNXRmhkbWhqZW1aYWRUTnFNMUZrVEdWWVZrdDRjbGwyY0RkdlFXOUhRME54UjFOTk5Ea0tRWGRGU0c5VlVVUlJaMEZGZDJVdmFVeHlOR28yYzNobFpYZEZkVmhuZUV3cllteEpUVXd5TVZScWVqRllNVE4xYzJSV00zcFhOV0pZV1ZkMk9GZE9TUXBKU1hGUlZFUkpTbGxIYmpJNWNsbE5keloyTW1wMFVXeHNNRUp5WWtwbWJrdEJQVDBLTFMwdExTMUZUa1FnUlVNZ1VGSkpWa0ZVUlNCTFJWa3RMUzB0TFFvPQogICAgYWdncmVnYXRvckNBOgogICAgICAgIGNydDogTFMwdExTMUNSVWRKVGlCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2sxSlNVSllla05EUVZGaFowRjNTVUpCWjBsU1FVeEhhRmxqYTFWalFXdEljVUp3WkVvcmFrTnhiVWwzUTJkWlNVdHZXa2w2YWpCRlFYZEpkMEZFUVdVS1JuY3dlVTVxUlhsTmFsVjVUVlJKTkUxNlJtRkdkekI2VG1wRmVVMXFTWGxOVkVrMFRYcEdZVTFCUVhkWFZFRlVRbWRqY1docmFrOVFVVWxDUW1kbmNRcG9hMnBQVUZGTlFrSjNUa05CUVZKVE5EVXhiWGRvVVRNeFpIWlliRGhZTm5Cc2FrVXZNbEJHVGxOTGVteDBUbmxFY25keWNGUjJTRFJwUzNNMldpODNDbFZ2T0dab05EZEVNWEp4Ym1WWFdqSjBXamRwVjFBNVV6aFVSbE5wWlRsa1EzZDBOVzh5UlhkWWVrRlBRbWRPVmtoUk9FSkJaamhGUWtGTlEwRnZVWGNLU0ZGWlJGWlNNR3hDUWxsM1JrRlpTVXQzV1VKQ1VWVklRWGRGUjBORGMwZEJVVlZHUW5kTlEwMUJPRWRCTVZWa1JYZEZRaTkzVVVaTlFVMUNRV1k0ZHdwSVVWbEVWbEl3VDBKQ1dVVkdRVkZPZEdGWk1FdFZLMnd4YUdKeWNtSXdaRmM0VDJsck9TdHBUVUZ2UjBORGNVZFRUVFE1UWtGTlEwRXdZMEZOUlZGRENrbElObFV5WVVweGJUUXJZbUZEYzJFMk1uUlFNVTVUV0ZkQ2NtTmhka0Z4TkZaTmRGSnhablpsTlZaMlFXbEJUeTlUV0ZNMUx5dERPVVJrU0hjMVFqRUtaVE54TjJacmFqTTVXVGRxU2pGNWVWVkxXRFpqYVV4aWRHYzlQUW90TFMwdExVVk9SQ0JEUlZKVVNVWkpRMEZVUlMwdExTMHRDZz09CiAgICAgICAga2V5OiBMUzB0TFMxQ1JVZEpUaUJGUXlCUVVrbFdRVlJGSUV0RldTMHRMUzB0Q2sxSVkwTkJVVVZGU1VKS2JXMWphV3hoUWtSTWFuVkRaVkppV1doSE5YRmtaM0JNZFRJNE5YcHlLek13WWxaeGRDOWtiMmh2UVc5SFEwTnhSMU5OTkRrS1FYZEZTRzlWVVVSUlowRkZWWFZQWkZwelNWVk9PVmhpTVRWbVJpdHhXbGw0VURscWVGUlZhWE0xWWxSalp6WTRTelpWTjNnclNXbHlUMjFtS3pGTFVBcElOR1ZQZHpsaE5uQXpiRzFrY2xkbE5HeHFMMVYyUlhoVmIyNTJXRkZ6VEdWUlBUMEtMUzB0TFMxRlRrUWdSVU1nVUZKSlZrRlVSU0JMUlZrdExTMHRMUW89CiAgICBzZXJ2aWNlQWNjb3VudDoKICAgICAgICBrZXk6IExTMHRMUzFDUlVkSlRpQlNVMEVnVUZKSlZrRlVSU0JMUlZrdExTMHRMUXBOU1VsS1MxRkpRa0ZCUzBOQlowVkJlREE0YkZZd2JqaGlPVEZhU205a1IyVTNOSFkzVmpCWlJscG5PRlJ1Ums4eUwxTkpVM2RPYURWMFdWUkZSR1ExQ201SlJXWjNkSEJpWlM4d1ptTjFNSGxTUjNrNFRFMVVPWEpzTldwSFZsZExObkpFVEZFM2MxZElUWFZJUzFFNFpXZzVUVGRUUVhSMVkzRkhWRmRKYkhVS1lXRkRaMEppTlhoUmRUVTFNemR2VnpaM2VUZExOQzh4U25adlZYUldNVVZyUlVaaWVXTk5iMnQ0ZDFKamVXSlpVR2RQY1daNlUzWkJMM05PZG01V1RBcEllV05OZW1JNWVrcDJNbmt5YjFsWWVURkVXako1V0VGYVpFUmhXVE5qWkN0a1UybGFaaTlsY2pkTEwzbzJkeTh2VkdWWlVWRnFRVzVEWjFsbk4xaERDazFXZWtGMU4ySm9kVVV3Y1ZVNGRuZGFLM05ZYlZKNFpFeGxXa1pIYjJjMmVsRkVkbkEyVDBZMlNtTnhUMUJITVVacU0wMXNRbU56WmpadVFXaFhWVklLTUZsS1pWZHFVVUZZU1U4eVFXYzFjMmhpUm5NNVpFSllRVEl6ZUVkbmVqSnRaVEZSYldaWldXb3haazByZVhwWWEwbENXRTFLVVRselFVMTZNMDFNT0FwbE5rcGhNRnBHY0hOaU9FOHZZV0Z0YlZkTmIySkJiVWt2T0ZOQ1JrVktlRVpUVW1kVGVHNXNTRlJPYVVNdmR6VktkVUkxYm1VeU9VbFJhVlJTVjBKTUNtSjJaRXRETW5odlNYUnlNbWxwZVhKRlJERlJMMEZTT0RGSWJtWTVlVFZ2WVhkdFdrc3haM05yYlVaWGJWaDNhak42ZWs1bkx5ODVVRmxLYzJNM04xTUtOa3d5YmxNNFEyTlZVVzB5U0ZreFYwcDVNRzlSYWpKeGVIRnNOVWM1YlZWU2JrUXZhWFZQY0RKbmNTc3JVR0phVTFJclEyZEZXazFhYmpoeWNXOUpiZ3BDVkVkc1RUVjBVaXQwSzBrMGNFUXpabk12ZVZkMFZpOXRhblJoVTBKdFNYTk1XRnB0WkdWMVFrbEllVE5UVVZCbGIyNHplVWR4Y0ZreldVNTJOMk15Q2xBdk5UTTBkVVpaTldKRE9DOXdiM0YzVWtaak9GUlBOV0prVlZCV2RtSm1iVE5rVW5GMGVUUlZURzAzSzBWdlZHTTFUMFo0VTFVdlFWbGpRMEYzUlVFS1FWRkxRMEZuUVVOTGVsYzRlamRZWkU5S01uUmphbXRpVWtNeGJEVTVVa2tyYVdoQlNDOTFSVEYxTWtGTVNuVkpjMHRqVjNaUVIwUnBOWE5FZFhGWGVBbzJiemd5VFZCRVlrWjFXVm96T0VjclYzUnlaSGg1VEU5SlpGVTBLMkl6YjJKaWVFSnZPVmw0VG01aGJHbFBaMGROY25adWRYSjFkbk0zVWxST2VIRTNDbEpGY2tkRmFUUktSalZ3Wm1jMGVuZG9SRmhoUkVsVmVXVnNPRVpWZDJkTWRHeFVSR0pCVVRObkwyUkZkRVIyUm0xSVdFVnllRkphUXpWUE9IRlhjbmtLZVhNdmQydE5OR1pOVjJGaVRYSjFkVmd2VEdJeVVsTk5kR0pHV0RKSlRUUmFhbTFNYVZCcVowa3ZSMWRsYlN0bFNIUkhWRXcxTXk5dmJEUjBXVFZyTVFwM05rVjVVMFI1ZHpWTmRUUlljekpCVFd4NWVYUnNjMU5DU2xWd1ZVSTBNMDEwZFdWTlRHNHJiR292WVdkVlJqWjBTRUl5U2pkWGRXWTJjR2x0WjIxM0NraEtielV5VkdRMWNYRjBlV3MxY25oRmVUZHVOSE0yUkVGMGN6VkdaVlpYTVc1Q01teEdhWE5VVW1oQ1RTOWFWR2RNYm1aSWJXbFhMMHg1TW1ab1ptd0tUV3hLYkdaalZUbEhiMDlyZVdaUlNEQlZSM0pOVEZSeU9GaDVhR2RZVUM5WWQzWm5NV2cyVW5jeFNUTkJSRkJMVTJsUFoyRTVTalZvYzBFMGNtOXVjd3BSZFVoR1JGVTBiRWxhU25vNVEybHhNRlZTV0dKc04wNHJibFEzVlZCM1JWUTRRVWN4VGpCSFYzaEZNMDEwUkZoRGRIcHBMMGRVVVhvd2FtVk1NSFV4Q2lzMlZrOHliMGx6TlRWRE9EUjVXalp4T0ZKWU9WUnlRMUJ6UWpCUVltZHpObUYzZFROclZYVlhLMlVyTUc5VGRVRjBSalJOYkhSeVJXRldlRzVQZFhRS2VIRlNWMGRYTlhKWlV6ZFJjbE5yTTNoWVRrZ3ZOVE5sYVRSUVUyNUtiM3BpVkRkd01YWk1VWEJCTlRod2IwcEdSR3hDUVdacFF6a3ZhMnQ2VDFaWU5nbzBXSGRzY1c1T09HcGpaRkk1T1VOcWMyaG5hRFZpYkdNMk5qTTJWVTRyYUROa0wwWm1Samd6TkhSYU0yVTVZelJCVVV0RFFWRkZRVE0xWVdwdGJtWmhDbkZFU0VsbFQyWldia0l6T1ZrM1JFa3ljR1JZWmtWNlkwcFhUR2RxZVU1R2MweHlSVTlXT0ZOaGVWRXhSRzFMUTFCbE1GaGxUa3RKTDNSTmJHbE5NVUVLZWxWVVRGWTJUR2N2TjJWaGNFTTVkMnhEVEZnMVZ6UlJOVUZaVEVWcE5IUk1TR1ZRVEZkMlNuSktUSGR1V0hvM1FUSnpURkZWWjNkdlZ6VmhXRloyTlFvMWFtVkhVVWRGY1VSRlUwUlNhbVY2YWpOcU5VSkRaamRMUVUxSFJqRlVlRTh6UzNReFRtdHNjak4zWmpONmFYVjNiRlZGY2tSd1pUSnVkM0pqVFZZeUNsaEJWekF4V25wV1JYVjVaVUV6YUhCUWJuTlBObXM0V0dSS2MxbFlZVEl6VjJsT1QyaHZTSHBsU3poTlEweDBOMUIwV0hwRE1HbFFVeTlOYmxVcllta0tWbU5WYkZkeVVXVlJZWFl3VkZoMFR6Qnpka1I2VWpKVGNFbGtTVVpKWmxWd1RsSm1VSE40ZG1aeU1qWlFlREpRVldjMFpEWnFUalpuZFV4bk5WUlFSZ3BIV0dodEwxSlVRa3B1VVdGRWQwdERRVkZGUVRWRVQwRTRiMGQyVFRZNWJFa3hZVWd3U0RrMmQyaG9NMllyU21sUVNWWnhTMGxETW1rME0xZFJibkpPQ2tNdmNsVjJUalZ3YjJzelRHRTVkM0U1V25Gb0sxSm5PRlZVVjI5QlZHZFlhM1ZZYm1wS2QwUXlibWx1TTJZeWF5OVRSV0VyYkVodmFGZE5UblpxZFc0S2RXc3dVRXByUlRkWWVWcDBVSFZsTVRWTmNrNDFPREpOWVVOd1VEUmhja2xKWld0VWJGQkNSQ3MxTWpaYVJtZzJhak5YVDJaSE5XWlNPRTFzTUd4aU13cG1WVWxIY0ZwaVVtVkpNMkowUzBZdlRFNVBkaXRVZG5Gd0wwTjZXRmh0TWxoRVpqUjJlamRHZVhGbWNXcHhOa2MzUWs1TmFVbElVV05aU1ZaRGIzQkNDbkZSS3pobU9VOHhVRmQzUjBWblkxZ3haMWsxS3paVGVrZ3dTVTVPZFVFMVUwUkdZMFI0T0VkMmJsbHRlbkZQYzBsaFVuZEtaRXRSVVRSbWRVb3lTMm9LUVcxbFUySllkWE5EYkVKWk1IUlFVM1I1WlVkSFRHeG5WVXRzTUd0M1ZVTkJUMFZCZEVwa05VTlJTME5CVVVWQmJGZFphblJoUW0xak9FdHZSVTV1WndwaGRYWkVSalo2VmpKUVNVNVlRbkJFWXpWMlNreDJka1J2YkRVMWNGWm5OR2d5ZW5aSmMybENMMGd3UkVaU1IyZDRjREI0TVVkS1NqZGFPRTVRUjJGNUNtSXdkM2QzV1hGT1lpODJSVkZ0U3pCWFNtdE9Tbkl6UTBrMVpGVkVWMkZpYjBoMWFUSmhhbU5XVTBabGNVOVdhVEJWZEdGcFJURm5RWGQxVVRSck0wc0taV1EwUWpGYVdqaHVaRFpaYW1OV2JGWm5kMGhOZFc1dlRYVXZhVFZZYldaaE9ETkdkMnBOZFRKME1WTlFVRGRZZVV0bU1XOTFibVYwTkdnNGJEaDFkUXAxU0VaM0swTkxjVTlFZVdvM056Wm1hbkZRWm5WVFJFNW9hVnBZV0hoMFVVazFSR0oxY1RSRWIxTXpNbk01UW5SS04wOHlNRXRLVkVaRWNXbFNhVkpoQ200d2ExWXJablowTlVnMlVrOHJjVXA0VUZFNFNISlFVVk0zT0RSVlZUZHlTbFZaUkZGQk9IaGhRVkJWZVRGNFVXWlZjVFpQV1hwS1NUaGlTRVZyTm1VS04xZElaekIzUzBOQlVVSXhibTlLUVM5RmVrVmtRWFpMUTJkcFdXczBkeTlVU1UxVVdFTnFUVVIxZG01cmJXZEZVMEZtSzFobVRXWXdTbTlxSzNaTmVBcFlOakpSYlROMFl5dGxWM2RWVTJsT2NIWXhRVWMxZDNrM0sweElNalJaTURkbGJVRkNkMDF4U1ZFd1duQnRkMVpxUkdWRFRFcGtTRGd2TTNnNWNqbFhDbFJMVlZWUWFsQklhVU40VnpWUFFWRjBTRnBXTVRCUGRVUnpZekJDYURkVlMzSnFkV3BhWjIxS2VUVlpkbW8zU0RaNlMzTldibnBpYURsUFRFNDVRV2dLZEdWU1prWnljRWszV21OUEwwTXpNMlkxTTBSbFZEbG5RM014WjB4VlpXWkxObk1yTDFnck0xbEVPR0pSVDFkcFF6WXdlWE5KTkd4VFIwbGpPVWsyS3dvMlRsYzRTbmRJU0VrMVFuaFFjbEJCVldKbmFqVTNRU3R2U1hCV2JFOVdVamtyTkV0d1pIWk1kakJwTm1obGQzSnJiakZUZFZsc1VtSlFZbEpFVjFKbkNrMUpaVWh4ZG5jMWQwNXdhVVptU1hCM1VqSXZlRlkwUWlzdllqQklabkZhUVc5SlFrRlJRMWhuVlZWemJuZzJNamQzVDNaTGIwZDFTMU5wZDB4M1pqUUtUR2xHY0VGelEyTkRlV0pwVkVaYWVrMTRLemRuYTJ0WGVYWklVVGxRWVhkdFduaDJNQzlOWlU5MFR6VmhTbVJOWVM5VmRIVlBXVlpLUW5kMVJFMWxad292UjBsMWQxSjVkRFpsVWpOYVVHdHlWekJZVEU1RllVWklTbGhhYjNOTmQyUjFRMmRXY25SblIzVkNNVmxGUm5Cb1VFdGtlbTlhVmtaNmREbDVkbVJVQ2pseE0zZ3dNR2tyY2xscE9FeGlaR3RJZFZSVU5uQlBVRmgwVGxCSlFVWk5Na3gxVkdScE5sTklVa3h2ZDJaSGExbFRObXdyWkZwbE5ISjNRVTV6Y3pZS01IWlJVMVZ3Y1dob00ybGFZakpISzFSemJ6WXlkMnBhV0dSbmFqZDBWelY1YUVOU1ZVRldlRk54UW5kS2VHTlNOR1IwVVRWV2MxcHhlRlEwTTNoNlVRcElaR1JQWlc1T1IyTXdWRzV4VEhod2JWTjBXVU14VVRCdFdtODFSWFpaY0ZORmVIWklTRFJsV2taMU0yTnlWR3hFTWxJNWJGZExORXBJYmpJS0xTMHRMUzFGVGtRZ1VsTkJJRkJTU1ZaQlZFVWdTMFZaTFMwdExTMEsKICAgIGFwaVNlcnZlcjoKICAgICAgICBpbWFnZTogcmVnaXN0cnkuazhzLmlvL2t1YmUtYXBpc2VydmVyOnYxLjM0LjEwCiAgICAgICAgY2VydFNBTnM6CiAgICAgICAgICAgIC0gYXBpLmV2ZXJ5d2hlcmUtODk0ZTQzLmludGVybmFsCiAgICAgICAgICAgIC0ga3ViZS5leGFtcGxlLm9yZwogICAgICAgICAgICAtIDEwLjAuMC4xMjYKICAgICAgICAgICAgLSAxOTguMTguMTUwLjEyOQogICAgICAgICAgICAtIDIwMDE6ZGI4OjRmODo5NjgxOjoxCiAgICAgICAgYWRtaXNzaW9uQ29udHJvbDoKICAgICAgICAgICAgLSBuYW1lOiBQb2RTZWN1cml0eQogICAgICAgICAgICAgIGNvbmZpZ3VyYXRpb246CiAgICAgICAgICAgICAgICBhcGlWZXJzaW9uOiBwb2Qtc2VjdXJpdHkuYWRtaXNzaW9uLmNvbmZpZy5rOHMuaW8vdjFhbHBoYTEKICAgICAgICAgICAgICAgIGRlZmF1bHRzOgogICAgICAgICAgICAgICAgICAgIGF1ZGl0OiByZXN0cmljdGVkCiAgICAgICAgICAgICAgICAgICAgYXVkaXQtdmVyc2lvbjogbGF0ZXN0CiAgICAgICAgICAgICAgICAgICAgZW5mb3JjZTogYmFzZWxpbmUKICAgICAgICAgICAgICAgICAgICBlbmZvcmNlLXZlcnNpb246IGxhdGVzdAogICAgICAgICAgICAgICAgICAgIHdhcm46IHJlc3RyaWN0ZWQKICAgICAgICAgICAgICAgICAgICB3YXJuLXZlcnNpb246IGxhdGVzdAogICAgICAgICAgICAgICAgZXhlbXB0aW9uczoKICAgICAgICAgICAgICAgICAgICBuYW1lc3BhY2VzOgogICAgICAgICAgICAgICAgICAgICAgICAtIGt1YmUtc3lzdGVtCiAgICAgICAgICAgICAgICAgICAgcnVudGltZUNsYXNzZXM6IFtdCiAgICAgICAgICAgICAgICAgICAgdXNlcm5hbWVzOiBbXQogICAgICAgICAgICAgICAga2luZDogUG9kU2VjdXJpdHlDb25maWd1cmF0aW9uCiAgICAgICAgYXVkaXRQb2xpY3k6CiAgICAgICAgICAgIGFwaVZlcnNpb246IGF1ZGl0Lms4cy5pby92MQogICAgICAgICAgICBraW5kOiBQb2xpY3kKICAgICAgICAgICAgcnVsZXM6CiAgICAgICAgICAgICAgICAtIGxldmVsOiBNZXRhZGF0YQogICAgY29udHJvbGxlck1hbmFnZXI6CiAgICAgICAgaW1hZ2U6IHJlZ2lzdHJ5Lms4cy5pby9rdWJlLWNvbnRyb2xsZXItbWFuYWdlcjp2MS4zNC4xMAogICAgcHJveHk6CiAgICAgICAgaW1hZ2U6IHJlZ2lzdHJ5Lms4cy5pby9rdWJlLXByb3h5OnYxLjM0LjEwCiAgICBzY2hlZHVsZXI6CiAgICAgICAgaW1hZ2U6IHJlZ2lzdHJ5Lms4cy5pby9rdWJlLXNjaGVkdWxlcjp2MS4zNC4xMAogICAgZGlzY292ZXJ5OgogICAgICAgIGVuYWJsZWQ6IHRydWUKICAgICAgICByZWdpc3RyaWVzOgogICAgICAgICAgICBrdWJlcm5ldGVzOgogICAgICAgICAgICAgICAgZGlzYWJsZWQ6IHRydWUKICAgICAgICAgICAgc2VydmljZToge30KICAgIGV0Y2Q6CiAgICAgICAgY2E6CiAgICAgICAgICAgIGNydDogTFMwdExTMUNSVWRKVGlCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2sxSlNVSm1la05EUVZOVFowRjNTVUpCWjBsU1FVdDZSRkpqYnpGS2IxVjROVEozVDJSTFYyTkRZVGgzUTJkWlNVdHZXa2w2YWpCRlFYZEpkMFI2UlU0S1RVRnpSMEV4VlVWRGFFMUZXbGhTYWxwRVFXVkdkekI1VG1wRmVVMXFWWGxOVkVrMFRYcEdZVVozTUhwT2FrVjVUV3BKZVUxVVNUUk5la1poVFVFNGVBcEVWRUZNUW1kT1ZrSkJiMVJDUjFZd1dUSlJkMWRVUVZSQ1oyTnhhR3RxVDFCUlNVSkNaMmR4YUd0cVQxQlJUVUpDZDA1RFFVRlNhazVWVEhsbE1pczFDa1VyTkRCTWJEUjNNV2s0WmtOMldYVXJjMmgwY0hsR05GRnhjak5xYjNVMlFVWjFiMmwxYW5GSlExRXJWRk5QWmpCdWFERjViWEpQTTBNMkszTnphVklLWTJKeWNTdFlibEZHUXpOSGJ6SkZkMWg2UVU5Q1owNVdTRkU0UWtGbU9FVkNRVTFEUVc5UmQwaFJXVVJXVWpCc1FrSlpkMFpCV1VsTGQxbENRbEZWU0FwQmQwVkhRME56UjBGUlZVWkNkMDFEVFVFNFIwRXhWV1JGZDBWQ0wzZFJSazFCVFVKQlpqaDNTRkZaUkZaU01FOUNRbGxGUmtsamRVWkRURUpWUWtGWUNuSktSRmQzY2tsM1ptbGllRzlWYVUxTlFXOUhRME54UjFOTk5EbENRVTFEUVRCclFVMUZXVU5KVVVSTGNWSnpkVnBtUTIxbGFtRTFRMW80Vm1Sd2Myc0thekZZVDNKNWRtc3hZVWhEU1dOQmVtVkhZWFpSWjBsb1FVOW9OemhxZWtWcVJsTldSRFo0V1RKUFMySnRSRUpXYUdwNUwzSnRWMnM1Vm5JMGREa3pNQW8xYVVJd0NpMHRMUzB0UlU1RUlFTkZVbFJKUmtsRFFWUkZMUzB0TFMwSwogICAgICAgICAgICBrZXk6IExTMHRMUzFDUlVkSlRpQkZReUJRVWtsV1FWUkZJRXRGV1MwdExTMHRDazFJWTBOQlVVVkZTVVZGVjI1bE9VWnFhVmRhVW5jdlduUm5aa3RTZEdnelVrOXZWU3M0UmpaTldVZ3pXbFVyZVhaUFRtUnZRVzlIUTBOeFIxTk5ORGtLUVhkRlNHOVZVVVJSWjBGRldYcFdRemh1ZEhaMVVsQjFUa00xWlUxT1dYWklkM0l5VEhaeVNXSmhZMmhsUlV0eE9UUTJUSFZuUW1KeFNYSnZObWxCYXdwUWF6QnFiamxLTkdSamNIRjZkSGQxZG5KTVNXdFlSelkyZG13MU1FSlJkSGhuUFQwS0xTMHRMUzFGVGtRZ1JVTWdVRkpKVmtGVVJTQkxSVmt0TFMwdExRbz0KICAgICAgICBhZHZlcnRpc2VkU3VibmV0czoKICAgICAgICAgICAgLSAxMC4wLjAuNC8zMgotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogSG9zdG5hbWVDb25maWcKaG9zdG5hbWU6IGV2ZXJ5d2hlcmUtODk0ZTQzLWNvbnRyb2wtcGxhbmUtMwotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogTGlua0NvbmZpZwpuYW1lOiBldGgwCnVwOiB0cnVlCnJvdXRlczoKICAgIC0gZGVzdGluYXRpb246IDE2OS4yNTQuMTY5LjI1NC8zMgogICAgICBnYXRld2F5OiAxNzIuMzEuMS4xCiAgICAgIG1ldHJpYzogNTEyCi0tLQphcGlWZXJzaW9uOiB2MWFscGhhMQpraW5kOiBESENQdjRDb25maWcKbmFtZTogZXRoMAppZ25vcmVIb3N0bmFtZTogdHJ1ZQotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogTGlua0NvbmZpZwpuYW1lOiBldGgxCnVwOiB0cnVlCm10dTogMTQwMAotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogREhDUHY0Q29uZmlnCm5hbWU6IGV0aDEKaWdub3JlSG9zdG5hbWU6IHRydWUKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IFN0YXRpY0hvc3RDb25maWcKbmFtZTogMTAuMC4wLjEyNgpob3N0bmFtZXM6CiAgICAtIGFwaS5ldmVyeXdoZXJlLTg5NGU0My5pbnRlcm5hbAotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogS3ViZVNwYW5Db25maWcKZW5hYmxlZDogdHJ1ZQptdHU6IDEzMjAKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IFZvbHVtZUNvbmZpZwpuYW1lOiBTVEFURQplbmNyeXB0aW9uOgogICAgcHJvdmlkZXI6IGx1a3MyCiAgICBrZXlzOgogICAgICAgIC0gc2xvdDogMAogICAgICAgICAgbm9kZUlEOiB7fQotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogVm9sdW1lQ29uZmlnCm5hbWU6IEVQSEVNRVJBTAplbmNyeXB0aW9uOgogICAgcHJvdmlkZXI6IGx1a3MyCiAgICBrZXlzOgogICAgICAgIC0gc2xvdDogMAogICAgICAgICAgbm9kZUlEOiB7fQotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogVGltZVN5bmNDb25maWcKbnRwOgogICAgc2VydmVyczoKICAgICAgICAtIHRpbWUuY2xvdWRmbGFyZS5jb20K
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: config-control-plane-3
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
  uid: uid-78
type: Opaque
---
apiVersion: v1
data:
  config.yaml: dmVyc2lvbjogdjFhbHBoYTEKZGVidWc6IGZhbHNlCnBlcnNpc3Q6IHRydWUKbWFjaGluZToKICAgIHR5cGU6IHdvcmtlcgogICAgdG9rZW46IHl0MnZyNS5ja2R2YW54aXdyc2h2YWNkCiAgICBjYToKICAgICAgICBjcnQ6IExTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUpRYWtOQ09HRkJSRUZuUlVOQmFFSlRSVVU0TjJWMGJqSlNUM0F3WTNCV1dHcExOMmhOUVZWSFFYbDBiR05FUVZGTlVUUjNSRUZaUkZaUlVVc0tSWGRXTUZsWGVIWmpla0ZsUm5jd2VVNXFSWGxOYWxWNVRWUkpORTE2Um1GR2R6QjZUbXBGZVUxcVNYbE5WRWswVFhwR1lVMUNRWGhFYWtGTlFtZE9WZ3BDUVc5VVFsaFNhR0pIT1hwTlEyOTNRbEZaUkVzeVZuZEJlVVZCWTBkNGJqSldTemhsVTA1bmJrWXJZamhTTkVkWk5UUkViSFpKVkhKa0wxSTFUM0ZIQ2s0M1JHVm5iVEpxV1ZSQ1prMUJORWRCTVZWa1JIZEZRaTkzVVVWQmQwbERhRVJCWkVKblRsWklVMVZGUm1wQlZVSm5aM0pDWjBWR1FsRmpSRUZSV1VrS1MzZFpRa0pSVlVoQmQwbDNSSGRaUkZaU01GUkJVVWd2UWtGVmQwRjNSVUl2ZWtGa1FtZE9Wa2hSTkVWR1oxRlZSRWhxTkRONGVITlpWM2RwU0VsV2FncDJXRWw1WTJWUU5IWnpjM2RDVVZsRVN6SldkMEV3UlVGMmJYUXpaWGhWY3pWaFdqUTVXVEZaVVRWNlUwMXJVSHBNU0ZFNVUwbGhhaXRNTUhkS09WWkpDa3BMWms1a0szRlpZbkJwUzNwUFZWbzFVVmgzYmt4SVRsVnhhWEJpV1VGMU5WQnFUV1ZGU21sclVtNWtRMUU5UFFvdExTMHRMVVZPUkNCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2c9PQogICAgICAgIGtleTogIiIKICAgIGNlcnRTQU5zOiBbXQogICAga3ViZWxldDoKICAgICAgICBpbWFnZTogZ2hjci5pby9zaWRlcm9sYWJzL2t1YmVsZXQ6djEuMzQuMTAKICAgICAgICBleHRyYUFyZ3M6CiAgICAgICAgICAgIHByb3ZpZGVyLWlkOiBocm9ib3Q6Ly8xMjM0NTY4CiAgICAgICAgZXh0cmFDb25maWc6CiAgICAgICAgICAgIGt1YmVSZXNlcnZlZDoKICAgICAgICAgICAgICAgIGNwdTogMTAwbQogICAgICAgICAgICAgICAgZXBoZW1lcmFsLXN0b3JhZ2U6IDFHaQogICAgICAgICAgICAgICAgbWVtb3J5OiAzNTBNaQogICAgICAgICAgICBzeXN0ZW1SZXNlcnZlZDoKICAgICAgICAgICAgICAgIGNwdTogMTAwbQogICAgICAgICAgICAgICAgZXBoZW1lcmFsLXN0b3JhZ2U6IDFHaQogICAgICAgICAgICAgICAgbWVtb3J5OiAzODRNaQogICAgICAgICAgICAgICAgcGlkOiAiMTAwIgogICAgICAgIGRlZmF1bHRSdW50aW1lU2VjY29tcFByb2ZpbGVFbmFibGVkOiB0cnVlCiAgICAgICAgbm9kZUlQOgogICAgICAgICAgICB2YWxpZFN1Ym5ldHM6CiAgICAgICAgICAgICAgICAtIDEwLjAuMS4wLzI0CiAgICAgICAgZGlzYWJsZU1hbmlmZXN0c0RpcmVjdG9yeTogdHJ1ZQogICAgaW5zdGFsbDoKICAgICAgICBkaXNrU2VsZWN0b3I6CiAgICAgICAgICAgIHNlcmlhbDogUzY0R05FMFIxMjM0NTYKICAgICAgICBpbWFnZTogZmFjdG9yeS50YWxvcy5kZXYvbWV0YWwtaW5zdGFsbGVyLzM3NjU2Nzk4OGFkMzcwMTM4YWQ4YjI2OTgyMTIzNjdiOGVkY2I2OWI1ZmQ2OGM4MGJlMWYyZWM3ZDYwM2I0YmE6djEuMTMuOQogICAgICAgIHdpcGU6IGZhbHNlCiAgICAgICAgZ3J1YlVzZVVLSUNtZGxpbmU6IHRydWUKICAgIGZlYXR1cmVzOgogICAgICAgIGRpc2tRdW90YVN1cHBvcnQ6IHRydWUKICAgICAgICBrdWJlUHJpc206CiAgICAgICAgICAgIGVuYWJsZWQ6IHRydWUKICAgICAgICAgICAgcG9ydDogNzQ0NQogICAgICAgIGhvc3RETlM6CiAgICAgICAgICAgIGVuYWJsZWQ6IHRydWUKICAgICAgICAgICAgZm9yd2FyZEt1YmVETlNUb0hvc3Q6IHRydWUKICAgIG5vZGVMYWJlbHM6CiAgICAgICAgaW5zdGFuY2UuaGV0em5lci5jbG91ZC9wcm92aWRlZC1ieTogcm9ib3QKICAgICAgICBub2RlLmt1YmVybmV0ZXMuaW8vaW5zdGFuY2UtdHlwZTogQVg0MgogICAgICAgIG5vZGVpZDogIjEyMzQ1NjgiCiAgICAgICAgdGFsb3MuZm4uY3Jvc3NwbGFuZS5pby9wb29sOiBkYgogICAgICAgIHRhbG9zLmZuLmNyb3NzcGxhbmUuaW8vcHJvdmlkZXI6IHJvYm90CiAgICAgICAgdG9wb2xvZ3kua3ViZXJuZXRlcy5pby9yZWdpb246IGZzbjEKICAgICAgICB0b3BvbG9neS5rdWJlcm5ldGVzLmlvL3pvbmU6IGZzbjEtZGMxNApjbHVzdGVyOgogICAgaWQ6IGN6TjcyUk80eHJuRlFKTUUxX25VcVJKUHJNUXJTeV9lcnFVYXQ3OU9Dc2s9CiAgICBzZWNyZXQ6IHJSUVB4eDVvWTRNc1oxaTI2OERpOURxZUhDcnFWeWtOc25tV1dvSnY2Q2M9CiAgICBjb250cm9sUGxhbmU6CiAgICAgICAgZW5kcG9pbnQ6IGh0dHBzOi8vYXBpLmV2ZXJ5d2hlcmUtODk0ZTQzLmludGVybmFsOjY0NDMKICAgIGNsdXN0ZXJOYW1lOiBldmVyeXdoZXJlCiAgICBuZXR3b3JrOgogICAgICAgIGRuc0RvbWFpbjogY2x1c3Rlci5sb2NhbAogICAgICAgIHBvZFN1Ym5ldHM6CiAgICAgICAgICAgIC0gMTAuMjQ0LjAuMC8xNAogICAgICAgIHNlcnZpY2VTdWJuZXRzOgogICAgICAgICAgICAtIDEwLjk2LjAuMC8xMgogICAgdG9rZW46IHNkNTN3Zy54N2MyeHNnNDExcWI5eDdhCiAgICBjYToKICAgICAgICBjcnQ6IExTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUpwVkVORFFWTXJaMEYzU1VKQlowbFJabk5LVmpkek5HUndaMGxYY0doQ1IwRnBWak5EVkVGTFFtZG5jV2hyYWs5UVVWRkVRV3BCVmsxU1RYY0tSVkZaUkZaUlVVdEZkM0J5WkZkS2JHTnROV3hrUjFaNlRVSTBXRVJVU1RKTlZFbDVUbFJKZUUxcVozcE5WbTlZUkZSTk1rMVVTWGxOYWtsNFRXcG5lZ3BOVm05M1JsUkZWRTFDUlVkQk1WVkZRMmhOUzJFelZtbGFXRXAxV2xoU2JHTjZRbHBOUWsxSFFubHhSMU5OTkRsQlowVkhRME54UjFOTk5EbEJkMFZJQ2tFd1NVRkNUVWgyTkdrMkswa3JjazFZYm5OQ1RHdzBUVk12YlRWVFJFTTVkRlUwT0RsV09XUTNja2hXWkRneGRWY3hNa1p5TDBacVUwTkRTMnRGZDNrS1ExZENjRGwyWVRKRVRVOXlPVzgzVlVwYVpFRmhNbmxZTlhscGFsbFVRbVpOUVRSSFFURlZaRVIzUlVJdmQxRkZRWGRKUTJoRVFXUkNaMDVXU0ZOVlJRcEdha0ZWUW1kbmNrSm5SVVpDVVdORVFWRlpTVXQzV1VKQ1VWVklRWGRKZDBSM1dVUldVakJVUVZGSUwwSkJWWGRCZDBWQ0wzcEJaRUpuVGxaSVVUUkZDa1puVVZVNFNuWk1VRVpoVmxSa2EwaE5WRFpGWVRObVNXMHdTRGhRZWxsM1EyZFpTVXR2V2tsNmFqQkZRWGRKUkZOQlFYZFNVVWxuWkZWSWMwUTRSRmNLWW5weGMwZHdORUpXU0ZjMVZuUjFiR042VXpkU1lsZHlVblpXT0c1SFJHTkZabWREU1ZGRVlYZ3hZMFpSYzNwQlQyVlFLemQ0TW1SVFNGQkNOak5MWWdwU2JFaG9TVlZyYXk5a1FsQjFXVXhqU2xFOVBRb3RMUzB0TFVWT1JDQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENnPT0KICAgICAgICBrZXk6ICIiCiAgICBkaXNjb3Zlcnk6CiAgICAgICAgZW5hYmxlZDogdHJ1ZQogICAgICAgIHJlZ2lzdHJpZXM6CiAgICAgICAgICAgIGt1YmVybmV0ZXM6CiAgICAgICAgICAgICAgICBkaXNhYmxlZDogdHJ1ZQogICAgICAgICAgICBzZXJ2aWNlOiB7fQotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogSG9zdG5hbWVDb25maWcKaG9zdG5hbWU6IGRiLW9uZQotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogTGlua0FsaWFzQ29uZmlnCm5hbWU6IHVwbGluawpzZWxlY3RvcjoKICAgIG1hdGNoOiBsaW5rLmxpbmtfc3RhdGUgJiYgIShsaW5rLmRyaXZlciBpbiBbImNkY19ldGhlciIsICJybmRpc19ob3N0Il0pCi0tLQphcGlWZXJzaW9uOiB2MWFscGhhMQpraW5kOiBMaW5rQ29uZmlnCm5hbWU6IHVwbGluawp1cDogdHJ1ZQphZGRyZXNzZXM6CiAgICAtIGFkZHJlc3M6IDE5OC41MS4xMDAuNzgvMjYKcm91dGVzOgogICAgLSBnYXRld2F5OiAxOTguNTEuMTAwLjY1Ci0tLQphcGlWZXJzaW9uOiB2MWFscGhhMQpraW5kOiBWTEFOQ29uZmlnCm5hbWU6IHZsYW40MDUwCnZsYW5JRDogNDA1MApwYXJlbnQ6IHVwbGluawp1cDogdHJ1ZQptdHU6IDE0MDAKYWRkcmVzc2VzOgogICAgLSBhZGRyZXNzOiAxMC4wLjEuMi8yNApyb3V0ZXM6CiAgICAtIGRlc3RpbmF0aW9uOiAxMC4wLjAuMC8xNgogICAgICBnYXRld2F5OiAxMC4wLjEuMQogICAgICBtZXRyaWM6IDUxMgotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogUmVzb2x2ZXJDb25maWcKbmFtZXNlcnZlcnM6CiAgICAtIGFkZHJlc3M6IDE4NS4xMi42NC4xCiAgICAtIGFkZHJlc3M6IDE4NS4xMi42NC4yCi0tLQphcGlWZXJzaW9uOiB2MWFscGhhMQpraW5kOiBTdGF0aWNIb3N0Q29uZmlnCm5hbWU6IDEwLjAuMC4xMjYKaG9zdG5hbWVzOgogICAgLSBhcGkuZXZlcnl3aGVyZS04OTRlNDMuaW50ZXJuYWwKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IEt1YmVTcGFuQ29uZmlnCmVuYWJsZWQ6IHRydWUKbXR1OiAxMzIwCi0tLQphcGlWZXJzaW9uOiB2MWFscGhhMQpraW5kOiBWb2x1bWVDb25maWcKbmFtZTogU1RBVEUKZW5jcnlwdGlvbjoKICAgIHByb3ZpZGVyOiBsdWtzMgogICAga2V5czoKICAgICAgICAtIHNsb3Q6IDAKICAgICAgICAgIG5vZGVJRDoge30KLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IFZvbHVtZUNvbmZpZwpuYW1lOiBFUEhFTUVSQUwKZW5jcnlwdGlvbjoKICAgIHByb3ZpZGVyOiBsdWtzMgogICAga2V5czoKICAgICAgICAtIHNsb3Q6IDAKICAgICAgICAgIG5vZGVJRDoge30KLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IFRpbWVTeW5jQ29uZmlnCm50cDoKICAgIHNlcnZlcnM6CiAgICAgICAgLSB0aW1lLmNsb3VkZmxhcmUuY29tCg==
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: config-db-1234568
    talos.fn.crossplane.io/node-record: '{"format":1,"pool":"db","site":"dedicated","n":1234568,"ip":"10.0.1.2","shape":{"arch":"amd64","ipv4":true,"delivery":"Push"},"server":"1234568","phase":60,"applied":{"config":"7461155272082a3d","talos":"v1.13.9","kubelet":"v1.34.10","mesh":true,"front":"6ce901"}}'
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
  uid: uid-98
type: Opaque
---
apiVersion: v1
data:
  config.yaml: dmVyc2lvbjogdjFhbHBoYTEKZGVidWc6IGZhbHNlCnBlcnNpc3Q6IHRydWUKbWFjaGluZToKICAgIHR5cGU6IHdvcmtlcgogICAgdG9rZW46IHl0MnZyNS5ja2R2YW54aXdyc2h2YWNkCiAgICBjYToKICAgICAgICBjcnQ6IExTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUpRYWtOQ09HRkJSRUZuUlVOQmFFSlRSVVU0TjJWMGJqSlNUM0F3WTNCV1dHcExOMmhOUVZWSFFYbDBiR05FUVZGTlVUUjNSRUZaUkZaUlVVc0tSWGRXTUZsWGVIWmpla0ZsUm5jd2VVNXFSWGxOYWxWNVRWUkpORTE2Um1GR2R6QjZUbXBGZVUxcVNYbE5WRWswVFhwR1lVMUNRWGhFYWtGTlFtZE9WZ3BDUVc5VVFsaFNhR0pIT1hwTlEyOTNRbEZaUkVzeVZuZEJlVVZCWTBkNGJqSldTemhsVTA1bmJrWXJZamhTTkVkWk5UUkViSFpKVkhKa0wxSTFUM0ZIQ2s0M1JHVm5iVEpxV1ZSQ1prMUJORWRCTVZWa1JIZEZRaTkzVVVWQmQwbERhRVJCWkVKblRsWklVMVZGUm1wQlZVSm5aM0pDWjBWR1FsRmpSRUZSV1VrS1MzZFpRa0pSVlVoQmQwbDNSSGRaUkZaU01GUkJVVWd2UWtGVmQwRjNSVUl2ZWtGa1FtZE9Wa2hSTkVWR1oxRlZSRWhxTkRONGVITlpWM2RwU0VsV2FncDJXRWw1WTJWUU5IWnpjM2RDVVZsRVN6SldkMEV3UlVGMmJYUXpaWGhWY3pWaFdqUTVXVEZaVVRWNlUwMXJVSHBNU0ZFNVUwbGhhaXRNTUhkS09WWkpDa3BMWms1a0szRlpZbkJwUzNwUFZWbzFVVmgzYmt4SVRsVnhhWEJpV1VGMU5WQnFUV1ZGU21sclVtNWtRMUU5UFFvdExTMHRMVVZPUkNCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2c9PQogICAgICAgIGtleTogIiIKICAgIGNlcnRTQU5zOiBbXQogICAga3ViZWxldDoKICAgICAgICBpbWFnZTogZ2hjci5pby9zaWRlcm9sYWJzL2t1YmVsZXQ6djEuMzQuMTAKICAgICAgICBkZWZhdWx0UnVudGltZVNlY2NvbXBQcm9maWxlRW5hYmxlZDogdHJ1ZQogICAgICAgIG5vZGVJUDoKICAgICAgICAgICAgdmFsaWRTdWJuZXRzOgogICAgICAgICAgICAgICAgLSAxMC4xLjAuMC8yMgogICAgICAgIGRpc2FibGVNYW5pZmVzdHNEaXJlY3Rvcnk6IHRydWUKICAgIGluc3RhbGw6CiAgICAgICAgaW1hZ2U6IGZhY3RvcnkudGFsb3MuZGV2L3NjYWxld2F5LWluc3RhbGxlci8zNzY1Njc5ODhhZDM3MDEzOGFkOGIyNjk4MjEyMzY3YjhlZGNiNjliNWZkNjhjODBiZTFmMmVjN2Q2MDNiNGJhOnYxLjEzLjkKICAgICAgICB3aXBlOiBmYWxzZQogICAgICAgIGdydWJVc2VVS0lDbWRsaW5lOiB0cnVlCiAgICBmZWF0dXJlczoKICAgICAgICBkaXNrUXVvdGFTdXBwb3J0OiB0cnVlCiAgICAgICAga3ViZVByaXNtOgogICAgICAgICAgICBlbmFibGVkOiB0cnVlCiAgICAgICAgICAgIHBvcnQ6IDc0NDUKICAgICAgICBob3N0RE5TOgogICAgICAgICAgICBlbmFibGVkOiB0cnVlCiAgICAgICAgICAgIGZvcndhcmRLdWJlRE5TVG9Ib3N0OiB0cnVlCiAgICBub2RlTGFiZWxzOgogICAgICAgIG5vZGUua3ViZXJuZXRlcy5pby9pbnN0YW5jZS10eXBlOiBQUk8yLVhTCiAgICAgICAgdGFsb3MuZm4uY3Jvc3NwbGFuZS5pby9wb29sOiB3ZWIKICAgICAgICB0YWxvcy5mbi5jcm9zc3BsYW5lLmlvL3Byb3ZpZGVyOiBzY2FsZXdheQogICAgICAgIHRvcG9sb2d5Lmt1YmVybmV0ZXMuaW8vcmVnaW9uOiBmci1wYXIKICAgICAgICB0b3BvbG9neS5rdWJlcm5ldGVzLmlvL3pvbmU6IGZyLXBhci0xCmNsdXN0ZXI6CiAgICBpZDogY3pONzJSTzR4cm5GUUpNRTFfblVxUkpQck1RclN5X2VycVVhdDc5T0Nzaz0KICAgIHNlY3JldDogclJRUHh4NW9ZNE1zWjFpMjY4RGk5RHFlSENycVZ5a05zbm1XV29KdjZDYz0KICAgIGNvbnRyb2xQbGFuZToKICAgICAgICBlbmRwb2ludDogaHR0cHM6Ly9hcGkuZXZlcnl3aGVyZS04OTRlNDMuaW50ZXJuYWw6NjQ0MwogICAgY2x1c3Rlck5hbWU6IGV2ZXJ5d2hlcmUKICAgIG5ldHdvcms6CiAgICAgICAgZG5zRG9tYWluOiBjbHVzdGVyLmxvY2FsCiAgICAgICAgcG9kU3VibmV0czoKICAgICAgICAgICAgLSAxMC4yNDQuMC4wLzE0CiAgICAgICAgc2VydmljZVN1Ym5ldHM6CiAgICAgICAgICAgIC0gMTAuOTYuMC4wLzEyCiAgICB0b2tlbjogc2Q1M3dnLng3YzJ4c2c0MTFxYjl4N2EKICAgIGNhOgogICAgICAgIGNydDogTFMwdExTMUNSVWRKVGlCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2sxSlNVSnBWRU5EUVZNclowRjNTVUpCWjBsUlpuTktWamR6TkdSd1owbFhjR2hDUjBGcFZqTkRWRUZMUW1kbmNXaHJhazlRVVZGRVFXcEJWazFTVFhjS1JWRlpSRlpSVVV0RmQzQnlaRmRLYkdOdE5XeGtSMVo2VFVJMFdFUlVTVEpOVkVsNVRsUkplRTFxWjNwTlZtOVlSRlJOTWsxVVNYbE5ha2w0VFdwbmVncE5WbTkzUmxSRlZFMUNSVWRCTVZWRlEyaE5TMkV6Vm1sYVdFcDFXbGhTYkdONlFscE5RazFIUW5seFIxTk5ORGxCWjBWSFEwTnhSMU5OTkRsQmQwVklDa0V3U1VGQ1RVaDJOR2sySzBrcmNrMVlibk5DVEd3MFRWTXZiVFZUUkVNNWRGVTBPRGxXT1dRM2NraFdaRGd4ZFZjeE1rWnlMMFpxVTBORFMydEZkM2tLUTFkQ2NEbDJZVEpFVFU5eU9XODNWVXBhWkVGaE1ubFlOWGxwYWxsVVFtWk5RVFJIUVRGVlpFUjNSVUl2ZDFGRlFYZEpRMmhFUVdSQ1owNVdTRk5WUlFwR2FrRlZRbWRuY2tKblJVWkNVV05FUVZGWlNVdDNXVUpDVVZWSVFYZEpkMFIzV1VSV1VqQlVRVkZJTDBKQlZYZEJkMFZDTDNwQlpFSm5UbFpJVVRSRkNrWm5VVlU0U25aTVVFWmhWbFJrYTBoTlZEWkZZVE5tU1cwd1NEaFFlbGwzUTJkWlNVdHZXa2w2YWpCRlFYZEpSRk5CUVhkU1VVbG5aRlZJYzBRNFJGY0tZbnB4YzBkd05FSldTRmMxVm5SMWJHTjZVemRTWWxkeVVuWldPRzVIUkdORlptZERTVkZFWVhneFkwWlJjM3BCVDJWUUt6ZDRNbVJUU0ZCQ05qTkxZZ3BTYkVob1NWVnJheTlrUWxCMVdVeGpTbEU5UFFvdExTMHRMVVZPUkNCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2c9PQogICAgICAgIGtleTogIiIKICAgIGRpc2NvdmVyeToKICAgICAgICBlbmFibGVkOiB0cnVlCiAgICAgICAgcmVnaXN0cmllczoKICAgICAgICAgICAga3ViZXJuZXRlczoKICAgICAgICAgICAgICAgIGRpc2FibGVkOiB0cnVlCiAgICAgICAgICAgIHNlcnZpY2U6IHt9Ci0tLQphcGlWZXJzaW9uOiB2MWFscGhhMQpraW5kOiBIb3N0bmFtZUNvbmZpZwphdXRvOiBzdGFibGUKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IERIQ1B2NENvbmZpZwpuYW1lOiBldGgwCmlnbm9yZUhvc3RuYW1lOiB0cnVlCi0tLQphcGlWZXJzaW9uOiB2MWFscGhhMQpraW5kOiBESENQdjRDb25maWcKbmFtZTogZXRoMQpyb3V0ZU1ldHJpYzogMjA0OAppZ25vcmVIb3N0bmFtZTogdHJ1ZQotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogTGlua0NvbmZpZwpuYW1lOiBldGgxCm10dTogMTUwMAotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogU3RhdGljSG9zdENvbmZpZwpuYW1lOiAxMC4wLjAuMgpob3N0bmFtZXM6CiAgICAtIGFwaS5ldmVyeXdoZXJlLTg5NGU0My5pbnRlcm5hbAotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogU3RhdGljSG9zdENvbmZpZwpuYW1lOiAxMC4wLjAuMwpob3N0bmFtZXM6CiAgICAtIGFwaS5ldmVyeXdoZXJlLTg5NGU0My5pbnRlcm5hbAotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogU3RhdGljSG9zdENvbmZpZwpuYW1lOiAxMC4wLjAuNApob3N0bmFtZXM6CiAgICAtIGFwaS5ldmVyeXdoZXJlLTg5NGU0My5pbnRlcm5hbAotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogS3ViZVNwYW5Db25maWcKZW5hYmxlZDogdHJ1ZQptdHU6IDEzMjAKLS0tCmFwaVZlcnNpb246IHYxYWxwaGExCmtpbmQ6IFZvbHVtZUNvbmZpZwpuYW1lOiBTVEFURQplbmNyeXB0aW9uOgogICAgcHJvdmlkZXI6IGx1a3MyCiAgICBrZXlzOgogICAgICAgIC0gc2xvdDogMAogICAgICAgICAgbm9kZUlEOiB7fQotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogVm9sdW1lQ29uZmlnCm5hbWU6IEVQSEVNRVJBTAplbmNyeXB0aW9uOgogICAgcHJvdmlkZXI6IGx1a3MyCiAgICBrZXlzOgogICAgICAgIC0gc2xvdDogMAogICAgICAgICAgbm9kZUlEOiB7fQotLS0KYXBpVmVyc2lvbjogdjFhbHBoYTEKa2luZDogVGltZVN5bmNDb25maWcKbnRwOgogICAgc2VydmVyczoKICAgICAgICAtIHRpbWUuY2xvdWRmbGFyZS5jb20K
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: config-web-fr-par-1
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
  uid: uid-77
type: Opaque
---
apiVersion: server.hetzner.m.crossplane.io/v1alpha1
kind: Server
metadata:
  annotations:
    crossplane.io/composition-resource-name: server-control-plane-1
    crossplane.io/external-name: "10000008"
    talos.fn.crossplane.io/needs: subnet-eu firewall-control-plane placement-control-plane-1
    talos.fn.crossplane.io/node-record: '{"format":1,"pool":"control-plane","site":"eu","n":1,"ip":"10.0.0.2","shape":{"zone":"fsn1","type":"cx23","arch":"amd64","ipv4":true,"delivery":"Push"},"server":"10000008","phase":60,"applied":{"config":"8453ce70ac354495","talos":"v1.13.9","kubelet":"v1.34.10","components":"v1.34.10","mesh":true,"front":"8779cc"}}'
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
  uid: uid-40
spec:
  forProvider:
    firewallIds:
    - 10000002
    labels:
      talos.fn.crossplane.io/id: everywhere-894e43
      talos.fn.crossplane.io/pool: control-plane
    name: everywhere-894e43-control-plane-1
  initProvider:
    image: "312345678"
    location: fsn1
    network:
    - ip: 10.0.0.2
      networkId: 10000003
    placementGroupId: 10000004
    publicNet:
    - ipv4Enabled: true
      ipv6Enabled: false
    serverType: cx23
    sshKeys:
    - "10000005"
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
    firewallIds:
    - 10000002
    id: "10000008"
    image: "312345678"
    ipv4Address: 198.18.150.136
    ipv6Address: ""
    labels:
      talos.fn.crossplane.io/id: everywhere-894e43
      talos.fn.crossplane.io/pool: control-plane
    location: fsn1
    name: everywhere-894e43-control-plane-1
    network:
    - ip: 10.0.0.2
      networkId: 10000003
    placementGroupId: 10000004
    serverType: cx23
    sshKeys:
    - "10000005"
    status: running
    userData: 2jmj7l5rSw0yVb/vlWAYkK/YBwk=
  conditions:
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
---
apiVersion: server.hetzner.m.crossplane.io/v1alpha1
kind: Server
metadata:
  annotations:
    crossplane.io/composition-resource-name: server-control-plane-2
    crossplane.io/external-name: "10000009"
    talos.fn.crossplane.io/needs: subnet-eu firewall-control-plane placement-control-plane-1
    talos.fn.crossplane.io/node-record: '{"format":1,"pool":"control-plane","site":"eu","n":2,"ip":"10.0.0.3","slot":1,"shape":{"zone":"nbg1","type":"cx23","arch":"amd64","ipv4":true,"delivery":"Push"},"server":"10000009","phase":60,"applied":{"config":"a77c72ff464044f5","talos":"v1.13.9","kubelet":"v1.34.10","components":"v1.34.10","mesh":true,"front":"8779cc"}}'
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
  uid: uid-43
spec:
  forProvider:
    firewallIds:
    - 10000002
    labels:
      talos.fn.crossplane.io/id: everywhere-894e43
      talos.fn.crossplane.io/pool: control-plane
    name: everywhere-894e43-control-plane-2
  initProvider:
    image: "312345678"
    location: nbg1
    network:
    - ip: 10.0.0.3
      networkId: 10000003
    placementGroupId: 10000004
    publicNet:
    - ipv4Enabled: true
      ipv6Enabled: false
    serverType: cx23
    sshKeys:
    - "10000005"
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
    firewallIds:
    - 10000002
    id: "10000009"
    image: "312345678"
    ipv4Address: 198.18.150.137
    ipv6Address: ""
    labels:
      talos.fn.crossplane.io/id: everywhere-894e43
      talos.fn.crossplane.io/pool: control-plane
    location: nbg1
    name: everywhere-894e43-control-plane-2
    network:
    - ip: 10.0.0.3
      networkId: 10000003
    placementGroupId: 10000004
    serverType: cx23
    sshKeys:
    - "10000005"
    status: running
    userData: 2jmj7l5rSw0yVb/vlWAYkK/YBwk=
  conditions:
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
---
apiVersion: server.hetzner.m.crossplane.io/v1alpha1
kind: Server
metadata:
  annotations:
    crossplane.io/composition-resource-name: server-control-plane-3
    crossplane.io/external-name: "10000010"
    talos.fn.crossplane.io/needs: subnet-eu firewall-control-plane placement-control-plane-1
    talos.fn.crossplane.io/node-record: '{"format":1,"pool":"control-plane","site":"eu","n":3,"ip":"10.0.0.4","slot":2,"shape":{"zone":"hel1","type":"cx23","arch":"amd64","ipv4":true,"delivery":"Push"},"server":"10000010","phase":60,"applied":{"config":"1cef76fcd86915db","talos":"v1.13.9","kubelet":"v1.34.10","components":"v1.34.10","mesh":true,"front":"8779cc"}}'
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
  uid: uid-41
spec:
  forProvider:
    firewallIds:
    - 10000002
    labels:
      talos.fn.crossplane.io/id: everywhere-894e43
      talos.fn.crossplane.io/pool: control-plane
    name: everywhere-894e43-control-plane-3
  initProvider:
    image: "312345678"
    location: hel1
    network:
    - ip: 10.0.0.4
      networkId: 10000003
    placementGroupId: 10000004
    publicNet:
    - ipv4Enabled: true
      ipv6Enabled: false
    serverType: cx23
    sshKeys:
    - "10000005"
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
    firewallIds:
    - 10000002
    id: "10000010"
    image: "312345678"
    ipv4Address: 198.18.150.138
    ipv6Address: ""
    labels:
      talos.fn.crossplane.io/id: everywhere-894e43
      talos.fn.crossplane.io/pool: control-plane
    location: hel1
    name: everywhere-894e43-control-plane-3
    network:
    - ip: 10.0.0.4
      networkId: 10000003
    placementGroupId: 10000004
    serverType: cx23
    sshKeys:
    - "10000005"
    status: running
    userData: 2jmj7l5rSw0yVb/vlWAYkK/YBwk=
  conditions:
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
---
apiVersion: network.hetzner.m.crossplane.io/v1alpha1
kind: Firewall
metadata:
  annotations:
    crossplane.io/composition-resource-name: firewall-control-plane
    crossplane.io/external-name: "10000002"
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
  uid: uid-8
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
    id: "10000002"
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
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
---
apiVersion: compute.gcp.m.upbound.io/v1beta1
kind: Firewall
metadata:
  annotations:
    crossplane.io/composition-resource-name: firewall-pool.batch.talos-api
    crossplane.io/external-name: everywhere-894e43-batch-talos-api-4506
    talos.fn.crossplane.io/needs: network-ew1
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
  uid: uid-201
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
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
---
apiVersion: compute.gcp.m.upbound.io/v1beta1
kind: Firewall
metadata:
  annotations:
    crossplane.io/composition-resource-name: firewall-site.ew1.internal
    crossplane.io/external-name: everywhere-894e43-ew1-internal-b44e
    talos.fn.crossplane.io/needs: network-ew1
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
  uid: uid-27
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
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
---
apiVersion: compute.gcp.m.upbound.io/v1beta1
kind: Firewall
metadata:
  annotations:
    crossplane.io/composition-resource-name: firewall-site.ew1.kubespan
    crossplane.io/external-name: everywhere-894e43-ew1-kubespan-1c7f
    talos.fn.crossplane.io/needs: network-ew1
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
  uid: uid-29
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
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
---
apiVersion: v1
data:
  authorization: QmFzaWMgSTNkeksyVjRZVzF3YkdVNlJWaEJUVkJNUlhKdlltOTBVRUZUVTFkUFVrUT0=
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
  uid: uid-12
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
  uid: uid-32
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
  uid: uid-42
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
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
---
apiVersion: instance.scaleway.m.upbound.io/v1alpha1
kind: IP
metadata:
  annotations:
    crossplane.io/composition-resource-name: ipv4-web-2
    crossplane.io/external-name: fr-par-1/5ca1e000-0000-4000-8000-000000000019
    talos.fn.crossplane.io/needs: network-par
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
  uid: uid-39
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
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
---
apiVersion: network.hetzner.m.crossplane.io/v1alpha1
kind: Network
metadata:
  annotations:
    crossplane.io/composition-resource-name: network-eu
    crossplane.io/external-name: "10000003"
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
  uid: uid-16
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
    id: "10000003"
    ipRange: 10.0.0.0/16
    labels:
      talos.fn.crossplane.io/id: everywhere-894e43
    name: everywhere-894e43-eu
  conditions:
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
---
apiVersion: compute.gcp.m.upbound.io/v1beta1
kind: Network
metadata:
  annotations:
    crossplane.io/composition-resource-name: network-ew1
    crossplane.io/external-name: everywhere-894e43-ew1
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
  uid: uid-9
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
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
---
apiVersion: vpc.scaleway.m.upbound.io/v1alpha1
kind: PrivateNetwork
metadata:
  annotations:
    crossplane.io/composition-resource-name: network-par
    crossplane.io/external-name: fr-par/5ca1e000-0000-4000-8000-000000000017
    talos.fn.crossplane.io/needs: vpc-par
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
  uid: uid-28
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
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
---
apiVersion: server.hetzner.m.crossplane.io/v1alpha1
kind: PlacementGroup
metadata:
  annotations:
    crossplane.io/composition-resource-name: placement-control-plane-1
    crossplane.io/external-name: "10000004"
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
  uid: uid-7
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
    id: "10000004"
    labels:
      talos.fn.crossplane.io/id: everywhere-894e43
      talos.fn.crossplane.io/pool: control-plane
    name: everywhere-894e43-control-plane-1
    type: spread
  conditions:
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
---
apiVersion: instance.scaleway.m.upbound.io/v1alpha1
kind: PlacementGroup
metadata:
  annotations:
    crossplane.io/composition-resource-name: placementgroup-web-fr-par-1-0
    crossplane.io/external-name: fr-par-1/5ca1e000-0000-4000-8000-000000000014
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
  uid: uid-5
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
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
---
apiVersion: http.m.crossplane.io/v1alpha2
kind: Request
metadata:
  annotations:
    crossplane.io/composition-resource-name: robot-firewall-db-1234568
    talos.fn.crossplane.io/needs: http-auth-dedicated http-dedicated robot-server-db-1234568-cfa2 robot-login-dedicated-cc6f-0742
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
  uid: uid-75
spec:
  forProvider:
    expectedResponseCheck:
      logic: "true"
      type: CUSTOM
    isRemovedCheck:
      logic: 'def plain: map(with_entries(select(.key != "name" and (.value // "") != "") | .value |= (tostring | rtrimstr("/32")))); .payload.body.want as $w | .response | .statusCode == 200 and (.body.firewall | if .status == "in process" then error("the firewall is busy") else .status != "active" or .filter_ipv6 != true or (.rules.input // [] | plain) != $w.input or (.rules.output // [] | plain) != $w.output end)'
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
  - status: "True"
    type: Ready
  - status: "True"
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
    talos.fn.crossplane.io/needs: http-auth-dedicated http-dedicated robot-server-db-1234568-cfa2 robot-login-dedicated-cc6f-0742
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
  uid: uid-72
spec:
  forProvider:
    method: GET
    rollbackRetriesLimit: 2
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
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
  failed: 0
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
    crossplane.io/composition-resource-name: robot-login-dedicated-cc6f-0742
    talos.fn.crossplane.io/needs: http-auth-dedicated http-dedicated
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: lookup
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-robot-login-dedicated-cc6f-0742
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-38
spec:
  forProvider:
    allowedStatusCodes:
    - 404
    method: GET
    rollbackRetriesLimit: 2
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
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
  failed: 0
  requestDetails:
    body: ""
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
    talos.fn.crossplane.io/needs: http-auth-dedicated http-dedicated vswitch-dedicated robot-server-db-1234568-cfa2 robot-login-dedicated-cc6f-0742 usage-robot-member-db-1234568-http-dedicated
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
  uid: uid-88
spec:
  forProvider:
    expectedResponseCheck:
      logic: "true"
      type: CUSTOM
    isRemovedCheck:
      logic: .payload.body.want as $n | .response | if .statusCode != 200 then .statusCode == 404 elif .body.cancelled then true elif any(.body.server[]; .server_number == $n and .status != "in process") then false elif any(.body.server[]; .status == "in process") then error("the vSwitch is busy") else true end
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
      body: '{"id":4321,"name":"everywhere-894e43-dedicated","vlan":4050,"cancelled":false,"server":[{"server_ip":"198.51.100.78","server_ipv6_net":"2001:db8:10:21::","server_number":1234568,"status":"ready"}],"subnet":[],"cloud_network":[{"id":10000003,"ip":"10.0.1.0","mask":24,"gateway":"10.0.1.1"}]}'
      statusCode: 200
  conditions:
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
  failed: 0
  requestDetails:
    body: ""
    method: GET
    url: https://robot-ws.your-server.de/vswitch/4321
  response:
    body: '{"id":4321,"name":"everywhere-894e43-dedicated","vlan":4050,"cancelled":false,"server":[{"server_ip":"198.51.100.78","server_ipv6_net":"2001:db8:10:21::","server_number":1234568,"status":"ready"}],"subnet":[],"cloud_network":[{"id":10000003,"ip":"10.0.1.0","mask":24,"gateway":"10.0.1.1"}]}'
    statusCode: 200
---
apiVersion: http.m.crossplane.io/v1alpha2
kind: DisposableRequest
metadata:
  annotations:
    crossplane.io/composition-resource-name: robot-server-db-1234568-cfa2
    talos.fn.crossplane.io/needs: http-auth-dedicated http-dedicated robot-login-dedicated-cc6f-0742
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
  uid: uid-54
spec:
  forProvider:
    method: GET
    rollbackRetriesLimit: 2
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
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
  failed: 0
  requestDetails:
    body: ""
    method: GET
    url: https://robot-ws.your-server.de/server/1234568
  response:
    body: '{"server":{"server_ip":"198.51.100.78","server_ipv6_net":"2001:db8:10:21::","server_number":1234568,"server_name":"","product":"AX42","dc":"FSN1-DC14","status":"ready","cancelled":false,"ip":["198.51.100.78"],"subnet":[{"ip":"2001:db8:10:21::","mask":"64"}],"reset":true,"rescue":true}}'
    statusCode: 200
  synced: true
---
apiVersion: instance.scaleway.m.upbound.io/v1alpha1
kind: SecurityGroup
metadata:
  annotations:
    crossplane.io/composition-resource-name: securitygroup-web-fr-par-1
    crossplane.io/external-name: fr-par-1/5ca1e000-0000-4000-8000-000000000015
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
  uid: uid-6
spec:
  forProvider:
    inboundDefaultPolicy: drop
    inboundRule:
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
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
---
apiVersion: server.hetzner.m.crossplane.io/v1alpha1
kind: SSHKey
metadata:
  annotations:
    crossplane.io/composition-resource-name: ssh-key-eu
    crossplane.io/external-name: "10000005"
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
  uid: uid-14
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
    id: "10000005"
    labels:
      talos.fn.crossplane.io/id: everywhere-894e43
    name: everywhere-894e43-eu
    publicKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIFFnOHpOcen2ueqSF9BihhBgK9776YMFwv8/9zDFlQOo
  conditions:
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
---
apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    crossplane.io/composition-resource-name: step-configure-b41cf3afac
    talos.fn.crossplane.io/step-record: '{"name":"step-configure-b41cf3afac","kind":"configure","serial":14,"key":"ac76cf1b","targets":[{"node":"everywhere-894e43-batch-3","server":"7000000000000000006","applied":{"config":"d04752e3f7d4c0aa","talos":"v1.13.9","kubelet":"v1.34.10","mesh":true,"front":"d38f72"}}]}'
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: step
    talos.fn.crossplane.io/id: everywhere-894e43
    talos.fn.crossplane.io/node: everywhere-894e43-batch-3
    talos.fn.crossplane.io/pool: batch
    talos.fn.crossplane.io/role: worker
    talos.fn.crossplane.io/step: configure
  name: everywhere-894e43-step-configure-b41cf3afac
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-214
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
      batch.kubernetes.io/controller-uid: uid-214
  template:
    metadata:
      labels:
        batch.kubernetes.io/controller-uid: uid-214
        talos.fn.crossplane.io/cluster: everywhere
        talos.fn.crossplane.io/component: step
        talos.fn.crossplane.io/node: everywhere-894e43-batch-3
        talos.fn.crossplane.io/pool: batch
        talos.fn.crossplane.io/role: worker
        talos.fn.crossplane.io/step: configure
    spec:
      automountServiceAccountToken: false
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
      volumes:
      - name: task
        secret:
          secretName: everywhere-894e43-step-configure-b41cf3afac
---
apiVersion: v1
data:
  task.json: eyJmb3JtYXQiOjEsImtpbmQiOiJjb25maWd1cmUiLCJ0aW1lb3V0Ijo2MDAwMDAwMDAwMDAsIm5vZGVzIjpbeyJuYW1lIjoiZXZlcnl3aGVyZS04OTRlNDMtYmF0Y2gtMyIsInNlcnZlcklEIjoiNzAwMDAwMDAwMDAwMDAwMDAwNiIsImFkZHJlc3MiOiIxMC4xLjE2LjQiLCJlbmRwb2ludCI6IjE5OC4xOS4wLjMiLCJzdGF0ZSI6eyJyZXZpc2lvbiI6ImQwNDc1MmUzZjdkNGMwYWEiLCJ0YWxvcyI6InYxLjEzLjkiLCJzY2hlbWF0aWMiOiIzNzY1Njc5ODhhZDM3MDEzOGFkOGIyNjk4MjEyMzY3YjhlZGNiNjliNWZkNjhjODBiZTFmMmVjN2Q2MDNiNGJhIiwiaW5zdGFsbGVyIjoiZmFjdG9yeS50YWxvcy5kZXYvZ2NwLWluc3RhbGxlci8zNzY1Njc5ODhhZDM3MDEzOGFkOGIyNjk4MjEyMzY3YjhlZGNiNjliNWZkNjhjODBiZTFmMmVjN2Q2MDNiNGJhOnYxLjEzLjkiLCJrdWJlbGV0IjoidjEuMzQuMTAifX1dLCJjb250cm9sUGxhbmVzIjpbeyJuYW1lIjoiZXZlcnl3aGVyZS04OTRlNDMtY29udHJvbC1wbGFuZS0xIiwiY29udHJvbFBsYW5lIjp0cnVlLCJzZXJ2ZXJJRCI6IjEwMDAwMDA4IiwiYWRkcmVzcyI6IjEwLjAuMC4yIiwiZW5kcG9pbnQiOiIxOTguMTguMTUwLjEzNiIsImNvbmZpZ3VyZWQiOnRydWV9LHsibmFtZSI6ImV2ZXJ5d2hlcmUtODk0ZTQzLWNvbnRyb2wtcGxhbmUtMiIsImNvbnRyb2xQbGFuZSI6dHJ1ZSwic2VydmVySUQiOiIxMDAwMDAwOSIsImFkZHJlc3MiOiIxMC4wLjAuMyIsImVuZHBvaW50IjoiMTk4LjE4LjE1MC4xMzciLCJjb25maWd1cmVkIjp0cnVlfSx7Im5hbWUiOiJldmVyeXdoZXJlLTg5NGU0My1jb250cm9sLXBsYW5lLTMiLCJjb250cm9sUGxhbmUiOnRydWUsInNlcnZlcklEIjoiMTAwMDAwMTAiLCJhZGRyZXNzIjoiMTAuMC4wLjQiLCJlbmRwb2ludCI6IjE5OC4xOC4xNTAuMTM4IiwiY29uZmlndXJlZCI6dHJ1ZX1dLCJjb25maWdzIjp7ImQwNDc1MmUzZjdkNGMwYWEiOiJkbVZ5YzJsdmJqb2dkakZoYkhCb1lURUtaR1ZpZFdjNklHWmhiSE5sQ25CbGNuTnBjM1E2SUhSeWRXVUtiV0ZqYUdsdVpUb0tJQ0FnSUhSNWNHVTZJSGR2Y210bGNnb2dJQ0FnZEc5clpXNDZJSGwwTW5aeU5TNWphMlIyWVc1NGFYZHljMmgyWVdOa0NpQWdJQ0JqWVRvS0lDQWdJQ0FnSUNCamNuUTZJRXhUTUhSTVV6RkRVbFZrU2xScFFrUlNWa3BWVTFWYVNsRXdSbFZTVXpCMFRGTXdkRU5yTVVwVFZVcFJZV3RPUTA5SFJrSlNSVVp1VWxWT1FtRkZTbFJTVlZVMFRqSldNR0pxU2xOVU0wRjNXVE5DVjFkSGNFeE9NbWhPVVZaV1NGRlliREJpUjA1RlVWWkdUbFZVVWpOU1JVWmFVa1phVWxWVmMwdFNXR1JYVFVac1dHVklXbXBsYTBac1VtNWpkMlZWTlhGU1dHeE9ZV3hXTlZSV1VrcE9SVEUyVW0xR1IyUjZRalpVYlhCR1pWVXhjVk5ZYkU1V1JXc3dWRmh3UjFsVk1VTlJXR2hGWVd0R1RsRnRaRTlXWjNCRFVWYzVWVkZzYUZOaFIwcElUMWh3VGxFeU9UTlJiRVphVWtWemVWWnVaRUpsVlZaQ1dUQmtOR0pxU2xkVGVtaHNWVEExYm1KcldYSlphbWhUVGtWa1drNVVVa1ZpU0ZwS1ZraEthMHd4U1RGVU0wWklRMnMwTTFKSFZtNWlWRXB4VjFaU1ExcHJNVUpPUldSQ1RWWldhMUpJWkVaUmFUa3pWVlZXUW1Rd2JFUmhSVkpDV2tWS2JsUnNXa2xWTVZaR1VtMXdRbFpWU201YU0wcERXakJXUjFGc1JtcFNSVVpTVjFWclMxTXpaRnBSYTBwU1ZsVm9RbVF3YkROU1NHUmFVa1phVTAxR1VrSlZWV2QyVVd0R1ZtUXdSak5TVlVsMlpXdEdhMUZ0WkU5V2EyaFNUa1ZXUjFveFJsWlNSV2h4VGtST05HVklUbHBXTTJSd1UwVnNWMkZuY0RKWFJXdzFXVEpXVVU1SVducGpNMlJEVlZac1JWTjZTbGRrTUVWM1VsVkdNbUpZVVhwYVdHaFdZM3BXYUZkcVVUVlhWRVphVlZSV05sVXdNWEpWU0hCTlUwWkZOVlV3YkdoaGFYUk5UVWhrUzA5V1drcERhM0JNV21zMWEwc3pSbHBaYmtKd1V6TndVRlpXYnpGVlZtZ3pZbXQ0U1ZSc1ZuaGhXRUpwVjFWR01VNVdRbkZVVjFaR1UyMXNjbFZ0Tld0Uk1VVTVVRkZ2ZEV4VE1IUk1WVlpQVWtOQ1JGSldTbFZUVlZwS1VUQkdWVkpUTUhSTVV6QjBRMmM5UFFvZ0lDQWdJQ0FnSUd0bGVUb2dJaUlLSUNBZ0lHTmxjblJUUVU1ek9pQmJYUW9nSUNBZ2EzVmlaV3hsZERvS0lDQWdJQ0FnSUNCcGJXRm5aVG9nWjJoamNpNXBieTl6YVdSbGNtOXNZV0p6TDJ0MVltVnNaWFE2ZGpFdU16UXVNVEFLSUNBZ0lDQWdJQ0JsZUhSeVlVTnZibVpwWnpvS0lDQWdJQ0FnSUNBZ0lDQWdjbVZuYVhOMFpYSlhhWFJvVkdGcGJuUnpPZ29nSUNBZ0lDQWdJQ0FnSUNBZ0lDQWdMU0JsWm1abFkzUTZJRTV2VTJOb1pXUjFiR1VLSUNBZ0lDQWdJQ0FnSUNBZ0lDQWdJQ0FnYTJWNU9pQmxlR0Z0Y0d4bExtOXlaeTlpWVhSamFBb2dJQ0FnSUNBZ0lHUmxabUYxYkhSU2RXNTBhVzFsVTJWalkyOXRjRkJ5YjJacGJHVkZibUZpYkdWa09pQjBjblZsQ2lBZ0lDQWdJQ0FnYm05a1pVbFFPZ29nSUNBZ0lDQWdJQ0FnSUNCMllXeHBaRk4xWW01bGRITTZDaUFnSUNBZ0lDQWdJQ0FnSUNBZ0lDQXRJREV3TGpFdU1UWXVNQzh5TUFvZ0lDQWdJQ0FnSUdScGMyRmliR1ZOWVc1cFptVnpkSE5FYVhKbFkzUnZjbms2SUhSeWRXVUtJQ0FnSUdsdWMzUmhiR3c2Q2lBZ0lDQWdJQ0FnYVcxaFoyVTZJR1poWTNSdmNua3VkR0ZzYjNNdVpHVjJMMmRqY0MxcGJuTjBZV3hzWlhJdk16YzJOVFkzT1RnNFlXUXpOekF4TXpoaFpEaGlNalk1T0RJeE1qTTJOMkk0WldSallqWTVZalZtWkRZNFl6Z3dZbVV4WmpKbFl6ZGtOakF6WWpSaVlUcDJNUzR4TXk0NUNpQWdJQ0FnSUNBZ2QybHdaVG9nWm1Gc2MyVUtJQ0FnSUNBZ0lDQm5jblZpVlhObFZVdEpRMjFrYkdsdVpUb2dkSEoxWlFvZ0lDQWdjM2x6WTNSc2N6b0tJQ0FnSUNBZ0lDQjJiUzV0WVhoZmJXRndYMk52ZFc1ME9pQWlNall5TVRRMElnb2dJQ0FnWm1WaGRIVnlaWE02Q2lBZ0lDQWdJQ0FnWkdsemExRjFiM1JoVTNWd2NHOXlkRG9nZEhKMVpRb2dJQ0FnSUNBZ0lHdDFZbVZRY21semJUb0tJQ0FnSUNBZ0lDQWdJQ0FnWlc1aFlteGxaRG9nZEhKMVpRb2dJQ0FnSUNBZ0lDQWdJQ0J3YjNKME9pQTNORFExQ2lBZ0lDQWdJQ0FnYUc5emRFUk9Vem9LSUNBZ0lDQWdJQ0FnSUNBZ1pXNWhZbXhsWkRvZ2RISjFaUW9nSUNBZ0lDQWdJQ0FnSUNCbWIzSjNZWEprUzNWaVpVUk9VMVJ2U0c5emREb2dkSEoxWlFvZ0lDQWdibTlrWlV4aFltVnNjem9LSUNBZ0lDQWdJQ0J1YjJSbExtdDFZbVZ5Ym1WMFpYTXVhVzh2YVc1emRHRnVZMlV0ZEhsd1pUb2daVEl0YzNSaGJtUmhjbVF0TkFvZ0lDQWdJQ0FnSUhSaGJHOXpMbVp1TG1OeWIzTnpjR3hoYm1VdWFXOHZjRzl2YkRvZ1ltRjBZMmdLSUNBZ0lDQWdJQ0IwWVd4dmN5NW1iaTVqY205emMzQnNZVzVsTG1sdkwzQnliM1pwWkdWeU9pQm5ZM0FLSUNBZ0lDQWdJQ0IwWVd4dmN5NW1iaTVqY205emMzQnNZVzVsTG1sdkwzTnBkR1U2SUdWM01Rb2dJQ0FnSUNBZ0lIUnZjRzlzYjJkNUxtdDFZbVZ5Ym1WMFpYTXVhVzh2Y21WbmFXOXVPaUJsZFhKdmNHVXRkMlZ6ZERFS0lDQWdJQ0FnSUNCMGIzQnZiRzluZVM1cmRXSmxjbTVsZEdWekxtbHZMM3B2Ym1VNklHVjFjbTl3WlMxM1pYTjBNUzFpQ21Oc2RYTjBaWEk2Q2lBZ0lDQnBaRG9nWTNwT056SlNUelI0Y201R1VVcE5SVEZmYmxWeFVrcFFjazFSY2xONVgyVnljVlZoZERjNVQwTnphejBLSUNBZ0lITmxZM0psZERvZ2NsSlJVSGg0Tlc5Wk5FMXpXakZwTWpZNFJHazVSSEZsU0VOeWNWWjVhMDV6Ym0xWFYyOUtkalpEWXowS0lDQWdJR052Ym5SeWIyeFFiR0Z1WlRvS0lDQWdJQ0FnSUNCbGJtUndiMmx1ZERvZ2FIUjBjSE02THk5aGNHa3VaWFpsY25sM2FHVnlaUzA0T1RSbE5ETXVhVzUwWlhKdVlXdzZOalEwTXdvZ0lDQWdZMngxYzNSbGNrNWhiV1U2SUdWMlpYSjVkMmhsY21VS0lDQWdJRzVsZEhkdmNtczZDaUFnSUNBZ0lDQWdaRzV6Ukc5dFlXbHVPaUJqYkhWemRHVnlMbXh2WTJGc0NpQWdJQ0FnSUNBZ2NHOWtVM1ZpYm1WMGN6b0tJQ0FnSUNBZ0lDQWdJQ0FnTFNBeE1DNHlORFF1TUM0d0x6RTBDaUFnSUNBZ0lDQWdjMlZ5ZG1salpWTjFZbTVsZEhNNkNpQWdJQ0FnSUNBZ0lDQWdJQzBnTVRBdU9UWXVNQzR3THpFeUNpQWdJQ0IwYjJ0bGJqb2djMlExTTNkbkxuZzNZeko0YzJjME1URnhZamw0TjJFS0lDQWdJR05oT2dvZ0lDQWdJQ0FnSUdOeWREb2dURk13ZEV4VE1VTlNWV1JLVkdsQ1JGSldTbFZUVlZwS1VUQkdWVkpUTUhSTVV6QjBRMnN4U2xOVlNuQldSVTVFVVZaTmNsb3dSak5UVlVwQ1dqQnNVbHB1VGt0V2FtUjZUa2RTZDFvd2JGaGpSMmhEVWpCR2NGWnFUa1JXUlVaTVVXMWtibU5YYUhKaGF6bFJWVlpHUlZGWGNFSldhekZUVkZoalMxSldSbHBTUmxwU1ZWVjBSbVF6UW5sYVJtUkxZa2RPZEU1WGVHdFNNVm8yVkZWSk1GZEZVbFZUVkVwT1ZrVnNOVlJzVWtwbFJURnhXak53VGxadE9WbFNSbEpPVFdzeFZWTlliRTVoYTJ3MFZGZHdibVZuY0U1V2JUa3pVbXhTUmxaRk1VTlNWV1JDVFZaV1JsRXlhRTVUTWtWNlZtMXNZVmRGY0RGWGJHaFRZa2RPTmxGc2NFNVJhekZJVVc1c2VGSXhUazVPUkd4Q1dqQldTRkV3VG5oU01VNU9Ua1JzUW1Rd1ZrbERhMFYzVTFWR1ExUlZhREpPUjJzeVN6QnJjbU5yTVZsaWJrNURWRWQzTUZSV1RYWmlWRlpVVWtWTk5XUkdWVEJQUkd4WFQxZFJNMk5yYUZkYVJHZDRaRlpqZUUxcldubE1NRnB4VlRCT1JGTXlkRVprTTJ0TFVURmtRMk5FYkRKWlZFcEZWRlU1ZVU5WE9ETldWWEJoV2tWR2FFMXViRmxPV0d4d1lXeHNWVkZ0V2s1UlZGSklVVlJHVmxwRlVqTlNWVWwyWkRGR1JsRllaRXBSTW1oRlVWZFNRMW93TlZkVFJrNVdVbEZ3UjJGclJsWlJiV1J1WTJ0S2JsSlZXa05WVjA1RlVWWkdXbE5WZEROWFZVcERWVlpXU1ZGWVpFcGtNRkl6VjFWU1YxVnFRbFZSVmtaSlREQktRbFpZWkVKa01GWkRURE53UWxwRlNtNVViRnBKVlZSU1JrTnJXbTVWVmxVMFUyNWFUVlZGV21oV2JGSnJZVEJvVGxaRVdrWlpWRTV0VTFjd2QxTkVhRkZsYkd3elVUSmtXbE5WZEhaWGEydzJZV3BDUmxGWVpFcFNSazVDVVZoa1UxVlZiRzVhUmxaSll6QlJORkpHWTB0WmJuQjRZekJrZDA1RlNsZFRSbU14Vm01U01XSkhUalpWZW1SVFdXeGtlVlZ1V2xkUFJ6VklVa2RPUmxwdFpFUlRWa1pGV1ZobmVGa3dXbEpqTTNCQ1ZESldVVXQ2WkRSTmJWSlVVMFpDUTA1cVRreFpaM0JUWWtWb2IxTldWbkpoZVRsclVXeENNVmRWZUdwVGJFVTVVRkZ2ZEV4VE1IUk1WVlpQVWtOQ1JGSldTbFZUVlZwS1VUQkdWVkpUTUhSTVV6QjBRMmM5UFFvZ0lDQWdJQ0FnSUd0bGVUb2dJaUlLSUNBZ0lHUnBjMk52ZG1WeWVUb0tJQ0FnSUNBZ0lDQmxibUZpYkdWa09pQjBjblZsQ2lBZ0lDQWdJQ0FnY21WbmFYTjBjbWxsY3pvS0lDQWdJQ0FnSUNBZ0lDQWdhM1ZpWlhKdVpYUmxjem9LSUNBZ0lDQWdJQ0FnSUNBZ0lDQWdJR1JwYzJGaWJHVmtPaUIwY25WbENpQWdJQ0FnSUNBZ0lDQWdJSE5sY25acFkyVTZJSHQ5Q2kwdExRcGhjR2xXWlhKemFXOXVPaUIyTVdGc2NHaGhNUXByYVc1a09pQkliM04wYm1GdFpVTnZibVpwWndwaGRYUnZPaUJ6ZEdGaWJHVUtMUzB0Q21Gd2FWWmxjbk5wYjI0NklIWXhZV3h3YUdFeENtdHBibVE2SUVSSVExQjJORU52Ym1acFp3cHVZVzFsT2lCbGRHZ3dDbWxuYm05eVpVaHZjM1J1WVcxbE9pQjBjblZsQ2kwdExRcGhjR2xXWlhKemFXOXVPaUIyTVdGc2NHaGhNUXByYVc1a09pQlRkR0YwYVdOSWIzTjBRMjl1Wm1sbkNtNWhiV1U2SURFd0xqQXVNQzR5Q21odmMzUnVZVzFsY3pvS0lDQWdJQzBnWVhCcExtVjJaWEo1ZDJobGNtVXRPRGswWlRRekxtbHVkR1Z5Ym1Gc0NpMHRMUXBoY0dsV1pYSnphVzl1T2lCMk1XRnNjR2hoTVFwcmFXNWtPaUJUZEdGMGFXTkliM04wUTI5dVptbG5DbTVoYldVNklERXdMakF1TUM0ekNtaHZjM1J1WVcxbGN6b0tJQ0FnSUMwZ1lYQnBMbVYyWlhKNWQyaGxjbVV0T0RrMFpUUXpMbWx1ZEdWeWJtRnNDaTB0TFFwaGNHbFdaWEp6YVc5dU9pQjJNV0ZzY0doaE1RcHJhVzVrT2lCVGRHRjBhV05JYjNOMFEyOXVabWxuQ201aGJXVTZJREV3TGpBdU1DNDBDbWh2YzNSdVlXMWxjem9LSUNBZ0lDMGdZWEJwTG1WMlpYSjVkMmhsY21VdE9EazBaVFF6TG1sdWRHVnlibUZzQ2kwdExRcGhjR2xXWlhKemFXOXVPaUIyTVdGc2NHaGhNUXByYVc1a09pQkxkV0psVTNCaGJrTnZibVpwWndwbGJtRmliR1ZrT2lCMGNuVmxDbTEwZFRvZ01UTXlNQW90TFMwS1lYQnBWbVZ5YzJsdmJqb2dkakZoYkhCb1lURUthMmx1WkRvZ1ZtOXNkVzFsUTI5dVptbG5DbTVoYldVNklGTlVRVlJGQ21WdVkzSjVjSFJwYjI0NkNpQWdJQ0J3Y205MmFXUmxjam9nYkhWcmN6SUtJQ0FnSUd0bGVYTTZDaUFnSUNBZ0lDQWdMU0J6Ykc5ME9pQXdDaUFnSUNBZ0lDQWdJQ0J1YjJSbFNVUTZJSHQ5Q2kwdExRcGhjR2xXWlhKemFXOXVPaUIyTVdGc2NHaGhNUXByYVc1a09pQldiMngxYldWRGIyNW1hV2NLYm1GdFpUb2dSVkJJUlUxRlVrRk1DbVZ1WTNKNWNIUnBiMjQ2Q2lBZ0lDQndjbTkyYVdSbGNqb2diSFZyY3pJS0lDQWdJR3RsZVhNNkNpQWdJQ0FnSUNBZ0xTQnpiRzkwT2lBd0NpQWdJQ0FnSUNBZ0lDQnViMlJsU1VRNklIdDlDaTB0TFFwaGNHbFdaWEp6YVc5dU9pQjJNV0ZzY0doaE1RcHJhVzVrT2lCVWFXMWxVM2x1WTBOdmJtWnBad3B1ZEhBNkNpQWdJQ0J6WlhKMlpYSnpPZ29nSUNBZ0lDQWdJQzBnZEdsdFpTNWpiRzkxWkdac1lYSmxMbU52YlFvPSJ9LCJib290c3RyYXBwZWQiOnRydWUsImFjY2VzcyI6eyJ0YWxvcyI6eyJjYSI6IkxTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUpRYWtOQ09HRkJSRUZuUlVOQmFFSlRSVVU0TjJWMGJqSlNUM0F3WTNCV1dHcExOMmhOUVZWSFFYbDBiR05FUVZGTlVUUjNSRUZaUkZaUlVVc0tSWGRXTUZsWGVIWmpla0ZsUm5jd2VVNXFSWGxOYWxWNVRWUkpORTE2Um1GR2R6QjZUbXBGZVUxcVNYbE5WRWswVFhwR1lVMUNRWGhFYWtGTlFtZE9WZ3BDUVc5VVFsaFNhR0pIT1hwTlEyOTNRbEZaUkVzeVZuZEJlVVZCWTBkNGJqSldTemhsVTA1bmJrWXJZamhTTkVkWk5UUkViSFpKVkhKa0wxSTFUM0ZIQ2s0M1JHVm5iVEpxV1ZSQ1prMUJORWRCTVZWa1JIZEZRaTkzVVVWQmQwbERhRVJCWkVKblRsWklVMVZGUm1wQlZVSm5aM0pDWjBWR1FsRmpSRUZSV1VrS1MzZFpRa0pSVlVoQmQwbDNSSGRaUkZaU01GUkJVVWd2UWtGVmQwRjNSVUl2ZWtGa1FtZE9Wa2hSTkVWR1oxRlZSRWhxTkRONGVITlpWM2RwU0VsV2FncDJXRWw1WTJWUU5IWnpjM2RDVVZsRVN6SldkMEV3UlVGMmJYUXpaWGhWY3pWaFdqUTVXVEZaVVRWNlUwMXJVSHBNU0ZFNVUwbGhhaXRNTUhkS09WWkpDa3BMWms1a0szRlpZbkJwUzNwUFZWbzFVVmgzYmt4SVRsVnhhWEJpV1VGMU5WQnFUV1ZGU21sclVtNWtRMUU5UFFvdExTMHRMVVZPUkNCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2c9PSIsImNlcnQiOiJMUzB0TFMxQ1JVZEpUaUJEUlZKVVNVWkpRMEZVUlMwdExTMHRDazFKU1VKTFJFTkNNalpCUkVGblJVTkJhRUZTWTNaSmRWaERhazVUVEhFNU1pczRXbVZRTkcxTlFWVkhRWGwwYkdORVFWRk5VVFIzUkVGWlJGWlJVVXNLUlhkV01GbFhlSFpqZWtGbFJuY3dlVTVxUlhsTmVrVjVUWHBWZDAxRVFtRkdkekI1VDBSQmVFMUVSWGROUkVGM1RVUkNZVTFDVFhoRlZFRlFRbWRPVmdwQ1FXOVVRMGM1ZWs5dFJtdGlWMngxVFVOdmQwSlJXVVJMTWxaM1FYbEZRVkJvU2xNMFFtWndZVWhyY1ZwTVFYbElaVGQ2ZDI0eVpraDNOVUpxSzFOWkNteElRa1pIYWtselNGSXJhbE5FUWtkTlFUUkhRVEZWWkVSM1JVSXZkMUZGUVhkSlNHZEVRVlJDWjA1V1NGTlZSVVJFUVV0Q1oyZHlRbWRGUmtKUlkwUUtRV3BCWmtKblRsWklVMDFGUjBSQlYyZENVVTFsVUdwbVNFZDRhR0pEU1dOb1YwODVZMnBLZURRdmFTdDVla0ZHUW1kTmNscFlRVVJSVVVGeU4zTmFUQXAwTkN0c1YwTkZjV3hTY0dwRWNFbzVjWGxNV0VKalNHTlhjMEo0TkdKck5YQTVOM0V2Uld4alVscFFTWFEwUzI1clFWUmtMMmd4Y0c1ME1uVnNNMVp0Q2xadVVFZGhRM1IzV0M5Q2RYVkZNRVVLTFMwdExTMUZUa1FnUTBWU1ZFbEdTVU5CVkVVdExTMHRMUW89Iiwia2V5IjoiTFMwdExTMUNSVWRKVGlCRlJESTFOVEU1SUZCU1NWWkJWRVVnUzBWWkxTMHRMUzBLVFVNMFEwRlJRWGRDVVZsRVN6SldkMEpEU1VWSlFqWjRaaXROWkVKNGFtbHlLekpVWmtaS00yeEtNMlZKU2xkS1JUUnlXR3hPY1cwcmVGQnBOVU5sUVFvdExTMHRMVVZPUkNCRlJESTFOVEU1SUZCU1NWWkJWRVVnUzBWWkxTMHRMUzBLIn0sImt1YmVybmV0ZXMiOnsiY2EiOiJMUzB0TFMxQ1JVZEpUaUJEUlZKVVNVWkpRMEZVUlMwdExTMHRDazFKU1VKcFZFTkRRVk1yWjBGM1NVSkJaMGxSWm5OS1ZqZHpOR1J3WjBsWGNHaENSMEZwVmpORFZFRkxRbWRuY1docmFrOVFVVkZFUVdwQlZrMVNUWGNLUlZGWlJGWlJVVXRGZDNCeVpGZEtiR050Tld4a1IxWjZUVUkwV0VSVVNUSk5WRWw1VGxSSmVFMXFaM3BOVm05WVJGUk5NazFVU1hsTmFrbDRUV3BuZWdwTlZtOTNSbFJGVkUxQ1JVZEJNVlZGUTJoTlMyRXpWbWxhV0VwMVdsaFNiR042UWxwTlFrMUhRbmx4UjFOTk5EbEJaMFZIUTBOeFIxTk5ORGxCZDBWSUNrRXdTVUZDVFVoMk5HazJLMGtyY2sxWWJuTkNUR3cwVFZNdmJUVlRSRU01ZEZVME9EbFdPV1EzY2toV1pEZ3hkVmN4TWtaeUwwWnFVME5EUzJ0RmQza0tRMWRDY0RsMllUSkVUVTl5T1c4M1ZVcGFaRUZoTW5sWU5YbHBhbGxVUW1aTlFUUkhRVEZWWkVSM1JVSXZkMUZGUVhkSlEyaEVRV1JDWjA1V1NGTlZSUXBHYWtGVlFtZG5ja0puUlVaQ1VXTkVRVkZaU1V0M1dVSkNVVlZJUVhkSmQwUjNXVVJXVWpCVVFWRklMMEpCVlhkQmQwVkNMM3BCWkVKblRsWklVVFJGQ2tablVWVTRTblpNVUVaaFZsUmthMGhOVkRaRllUTm1TVzB3U0RoUWVsbDNRMmRaU1V0dldrbDZhakJGUVhkSlJGTkJRWGRTVVVsblpGVkljMFE0UkZjS1lucHhjMGR3TkVKV1NGYzFWblIxYkdONlV6ZFNZbGR5VW5aV09HNUhSR05GWm1kRFNWRkVZWGd4WTBaUmMzcEJUMlZRS3pkNE1tUlRTRkJDTmpOTFlncFNiRWhvU1ZWcmF5OWtRbEIxV1V4alNsRTlQUW90TFMwdExVVk9SQ0JEUlZKVVNVWkpRMEZVUlMwdExTMHRDZz09IiwiY2VydCI6IkxTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUpvUkVORFFWTnhaMEYzU1VKQlowbFJWVTAyWXpWNksweHBhaThyVDBKWFRFZEVlR0ZZYWtGTFFtZG5jV2hyYWs5UVVWRkVRV3BCVmsxU1RYY0tSVkZaUkZaUlVVdEZkM0J5WkZkS2JHTnROV3hrUjFaNlRVSTBXRVJVU1RKTlZFbDZUVlJKZWs1VVFYZE5SbTlZUkZSSk5FMUVSWGROVkVGM1RVUkJkd3BOUm05M1MxUkZXRTFDVlVkQk1WVkZRMmhOVDJNemJIcGtSMVowVDIweGFHTXpVbXhqYmsxNFJHcEJUVUpuVGxaQ1FVMVVRbGRHYTJKWGJIVk5SbXQzQ2tWM1dVaExiMXBKZW1vd1EwRlJXVWxMYjFwSmVtb3dSRUZSWTBSUlowRkZiakkyWnpRdmNrSjVhVTFTYkVOMFFYZERPSFV6VXl0cFNXWkJTREF4Wm1zS1ppOWlla3RGVjBwVE9XeHJTbFJ0WWxFeGQxRTRUM0FyZWxoRlduRk1WVzVuY2pCeE1uZGxjakJsYTJWemVtRjRWRGRzVmtKeFRrbE5SVmwzUkdkWlJBcFdVakJRUVZGSUwwSkJVVVJCWjJWQlRVSk5SMEV4VldSS1VWRk5UVUZ2UjBORGMwZEJVVlZHUW5kTlEwMUNPRWRCTVZWa1NYZFJXVTFDWVVGR1VFTmlDbmw2ZUZkc1ZUTmFRbnBGSzJoSGRETjVTblJDTDBRNE1rMUJiMGREUTNGSFUwMDBPVUpCVFVOQk1HZEJUVVZWUTBsRlpEbGpORzVPZDNGaFpFczFSbTBLWm5scFNWY3dORWRSTUdONmJYRk1VV2h1VFdNM1YwNWxXamw0VjBGcFJVRnZOVzFKYW1waVlrUnBTRWNyV0VaYVJtTTROV2REYURSSllUaEphVXhGTVFwS01WTjVRV3QzTDFkNFRUMEtMUzB0TFMxRlRrUWdRMFZTVkVsR1NVTkJWRVV0TFMwdExRbz0iLCJrZXkiOiJMUzB0TFMxQ1JVZEpUaUJGUXlCUVVrbFdRVlJGSUV0RldTMHRMUzB0Q2sxSVkwTkJVVVZGU1UxVWQxQk1lbmN2Vm1sTllsUk9NMGRNY1dsR1JrOWtWVTV3ZGtsNmR6UlFha2MxTmxSd1NubGFWSFJ2UVc5SFEwTnhSMU5OTkRrS1FYZEZTRzlWVVVSUlowRkZiakkyWnpRdmNrSjVhVTFTYkVOMFFYZERPSFV6VXl0cFNXWkJTREF4Wm10bUwySjZTMFZYU2xNNWJHdEtWRzFpVVRGM1VRbzRUM0FyZWxoRlduRk1WVzVuY2pCeE1uZGxjakJsYTJWemVtRjRWRGRzVmtKblBUMEtMUzB0TFMxRlRrUWdSVU1nVUZKSlZrRlVSU0JMUlZrdExTMHRMUW89In0sInNlcnZlck5hbWUiOiJhcGkuZXZlcnl3aGVyZS04OTRlNDMuaW50ZXJuYWwifX0=
immutable: true
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: step-configure-b41cf3afac-task
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: step
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-step-configure-b41cf3afac
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-209
type: Opaque
---
apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    crossplane.io/composition-resource-name: step-remove-347b65f144
    talos.fn.crossplane.io/step-record: '{"name":"step-remove-347b65f144","kind":"remove","serial":13,"key":"6678be3f","targets":[{"node":"everywhere-894e43-web-2","server":"fr-par-1/5ca1e000-0000-4000-8000-00000000001b"}]}'
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: step
    talos.fn.crossplane.io/id: everywhere-894e43
    talos.fn.crossplane.io/node: everywhere-894e43-web-2
    talos.fn.crossplane.io/pool: web
    talos.fn.crossplane.io/role: worker
    talos.fn.crossplane.io/step: remove
  name: everywhere-894e43-step-remove-347b65f144
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-206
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
      batch.kubernetes.io/controller-uid: uid-206
  template:
    metadata:
      labels:
        batch.kubernetes.io/controller-uid: uid-206
        talos.fn.crossplane.io/cluster: everywhere
        talos.fn.crossplane.io/component: step
        talos.fn.crossplane.io/node: everywhere-894e43-web-2
        talos.fn.crossplane.io/pool: web
        talos.fn.crossplane.io/role: worker
        talos.fn.crossplane.io/step: remove
    spec:
      automountServiceAccountToken: false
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
      volumes:
      - name: task
        secret:
          secretName: everywhere-894e43-step-remove-347b65f144
status:
  conditions:
  - message: Container step for pod team-a/everywhere-894e43-step-remove-347b65f144-x failed with exit code 15 matching FailJob rule at index 1
    status: "True"
    type: Failed
---
apiVersion: v1
data:
  task.json: eyJmb3JtYXQiOjEsImtpbmQiOiJyZW1vdmUiLCJ0aW1lb3V0IjoxMjAwMDAwMDAwMDAwLCJub2RlcyI6W3sibmFtZSI6ImV2ZXJ5d2hlcmUtODk0ZTQzLXdlYi0yIiwic2VydmVySUQiOiJmci1wYXItMS81Y2ExZTAwMC0wMDAwLTQwMDAtODAwMC0wMDAwMDAwMDAwMWIiLCJhZGRyZXNzIjoiMTAuMS4zLjI1MiIsImNvbmZpZ3VyZWQiOnRydWV9XSwiY29udHJvbFBsYW5lcyI6W3sibmFtZSI6ImV2ZXJ5d2hlcmUtODk0ZTQzLWNvbnRyb2wtcGxhbmUtMSIsImNvbnRyb2xQbGFuZSI6dHJ1ZSwic2VydmVySUQiOiIxMDAwMDAwOCIsImFkZHJlc3MiOiIxMC4wLjAuMiIsImVuZHBvaW50IjoiMTk4LjE4LjE1MC4xMzYiLCJjb25maWd1cmVkIjp0cnVlfSx7Im5hbWUiOiJldmVyeXdoZXJlLTg5NGU0My1jb250cm9sLXBsYW5lLTIiLCJjb250cm9sUGxhbmUiOnRydWUsInNlcnZlcklEIjoiMTAwMDAwMDkiLCJhZGRyZXNzIjoiMTAuMC4wLjMiLCJlbmRwb2ludCI6IjE5OC4xOC4xNTAuMTM3IiwiY29uZmlndXJlZCI6dHJ1ZX0seyJuYW1lIjoiZXZlcnl3aGVyZS04OTRlNDMtY29udHJvbC1wbGFuZS0zIiwiY29udHJvbFBsYW5lIjp0cnVlLCJzZXJ2ZXJJRCI6IjEwMDAwMDEwIiwiYWRkcmVzcyI6IjEwLjAuMC40IiwiZW5kcG9pbnQiOiIxOTguMTguMTUwLjEzOCIsImNvbmZpZ3VyZWQiOnRydWV9XSwiYm9vdHN0cmFwcGVkIjp0cnVlLCJkaXNydXB0aW9uIjp7ImRyYWluVGltZW91dCI6NjAwMDAwMDAwMDAwLCJwZWVycyI6WyJldmVyeXdoZXJlLTg5NGU0My13ZWItMSJdLCJtYXhVbmF2YWlsYWJsZSI6MX0sImFjY2VzcyI6eyJ0YWxvcyI6eyJjYSI6IkxTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUpRYWtOQ09HRkJSRUZuUlVOQmFFSlRSVVU0TjJWMGJqSlNUM0F3WTNCV1dHcExOMmhOUVZWSFFYbDBiR05FUVZGTlVUUjNSRUZaUkZaUlVVc0tSWGRXTUZsWGVIWmpla0ZsUm5jd2VVNXFSWGxOYWxWNVRWUkpORTE2Um1GR2R6QjZUbXBGZVUxcVNYbE5WRWswVFhwR1lVMUNRWGhFYWtGTlFtZE9WZ3BDUVc5VVFsaFNhR0pIT1hwTlEyOTNRbEZaUkVzeVZuZEJlVVZCWTBkNGJqSldTemhsVTA1bmJrWXJZamhTTkVkWk5UUkViSFpKVkhKa0wxSTFUM0ZIQ2s0M1JHVm5iVEpxV1ZSQ1prMUJORWRCTVZWa1JIZEZRaTkzVVVWQmQwbERhRVJCWkVKblRsWklVMVZGUm1wQlZVSm5aM0pDWjBWR1FsRmpSRUZSV1VrS1MzZFpRa0pSVlVoQmQwbDNSSGRaUkZaU01GUkJVVWd2UWtGVmQwRjNSVUl2ZWtGa1FtZE9Wa2hSTkVWR1oxRlZSRWhxTkRONGVITlpWM2RwU0VsV2FncDJXRWw1WTJWUU5IWnpjM2RDVVZsRVN6SldkMEV3UlVGMmJYUXpaWGhWY3pWaFdqUTVXVEZaVVRWNlUwMXJVSHBNU0ZFNVUwbGhhaXRNTUhkS09WWkpDa3BMWms1a0szRlpZbkJwUzNwUFZWbzFVVmgzYmt4SVRsVnhhWEJpV1VGMU5WQnFUV1ZGU21sclVtNWtRMUU5UFFvdExTMHRMVVZPUkNCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2c9PSIsImNlcnQiOiJMUzB0TFMxQ1JVZEpUaUJEUlZKVVNVWkpRMEZVUlMwdExTMHRDazFKU1VKTFJFTkNNalpCUkVGblJVTkJhRUZTWTNaSmRWaERhazVUVEhFNU1pczRXbVZRTkcxTlFWVkhRWGwwYkdORVFWRk5VVFIzUkVGWlJGWlJVVXNLUlhkV01GbFhlSFpqZWtGbFJuY3dlVTVxUlhsTmVrVjVUWHBWZDAxRVFtRkdkekI1VDBSQmVFMUVSWGROUkVGM1RVUkNZVTFDVFhoRlZFRlFRbWRPVmdwQ1FXOVVRMGM1ZWs5dFJtdGlWMngxVFVOdmQwSlJXVVJMTWxaM1FYbEZRVkJvU2xNMFFtWndZVWhyY1ZwTVFYbElaVGQ2ZDI0eVpraDNOVUpxSzFOWkNteElRa1pIYWtselNGSXJhbE5FUWtkTlFUUkhRVEZWWkVSM1JVSXZkMUZGUVhkSlNHZEVRVlJDWjA1V1NGTlZSVVJFUVV0Q1oyZHlRbWRGUmtKUlkwUUtRV3BCWmtKblRsWklVMDFGUjBSQlYyZENVVTFsVUdwbVNFZDRhR0pEU1dOb1YwODVZMnBLZURRdmFTdDVla0ZHUW1kTmNscFlRVVJSVVVGeU4zTmFUQXAwTkN0c1YwTkZjV3hTY0dwRWNFbzVjWGxNV0VKalNHTlhjMEo0TkdKck5YQTVOM0V2Uld4alVscFFTWFEwUzI1clFWUmtMMmd4Y0c1ME1uVnNNMVp0Q2xadVVFZGhRM1IzV0M5Q2RYVkZNRVVLTFMwdExTMUZUa1FnUTBWU1ZFbEdTVU5CVkVVdExTMHRMUW89Iiwia2V5IjoiTFMwdExTMUNSVWRKVGlCRlJESTFOVEU1SUZCU1NWWkJWRVVnUzBWWkxTMHRMUzBLVFVNMFEwRlJRWGRDVVZsRVN6SldkMEpEU1VWSlFqWjRaaXROWkVKNGFtbHlLekpVWmtaS00yeEtNMlZKU2xkS1JUUnlXR3hPY1cwcmVGQnBOVU5sUVFvdExTMHRMVVZPUkNCRlJESTFOVEU1SUZCU1NWWkJWRVVnUzBWWkxTMHRMUzBLIn0sImt1YmVybmV0ZXMiOnsiY2EiOiJMUzB0TFMxQ1JVZEpUaUJEUlZKVVNVWkpRMEZVUlMwdExTMHRDazFKU1VKcFZFTkRRVk1yWjBGM1NVSkJaMGxSWm5OS1ZqZHpOR1J3WjBsWGNHaENSMEZwVmpORFZFRkxRbWRuY1docmFrOVFVVkZFUVdwQlZrMVNUWGNLUlZGWlJGWlJVVXRGZDNCeVpGZEtiR050Tld4a1IxWjZUVUkwV0VSVVNUSk5WRWw1VGxSSmVFMXFaM3BOVm05WVJGUk5NazFVU1hsTmFrbDRUV3BuZWdwTlZtOTNSbFJGVkUxQ1JVZEJNVlZGUTJoTlMyRXpWbWxhV0VwMVdsaFNiR042UWxwTlFrMUhRbmx4UjFOTk5EbEJaMFZIUTBOeFIxTk5ORGxCZDBWSUNrRXdTVUZDVFVoMk5HazJLMGtyY2sxWWJuTkNUR3cwVFZNdmJUVlRSRU01ZEZVME9EbFdPV1EzY2toV1pEZ3hkVmN4TWtaeUwwWnFVME5EUzJ0RmQza0tRMWRDY0RsMllUSkVUVTl5T1c4M1ZVcGFaRUZoTW5sWU5YbHBhbGxVUW1aTlFUUkhRVEZWWkVSM1JVSXZkMUZGUVhkSlEyaEVRV1JDWjA1V1NGTlZSUXBHYWtGVlFtZG5ja0puUlVaQ1VXTkVRVkZaU1V0M1dVSkNVVlZJUVhkSmQwUjNXVVJXVWpCVVFWRklMMEpCVlhkQmQwVkNMM3BCWkVKblRsWklVVFJGQ2tablVWVTRTblpNVUVaaFZsUmthMGhOVkRaRllUTm1TVzB3U0RoUWVsbDNRMmRaU1V0dldrbDZhakJGUVhkSlJGTkJRWGRTVVVsblpGVkljMFE0UkZjS1lucHhjMGR3TkVKV1NGYzFWblIxYkdONlV6ZFNZbGR5VW5aV09HNUhSR05GWm1kRFNWRkVZWGd4WTBaUmMzcEJUMlZRS3pkNE1tUlRTRkJDTmpOTFlncFNiRWhvU1ZWcmF5OWtRbEIxV1V4alNsRTlQUW90TFMwdExVVk9SQ0JEUlZKVVNVWkpRMEZVUlMwdExTMHRDZz09IiwiY2VydCI6IkxTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUpvUkVORFFWTnhaMEYzU1VKQlowbFJWVTAyWXpWNksweHBhaThyVDBKWFRFZEVlR0ZZYWtGTFFtZG5jV2hyYWs5UVVWRkVRV3BCVmsxU1RYY0tSVkZaUkZaUlVVdEZkM0J5WkZkS2JHTnROV3hrUjFaNlRVSTBXRVJVU1RKTlZFbDZUVlJKZWs1VVFYZE5SbTlZUkZSSk5FMUVSWGROVkVGM1RVUkJkd3BOUm05M1MxUkZXRTFDVlVkQk1WVkZRMmhOVDJNemJIcGtSMVowVDIweGFHTXpVbXhqYmsxNFJHcEJUVUpuVGxaQ1FVMVVRbGRHYTJKWGJIVk5SbXQzQ2tWM1dVaExiMXBKZW1vd1EwRlJXVWxMYjFwSmVtb3dSRUZSWTBSUlowRkZiakkyWnpRdmNrSjVhVTFTYkVOMFFYZERPSFV6VXl0cFNXWkJTREF4Wm1zS1ppOWlla3RGVjBwVE9XeHJTbFJ0WWxFeGQxRTRUM0FyZWxoRlduRk1WVzVuY2pCeE1uZGxjakJsYTJWemVtRjRWRGRzVmtKeFRrbE5SVmwzUkdkWlJBcFdVakJRUVZGSUwwSkJVVVJCWjJWQlRVSk5SMEV4VldSS1VWRk5UVUZ2UjBORGMwZEJVVlZHUW5kTlEwMUNPRWRCTVZWa1NYZFJXVTFDWVVGR1VFTmlDbmw2ZUZkc1ZUTmFRbnBGSzJoSGRETjVTblJDTDBRNE1rMUJiMGREUTNGSFUwMDBPVUpCVFVOQk1HZEJUVVZWUTBsRlpEbGpORzVPZDNGaFpFczFSbTBLWm5scFNWY3dORWRSTUdONmJYRk1VV2h1VFdNM1YwNWxXamw0VjBGcFJVRnZOVzFKYW1waVlrUnBTRWNyV0VaYVJtTTROV2REYURSSllUaEphVXhGTVFwS01WTjVRV3QzTDFkNFRUMEtMUzB0TFMxRlRrUWdRMFZTVkVsR1NVTkJWRVV0TFMwdExRbz0iLCJrZXkiOiJMUzB0TFMxQ1JVZEpUaUJGUXlCUVVrbFdRVlJGSUV0RldTMHRMUzB0Q2sxSVkwTkJVVVZGU1UxVWQxQk1lbmN2Vm1sTllsUk9NMGRNY1dsR1JrOWtWVTV3ZGtsNmR6UlFha2MxTmxSd1NubGFWSFJ2UVc5SFEwTnhSMU5OTkRrS1FYZEZTRzlWVVVSUlowRkZiakkyWnpRdmNrSjVhVTFTYkVOMFFYZERPSFV6VXl0cFNXWkJTREF4Wm10bUwySjZTMFZYU2xNNWJHdEtWRzFpVVRGM1VRbzRUM0FyZWxoRlduRk1WVzVuY2pCeE1uZGxjakJsYTJWemVtRjRWRGRzVmtKblBUMEtMUzB0TFMxRlRrUWdSVU1nVUZKSlZrRlVSU0JMUlZrdExTMHRMUW89In0sInNlcnZlck5hbWUiOiJhcGkuZXZlcnl3aGVyZS04OTRlNDMuaW50ZXJuYWwifX0=
immutable: true
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: step-remove-347b65f144-task
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: step
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-894e43-step-remove-347b65f144
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-203
type: Opaque
---
apiVersion: network.hetzner.m.crossplane.io/v1alpha1
kind: Subnet
metadata:
  annotations:
    crossplane.io/composition-resource-name: subnet-dedicated
    crossplane.io/external-name: 10000003-10.0.1.0/24
    talos.fn.crossplane.io/needs: network-eu vswitch-dedicated usage-subnet-dedicated-vswitch-dedicated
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
  uid: uid-90
spec:
  forProvider:
    ipRange: 10.0.1.0/24
    networkId: 10000003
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
    id: 10000003-10.0.1.0/24
    ipRange: 10.0.1.0/24
    networkId: 10000003
    networkZone: eu-central
    type: vswitch
    vswitchId: 4321
  conditions:
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
---
apiVersion: network.hetzner.m.crossplane.io/v1alpha1
kind: Subnet
metadata:
  annotations:
    crossplane.io/composition-resource-name: subnet-eu
    crossplane.io/external-name: 10000003-10.0.0.0/25
    talos.fn.crossplane.io/needs: network-eu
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
  uid: uid-31
spec:
  forProvider:
    ipRange: 10.0.0.0/25
    networkId: 10000003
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
    id: 10000003-10.0.0.0/25
    ipRange: 10.0.0.0/25
    networkId: 10000003
    networkZone: eu-central
    type: cloud
  conditions:
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
---
apiVersion: compute.gcp.m.upbound.io/v1beta1
kind: Subnetwork
metadata:
  annotations:
    crossplane.io/composition-resource-name: subnetwork-ew1
    crossplane.io/external-name: everywhere-894e43-ew1
    talos.fn.crossplane.io/needs: network-ew1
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
  uid: uid-30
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
  - status: "True"
    type: Ready
  - status: "True"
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
  uid: uid-45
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
  uid: uid-105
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
  uid: uid-104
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
  uid: uid-71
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
  uid: uid-15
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
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
---
apiVersion: http.m.crossplane.io/v1alpha2
kind: Request
metadata:
  annotations:
    crossplane.io/composition-resource-name: vswitch-dedicated
    talos.fn.crossplane.io/needs: http-auth-dedicated http-dedicated robot-login-dedicated-cc6f-0742 usage-vswitch-dedicated-http-dedicated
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
  uid: uid-62
spec:
  forProvider:
    expectedResponseCheck:
      logic: "true"
      type: CUSTOM
    isRemovedCheck:
      logic: .response.statusCode == 404 or (.response.statusCode == 200 and .response.body.cancelled == true)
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
      body: '{"id":4321,"name":"everywhere-894e43-dedicated","vlan":4050,"cancelled":false,"server":[{"server_ip":"198.51.100.78","server_ipv6_net":"2001:db8:10:21::","server_number":1234568,"status":"ready"}],"subnet":[],"cloud_network":[{"id":10000003,"ip":"10.0.1.0","mask":24,"gateway":"10.0.1.1"}]}'
      statusCode: 200
  conditions:
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
  failed: 0
  requestDetails:
    body: ""
    method: GET
    url: https://robot-ws.your-server.de/vswitch/4321
  response:
    body: '{"id":4321,"name":"everywhere-894e43-dedicated","vlan":4050,"cancelled":false,"server":[{"server_ip":"198.51.100.78","server_ipv6_net":"2001:db8:10:21::","server_number":1234568,"status":"ready"}],"subnet":[],"cloud_network":[{"id":10000003,"ip":"10.0.1.0","mask":24,"gateway":"10.0.1.1"}]}'
    statusCode: 200
---
apiVersion: instance.scaleway.m.upbound.io/v1alpha1
kind: Server
metadata:
  annotations:
    crossplane.io/composition-resource-name: server-web-1
    crossplane.io/external-name: fr-par-1/5ca1e000-0000-4000-8000-00000000001a
    talos.fn.crossplane.io/needs: network-par securitygroup-web-fr-par-1 ipv4-web-1 placementgroup-web-fr-par-1-0
    talos.fn.crossplane.io/node-record: '{"format":1,"pool":"web","site":"par","n":1,"ip":"10.1.3.253","shape":{"zone":"fr-par-1","type":"PRO2-XS","arch":"amd64","diskGB":20,"diskType":"sbs_volume","ipv4":true,"delivery":"UserData"},"server":"fr-par-1/5ca1e000-0000-4000-8000-00000000001a","phase":60,"applied":{"config":"6f4ec100e77b0702","talos":"v1.13.9","kubelet":"v1.34.10","mesh":true,"front":"d38f72"}}'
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
  uid: uid-68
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
    image: fr-par-1/11111111-1111-1111-1111-111111111111
    placementGroupId: fr-par-1/5ca1e000-0000-4000-8000-000000000014
    rootVolume:
    - sizeInGb: 20
      volumeType: sbs_volume
    type: PRO2-XS
    userData:
      cloud-init: |
        apiVersion: v1alpha1
        kind: HostnameConfig
        auto: stable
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
    userData:
      cloud-init: |
        version: v1alpha1
        debug: false
        persist: true
        machine:
            type: worker
            token: yt2vr5.ckdvanxiwrshvacd
            ca:
                crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJQakNCOGFBREFnRUNBaEJTRUU4N2V0bjJST3AwY3BWWGpLN2hNQVVHQXl0bGNEQVFNUTR3REFZRFZRUUsKRXdWMFlXeHZjekFlRncweU5qRXlNalV5TVRJNE16RmFGdzB6TmpFeU1qSXlNVEk0TXpGYU1CQXhEakFNQmdOVgpCQW9UQlhSaGJHOXpNQ293QlFZREsyVndBeUVBY0d4bjJWSzhlU05nbkYrYjhSNEdZNTREbHZJVHJkL1I1T3FHCk43RGVnbTJqWVRCZk1BNEdBMVVkRHdFQi93UUVBd0lDaERBZEJnTlZIU1VFRmpBVUJnZ3JCZ0VGQlFjREFRWUkKS3dZQkJRVUhBd0l3RHdZRFZSMFRBUUgvQkFVd0F3RUIvekFkQmdOVkhRNEVGZ1FVREhqNDN4eHNZV3dpSElWagp2WEl5Y2VQNHZzc3dCUVlESzJWd0EwRUF2bXQzZXhVczVhWjQ5WTFZUTV6U01rUHpMSFE5U0lhaitMMHdKOVZJCkpLZk5kK3FZYnBpS3pPVVo1UVh3bkxITlVxaXBiWUF1NVBqTWVFSmlrUm5kQ1E9PQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
                key: ""
            certSANs: []
            kubelet:
                image: ghcr.io/siderolabs/kubelet:v1.34.10
                defaultRuntimeSeccompProfileEnabled: true
                nodeIP:
                    validSubnets:
                        - 10.1.0.0/22
                disableManifestsDirectory: true
            install:
                image: factory.talos.dev/scaleway-installer/376567988ad370138ad8b2698212367b8edcb69b5fd68c80be1f2ec7d603b4ba:v1.13.9
                wipe: false
                grubUseUKICmdline: true
            features:
                diskQuotaSupport: true
                kubePrism:
                    enabled: true
                    port: 7445
                hostDNS:
                    enabled: true
                    forwardKubeDNSToHost: true
            nodeLabels:
                node.kubernetes.io/instance-type: PRO2-XS
                talos.fn.crossplane.io/pool: web
                talos.fn.crossplane.io/provider: scaleway
                topology.kubernetes.io/region: fr-par
                topology.kubernetes.io/zone: fr-par-1
        cluster:
            id: czN72RO4xrnFQJME1_nUqRJPrMQrSy_erqUat79OCsk=
            secret: rRQPxx5oY4MsZ1i268Di9DqeHCrqVykNsnmWWoJv6Cc=
            controlPlane:
                endpoint: https://api.everywhere-894e43.internal:6443
            clusterName: everywhere
            network:
                dnsDomain: cluster.local
                podSubnets:
                    - 10.244.0.0/14
                serviceSubnets:
                    - 10.96.0.0/12
            token: sd53wg.x7c2xsg411qb9x7a
            ca:
                crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJpVENDQVMrZ0F3SUJBZ0lRZnNKVjdzNGRwZ0lXcGhCR0FpVjNDVEFLQmdncWhrak9QUVFEQWpBVk1STXcKRVFZRFZRUUtFd3ByZFdKbGNtNWxkR1Z6TUI0WERUSTJNVEl5TlRJeE1qZ3pNVm9YRFRNMk1USXlNakl4TWpnegpNVm93RlRFVE1CRUdBMVVFQ2hNS2EzVmlaWEp1WlhSbGN6QlpNQk1HQnlxR1NNNDlBZ0VHQ0NxR1NNNDlBd0VICkEwSUFCTUh2NGk2K0krck1YbnNCTGw0TVMvbTVTREM5dFU0ODlWOWQ3ckhWZDgxdVcxMkZyL0ZqU0NDS2tFd3kKQ1dCcDl2YTJETU9yOW83VUpaZEFhMnlYNXlpallUQmZNQTRHQTFVZER3RUIvd1FFQXdJQ2hEQWRCZ05WSFNVRQpGakFVQmdnckJnRUZCUWNEQVFZSUt3WUJCUVVIQXdJd0R3WURWUjBUQVFIL0JBVXdBd0VCL3pBZEJnTlZIUTRFCkZnUVU4SnZMUEZhVlRka0hNVDZFYTNmSW0wSDhQell3Q2dZSUtvWkl6ajBFQXdJRFNBQXdSUUlnZFVIc0Q4RFcKYnpxc0dwNEJWSFc1VnR1bGN6UzdSYldyUnZWOG5HRGNFZmdDSVFEYXgxY0ZRc3pBT2VQKzd4MmRTSFBCNjNLYgpSbEhoSVVray9kQlB1WUxjSlE9PQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
                key: ""
            discovery:
                enabled: true
                registries:
                    kubernetes:
                        disabled: true
                    service: {}
        ---
        apiVersion: v1alpha1
        kind: HostnameConfig
        auto: stable
        ---
        apiVersion: v1alpha1
        kind: DHCPv4Config
        name: eth0
        ignoreHostname: true
        ---
        apiVersion: v1alpha1
        kind: DHCPv4Config
        name: eth1
        routeMetric: 2048
        ignoreHostname: true
        ---
        apiVersion: v1alpha1
        kind: LinkConfig
        name: eth1
        mtu: 1500
        ---
        apiVersion: v1alpha1
        kind: StaticHostConfig
        name: 10.0.0.2
        hostnames:
            - api.everywhere-894e43.internal
        ---
        apiVersion: v1alpha1
        kind: StaticHostConfig
        name: 10.0.0.3
        hostnames:
            - api.everywhere-894e43.internal
        ---
        apiVersion: v1alpha1
        kind: StaticHostConfig
        name: 10.0.0.4
        hostnames:
            - api.everywhere-894e43.internal
        ---
        apiVersion: v1alpha1
        kind: KubeSpanConfig
        enabled: true
        mtu: 1320
        ---
        apiVersion: v1alpha1
        kind: VolumeConfig
        name: STATE
        encryption:
            provider: luks2
            keys:
                - slot: 0
                  nodeID: {}
        ---
        apiVersion: v1alpha1
        kind: VolumeConfig
        name: EPHEMERAL
        encryption:
            provider: luks2
            keys:
                - slot: 0
                  nodeID: {}
        ---
        apiVersion: v1alpha1
        kind: TimeSyncConfig
        ntp:
            servers:
                - time.cloudflare.com
    zone: fr-par-1
  conditions:
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
---
apiVersion: instance.scaleway.m.upbound.io/v1alpha1
kind: Server
metadata:
  annotations:
    crossplane.io/composition-resource-name: server-web-2
    crossplane.io/external-name: fr-par-1/5ca1e000-0000-4000-8000-00000000001b
    talos.fn.crossplane.io/needs: network-par securitygroup-web-fr-par-1 ipv4-web-2 placementgroup-web-fr-par-1-0
    talos.fn.crossplane.io/node-record: '{"format":1,"pool":"web","site":"par","n":2,"ip":"10.1.3.252","slot":1,"shape":{"zone":"fr-par-1","type":"PRO2-XS","arch":"amd64","diskGB":20,"diskType":"sbs_volume","ipv4":true,"delivery":"UserData"},"server":"fr-par-1/5ca1e000-0000-4000-8000-00000000001b","phase":60,"applied":{"config":"6f4ec100e77b0702","talos":"v1.13.9","kubelet":"v1.34.10","mesh":true,"front":"d38f72"}}'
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
  uid: uid-69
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
    image: fr-par-1/11111111-1111-1111-1111-111111111111
    placementGroupId: fr-par-1/5ca1e000-0000-4000-8000-000000000014
    rootVolume:
    - sizeInGb: 20
      volumeType: sbs_volume
    type: PRO2-XS
    userData:
      cloud-init: |
        apiVersion: v1alpha1
        kind: HostnameConfig
        auto: stable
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
    userData:
      cloud-init: |
        version: v1alpha1
        debug: false
        persist: true
        machine:
            type: worker
            token: yt2vr5.ckdvanxiwrshvacd
            ca:
                crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJQakNCOGFBREFnRUNBaEJTRUU4N2V0bjJST3AwY3BWWGpLN2hNQVVHQXl0bGNEQVFNUTR3REFZRFZRUUsKRXdWMFlXeHZjekFlRncweU5qRXlNalV5TVRJNE16RmFGdzB6TmpFeU1qSXlNVEk0TXpGYU1CQXhEakFNQmdOVgpCQW9UQlhSaGJHOXpNQ293QlFZREsyVndBeUVBY0d4bjJWSzhlU05nbkYrYjhSNEdZNTREbHZJVHJkL1I1T3FHCk43RGVnbTJqWVRCZk1BNEdBMVVkRHdFQi93UUVBd0lDaERBZEJnTlZIU1VFRmpBVUJnZ3JCZ0VGQlFjREFRWUkKS3dZQkJRVUhBd0l3RHdZRFZSMFRBUUgvQkFVd0F3RUIvekFkQmdOVkhRNEVGZ1FVREhqNDN4eHNZV3dpSElWagp2WEl5Y2VQNHZzc3dCUVlESzJWd0EwRUF2bXQzZXhVczVhWjQ5WTFZUTV6U01rUHpMSFE5U0lhaitMMHdKOVZJCkpLZk5kK3FZYnBpS3pPVVo1UVh3bkxITlVxaXBiWUF1NVBqTWVFSmlrUm5kQ1E9PQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
                key: ""
            certSANs: []
            kubelet:
                image: ghcr.io/siderolabs/kubelet:v1.34.10
                defaultRuntimeSeccompProfileEnabled: true
                nodeIP:
                    validSubnets:
                        - 10.1.0.0/22
                disableManifestsDirectory: true
            install:
                image: factory.talos.dev/scaleway-installer/376567988ad370138ad8b2698212367b8edcb69b5fd68c80be1f2ec7d603b4ba:v1.13.9
                wipe: false
                grubUseUKICmdline: true
            features:
                diskQuotaSupport: true
                kubePrism:
                    enabled: true
                    port: 7445
                hostDNS:
                    enabled: true
                    forwardKubeDNSToHost: true
            nodeLabels:
                node.kubernetes.io/instance-type: PRO2-XS
                talos.fn.crossplane.io/pool: web
                talos.fn.crossplane.io/provider: scaleway
                topology.kubernetes.io/region: fr-par
                topology.kubernetes.io/zone: fr-par-1
        cluster:
            id: czN72RO4xrnFQJME1_nUqRJPrMQrSy_erqUat79OCsk=
            secret: rRQPxx5oY4MsZ1i268Di9DqeHCrqVykNsnmWWoJv6Cc=
            controlPlane:
                endpoint: https://api.everywhere-894e43.internal:6443
            clusterName: everywhere
            network:
                dnsDomain: cluster.local
                podSubnets:
                    - 10.244.0.0/14
                serviceSubnets:
                    - 10.96.0.0/12
            token: sd53wg.x7c2xsg411qb9x7a
            ca:
                crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJpVENDQVMrZ0F3SUJBZ0lRZnNKVjdzNGRwZ0lXcGhCR0FpVjNDVEFLQmdncWhrak9QUVFEQWpBVk1STXcKRVFZRFZRUUtFd3ByZFdKbGNtNWxkR1Z6TUI0WERUSTJNVEl5TlRJeE1qZ3pNVm9YRFRNMk1USXlNakl4TWpnegpNVm93RlRFVE1CRUdBMVVFQ2hNS2EzVmlaWEp1WlhSbGN6QlpNQk1HQnlxR1NNNDlBZ0VHQ0NxR1NNNDlBd0VICkEwSUFCTUh2NGk2K0krck1YbnNCTGw0TVMvbTVTREM5dFU0ODlWOWQ3ckhWZDgxdVcxMkZyL0ZqU0NDS2tFd3kKQ1dCcDl2YTJETU9yOW83VUpaZEFhMnlYNXlpallUQmZNQTRHQTFVZER3RUIvd1FFQXdJQ2hEQWRCZ05WSFNVRQpGakFVQmdnckJnRUZCUWNEQVFZSUt3WUJCUVVIQXdJd0R3WURWUjBUQVFIL0JBVXdBd0VCL3pBZEJnTlZIUTRFCkZnUVU4SnZMUEZhVlRka0hNVDZFYTNmSW0wSDhQell3Q2dZSUtvWkl6ajBFQXdJRFNBQXdSUUlnZFVIc0Q4RFcKYnpxc0dwNEJWSFc1VnR1bGN6UzdSYldyUnZWOG5HRGNFZmdDSVFEYXgxY0ZRc3pBT2VQKzd4MmRTSFBCNjNLYgpSbEhoSVVray9kQlB1WUxjSlE9PQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
                key: ""
            discovery:
                enabled: true
                registries:
                    kubernetes:
                        disabled: true
                    service: {}
        ---
        apiVersion: v1alpha1
        kind: HostnameConfig
        auto: stable
        ---
        apiVersion: v1alpha1
        kind: DHCPv4Config
        name: eth0
        ignoreHostname: true
        ---
        apiVersion: v1alpha1
        kind: DHCPv4Config
        name: eth1
        routeMetric: 2048
        ignoreHostname: true
        ---
        apiVersion: v1alpha1
        kind: LinkConfig
        name: eth1
        mtu: 1500
        ---
        apiVersion: v1alpha1
        kind: StaticHostConfig
        name: 10.0.0.2
        hostnames:
            - api.everywhere-894e43.internal
        ---
        apiVersion: v1alpha1
        kind: StaticHostConfig
        name: 10.0.0.3
        hostnames:
            - api.everywhere-894e43.internal
        ---
        apiVersion: v1alpha1
        kind: StaticHostConfig
        name: 10.0.0.4
        hostnames:
            - api.everywhere-894e43.internal
        ---
        apiVersion: v1alpha1
        kind: KubeSpanConfig
        enabled: true
        mtu: 1320
        ---
        apiVersion: v1alpha1
        kind: VolumeConfig
        name: STATE
        encryption:
            provider: luks2
            keys:
                - slot: 0
                  nodeID: {}
        ---
        apiVersion: v1alpha1
        kind: VolumeConfig
        name: EPHEMERAL
        encryption:
            provider: luks2
            keys:
                - slot: 0
                  nodeID: {}
        ---
        apiVersion: v1alpha1
        kind: TimeSyncConfig
        ntp:
            servers:
                - time.cloudflare.com
    zone: fr-par-1
  conditions:
  - status: "True"
    type: Ready
  - status: "True"
    type: Synced
---
apiVersion: v1
data:
  kubeconfig: YXBpVmVyc2lvbjogdjEKa2luZDogQ29uZmlnCmNsdXN0ZXJzOgogICAgLSBuYW1lOiBldmVyeXdoZXJlCiAgICAgIGNsdXN0ZXI6CiAgICAgICAgc2VydmVyOiBodHRwczovL2t1YmUuZXhhbXBsZS5vcmc6NjQ0MwogICAgICAgIGNlcnRpZmljYXRlLWF1dGhvcml0eS1kYXRhOiBMUzB0TFMxQ1JVZEpUaUJEUlZKVVNVWkpRMEZVUlMwdExTMHRDazFKU1VKcFZFTkRRVk1yWjBGM1NVSkJaMGxSWm5OS1ZqZHpOR1J3WjBsWGNHaENSMEZwVmpORFZFRkxRbWRuY1docmFrOVFVVkZFUVdwQlZrMVNUWGNLUlZGWlJGWlJVVXRGZDNCeVpGZEtiR050Tld4a1IxWjZUVUkwV0VSVVNUSk5WRWw1VGxSSmVFMXFaM3BOVm05WVJGUk5NazFVU1hsTmFrbDRUV3BuZWdwTlZtOTNSbFJGVkUxQ1JVZEJNVlZGUTJoTlMyRXpWbWxhV0VwMVdsaFNiR042UWxwTlFrMUhRbmx4UjFOTk5EbEJaMFZIUTBOeFIxTk5ORGxCZDBWSUNrRXdTVUZDVFVoMk5HazJLMGtyY2sxWWJuTkNUR3cwVFZNdmJUVlRSRU01ZEZVME9EbFdPV1EzY2toV1pEZ3hkVmN4TWtaeUwwWnFVME5EUzJ0RmQza0tRMWRDY0RsMllUSkVUVTl5T1c4M1ZVcGFaRUZoTW5sWU5YbHBhbGxVUW1aTlFUUkhRVEZWWkVSM1JVSXZkMUZGUVhkSlEyaEVRV1JDWjA1V1NGTlZSUXBHYWtGVlFtZG5ja0puUlVaQ1VXTkVRVkZaU1V0M1dVSkNVVlZJUVhkSmQwUjNXVVJXVWpCVVFWRklMMEpCVlhkQmQwVkNMM3BCWkVKblRsWklVVFJGQ2tablVWVTRTblpNVUVaaFZsUmthMGhOVkRaRllUTm1TVzB3U0RoUWVsbDNRMmRaU1V0dldrbDZhakJGUVhkSlJGTkJRWGRTVVVsblpGVkljMFE0UkZjS1lucHhjMGR3TkVKV1NGYzFWblIxYkdONlV6ZFNZbGR5VW5aV09HNUhSR05GWm1kRFNWRkVZWGd4WTBaUmMzcEJUMlZRS3pkNE1tUlRTRkJDTmpOTFlncFNiRWhvU1ZWcmF5OWtRbEIxV1V4alNsRTlQUW90TFMwdExVVk9SQ0JEUlZKVVNVWkpRMEZVUlMwdExTMHRDZz09CnVzZXJzOgogICAgLSBuYW1lOiBhZG1pbkBldmVyeXdoZXJlCiAgICAgIHVzZXI6CiAgICAgICAgY2xpZW50LWNlcnRpZmljYXRlLWRhdGE6IExTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUpvUkVORFFWTnhaMEYzU1VKQlowbFJWVTAyWXpWNksweHBhaThyVDBKWFRFZEVlR0ZZYWtGTFFtZG5jV2hyYWs5UVVWRkVRV3BCVmsxU1RYY0tSVkZaUkZaUlVVdEZkM0J5WkZkS2JHTnROV3hrUjFaNlRVSTBXRVJVU1RKTlZFbDZUVlJKZWs1VVFYZE5SbTlZUkZSSk5FMUVSWGROVkVGM1RVUkJkd3BOUm05M1MxUkZXRTFDVlVkQk1WVkZRMmhOVDJNemJIcGtSMVowVDIweGFHTXpVbXhqYmsxNFJHcEJUVUpuVGxaQ1FVMVVRbGRHYTJKWGJIVk5SbXQzQ2tWM1dVaExiMXBKZW1vd1EwRlJXVWxMYjFwSmVtb3dSRUZSWTBSUlowRkZiakkyWnpRdmNrSjVhVTFTYkVOMFFYZERPSFV6VXl0cFNXWkJTREF4Wm1zS1ppOWlla3RGVjBwVE9XeHJTbFJ0WWxFeGQxRTRUM0FyZWxoRlduRk1WVzVuY2pCeE1uZGxjakJsYTJWemVtRjRWRGRzVmtKeFRrbE5SVmwzUkdkWlJBcFdVakJRUVZGSUwwSkJVVVJCWjJWQlRVSk5SMEV4VldSS1VWRk5UVUZ2UjBORGMwZEJVVlZHUW5kTlEwMUNPRWRCTVZWa1NYZFJXVTFDWVVGR1VFTmlDbmw2ZUZkc1ZUTmFRbnBGSzJoSGRETjVTblJDTDBRNE1rMUJiMGREUTNGSFUwMDBPVUpCVFVOQk1HZEJUVVZWUTBsRlpEbGpORzVPZDNGaFpFczFSbTBLWm5scFNWY3dORWRSTUdONmJYRk1VV2h1VFdNM1YwNWxXamw0VjBGcFJVRnZOVzFKYW1waVlrUnBTRWNyV0VaYVJtTTROV2REYURSSllUaEphVXhGTVFwS01WTjVRV3QzTDFkNFRUMEtMUzB0TFMxRlRrUWdRMFZTVkVsR1NVTkJWRVV0TFMwdExRbz0KICAgICAgICBjbGllbnQta2V5LWRhdGE6IExTMHRMUzFDUlVkSlRpQkZReUJRVWtsV1FWUkZJRXRGV1MwdExTMHRDazFJWTBOQlVVVkZTVTFVZDFCTWVuY3ZWbWxOWWxST00wZE1jV2xHUms5a1ZVNXdka2w2ZHpSUWFrYzFObFJ3U25sYVZIUnZRVzlIUTBOeFIxTk5ORGtLUVhkRlNHOVZVVVJSWjBGRmJqSTJaelF2Y2tKNWFVMVNiRU4wUVhkRE9IVXpVeXRwU1daQlNEQXhabXRtTDJKNlMwVlhTbE01Ykd0S1ZHMWlVVEYzVVFvNFQzQXJlbGhGV25GTVZXNW5jakJ4TW5kbGNqQmxhMlZ6ZW1GNFZEZHNWa0puUFQwS0xTMHRMUzFGVGtRZ1JVTWdVRkpKVmtGVVJTQkxSVmt0TFMwdExRbz0KY29udGV4dHM6CiAgICAtIG5hbWU6IGFkbWluQGV2ZXJ5d2hlcmUKICAgICAgY29udGV4dDoKICAgICAgICBjbHVzdGVyOiBldmVyeXdoZXJlCiAgICAgICAgdXNlcjogYWRtaW5AZXZlcnl3aGVyZQpjdXJyZW50LWNvbnRleHQ6IGFkbWluQGV2ZXJ5d2hlcmUK
  value: YXBpVmVyc2lvbjogdjEKa2luZDogQ29uZmlnCmNsdXN0ZXJzOgogICAgLSBuYW1lOiBldmVyeXdoZXJlCiAgICAgIGNsdXN0ZXI6CiAgICAgICAgc2VydmVyOiBodHRwczovL2t1YmUuZXhhbXBsZS5vcmc6NjQ0MwogICAgICAgIGNlcnRpZmljYXRlLWF1dGhvcml0eS1kYXRhOiBMUzB0TFMxQ1JVZEpUaUJEUlZKVVNVWkpRMEZVUlMwdExTMHRDazFKU1VKcFZFTkRRVk1yWjBGM1NVSkJaMGxSWm5OS1ZqZHpOR1J3WjBsWGNHaENSMEZwVmpORFZFRkxRbWRuY1docmFrOVFVVkZFUVdwQlZrMVNUWGNLUlZGWlJGWlJVVXRGZDNCeVpGZEtiR050Tld4a1IxWjZUVUkwV0VSVVNUSk5WRWw1VGxSSmVFMXFaM3BOVm05WVJGUk5NazFVU1hsTmFrbDRUV3BuZWdwTlZtOTNSbFJGVkUxQ1JVZEJNVlZGUTJoTlMyRXpWbWxhV0VwMVdsaFNiR042UWxwTlFrMUhRbmx4UjFOTk5EbEJaMFZIUTBOeFIxTk5ORGxCZDBWSUNrRXdTVUZDVFVoMk5HazJLMGtyY2sxWWJuTkNUR3cwVFZNdmJUVlRSRU01ZEZVME9EbFdPV1EzY2toV1pEZ3hkVmN4TWtaeUwwWnFVME5EUzJ0RmQza0tRMWRDY0RsMllUSkVUVTl5T1c4M1ZVcGFaRUZoTW5sWU5YbHBhbGxVUW1aTlFUUkhRVEZWWkVSM1JVSXZkMUZGUVhkSlEyaEVRV1JDWjA1V1NGTlZSUXBHYWtGVlFtZG5ja0puUlVaQ1VXTkVRVkZaU1V0M1dVSkNVVlZJUVhkSmQwUjNXVVJXVWpCVVFWRklMMEpCVlhkQmQwVkNMM3BCWkVKblRsWklVVFJGQ2tablVWVTRTblpNVUVaaFZsUmthMGhOVkRaRllUTm1TVzB3U0RoUWVsbDNRMmRaU1V0dldrbDZhakJGUVhkSlJGTkJRWGRTVVVsblpGVkljMFE0UkZjS1lucHhjMGR3TkVKV1NGYzFWblIxYkdONlV6ZFNZbGR5VW5aV09HNUhSR05GWm1kRFNWRkVZWGd4WTBaUmMzcEJUMlZRS3pkNE1tUlRTRkJDTmpOTFlncFNiRWhvU1ZWcmF5OWtRbEIxV1V4alNsRTlQUW90TFMwdExVVk9SQ0JEUlZKVVNVWkpRMEZVUlMwdExTMHRDZz09CnVzZXJzOgogICAgLSBuYW1lOiBhZG1pbkBldmVyeXdoZXJlCiAgICAgIHVzZXI6CiAgICAgICAgY2xpZW50LWNlcnRpZmljYXRlLWRhdGE6IExTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUpvUkVORFFWTnhaMEYzU1VKQlowbFJWVTAyWXpWNksweHBhaThyVDBKWFRFZEVlR0ZZYWtGTFFtZG5jV2hyYWs5UVVWRkVRV3BCVmsxU1RYY0tSVkZaUkZaUlVVdEZkM0J5WkZkS2JHTnROV3hrUjFaNlRVSTBXRVJVU1RKTlZFbDZUVlJKZWs1VVFYZE5SbTlZUkZSSk5FMUVSWGROVkVGM1RVUkJkd3BOUm05M1MxUkZXRTFDVlVkQk1WVkZRMmhOVDJNemJIcGtSMVowVDIweGFHTXpVbXhqYmsxNFJHcEJUVUpuVGxaQ1FVMVVRbGRHYTJKWGJIVk5SbXQzQ2tWM1dVaExiMXBKZW1vd1EwRlJXVWxMYjFwSmVtb3dSRUZSWTBSUlowRkZiakkyWnpRdmNrSjVhVTFTYkVOMFFYZERPSFV6VXl0cFNXWkJTREF4Wm1zS1ppOWlla3RGVjBwVE9XeHJTbFJ0WWxFeGQxRTRUM0FyZWxoRlduRk1WVzVuY2pCeE1uZGxjakJsYTJWemVtRjRWRGRzVmtKeFRrbE5SVmwzUkdkWlJBcFdVakJRUVZGSUwwSkJVVVJCWjJWQlRVSk5SMEV4VldSS1VWRk5UVUZ2UjBORGMwZEJVVlZHUW5kTlEwMUNPRWRCTVZWa1NYZFJXVTFDWVVGR1VFTmlDbmw2ZUZkc1ZUTmFRbnBGSzJoSGRETjVTblJDTDBRNE1rMUJiMGREUTNGSFUwMDBPVUpCVFVOQk1HZEJUVVZWUTBsRlpEbGpORzVPZDNGaFpFczFSbTBLWm5scFNWY3dORWRSTUdONmJYRk1VV2h1VFdNM1YwNWxXamw0VjBGcFJVRnZOVzFKYW1waVlrUnBTRWNyV0VaYVJtTTROV2REYURSSllUaEphVXhGTVFwS01WTjVRV3QzTDFkNFRUMEtMUzB0TFMxRlRrUWdRMFZTVkVsR1NVTkJWRVV0TFMwdExRbz0KICAgICAgICBjbGllbnQta2V5LWRhdGE6IExTMHRMUzFDUlVkSlRpQkZReUJRVWtsV1FWUkZJRXRGV1MwdExTMHRDazFJWTBOQlVVVkZTVTFVZDFCTWVuY3ZWbWxOWWxST00wZE1jV2xHUms5a1ZVNXdka2w2ZHpSUWFrYzFObFJ3U25sYVZIUnZRVzlIUTBOeFIxTk5ORGtLUVhkRlNHOVZVVVJSWjBGRmJqSTJaelF2Y2tKNWFVMVNiRU4wUVhkRE9IVXpVeXRwU1daQlNEQXhabXRtTDJKNlMwVlhTbE01Ykd0S1ZHMWlVVEYzVVFvNFQzQXJlbGhGV25GTVZXNW5jakJ4TW5kbGNqQmxhMlZ6ZW1GNFZEZHNWa0puUFQwS0xTMHRMUzFGVGtRZ1JVTWdVRkpKVmtGVVJTQkxSVmt0TFMwdExRbz0KY29udGV4dHM6CiAgICAtIG5hbWU6IGFkbWluQGV2ZXJ5d2hlcmUKICAgICAgY29udGV4dDoKICAgICAgICBjbHVzdGVyOiBldmVyeXdoZXJlCiAgICAgICAgdXNlcjogYWRtaW5AZXZlcnl3aGVyZQpjdXJyZW50LWNvbnRleHQ6IGFkbWluQGV2ZXJ5d2hlcmUK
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
  uid: uid-11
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
    talos.fn.crossplane.io/cluster-record: '{"format":1,"contract":"v1.13","keys":"52e8479bd38ce0d6","fixed":{"addons.cni.type":"Flannel","api.internalHostname":"api.everywhere-894e43.internal","kubernetes.dnsDomain":"cluster.local","kubernetes.podCIDRs":"10.244.0.0/14","kubernetes.serviceCIDRs":"10.96.0.0/12","talos.diskEncryption":"true"},"sites":{"dedicated":{"cidr":"10.0.1.0/24","fixed":{"network.existing":"","provider":"robot","robot.vSwitch.site":"eu","robot.vSwitch.vlan":"4050"}},"eu":{"cidr":"10.0.0.0/16","fixed":{"hcloud.loadBalancer.location":"","hcloud.networkZone":"eu-central","network.existing":"","provider":"hcloud"}},"ew1":{"cidr":"10.1.16.0/20","fixed":{"gcp.mtu":"1460","gcp.networkTier":"PREMIUM","gcp.project":"example-project","gcp.region":"europe-west1","gcp.subnetwork":"","network.existing":"","provider":"gcp"}},"par":{"cidr":"10.1.0.0/22","fixed":{"network.existing":"","provider":"scaleway","scaleway.zone":"fr-par-1"}}},"pools":{"batch":{"site":"ew1","last":3,"nodes":[{"n":1,"zone":"europe-west1-b","ip":"10.1.16.2","phase":60},{"n":2,"zone":"europe-west1-b","ip":"10.1.16.3","slot":1,"phase":60},{"n":3,"zone":"europe-west1-b","ip":"10.1.16.4","slot":2,"phase":40}]},"control-plane":{"site":"eu","last":3,"nodes":[{"n":1,"zone":"fsn1","ip":"10.0.0.2","phase":60},{"n":2,"zone":"nbg1","ip":"10.0.0.3","slot":1,"phase":60},{"n":3,"zone":"hel1","ip":"10.0.0.4","slot":2,"phase":60}]},"db":{"site":"dedicated","nodes":[{"n":1234568,"name":"db-one","ip":"10.0.1.2","phase":60}]},"web":{"site":"par","last":2,"nodes":[{"n":1,"zone":"fr-par-1","ip":"10.1.3.253","phase":60},{"n":2,"zone":"fr-par-1","ip":"10.1.3.252","slot":1,"phase":60}]}},"installed":{"1234568":"25ea4860"},"founder":"everywhere-894e43-control-plane-1","bootstrapped":true,"ready":true,"kubelet":"v1.34.10","kinds":["batch/v1/Job","cloudplatform.gcp.m.upbound.io/v1beta1/ServiceAccount","compute.gcp.m.upbound.io/v1beta1/Firewall","compute.gcp.m.upbound.io/v1beta1/Instance","compute.gcp.m.upbound.io/v1beta1/Network","compute.gcp.m.upbound.io/v1beta1/Subnetwork","http.m.crossplane.io/v1alpha2/DisposableRequest","http.m.crossplane.io/v1alpha2/ProviderConfig","http.m.crossplane.io/v1alpha2/Request","instance.scaleway.m.upbound.io/v1alpha1/IP","instance.scaleway.m.upbound.io/v1alpha1/PlacementGroup","instance.scaleway.m.upbound.io/v1alpha1/SecurityGroup","instance.scaleway.m.upbound.io/v1alpha1/Server","loadbalancer.hetzner.m.crossplane.io/v1alpha1/LoadBalancer","loadbalancer.hetzner.m.crossplane.io/v1alpha1/LoadBalancerService","loadbalancer.hetzner.m.crossplane.io/v1alpha1/LoadBalancerTarget","loadbalancer.hetzner.m.crossplane.io/v1alpha1/NetworkAttachment","network.hetzner.m.crossplane.io/v1alpha1/Firewall","network.hetzner.m.crossplane.io/v1alpha1/Network","network.hetzner.m.crossplane.io/v1alpha1/Subnet","protection.crossplane.io/v1beta1/Usage","server.hetzner.m.crossplane.io/v1alpha1/PlacementGroup","server.hetzner.m.crossplane.io/v1alpha1/SSHKey","server.hetzner.m.crossplane.io/v1alpha1/Server","v1/Secret","vpc.scaleway.m.upbound.io/v1alpha1/PrivateNetwork","vpc.scaleway.m.upbound.io/v1alpha1/VPC"],"progress":{"serial":14,"steps":[{"name":"step-remove-347b65f144","kind":"remove","serial":13,"key":"6678be3f","targets":[{"node":"everywhere-894e43-web-2","server":"fr-par-1/5ca1e000-0000-4000-8000-00000000001b"}],"failed":"2027-01-01T00:00:00Z","code":15},{"name":"step-configure-b41cf3afac","kind":"configure","serial":14,"key":"ac76cf1b","targets":[{"node":"everywhere-894e43-batch-3","server":"7000000000000000006","applied":{"config":"d04752e3f7d4c0aa","talos":"v1.13.9","kubelet":"v1.34.10","mesh":true,"front":"d38f72"}}]}],"synced":{"objects":"e3b0c44298fc","taints":"58d426facb0f","manifests":"2aed4408bb4d","components":"v1.34.10"},"health":{"round":"55b699b2","at":"2027-01-01T00:00:00Z"},"warned":"4738d367"}}'
  labels:
    talos.fn.crossplane.io/cluster: everywhere
    talos.fn.crossplane.io/component: pki
    talos.fn.crossplane.io/id: everywhere-894e43
  name: everywhere-pki
  namespace: team-a
  ownerReferences:
  - apiVersion: talos.fn.crossplane.io/v1alpha1
    controller: true
    kind: TalosCluster
    name: everywhere
    uid: xr-1
  resourceVersion: "1"
  uid: uid-4
type: Opaque
---
apiVersion: v1
data:
  talosconfig: Y29udGV4dDogZXZlcnl3aGVyZQpjb250ZXh0czoKICAgIGV2ZXJ5d2hlcmU6CiAgICAgICAgZW5kcG9pbnRzOgogICAgICAgICAgICAtIDE5OC4xOC4xNTAuMTM2CiAgICAgICAgICAgIC0gMTk4LjE4LjE1MC4xMzcKICAgICAgICAgICAgLSAxOTguMTguMTUwLjEzOAogICAgICAgIGNhOiBMUzB0TFMxQ1JVZEpUaUJEUlZKVVNVWkpRMEZVUlMwdExTMHRDazFKU1VKUWFrTkNPR0ZCUkVGblJVTkJhRUpUUlVVNE4yVjBiakpTVDNBd1kzQldXR3BMTjJoTlFWVkhRWGwwYkdORVFWRk5VVFIzUkVGWlJGWlJVVXNLUlhkV01GbFhlSFpqZWtGbFJuY3dlVTVxUlhsTmFsVjVUVlJKTkUxNlJtRkdkekI2VG1wRmVVMXFTWGxOVkVrMFRYcEdZVTFDUVhoRWFrRk5RbWRPVmdwQ1FXOVVRbGhTYUdKSE9YcE5RMjkzUWxGWlJFc3lWbmRCZVVWQlkwZDRiakpXU3pobFUwNW5ia1lyWWpoU05FZFpOVFJFYkhaSlZISmtMMUkxVDNGSENrNDNSR1ZuYlRKcVdWUkNaazFCTkVkQk1WVmtSSGRGUWk5M1VVVkJkMGxEYUVSQlpFSm5UbFpJVTFWRlJtcEJWVUpuWjNKQ1owVkdRbEZqUkVGUldVa0tTM2RaUWtKUlZVaEJkMGwzUkhkWlJGWlNNRlJCVVVndlFrRlZkMEYzUlVJdmVrRmtRbWRPVmtoUk5FVkdaMUZWUkVocU5ETjRlSE5aVjNkcFNFbFdhZ3AyV0VsNVkyVlFOSFp6YzNkQ1VWbEVTekpXZDBFd1JVRjJiWFF6WlhoVmN6VmhXalE1V1RGWlVUVjZVMDFyVUhwTVNGRTVVMGxoYWl0TU1IZEtPVlpKQ2twTFprNWtLM0ZaWW5CcFMzcFBWVm8xVVZoM2JreElUbFZ4YVhCaVdVRjFOVkJxVFdWRlNtbHJVbTVrUTFFOVBRb3RMUzB0TFVWT1JDQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENnPT0KICAgICAgICBjcnQ6IExTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUpMUkVOQ01qWkJSRUZuUlVOQmFFRlNZM1pKZFZoRGFrNVRUSEU1TWlzNFdtVlFORzFOUVZWSFFYbDBiR05FUVZGTlVUUjNSRUZaUkZaUlVVc0tSWGRXTUZsWGVIWmpla0ZsUm5jd2VVNXFSWGxOZWtWNVRYcFZkMDFFUW1GR2R6QjVUMFJCZUUxRVJYZE5SRUYzVFVSQ1lVMUNUWGhGVkVGUVFtZE9WZ3BDUVc5VVEwYzVlazl0Um10aVYyeDFUVU52ZDBKUldVUkxNbFozUVhsRlFWQm9TbE0wUW1ad1lVaHJjVnBNUVhsSVpUZDZkMjR5WmtoM05VSnFLMU5aQ214SVFrWkhha2x6U0ZJcmFsTkVRa2ROUVRSSFFURlZaRVIzUlVJdmQxRkZRWGRKU0dkRVFWUkNaMDVXU0ZOVlJVUkVRVXRDWjJkeVFtZEZSa0pSWTBRS1FXcEJaa0puVGxaSVUwMUZSMFJCVjJkQ1VVMWxVR3BtU0VkNGFHSkRTV05vVjA4NVkycEtlRFF2YVN0NWVrRkdRbWROY2xwWVFVUlJVVUZ5TjNOYVRBcDBOQ3RzVjBORmNXeFNjR3BFY0VvNWNYbE1XRUpqU0dOWGMwSjROR0pyTlhBNU4zRXZSV3hqVWxwUVNYUTBTMjVyUVZSa0wyZ3hjRzUwTW5Wc00xWnRDbFp1VUVkaFEzUjNXQzlDZFhWRk1FVUtMUzB0TFMxRlRrUWdRMFZTVkVsR1NVTkJWRVV0TFMwdExRbz0KICAgICAgICBrZXk6IExTMHRMUzFDUlVkSlRpQkZSREkxTlRFNUlGQlNTVlpCVkVVZ1MwVlpMUzB0TFMwS1RVTTBRMEZSUVhkQ1VWbEVTekpXZDBKRFNVVkpRalo0Wml0TlpFSjRhbWx5S3pKVVprWktNMnhLTTJWSlNsZEtSVFJ5V0d4T2NXMHJlRkJwTlVObFFRb3RMUzB0TFVWT1JDQkZSREkxTlRFNUlGQlNTVlpCVkVVZ1MwVlpMUzB0TFMwSwo=
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: talosconfig
    talos.fn.crossplane.io/cluster-record: '{"format":1,"contract":"v1.13","keys":"52e8479bd38ce0d6","fixed":{"addons.cni.type":"Flannel","api.internalHostname":"api.everywhere-894e43.internal","kubernetes.dnsDomain":"cluster.local","kubernetes.podCIDRs":"10.244.0.0/14","kubernetes.serviceCIDRs":"10.96.0.0/12","talos.diskEncryption":"true"},"sites":{"dedicated":{"cidr":"10.0.1.0/24","fixed":{"network.existing":"","provider":"robot","robot.vSwitch.site":"eu","robot.vSwitch.vlan":"4050"}},"eu":{"cidr":"10.0.0.0/16","fixed":{"hcloud.loadBalancer.location":"","hcloud.networkZone":"eu-central","network.existing":"","provider":"hcloud"}},"ew1":{"cidr":"10.1.16.0/20","fixed":{"gcp.mtu":"1460","gcp.networkTier":"PREMIUM","gcp.project":"example-project","gcp.region":"europe-west1","gcp.subnetwork":"","network.existing":"","provider":"gcp"}},"par":{"cidr":"10.1.0.0/22","fixed":{"network.existing":"","provider":"scaleway","scaleway.zone":"fr-par-1"}}},"pools":{"batch":{"site":"ew1","last":3},"control-plane":{"site":"eu","last":3},"db":{"site":"dedicated"},"web":{"site":"par","last":2}},"installed":{"1234568":"25ea4860"},"founder":"everywhere-894e43-control-plane-1","bootstrapped":true,"ready":true,"kubelet":"v1.34.10","kinds":["batch/v1/Job","cloudplatform.gcp.m.upbound.io/v1beta1/ServiceAccount","compute.gcp.m.upbound.io/v1beta1/Firewall","compute.gcp.m.upbound.io/v1beta1/Instance","compute.gcp.m.upbound.io/v1beta1/Network","compute.gcp.m.upbound.io/v1beta1/Subnetwork","http.m.crossplane.io/v1alpha2/DisposableRequest","http.m.crossplane.io/v1alpha2/ProviderConfig","http.m.crossplane.io/v1alpha2/Request","instance.scaleway.m.upbound.io/v1alpha1/IP","instance.scaleway.m.upbound.io/v1alpha1/PlacementGroup","instance.scaleway.m.upbound.io/v1alpha1/SecurityGroup","instance.scaleway.m.upbound.io/v1alpha1/Server","loadbalancer.hetzner.m.crossplane.io/v1alpha1/LoadBalancer","loadbalancer.hetzner.m.crossplane.io/v1alpha1/LoadBalancerService","loadbalancer.hetzner.m.crossplane.io/v1alpha1/LoadBalancerTarget","loadbalancer.hetzner.m.crossplane.io/v1alpha1/NetworkAttachment","network.hetzner.m.crossplane.io/v1alpha1/Firewall","network.hetzner.m.crossplane.io/v1alpha1/Network","network.hetzner.m.crossplane.io/v1alpha1/Subnet","protection.crossplane.io/v1beta1/Usage","server.hetzner.m.crossplane.io/v1alpha1/PlacementGroup","server.hetzner.m.crossplane.io/v1alpha1/SSHKey","server.hetzner.m.crossplane.io/v1alpha1/Server","v1/Secret","vpc.scaleway.m.upbound.io/v1alpha1/PrivateNetwork","vpc.scaleway.m.upbound.io/v1alpha1/VPC"]}'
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
  uid: uid-60
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  name: hcloud
  namespace: team-a
stringData:
  token: EXAMPLEhcloudTOKEN00000000000000000000000000000000000000000000000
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
  name: scaleway
  namespace: team-a
stringData:
  access_key: SCWEXAMPLE0000000000
  project_id: 33333333-3333-3333-3333-333333333333
  secret_key: 22222222-2222-2222-2222-222222222222
