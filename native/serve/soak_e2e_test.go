//go:build e2e

package serve

const soakCalls = 100_000
