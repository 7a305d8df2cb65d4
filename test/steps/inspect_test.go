package steps

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
)

// A misfitCase wants one misfit for each text, which has that text.
type misfitCase struct {
	reason string
	args   func(*cluster) task.Task
	want   []string
}

// inspects also fails for any write, to Talos or to Kubernetes.
func (c *cluster) inspects(tc misfitCase) {
	t := c.t
	t.Helper()
	got, _ := c.play(tc.args(c), scenario{impatient: true, during: func(_ *cluster, call faketalos.Call) {
		if call.Write {
			t.Errorf("inspect has written: %+v", call)
		}
	}})
	if len(tc.want) == 0 {
		same(t, tc.reason, result{}, got)
		return
	}
	same(t, tc.reason, result{Code: task.DoesNotFit}, got)
	if c.report == nil {
		return
	}
	misfits := c.report.Misfits
	isCut := func(misfit string) bool { return strings.HasSuffix(misfit, "...") }
	if !slices.EqualFunc(misfits, tc.want, strings.Contains) || slices.ContainsFunc(misfits, isCut) {
		t.Errorf("%s\nwant: %q\ngot:\n%s", tc.reason, tc.want, strings.Join(misfits, "\n"))
	}
}

func before(purpose task.Purpose, changes ...change) func(*cluster) task.Task {
	return func(c *cluster) task.Task {
		for _, ch := range changes {
			ch(c, "")
		}
		return c.inspection(purpose)
	}
}

func joining(patches ...string) func(*cluster) task.Task {
	return func(c *cluster) task.Task { return c.inspection(task.BeforeJoin, patches...) }
}

// listing edits what adopt.nodes says of one node. An empty name takes it out.
func listing(name string, edit func(*task.Node)) func(*cluster) task.Task {
	return edited(joining(), func(t *task.Task) {
		t.ControlPlanes = nil
		var old []task.Node
		for _, n := range t.Adoption.OldNodes {
			if n.Name == name {
				edit(&n)
			}
			if n.Name == "" {
				continue
			}
			if old = append(old, n); n.ControlPlane {
				t.ControlPlanes = append(t.ControlPlanes, n)
			}
		}
		t.Adoption.OldNodes = old
	})
}

func unlisted(n *task.Node) { n.Name = "" }

func givenUp(c *cluster, name string) { c.get(name).Lost = true }

func nodePatched(patch string) change {
	return func(c *cluster, name string) { c.patchNode(name, patch) }
}

// The cases change only the task, so they share one cluster.
func TestInspectTheSpec(t *testing.T) {
	t.Parallel()
	const controlPlanes, all = "old-cp1, old-cp2: ", "old-cp1, old-cp2, old-w1 and 2 more: "
	b64 := base64.StdEncoding.EncodeToString
	inspecting := func(edit func(*task.Inspection)) func(*cluster) task.Task {
		return edited(joining(), func(t *task.Task) { edit(&t.Adoption.Inspection) })
	}
	other := theirs().bundle
	cases := map[string]misfitCase{
		"Fits": {"What talosctl generates fits, although its certificates lack the new name and its Talos is another patch release.", joining(), nil},
		"WrongKeys": {
			"A failed handshake is not silence.",
			edited(joining(), func(t *task.Task) { t.Access = theirs().access }),
			[]string{controlPlanes + "wrong keys: its Talos API has no certificate of the authority in talos.secretsRef", controlPlanes + "wrong keys: its API server"},
		},
		"OtherKeysInside": {
			"Every key is compared, and none is quoted. A worker has only some.",
			inspecting(func(in *task.Inspection) { in.Config = theirs().render("cp", oldKube, keepsIssuer) }),
			[]string{
				controlPlanes + "wrong keys: its config and talos.secretsRef differ in machine.ca, machine.token, cluster.id, cluster.secret, cluster.token, cluster.ca, " +
					"cluster.aggregatorCA, cluster.etcd.ca, cluster.serviceAccount, cluster.secretboxEncryptionSecret;",
				"old-w1, old-w2, old-w3: wrong keys: its config and talos.secretsRef differ in machine.ca, machine.token, cluster.id, cluster.secret, cluster.token, cluster.ca;",
			},
		},
		"ServiceAccountKey": {
			"No handshake shows this one.",
			joining(`{cluster: {serviceAccount: {key: ` + b64(other.Certs.K8sServiceAccount.Key) + `}}}`),
			[]string{"differ in cluster.serviceAccount;"},
		},
		"KeyWithCRLF": {
			"It is the same key.",
			joining(`{cluster: {serviceAccount: {key: ` + b64([]byte(strings.ReplaceAll(string(ours().bundle.Certs.K8sServiceAccount.Key), "\n", "\r\n"))) + `}}}`), nil,
		},
		"ExtraEncryptionKey": {
			"Both sides must read what the other writes.",
			joining(`{cluster: {aescbcEncryptionSecret: "` + other.Secrets.SecretboxEncryptionSecret + `"}}`),
			[]string{"differ in cluster.aescbcEncryptionSecret;"},
		},
		"UnlistedWorker":       {"It would be left behind.", listing("old-w2", unlisted), []string{"old-w2: this Node is not in adopt.nodes"}},
		"UnlistedControlPlane": {"It has a vote.", listing("old-cp2", unlisted), []string{"old-cp2: this Node is not in", "old-cp2: this etcd member is not in"}},
		"NameOfANewNode": {
			"A new node would take over its Node.",
			edited(listing("old-w2", unlisted), func(t *task.Task) { t.Adoption.Inspection.NewNodes = []string{"old-w2"} }),
			[]string{"old-w2: this Node is not in adopt.nodes, and a new node would take its name"},
		},
		"RemovedButBack": {
			"Someone has started it again.",
			edited(listing("old-cp2", unlisted), func(t *task.Task) { t.Adoption.Inspection.RemovedNodes = []string{"old-cp2"} }),
			[]string{"old-cp2: it was removed, but is in the cluster again"},
		},
		"OtherName": {
			"A typing error shows on both sides.",
			listing("old-w1", func(n *task.Node) { n.Name = "old-1" }),
			[]string{"old-1: the machine there has another hostname", "old-1: the cluster has no Node of that name", "old-w1: this Node is not in"},
		},
		"OtherAddress": {
			"A control plane answers at its endpoint all the same.",
			listing("old-cp2", func(n *task.Node) { n.Address = "10.0.64.9" }),
			[]string{"old-cp2: its Node's InternalIP is not its address", "old-cp2: its etcd does not advertise its address"},
		},
		"ControlPlaneAsWorker": {
			"It would be shut down without leaving etcd.",
			listing("old-cp2", func(n *task.Node) { n.ControlPlane, n.Endpoint = false, "" }),
			[]string{"old-cp2: it has the other role; set controlPlane: true"},
		},
		"WorkerAsControlPlane": {
			"Its lack of etcd and an API server are only consequences.",
			listing("old-w1", func(n *task.Node) { n.ControlPlane, n.Endpoint = true, n.Address }),
			[]string{"old-w1: it has the other role; set controlPlane: false"},
		},
		"Firewalled": {
			"The workers are not blamed.",
			edited(joining(), func(t *task.Task) {
				for i := range t.ControlPlanes {
					t.ControlPlanes[i].Endpoint, t.Adoption.OldNodes[i].Endpoint = "203.0.113.99", "203.0.113.99"
				}
			}),
			[]string{controlPlanes + "its Talos API does not answer; open TCP ports 50000 and 6443"},
		},
		"Issuer": {
			"The remedy has the value.",
			inspecting(func(in *task.Inspection) { in.Config = ours().render("cp", oldKube) }),
			[]string{"set kubernetes.serviceAccountIssuer to " + oldEndpoint},
		},
		"Audiences": {
			"The issuer alone is not enough.",
			inspecting(func(in *task.Inspection) {
				in.Config = ours().render("cp", oldKube, `{cluster: {apiServer: {extraArgs: {service-account-issuer: "`+oldEndpoint+`"}}}}`)
			}),
			[]string{"patch api-audiences"},
		},
		"NoAudiences": {"The API server then takes its issuer.", joining(`{cluster: {apiServer: {extraArgs: {api-audiences: ""}}}}`), nil},
		"Network": {
			"All are named at once.",
			joining(`{cluster: {network: {dnsDomain: ` + planted + `, podSubnets: [10.128.0.0/16], serviceSubnets: [10.129.0.0/16]}}}`),
			[]string{"set kubernetes.podCIDRs to [10.244.0.0/16]", "set kubernetes.serviceCIDRs to [10.96.0.0/12]", "set kubernetes.dnsDomain to cluster.local"},
		},
		"PodRangeSize": {"Ranges would overlap.", joining(`{cluster: {controllerManager: {extraArgs: {node-cidr-mask-size: "25"}}}}`), []string{"pod ranges of another size"}},
		"Versions": {
			"All nodes with one fault make one line.",
			inspecting(func(in *task.Inspection) {
				in.State = task.State{Talos: legacyTalos, Kubelet: "v" + newKube, APIServer: "v" + newKube}
			}),
			[]string{all + "it runs Talos v1.13, and talos.version is " + legacyTalos, all + "it runs Kubernetes v" + oldKube},
		},
		"FlannelDropped":   {"Nothing would give it the new addresses.", joining(noCNI), []string{"set addons.cni.type to Flannel"}},
		"KubeProxyDropped": {"It would stay at its version.", joining(`{cluster: {proxy: {disabled: true}}}`), []string{"the cluster runs Talos's kube-proxy"}},
		"NoKubePrism":      {"Kubelets could not verify the old API servers.", joining(`{machine: {features: {kubePrism: {enabled: false}}}}`), []string{"the new nodes need KubePrism"}},
		"KubePrismPort":    {"The DaemonSets dial the old one.", joining(`{machine: {features: {kubePrism: {port: 7446}}}}`), []string{"kubePrism.port to 7445"}},
		"NoCloudController": {
			"The new nodes would stay tainted.",
			joining(`{cluster: {externalCloudProvider: {enabled: true}}}`),
			[]string{"unset addons.cloudController.external"},
		},
		"NoApprover": {
			"kubectl logs would fail.",
			joining(`{machine: {kubelet: {extraArgs: {rotate-server-certificates: "true"}}}}`),
			[]string{"no old kubelet asks for a serving certificate"},
		},
		"JustEnoughPodRanges": {"A /16 has 256.", inspecting(func(in *task.Inspection) { in.NodeCount = 251 }), nil},
		"TooFewPodRanges":     {"Old and new count together.", inspecting(func(in *task.Inspection) { in.NodeCount = 252 }), []string{"room for 256 nodes, and there would be 5 old and 252 new"}},
		"NothingToTakeOver":   {"No old node may go yet.", before(task.BeforeRemoval), []string{"no new control plane has joined"}},
	}
	c := newCluster(t, adopted(2, 3, 0, 0))
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			c.t = t
			c.inspects(tc)
		})
	}
}

func firewall(action string, rules ...string) []string {
	patches := []string{`{apiVersion: v1alpha1, kind: NetworkDefaultActionConfig, ingress: ` + action + `}`}
	for i, rule := range rules {
		protocol, rest, _ := strings.Cut(rule, " ")
		ports, subnet, _ := strings.Cut(rest, " ")
		patches = append(patches, fmt.Sprintf(`{apiVersion: v1alpha1, kind: NetworkRuleConfig, name: r%d, portSelector: {ports: [%s], protocol: %s}, ingress: [{subnet: %s}]}`, i, ports, protocol, subnet))
	}
	return patches
}

func TestInspectTheCluster(t *testing.T) {
	t.Parallel()
	small, joined := adopted(1, 1, 0, 0), adopted(1, 1, 1, 1)
	acceptedCA := `{acceptedCAs: [{crt: ` + base64.StdEncoding.EncodeToString(theirs().bundle.Certs.OS.Crt) + `}]}`
	likeAModule := []string{noCNI, `{cluster: {proxy: {disabled: true}, externalCloudProvider: {enabled: true}}}`}
	withOwnCNI := func(arrange func(*cluster) task.Task) func(*cluster) task.Task {
		return func(c *cluster) task.Task {
			c.SetCNI(true)
			c.until("the CNI runs", func() bool {
				return c.readiness("old-cp1") == corev1.ConditionTrue && c.readiness("old-w1") == corev1.ConditionTrue
			})
			return arrange(c)
		}
	}
	inZone := func(zone string) change {
		return nodePatched(`{"metadata": {"labels": {"` + corev1.LabelTopologyZone + `": "` + zone + `"}}}`)
	}
	zonal := withVolume(csiVolume, labelIn(corev1.LabelTopologyZone, "a"))
	cordoned := nodePatched(`{"spec": {"unschedulable": true}}`)
	cases := map[string]struct {
		layout layout
		misfitCase
	}{
		"RotationOnAWorker": {small.withOld("old-w", `{machine: `+acceptedCA+`}`), misfitCase{
			"Any node counts.", joining(), []string{"old-w1: it is in the middle of a rotation"},
		}},
		"RotationOfKubernetes": {small.withOld("old-cp", `{cluster: `+acceptedCA+`}`), misfitCase{
			"Either authority counts.", joining(), []string{"old-cp1: it is in the middle of a rotation"},
		}},
		"LikeAModule": {small.withOld("old", likeAModule...), misfitCase{"Its own CNI and controller are kept.", withOwnCNI(joining(likeAModule...)), nil}},
		"SecondCNI": {small.withOld("old", append(likeAModule, `{cluster: {coreDNS: {disabled: true}}}`)...), misfitCase{
			"A new control plane creates what is missing.", withOwnCNI(joining()),
			[]string{"set addons.cloudController.external", "as a second CNI", "patch cluster.proxy.disabled to true", "patch cluster.coreDNS.disabled to true"},
		}},
		"ReplacedByHand": {small, misfitCase{
			"The config still has Flannel and kube-proxy, but the cluster has not.",
			before(task.BeforeJoin, func(c *cluster, _ string) {
				for _, name := range []string{"kube-flannel", "kube-proxy"} {
					must(0, c.kube.AppsV1().DaemonSets("kube-system").Delete(c.t.Context(), name, metav1.DeleteOptions{}))
				}
			}),
			[]string{"as a second CNI", "patch cluster.proxy.disabled to true"},
		}},
		"PublicAddresses": {small.withOld("old-cp", `{cluster: {etcd: {advertisedSubnets: [203.0.113.0/24]}}, machine: {kubelet: {nodeIP: {validSubnets: [203.0.113.0/24]}}}}`), misfitCase{
			"The new nodes' firewalls would cut all three off.",
			before(task.BeforeJoin, other("old-cp1", nodePatched(`{"metadata": {"annotations": {"flannel.alpha.coreos.com/public-ip": "203.0.113.1"}}}`))),
			[]string{"nodeIP.validSubnets", "etcd.advertisedSubnets", "old-cp1: its Flannel does not tunnel over its address"},
		}},
		"Oddities": {small.withOld("old-cp", `{machine: {type: init, network: {kubespan: {enabled: true}}, features: {kubePrism: {enabled: false}}}, cluster: {controlPlane: {localAPIServerPort: 443}}}`), misfitCase{
			"Each is named.", joining(), []string{"its API server is on port 443", "it uses KubeSpan", "its machine.type is init", "kube-proxy dials the old endpoint"},
		}},
		"StaleKubeconfig": {small, misfitCase{
			"KubePrism was turned on after Talos had written it.",
			before(task.BeforeJoin, func(c *cluster, _ string) {
				must(c.kube.CoreV1().ConfigMaps("kube-system").Create(c.t.Context(), &corev1.ConfigMap{
					ObjectMeta: metav1.ObjectMeta{Name: "kubeconfig-in-cluster"}, Data: map[string]string{"kubeconfig": "server: " + oldEndpoint},
				}, metav1.CreateOptions{}))
			}),
			[]string{"kube-proxy dials the old endpoint"},
		}},
		"IngressFirewall": {small.withOld("old", firewall("block", "tcp 50000,50001,6443,10250 10.0.0.0/16", "udp 4789 10.0.0.0/16", "tcp 2379-2380 10.0.64.0/25", "udp 8472 10.0.64.0/19", "tcp 22 192.0.2.0/24")...), misfitCase{
			"A port that is open to all old nodes may be their CNI's.", joining(),
			[]string{"old-cp1: its Talos ingress firewall keeps the new nodes out; admit 10.0.0.0/24 in its NetworkRuleConfig documents for the ports [tcp/2379 tcp/2380 udp/8472]", "ports [udp/8472]"},
		}},
		"Unhealthy": {adopted(3, 2, 0, 0), misfitCase{
			"Nodes with the same illness share a line.",
			before(task.BeforeJoin, other("old-cp3", faulty(faketalos.Faults{Etcd: true})), other("old-w1", faulty(faketalos.Faults{Kubelet: true})), other("old-w2", faulty(faketalos.Faults{Kubelet: true}))),
			[]string{"old-cp3: its API server is not ready", "old-cp3: it is unhealthy: a service is not healthy (etcd)", "old-cp3: it is no healthy etcd member", "old-w1, old-w2: its Node is not Ready", "old-w1, old-w2: it is unhealthy"},
		}},
		"Dead": {small, misfitCase{"The remedy names the way out.", before(task.BeforeJoin, other("old-w1", dead)), []string{"old-w1: its Talos API does not answer", "force in rollout.retire"}}},
		"Lost": {adopted(3, 1, 0, 0), misfitCase{
			"They are still listed, so they are no strangers.",
			before(task.BeforeJoin, other("old-w1", dead), other("old-w1", givenUp), other("old-cp1", dead), other("old-cp1", givenUp)), nil,
		}},
		"HalfRemoved": {joined, misfitCase{
			"Its removal must be able to finish.", before(task.BeforeRemoval, other("old-w1", removedUntil("Shutdown")), other("old-w1", dead)), nil,
		}},
		"NewNodesUnfit": {adopted(1, 0, 2, 2), misfitCase{
			"They could not carry the cluster.",
			before(task.BeforeRemoval, other("cp2", faulty(faketalos.Faults{APIServer: true})), other("w1", dead),
				other("w2", nodePatched(`{"spec": {"taints": [{"key": "node.cloudprovider.kubernetes.io/uninitialized", "effect": "NoSchedule"}]}}`))),
			[]string{"cp2: this new control plane is unhealthy", "w1: this new node is not Ready", "w2: no cloud controller has initialised"},
		}},
		"VolumeInOtherZone": {joined, misfitCase{
			"It could not be attached.", before(task.BeforeRemoval, other("old-w1", inZone("a")), other("w1", inZone("b")), zonal), []string{"delete them: data (claim default/db)"},
		}},
		"VolumeInSameZone":  {joined, misfitCase{"It moves with its pod.", before(task.BeforeRemoval, other("old-w1", inZone("a")), other("w1", inZone("a")), zonal), nil}},
		"LocalVolume":       {joined, misfitCase{"It stays on the disk.", before(task.BeforeRemoval, other("old-w1", withLocalData)), []string{"no new node can use"}}},
		"VolumeOfALostNode": {joined, misfitCase{"It was given up with the node.", before(task.BeforeRemoval, other("old-w1", withLocalData), other("old-w1", givenUp)), nil}},
		"UndoPastBrokenNewNodes": {joined, misfitCase{
			"They are the reason for the undo.", before(task.BeforeUndo, other("w1", dead), other("cp1", faulty(faketalos.Faults{APIServer: true}))), nil,
		}},
		"UndoCordoned":            {joined, misfitCase{"Pods would have nowhere to go.", before(task.BeforeUndo, other("old-w1", cordoned)), []string{"old-w1: its Node is cordoned"}}},
		"UndoWithoutControlPlane": {joined, misfitCase{"etcd would end.", before(task.BeforeUndo, other("old-cp1", givenUp)), []string{"every old control plane has been given up"}}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			newCluster(t, tc.layout).inspects(tc.misfitCase)
		})
	}
}

func TestInspectDoesNotWaitForWhatWillNotPass(t *testing.T) {
	t.Parallel()
	c := newCluster(t, adopted(1, 1, 0, 0))
	got, log := c.play(listing("old-w1", unlisted)(c), scenario{})
	same(t, "The first look decides.", []any{task.DoesNotFit, false}, []any{got.Code, strings.Contains(log, "waiting")})

	lost := make(chan struct{}, 1)
	lost <- struct{}{}
	got, log = c.play(joining()(c), scenario{loses: func(_ *cluster, call faketalos.Call) bool {
		if call.Method != "GET /api/v1/nodes" {
			return false
		}
		select {
		case <-lost:
			return true
		default:
			return false
		}
	}})
	same(t, "One lost request is no misfit.", []any{task.Done, true}, []any{got.Code, strings.Contains(log, "waiting")})
}
