package hetzner

import (
	"cmp"
	"encoding/json"
	"net/netip"
	"regexp"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
)

// params are the arguments of every kind. One that is not here is refused, so that
// nothing passes for working that the stand-in does not play.
type params struct {
	Name     string            `json:"name"`
	Labels   map[string]string `json:"labels"`
	Type     string            `json:"type"`
	Location string            `json:"location"`

	NetworkID    int64        `json:"networkId"`
	IPRange      netip.Prefix `json:"ipRange"`
	ExposeRoutes bool         `json:"exposeRoutesToVswitch"`
	NetworkZone  string       `json:"networkZone"`
	VSwitchID    int64        `json:"vswitchId"`
	Destination  netip.Prefix `json:"destination"`
	Gateway      netip.Addr   `json:"gateway"`
	Rules        []rule       `json:"rule"`
	ApplyTo      []struct {
		Server int64 `json:"server"`
	} `json:"applyTo"`

	ServerType       string      `json:"serverType"`
	Image            string      `json:"image"`
	UserData         string      `json:"userData"`
	SSHKeys          []string    `json:"sshKeys"`
	FirewallIDs      []int64     `json:"firewallIds"`
	PlacementGroupID int64       `json:"placementGroupId"`
	KeepDisk         bool        `json:"keepDisk"`
	PublicNet        []publicNet `json:"publicNet"`
	Networks         []link      `json:"network"`

	Size     int   `json:"size"`
	VolumeID int64 `json:"volumeId"`

	PublicKey    string `json:"publicKey"`
	HomeLocation string `json:"homeLocation"`
	ServerID     *int64 `json:"serverId"`

	BalancerType    string        `json:"loadBalancerType"`
	BalancerID      json.Number   `json:"loadBalancerId"`
	IP              netip.Addr    `json:"ip"`
	PublicInterface *bool         `json:"enablePublicInterface"`
	Protocol        string        `json:"protocol"`
	ListenPort      int           `json:"listenPort"`
	DestinationPort int           `json:"destinationPort"`
	HealthChecks    []healthCheck `json:"healthCheck"`
	LabelSelector   string        `json:"labelSelector"`
	UsePrivateIP    bool          `json:"usePrivateIp"`
}

type link struct {
	ID int64      `json:"networkId"`
	IP netip.Addr `json:"ip"`

	Aliases []netip.Addr `json:"aliasIps"`
}

func (l link) alias() netip.Addr { return cmp.Or(l.Aliases...) }

type rule struct {
	Description  string         `json:"description"`
	Direction    string         `json:"direction"`
	Protocol     string         `json:"protocol"`
	Port         string         `json:"port"`
	Sources      []netip.Prefix `json:"sourceIps"`
	Destinations []netip.Prefix `json:"destinationIps"`
}

type publicNet struct {
	IPv4Enabled bool  `json:"ipv4Enabled"`
	IPv6Enabled bool  `json:"ipv6Enabled"`
	IPv4        int64 `json:"ipv4"`
	IPv6        int64 `json:"ipv6"`
}

type healthCheck struct {
	Protocol string      `json:"protocol"`
	Port     int         `json:"port"`
	Interval int         `json:"interval"`
	Timeout  int         `json:"timeout"`
	Retries  int         `json:"retries"`
	HTTP     []httpCheck `json:"http"`
}

type httpCheck struct {
	Path        string   `json:"path"`
	TLS         bool     `json:"tls"`
	StatusCodes []string `json:"statusCodes"`
}

// network is the id of the network that a server or a load balancer is attached to.
func (t *thing) network() int64 {
	if t.attached {
		return t.Networks[0].ID
	}
	if t.kind == kindAttachment {
		return t.NetworkID
	}
	return 0
}

// private is the address that it has there.
func (t *thing) private() netip.Addr {
	if t.attached {
		return t.Networks[0].IP
	}
	return t.IP
}

var (
	labelKey   = regexp.MustCompile(`^([a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?/)?[A-Za-z0-9]([-_.A-Za-z0-9]{0,61}[A-Za-z0-9])?$`)
	labelValue = regexp.MustCompile(`^([A-Za-z0-9]([-_.A-Za-z0-9]{0,61}[A-Za-z0-9])?)?$`)
)

func checkLabels(labels map[string]string) error {
	for key, value := range labels {
		if !labelKey.MatchString(key) || !labelValue.MatchString(value) || strings.HasPrefix(key, "hetzner.cloud/") {
			return errors.New("cannot take these labels (invalid_input)")
		}
	}
	return nil
}

// zoneOf is empty for what is no location.
func zoneOf(location string) string {
	return map[string]string{"fsn1": "eu-central", "nbg1": "eu-central", "hel1": "eu-central", "ash": "us-east", "hil": "us-west", "sin": "ap-southeast"}[location]
}
