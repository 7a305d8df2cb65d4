package hetzner

import (
	"slices"
	"time"

	"github.com/crossplane/function-sdk-go/errors"
	"github.com/hetznercloud/hcloud-go/v2/hcloud/schema"
)

// A listedType is a server type in the catalogue.
type listedType struct {
	name, hourly string
	diskGB       int
	locations    []string

	// retired means that it can no longer be ordered anywhere.
	retired bool
}

// catalogue is a sample in the manner of the real one. Its prices are made up.
func catalogue() []listedType {
	europe := []string{"fsn1", "nbg1", "hel1"}
	return []listedType{
		{"cx11", "0.0010", 20, europe, true},
		{"cx33", "0.0020", 80, europe, false},
		{"cpx12", "0.0110", 40, []string{"sin"}, false},
		{"cx23", "0.0050", 40, europe, false},
		{"ccx13", "0.0200", 80, append([]string{"ash", "hil", "sin"}, europe...), false},
		{"cax21", "0.0100", 80, europe, false},
		{"cax11", "0.0060", 40, europe, false},
	}
}

// diskOf is 160 for a type that is not in the catalogue.
func diskOf(serverType string) int {
	for _, t := range catalogue() {
		if t.name == serverType {
			return t.diskGB
		}
	}
	return 160
}

// Stock says how a server type in a location is sold out.
type Stock int

// The API shows that an offer is sold out in its list, in its refusal of an order, or only when the order's action fails.
const (
	InStock Stock = iota
	ListedSoldOut
	RefusedOrder
	FailedOrder
)

// SetStock applies to the servers that are ordered from now on. FailedOrder is played only for those ordered through the API.
func (c *Cloud) SetStock(serverType, location string, s Stock) {
	c.stock[[2]string{serverType, location}] = s
}

func (c *Cloud) checkStock(t *thing) error {
	if stock := c.stock[[2]string{t.ServerType, t.Location}]; stock == ListedSoldOut || stock == RefusedOrder {
		return errSoldOut
	}
	return nil
}

var errSoldOut = errors.New("cannot find room for the server type in the location (resource_unavailable)")

// A typeView adds what hcloud-go v2.52.0 has in schema.ServerTypeLocation.
type typeView struct {
	schema.ServerType

	Locations []locationView `json:"locations"`
}

type locationView struct {
	schema.ServerTypeLocation

	Available bool `json:"available"`
}

func (a *api) listServerTypes(c call) (any, error) {
	if name := c.URL.Query().Get("name"); name != "" {
		var types []schema.ServerType
		if serverType.MatchString(name) {
			types = append(types, viewServerType(name))
		}
		return page("server_types", types), nil
	}
	var types []typeView
	for _, t := range catalogue() {
		view := typeView{ServerType: viewServerType(t.name)}
		view.Disk = t.diskGB
		for _, name := range t.locations {
			l := locationView{schema.ServerTypeLocation{Name: name}, !t.retired && a.stock[[2]string{t.name, name}] != ListedSoldOut}
			if t.retired {
				l.Deprecation = &schema.DeprecationInfo{UnavailableAfter: time.Date(2024, time.September, 6, 0, 0, 0, 0, time.UTC)}
			}
			view.Locations = append(view.Locations, l)
			view.Prices = append(view.Prices, schema.PricingServerTypePrice{Location: name, PriceHourly: schema.Price{Net: t.hourly}})
		}
		types = append(types, view)
	}
	return pageOf(a, c, "server_types", types), nil
}

// checkOrder applies the stock and the project's limit.
func (a *api) checkOrder(p params) error {
	switch {
	case slices.Contains([]Stock{ListedSoldOut, RefusedOrder}, a.stock[[2]string{p.ServerType, p.Location}]):
		return errSoldOut
	case a.ServerLimit > 0 && len(a.all(kindServer, nil)) >= a.ServerLimit:
		return errors.New("cannot have another server (resource_limit_exceeded)")
	}
	return nil
}
