package render

import (
	"io"

	"github.com/crossplane/function-sdk-go/errors"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/internal/document"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

// Read returns the objects in a stream of YAML or JSON documents. A List is replaced by its items.
func Read(r io.Reader) ([]object.Value, error) {
	data, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	docs, err := document.Decode(data)
	if err != nil {
		return nil, err
	}
	var objects []object.Value
	for i, fields := range document.Objects(docs) {
		s, err := structpb.NewStruct(fields)
		if err != nil {
			return nil, errors.Wrapf(err, "object %d", i+1)
		}
		objects = append(objects, object.Of(s))
	}
	return objects, nil
}
