package hetzner

import (
	"encoding/json"
	"net/http"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/labels"
)

// An Image is a snapshot.
type Image struct {
	ID int64 `json:"id"`

	// Architecture is x86 or arm.
	Architecture string            `json:"architecture"`
	Labels       map[string]string `json:"labels"`
}

// AddImage adds the newest snapshot.
func (c *Cloud) AddImage(image Image) { c.images = append(c.images, image) }

func (c *Cloud) listImages(w http.ResponseWriter, r *http.Request) {
	reply := func(status int, name string, body any) {
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(map[string]any{name: body}) //nolint:errchkjson // A recorder takes every write.
	}
	query := r.URL.Query()
	selector, err := labels.Parse(query.Get("label_selector"))
	switch {
	case r.Header.Get("Authorization") != "Bearer "+c.Token:
		reply(http.StatusUnauthorized, "error", map[string]string{"code": "unauthorized"})
		return
	case err != nil || r.Method != http.MethodGet:
		reply(http.StatusBadRequest, "error", map[string]string{"code": "invalid_input"})
		return
	}
	found := slices.DeleteFunc(append([]Image{}, c.images...), func(i Image) bool {
		return !selector.Matches(labels.Set(i.Labels)) || (query.Has("architecture") && query.Get("architecture") != i.Architecture)
	})
	if query.Get("sort") == "created:desc" {
		slices.Reverse(found)
	}
	if page, err := strconv.Atoi(query.Get("per_page")); err == nil {
		found = found[:min(len(found), max(page, 1))]
	}
	reply(http.StatusOK, "images", found)
}
