package v1alpha1

// KindTeardown is the composite that runs the last step of a cluster. Only the function creates one.
const KindTeardown = "TalosTeardown"

// ComponentTeardown is the value of LabelComponent on a TalosTeardown, and on the Secret with its task.
const ComponentTeardown = "teardown"
