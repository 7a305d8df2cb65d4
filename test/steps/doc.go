// Package steps tests the steps against fake Talos nodes, over real mutual TLS.
package steps
