package scaleway

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/httpmr"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

const (
	defaultAPI = "https://api.scaleway.com"

	// Keys of the site's credentials.
	keyAccess  = "access_key"
	keySecret  = "secret_key"
	keyProject = "project_id"
)

var imageNameSyntax = regexp.MustCompile(`^[[:print:]]{1,255}$`)

func (d *defaulter) images() field.ErrorList {
	s := d.site
	d.Images = slices.Clone(s.Images)
	var errs field.ErrorList
	for i := range s.Images {
		image, imageErrs := parseImage(s.Path.Child("images").Index(i), s.Images[i])
		d.Images[i], errs = image, append(errs, imageErrs...)
	}
	if slices.ContainsFunc(s.Images, func(image v1alpha1.Image) bool { return image.Name != "" }) {
		errs = append(errs, d.NeedCredentials(s, "looking an image up by name", keySecret)...)
	}
	return errs
}

// parseImage moves the zone that an id may have in front to the image's own field.
func parseImage(path *field.Path, image v1alpha1.Image) (v1alpha1.Image, field.ErrorList) {
	var errs field.ErrorList
	if image.Selector != "" {
		errs = append(errs, field.Forbidden(path.Child("selector"), "Scaleway images have no selector; use id or name"))
	}
	if image.Family != "" {
		errs = append(errs, field.Forbidden(path.Child("family"), "Scaleway images have no family; use id or name"))
	}
	if image.Name != "" && !imageNameSyntax.MatchString(image.Name) {
		errs = append(errs, field.Invalid(path.Child("name"), image.Name, "use at most 255 printable ASCII characters, or the image's id"))
	}
	if image.Zone != "" && !zoneSyntax.MatchString(image.Zone) {
		errs = append(errs, notAZone(path.Child("zone"), image.Zone))
	}
	if image.ID == "" {
		return image, errs
	}
	switch zone, id := splitID(string(image.ID)); {
	case !uuidSyntax.MatchString(id) || (zone != "" && !zoneSyntax.MatchString(zone)):
		errs = append(errs, field.Invalid(path.Child("id"), image.ID, "use the id of an image: a UUID, with or without its zone and a slash in front"))
	case zone != "" && image.Zone != "" && zone != image.Zone:
		errs = append(errs, field.Invalid(path.Child("id"), image.ID, "it is not in zone "+image.Zone+"; make the two agree"))
	default:
		image.Zone, image.ID = cmp.Or(zone, image.Zone), v1alpha1.ID(id)
	}
	return image, errs
}

// checkImageZones refuses an id that would have to serve two zones.
func checkImageZones(s *cluster.Site) field.ErrorList {
	var errs field.ErrorList
	zones, refused := map[v1alpha1.ID]string{}, map[v1alpha1.ID]bool{}
	for _, p := range s.Pools {
		shape := p.Shape
		for _, shape.Zone = range p.Spec.Zones {
			image, _ := s.Image(shape, p.Schematic)
			if image.ID == "" || refused[image.ID] {
				continue
			}
			zones[image.ID] = cmp.Or(zones[image.ID], shape.Zone)
			if first := zones[image.ID]; first != shape.Zone {
				refused[image.ID] = true
				errs = append(errs, field.Invalid(s.Path.Child("images").Index(slices.Index(s.Images, image)).Child("id"), image.ID,
					fmt.Sprintf("an image is in one zone, and this one would serve %s and %s; list an id for each zone, or use a name", first, shape.Zone)))
			}
		}
	}
	return errs
}

// images finds what servers boot, and gathers the lookups that this takes.
type images struct {
	*site

	// lookups are by composition name.
	lookups map[string]lookup
}

type lookup struct {
	url         string
	id, problem string
}

func (s *site) images() *images {
	out := &images{site: s, lookups: map[string]lookup{}}
	for _, p := range s.Site.Pools {
		shape := p.Shape
		for _, shape.Zone = range p.Spec.Zones {
			out.pick(shape, p.Schematic)
		}
	}
	return out
}

// find returns the image of a new server, and the lookup that it is from, if any.
func (im *images) find(n *membership.Node) (id, resource string) {
	return im.pick(n.Shape, n.Pool.Schematic)
}

func (im *images) pick(shape record.Shape, schematic string) (id, resource string) {
	image, ok := im.Site.Image(shape, schematic)
	switch {
	case !ok:
		// No resource has this name, so the server waits rather than boots a placeholder.
		return placeholderID, fmt.Sprintf("an %s image in %s", shape.Architecture, shape.Zone)
	case image.Name == "":
		return shape.Zone + "/" + string(image.ID), ""
	}
	arch := "x86_64"
	if shape.Architecture == v1alpha1.ARM64 {
		arch = "arm64"
	}
	// Anyone can publish an image under any name, so public ones are left out.
	query := url.Values{"name": {image.Name}, "arch": {arch}, "public": {"false"}, "per_page": {"100"}}
	address := cmp.Or(im.Site.APIURL, defaultAPI) + "/instance/v1/zones/" + shape.Zone + "/images?" + query.Encode()

	// A request is sent once and cannot change, so another question is another resource.
	resource = "image-" + im.Site.Name + "-" + digest.Hash(8, address)
	l, ok := im.lookups[resource]
	if !ok {
		l.url = address
		observed := im.Observed[resource]
		if l.id, l.problem = newestImage(observed, image.Name); l.problem != "" {
			l.problem = fmt.Sprintf("cannot find the %s image %q in %s: %s; %s", shape.Architecture, image.Name, shape.Zone, l.problem, im.remedy(resource))
		}
		im.lookups[resource] = l
	}
	return shape.Zone + "/" + cmp.Or(l.id, placeholderID), resource
}

// remedy says how a lookup that has failed is sent again.
func (im *images) remedy(resource string) string {
	switch code := httpmr.Status(im.Observed[resource]); {
	case httpmr.Answered(code):
		return "correct that, then delete the DisposableRequest " + im.Cluster.ObjectName(resource) + " to look again"
	case httpmr.Throttled(code):
		return fmt.Sprintf("it is tried again every %.0f minutes", httpmr.ThrottledPause.Minutes())
	}
	return "it is tried again within a minute"
}

// newestImage reads a request's reply. Both results are empty while there is none.
func newestImage(request object.Value, imageName string) (id, problem string) {
	switch code := httpmr.Status(request); code {
	case 0:
		return "", ""
	case http.StatusOK:
	case http.StatusUnauthorized, http.StatusForbidden:
		return "", fmt.Sprintf("Scaleway answered %d to the %s of credentialsRef", code, keySecret)
	default:
		return "", fmt.Sprintf("Scaleway answered %d", code)
	}
	var reply struct {
		Images []struct {
			ID      string    `json:"id"`
			Name    string    `json:"name"`
			State   string    `json:"state"`
			Public  bool      `json:"public"`
			Created time.Time `json:"creation_date"`
		} `json:"images"`
	}
	if json.Unmarshal([]byte(httpmr.Body(request)), &reply) != nil {
		return "", "the reply is not a list of images"
	}
	var newest time.Time
	for _, image := range reply.Images {
		// The API matches a part of the name.
		usable := image.Name == imageName && image.State == "available" && !image.Public && uuidSyntax.MatchString(image.ID)
		if usable && (id == "" || image.Created.After(newest)) {
			id, newest = image.ID, image.Created
		}
	}
	if id == "" {
		return "", "no available private image has that name"
	}
	return id, ""
}

func (im *images) resources() []provider.Resource {
	if len(im.lookups) == 0 {
		return nil
	}
	client := httpmr.NewClient(im.Input, "credentials-"+im.Site.Name)
	// Scaleway reads its own header, and not Authorization.
	out := []provider.Resource{client.Secret(map[string]string{keySecret: im.Credentials[im.Site.Name][keySecret]}), client.ProviderConfig("")}
	// A lookup that has been answered is not sent again, so it does not wait for a new key to be stored.
	for i := range out {
		out[i].Ready = im.Observed[out[i].Name].Exists()
	}
	for _, resource := range slices.Sorted(maps.Keys(im.lookups)) {
		l := im.lookups[resource]
		r := client.Call(resource, httpmr.Call{URL: l.url, SecretHeader: "X-Auth-Token", SecretKey: keySecret, Deletable: true})
		r.Ready, r.Problem = l.id != "", l.problem
		out = append(out, r)
	}
	return out
}
