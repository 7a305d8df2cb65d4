---
apiVersion: talos.fn.crossplane.io/v1alpha1
kind: TalosCluster
metadata:
  name: production
  namespace: team-a
status:
  api:
    addresses:
    - 198.18.150.129
  certificates:
    ca: REDACTED
    kubeconfig: REDACTED
    talosconfig: REDACTED
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: Available
    status: "True"
    type: InfrastructureReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: Bootstrapped
    status: "True"
    type: Bootstrapped
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: UpToDate
    status: "True"
    type: ClusterUpToDate
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: Healthy
    status: "True"
    type: ClusterHealthy
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: BackedUp
    status: "True"
    type: BackedUp
  endpoint: https://kube.example.org:6443
  etcd:
    lastBackup:
      name: production-ef4ce3_11.zip.age
      time: "2027-01-01T00:00:00Z"
    members: 3
    nextBackup: "2027-01-01T06:00:00Z"
    size: 20Mi
    sizeInUse: 10Mi
  kubernetesVersion: v1.34.10
  nextWindow: "2027-01-05T01:00:00Z"
  nodes:
  - kubeletVersion: v1.34.10
    name: production-ef4ce3-control-plane-1
    phase: Ready
    pool: control-plane
    privateIP: 10.0.0.2
    publicIP: 198.18.150.147
    role: controlplane
    talosVersion: v1.13.9
    zone: fsn1
  - kubeletVersion: v1.34.10
    name: production-ef4ce3-control-plane-2
    phase: Ready
    pool: control-plane
    privateIP: 10.0.0.3
    publicIP: 198.18.150.148
    role: controlplane
    talosVersion: v1.13.9
    zone: nbg1
  - kubeletVersion: v1.34.10
    name: production-ef4ce3-control-plane-3
    phase: Ready
    pool: control-plane
    privateIP: 10.0.0.4
    publicIP: 198.18.150.149
    role: controlplane
    talosVersion: v1.13.9
    zone: hel1
  - kubeletVersion: v1.34.10
    name: production-ef4ce3-general-1
    phase: Ready
    pool: general
    privateIP: 10.0.0.5
    publicIP: 198.18.150.150
    role: worker
    talosVersion: v1.13.9
    zone: fsn1
  - kubeletVersion: v1.34.10
    name: production-ef4ce3-general-2
    phase: Ready
    pool: general
    privateIP: 10.0.0.6
    publicIP: 198.18.150.151
    role: worker
    talosVersion: v1.13.9
    zone: nbg1
  - kubeletVersion: v1.34.10
    name: production-ef4ce3-general-3
    phase: Ready
    pool: general
    privateIP: 10.0.0.7
    publicIP: 198.18.150.152
    role: worker
    talosVersion: v1.13.9
    zone: fsn1
  - kubeletVersion: v1.34.10
    name: production-ef4ce3-general-4
    phase: Ready
    pool: general
    privateIP: 10.0.0.8
    publicIP: 198.18.150.153
    role: worker
    talosVersion: v1.13.9
    zone: nbg1
  readyNodes: 7/7
  secrets:
    kubeconfig: production-kubeconfig
    kubeconfigOIDC: production-kubeconfig-oidc
    pki: production-pki
    talosconfig: production-talosconfig
  talosVersion: v1.13.9
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: access
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: access
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-access
  namespace: team-a
stringData:
  digest: REDACTED
  tls.crt: REDACTED
  tls.key: REDACTED
type: Opaque
---
apiVersion: server.hetzner.m.crossplane.io/v1alpha1
kind: FloatingIP
metadata:
  annotations:
    crossplane.io/composition-resource-name: api-floating-ip
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: api
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-api-floating-ip
  namespace: team-a
spec:
  forProvider:
    homeLocation: fsn1
    labels:
      environment: production
      talos.fn.crossplane.io/id: production-ef4ce3
    name: production-ef4ce3-api
    serverId: 10000019
    type: ipv4
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
---
apiVersion: loadbalancer.hetzner.m.crossplane.io/v1alpha1
kind: LoadBalancer
metadata:
  annotations:
    crossplane.io/composition-resource-name: api-load-balancer
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: api
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-api-load-balancer
  namespace: team-a
spec:
  forProvider:
    labels:
      environment: production
      talos.fn.crossplane.io/id: production-ef4ce3
    loadBalancerType: lb11
    location: fsn1
    name: production-ef4ce3-api
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
---
apiVersion: loadbalancer.hetzner.m.crossplane.io/v1alpha1
kind: NetworkAttachment
metadata:
  annotations:
    crossplane.io/composition-resource-name: api-load-balancer-network
    talos.fn.crossplane.io/needs: network-eu subnet-eu api-load-balancer
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: api
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-api-load-balancer-network
  namespace: team-a
spec:
  forProvider:
    enablePublicInterface: false
    ip: 10.0.0.126
    loadBalancerId: 10000002
    networkId: 10000006
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
---
apiVersion: loadbalancer.hetzner.m.crossplane.io/v1alpha1
kind: LoadBalancerService
metadata:
  annotations:
    crossplane.io/composition-resource-name: api-load-balancer-service
    talos.fn.crossplane.io/needs: api-load-balancer-network api-load-balancer
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: api
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-api-load-balancer-service
  namespace: team-a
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
---
apiVersion: loadbalancer.hetzner.m.crossplane.io/v1alpha1
kind: LoadBalancerTarget
metadata:
  annotations:
    crossplane.io/composition-resource-name: api-load-balancer-target
    talos.fn.crossplane.io/needs: api-load-balancer-network api-load-balancer
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: api
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-api-load-balancer-target
  namespace: team-a
spec:
  forProvider:
    labelSelector: talos.fn.crossplane.io/id=production-ef4ce3,talos.fn.crossplane.io/pool=control-plane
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
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    crossplane.io/composition-resource-name: autoscaler
    talos.fn.crossplane.io/needs: autoscaler-binding autoscaler-account autoscaler-kubeconfig
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: autoscaler
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-autoscaler
  namespace: team-a
spec:
  minReadySeconds: 40
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      talos.fn.crossplane.io/component: autoscaler
      talos.fn.crossplane.io/id: production-ef4ce3
  strategy:
    type: Recreate
  template:
    metadata:
      annotations:
        talos.fn.crossplane.io/kubeconfig-digest: REDACTED
      labels:
        talos.fn.crossplane.io/cluster: production
        talos.fn.crossplane.io/component: autoscaler
        talos.fn.crossplane.io/id: production-ef4ce3
    spec:
      automountServiceAccountToken: true
      containers:
      - args:
        - --cloud-provider=clusterapi
        - --node-group-auto-discovery=clusterapi:namespace=team-a,clusterName=production-ef4ce3
        - --kubeconfig=/etc/workload/kubeconfig
        - --clusterapi-cloud-config-authoritative=true
        - --leader-elect-resource-name=talos-cluster-autoscaler
        - --leader-elect-lease-duration=90s
        - --leader-elect-renew-deadline=75s
        - --leader-elect-retry-period=10s
        - --balance-similar-node-groups=true
        - --balancing-label=talos.fn.crossplane.io/pool
        - --expander=least-waste
        - --startup-taint=node.cilium.io/agent-not-ready
        - --max-node-provision-time=30m
        - --skip-nodes-with-local-storage=true
        - --skip-nodes-with-system-pods=false
        command:
        - /cluster-autoscaler
        env:
        - name: CAPI_GROUP
          value: autoscaling.talos.fn.crossplane.io
        - name: CAPI_VERSION
          value: v1alpha1
        image: registry.k8s.io/autoscaling/cluster-autoscaler:v1.34.5
        livenessProbe:
          failureThreshold: 6
          httpGet:
            path: /health-check
            port: 8085
          timeoutSeconds: 5
        name: cluster-autoscaler
        ports:
        - containerPort: 8085
          name: metrics
          protocol: TCP
        resources:
          requests:
            cpu: 50m
            memory: 128Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /etc/workload
          name: kubeconfig
          readOnly: true
      enableServiceLinks: false
      securityContext:
        runAsGroup: 65532
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: production-ef4ce3-autoscaler
      volumes:
      - name: kubeconfig
        secret:
          secretName: production-ef4ce3-autoscaler
---
apiVersion: v1
automountServiceAccountToken: false
kind: ServiceAccount
metadata:
  annotations:
    crossplane.io/composition-resource-name: autoscaler-account
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: autoscaler
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-autoscaler
  namespace: team-a
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    crossplane.io/composition-resource-name: autoscaler-binding
    talos.fn.crossplane.io/needs: autoscaler-role
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: autoscaler
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-autoscaler
  namespace: team-a
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: production-ef4ce3-autoscaler
subjects:
- kind: ServiceAccount
  name: production-ef4ce3-autoscaler
  namespace: team-a
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: autoscaler-kubeconfig
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: autoscaler
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-autoscaler
  namespace: team-a
stringData:
  kubeconfig: REDACTED
type: Opaque
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    crossplane.io/composition-resource-name: autoscaler-role
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: autoscaler
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-autoscaler
  namespace: team-a
rules:
- apiGroups:
  - autoscaling.talos.fn.crossplane.io
  resources:
  - machinesets
  verbs:
  - list
  - watch
- apiGroups:
  - autoscaling.talos.fn.crossplane.io
  resources:
  - machines
  verbs:
  - get
  - list
  - watch
  - update
- apiGroups:
  - autoscaling.talos.fn.crossplane.io
  resourceNames:
  - production-ef4ce3-machines-burst-fsn1
  resources:
  - machinesets/scale
  verbs:
  - get
  - update
  - patch
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: backup
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: backup
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-backup
  namespace: team-a
stringData:
  digest: REDACTED
  secrets.yaml.age: REDACTED
  talosconfig: REDACTED
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: config-burst-fsn1
    talos.fn.crossplane.io/inputs-digest: REDACTED
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: machine-config
    talos.fn.crossplane.io/id: production-ef4ce3
    talos.fn.crossplane.io/pool: burst
    talos.fn.crossplane.io/role: worker
  name: production-ef4ce3-config-burst-fsn1
  namespace: team-a
stringData:
  config.yaml: |
    version: v1alpha1
    debug: false
    persist: true
    machine:
        type: worker
        token: REDACTED
        ca:
            crt: REDACTED
            key: ""
        certSANs: []
        kubelet:
            image: ghcr.io/siderolabs/kubelet:v1.34.10
            extraArgs:
                rotate-server-certificates: "true"
            defaultRuntimeSeccompProfileEnabled: true
            nodeIP:
                validSubnets:
                    - 10.0.0.0/16
            disableManifestsDirectory: true
        install:
            image: factory.talos.dev/hcloud-installer/613e1592b2da41ae5e265e8789429f22e121aab91cb4deb6bc3c0b6262961245:v1.13.9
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
            instance.hetzner.cloud/provided-by: cloud
            node.kubernetes.io/instance-type: cpx42
            talos.fn.crossplane.io/pool: burst
            talos.fn.crossplane.io/provider: hcloud
            topology.kubernetes.io/region: fsn1
            topology.kubernetes.io/zone: fsn1
    cluster:
        id: REDACTED
        secret: REDACTED
        controlPlane:
            endpoint: https://api.production-ef4ce3.internal:6443
        clusterName: production
        network:
            cni:
                name: none
            dnsDomain: cluster.local
            podSubnets:
                - 10.244.0.0/14
            serviceSubnets:
                - 10.96.0.0/12
        token: REDACTED
        ca:
            crt: REDACTED
            key: ""
        discovery:
            enabled: true
            registries:
                kubernetes:
                    disabled: true
                service: {}
        externalCloudProvider:
            enabled: true
    ---
    apiVersion: v1alpha1
    kind: HostnameConfig
    auto: stable
    ---
    apiVersion: v1alpha1
    kind: LinkConfig
    name: eth0
    up: true
    routes:
        - destination: 169.254.169.254/32
          gateway: 172.31.1.1
          metric: 512
    ---
    apiVersion: v1alpha1
    kind: DHCPv4Config
    name: eth0
    ignoreHostname: true
    ---
    apiVersion: v1alpha1
    kind: LinkConfig
    name: eth1
    up: true
    mtu: 1450
    ---
    apiVersion: v1alpha1
    kind: DHCPv4Config
    name: eth1
    ignoreHostname: true
    ---
    apiVersion: v1alpha1
    kind: StaticHostConfig
    name: 10.0.0.126
    hostnames:
        - api.production-ef4ce3.internal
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
    kind: RegistryAuthConfig
    name: REDACTED
    username: REDACTED
    password: REDACTED
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: config-control-plane-1
    talos.fn.crossplane.io/inputs-digest: REDACTED
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: machine-config
    talos.fn.crossplane.io/id: production-ef4ce3
    talos.fn.crossplane.io/node: production-ef4ce3-control-plane-1
    talos.fn.crossplane.io/pool: control-plane
    talos.fn.crossplane.io/role: controlplane
  name: production-ef4ce3-config-control-plane-1
  namespace: team-a
stringData:
  config.yaml: |
    version: v1alpha1
    debug: false
    persist: true
    machine:
        type: controlplane
        token: REDACTED
        ca:
            crt: REDACTED
            key: REDACTED
        certSANs:
            - api.production-ef4ce3.internal
            - kube.example.org
        kubelet:
            image: ghcr.io/siderolabs/kubelet:v1.34.10
            extraArgs:
                rotate-server-certificates: "true"
            defaultRuntimeSeccompProfileEnabled: true
            nodeIP:
                validSubnets:
                    - 10.0.0.2/32
            disableManifestsDirectory: true
        install:
            image: factory.talos.dev/hcloud-installer/613e1592b2da41ae5e265e8789429f22e121aab91cb4deb6bc3c0b6262961245:v1.13.9
            wipe: false
            grubUseUKICmdline: true
        features:
            kubernetesTalosAPIAccess:
                enabled: true
                allowedRoles:
                    - os:reader
                allowedKubernetesNamespaces:
                    - kube-system
            diskQuotaSupport: true
            kubePrism:
                enabled: true
                port: 7445
            hostDNS:
                enabled: true
                forwardKubeDNSToHost: true
        nodeLabels:
            instance.hetzner.cloud/provided-by: cloud
            node.kubernetes.io/exclude-from-external-load-balancers: ""
            node.kubernetes.io/instance-type: cpx32
            talos.fn.crossplane.io/pool: control-plane
            talos.fn.crossplane.io/provider: hcloud
            topology.kubernetes.io/region: fsn1
            topology.kubernetes.io/zone: fsn1
    cluster:
        id: REDACTED
        secret: REDACTED
        controlPlane:
            endpoint: https://api.production-ef4ce3.internal:6443
        clusterName: production
        network:
            cni:
                name: none
            dnsDomain: cluster.local
            podSubnets:
                - 10.244.0.0/14
            serviceSubnets:
                - 10.96.0.0/12
        token: REDACTED
        secretboxEncryptionSecret: REDACTED
        ca:
            crt: REDACTED
            key: REDACTED
        aggregatorCA:
            crt: REDACTED
            key: REDACTED
        serviceAccount:
            key: REDACTED
        apiServer:
            image: registry.k8s.io/kube-apiserver:v1.34.10
            extraArgs:
                oidc-client-id: kubernetes
                oidc-groups-claim: groups
                oidc-groups-prefix: 'oidc:'
                oidc-issuer-url: https://login.example.org
                oidc-username-claim: email
                oidc-username-prefix: 'oidc:'
            certSANs:
                - api.production-ef4ce3.internal
                - kube.example.org
                - 10.0.0.126
                - 198.18.150.129
            admissionControl:
                - name: PodSecurity
                  configuration:
                    apiVersion: pod-security.admission.config.k8s.io/v1alpha1
                    defaults:
                        audit: restricted
                        audit-version: latest
                        enforce: baseline
                        enforce-version: latest
                        warn: restricted
                        warn-version: latest
                    exemptions:
                        namespaces:
                            - kube-system
                        runtimeClasses: []
                        usernames: []
                    kind: PodSecurityConfiguration
            auditPolicy:
                apiVersion: audit.k8s.io/v1
                kind: Policy
                rules:
                    - level: Metadata
        controllerManager:
            image: registry.k8s.io/kube-controller-manager:v1.34.10
        proxy:
            disabled: true
            image: registry.k8s.io/kube-proxy:v1.34.10
        scheduler:
            image: registry.k8s.io/kube-scheduler:v1.34.10
        discovery:
            enabled: true
            registries:
                kubernetes:
                    disabled: true
                service: {}
        etcd:
            ca:
                crt: REDACTED
                key: REDACTED
            advertisedSubnets:
                - 10.0.0.2/32
        externalCloudProvider:
            enabled: true
    ---
    apiVersion: v1alpha1
    kind: HostnameConfig
    hostname: production-ef4ce3-control-plane-1
    ---
    apiVersion: v1alpha1
    kind: LinkConfig
    name: eth0
    up: true
    routes:
        - destination: 169.254.169.254/32
          gateway: 172.31.1.1
          metric: 512
    ---
    apiVersion: v1alpha1
    kind: DHCPv4Config
    name: eth0
    ignoreHostname: true
    ---
    apiVersion: v1alpha1
    kind: LinkConfig
    name: eth1
    up: true
    mtu: 1450
    ---
    apiVersion: v1alpha1
    kind: DHCPv4Config
    name: eth1
    ignoreHostname: true
    ---
    apiVersion: v1alpha1
    kind: LinkConfig
    name: lo
    addresses:
        - address: 198.18.150.129/32
    ---
    apiVersion: v1alpha1
    kind: StaticHostConfig
    name: 10.0.0.126
    hostnames:
        - api.production-ef4ce3.internal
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
    kind: RegistryAuthConfig
    name: REDACTED
    username: REDACTED
    password: REDACTED
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: config-control-plane-2
    talos.fn.crossplane.io/inputs-digest: REDACTED
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: machine-config
    talos.fn.crossplane.io/id: production-ef4ce3
    talos.fn.crossplane.io/node: production-ef4ce3-control-plane-2
    talos.fn.crossplane.io/pool: control-plane
    talos.fn.crossplane.io/role: controlplane
  name: production-ef4ce3-config-control-plane-2
  namespace: team-a
stringData:
  config.yaml: |
    version: v1alpha1
    debug: false
    persist: true
    machine:
        type: controlplane
        token: REDACTED
        ca:
            crt: REDACTED
            key: REDACTED
        certSANs:
            - api.production-ef4ce3.internal
            - kube.example.org
        kubelet:
            image: ghcr.io/siderolabs/kubelet:v1.34.10
            extraArgs:
                rotate-server-certificates: "true"
            defaultRuntimeSeccompProfileEnabled: true
            nodeIP:
                validSubnets:
                    - 10.0.0.3/32
            disableManifestsDirectory: true
        install:
            image: factory.talos.dev/hcloud-installer/613e1592b2da41ae5e265e8789429f22e121aab91cb4deb6bc3c0b6262961245:v1.13.9
            wipe: false
            grubUseUKICmdline: true
        features:
            kubernetesTalosAPIAccess:
                enabled: true
                allowedRoles:
                    - os:reader
                allowedKubernetesNamespaces:
                    - kube-system
            diskQuotaSupport: true
            kubePrism:
                enabled: true
                port: 7445
            hostDNS:
                enabled: true
                forwardKubeDNSToHost: true
        nodeLabels:
            instance.hetzner.cloud/provided-by: cloud
            node.kubernetes.io/exclude-from-external-load-balancers: ""
            node.kubernetes.io/instance-type: cpx32
            talos.fn.crossplane.io/pool: control-plane
            talos.fn.crossplane.io/provider: hcloud
            topology.kubernetes.io/region: nbg1
            topology.kubernetes.io/zone: nbg1
    cluster:
        id: REDACTED
        secret: REDACTED
        controlPlane:
            endpoint: https://api.production-ef4ce3.internal:6443
        clusterName: production
        network:
            cni:
                name: none
            dnsDomain: cluster.local
            podSubnets:
                - 10.244.0.0/14
            serviceSubnets:
                - 10.96.0.0/12
        token: REDACTED
        secretboxEncryptionSecret: REDACTED
        ca:
            crt: REDACTED
            key: REDACTED
        aggregatorCA:
            crt: REDACTED
            key: REDACTED
        serviceAccount:
            key: REDACTED
        apiServer:
            image: registry.k8s.io/kube-apiserver:v1.34.10
            extraArgs:
                oidc-client-id: kubernetes
                oidc-groups-claim: groups
                oidc-groups-prefix: 'oidc:'
                oidc-issuer-url: https://login.example.org
                oidc-username-claim: email
                oidc-username-prefix: 'oidc:'
            certSANs:
                - api.production-ef4ce3.internal
                - kube.example.org
                - 10.0.0.126
                - 198.18.150.129
            admissionControl:
                - name: PodSecurity
                  configuration:
                    apiVersion: pod-security.admission.config.k8s.io/v1alpha1
                    defaults:
                        audit: restricted
                        audit-version: latest
                        enforce: baseline
                        enforce-version: latest
                        warn: restricted
                        warn-version: latest
                    exemptions:
                        namespaces:
                            - kube-system
                        runtimeClasses: []
                        usernames: []
                    kind: PodSecurityConfiguration
            auditPolicy:
                apiVersion: audit.k8s.io/v1
                kind: Policy
                rules:
                    - level: Metadata
        controllerManager:
            image: registry.k8s.io/kube-controller-manager:v1.34.10
        proxy:
            disabled: true
            image: registry.k8s.io/kube-proxy:v1.34.10
        scheduler:
            image: registry.k8s.io/kube-scheduler:v1.34.10
        discovery:
            enabled: true
            registries:
                kubernetes:
                    disabled: true
                service: {}
        etcd:
            ca:
                crt: REDACTED
                key: REDACTED
            advertisedSubnets:
                - 10.0.0.3/32
        externalCloudProvider:
            enabled: true
    ---
    apiVersion: v1alpha1
    kind: HostnameConfig
    hostname: production-ef4ce3-control-plane-2
    ---
    apiVersion: v1alpha1
    kind: LinkConfig
    name: eth0
    up: true
    routes:
        - destination: 169.254.169.254/32
          gateway: 172.31.1.1
          metric: 512
    ---
    apiVersion: v1alpha1
    kind: DHCPv4Config
    name: eth0
    ignoreHostname: true
    ---
    apiVersion: v1alpha1
    kind: LinkConfig
    name: eth1
    up: true
    mtu: 1450
    ---
    apiVersion: v1alpha1
    kind: DHCPv4Config
    name: eth1
    ignoreHostname: true
    ---
    apiVersion: v1alpha1
    kind: LinkConfig
    name: lo
    addresses:
        - address: 198.18.150.129/32
    ---
    apiVersion: v1alpha1
    kind: StaticHostConfig
    name: 10.0.0.126
    hostnames:
        - api.production-ef4ce3.internal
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
    kind: RegistryAuthConfig
    name: REDACTED
    username: REDACTED
    password: REDACTED
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: config-control-plane-3
    talos.fn.crossplane.io/inputs-digest: REDACTED
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: machine-config
    talos.fn.crossplane.io/id: production-ef4ce3
    talos.fn.crossplane.io/node: production-ef4ce3-control-plane-3
    talos.fn.crossplane.io/pool: control-plane
    talos.fn.crossplane.io/role: controlplane
  name: production-ef4ce3-config-control-plane-3
  namespace: team-a
stringData:
  config.yaml: |
    version: v1alpha1
    debug: false
    persist: true
    machine:
        type: controlplane
        token: REDACTED
        ca:
            crt: REDACTED
            key: REDACTED
        certSANs:
            - api.production-ef4ce3.internal
            - kube.example.org
        kubelet:
            image: ghcr.io/siderolabs/kubelet:v1.34.10
            extraArgs:
                rotate-server-certificates: "true"
            defaultRuntimeSeccompProfileEnabled: true
            nodeIP:
                validSubnets:
                    - 10.0.0.4/32
            disableManifestsDirectory: true
        install:
            image: factory.talos.dev/hcloud-installer/613e1592b2da41ae5e265e8789429f22e121aab91cb4deb6bc3c0b6262961245:v1.13.9
            wipe: false
            grubUseUKICmdline: true
        features:
            kubernetesTalosAPIAccess:
                enabled: true
                allowedRoles:
                    - os:reader
                allowedKubernetesNamespaces:
                    - kube-system
            diskQuotaSupport: true
            kubePrism:
                enabled: true
                port: 7445
            hostDNS:
                enabled: true
                forwardKubeDNSToHost: true
        nodeLabels:
            instance.hetzner.cloud/provided-by: cloud
            node.kubernetes.io/exclude-from-external-load-balancers: ""
            node.kubernetes.io/instance-type: cpx32
            talos.fn.crossplane.io/pool: control-plane
            talos.fn.crossplane.io/provider: hcloud
            topology.kubernetes.io/region: hel1
            topology.kubernetes.io/zone: hel1
    cluster:
        id: REDACTED
        secret: REDACTED
        controlPlane:
            endpoint: https://api.production-ef4ce3.internal:6443
        clusterName: production
        network:
            cni:
                name: none
            dnsDomain: cluster.local
            podSubnets:
                - 10.244.0.0/14
            serviceSubnets:
                - 10.96.0.0/12
        token: REDACTED
        secretboxEncryptionSecret: REDACTED
        ca:
            crt: REDACTED
            key: REDACTED
        aggregatorCA:
            crt: REDACTED
            key: REDACTED
        serviceAccount:
            key: REDACTED
        apiServer:
            image: registry.k8s.io/kube-apiserver:v1.34.10
            extraArgs:
                oidc-client-id: kubernetes
                oidc-groups-claim: groups
                oidc-groups-prefix: 'oidc:'
                oidc-issuer-url: https://login.example.org
                oidc-username-claim: email
                oidc-username-prefix: 'oidc:'
            certSANs:
                - api.production-ef4ce3.internal
                - kube.example.org
                - 10.0.0.126
                - 198.18.150.129
            admissionControl:
                - name: PodSecurity
                  configuration:
                    apiVersion: pod-security.admission.config.k8s.io/v1alpha1
                    defaults:
                        audit: restricted
                        audit-version: latest
                        enforce: baseline
                        enforce-version: latest
                        warn: restricted
                        warn-version: latest
                    exemptions:
                        namespaces:
                            - kube-system
                        runtimeClasses: []
                        usernames: []
                    kind: PodSecurityConfiguration
            auditPolicy:
                apiVersion: audit.k8s.io/v1
                kind: Policy
                rules:
                    - level: Metadata
        controllerManager:
            image: registry.k8s.io/kube-controller-manager:v1.34.10
        proxy:
            disabled: true
            image: registry.k8s.io/kube-proxy:v1.34.10
        scheduler:
            image: registry.k8s.io/kube-scheduler:v1.34.10
        discovery:
            enabled: true
            registries:
                kubernetes:
                    disabled: true
                service: {}
        etcd:
            ca:
                crt: REDACTED
                key: REDACTED
            advertisedSubnets:
                - 10.0.0.4/32
        externalCloudProvider:
            enabled: true
    ---
    apiVersion: v1alpha1
    kind: HostnameConfig
    hostname: production-ef4ce3-control-plane-3
    ---
    apiVersion: v1alpha1
    kind: LinkConfig
    name: eth0
    up: true
    routes:
        - destination: 169.254.169.254/32
          gateway: 172.31.1.1
          metric: 512
    ---
    apiVersion: v1alpha1
    kind: DHCPv4Config
    name: eth0
    ignoreHostname: true
    ---
    apiVersion: v1alpha1
    kind: LinkConfig
    name: eth1
    up: true
    mtu: 1450
    ---
    apiVersion: v1alpha1
    kind: DHCPv4Config
    name: eth1
    ignoreHostname: true
    ---
    apiVersion: v1alpha1
    kind: LinkConfig
    name: lo
    addresses:
        - address: 198.18.150.129/32
    ---
    apiVersion: v1alpha1
    kind: StaticHostConfig
    name: 10.0.0.126
    hostnames:
        - api.production-ef4ce3.internal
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
    kind: RegistryAuthConfig
    name: REDACTED
    username: REDACTED
    password: REDACTED
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: config-general-1
    talos.fn.crossplane.io/inputs-digest: REDACTED
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: machine-config
    talos.fn.crossplane.io/id: production-ef4ce3
    talos.fn.crossplane.io/node: production-ef4ce3-general-1
    talos.fn.crossplane.io/pool: general
    talos.fn.crossplane.io/role: worker
  name: production-ef4ce3-config-general-1
  namespace: team-a
stringData:
  config.yaml: |
    version: v1alpha1
    debug: false
    persist: true
    machine:
        type: worker
        token: REDACTED
        ca:
            crt: REDACTED
            key: ""
        certSANs: []
        kubelet:
            image: ghcr.io/siderolabs/kubelet:v1.34.10
            extraArgs:
                rotate-server-certificates: "true"
            defaultRuntimeSeccompProfileEnabled: true
            nodeIP:
                validSubnets:
                    - 10.0.0.0/16
            disableManifestsDirectory: true
        install:
            image: factory.talos.dev/hcloud-installer/613e1592b2da41ae5e265e8789429f22e121aab91cb4deb6bc3c0b6262961245:v1.13.9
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
            instance.hetzner.cloud/provided-by: cloud
            node.kubernetes.io/instance-type: cpx42
            node.longhorn.io/create-default-disk: "true"
            talos.fn.crossplane.io/pool: general
            talos.fn.crossplane.io/provider: hcloud
            topology.kubernetes.io/region: fsn1
            topology.kubernetes.io/zone: fsn1
    cluster:
        id: REDACTED
        secret: REDACTED
        controlPlane:
            endpoint: https://api.production-ef4ce3.internal:6443
        clusterName: production
        network:
            cni:
                name: none
            dnsDomain: cluster.local
            podSubnets:
                - 10.244.0.0/14
            serviceSubnets:
                - 10.96.0.0/12
        token: REDACTED
        ca:
            crt: REDACTED
            key: ""
        discovery:
            enabled: true
            registries:
                kubernetes:
                    disabled: true
                service: {}
        externalCloudProvider:
            enabled: true
    ---
    apiVersion: v1alpha1
    kind: HostnameConfig
    auto: stable
    ---
    apiVersion: v1alpha1
    kind: LinkConfig
    name: eth0
    up: true
    routes:
        - destination: 169.254.169.254/32
          gateway: 172.31.1.1
          metric: 512
    ---
    apiVersion: v1alpha1
    kind: DHCPv4Config
    name: eth0
    ignoreHostname: true
    ---
    apiVersion: v1alpha1
    kind: LinkConfig
    name: eth1
    up: true
    mtu: 1450
    ---
    apiVersion: v1alpha1
    kind: DHCPv4Config
    name: eth1
    ignoreHostname: true
    ---
    apiVersion: v1alpha1
    kind: StaticHostConfig
    name: 10.0.0.126
    hostnames:
        - api.production-ef4ce3.internal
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
    kind: RegistryAuthConfig
    name: REDACTED
    username: REDACTED
    password: REDACTED
    ---
    apiVersion: v1alpha1
    kind: UserVolumeConfig
    name: longhorn
    provisioning:
        diskSelector:
            match: '"/dev/disk/by-id/scsi-0HC_Volume_10000013" in disk.symlinks'
        grow: true
        minSize: 199900MB
    encryption:
        provider: luks2
        keys:
            - slot: 0
              nodeID: {}
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: config-general-2
    talos.fn.crossplane.io/inputs-digest: REDACTED
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: machine-config
    talos.fn.crossplane.io/id: production-ef4ce3
    talos.fn.crossplane.io/node: production-ef4ce3-general-2
    talos.fn.crossplane.io/pool: general
    talos.fn.crossplane.io/role: worker
  name: production-ef4ce3-config-general-2
  namespace: team-a
stringData:
  config.yaml: |
    version: v1alpha1
    debug: false
    persist: true
    machine:
        type: worker
        token: REDACTED
        ca:
            crt: REDACTED
            key: ""
        certSANs: []
        kubelet:
            image: ghcr.io/siderolabs/kubelet:v1.34.10
            extraArgs:
                rotate-server-certificates: "true"
            defaultRuntimeSeccompProfileEnabled: true
            nodeIP:
                validSubnets:
                    - 10.0.0.0/16
            disableManifestsDirectory: true
        install:
            image: factory.talos.dev/hcloud-installer/613e1592b2da41ae5e265e8789429f22e121aab91cb4deb6bc3c0b6262961245:v1.13.9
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
            instance.hetzner.cloud/provided-by: cloud
            node.kubernetes.io/instance-type: cpx42
            node.longhorn.io/create-default-disk: "true"
            talos.fn.crossplane.io/pool: general
            talos.fn.crossplane.io/provider: hcloud
            topology.kubernetes.io/region: nbg1
            topology.kubernetes.io/zone: nbg1
    cluster:
        id: REDACTED
        secret: REDACTED
        controlPlane:
            endpoint: https://api.production-ef4ce3.internal:6443
        clusterName: production
        network:
            cni:
                name: none
            dnsDomain: cluster.local
            podSubnets:
                - 10.244.0.0/14
            serviceSubnets:
                - 10.96.0.0/12
        token: REDACTED
        ca:
            crt: REDACTED
            key: ""
        discovery:
            enabled: true
            registries:
                kubernetes:
                    disabled: true
                service: {}
        externalCloudProvider:
            enabled: true
    ---
    apiVersion: v1alpha1
    kind: HostnameConfig
    auto: stable
    ---
    apiVersion: v1alpha1
    kind: LinkConfig
    name: eth0
    up: true
    routes:
        - destination: 169.254.169.254/32
          gateway: 172.31.1.1
          metric: 512
    ---
    apiVersion: v1alpha1
    kind: DHCPv4Config
    name: eth0
    ignoreHostname: true
    ---
    apiVersion: v1alpha1
    kind: LinkConfig
    name: eth1
    up: true
    mtu: 1450
    ---
    apiVersion: v1alpha1
    kind: DHCPv4Config
    name: eth1
    ignoreHostname: true
    ---
    apiVersion: v1alpha1
    kind: StaticHostConfig
    name: 10.0.0.126
    hostnames:
        - api.production-ef4ce3.internal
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
    kind: RegistryAuthConfig
    name: REDACTED
    username: REDACTED
    password: REDACTED
    ---
    apiVersion: v1alpha1
    kind: UserVolumeConfig
    name: longhorn
    provisioning:
        diskSelector:
            match: '"/dev/disk/by-id/scsi-0HC_Volume_10000014" in disk.symlinks'
        grow: true
        minSize: 199900MB
    encryption:
        provider: luks2
        keys:
            - slot: 0
              nodeID: {}
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: config-general-3
    talos.fn.crossplane.io/inputs-digest: REDACTED
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: machine-config
    talos.fn.crossplane.io/id: production-ef4ce3
    talos.fn.crossplane.io/node: production-ef4ce3-general-3
    talos.fn.crossplane.io/pool: general
    talos.fn.crossplane.io/role: worker
  name: production-ef4ce3-config-general-3
  namespace: team-a
stringData:
  config.yaml: |
    version: v1alpha1
    debug: false
    persist: true
    machine:
        type: worker
        token: REDACTED
        ca:
            crt: REDACTED
            key: ""
        certSANs: []
        kubelet:
            image: ghcr.io/siderolabs/kubelet:v1.34.10
            extraArgs:
                rotate-server-certificates: "true"
            defaultRuntimeSeccompProfileEnabled: true
            nodeIP:
                validSubnets:
                    - 10.0.0.0/16
            disableManifestsDirectory: true
        install:
            image: factory.talos.dev/hcloud-installer/613e1592b2da41ae5e265e8789429f22e121aab91cb4deb6bc3c0b6262961245:v1.13.9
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
            instance.hetzner.cloud/provided-by: cloud
            node.kubernetes.io/instance-type: cpx42
            node.longhorn.io/create-default-disk: "true"
            talos.fn.crossplane.io/pool: general
            talos.fn.crossplane.io/provider: hcloud
            topology.kubernetes.io/region: fsn1
            topology.kubernetes.io/zone: fsn1
    cluster:
        id: REDACTED
        secret: REDACTED
        controlPlane:
            endpoint: https://api.production-ef4ce3.internal:6443
        clusterName: production
        network:
            cni:
                name: none
            dnsDomain: cluster.local
            podSubnets:
                - 10.244.0.0/14
            serviceSubnets:
                - 10.96.0.0/12
        token: REDACTED
        ca:
            crt: REDACTED
            key: ""
        discovery:
            enabled: true
            registries:
                kubernetes:
                    disabled: true
                service: {}
        externalCloudProvider:
            enabled: true
    ---
    apiVersion: v1alpha1
    kind: HostnameConfig
    auto: stable
    ---
    apiVersion: v1alpha1
    kind: LinkConfig
    name: eth0
    up: true
    routes:
        - destination: 169.254.169.254/32
          gateway: 172.31.1.1
          metric: 512
    ---
    apiVersion: v1alpha1
    kind: DHCPv4Config
    name: eth0
    ignoreHostname: true
    ---
    apiVersion: v1alpha1
    kind: LinkConfig
    name: eth1
    up: true
    mtu: 1450
    ---
    apiVersion: v1alpha1
    kind: DHCPv4Config
    name: eth1
    ignoreHostname: true
    ---
    apiVersion: v1alpha1
    kind: StaticHostConfig
    name: 10.0.0.126
    hostnames:
        - api.production-ef4ce3.internal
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
    kind: RegistryAuthConfig
    name: REDACTED
    username: REDACTED
    password: REDACTED
    ---
    apiVersion: v1alpha1
    kind: UserVolumeConfig
    name: longhorn
    provisioning:
        diskSelector:
            match: '"/dev/disk/by-id/scsi-0HC_Volume_10000015" in disk.symlinks'
        grow: true
        minSize: 199900MB
    encryption:
        provider: luks2
        keys:
            - slot: 0
              nodeID: {}
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: config-general-4
    talos.fn.crossplane.io/inputs-digest: REDACTED
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: machine-config
    talos.fn.crossplane.io/id: production-ef4ce3
    talos.fn.crossplane.io/node: production-ef4ce3-general-4
    talos.fn.crossplane.io/pool: general
    talos.fn.crossplane.io/role: worker
  name: production-ef4ce3-config-general-4
  namespace: team-a
stringData:
  config.yaml: |
    version: v1alpha1
    debug: false
    persist: true
    machine:
        type: worker
        token: REDACTED
        ca:
            crt: REDACTED
            key: ""
        certSANs: []
        kubelet:
            image: ghcr.io/siderolabs/kubelet:v1.34.10
            extraArgs:
                rotate-server-certificates: "true"
            defaultRuntimeSeccompProfileEnabled: true
            nodeIP:
                validSubnets:
                    - 10.0.0.0/16
            disableManifestsDirectory: true
        install:
            image: factory.talos.dev/hcloud-installer/613e1592b2da41ae5e265e8789429f22e121aab91cb4deb6bc3c0b6262961245:v1.13.9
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
            instance.hetzner.cloud/provided-by: cloud
            node.kubernetes.io/instance-type: cpx42
            node.longhorn.io/create-default-disk: "true"
            talos.fn.crossplane.io/pool: general
            talos.fn.crossplane.io/provider: hcloud
            topology.kubernetes.io/region: nbg1
            topology.kubernetes.io/zone: nbg1
    cluster:
        id: REDACTED
        secret: REDACTED
        controlPlane:
            endpoint: https://api.production-ef4ce3.internal:6443
        clusterName: production
        network:
            cni:
                name: none
            dnsDomain: cluster.local
            podSubnets:
                - 10.244.0.0/14
            serviceSubnets:
                - 10.96.0.0/12
        token: REDACTED
        ca:
            crt: REDACTED
            key: ""
        discovery:
            enabled: true
            registries:
                kubernetes:
                    disabled: true
                service: {}
        externalCloudProvider:
            enabled: true
    ---
    apiVersion: v1alpha1
    kind: HostnameConfig
    auto: stable
    ---
    apiVersion: v1alpha1
    kind: LinkConfig
    name: eth0
    up: true
    routes:
        - destination: 169.254.169.254/32
          gateway: 172.31.1.1
          metric: 512
    ---
    apiVersion: v1alpha1
    kind: DHCPv4Config
    name: eth0
    ignoreHostname: true
    ---
    apiVersion: v1alpha1
    kind: LinkConfig
    name: eth1
    up: true
    mtu: 1450
    ---
    apiVersion: v1alpha1
    kind: DHCPv4Config
    name: eth1
    ignoreHostname: true
    ---
    apiVersion: v1alpha1
    kind: StaticHostConfig
    name: 10.0.0.126
    hostnames:
        - api.production-ef4ce3.internal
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
    kind: RegistryAuthConfig
    name: REDACTED
    username: REDACTED
    password: REDACTED
    ---
    apiVersion: v1alpha1
    kind: UserVolumeConfig
    name: longhorn
    provisioning:
        diskSelector:
            match: '"/dev/disk/by-id/scsi-0HC_Volume_10000016" in disk.symlinks'
        grow: true
        minSize: 199900MB
    encryption:
        provider: luks2
        keys:
            - slot: 0
              nodeID: {}
type: Opaque
---
apiVersion: network.hetzner.m.crossplane.io/v1alpha1
kind: Firewall
metadata:
  annotations:
    crossplane.io/composition-resource-name: firewall-burst
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: firewall
    talos.fn.crossplane.io/id: production-ef4ce3
    talos.fn.crossplane.io/pool: burst
    talos.fn.crossplane.io/role: worker
  name: production-ef4ce3-firewall-burst
  namespace: team-a
spec:
  forProvider:
    labels:
      environment: production
      talos.fn.crossplane.io/id: production-ef4ce3
      talos.fn.crossplane.io/pool: burst
    name: production-ef4ce3-burst
    rule:
    - description: talos-api
      direction: in
      port: "50000"
      protocol: tcp
      sourceIps:
      - 203.0.113.0/28
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
---
apiVersion: network.hetzner.m.crossplane.io/v1alpha1
kind: Firewall
metadata:
  annotations:
    crossplane.io/composition-resource-name: firewall-control-plane
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: firewall
    talos.fn.crossplane.io/id: production-ef4ce3
    talos.fn.crossplane.io/pool: control-plane
    talos.fn.crossplane.io/role: controlplane
  name: production-ef4ce3-firewall-control-plane
  namespace: team-a
spec:
  forProvider:
    labels:
      environment: production
      talos.fn.crossplane.io/id: production-ef4ce3
      talos.fn.crossplane.io/pool: control-plane
    name: production-ef4ce3-control-plane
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
      - 203.0.113.0/28
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
---
apiVersion: network.hetzner.m.crossplane.io/v1alpha1
kind: Firewall
metadata:
  annotations:
    crossplane.io/composition-resource-name: firewall-general
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: firewall
    talos.fn.crossplane.io/id: production-ef4ce3
    talos.fn.crossplane.io/pool: general
    talos.fn.crossplane.io/role: worker
  name: production-ef4ce3-firewall-general
  namespace: team-a
spec:
  forProvider:
    labels:
      environment: production
      talos.fn.crossplane.io/id: production-ef4ce3
      talos.fn.crossplane.io/pool: general
    name: production-ef4ce3-general
    rule:
    - description: talos-api
      direction: in
      port: "50000"
      protocol: tcp
      sourceIps:
      - 203.0.113.0/28
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: ProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: helm
    talos.fn.crossplane.io/needs: kubeconfig
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: addon
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-helm
  namespace: team-a
spec:
  credentials:
    secretRef:
      key: kubeconfig
      name: production-kubeconfig
      namespace: team-a
    source: Secret
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: http-auth-eu
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: credentials
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-http-auth-eu
  namespace: team-a
stringData:
  authorization: REDACTED
---
apiVersion: http.m.crossplane.io/v1alpha2
kind: ProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: http-eu
    talos.fn.crossplane.io/needs: http-auth-eu
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: credentials
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-http-eu
  namespace: team-a
spec:
  credentials:
    secretRef:
      key: authorization
      name: production-ef4ce3-http-auth-eu
      namespace: team-a
    source: Secret
---
apiVersion: http.m.crossplane.io/v1alpha2
kind: Request
metadata:
  annotations:
    crossplane.io/composition-resource-name: image-eu-built-2b49dca2
    talos.fn.crossplane.io/image-seen: "2027-01-01T00:00:00Z"
    talos.fn.crossplane.io/needs: http-auth-eu http-eu
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: lookup
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-image-eu-built-2b49dca2
  namespace: team-a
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
      baseUrl: https://api.hetzner.cloud/v1/images?architecture=x86&label_selector=talos.fn.crossplane.io%2Fimage%3Dv1-13-9-amd64-bccdbc5b7b91f2b7bc1&per_page=1&sort=created%3Aasc&status=available&type=snapshot
      body: '{}'
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ProviderConfig
    name: production-ef4ce3-http-eu
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: kubeconfig
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: kubeconfig
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-kubeconfig
  namespace: team-a
stringData:
  kubeconfig: |
    apiVersion: v1
    kind: Config
    clusters:
        - name: production
          cluster:
            server: https://kube.example.org:6443
            certificate-authority-data: REDACTED
    users:
        - name: admin@production
          user:
            client-certificate-data: REDACTED
            client-key-data: REDACTED
    contexts:
        - name: admin@production
          context:
            cluster: production
            user: admin@production
    current-context: admin@production
  value: |
    apiVersion: v1
    kind: Config
    clusters:
        - name: production
          cluster:
            server: https://kube.example.org:6443
            certificate-authority-data: REDACTED
    users:
        - name: admin@production
          user:
            client-certificate-data: REDACTED
            client-key-data: REDACTED
    contexts:
        - name: admin@production
          context:
            cluster: production
            user: admin@production
    current-context: admin@production
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: kubeconfig-oidc
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: kubeconfig
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-kubeconfig-oidc
  namespace: team-a
stringData:
  kubeconfig: |
    apiVersion: v1
    clusters:
    - cluster:
        certificate-authority-data: REDACTED
        server: https://kube.example.org:6443
      name: production
    contexts:
    - context:
        cluster: production
        user: oidc@production
      name: oidc@production
    current-context: oidc@production
    kind: Config
    users:
    - name: oidc@production
      user:
        exec:
          apiVersion: client.authentication.k8s.io/v1
          args:
          - oidc-login
          - get-token
          - --oidc-issuer-url=https://login.example.org
          - --oidc-client-id=kubernetes
          - --oidc-extra-scope=email
          command: kubectl
          env: null
          interactiveMode: IfAvailable
          provideClusterInfo: false
type: Opaque
---
apiVersion: autoscaling.talos.fn.crossplane.io/v1alpha1
kind: MachineSet
metadata:
  annotations:
    autoscaling.talos.fn.crossplane.io/cluster-api-autoscaler-node-group-max-size: "10"
    autoscaling.talos.fn.crossplane.io/cluster-api-autoscaler-node-group-min-size: "0"
    capacity.cluster-autoscaler.kubernetes.io/cpu: 7950m
    capacity.cluster-autoscaler.kubernetes.io/ephemeral-disk: 261692Mi
    capacity.cluster-autoscaler.kubernetes.io/labels: csi.hetzner.cloud/location=fsn1,instance.hetzner.cloud/provided-by=cloud,kubernetes.io/arch=amd64,kubernetes.io/os=linux,node.kubernetes.io/instance-type=cpx42,talos.fn.crossplane.io/pool=burst,talos.fn.crossplane.io/provider=hcloud,topology.kubernetes.io/region=fsn1,topology.kubernetes.io/zone=fsn1
    capacity.cluster-autoscaler.kubernetes.io/memory: 14788Mi
    crossplane.io/composition-resource-name: machines-burst-fsn1
  labels:
    autoscaling.talos.fn.crossplane.io/machine-set: production-ef4ce3-machines-burst-fsn1
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: scale
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-machines-burst-fsn1
  namespace: team-a
  resourceVersion: "46"
spec:
  clusterName: production-ef4ce3
  replicas: 0
  selector:
    matchLabels:
      autoscaling.talos.fn.crossplane.io/machine-set: production-ef4ce3-machines-burst-fsn1
---
apiVersion: network.hetzner.m.crossplane.io/v1alpha1
kind: Network
metadata:
  annotations:
    crossplane.io/composition-resource-name: network-eu
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: network
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-network-eu
  namespace: team-a
spec:
  forProvider:
    exposeRoutesToVswitch: false
    ipRange: 10.0.0.0/16
    labels:
      environment: production
      talos.fn.crossplane.io/id: production-ef4ce3
    name: production-ef4ce3-eu
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
---
apiVersion: v1
immutable: true
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: pki
    talos.fn.crossplane.io/cluster-record: '{"format":2,"contract":"v1.13","keys":"REDACTED","fixed":{"addons.cni.type":"Cilium","api.internalHostname":"api.production-ef4ce3.internal","kubernetes.dnsDomain":"cluster.local","kubernetes.podCIDRs":"10.244.0.0/14","kubernetes.serviceCIDRs":"10.96.0.0/12","talos.diskEncryption":"true"},"sites":{"eu":{"cidr":"10.0.0.0/16","fixed":{"hcloud.loadBalancer.location":"","hcloud.networkZone":"eu-central","network.existing":"","provider":"hcloud"},"providerConfigs":["ClusterProviderConfig/default"]}},"pools":{"control-plane":{"site":"eu","last":3,"nodes":[{"n":1,"zone":"fsn1","ip":"10.0.0.2","phase":60},{"n":2,"zone":"nbg1","ip":"10.0.0.3","slot":1,"phase":60},{"n":3,"zone":"hel1","ip":"10.0.0.4","slot":2,"phase":60}]},"general":{"site":"eu","last":4,"nodes":[{"n":1,"zone":"fsn1","ip":"10.0.0.5","phase":60},{"n":2,"zone":"nbg1","ip":"10.0.0.6","slot":1,"phase":60},{"n":3,"zone":"fsn1","ip":"10.0.0.7","slot":2,"phase":60},{"n":4,"zone":"nbg1","ip":"10.0.0.8","slot":3,"phase":60}]}},"founder":"production-ef4ce3-control-plane-1","bootstrapped":true,"ready":true,"kubelet":"v1.34.10","assets":{"addons.cloudController":true,"addons.cni.gatewayAPI":true,"addons.csi":true,"api.floatingIP":false,"autoscaling burst":true,"chart cert-manager":true,"chart longhorn":true,"chart metrics-server":true,"etcd":true,"manifest gateway":true,"manifest letsencrypt":true,"pool general":true,"volume general/longhorn":true},"kinds":["apps/v1/Deployment","autoscaling.talos.fn.crossplane.io/v1alpha1/MachineSet","batch/v1/Job","helm.m.crossplane.io/v1beta1/ProviderConfig","helm.m.crossplane.io/v1beta1/Release","http.m.crossplane.io/v1alpha2/ProviderConfig","http.m.crossplane.io/v1alpha2/Request","loadbalancer.hetzner.m.crossplane.io/v1alpha1/LoadBalancer","loadbalancer.hetzner.m.crossplane.io/v1alpha1/LoadBalancerService","loadbalancer.hetzner.m.crossplane.io/v1alpha1/LoadBalancerTarget","loadbalancer.hetzner.m.crossplane.io/v1alpha1/NetworkAttachment","network.hetzner.m.crossplane.io/v1alpha1/Firewall","network.hetzner.m.crossplane.io/v1alpha1/Network","network.hetzner.m.crossplane.io/v1alpha1/Subnet","protection.crossplane.io/v1beta1/Usage","rbac.authorization.k8s.io/v1/Role","rbac.authorization.k8s.io/v1/RoleBinding","server.hetzner.m.crossplane.io/v1alpha1/FloatingIP","server.hetzner.m.crossplane.io/v1alpha1/PlacementGroup","server.hetzner.m.crossplane.io/v1alpha1/SSHKey","server.hetzner.m.crossplane.io/v1alpha1/Server","server.hetzner.m.crossplane.io/v1alpha1/Volume","server.hetzner.m.crossplane.io/v1alpha1/VolumeAttachment","v1/Secret","v1/ServiceAccount"],"instance":"cb7d18","access":{"bound":"c4c6c31e24c1"},"accepted":{"digest":"8f94ac4e8ca524f4b3c1639cc644a5cb","input":"1541824f8342a8bcbae04c293218bd68"},"progress":{"serial":13,"synced":{"objects":"3f38c959986f","taints":"e3b0c44298fc","manifests":"3f40c75d88f8","components":"v1.34.10"},"health":{"round":"7812ad3d","at":"2027-01-01T00:00:00Z"},"manifests":{"cni.gateway-api":{"digest":"6c5bac6feea3","refs":"5d1faa1e"},"gateway":{"digest":"1b64b6c56c47","refs":"5a51f5ef","dependsOn":"chart/cilium"},"letsencrypt":{"digest":"fde04661bd47","refs":"b8d5be65","dependsOn":"chart/cert-manager"},"longhorn.namespace":{"digest":"a4a978f2b2a1","refs":"f7941a58"}},"demand":{"burst":{},"control-plane":{"count":3},"general":{"count":4}},"groups":{"burst":{"fsn1":{"uid":"uid-44","generation":1}}},"volumeSizes":{"general/longhorn":200},"backup":{"at":"2027-01-01T00:00:00Z","name":"production-ef4ce3_11.zip.age","to":"11d7c0ad0db4"},"etcd":{"members":3,"size":20971520,"inUse":10485760},"registrations":["33488607db"],"images":[{"site":"eu","key":"v1-13-9-amd64-bccdbc5b7b91f2b7bc1","exists":true,"at":"2027-01-01T00:00:00Z"}]}}'
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: pki
    talos.fn.crossplane.io/id: production-ef4ce3
    talos.fn.crossplane.io/keys: REDACTED
  name: production-pki
  namespace: team-a
stringData:
  secrets.yaml: REDACTED
type: Opaque
---
apiVersion: server.hetzner.m.crossplane.io/v1alpha1
kind: PlacementGroup
metadata:
  annotations:
    crossplane.io/composition-resource-name: placement-control-plane-1
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: placement
    talos.fn.crossplane.io/id: production-ef4ce3
    talos.fn.crossplane.io/pool: control-plane
    talos.fn.crossplane.io/role: controlplane
  name: production-ef4ce3-placement-control-plane-1
  namespace: team-a
spec:
  forProvider:
    labels:
      environment: production
      talos.fn.crossplane.io/id: production-ef4ce3
      talos.fn.crossplane.io/pool: control-plane
    name: production-ef4ce3-control-plane-1
    type: spread
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
---
apiVersion: server.hetzner.m.crossplane.io/v1alpha1
kind: PlacementGroup
metadata:
  annotations:
    crossplane.io/composition-resource-name: placement-general-1
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: placement
    talos.fn.crossplane.io/id: production-ef4ce3
    talos.fn.crossplane.io/pool: general
    talos.fn.crossplane.io/role: worker
  name: production-ef4ce3-placement-general-1
  namespace: team-a
spec:
  forProvider:
    labels:
      environment: production
      talos.fn.crossplane.io/id: production-ef4ce3
      talos.fn.crossplane.io/pool: general
    name: production-ef4ce3-general-1
    type: spread
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: protect-cluster
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: usage
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-protect-cluster
  namespace: team-a
spec:
  of:
    apiVersion: talos.fn.crossplane.io/v1alpha1
    kind: TalosCluster
    resourceRef:
      name: production
  reason: spec.deletionProtection is on; to delete the cluster with its servers and keys, set that to false, wait a moment, and delete again
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: protect-pki
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: usage
    talos.fn.crossplane.io/deletion-protection: "true"
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-protect-pki
  namespace: team-a
spec:
  of:
    apiVersion: v1
    kind: Secret
    resourceRef:
      name: production-pki
  reason: spec.deletionProtection is on; to delete the cluster with its servers and keys, set that to false, wait a moment, and delete again
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: protect-server-control-plane-1
    talos.fn.crossplane.io/needs: server-control-plane-1
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: usage
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-protect-server-control-plane-1
  namespace: team-a
spec:
  of:
    apiVersion: server.hetzner.m.crossplane.io/v1alpha1
    kind: Server
    resourceRef:
      name: production-ef4ce3-control-plane-1
  reason: spec.deletionProtection is on; to delete the cluster with its servers and keys, set that to false, wait a moment, and delete again
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: protect-server-control-plane-2
    talos.fn.crossplane.io/needs: server-control-plane-2
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: usage
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-protect-server-control-plane-2
  namespace: team-a
spec:
  of:
    apiVersion: server.hetzner.m.crossplane.io/v1alpha1
    kind: Server
    resourceRef:
      name: production-ef4ce3-control-plane-2
  reason: spec.deletionProtection is on; to delete the cluster with its servers and keys, set that to false, wait a moment, and delete again
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: protect-server-control-plane-3
    talos.fn.crossplane.io/needs: server-control-plane-3
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: usage
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-protect-server-control-plane-3
  namespace: team-a
spec:
  of:
    apiVersion: server.hetzner.m.crossplane.io/v1alpha1
    kind: Server
    resourceRef:
      name: production-ef4ce3-control-plane-3
  reason: spec.deletionProtection is on; to delete the cluster with its servers and keys, set that to false, wait a moment, and delete again
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata:
  annotations:
    crossplane.io/composition-resource-name: release-cert-manager.cert-manager
    crossplane.io/external-name: cert-manager
    talos.fn.crossplane.io/depends-on: chart/cilium
    talos.fn.crossplane.io/needs: helm
    talos.fn.crossplane.io/revision: f555168373de
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: addon
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-release-cert-manager.cert-manager
  namespace: team-a
spec:
  forProvider:
    chart:
      name: cert-manager
      repository: oci://quay.io/jetstack/charts
      version: v1.21.1
    namespace: cert-manager
    ssaForceConflicts: true
    values:
      config:
        gatewayAPI:
          enabled: true
      crds:
        enabled: true
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    kind: ProviderConfig
    name: production-ef4ce3-helm
  rollbackLimit: 5
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata:
  annotations:
    crossplane.io/composition-resource-name: release-cilium.kube-system
    crossplane.io/external-name: cilium
    talos.fn.crossplane.io/depends-on: manifest/cni.gateway-api
    talos.fn.crossplane.io/needs: helm
    talos.fn.crossplane.io/revision: b038c57b9f4c
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: addon
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-release-cilium.kube-system
  namespace: team-a
spec:
  forProvider:
    chart:
      name: cilium
      repository: https://helm.cilium.io
      version: 1.19.11
    namespace: kube-system
    ssaForceConflicts: true
    values:
      MTU: 1450
      bpf:
        hostLegacyRouting: true
      cgroup:
        autoMount:
          enabled: false
        hostRoot: /sys/fs/cgroup
      gatewayAPI:
        enabled: true
        gatewayClass:
          create: "true"
      ipam:
        mode: kubernetes
      ipv6:
        enabled: false
      k8s:
        requireIPv4PodCIDR: true
        requireIPv6PodCIDR: false
      k8sServiceHost: 127.0.0.1
      k8sServicePort: 7445
      kubeProxyReplacement: true
      operator:
        replicas: 2
        rollOutPods: true
        tolerations:
        - key: node-role.kubernetes.io/control-plane
          operator: Exists
        - key: node.kubernetes.io/not-ready
          operator: Exists
        - key: node.cloudprovider.kubernetes.io/uninitialized
          operator: Exists
        - key: node.cilium.io/agent-not-ready
          operator: Exists
      rollOutCiliumPods: true
      routingMode: tunnel
      securityContext:
        capabilities:
          ciliumAgent:
          - CHOWN
          - KILL
          - NET_ADMIN
          - NET_RAW
          - IPC_LOCK
          - SYS_ADMIN
          - SYS_RESOURCE
          - DAC_OVERRIDE
          - FOWNER
          - SETGID
          - SETUID
          cleanCiliumState:
          - NET_ADMIN
          - SYS_ADMIN
          - SYS_RESOURCE
      tunnelProtocol: vxlan
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    kind: ProviderConfig
    name: production-ef4ce3-helm
  rollbackLimit: 5
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata:
  annotations:
    crossplane.io/composition-resource-name: release-hcloud-cloud-controller-manager.kube-system
    crossplane.io/external-name: hcloud-cloud-controller-manager
    talos.fn.crossplane.io/needs: helm network-eu service-subnet-eu
    talos.fn.crossplane.io/revision: d8d340f8ca25
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: addon
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-release-hcloud-cloud-controller-manager.kube-system
  namespace: team-a
spec:
  forProvider:
    chart:
      name: hcloud-cloud-controller-manager
      repository: https://charts.hetzner.cloud
      version: 1.35.0
    namespace: kube-system
    ssaForceConflicts: true
    values:
      args:
        configure-cloud-routes: "false"
      env:
        CREDENTIALS_REVISION:
          valueFrom:
            secretKeyRef:
              key: revision-76306cba
              name: hcloud
        HCLOUD_INSTANCES_ZONE_LABEL_ENABLED:
          value: "false"
        HCLOUD_LOAD_BALANCERS_DISABLE_PRIVATE_INGRESS:
          value: "true"
        HCLOUD_LOAD_BALANCERS_LOCATION:
          value: fsn1
        HCLOUD_LOAD_BALANCERS_PRIVATE_SUBNET_IP_RANGE:
          value: 10.0.0.128/25
        HCLOUD_LOAD_BALANCERS_USE_PRIVATE_IP:
          value: "true"
        HCLOUD_NETWORK_ROUTES_ENABLED:
          value: "false"
      networking:
        clusterCIDR: 10.244.0.0/14
        enabled: true
      nodeSelector:
        node-role.kubernetes.io/control-plane: ""
      robot:
        enabled: false
      strategy:
        rollingUpdate:
          maxSurge: 0
          maxUnavailable: 1
        type: RollingUpdate
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    kind: ProviderConfig
    name: production-ef4ce3-helm
  rollbackLimit: 5
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata:
  annotations:
    crossplane.io/composition-resource-name: release-hcloud-csi.kube-system
    crossplane.io/external-name: hcloud-csi
    talos.fn.crossplane.io/needs: helm network-eu service-subnet-eu
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: addon
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-release-hcloud-csi.kube-system
  namespace: team-a
spec:
  forProvider:
    chart:
      name: hcloud-csi
      repository: https://charts.hetzner.cloud
      version: 2.22.1
    namespace: kube-system
    ssaForceConflicts: true
    values:
      controller:
        extraEnvVars:
        - name: CREDENTIALS_REVISION
          valueFrom:
            secretKeyRef:
              key: revision-76306cba
              name: hcloud
        nodeSelector:
          talos.fn.crossplane.io/provider: hcloud
        podAnnotations:
          cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
        tolerations:
        - effect: NoSchedule
          key: node-role.kubernetes.io/control-plane
          operator: Exists
      global:
        enableProvidedByTopology: true
      node:
        nodeSelector:
          talos.fn.crossplane.io/provider: hcloud
      storageClasses:
      - defaultStorageClass: true
        name: hcloud-volumes
        reclaimPolicy: Delete
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    kind: ProviderConfig
    name: production-ef4ce3-helm
  rollbackLimit: 5
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata:
  annotations:
    crossplane.io/composition-resource-name: release-longhorn.longhorn-system
    crossplane.io/external-name: longhorn
    talos.fn.crossplane.io/depends-on: manifest/longhorn.namespace
    talos.fn.crossplane.io/needs: helm
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: addon
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-release-longhorn.longhorn-system
  namespace: team-a
spec:
  forProvider:
    chart:
      name: longhorn
      repository: https://charts.longhorn.io
      version: 1.12.1
    namespace: longhorn-system
    ssaForceConflicts: true
    values:
      defaultSettings:
        createDefaultDiskLabeledNodes: true
        defaultDataPath: /var/mnt/longhorn
        kubernetesClusterAutoscalerEnabled: true
        nodeDrainPolicy: block-for-eviction-if-contains-last-replica
        storageReservedPercentageForDefaultDisk: 0
      networkPolicies:
        restrictInternalTraffic: false
      persistence:
        defaultClass: false
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    kind: ProviderConfig
    name: production-ef4ce3-helm
  rollbackLimit: 5
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata:
  annotations:
    crossplane.io/composition-resource-name: release-metrics-server.kube-system
    crossplane.io/external-name: metrics-server
    talos.fn.crossplane.io/depends-on: chart/hcloud-cloud-controller-manager chart/talos-cloud-controller-manager step/sync
    talos.fn.crossplane.io/needs: helm
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: addon
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-release-metrics-server.kube-system
  namespace: team-a
spec:
  forProvider:
    chart:
      name: metrics-server
      repository: https://kubernetes-sigs.github.io/metrics-server
      version: 3.13.1
    namespace: kube-system
    ssaForceConflicts: true
    values:
      podDisruptionBudget:
        enabled: true
        maxUnavailable: 1
      replicas: 2
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    kind: ProviderConfig
    name: production-ef4ce3-helm
  rollbackLimit: 5
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata:
  annotations:
    crossplane.io/composition-resource-name: release-talos-cloud-controller-manager.kube-system
    crossplane.io/external-name: talos-cloud-controller-manager
    talos.fn.crossplane.io/needs: helm
    talos.fn.crossplane.io/revision: e4cec9973fd9
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: addon
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-release-talos-cloud-controller-manager.kube-system
  namespace: team-a
spec:
  forProvider:
    chart:
      name: talos-cloud-controller-manager
      repository: oci://ghcr.io/siderolabs/charts
      version: 0.5.4
    namespace: kube-system
    ssaForceConflicts: true
    values:
      daemonSet:
        enabled: true
      enabledControllers:
      - node-csr-approval
      service:
        containerPort: 10458
      tolerations:
      - operator: Exists
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    kind: ProviderConfig
    name: production-ef4ce3-helm
  rollbackLimit: 5
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: reports
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: report
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-step-reports
  namespace: team-a
type: Opaque
---
apiVersion: v1
automountServiceAccountToken: false
kind: ServiceAccount
metadata:
  annotations:
    crossplane.io/composition-resource-name: reports-account
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: report
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-step-reports
  namespace: team-a
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    crossplane.io/composition-resource-name: reports-binding
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: report
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-step-reports
  namespace: team-a
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: production-ef4ce3-step-reports
subjects:
- kind: ServiceAccount
  name: production-ef4ce3-step-reports
  namespace: team-a
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    crossplane.io/composition-resource-name: reports-role
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: report
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-step-reports
  namespace: team-a
rules:
- apiGroups:
  - ""
  resourceNames:
  - production-ef4ce3-step-reports
  resources:
  - secrets
  verbs:
  - patch
---
apiVersion: server.hetzner.m.crossplane.io/v1alpha1
kind: Server
metadata:
  annotations:
    crossplane.io/composition-resource-name: server-control-plane-1
    talos.fn.crossplane.io/accepted-input: 1541824f8342a8bcbae04c293218bd68
    talos.fn.crossplane.io/needs: subnet-eu firewall-control-plane placement-control-plane-1
    talos.fn.crossplane.io/node-record: '{"format":1,"pool":"control-plane","site":"eu","n":1,"ip":"10.0.0.2","shape":{"zone":"fsn1","type":"cpx32","arch":"amd64","ipv4":true,"delivery":"Push"},"server":"10000019","phase":60,"applied":{"config":"4e1a99386c23e32f","talos":"v1.13.9","schematic":"613e1592b2da41ae5e265e8789429f22e121aab91cb4deb6bc3c0b6262961245","kubelet":"v1.34.10","components":"v1.34.10","fixed":"s:d8d8b2 e:0eaeb6 n:0d8887","front":"438b7e"}}'
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: server
    talos.fn.crossplane.io/id: production-ef4ce3
    talos.fn.crossplane.io/node: production-ef4ce3-control-plane-1
    talos.fn.crossplane.io/pool: control-plane
    talos.fn.crossplane.io/role: controlplane
  name: production-ef4ce3-control-plane-1
  namespace: team-a
spec:
  forProvider:
    firewallIds:
    - 10000004
    image: "400000001"
    labels:
      environment: production
      talos.fn.crossplane.io/id: production-ef4ce3
      talos.fn.crossplane.io/pool: control-plane
    location: fsn1
    name: production-ef4ce3-control-plane-1
    network:
    - ip: 10.0.0.2
      networkId: 10000006
    placementGroupId: 10000007
    publicNet:
    - ipv4Enabled: true
      ipv6Enabled: false
    serverType: cpx32
    sshKeys:
    - "10000009"
  managementPolicies:
  - Observe
  - Create
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
---
apiVersion: server.hetzner.m.crossplane.io/v1alpha1
kind: Server
metadata:
  annotations:
    crossplane.io/composition-resource-name: server-control-plane-2
    talos.fn.crossplane.io/accepted-input: 1541824f8342a8bcbae04c293218bd68
    talos.fn.crossplane.io/needs: subnet-eu firewall-control-plane placement-control-plane-1
    talos.fn.crossplane.io/node-record: '{"format":1,"pool":"control-plane","site":"eu","n":2,"ip":"10.0.0.3","slot":1,"shape":{"zone":"nbg1","type":"cpx32","arch":"amd64","ipv4":true,"delivery":"Push"},"server":"10000020","phase":60,"applied":{"config":"1889e90b61304959","talos":"v1.13.9","schematic":"613e1592b2da41ae5e265e8789429f22e121aab91cb4deb6bc3c0b6262961245","kubelet":"v1.34.10","components":"v1.34.10","fixed":"s:d8d8b2 e:0eaeb6 n:0d8887","front":"438b7e"}}'
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: server
    talos.fn.crossplane.io/id: production-ef4ce3
    talos.fn.crossplane.io/node: production-ef4ce3-control-plane-2
    talos.fn.crossplane.io/pool: control-plane
    talos.fn.crossplane.io/role: controlplane
  name: production-ef4ce3-control-plane-2
  namespace: team-a
spec:
  forProvider:
    firewallIds:
    - 10000004
    image: "400000001"
    labels:
      environment: production
      talos.fn.crossplane.io/id: production-ef4ce3
      talos.fn.crossplane.io/pool: control-plane
    location: nbg1
    name: production-ef4ce3-control-plane-2
    network:
    - ip: 10.0.0.3
      networkId: 10000006
    placementGroupId: 10000007
    publicNet:
    - ipv4Enabled: true
      ipv6Enabled: false
    serverType: cpx32
    sshKeys:
    - "10000009"
  managementPolicies:
  - Observe
  - Create
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
---
apiVersion: server.hetzner.m.crossplane.io/v1alpha1
kind: Server
metadata:
  annotations:
    crossplane.io/composition-resource-name: server-control-plane-3
    talos.fn.crossplane.io/accepted-input: 1541824f8342a8bcbae04c293218bd68
    talos.fn.crossplane.io/needs: subnet-eu firewall-control-plane placement-control-plane-1
    talos.fn.crossplane.io/node-record: '{"format":1,"pool":"control-plane","site":"eu","n":3,"ip":"10.0.0.4","slot":2,"shape":{"zone":"hel1","type":"cpx32","arch":"amd64","ipv4":true,"delivery":"Push"},"server":"10000021","phase":60,"applied":{"config":"059d59fd580bc6e9","talos":"v1.13.9","schematic":"613e1592b2da41ae5e265e8789429f22e121aab91cb4deb6bc3c0b6262961245","kubelet":"v1.34.10","components":"v1.34.10","fixed":"s:d8d8b2 e:0eaeb6 n:0d8887","front":"438b7e"}}'
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: server
    talos.fn.crossplane.io/id: production-ef4ce3
    talos.fn.crossplane.io/node: production-ef4ce3-control-plane-3
    talos.fn.crossplane.io/pool: control-plane
    talos.fn.crossplane.io/role: controlplane
  name: production-ef4ce3-control-plane-3
  namespace: team-a
spec:
  forProvider:
    firewallIds:
    - 10000004
    image: "400000001"
    labels:
      environment: production
      talos.fn.crossplane.io/id: production-ef4ce3
      talos.fn.crossplane.io/pool: control-plane
    location: hel1
    name: production-ef4ce3-control-plane-3
    network:
    - ip: 10.0.0.4
      networkId: 10000006
    placementGroupId: 10000007
    publicNet:
    - ipv4Enabled: true
      ipv6Enabled: false
    serverType: cpx32
    sshKeys:
    - "10000009"
  managementPolicies:
  - Observe
  - Create
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
---
apiVersion: server.hetzner.m.crossplane.io/v1alpha1
kind: Server
metadata:
  annotations:
    crossplane.io/composition-resource-name: server-general-1
    talos.fn.crossplane.io/needs: subnet-eu firewall-general placement-general-1
    talos.fn.crossplane.io/node-record: '{"format":1,"pool":"general","site":"eu","n":1,"ip":"10.0.0.5","shape":{"zone":"fsn1","type":"cpx42","arch":"amd64","ipv4":true,"delivery":"Push","volumes":[{"name":"longhorn","gb":200,"disk":"10000013"}]},"server":"10000022","phase":60,"applied":{"config":"6ac1ede886d336ad","talos":"v1.13.9","schematic":"613e1592b2da41ae5e265e8789429f22e121aab91cb4deb6bc3c0b6262961245","kubelet":"v1.34.10","volumes":"longhorn:200","fixed":"s:d8d8b2 e:0eaeb6 e9b1a0:f267f1","front":"6ce901"}}'
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: server
    talos.fn.crossplane.io/id: production-ef4ce3
    talos.fn.crossplane.io/node: production-ef4ce3-general-1
    talos.fn.crossplane.io/pool: general
    talos.fn.crossplane.io/role: worker
  name: production-ef4ce3-general-1
  namespace: team-a
spec:
  forProvider:
    firewallIds:
    - 10000005
    image: "400000001"
    labels:
      environment: production
      talos.fn.crossplane.io/id: production-ef4ce3
      talos.fn.crossplane.io/pool: general
    location: fsn1
    name: production-ef4ce3-general-1
    network:
    - ip: 10.0.0.5
      networkId: 10000006
    placementGroupId: 10000008
    publicNet:
    - ipv4Enabled: true
      ipv6Enabled: false
    serverType: cpx42
    sshKeys:
    - "10000009"
  managementPolicies:
  - Observe
  - Create
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
---
apiVersion: server.hetzner.m.crossplane.io/v1alpha1
kind: Server
metadata:
  annotations:
    crossplane.io/composition-resource-name: server-general-2
    talos.fn.crossplane.io/needs: subnet-eu firewall-general placement-general-1
    talos.fn.crossplane.io/node-record: '{"format":1,"pool":"general","site":"eu","n":2,"ip":"10.0.0.6","slot":1,"shape":{"zone":"nbg1","type":"cpx42","arch":"amd64","ipv4":true,"delivery":"Push","volumes":[{"name":"longhorn","gb":200,"disk":"10000014"}]},"server":"10000023","phase":60,"applied":{"config":"cfdcaa47c3780082","talos":"v1.13.9","schematic":"613e1592b2da41ae5e265e8789429f22e121aab91cb4deb6bc3c0b6262961245","kubelet":"v1.34.10","volumes":"longhorn:200","fixed":"s:d8d8b2 e:0eaeb6 e9b1a0:f267f1","front":"6ce901"}}'
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: server
    talos.fn.crossplane.io/id: production-ef4ce3
    talos.fn.crossplane.io/node: production-ef4ce3-general-2
    talos.fn.crossplane.io/pool: general
    talos.fn.crossplane.io/role: worker
  name: production-ef4ce3-general-2
  namespace: team-a
spec:
  forProvider:
    firewallIds:
    - 10000005
    image: "400000001"
    labels:
      environment: production
      talos.fn.crossplane.io/id: production-ef4ce3
      talos.fn.crossplane.io/pool: general
    location: nbg1
    name: production-ef4ce3-general-2
    network:
    - ip: 10.0.0.6
      networkId: 10000006
    placementGroupId: 10000008
    publicNet:
    - ipv4Enabled: true
      ipv6Enabled: false
    serverType: cpx42
    sshKeys:
    - "10000009"
  managementPolicies:
  - Observe
  - Create
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
---
apiVersion: server.hetzner.m.crossplane.io/v1alpha1
kind: Server
metadata:
  annotations:
    crossplane.io/composition-resource-name: server-general-3
    talos.fn.crossplane.io/needs: subnet-eu firewall-general placement-general-1
    talos.fn.crossplane.io/node-record: '{"format":1,"pool":"general","site":"eu","n":3,"ip":"10.0.0.7","slot":2,"shape":{"zone":"fsn1","type":"cpx42","arch":"amd64","ipv4":true,"delivery":"Push","volumes":[{"name":"longhorn","gb":200,"disk":"10000015"}]},"server":"10000024","phase":60,"applied":{"config":"ef388ef7fcc88107","talos":"v1.13.9","schematic":"613e1592b2da41ae5e265e8789429f22e121aab91cb4deb6bc3c0b6262961245","kubelet":"v1.34.10","volumes":"longhorn:200","fixed":"s:d8d8b2 e:0eaeb6 e9b1a0:f267f1","front":"6ce901"}}'
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: server
    talos.fn.crossplane.io/id: production-ef4ce3
    talos.fn.crossplane.io/node: production-ef4ce3-general-3
    talos.fn.crossplane.io/pool: general
    talos.fn.crossplane.io/role: worker
  name: production-ef4ce3-general-3
  namespace: team-a
spec:
  forProvider:
    firewallIds:
    - 10000005
    image: "400000001"
    labels:
      environment: production
      talos.fn.crossplane.io/id: production-ef4ce3
      talos.fn.crossplane.io/pool: general
    location: fsn1
    name: production-ef4ce3-general-3
    network:
    - ip: 10.0.0.7
      networkId: 10000006
    placementGroupId: 10000008
    publicNet:
    - ipv4Enabled: true
      ipv6Enabled: false
    serverType: cpx42
    sshKeys:
    - "10000009"
  managementPolicies:
  - Observe
  - Create
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
---
apiVersion: server.hetzner.m.crossplane.io/v1alpha1
kind: Server
metadata:
  annotations:
    crossplane.io/composition-resource-name: server-general-4
    talos.fn.crossplane.io/needs: subnet-eu firewall-general placement-general-1
    talos.fn.crossplane.io/node-record: '{"format":1,"pool":"general","site":"eu","n":4,"ip":"10.0.0.8","slot":3,"shape":{"zone":"nbg1","type":"cpx42","arch":"amd64","ipv4":true,"delivery":"Push","volumes":[{"name":"longhorn","gb":200,"disk":"10000016"}]},"server":"10000025","phase":60,"applied":{"config":"6a75e1663f262857","talos":"v1.13.9","schematic":"613e1592b2da41ae5e265e8789429f22e121aab91cb4deb6bc3c0b6262961245","kubelet":"v1.34.10","volumes":"longhorn:200","fixed":"s:d8d8b2 e:0eaeb6 e9b1a0:f267f1","front":"6ce901"}}'
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: server
    talos.fn.crossplane.io/id: production-ef4ce3
    talos.fn.crossplane.io/node: production-ef4ce3-general-4
    talos.fn.crossplane.io/pool: general
    talos.fn.crossplane.io/role: worker
  name: production-ef4ce3-general-4
  namespace: team-a
spec:
  forProvider:
    firewallIds:
    - 10000005
    image: "400000001"
    labels:
      environment: production
      talos.fn.crossplane.io/id: production-ef4ce3
      talos.fn.crossplane.io/pool: general
    location: nbg1
    name: production-ef4ce3-general-4
    network:
    - ip: 10.0.0.8
      networkId: 10000006
    placementGroupId: 10000008
    publicNet:
    - ipv4Enabled: true
      ipv6Enabled: false
    serverType: cpx42
    sshKeys:
    - "10000009"
  managementPolicies:
  - Observe
  - Create
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
---
apiVersion: network.hetzner.m.crossplane.io/v1alpha1
kind: Subnet
metadata:
  annotations:
    crossplane.io/composition-resource-name: service-subnet-eu
    talos.fn.crossplane.io/needs: network-eu
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: network
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-service-subnet-eu
  namespace: team-a
spec:
  forProvider:
    ipRange: 10.0.0.128/25
    networkId: 10000006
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
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: spec-8f94ac4e8c
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: spec
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-spec-8f94ac4e8c
  namespace: team-a
stringData:
  seal: REDACTED
  spec.json.gz: REDACTED
type: Opaque
---
apiVersion: server.hetzner.m.crossplane.io/v1alpha1
kind: SSHKey
metadata:
  annotations:
    crossplane.io/composition-resource-name: ssh-key-eu
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: identity
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-ssh-key-eu
  namespace: team-a
spec:
  forProvider:
    labels:
      environment: production
      talos.fn.crossplane.io/id: production-ef4ce3
    name: production-ef4ce3-eu
    publicKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGfoCzB5gD4bZzfAq0W8O/R6ooPhH4moqYvP2cFcQM0n
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
---
apiVersion: network.hetzner.m.crossplane.io/v1alpha1
kind: Subnet
metadata:
  annotations:
    crossplane.io/composition-resource-name: subnet-eu
    talos.fn.crossplane.io/needs: network-eu
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: network
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-ef4ce3-subnet-eu
  namespace: team-a
spec:
  forProvider:
    ipRange: 10.0.0.0/25
    networkId: 10000006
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
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: talosconfig
    talos.fn.crossplane.io/cluster-record: '{"format":2,"contract":"v1.13","keys":"REDACTED","fixed":{"addons.cni.type":"Cilium","api.internalHostname":"api.production-ef4ce3.internal","kubernetes.dnsDomain":"cluster.local","kubernetes.podCIDRs":"10.244.0.0/14","kubernetes.serviceCIDRs":"10.96.0.0/12","talos.diskEncryption":"true"},"sites":{"eu":{"cidr":"10.0.0.0/16","fixed":{"hcloud.loadBalancer.location":"","hcloud.networkZone":"eu-central","network.existing":"","provider":"hcloud"},"providerConfigs":["ClusterProviderConfig/default"]}},"pools":{"control-plane":{"site":"eu","last":3},"general":{"site":"eu","last":4}},"founder":"production-ef4ce3-control-plane-1","bootstrapped":true,"ready":true,"kubelet":"v1.34.10","assets":{"addons.cloudController":true,"addons.cni.gatewayAPI":true,"addons.csi":true,"api.floatingIP":false,"autoscaling burst":true,"chart cert-manager":true,"chart longhorn":true,"chart metrics-server":true,"etcd":true,"manifest gateway":true,"manifest letsencrypt":true,"pool general":true,"volume general/longhorn":true},"kinds":["apps/v1/Deployment","autoscaling.talos.fn.crossplane.io/v1alpha1/MachineSet","batch/v1/Job","helm.m.crossplane.io/v1beta1/ProviderConfig","helm.m.crossplane.io/v1beta1/Release","http.m.crossplane.io/v1alpha2/ProviderConfig","http.m.crossplane.io/v1alpha2/Request","loadbalancer.hetzner.m.crossplane.io/v1alpha1/LoadBalancer","loadbalancer.hetzner.m.crossplane.io/v1alpha1/LoadBalancerService","loadbalancer.hetzner.m.crossplane.io/v1alpha1/LoadBalancerTarget","loadbalancer.hetzner.m.crossplane.io/v1alpha1/NetworkAttachment","network.hetzner.m.crossplane.io/v1alpha1/Firewall","network.hetzner.m.crossplane.io/v1alpha1/Network","network.hetzner.m.crossplane.io/v1alpha1/Subnet","protection.crossplane.io/v1beta1/Usage","rbac.authorization.k8s.io/v1/Role","rbac.authorization.k8s.io/v1/RoleBinding","server.hetzner.m.crossplane.io/v1alpha1/FloatingIP","server.hetzner.m.crossplane.io/v1alpha1/PlacementGroup","server.hetzner.m.crossplane.io/v1alpha1/SSHKey","server.hetzner.m.crossplane.io/v1alpha1/Server","server.hetzner.m.crossplane.io/v1alpha1/Volume","server.hetzner.m.crossplane.io/v1alpha1/VolumeAttachment","v1/Secret","v1/ServiceAccount"],"instance":"cb7d18","access":{"bound":"c4c6c31e24c1"}}'
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: talosconfig
    talos.fn.crossplane.io/id: production-ef4ce3
  name: production-talosconfig
  namespace: team-a
stringData:
  talosconfig: |
    context: production
    contexts:
        production:
            endpoints:
                - 198.18.150.147
                - 198.18.150.148
                - 198.18.150.149
            ca: REDACTED
            crt: REDACTED
            key: REDACTED
type: Opaque
---
apiVersion: server.hetzner.m.crossplane.io/v1alpha1
kind: Volume
metadata:
  annotations:
    crossplane.io/composition-resource-name: volume-general-1-longhorn-f7dc
    talos.fn.crossplane.io/needs: subnet-eu
    talos.fn.crossplane.io/volume: longhorn
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: volume
    talos.fn.crossplane.io/id: production-ef4ce3
    talos.fn.crossplane.io/node: production-ef4ce3-general-1
    talos.fn.crossplane.io/pool: general
    talos.fn.crossplane.io/role: worker
  name: production-ef4ce3-volume-general-1-longhorn-f7dc
  namespace: team-a
spec:
  forProvider:
    labels:
      environment: production
      talos.fn.crossplane.io/id: production-ef4ce3
      talos.fn.crossplane.io/pool: general
    location: fsn1
    name: production-ef4ce3-volume-general-1-longhorn-f7dc
    size: 200
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
---
apiVersion: server.hetzner.m.crossplane.io/v1alpha1
kind: VolumeAttachment
metadata:
  annotations:
    crossplane.io/composition-resource-name: volume-general-1-longhorn-f7dc-attachment
    talos.fn.crossplane.io/needs: volume-general-1-longhorn-f7dc server-general-1
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: volume
    talos.fn.crossplane.io/id: production-ef4ce3
    talos.fn.crossplane.io/node: production-ef4ce3-general-1
    talos.fn.crossplane.io/pool: general
    talos.fn.crossplane.io/role: worker
  name: production-ef4ce3-volume-general-1-longhorn-f7dc-attachment
  namespace: team-a
spec:
  forProvider:
    serverId: 10000022
    volumeId: 10000013
  managementPolicies:
  - Observe
  - Create
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
---
apiVersion: server.hetzner.m.crossplane.io/v1alpha1
kind: Volume
metadata:
  annotations:
    crossplane.io/composition-resource-name: volume-general-2-longhorn-6584
    talos.fn.crossplane.io/needs: subnet-eu
    talos.fn.crossplane.io/volume: longhorn
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: volume
    talos.fn.crossplane.io/id: production-ef4ce3
    talos.fn.crossplane.io/node: production-ef4ce3-general-2
    talos.fn.crossplane.io/pool: general
    talos.fn.crossplane.io/role: worker
  name: production-ef4ce3-volume-general-2-longhorn-6584
  namespace: team-a
spec:
  forProvider:
    labels:
      environment: production
      talos.fn.crossplane.io/id: production-ef4ce3
      talos.fn.crossplane.io/pool: general
    location: nbg1
    name: production-ef4ce3-volume-general-2-longhorn-6584
    size: 200
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
---
apiVersion: server.hetzner.m.crossplane.io/v1alpha1
kind: VolumeAttachment
metadata:
  annotations:
    crossplane.io/composition-resource-name: volume-general-2-longhorn-6584-attachment
    talos.fn.crossplane.io/needs: volume-general-2-longhorn-6584 server-general-2
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: volume
    talos.fn.crossplane.io/id: production-ef4ce3
    talos.fn.crossplane.io/node: production-ef4ce3-general-2
    talos.fn.crossplane.io/pool: general
    talos.fn.crossplane.io/role: worker
  name: production-ef4ce3-volume-general-2-longhorn-6584-attachment
  namespace: team-a
spec:
  forProvider:
    serverId: 10000023
    volumeId: 10000014
  managementPolicies:
  - Observe
  - Create
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
---
apiVersion: server.hetzner.m.crossplane.io/v1alpha1
kind: Volume
metadata:
  annotations:
    crossplane.io/composition-resource-name: volume-general-3-longhorn-bacb
    talos.fn.crossplane.io/needs: subnet-eu
    talos.fn.crossplane.io/volume: longhorn
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: volume
    talos.fn.crossplane.io/id: production-ef4ce3
    talos.fn.crossplane.io/node: production-ef4ce3-general-3
    talos.fn.crossplane.io/pool: general
    talos.fn.crossplane.io/role: worker
  name: production-ef4ce3-volume-general-3-longhorn-bacb
  namespace: team-a
spec:
  forProvider:
    labels:
      environment: production
      talos.fn.crossplane.io/id: production-ef4ce3
      talos.fn.crossplane.io/pool: general
    location: fsn1
    name: production-ef4ce3-volume-general-3-longhorn-bacb
    size: 200
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
---
apiVersion: server.hetzner.m.crossplane.io/v1alpha1
kind: VolumeAttachment
metadata:
  annotations:
    crossplane.io/composition-resource-name: volume-general-3-longhorn-bacb-attachment
    talos.fn.crossplane.io/needs: volume-general-3-longhorn-bacb server-general-3
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: volume
    talos.fn.crossplane.io/id: production-ef4ce3
    talos.fn.crossplane.io/node: production-ef4ce3-general-3
    talos.fn.crossplane.io/pool: general
    talos.fn.crossplane.io/role: worker
  name: production-ef4ce3-volume-general-3-longhorn-bacb-attachment
  namespace: team-a
spec:
  forProvider:
    serverId: 10000024
    volumeId: 10000015
  managementPolicies:
  - Observe
  - Create
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
---
apiVersion: server.hetzner.m.crossplane.io/v1alpha1
kind: Volume
metadata:
  annotations:
    crossplane.io/composition-resource-name: volume-general-4-longhorn-0544
    talos.fn.crossplane.io/needs: subnet-eu
    talos.fn.crossplane.io/volume: longhorn
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: volume
    talos.fn.crossplane.io/id: production-ef4ce3
    talos.fn.crossplane.io/node: production-ef4ce3-general-4
    talos.fn.crossplane.io/pool: general
    talos.fn.crossplane.io/role: worker
  name: production-ef4ce3-volume-general-4-longhorn-0544
  namespace: team-a
spec:
  forProvider:
    labels:
      environment: production
      talos.fn.crossplane.io/id: production-ef4ce3
      talos.fn.crossplane.io/pool: general
    location: nbg1
    name: production-ef4ce3-volume-general-4-longhorn-0544
    size: 200
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
---
apiVersion: server.hetzner.m.crossplane.io/v1alpha1
kind: VolumeAttachment
metadata:
  annotations:
    crossplane.io/composition-resource-name: volume-general-4-longhorn-0544-attachment
    talos.fn.crossplane.io/needs: volume-general-4-longhorn-0544 server-general-4
  labels:
    crossplane.io/composite: production
    talos.fn.crossplane.io/cluster: production
    talos.fn.crossplane.io/component: volume
    talos.fn.crossplane.io/id: production-ef4ce3
    talos.fn.crossplane.io/node: production-ef4ce3-general-4
    talos.fn.crossplane.io/pool: general
    talos.fn.crossplane.io/role: worker
  name: production-ef4ce3-volume-general-4-longhorn-0544-attachment
  namespace: team-a
spec:
  forProvider:
    serverId: 10000025
    volumeId: 10000016
  managementPolicies:
  - Observe
  - Create
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
