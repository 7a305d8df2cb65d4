package step

import (
	"context"
	"net/netip"
	"slices"
	"strings"

	"github.com/cosi-project/runtime/pkg/safe"
	networkpb "github.com/siderolabs/talos/pkg/machinery/api/resource/definitions/network"
	"github.com/siderolabs/talos/pkg/machinery/cel/celenv"
	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/proto"
	"github.com/siderolabs/talos/pkg/machinery/resources/network"
	"github.com/siderolabs/talos/pkg/machinery/resources/runtime"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// platformMetal is Talos's name for the platform of a dedicated server.
const platformMetal = "metal"

// A linkTable is a machine's physical links, and the addresses that they hold now.
type linkTable struct {
	links   []*network.LinkStatus
	holders map[netip.Addr]string
}

// checkLinks refuses a config that would cut a dedicated server off. Talos does not check that a
// link exists, and it stores the config, so no reboot or later config could bring the server back.
func (m *machine) checkLinks(ctx context.Context, cfg config.Config) error {
	platform, err := safe.StateGetByID[*runtime.PlatformMetadata](ctx, m.client.COSI, runtime.PlatformMetadataID)
	if err != nil || platform.TypedSpec().Platform != platformMetal {
		return m.cannot("read the platform of", err)
	}
	w, err := m.readLinks(ctx)
	if err != nil {
		return m.cannot("read the links of", err)
	}
	for _, link := range cfg.NetworkCommonLinkConfigs() {
		for _, a := range link.Addresses() {
			address := a.Address().Addr()
			if vlan, ok := link.(config.NetworkVLANConfig); ok && address.String() == m.Address {
				err = w.check(cfg, vlan.ParentLink(), "")
			} else if holder, held := w.holders[address]; held {
				err = w.check(cfg, link.Name(), holder)
			}
			if err != nil {
				return failure.Final(failure.New(task.WrongLink, "config %s would cut %s off: %w; %s", m.State.Revision, m.Name, err, w.remedy(m.Endpoint)))
			}
		}
	}
	return nil
}

func (m *machine) readLinks(ctx context.Context) (linkTable, error) {
	links, err := safe.StateListAll[*network.LinkStatus](ctx, m.client.COSI)
	if err != nil {
		return linkTable{}, err
	}
	addresses, err := safe.StateListAll[*network.AddressStatus](ctx, m.client.COSI)
	if err != nil {
		return linkTable{}, err
	}
	w := linkTable{holders: map[netip.Addr]string{}}
	w.links = slices.DeleteFunc(slices.Collect(links.All()), func(l *network.LinkStatus) bool { return !l.TypedSpec().Physical() })
	for a := range addresses.All() {
		if spec := a.TypedSpec(); slices.Contains(linkNames(w.links), spec.LinkName) {
			w.holders[spec.Address.Addr()] = spec.LinkName
		}
	}
	return w, nil
}

// check fails unless a link name in the config resolves to one physical link that has a carrier.
// If holder is set, that is the link that has the address now, and the name must resolve to it.
func (w linkTable) check(cfg config.Config, name, holder string) error {
	if slices.ContainsFunc(cfg.NetworkCommonLinkConfigs(), func(l config.NetworkCommonLinkConfig) bool {
		_, physical := l.(config.NetworkPhysicalLinkConfig)
		return l.Name() == name && !physical
	}) {
		// A patch defines it, as a bond or a bridge.
		return nil
	}
	found := w.resolve(cfg, name)
	// The name may come from a patch.
	inConfig := failure.LogOnly(" (%s)", name)
	switch {
	case len(found) == 0 && slices.ContainsFunc(cfg.NetworkLinkAliasConfigs(), config.NetworkLinkAliasConfig.IsPatternAlias):
		// A patch has Talos number the links, and this may be one of those names.
		return nil
	case len(found) == 0:
		return failure.Errorf("no link has the name that the config uses%s", inConfig)
	case len(found) > 1:
		return failure.Errorf("the config's link alias%s matches %s, so Talos would give it to none", inConfig, strings.Join(linkNames(found), " and "))
	case !found[0].TypedSpec().LinkState:
		return failure.Errorf("link %s has no carrier", found[0].Metadata().ID())
	case holder != "" && found[0].Metadata().ID() != holder:
		return failure.Errorf("the server is reached through link %s, not %s", holder, found[0].Metadata().ID())
	}
	return nil
}

// resolve returns the links that have a name, or that the config's alias of that name selects.
func (w linkTable) resolve(cfg config.Config, name string) []*network.LinkStatus {
	aliases := cfg.NetworkLinkAliasConfigs()
	alias := slices.IndexFunc(aliases, func(a config.NetworkLinkAliasConfig) bool { return a.Name() == name })
	return slices.DeleteFunc(slices.Clone(w.links), func(l *network.LinkStatus) bool {
		if alias < 0 {
			return l.Metadata().ID() != name && !slices.Contains(l.TypedSpec().AltNames, name)
		}
		var spec networkpb.LinkStatusSpec
		if proto.ResourceSpecToProto(l, &spec) != nil {
			return true
		}
		matches, err := aliases[alias].LinkSelector().EvalBool(celenv.LinkLocator(), map[string]any{"link": &spec})
		return err != nil || !matches
	})
}

func (w linkTable) remedy(endpoint string) string {
	address, _ := netip.ParseAddr(endpoint) // A worker that has joined has none.
	if holder, ok := w.holders[address]; ok {
		return "set servers[].link to " + holder
	}
	cabled := slices.DeleteFunc(slices.Clone(w.links), func(l *network.LinkStatus) bool { return !l.TypedSpec().LinkState })
	return "set servers[].link to " + strings.Join(linkNames(cabled), " or ")
}

func linkNames(links []*network.LinkStatus) []string {
	names := make([]string, len(links))
	for i, l := range links {
		names[i] = l.Metadata().ID()
	}
	slices.Sort(names)
	return names
}
