//go:build !e2e

package serve

const soakCalls = 8000
