package v1alpha1

// What spec.release puts on composed resources.
const (
	// LabelReleased is on the Secrets that outlive a released cluster's TalosCluster.
	LabelReleased = Group + "/released"

	// AnnotationReleasedPolicies has the management policies that a managed resource gets back if the release is taken back.
	AnnotationReleasedPolicies = Group + "/released-policies"

	// AnnotationReleasedConfig has the name of the ProviderConfig that it gets back.
	AnnotationReleasedConfig = Group + "/released-provider-config"

	// AnnotationReleasedAt is on the handover Secret, and is when the release began.
	AnnotationReleasedAt = Group + "/released-at"

	// ComponentHandover is the Secret with what it takes to manage a released cluster.
	ComponentHandover = "handover"
)

// AnnotationMayBeDeleted is set to true by another pipeline step, on an object of its own that may go with a released cluster's TalosCluster.
const AnnotationMayBeDeleted = Group + "/may-be-deleted"

// Keys of the handover Secret, besides KeyPKI, KeyTalosconfig and KeyKubeconfig.
const (
	// KeyOldPKI and KeyNewPKI are the two bundles of an unfinished rotation.
	KeyOldPKI = "secrets-old.yaml"
	KeyNewPKI = "secrets-new.yaml"

	// KeyNodes has a line for each node: its name, role and address, and the Secret with its machine config. A hyphen stands for what is missing.
	KeyNodes = "nodes.txt"

	// KeyNotes says what has stopped, and what was left unfinished.
	KeyNotes = "notes.txt"
)
