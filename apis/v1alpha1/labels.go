package v1alpha1

// Labels on composed resources.
const (
	// LabelCluster is the name of the TalosCluster or its claim.
	LabelCluster = Group + "/cluster"

	// LabelID is <name>-<hash>, which no other cluster has.
	LabelID = Group + "/id"

	LabelComponent = Group + "/component"
	LabelPool      = Group + "/pool"
	LabelRole      = Group + "/role"
	LabelNode      = Group + "/node"
	LabelStep      = Group + "/step"

	// LabelKeys is on the PKI Secret. It is a fingerprint, which finds another cluster with the same keys.
	LabelKeys = Group + "/keys"

	// LabelProtection marks the Usage that the admission policies take for deletionProtection being on.
	LabelProtection = Group + "/deletion-protection"

	// LabelNamespace is on an EnvironmentConfig, and names the namespace whose clusters it is for.
	LabelNamespace = Group + "/namespace"
)

// Values of LabelRole.
const (
	RoleControlPlane = "controlplane"
	RoleWorker       = "worker"
)

// Values of LabelComponent.
const (
	ComponentServer        = "server"
	ComponentPKI           = "pki"
	ComponentMachineConfig = "machine-config"
	ComponentKubeconfig    = "kubeconfig"
	ComponentTalosconfig   = "talosconfig"
	ComponentStep          = "step"
	ComponentReport        = "report"
	ComponentNetwork       = "network"
	ComponentFirewall      = "firewall"
	ComponentAddress       = "address"
	ComponentPlacement     = "placement"
	ComponentIdentity      = "identity"
	ComponentLookup        = "lookup"
	ComponentCredentials   = "credentials"
	ComponentAddon         = "addon"
	ComponentUsage         = "usage"
	ComponentBackup        = "backup"
	ComponentAccess        = "access"
	ComponentSpec          = "spec"

	// ComponentAutoscaler is cluster-autoscaler with its rights, and ComponentScale a MachineSet or a Machine.
	ComponentAutoscaler = "autoscaler"
	ComponentScale      = "scale"

	// ComponentVolume is the disk of one of pools[].volumes, or what attaches it.
	ComponentVolume = "volume"

	// ComponentAPI is a part of a load balancer or VIP. It stays until no node's
	// config can point at it.
	ComponentAPI = "api"
)

// Annotations on composed resources.
const (
	// AnnotationWaitingFor marks, in a preview, a resource that would wait.
	AnnotationWaitingFor = Group + "/waiting-for"

	// AnnotationNeeds lists the resources that must outlast this one.
	AnnotationNeeds = Group + "/needs"

	// AnnotationImageSeen, on the lookup of a built image, is when an image step last ended. A change makes provider-http look again at once.
	AnnotationImageSeen = Group + "/image-seen"

	// AnnotationVolume and AnnotationVolumeType, on a disk, are the name and the type of its volume.
	AnnotationVolume     = Group + "/volume"
	AnnotationVolumeType = Group + "/volume-type"

	// AnnotationStep is a Job's copy of its entry in the cluster record.
	AnnotationStep = Group + "/step-record"

	// AnnotationInputsDigest, on a config Secret, lets a later call reuse the config if nothing that it is made from has changed.
	AnnotationInputsDigest = Group + "/inputs-digest"

	// AnnotationKubeconfigDigest is on the autoscaler's pod, and replaces it when its kubeconfig changes.
	AnnotationKubeconfigDigest = Group + "/kubeconfig-digest"

	// AnnotationAcceptedInput has the digest of the last accepted Input, on the servers of one pool. A tenant may be able to write every Secret, but not those.
	AnnotationAcceptedInput = Group + "/accepted-input"

	AnnotationClusterRecord = Group + "/cluster-record"
	AnnotationNodeRecord    = Group + "/node-record"
)

// AnnotationRunningCluster marks the Secret of talos.secretsRef as holding the keys of a cluster that
// runs. The import command sets it, and no new cluster is founded with such keys.
const AnnotationRunningCluster = Group + "/running-cluster"

// Keys of the composed Secrets.
const (
	KeyPKI         = "secrets.yaml"
	KeyConfig      = "config.yaml"
	KeyKubeconfig  = "kubeconfig"
	KeyTalosconfig = "talosconfig"
)
