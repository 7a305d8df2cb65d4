package hetzner

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/httpmr"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

const (
	cloudURL = "https://api.hetzner.cloud/v1"
	keyToken = "token"

	maxSelector = 1024
)

func (d *cloudDefaulter) images() field.ErrorList {
	s := d.site
	var errs field.ErrorList
	for i, image := range s.Images {
		at := s.Path.Child("images").Index(i)
		errs = append(errs, checkID(at.Child("id"), image.ID, "the snapshot")...)
		if image.Name != "" {
			errs = append(errs, field.Forbidden(at.Child("name"), "a Hetzner snapshot has no name; use id or selector"))
		}
		if image.Family != "" {
			errs = append(errs, field.Forbidden(at.Child("family"), "Hetzner has no image families; use id or selector"))
		}
		if image.Selector != "" && (strings.TrimSpace(image.Selector) == "" || len(image.Selector) > maxSelector) {
			errs = append(errs, field.Invalid(at.Child("selector"), field.OmitValueType{}, fmt.Sprintf("use a label selector such as os=talos, of at most %d characters", maxSelector)))
		}
	}
	if slices.ContainsFunc(s.Images, func(i v1alpha1.Image) bool { return i.Selector != "" }) {
		errs = append(errs, d.NeedCredentials(s, "looking an image up", keyToken)...)
	}
	return errs
}

func (s cloudSite) imageResource(image v1alpha1.Image) string {
	return "image-" + s.Site.Name + "-" + image.Architecture + "-" + digest.Hash(6, strings.TrimSpace(image.Selector))
}

// imageLookups asks only for the images that a pool would boot. They are polled, so
// that a new server gets the snapshot that is newest then.
func (s cloudSite) imageLookups() []provider.Resource {
	var out []provider.Resource
	client := newHTTPClient(s.Input)
	for _, image := range s.imagesInUse() {
		name := s.imageResource(image)
		if image.Selector == "" || slices.ContainsFunc(out, func(r provider.Resource) bool { return r.Name == name }) {
			continue
		}
		architecture := "x86"
		if image.Architecture == v1alpha1.ARM64 {
			architecture = "arm"
		}
		query := httpmr.EncodeForm(url.Values{
			"type": {"snapshot"}, "status": {"available"}, "architecture": {architecture},
			"label_selector": {strings.TrimSpace(image.Selector)}, "sort": {"created:desc"}, "per_page": {"1"},
		})
		lookup := client.polledLookup(name, cmp.Or(s.Site.APIURL, cloudURL)+"/images?"+query)
		_, lookup.Ready = s.newestImage(name)
		switch answered := httpmr.LastSuccess(s.Observed[name]) != ""; {
		case lookup.Ready || lookup.Problem != "":
		case answered:
			lookup.Problem = fmt.Sprintf("no %s snapshot matches %q; upload one, or correct the selector", architecture, image.Selector)
		case s.Observed[name].Condition(provider.ConditionSynced).Text("status") == "False":
			lookup.Problem = "Hetzner does not answer the lookup" + retrying + ". If this lasts, check the selector and the token in Secret " + s.Site.Spec.CredentialsRef.Name
		}
		out = append(out, lookup)
	}
	if len(out) == 0 {
		return nil
	}
	secret := client.http.Secret(map[string]string{keyAuthorization: "Bearer " + s.Credentials[s.Site.Name][keyToken]})
	return append(out, secret, client.http.ProviderConfig(keyAuthorization))
}

func (s cloudSite) imagesInUse() []v1alpha1.Image {
	var images []v1alpha1.Image
	for _, p := range s.Site.Pools {
		for _, zone := range p.Spec.Zones {
			if image, ok := s.Site.Image(record.Shape{Architecture: p.Shape.Architecture, Zone: zone}, p.Schematic); ok && p.Count > 0 {
				images = append(images, image)
			}
		}
	}
	return images
}

func (s cloudSite) newestImage(lookup string) (int64, bool) {
	var reply struct {
		Images []struct {
			ID int64 `json:"id"`
		} `json:"images"`
	}
	if !decode(httpmr.LastSuccess(s.Observed[lookup]), &reply) || len(reply.Images) == 0 {
		return placeholderID, false
	}
	return reply.Images[0].ID, true
}

func (s cloudSite) image(n *membership.Node) source[string] {
	image, found := s.Site.Image(n.Shape, n.Pool.Schematic)
	id, _ := parseID(string(image.ID))
	var needs []string
	switch {
	case !found:
		needs = []string{"an image for " + n.Shape.Architecture + " in " + n.Shape.Zone}
	case image.Selector != "":
		needs = []string{s.imageResource(image)}
		id, _ = s.newestImage(needs[0])
	}
	return source[string]{strconv.FormatInt(id, 10), needs}
}
