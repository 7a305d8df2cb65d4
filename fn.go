package main

import (
	"context"
	"runtime/debug"

	"github.com/crossplane/function-sdk-go/errors"
	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/compose"
)

// Function serves Crossplane.
type Function struct {
	fnv1.UnimplementedFunctionRunnerServiceServer

	composer *compose.Composer
	log      logging.Logger
}

// RunFunction composes one cluster. A failure is a Fatal result, never an error.
func (f *Function) RunFunction(_ context.Context, req *fnv1.RunFunctionRequest) (rsp *fnv1.RunFunctionResponse, _ error) {
	tag := req.GetMeta().GetTag()
	// One process serves every tenant.
	defer func() {
		if r := recover(); r != nil {
			f.log.Info("Recovered from a panic", "tag", tag, "stack", string(debug.Stack()))
			rsp = compose.Stop(req, errors.New("cannot compose the cluster because of a fault in the function, so nothing is changed; please report it with the function's log"))
		}
	}()
	rsp = f.composer.Run(req)
	f.log.Debug("Ran", "tag", tag, "observed", len(req.GetObserved().GetResources()), "desired", len(rsp.GetDesired().GetResources()))
	return rsp, nil
}
