// Package autoscaler runs cluster-autoscaler for a cluster, and tells it what a new node would be like.
package autoscaler
